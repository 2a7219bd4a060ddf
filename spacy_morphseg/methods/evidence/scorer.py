"""Score every gap of the vocabulary, with the shared weights and any labels."""

import numpy as np

from ...data.training_data import TrainingData
from ...data.word_vectors import WordVectors
from ...errors import MorphsegError
from .adaptation import adapt_to_starter, adapt_to_user
from .agreement import agreement_signals
from .calibration import GapKinds, as_finely_as, bound_costs, list_bias, list_traits
from .gaps import Gaps
from .labels import gap_labels
from .relatedness import vector_signals
from .review import reviewed
from .signals import Columns, Signals, compact
from .spelling import spelling_signals
from .splits import MIN_BASE, BothWays
from .weights import Weights

MIN_WORDS = 100


class GapScorer:
    """Scores the gaps from spelling when it is made, which needs no vectors."""

    def __init__(self, data: TrainingData, max_words: int, weights: Weights) -> None:
        # The user's. A mean of rival analyses would teach a mixture that matches none of them.
        self.labels = gap_labels({word: own[:1] for word, own in data.gold.items()}, data.lang)
        self._starter = gap_labels(data.starter_gold, data.lang)
        self.untaught: np.ndarray | None = None  # The final scores, but for those labels.
        self._weights, self._seed = weights, data.seed
        self.rng = np.random.default_rng(data.seed)
        vocabulary = data.vocabulary.commonest(max_words).including(list(self._starter))
        self.gaps = Gaps(vocabulary.including(list(self.labels)))
        n_words = len(self.gaps.vocabulary.words)
        _check_size(self.gaps)
        self._directions = BothWays(self.gaps)
        signals = spelling_signals(self._directions)
        draft = signals.scores(weights.draft)
        signals |= agreement_signals(self._directions, draft)
        scores = signals.scores(weights.agreement)
        self.scores = reviewed(signals, self.gaps.word, scores, weights.review)
        kinds = GapKinds.of(self._directions)
        self.scores += list_bias(list_traits(self.scores, kinds, n_words), weights.bias, n_words)
        self.scores -= bound_costs(self.scores, kinds)
        # The signals fill most of the memory, and only adaptation reads them again.
        self._signals = signals if self.labels or self._starter else Signals()

    def follows_parent(self) -> np.ndarray:
        """Whether a word that is about as common, or commoner, stands before each gap."""
        splits = self._directions.suffixes
        word, lead, _ = splits.parents
        return (word >= 0) & (lead > -1) & (splits.base_length >= MIN_BASE)

    def final_scores(self, vectors: WordVectors | None, extra: Columns | None = None) -> np.ndarray:
        """Each gap's log-odds of being a cut. Only labels can teach what `extra` signals mean."""
        scores = self.scores.copy()
        signals = self._signals | Signals(compact((extra or {}).items()))
        if vectors is not None:
            from_vectors = vector_signals(self._directions, vectors, scores)
            # Vectors say which words to cut. The list's bias has settled how many.
            scores = as_finely_as(scores + from_vectors.scores(self._weights.vectors), scores)
            signals |= from_vectors
        if self._starter:
            scores = adapt_to_starter(self.gaps, signals, scores, self._starter, self._seed)
        # The user's labels come last, so that they outrank the starter's.
        if self.labels:
            self.untaught = scores
            scores = adapt_to_user(self.gaps, signals, scores, self.labels, self._seed)
        return scores


def _check_size(gaps: Gaps) -> None:
    if (n_words := np.count_nonzero(gaps.letters.lengths > 1)) < MIN_WORDS:
        raise MorphsegError(
            f"Too few words to learn from: found {n_words} different words of two letters or "
            f"more, and {MIN_WORDS} are the least. Give a longer word list or corpus: a few "
            "thousand words are enough, and labelling some of them (--gold) helps most."
        )
