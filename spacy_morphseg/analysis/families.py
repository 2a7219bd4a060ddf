"""A word's paradigm and its family. Words go in as written, and come out case-folded."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..numeric.arrays import roots
from ..rules.candidates import Rule
from ..text.orthography import in_script_of
from ..text.words import fold, shared_edges
from .analyser import Analyser
from .record import Analysis

N_MODELS = 60  # The common lemmas that end as a word does, and lend it their forms.
MIN_SHARE = 0.3  # Of those, the ones that must have a form.
N_ALIKE = 400  # The words that begin as a lemma does, among which other forms are sought.


@dataclass
class Families:
    model: Analyser
    granularity: float

    def _describe(self, keys: list[str]) -> list[Analysis]:
        return self.model.describe(keys, self.granularity)

    def _chain(self, word: str) -> list[str]:
        """The folded word, and each word on its way to the root."""
        key = fold(word, self.model.cutter.lang)
        return list(dict.fromkeys([key, *self._describe([key])[0].bases]))

    def _knows(self, word: str) -> bool:
        return bool(self.model.lexicon.words.find([fold(word, self.model.cutter.lang)])[0] >= 0)

    def _spelt(self, keys: list[str], word: str) -> list[str]:
        return [in_script_of(key, word, self.model.cutter.lang) for key in keys]

    def _near(self, lemma: str, lemmas: np.ndarray) -> list[str]:
        """The table's forms of some lemmas, and the words that begin as one does."""
        lexicon, head = self.model.lexicon, re.escape(lemma[: max(len(lemma) - 2, 2)])
        lines = lexicon.words.lines
        alike = re.finditer(rf"\n{head}.{{0,6}}(?=\n)", f"\n{lines.text}\n")
        rows = lines.starts.searchsorted([match.start() for match in alike][:N_ALIKE])
        wanted = np.isin(lexicon.lemma_of, lemmas)
        wanted[rows] = wanted[lemmas[lemmas >= 0]] = True
        return lexicon.words[np.flatnonzero(wanted)]

    def forms(self, word: str) -> list[str]:
        lemma = self._describe([fold(word, self.model.cutter.lang)])[0].lemma
        near = self._near(lemma, self.model.lexicon.words.find([lemma]))
        pairs = zip(near, self._describe(near), strict=True)
        return self._spelt([key for key, found in pairs if lemma in (key, found.lemma)], word)

    def _tree(self, root: str) -> dict[str, str]:
        """Each known word that leads to a root, commonest first, and its parent."""
        lexicon = self.model.lexicon
        holds = (lexicon.base_of >= 0) & (lexicon.strengths / 255 > 1 - self.granularity)
        root_of = roots(np.where(holds, lexicon.base_of, np.arange(len(holds))))
        near = self._near(root, np.flatnonzero(root_of == lexicon.words.find([root])[0]))
        pairs = zip(near, self._describe(near), strict=True)
        chains = [[key, *found.bases] for key, found in pairs if found.bases[-1] == root]
        edges = [list(pairwise(dict.fromkeys(chain))) for chain in chains]
        tree = dict(own[0] for own in edges if own) | dict(e for own in edges for e in own[1:])
        return {key: parent for key, parent in tree.items() if key != root}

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
        return list(filter(self._knows, members[1:]))

    def variants(self, word: str, unseen: bool = False) -> list[str]:
        key, *bases = self._chain(word)
        tree = self._tree([key, *bases][-1])
        known = [member for member, parent in tree.items() if parent in (key, *bases[:1])]
        new = [made for made in self._generate(key) if not self._knows(made)] if unseen else []
        found = dict.fromkeys([*filter(self._knows, bases[:1]), *known, *new])
        return self._spelt([variant for variant in found if variant != key], word)

    def _generate(self, key: str) -> list[str]:
        """What reliable rules make of a word's lemma."""
        lemma, lexicon = self._describe([key])[0].lemma, self.model.lexicon
        inflecting = lexicon.words[np.flatnonzero(lexicon.n_forms > 1)]
        alike = [word for word in inflecting if word.endswith(lemma[-1:])]
        # The longest shared ending comes first, and among equals the commonest lemma.
        models = sorted(alike, key=lambda word: -shared_edges(word, lemma)[1])[:N_MODELS]
        forms = np.flatnonzero(np.isin(lexicon.lemma_of, lexicon.words.find(models)))
        sides = lexicon.words[lexicon.lemma_of[forms]], lexicon.words[forms]
        rules = Counter(map(Rule.between, *sides))
        made = (rule.apply(lemma) for rule, n in rules.most_common() if n > MIN_SHARE * len(models))
        return list(filter(None, made))
