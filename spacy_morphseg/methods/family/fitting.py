"""Fit the composer to a table, by rebuilding the table's own words from their relatives."""

from collections.abc import Container, Sequence
from functools import partial

import numpy as np

from ...composition.borrowed import Owners
from ...composition.choice import Chooser
from ...composition.composer import FamilyComposer, key_of
from ...composition.lineage import Describe, ForestIndex, Lineage
from ...composition.quality import Spelling
from ...composition.ranking import BLOCK, RelativeRanker, Space, quality_signals
from ...composition.relatives import TableWords
from ...data.vocabulary import Vocabulary
from ...data.word_vectors import WordVectors
from ...numeric.arrays import slices, unit_length
from ...numeric.threads import spread
from ...progress import progress
from ...text.letters import Letters
from ...text.words import fold
from .abstention import fit_quality, random_strings
from .attention import fit_ranker, invented_compounds
from .corrections import fit_directions, fit_sharpening
from .slips import fit_chooser

MAX_KNOWN = 500_000
N_EXAMPLES = 80_000
LAST_EXAMPLE = 160_000
N_SHARPENING_EXAMPLES = 20_000
N_KEPT = 10_000  # The commonest words of a pruned table, whose improved rows are stored.
NOISE_COUNT = 300  # The row of a word seen this often is half noise.
N_COMMON = 50_176  # The rows that also move towards their own families.
ROW_ACCURACY = 0.75  # However common a word is, one row misses some of it.


def fit_composer(
    vectors: WordVectors,
    lang: str,
    describe: Describe | None = None,
    seed: int = 0,
    names: Container[str] = (),
) -> FamilyComposer | None:
    """None if the table's words have no relatives to learn from. `names` are folded."""
    rng = np.random.default_rng(seed)
    keys, known = _known_words(vectors, lang)
    if len(keys) < 2:
        return None
    mean = known.mean()
    norms = np.linalg.norm(known.table[known.rows] - mean, axis=1) + np.float32(1e-9)
    space, units = Space(known.rows.astype(np.int32), mean, norms), known.units()
    # The commonest words are irregular and the rarest rows are noisy: learn from those between.
    examples = rng.permutation(np.arange(len(keys))[len(keys) // 200 : LAST_EXAMPLE])[:N_EXAMPLES]
    lexicon = TableWords("\n".join(keys))
    is_listed = np.zeros(len(keys), bool)
    if describe:
        entries = describe(keys[:LAST_EXAMPLE])
        lexicon.forest = ForestIndex(describe, Lineage.of(entries, lexicon.index))
        is_listed[:LAST_EXAMPLE] = [entry.is_listed for entry in entries]
    ranker = fit_ranker(lexicon, examples, units, rng)
    if ranker is None:
        return None
    words, targets = [keys[index] for index in examples], units[examples]
    spelling = Spelling.of(ranker.lexicon.letters)
    rebuild = partial(_rebuild, ranker, space, spelling, known.table)
    # Compounds are words too, so they are shown to the abstention. They teach no directions.
    compounds, meanings = invented_compounds(lexicon, examples, units)
    averages, direction_keys, signals = rebuild([*compounds, *words])
    cosines = np.einsum("ij,ij->i", unit_length(averages), np.vstack([meanings, targets]))
    averages, direction_keys = averages[len(compounds) :], direction_keys[:, len(compounds) :]
    quality = fit_quality(spelling, signals, cosines, rebuild(random_strings(words, rng))[2], rng)
    directions = fit_directions(direction_keys, averages, targets)
    some = slice(N_SHARPENING_EXAMPLES)
    composed = averages[some] + directions.total(direction_keys[:, some])
    sharpen = fit_sharpening(composed, targets[some])
    composer = FamilyComposer(lang, ranker, space, directions, sharpen, quality)
    is_name = np.array(
        [key in names or word[0].isupper() for key, word in zip(keys, known.words, strict=True)]
    )
    chooser = Chooser(lexicon, is_name, is_listed)
    composer.chooser = fit_chooser(chooser, composer, units, known.table, seed)
    return composer


def fit_to_pruned(
    vectors: WordVectors, vocabulary: Vocabulary, describe: Describe | None, seed: int
) -> FamilyComposer | None:
    """A borrowed row is a rough copy of the word's true one, so borrowers are relatives too."""
    lang, keys, table = vocabulary.lang, vectors.pruned_keys, vectors.table
    sound = (np.isfinite(table).all(1) & table.any(1)).tolist()
    words = [word for word, row in keys.items() if sound[row] and word[:1].isalpha()]
    # A pruned table's keys need not be in order of frequency.
    ranks, last = vocabulary.index, len(vocabulary.words)
    words.sort(key=lambda word: ranks.get(fold(word, lang), last))
    rows = np.array([keys[word] for word in words], np.intp)
    if composer := fit_composer(WordVectors(words, rows, table), lang, describe, seed):
        move_borrowers(composer, Owners.of(keys, table, lang), table)
    return composer


def move_borrowers(composer: FamilyComposer, owners: Owners, table: np.ndarray) -> None:
    composer.owners, composer.improved = owners, None
    commonest = np.arange(min(N_KEPT, len(composer.space.rows)))
    composer.improved = composer.known_vectors(commonest, table)


def _known_words(vectors: WordVectors, lang: str) -> tuple[list[str], WordVectors]:
    """Each key once, with the row of its commonest spelling."""
    first: dict[str, int] = {}
    for index, word in enumerate(vectors.words):
        first.setdefault(key_of(word, lang), index)
    first.pop("", None)
    indices = np.array(list(first.values())[:MAX_KNOWN], np.intp)
    return list(first)[:MAX_KNOWN], vectors.select(indices)


def _rebuild(
    ranker: RelativeRanker,
    space: Space,
    spelling: Spelling,
    table: np.ndarray,
    words: Sequence[str],
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word's mean of relatives, direction keys and quality signals."""

    def rebuild_part(part: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        letters = Letters.of(words[part])
        ranking = ranker.ranking(letters)
        averages = space.average(ranking, table)
        return averages, ranking.keys, quality_signals(ranking, averages, spelling.scores(letters))

    parts = progress("Rebuilding words", slices(len(words), BLOCK))
    averages, keys, signals = zip(*spread(rebuild_part, parts), strict=True)
    return np.vstack(averages), np.hstack(keys), np.vstack(signals)


def improve_rows(
    composer: FamilyComposer, words: Sequence[str], counts: np.ndarray, table: np.ndarray
) -> None:
    """Blend rows, in place, with their relatives' estimate: the rarer the word, the more."""

    def blend(rows: np.ndarray, accuracy: np.ndarray, kin_only: bool) -> None:
        def of_part(part: slice) -> np.ndarray:
            keys = [key_of(words[row], composer.lang) for row in rows[part].tolist()]
            return composer.blend(keys, table[rows[part]], accuracy[part], table, kin_only)

        if len(rows):
            table[rows] = np.vstack(list(spread(of_part, slices(len(rows), BLOCK))))

    rare = np.flatnonzero(counts < 10 * NOISE_COUNT)
    blend(rare, np.sqrt(counts[rare] / (counts[rare] + NOISE_COUNT)), kin_only=False)
    n = min(len(words), N_COMMON)
    blend(np.arange(n), np.full(n, ROW_ACCURACY), kin_only=True)
