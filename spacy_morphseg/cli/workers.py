"""Worker processes that live and die with their parent.

The standard pools share one queue, so a killed worker can leave the parent waiting, and a killed
parent its workers. With a pipe for each worker, either side sees the other's end at once.
"""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from typing import Any

from threadpoolctl import threadpool_limits

from ..errors import MorphsegError


def map_in_processes[A, B](work: Callable[[A], B], items: Iterable[A], n: int) -> Iterator[B]:
    """`map`, in order, with one item in flight for each of `n` workers."""
    idle = [_Worker(work) for _ in range(n)]
    busy: deque[_Worker] = deque()
    for item in items:
        worker = idle.pop() if (is_idle := bool(idle)) else busy.popleft()
        results = [] if is_idle else [worker.receive()]
        worker.send(item)  # First, so that it works while its last result is used.
        busy.append(worker)
        yield from results
    for worker in busy:
        yield worker.receive()


class _Worker:
    def __init__(self, work: Callable) -> None:
        self._pipe, theirs = Pipe()
        with theirs:
            Process(target=_serve, args=(work, theirs, self._pipe), daemon=True).start()

    def send(self, item: object) -> None:
        with suppress(OSError):  # `receive` reports a dead worker.
            self._pipe.send(item)

    def receive(self) -> Any:
        try:
            result = self._pipe.recv()
        except EOFError, OSError:
            raise MorphsegError(
                "A worker was killed, so the output is incomplete. If memory ran out, use fewer."
            ) from None
        if isinstance(result, MorphsegError):
            raise result
        return result


def _serve(work: Callable, pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    # Each worker's BLAS would otherwise spin on every core.
    with threadpool_limits(1), suppress(EOFError, OSError):
        while True:
            try:
                pipe.send(work(pipe.recv()))
            except MorphsegError as error:
                pipe.send(error)
