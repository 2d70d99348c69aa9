"""Tells mhs-run what a slow start is doing, so that it can wait for an import and name a hang."""

from __future__ import annotations

import contextlib
import sys
import threading
import traceback
from collections.abc import Iterator

from .line import Line
from .problems import users_frame

_EVERY_S = 0.25


@contextlib.contextmanager
def reporting_progress(line: Line) -> Iterator[None]:
    watched = threading.get_ident()
    done = threading.Event()

    def report() -> None:
        while not done.wait(_EVERY_S):
            stack = traceback.extract_stack(sys._current_frames()[watched])
            frame = users_frame(stack)
            place = {"at": f"{frame.filename}:{frame.lineno}, in {frame.name}"} if frame else {}
            loading = any(entry.filename.startswith("<frozen importlib") for entry in stack)
            line.notify("harness.progress", {"loading": loading, **place})

    threading.Thread(target=report, name="mhs-run-progress", daemon=True).start()
    try:
        yield
    finally:
        done.set()
