"""Between tokens as written and the folded runs of letters that a model sees."""

import unicodedata
from collections.abc import Sequence
from itertools import chain, count

import numpy as np

from ..numeric.arrays import ranges
from ..text.letters import Letters
from ..text.orthography import orthography_of
from ..text.runs import LETTER, MAX_TOKEN_LENGTH, MAX_WORD_LENGTH, outline, shape_of
from ..text.words import code_points, fold, unfolded_offsets, with_marker

NAME_JOINT = 0.8  # The least probability of the cut before a name's ending.


class Batch:
    """Tokens laid end to end in `text`. An offset is an index into that."""

    def __init__(self, tokens: Sequence[str], lang: str) -> None:
        self.tokens, self.lang = tokens, orthography_of(lang)
        self.text = "".join(tokens)
        self.shape = shape_of(self.text, self.lang)
        lengths = np.fromiter(map(len, tokens), np.intp, len(tokens))
        self.edges = np.zeros(len(tokens) + 1, np.intp)
        np.cumsum(lengths, out=self.edges[1:])
        # Most tokens are one run. The rest leave an empty one, and append those they hold.
        self._runs = list(tokens)
        mixed = lengths > MAX_WORD_LENGTH
        mixed[self.edges.searchsorted(np.flatnonzero(self.shape != LETTER), "right") - 1] = True
        # (runs, 3): each run's offset, its length, and how many of its letters are its host's.
        self._spans = np.zeros((len(tokens), 3), np.intp)
        self._spans[:, 0], self._spans[:, 1] = self.edges[:-1], lengths * ~mixed
        for index in np.flatnonzero(mixed).tolist():
            self._runs[index] = ""
        self._fixed_cuts = np.zeros(0, np.intp)
        if len(outlined := np.flatnonzero(mixed & (lengths <= MAX_TOKEN_LENGTH))):
            self._add_runs(self.edges[outlined], self.edges[outlined + 1])
        self._lines = "\n".join(self._runs)
        self.letters = Letters(fold(self._lines, self.lang))

    def _add_runs(self, starts: np.ndarray, ends: np.ndarray) -> None:
        shapes, text = self.shape.tobytes(), self.text
        edges = zip(starts.tolist(), ends.tolist(), strict=True)
        runs, cuts = zip(*[outline(shapes[start:end]) for start, end in edges], strict=True)
        flat = chain.from_iterable
        self._fixed_cuts = np.fromiter(flat(cuts), np.intp) + starts.repeat(list(map(len, cuts)))
        # (runs, 3): each run's start and end in `text`, and the length of its host.
        table = np.fromiter(flat(flat(runs)), np.intp).reshape(-1, 3)
        table[:, :2] += starts.repeat(list(map(len, runs)))[:, None]
        # A clitic is cut as if it were joined to its host: Ankara'daki as Ankaradaki.
        self._runs += [
            text[start - hosted - 1 : start - 1] + text[start:end] if hosted else text[start:end]
            for start, end, hosted in zip(*table.T.tolist(), strict=True)
        ]
        start, end, hosted = table.T
        spans = np.column_stack([start - hosted, hosted + end - start, hosted])
        self._spans = np.concatenate([self._spans, spans])

    def unfold(self, by_position: np.ndarray) -> np.ndarray:
        """Turn probabilities at the positions of `letters` into ones at offsets."""
        letters, (offsets, lengths, hosted) = self.letters, self._spans.T
        # Folding can change the length: Straße, or an accent typed as a separate character.
        changed = letters.lengths != lengths
        if not unicodedata.is_normalized("NFC", self._lines):
            changed |= [not unicodedata.is_normalized("NFC", run) for run in self._runs]
        # A dropped mark can make up for a doubled letter. Only appended runs hold marks.
        appended = self._runs[len(self.tokens) :]
        if self.lang.drops_any("".join(appended)):
            changed[len(self.tokens) :] |= list(map(self.lang.drops_any, appended))
        positions, run = letters.gaps
        if changed.any() or hosted.any():
            keep = positions > np.where(changed, letters.ends, letters.starts + hosted)[run]
            positions, run = positions[keep], run[keep]
        probabilities = np.zeros(len(self.text) + 1, np.float32)
        probabilities[positions + (offsets - letters.starts)[run]] = by_position[positions]
        for index in np.flatnonzero(changed).tolist():
            for folded, offset in unfolded_offsets(self._runs[index], self.lang).items():
                if hosted[index] < offset < lengths[index]:
                    position = letters.starts[index] + folded
                    probabilities[offsets[index] + offset] = by_position[position]
        probabilities[self._fixed_cuts] = 1
        return probabilities

    def keep_names(self, names: np.ndarray, probabilities: np.ndarray) -> None:
        """A name is cut only at its punctuation, and once where its ending starts."""
        token = np.flatnonzero(names)
        starts, ends = self.edges[token], self.edges[token + 1]
        joints = starts + names[token]
        # Its last letter may be part of the ending, or the stem may go on: Prah-y, Helsingi-ssä.
        near = np.minimum(joints + np.array([0, 1, -1, 2])[:, None], ends)
        odds = probabilities[near] * (near < ends) * (joints < ends)
        chosen = near[(odds * (odds > 0.5)).argmax(0), np.arange(len(token))]
        sureness = np.maximum(probabilities[chosen], NAME_JOINT) * (chosen < ends)
        probabilities[ranges(starts, chosen - starts)[0]] = 0
        probabilities[chosen] = sureness
        probabilities[self._fixed_cuts] = 1

    def morphs(self, is_cut: np.ndarray) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
        """All the morphs, their offsets, and each token's first one. Both arrays have an end."""
        is_edge, text = is_cut.copy(), self.text
        is_edge[self.edges] = True
        offsets = np.flatnonzero(is_edge)
        # One split makes the strings twice as fast as slicing does.
        mark = next(char for char in map(chr, count()) if char not in text)
        texts = tuple(with_marker(code_points(text), offsets[1:-1], mark).split(mark))
        return texts, offsets, offsets.searchsorted(self.edges)
