"""Threads for requests. Unlike those of `concurrent.futures`, they have no limit and never hold up the exit."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable


class Workers:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._idle = threading.Semaphore(0)

    def run(self, job: Callable[[], None]) -> None:
        """No job waits for another: a stop must get past a call that hangs."""
        self._jobs.put(job)
        if not self._idle.acquire(blocking=False):
            threading.Thread(target=self._work, name="mhs-run-request", daemon=True).start()

    def _work(self) -> None:
        while True:
            self._jobs.get()()
            self._idle.release()
