"""Choose the reading that fits each token."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from ..data.dictionary import Dictionary
from ..lexicon.table import Lexicon
from ..numeric.arrays import best_of_each
from ..numeric.hashes import combine, first_of_each, number
from ..numeric.network import Network
from ..segmentation.cutter import Cutter
from ..text.letters import hash_words
from .context import Flag, Tokens
from .habits import Habits
from .offers import Offers
from .probes import Prober

# How a lemma is written: in lower case, with a capital, or as the name that its token is.
PLAIN, CAPITALISED, NAME = range(3)
IMPOSSIBLE = -40
MIN_TELLING_LIST = 40_000  # Words.


class Readings(NamedTuple):
    """Flat columns with an entry for each reading."""

    token: np.ndarray
    lemmas: list[str]  # Folded.
    case: np.ndarray
    rest: np.ndarray  # The letters at the token's end that are clitics.
    probability: np.ndarray


@dataclass
class Reader:
    network: Network  # A score for each case of an offer. All languages share it.
    dictionary: Dictionary | None = None
    capitalises_nouns: bool = False
    pairs: Mapping[str, str] = field(default_factory=dict)  # The user's, as written.
    habits: Habits | None = None  # What the user's treebank taught.
    reads_context: bool = True

    def offers(self, lexicon: Lexicon, cutter: Cutter, tokens: Tokens) -> Offers:
        prober = Prober(lexicon, self.dictionary, cutter.lang)
        if self.dictionary is None and len(lexicon.counts) < MIN_TELLING_LIST:
            # An unknown word is no rarity, so it takes more than a sentence's start to make a name.
            signs = (
                Flag.OPENS_SENTENCE | Flag.BEFORE_CAPITAL | Flag.CAPITAL_ELSEWHERE | Flag.TAGGED
            ).value
            is_plain = np.array(list(map(str.istitle, tokens.texts)), bool)
            is_plain &= tokens.flags & signs == Flag.OPENS_SENTENCE.value
            tokens = replace(tokens, flags=tokens.flags * ~is_plain)
        attested = [self.habits.source(tokens, cutter.lang)] if self.habits else []
        return Offers(prober, cutter.model, tokens, attested)

    def signals(self, offers: Offers) -> tuple[list[str], np.ndarray, np.ndarray]:
        """Their names, (offers, signals), and (offers, cases): which cases are possible."""
        sizes, flags = offers.sizes_as_lemmas(), offers.tokens.flags[offers.token]
        named = dict(offers.signals(sizes))
        named["has a dictionary"] = self.dictionary is not None
        named["nouns have capitals"] = self.capitalises_nouns
        signals = np.empty((len(named), len(flags)), np.float32)
        for row, values in zip(signals, named.values(), strict=True):
            row[:] = values
        has_capital = flags & Flag.CAPITAL.value > 0
        may_gain_one = (sizes[1] > 0) & ((sizes[0] == 0) | (flags & Flag.TAGGED.value > 0))
        may_gain_one |= named["earlier lemma has a capital"] > 0
        possible = np.ones(len(flags), bool), has_capital | may_gain_one, has_capital
        return list(named), signals.T, np.column_stack(possible)

    def scores(self, offers: Offers) -> np.ndarray:
        """(offers, cases)"""
        _, signals, possible = self.signals(offers)
        scores = self.network(signals)
        if self.habits:
            scores = self.habits.scores(offers, signals, scores)
        return np.where(possible, scores, -np.inf)

    def read(
        self, lexicon: Lexicon, cutter: Cutter, tokens: Tokens, least: float | None = None
    ) -> Readings:
        """Each token's best reading, or all that have at least a probability."""
        offers = self.offers(lexicon, cutter, tokens)
        odds = probabilities(self.scores(offers), offers.token)
        # An offer that is nowhere near its token's best needs no string.
        kept = np.flatnonzero(odds.sum(1) > 0.001)
        lemmas, token, odds = offers.lemmas(kept), offers.token[kept], odds[kept]
        lemma = number(combine(hash_words(lemmas), token.astype(np.uint64) + np.uint64(1)))
        pooled = np.column_stack([np.bincount(lemma, column) for column in odds.T])
        if least is None:
            chosen = best_of_each(token[first_of_each(lemma)], pooled.sum(1), len(tokens.texts))
            case = _likeliest_case(pooled[chosen])
        else:
            chosen, case = np.nonzero(pooled >= least)
        best = best_of_each(lemma, odds.sum(1), len(pooled))[chosen]
        names = [lemmas[offer] for offer in best.tolist()]
        return Readings(token[best], names, case, offers.rest[kept[best]], pooled[chosen, case])

    def to_dict(self) -> dict[str, Any]:
        parts = {name: getattr(self, name) for name in ("network", "dictionary", "habits")}
        return vars(self) | {name: part and part.to_dict() for name, part in parts.items()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Reader:
        kinds: Any = {"network": Network, "dictionary": Dictionary, "habits": Habits}
        return cls(
            **data | {name: data[name] and kinds[name].from_dict(data[name]) for name in kinds}
        )

    @classmethod
    def of_table(cls, names: Sequence[str]) -> Reader:
        """One that gives every token the table's lemma. `names` are the signals'."""
        weights = np.array([[name in ("table", "last member")] for name in names], np.float32)
        scores = np.array([[-IMPOSSIBLE, 0, 0]], np.float32)
        return cls(Network(weights, np.ones(1, np.float32), scores), reads_context=False)


def probabilities(scores: np.ndarray, token: np.ndarray) -> np.ndarray:
    """A softmax over all the offers and cases of each token."""
    top = np.full(token.max(initial=-1) + 1, -np.inf, scores.dtype)
    np.maximum.at(top, token, scores.max(1))
    odds = np.exp(scores - top[token, None])
    return odds / np.bincount(token, odds.sum(1))[token, None]


def _likeliest_case(odds: np.ndarray) -> np.ndarray:
    """A name has a capital too, so the two stand together against lower case."""
    plain, capitalised, name = odds.T
    is_plain, is_name = plain >= capitalised + name, name > capitalised
    return np.select([is_plain, is_name], [PLAIN, NAME], CAPITALISED)
