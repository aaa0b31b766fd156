"""The moments at which the machine itself stops, as a virtual one does."""

import contextlib
import multiprocessing
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from x11 import now_ms

NAP_MS = 0.5
HIGHEST_PRIORITY = 99


class Pause(NamedTuple):
    start_unix_ms: float
    length_ms: float


def watch(core: int, least_ms: float, path: Path) -> None:
    """Naps on one core, ahead of every other thread, and writes down each time it overslept."""
    os.sched_setaffinity(0, {core})
    with contextlib.suppress(PermissionError), path.open("a", buffering=1) as file:
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(HIGHEST_PRIORITY))
        before = now_ms()
        while True:
            time.sleep(NAP_MS / 1000)
            now = now_ms()
            if now - before - NAP_MS > least_ms:
                print(before, now - before - NAP_MS, file=file)
            before = now


@contextlib.contextmanager
def machine_pauses(folder: Path, least_ms: float) -> Iterator[list[Pause]]:
    """A list that ends up with the pauses of each core. Without real-time rights it stays empty."""
    path, found = folder / "pauses.txt", list[Pause]()
    path.touch()
    fork = multiprocessing.get_context("fork")
    watchers = [
        fork.Process(target=watch, args=(core, least_ms, path)) for core in os.sched_getaffinity(0)
    ]
    for watcher in watchers:
        watcher.start()
    try:
        yield found
    finally:
        for watcher in watchers:
            watcher.kill()
            watcher.join()
    found.extend(Pause(*map(float, line.split())) for line in path.read_text().splitlines())
