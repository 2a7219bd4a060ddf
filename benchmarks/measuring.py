"""Clocks and memory gauges."""

import gc
import multiprocessing
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any


def seconds(work: Callable[[], Any]) -> float:
    # Or whichever side sets off a full collection pays for all that the benchmark holds.
    gc.freeze()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def python(*args: Any, **options: Any) -> None:
    subprocess.run(
        [sys.executable, *map(str, args)], check=True, stdout=subprocess.DEVNULL, **options
    )


def printed(code: str, *args: Any) -> float:
    """The number that a program prints in a new interpreter."""
    return float(subprocess.check_output([sys.executable, "-c", code, *map(str, args)]))


def gigabytes(field: str = "VmHWM") -> float:
    """This process's peak memory, or with VmRSS its present memory. Linux only."""
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) * 1024 / 1e9


def in_fresh_process(function: Callable[..., Any], *args: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *args).result()
