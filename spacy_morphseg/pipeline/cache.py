"""A bounded cache of what is worked out for word types, filled in batches."""

from collections.abc import Callable, Sequence


class Cache[T]:
    """Keys are hashes, which stay valid outside a memory zone.

    A full cache is replaced and never emptied, so a thread that holds it is not disturbed.
    """

    def __init__(self, size: int, size_of: Callable[[T], int]) -> None:
        self.entries: dict[int, T] = {}
        self._room, self._size, self._size_of = size, size, size_of

    def get(self, keys: Sequence[int], make: Callable[[list[int]], Sequence[T]]) -> list[T]:
        """`make` is given one place in `keys` for each key that is new."""
        try:
            return list(map(self.entries.__getitem__, keys))
        except KeyError:
            if self._room < 0:
                self.entries, self._room = {}, self._size
        entries = self.entries
        places = {key: at for at, key in enumerate(keys) if key not in entries}
        if places:
            values = make(list(places.values()))
            entries.update(zip(places, values, strict=True))
            self._room -= sum(map(self._size_of, values))
        return list(map(entries.__getitem__, keys))
