"""A word's paradigm and its family, read from the forest."""

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..errors import MorphsegError
from ..rules.candidates import Rule
from ..rules.graph import RuleGraph, Step
from ..segmentation import DEFAULT_GRANULARITY
from ..segmentation.cutter import Cutter
from ..segmentation.morph import NO_FOREST
from ..text.orthography import in_script_of
from ..text.words import fold, shared_edges
from .description import Describer
from .edits import rule_between
from .forest import Forest

N_MODELS = 60  # The common lemmas that end as a word does, and lend it their forms.
MIN_SHARE = 0.3  # Of those, the ones that must have a form.


@dataclass
class Families(ABC):
    """Words go in as written, and come out case-folded."""

    cutter: Cutter

    @abstractmethod
    def _chain(self, word: str) -> list[str]:
        """The folded word, and each word on its way to the root."""

    @abstractmethod
    def _tree(self, root: str) -> dict[str, str]:
        """Each known word that leads to a root, commonest first, and its parent."""

    @abstractmethod
    def _forms(self, word: str) -> list[str]: ...

    @abstractmethod
    def _generate(self, key: str) -> list[str]:
        """What reliable rules make of a word."""

    def _spelt(self, keys: list[str], word: str) -> list[str]:
        return [in_script_of(key, word, self.cutter.lang) for key in keys]

    def path(self, word: str) -> list[Step]:
        edges = pairwise(self._spelt(self._chain(word), word))
        return [Step(rule_between(*edge), edge[1]) for edge in edges]  # type: ignore[arg-type]

    def base_form(self, word: str) -> str:
        return self._spelt(self._chain(word), word)[-1]

    def tree(self, word: str) -> dict[str, str]:
        """The parent of each word of the family but its root, the word's own chain first."""
        chain = self._chain(word)
        parents = dict(pairwise(chain)) | self._tree(chain[-1])
        sides = (self._spelt(list(side), word) for side in (parents, parents.values()))
        return dict(zip(*sides, strict=True))

    def family(self, word: str) -> list[str]:
        """The fewest edges away first."""
        neighbours = defaultdict(list)
        for child, parent in self.tree(word).items():
            neighbours[child].append(parent)
            neighbours[parent].append(child)
        members = self._spelt(self._chain(word)[:1], word)
        seen = set(members)
        for member in members:
            members += [other for other in neighbours[member] if other not in seen]
            seen.update(neighbours[member])
        return [member for member in members[1:] if self._knows(fold(member, self.cutter.lang))]

    @abstractmethod
    def _knows(self, key: str) -> bool: ...

    def forms(self, word: str) -> list[str]:
        return self._spelt(self._forms(word), word)

    def variants(self, word: str, unseen: bool = False) -> list[str]:
        key, *bases = self._chain(word)
        tree = self._tree([key, *bases][-1])
        known = [member for member, parent in tree.items() if parent in (key, *bases[:1])]
        new = [made for made in self._generate(key) if not self._knows(made)] if unseen else []
        found = dict.fromkeys([*filter(self._knows, bases[:1]), *known, *new])
        return self._spelt([variant for variant in found if variant != key], word)


@dataclass
class ForestFamilies(Families):
    forest: Forest

    def _lemma_and_bases(self, word: str) -> list[str]:
        segmentations, confidences = self.cutter.measure([fold(word, self.cutter.lang)])
        (found,) = Describer(self.forest, self.cutter, DEFAULT_GRANULARITY)(
            segmentations, confidences
        )
        return list(found.bases or ())

    def _chain(self, word: str) -> list[str]:
        return list(dict.fromkeys([fold(word, self.cutter.lang), *self._lemma_and_bases(word)]))

    def _knows(self, key: str) -> bool:
        return key in self.forest.lexicon.ranks

    def _ranks_of_forms(self, lemmas: list[str]) -> np.ndarray:
        ranks = self.forest.lexicon.ranks
        wanted = [ranks[lemma] for lemma in lemmas if lemma in ranks]
        return np.flatnonzero(np.isin(self.forest.lemmatizer.lemma_of, wanted))

    def _forms(self, word: str) -> list[str]:
        ranks = self._ranks_of_forms(self._lemma_and_bases(word)[:1])
        return self.forest.lexicon.letters.words(ranks)

    def _tree(self, root: str) -> dict[str, str]:
        forest, letters = self.forest, self.forest.lexicon.letters
        words, lemma_of = forest.lexicon.words, forest.lemmatizer.lemma_of
        # A derived word holds one of the stems that its root's forms have.
        forms = self._ranks_of_forms([root]).tolist()
        stems = {words[rank][: forest.stem_lengths[rank]] or root for rank in forms}
        pattern = "|".join(map(re.escape, sorted(stems | {root[: max(len(root) - 1, 3)]})))
        places = [match.start() for match in re.finditer(pattern, letters.lines)] if root else []
        holders = letters.ends.searchsorted(np.array(places, np.intp) + 1)
        lemmas = letters.words(np.unique(lemma_of[holders]))
        nodes = forest.nodes([root, *lemmas], self.cutter, DEFAULT_GRANULARITY)
        chains = [chain for chain in map(nodes.bases, nodes) if chain[-1] == root]
        parents = {chain[0]: chain[1] for chain in chains if chain[1:]}
        ranks = self._ranks_of_forms([root, *parents]).tolist()
        members = {words[rank]: parents.get(words[rank], words[lemma_of[rank]]) for rank in ranks}
        return {word: parent for word, parent in (members | parents).items() if word != root}

    def _generate(self, key: str) -> list[str]:
        lemma = self._lemma_and_bases(key)[0]
        words, lemma_of = self.forest.lexicon.words, self.forest.lemmatizer.lemma_of
        inflecting = np.flatnonzero(np.bincount(lemma_of) > 1).tolist()
        alike = [words[rank] for rank in inflecting if words[rank].endswith(lemma[-1:])]
        # The longest shared ending comes first, and among equals the commonest lemma.
        models = sorted(alike, key=lambda word: -shared_edges(word, lemma)[1])[:N_MODELS]
        forms = self._ranks_of_forms(models).tolist()
        rules = Counter(Rule.between(words[lemma_of[rank]], words[rank]) for rank in forms)
        made = (rule.apply(lemma) for rule, n in rules.most_common() if n > MIN_SHARE * len(models))
        return list(filter(None, made))


@dataclass
class GraphFamilies(Families):
    """Format 1 has no forest but its rule graph, which cannot tell a lemma from a base."""

    graph: RuleGraph

    def _key(self, word: str) -> str:
        return fold(word, self.cutter.lang)

    def _chain(self, word: str) -> list[str]:
        steps = self.graph.analyse(word) or self.graph.analyse(self._key(word))
        return list(dict.fromkeys(map(self._key, [word, *(step.word for step in steps)])))

    @cached_property
    def _trees(self) -> dict[str, dict[str, str]]:
        trees: dict[str, dict[str, str]] = defaultdict(dict)
        for word in self.graph.parents:
            if len(chain := self._chain(word)) > 1:
                trees[chain[-1]].setdefault(chain[0], chain[1])
        return trees

    def _tree(self, root: str) -> dict[str, str]:
        return self._trees.get(root, {})

    @cached_property
    def _keys(self) -> set[str]:
        return set(map(self._key, self.graph.words))

    def _knows(self, key: str) -> bool:
        return key in self._keys

    def _forms(self, word: str) -> list[str]:
        raise MorphsegError(NO_FOREST.format("paradigms"))

    def _generate(self, key: str) -> list[str]:
        return list(map(self._key, self.graph.generate(key)))
