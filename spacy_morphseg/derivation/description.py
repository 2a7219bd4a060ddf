"""One analysis of a token, read in several ways: morphs, lemma, parts, bases and stem."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

from ..data.labels import Kind
from ..segmentation.cutter import Cutter, stem_of
from ..segmentation.morph import Morph, as_morphs
from ..text.orthography import in_script_of, orthography_of
from ..text.runs import HYPHENS, are_runs
from ..text.words import cuts_of, fold_all, shared_edges
from .forest import Entry, Forest, Node, Nodes
from .lexicon import is_one_run

Morphs = tuple[str, ...]
SUFFIX: tuple[Kind] = ("suffix",)
MAX_STEM_LOSS = 3


class Description(NamedTuple):
    """All but `analysis` is case-folded. A pipeline with no forest gives None."""

    analysis: tuple[Morph, ...]
    stem: str
    lemma: str | None = None
    parts: tuple[str, ...] | None = None
    bases: tuple[str, ...] | None = None
    spelling: str | None = None  # The lemma in lower case, as it is really spelt.


class Derivation(NamedTuple):
    """Of a folded word."""

    kinds: Sequence[Kind]
    stems: Sequence[str]  # One for each morph that is a stem.
    stem: str
    lemma: str
    parts: tuple[str, ...]
    bases: tuple[str, ...]


class Describer:
    def __init__(self, forest: Forest | None, cutter: Cutter, granularity: float) -> None:
        self._forest, self.cutter, self.granularity = forest, cutter, granularity

    @property
    def forest(self) -> Forest:
        assert self._forest is not None
        return self._forest

    def __call__(
        self, segmentations: Sequence[Morphs], confidences: Iterator[float], given: bool = False
    ) -> list[Description]:
        """With `given`, the morphs are the user's, and overrule what the forest knows."""
        if self._forest is None:
            analyses = self.cutter.tag(segmentations, confidences)
            return [Description(each, stem_of(each, self.cutter.lang)) for each in analyses]
        tokens = self.cutter.fold(segmentations)
        plain = {morphs: is_one_run("".join(morphs)) for morphs in tokens}
        words = {morphs for morphs in plain if plain[morphs]}
        words.update(word for morphs in plain if not plain[morphs] for word in _words(morphs))
        derived = self._derive(list(words), given)
        return [
            self._describe(
                morphs,
                keys,
                derived[keys] if plain[keys] else self._join(keys, derived),
                confidences,
            )
            for morphs, keys in zip(segmentations, tokens, strict=True)
        ]

    def lemmas(self, tokens: Sequence[str]) -> list[tuple[str, str]]:
        """Each token's lemma and its spelling. A plain word's need none of its other analysis."""
        lang, keys = self.cutter.lang, fold_all(tokens, self.cutter.lang)
        plain = are_runs(keys) & (not orthography_of(lang).cyrillic)
        lemmas = iter(self.forest.lemmatizer(list(compress(keys, plain)), self.cutter.model))
        rest = list(compress(tokens, ~plain))
        others: Any = iter(self(*self.cutter.measure(rest, self.granularity)) if rest else ())
        return [
            (lemma := next(lemmas), self._spell(lemma, token))
            if is_plain
            else ((found := next(others)).lemma, found.spelling)
            for token, is_plain in zip(tokens, plain.tolist(), strict=True)
        ]

    def _derive(self, words: list[Morphs], given: bool) -> dict[Morphs, Derivation]:
        words = [morphs for morphs in words if is_one_run("".join(morphs))]
        texts = list(map("".join, words))
        lemmas = self.forest.lemmatizer(texts, self.cutter.model)
        if given:
            return {w: self._of_given(w, lemma) for w, lemma in zip(words, lemmas, strict=True)}
        nodes = self.forest.nodes(lemmas, self.cutter, self.granularity)
        entries = {lemma: nodes.entry(lemma) for lemma in set(lemmas)}
        rows = zip(words, lemmas, strict=True)
        return {word: self._of_form(word, nodes[lemma], entries[lemma]) for word, lemma in rows}

    def _of_form(self, morphs: Morphs, node: Node, entry: Entry) -> Derivation:
        if morphs == node.morphs:
            kinds = node.kinds
        else:
            kinds = self.cutter.labelled_kinds.get(morphs) or self._kinds_of_form(morphs, node)
        lemma, stem, parts, bases, stems = entry
        if (n_stems := kinds.count("stem")) != len(stems):
            own = compress(morphs, map("stem".__eq__, kinds))
            stems = (stem,) if n_stems == 1 else tuple(map(self.forest.base_finder.word_for, own))
        return Derivation(kinds, stems, stem, lemma, parts, bases)

    def _kinds_of_form(self, morphs: Morphs, lemma: Node) -> Sequence[Kind]:
        """A form has its lemma's kinds up to the lemma's last stem, and then suffixes."""
        last = len(lemma.kinds) - 1 - lemma.kinds[::-1].index("stem")
        if len(morphs) > last and morphs[:last] == lemma.morphs[:last]:
            stem, own = morphs[last], lemma.morphs[last]
            # The stem may change, but it must be the same morph: würm, wurm.
            if stem[:1] == own[:1] and len(stem) >= len(own) - MAX_STEM_LOSS:
                return [*lemma.kinds[: last + 1], *SUFFIX * (len(morphs) - last - 1)]
        return self.cutter.kinds(morphs)

    def _of_given(self, morphs: Morphs, lemma: str) -> Derivation:
        word, forest, cutter = "".join(morphs), self.forest, self.cutter
        (usual,) = cutter.segment([word], self.granularity)
        if morphs == usual:
            return self._derive([morphs], given=False)[morphs]
        # The lemma stands if the cut before its ending does, and the rest of the cuts are its own.
        shared = shared_edges(word, lemma)[0]
        joint = min((cut for cut in cuts_of(usual) if cut >= shared - 1), default=0)
        if lemma != word and joint in cuts_of(morphs):
            head = morphs[: sorted(cuts_of(morphs)).index(joint) + 1]
            own = (*head[:-1], lemma[joint - len(head[-1]) :])
        else:
            lemma, own = word, morphs
        node = forest.node(own, cutter.kinds(own))
        if len(own) > 1 and not node.parents:
            node = node._replace(parents=(own[node.kinds.index("stem")],))
        nodes = forest.nodes(node.parents, cutter, self.granularity, Nodes({lemma: node}))
        return self._of_form(morphs, node, nodes.entry(lemma))

    def _join(self, morphs: Morphs, derived: dict[Morphs, Derivation]) -> Derivation:
        """A token with hyphens, spaces or apostrophes. Its last word with a stem inflects."""
        kinds, members, at, head = list(self.cutter.kinds(morphs)), [], 0, ""
        for word in _words(morphs):
            span, at = slice(at, at + len(word)), at + len(word)
            if "stem" in kinds[span]:
                text = "".join(word)
                member = derived.get(word) or _literal(text, kinds[span], word)
                kinds[span], head = member.kinds, "".join(morphs[:at]).removesuffix(text)
                members.append(member)
        text = "".join(morphs)
        # A lone letter is no host: n't.
        if not members or len(members[-1].lemma + head) < 2 or len(morphs) < 2:
            return _literal(text, kinds, morphs)._replace(stem=text)
        lemma, stem = head + members[-1].lemma, "".join([member.stem for member in members])
        stems = [each for member in members for each in member.stems]
        if len(members) > 1:
            parts = tuple(part for member in members for part in member.parts)
            return Derivation(kinds, stems, stem, lemma, parts, (lemma,))
        parts = members[0].parts if len(members[0].parts) > 1 else (lemma,)
        return Derivation(
            kinds, stems, stem, lemma, parts, (lemma,) * bool(head) + members[0].bases
        )

    def _describe(
        self, morphs: Morphs, keys: Morphs, derivation: Derivation, confidences: Iterator[float]
    ) -> Description:
        kinds, stems, stem, lemma, parts, bases = derivation
        analysis, roots, variants = (
            as_morphs(morphs, kinds, confidences),
            iter(stems),
            self.forest.variants,
        )
        for morph, key, kind in zip(analysis, keys, kinds, strict=True):
            if kind == "stem":
                morph.canonical = next(roots)
            else:
                key = key.lstrip("':") or key
                morph.canonical = variants.get(f"{key}-" if kind == "prefix" else f"-{key}", key)
        found = Description(
            analysis, stem, lemma, parts, bases, self._spell(lemma, "".join(morphs))
        )
        return self._in_script(found) if orthography_of(self.cutter.lang).cyrillic else found

    def _spell(self, lemma: str, token: str) -> str:
        """Undo case folding: by the dictionary, or as far as the token shows how."""
        if (spelt := self.forest.spelling(lemma)) != lemma:
            return spelt
        if (lower := token.lower()) != lower.casefold():
            shared = (lower[:end] for end in range(len(lower), -1, -1))
            head = next(head for head in shared if lemma.startswith(head.casefold()))
            lemma = head + lemma[len(head.casefold()) :]
        return lemma[:-1] + "ς" if lemma.endswith("σ") else lemma

    def _in_script(self, found: Description) -> Description:
        token = "".join([morph.text for morph in found.analysis])

        def spelt(value: Any) -> Any:
            return (
                in_script_of(value, token, self.cutter.lang)
                if isinstance(value, str)
                else tuple(map(spelt, value))
            )

        for morph in found.analysis:
            morph.canonical = spelt(morph.canonical)
        return Description(found.analysis, *map(spelt, found[1:]))


def _literal(text: str, kinds: Sequence[Kind], morphs: Morphs) -> Derivation:
    """A number, a symbol, or anything else that the forest cannot know."""
    stems = [morph for morph, kind in zip(morphs, kinds, strict=True) if kind == "stem"]
    return Derivation(kinds, stems, "".join(stems), text, (text,), (text,))


def _words(morphs: Morphs) -> list[Morphs]:
    """The morphs between hyphens and spaces. An apostrophe starts a word, and is left off it."""
    words: list[Morphs] = []
    is_open = False
    for morph in morphs:
        is_mark = morph in HYPHENS or morph.isspace()
        if is_open and not is_mark and morph[0] not in "':":
            words[-1] += (morph,)
        else:
            words.append((morph.lstrip("':") or morph,))
        is_open = not is_mark
    return words
