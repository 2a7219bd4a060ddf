"""Many strings kept as one, so that none is an object until it is asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .letters import Letters

BLOCK = 10_000  # Lines whose hashes are worked out together.


@dataclass
class Lines:
    text: str

    @classmethod
    def of(cls, lines: Iterable[str]) -> Lines:
        return cls("\n".join(lines))

    @cached_property
    def starts(self) -> np.ndarray:
        """Each line's offset, and lastly where one more would start."""
        size, text = 1 << 18, self.text
        blocks = ((at, Letters(text[at : at + size])) for at in range(0, len(text), size))
        inner = [letters.ends[:-1] + at for at, letters in blocks]
        return np.concatenate([[0], *inner, [len(text) + 1]]).astype(np.int32)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, rows: np.ndarray) -> list[str]:
        text, starts, ends = self.text, self.starts[rows], self.starts[rows + 1] - 1
        return [text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]

    def all(self) -> list[str]:
        return self.text.split("\n")

    def blocks(self) -> Iterator[tuple[int, Letters]]:
        """The first row and the letters of one part after another, to save memory."""
        for row in range(0, len(self), BLOCK):
            start, end = self.starts[[row, min(row + BLOCK, len(self))]]
            yield row, Letters(self.text[start : end - 1])
