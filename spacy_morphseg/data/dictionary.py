"""Forms with their lemmas, and the capitals that each has. Forms are kept only as hashes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..numeric.arrays import slices, starts_of_runs
from ..numeric.multimap import Multimap
from ..text.letters import Letters, hash_words
from ..text.lines import Lines
from ..text.words import capitalised, fold_all
from .endings import Endings

MAX_READINGS = 4
N_EXAMPLES = 150_000  # The forms from which endings are learnt.


class Entries(NamedTuple):
    """Flat arrays with an entry for each (word, lemma)."""

    word: np.ndarray
    lemma: np.ndarray
    has_capital: np.ndarray  # The form, as the dictionary writes it.
    is_listed: np.ndarray  # False for a lemma that stands only beside its forms.
    is_itself: np.ndarray


@dataclass
class Dictionary:
    forms: Multimap  # Each folded form's entries, with their three flags in the low bits.
    lemmas: Lines  # Folded. A word that is a lemma with a capital and without stands twice.
    has_capital: np.ndarray  # (lemmas,)
    sizes: np.ndarray  # (lemmas,): how many forms each has, up to 255
    endings: Sequence[Endings]  # Of the forms in lower case, and of those with a capital.
    spellings: Mapping[str, str]  # Of the lemmas that folding changes: straße.
    # For each clitic, the share of its words that are not here.
    clitics: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, forms: Sequence[str], lemmas: Sequence[str], lang: str) -> Dictionary:
        """Both are as written, with a lemma for each form."""
        places: dict[str, int] = {}
        spelling = np.array([places.setdefault(lemma, len(places)) for lemma in lemmas])
        written, keys = list(places), fold_all(places, lang)
        ids: dict[tuple[str, bool], int] = {}
        kinds = zip(keys, _capitals(written).tolist(), strict=True)
        lemma = np.array([ids.setdefault(kind, len(ids)) for kind in kinds])[spelling]
        names, capitals = [key for key, _ in ids], np.array([capital for _, capital in ids])
        own, has_capital = _hashes(names, lang), _capitals(forms)
        hashes = np.append(_hashes(forms, lang), own)
        target = np.append(lemma, np.arange(len(names)))
        is_listed = np.arange(len(hashes)) < len(forms)
        flags = 4 * np.append(has_capital, capitals) + 2 * (hashes == own[target]) + ~is_listed
        index = Multimap.of(hashes, target << 3 | flags, len(names).bit_length() + 3)
        index.entries = index.entries[starts_of_runs(index.entries >> np.uint64(1))]
        sizes = np.minimum(np.bincount(lemma), 255).astype(np.uint8)
        cases = (np.flatnonzero(has_capital == case) for case in (False, True))
        endings = [_endings(rows, forms, lemmas, lang) for rows in cases]
        # A spelling with ß has a twin with ss, and only one that is out of use has few forms.
        is_altered = np.array(
            [word.lower() != key for word, key in zip(written, keys, strict=True)]
        )
        uses = np.bincount(spelling)
        spellings = real_spellings(written, keys, np.where(is_altered, 2 * uses - 2, uses).tolist())
        spellings |= _acronyms(places, lang)
        return cls(index, Lines.of(names), capitals, sizes, endings, spellings)

    def find(self, hashes: np.ndarray) -> Entries:
        values, word, _ = self.forms.find(hashes, MAX_READINGS)
        return Entries(word, values >> 3, values & 4 > 0, values & 1 == 0, values & 2 > 0)

    def holds(self, hashes: np.ndarray) -> np.ndarray:
        return self.forms.first(hashes) >= 0

    def share_of(self, words: Sequence[str]) -> float:
        return float(self.holds(hash_words(words)).mean())

    def to_dict(self) -> dict[str, Any]:
        endings = [each.to_list() for each in self.endings]
        return vars(self) | {
            "forms": vars(self.forms),
            "lemmas": self.lemmas.text,
            "endings": endings,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Dictionary:
        parts: dict[str, Any] = {
            "forms": Multimap(**data["forms"]),
            "lemmas": Lines(data["lemmas"]),
            "endings": [Endings(*each) for each in data["endings"]],
        }
        return cls(**data | parts)


def real_spellings(
    written: Sequence[str], keys: Sequence[str], uses: Sequence[float]
) -> dict[str, str]:
    """Each key's most used spelling in lower case, where that is not the key: straße, not daß."""
    lowered = [word.lower() for word in written]
    altered = {
        key for word, key in zip(lowered, keys, strict=True) if word != key == word.casefold()
    }
    rows = zip(uses, lowered, keys, strict=True)
    ranked = sorted((n, word == key, key, word) for n, word, key in rows if key in altered)
    chosen = {key: word for _, _, key, word in ranked}
    return {key: word for key, word in chosen.items() if word != key}


def _acronyms(lemmas: Mapping[str, int], lang: str) -> dict[str, str]:
    """Those with inner capitals, under the spelling with one: USA under Usa."""
    odd = [word for word in lemmas if word[0].isupper() and word[1:] != word[1:].lower()]
    plain = (capitalised(key, lang) for key in fold_all(odd, lang))
    return {key: word for key, word in zip(plain, odd, strict=True) if key not in lemmas}


def _capitals(words: Sequence[str]) -> np.ndarray:
    return np.array([word[0].isupper() for word in words], bool)


def _hashes(words: Sequence[str], lang: str) -> np.ndarray:
    parts = slices(len(words), 10_000)
    return np.concatenate([hash_words(fold_all(words[part], lang)) for part in parts])


def _endings(rows: np.ndarray, forms: Sequence[str], lemmas: Sequence[str], lang: str) -> Endings:
    sample = np.random.default_rng(0).permutation(rows)[:N_EXAMPLES].tolist()
    words = fold_all([side[row] for side in (forms, lemmas) for row in sample], lang)
    return Endings.learn(Letters.of(words), *np.arange(len(words)).reshape(2, -1))
