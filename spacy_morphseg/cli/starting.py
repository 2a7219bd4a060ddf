"""The pipeline that `train` starts from: a base, a blank one, or the one that it will replace."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokenizer import Tokenizer

from ..errors import MorphsegError
from ..pipeline.languages import blank_pipeline, language_code
from ..pipeline.loading import segmenter_of
from ..pipeline.opening import load_pipeline
from ..pipeline.vector_table import adopt_table
from ..storage.backup import restore_backup
from ..storage.folder import FACTORY, find_pipeline, read_segmenter
from ..storage.morphology import Morphology
from .credits import credit_base
from .saving import segmenter_in


def start_pipeline(
    output: Path, base: str, settings: dict[str, Any], config: dict[str, Any]
) -> tuple[Language, int]:
    """A pipeline that holds all that training should keep, and its base's segmenter's identity.

    `settings` are what the user gave for `initialize`, and `config` for the component.
    """
    restore_backup(output)
    lang = language_code(settings["lang"]) if "lang" in settings else ""
    fresh, name = settings.get("fresh", False), segmenter_in(output)
    if base and output.exists() and output.samefile(find_pipeline(base)):
        nlp = _load_base(base, lang, fresh)
        earlier, identity = None, _base_of(nlp)
    elif base:
        nlp = _load_base(base, lang, fresh)
        credit_base(nlp.meta)
        earlier = _load_earlier(output, lang or language_of(nlp)) if name and not fresh else None
        identity = segmenter_of(nlp).state.identity if learnt_by(nlp) else 0
    else:
        earlier = _load_earlier(output, lang) if name and not fresh else None
        nlp = earlier if earlier and _keeps_vectors(earlier, settings) else _blank(lang, earlier)
        identity = _base_of(earlier) if earlier else 0
    if FACTORY not in nlp.pipe_factories.values():
        _add_segmenter(nlp, name or FACTORY, earlier, config)
    elif base and earlier and identity in (0, _base_of(earlier)):
        # It has all that the base's segmenter has, and what it was given since.
        segmenter_of(nlp).from_bytes(segmenter_of(earlier).to_bytes())
    elif earlier and earlier is not nlp and _taught(earlier) - _taught(nlp):
        raise MorphsegError(
            f"{output} was taught words that {base} was not, and they would be lost. Train with "
            f"--base {output}, or choose another output folder."
        )
    if earlier and earlier is not nlp:
        _keep_tokenizer(nlp, earlier, has_base=bool(base))
        is_wanted = earlier.vocab.vectors.size and not nlp.vocab.vectors.size
        if is_wanted and _keeps_vectors(earlier, settings):
            adopt_table(nlp.vocab, earlier.vocab)
    for setting, value in config.items():
        setattr(segmenter_of(nlp), setting, value)
    return nlp, identity


def has_data(settings: dict[str, Any]) -> bool:
    return bool(settings.keys() & {"corpus", "words", "vectors"})


def learnt_own_words(output: Path, settings: dict[str, Any]) -> bool:
    """Whether the folder's segmenter has words that this training should keep."""
    if settings.get("fresh") or not segmenter_in(output):
        return False
    return "vocabulary" in read_segmenter(str(output))[0].summary


def _keeps_vectors(earlier: Language, settings: dict[str, Any]) -> bool:
    """A new corpus replaces only the vectors that were trained on the last one."""
    are_ours = (learnt := learnt_by(earlier)) and learnt.summary["made_table"]
    trains = "corpus" in settings and settings.get("skipgram") is not False
    return "vectors" not in settings and not (trains and are_ours)


def _keep_tokenizer(nlp: Language, earlier: Language, *, has_base: bool) -> None:
    ours, theirs = nlp.tokenizer, earlier.tokenizer
    if isinstance(ours, Tokenizer) and isinstance(theirs, Tokenizer):
        if has_base or nlp.lang != earlier.lang:
            ours.rules = (ours.rules or {}) | (theirs.rules or {})
        else:
            ours.from_bytes(theirs.to_bytes(exclude=["vocab"]))


def _base_of(nlp: Language) -> int:
    return learnt.summary.get("base", 0) if (learnt := learnt_by(nlp)) else 0


def language_of(nlp: Language) -> str:
    """The real language, where spaCy knows only `xx`."""
    return learnt.cutter.lang if (learnt := learnt_by(nlp)) else nlp.lang or "xx"


def learnt_by(nlp: Language) -> Morphology | None:
    with suppress(MorphsegError):  # It has no segmenter, or an untrained one.
        return segmenter_of(nlp).learnt
    return None


def _taught(nlp: Language) -> set[str]:
    return {*learnt.gold, *learnt.lemmas} if (learnt := learnt_by(nlp)) else set()


def _blank(lang: str, earlier: Language | None) -> Language:
    if not lang and earlier is None:
        raise MorphsegError("Name the language with --lang, or a pipeline with --base.")
    return blank_pipeline(language_of(earlier) if earlier and not lang else lang)


def _load_base(base: str, lang: str, fresh: bool) -> Language:
    nlp = load_pipeline(base)
    own = nlp.lang if fresh else language_of(nlp)
    if lang and own not in ("xx", lang):
        raise MorphsegError(f"--lang is {lang}, but the pipeline {base} is for {own}.")
    return nlp


def _load_earlier(output: Path, lang: str) -> Language | None:
    """The pipeline in the output folder, unless it is for another language."""
    try:
        nlp = load_pipeline(output)
    except MorphsegError as error:
        raise MorphsegError(f"{error}\nTo replace it and its labels, add --fresh.") from None
    own = language_of(nlp)
    if lang in ("", "xx", own) or own == "xx":
        return nlp
    if _taught(nlp):
        raise MorphsegError(
            f"{output} was taught words of {own}, not {lang}. Choose another output folder, or add "
            "--fresh to drop them."
        )
    return None


def _add_segmenter(
    nlp: Language, name: str, earlier: Language | None, config: dict[str, Any]
) -> None:
    config = {**(earlier.get_pipe_config(name) if earlier else {}), **config}
    config.pop("factory", None)
    metas = map(nlp.get_pipe_meta, nlp.component_names)
    try:
        # It goes last where there are tags for it to read.
        tags = any("token.tag" in meta.assigns or "token.pos" in meta.assigns for meta in metas)
        nlp.add_pipe(FACTORY, name, config=config, first=not tags or None)
    except ValueError as error:
        raise MorphsegError(f"The {FACTORY} cannot be added: {error}") from None
    if earlier:
        segmenter_of(nlp).from_bytes(segmenter_of(earlier).to_bytes())
