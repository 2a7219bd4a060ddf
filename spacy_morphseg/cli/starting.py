"""The pipeline that `train` starts from: a base, a blank one, or the one that it will replace."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..errors import MorphsegError
from ..pipeline.languages import blank_pipeline, language_code
from ..pipeline.loading import segmenter_of
from ..pipeline.opening import load_pipeline
from ..storage.backup import restore_backup
from ..storage.folder import FACTORY, find_pipeline
from ..storage.morphology import Morphology
from .credits import credit_base
from .saving import segmenter_in


def start_pipeline(
    output: Path, base: str, settings: dict[str, Any], config: dict[str, Any]
) -> Language:
    """A pipeline whose segmenter holds all that training should keep.

    `settings` are what the user gave for `initialize`, and `config` for the component.
    """
    restore_backup(output)
    lang = language_code(settings["lang"]) if "lang" in settings else ""
    fresh, name = settings.get("fresh", False), segmenter_in(output)
    if base and output.exists() and output.samefile(find_pipeline(base)):
        nlp, earlier = _load_base(base, lang, fresh), None
    elif base:
        nlp = _load_base(base, lang, fresh)
        credit_base(nlp.meta)
        earlier = _load_earlier(output, lang or language_of(nlp)) if name and not fresh else None
    else:
        earlier = _load_earlier(output, lang) if name and not fresh else None
        # With no new data, the earlier vectors stay too.
        nlp = earlier if earlier and not has_data(settings) else _blank(lang, earlier)
    if FACTORY not in nlp.pipe_factories.values():
        _add_segmenter(nlp, name or FACTORY, earlier, config)
    elif earlier and "gold" not in settings and _taught(earlier) - _taught(nlp):
        raise MorphsegError(
            f"{output} was taught words that {base} was not, and they would be lost. Train with "
            f"--base {output}, or choose another output folder."
        )
    for setting, value in config.items():
        setattr(segmenter_of(nlp), setting, value)
    return nlp


def has_data(settings: dict[str, Any]) -> bool:
    return bool(settings.keys() & {"corpus", "words", "vectors"})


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
    try:
        nlp.add_pipe(FACTORY, name, config=config, first=True)
    except ValueError as error:
        raise MorphsegError(f"The {FACTORY} cannot be added: {error}") from None
    if earlier:
        segmenter_of(nlp).from_bytes(segmenter_of(earlier).to_bytes())
