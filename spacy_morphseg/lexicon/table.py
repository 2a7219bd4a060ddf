"""One table with a row for each known word. An edge leads to its lemma, and others from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from ..data.endings import Endings
from ..numeric.multimap import Multimap
from ..numeric.network import Network
from ..text.lines import Lines
from .candidates import RuleTable
from .linker import Linker
from .words import COUNT_STEP, ROW_BITS, KnownWords


@dataclass
class Lexicon:
    """Words here are case-folded runs of letters. Arrays have a value for each row."""

    linker: Linker  # It holds the words, and the table of rules.
    endings: Endings
    base_scorer: Network  # All languages share it.
    counts: np.ndarray  # Only for the training words, which come first.
    lemma_of: np.ndarray
    stem_lengths: np.ndarray  # The letters before a form's ending, or 0.
    spellings: Mapping[str, str] = field(default_factory=dict)  # Where folding changes them.
    # A lemma's base, or a compound's members with spaces between them. Others have empty lines.
    parents: Lines = field(default_factory=lambda: Lines(""))
    strengths: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint8))  # In 255ths.
    variants: Mapping[str, str] = field(default_factory=dict)  # From `-ler` to its commonest.

    @property
    def words(self) -> KnownWords:
        return self.linker.words

    @property
    def paired(self) -> np.ndarray:
        """Whether a dictionary or the user gave each word's lemma."""
        return self.linker.paired

    @cached_property
    def n_forms(self) -> np.ndarray:
        """How many words have each as their lemma."""
        return np.bincount(self.lemma_of, minlength=len(self.words)).astype(np.int32)

    @cached_property
    def paradigm_counts(self) -> np.ndarray:
        """The log count of each word with all its forms."""
        counts = np.exp(self.words.log_counts, dtype=float)
        totals = np.bincount(self.lemma_of, counts, len(counts))
        return np.log(np.maximum(totals, counts), dtype=np.float32)

    @cached_property
    def base_of(self) -> np.ndarray:
        """The row of each word's one parent, or -1."""
        hashes = [letters.word_hashes() for _, letters in self.parents.blocks()]
        return self.words.index.find(np.concatenate(hashes))

    @cached_property
    def commonness(self) -> np.ndarray:
        """From about 0 to 1.5 in a list of any size, and lastly 0 for no word."""
        counts = self.words.log_counts[: len(self.counts)]
        values = np.maximum(counts - counts[:100][-1] + 12, 0.5) / 10
        return np.pad(values, (0, len(self.words) + 1 - len(values)))

    @cached_property
    def alphabet(self) -> list[str]:
        """The letters of the commonest words."""
        return sorted(set(self.words.lines.text[:2000]) - {"\n"})

    def without(self, hidden: np.ndarray) -> Lexicon:
        """The same, less some rows and the lemmas that only those have."""
        kept = ~hidden & (np.arange(len(hidden)) < len(self.counts))
        kept[self.lemma_of[kept]] = True
        kept &= ~hidden
        rows, place = np.flatnonzero(kept), np.cumsum(kept) - 1
        words, gone = self.words[rows], set(self.words[np.flatnonzero(hidden)])
        parents = [line * gone.isdisjoint(line.split()) for line in self.parents[rows]]
        known = KnownWords(Lines.of(words), self.words.log_counts[rows])
        spelt = compress(self.spellings.items(), known.find([*map(str.lower, self.spellings)]) >= 0)
        return replace(
            self,
            linker=replace(self.linker, words=known, paired=self.paired[rows]),
            counts=self.counts[kept[: len(self.counts)]],
            lemma_of=place[np.where(kept[self.lemma_of[rows]], self.lemma_of[rows], rows)],
            stem_lengths=self.stem_lengths[rows],
            spellings=dict(spelt),
            parents=Lines.of(parents),
            strengths=self.strengths[rows],
        )

    def to_dict(self) -> dict[str, Any]:
        rules = self.linker.rules
        return {
            "words": self.words.lines.text,
            "log_counts": np.rint(self.words.log_counts / COUNT_STEP).astype(np.uint8),
            "paired": self.paired,
            "accented": self.words.by_plain_letters.entries,
            "rules": [rules.hashes, rules.totals, rules.size],
            "networks": [self.linker.network.to_dict(), self.base_scorer.to_dict()],
            "endings": self.endings.to_list(),
            "lemma_of": self.lemma_of.astype(np.int32),
            "parents": self.parents.text,
        } | {name: getattr(self, name) for name in _PLAIN}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Lexicon:
        words = KnownWords(Lines(data["words"]), data["log_counts"] * np.float32(COUNT_STEP))
        words.by_plain_letters = Multimap(data["accented"], ROW_BITS)
        network, base_scorer = map(Network.from_dict, data["networks"])
        return cls(
            Linker(words, data["paired"], RuleTable(*data["rules"]), network),
            Endings(*data["endings"]),
            base_scorer,
            lemma_of=data["lemma_of"],
            parents=Lines(data["parents"]),
            **{name: data[name] for name in _PLAIN},
        )


_PLAIN = "counts", "stem_lengths", "spellings", "strengths", "variants"
