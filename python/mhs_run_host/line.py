"""The line to mhs-run: the process's first stdin and stdout, which the driver then no longer has."""

from __future__ import annotations

import contextlib
import io
import json
import os
import sys
import threading
from collections.abc import Iterator

Message = dict[str, object]


class Line:
    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        self._lock = threading.Lock()
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout = _WatchedStdout(self)

    def __iter__(self) -> Iterator[Message]:
        return (json.loads(text) for text in self._input if text.strip())

    def send(self, message: Message) -> None:
        data = json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n"
        # Once mhs-run has gone, the end of the input ends this process.
        with self._lock, contextlib.suppress(OSError):
            self._output.write(data)
            self._output.flush()

    def notify(self, method: str, params: Message) -> None:
        self.send({"method": method, "params": params})


class _WatchedStdout(io.TextIOWrapper):
    """Harmless here, a print would corrupt the same driver served over stdio, so its author is told."""

    def __init__(self, line: Line) -> None:
        super().__init__(open(1, "wb", closefd=False), encoding="utf-8", errors="replace", line_buffering=True)
        self._untold: Line | None = line

    def write(self, text: str) -> int:
        line = self._untold
        if line and text.strip():
            self._untold = None
            said = f"the driver prints to stdout, which would corrupt a stdio endpoint: {text.strip()[:200]}"
            line.notify("harness.notice", {"message": said})
        return super().write(text)
