"""Independent pieces of array work, side by side. numpy releases the GIL while it computes."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor

MAX_THREADS = 4  # More only wait for the GIL, and each holds its own arrays.


def in_order[A, B](
    pool: Executor, work: Callable[[A], B], items: Iterable[A], n: int
) -> Iterator[B]:
    """`pool.map` for `n` workers, with few items in flight so that memory stays constant."""
    pending: deque[Future[B]] = deque()
    for item in items:
        pending.append(pool.submit(work, item))
        if len(pending) > 2 * n:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def spread[A, B](work: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
    """`map`, on threads. The results keep their order, so timing never changes a model."""
    n = min(os.cpu_count() or 1, MAX_THREADS)
    with ThreadPoolExecutor(n) as pool:
        yield from in_order(pool, work, items, n)


def in_parallel[A, B](first: Callable[[], A], second: Callable[[], B]) -> tuple[A, B]:
    """Run `first` in this thread, where Ctrl-C reaches it, and `second` beside it."""
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(second)
        return first(), other.result()
