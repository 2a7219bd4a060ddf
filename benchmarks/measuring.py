"""Clocks and memory gauges."""

import compileall
import gc
import multiprocessing
import subprocess
import sys
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

# pip compiles what it installs, so the peers never pay for that as they start.
compileall.compile_dir(Path(__file__).parents[1] / "spacy_morphseg", quiet=1)


def seconds(work: Callable[[], Any], runs: int = 1) -> float:
    """The best of some runs."""
    # Or whichever side sets off a full collection pays for all that the benchmark holds.
    gc.freeze()
    return min(timeit.repeat(work, gc.enable, number=1, repeat=runs))


def python(*args: Any) -> None:
    subprocess.run([sys.executable, *map(str, args)], check=True, stdout=subprocess.DEVNULL)


def command(*args: Any) -> None:
    python("-m", "spacy_morphseg", *args)


def printed(code: str, *args: Any, cwd: Path | str | None = None) -> float:
    """The number that a program prints in a new interpreter."""
    return float(subprocess.check_output([sys.executable, "-c", code, *map(str, args)], cwd=cwd))


def gigabytes(field: str = "VmHWM") -> float:
    """This process's peak memory, or with VmRSS its present memory. Linux only."""
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) * 1024 / 1e9


def in_fresh_process(function: Callable[..., Any], *args: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *args).result()
