"""A bounded cache of what is worked out for word types, filled in batches."""

from collections.abc import Callable, Mapping, Sequence

from spacy.strings import StringStore

Strings = StringStore | Mapping[int, str]


class TypeCache[T]:
    """Keys are spaCy's string hashes, which stay valid outside a memory zone.

    A full cache is replaced and never emptied, so a thread that holds it is not disturbed.
    """

    def __init__(self, compute: Callable[[list[str]], Sequence[T]], max_characters: int) -> None:
        self.entries: dict[int, T] = {}
        self._compute = compute
        self._room = self._max_characters = max_characters

    def get_many(self, keys: list[int], strings: Strings) -> list[T]:
        try:
            return list(map(self.entries.__getitem__, keys))
        except KeyError:
            return list(map(self.fill(keys, strings).__getitem__, keys))

    def fill(self, keys: list[int], strings: Strings) -> dict[int, T]:
        """Entries that include all of `keys`."""
        entries = self._current()
        missing = list(set(keys).difference(entries))
        return self._add(entries, missing, list(map(strings.__getitem__, missing)))

    def add(self, words: dict[int, str]) -> dict[int, T]:
        return self._add(self._current(), list(words), list(words.values()))

    def _current(self) -> dict[int, T]:
        if self._room < 0:
            self.entries, self._room = {}, self._max_characters
        return self.entries

    def _add(self, entries: dict[int, T], keys: list[int], words: list[str]) -> dict[int, T]:
        if keys:
            entries.update(zip(keys, self._compute(words), strict=True))
            self._room -= sum(map(len, words)) + len(words)
        return entries
