"""The methods of the harness protocol, and the threads that serve them."""

from __future__ import annotations

import argparse
import functools
import os
import queue
import sys
import threading
import time
from collections.abc import Callable

from . import subjects
from .endpoint import HostedEndpoint
from .line import Line, Message
from .problems import INTERNAL, METHOD_NOT_FOUND, NOT_STARTED, UNUSABLE, Problem
from .progress import reporting_progress
from .workers import Workers

VERSION = 1
# Drivers expect to be imported, opened and closed on the main thread.
_ON_MAIN_THREAD = ("harness.hello", "harness.open", "harness.close")
_LAST_WORDS_S = 1.5


class Host:
    def __init__(self, line: Line, find_factory: Callable[[], subjects.Factory]) -> None:
        self._line = line
        self._find_factory = find_factory
        self._factory: subjects.Factory | None = None
        self._open: HostedEndpoint | None = None

    def answer(self, request: Message) -> None:
        params = request.get("params")
        try:
            reply: Message = {"result": self._serve(request.get("method"), params if isinstance(params, dict) else {})}
        except BaseException as error:
            problem = error if isinstance(error, Problem) else Problem(INTERNAL, "it raised", error)
            reply = {"error": {"code": problem.code, "message": str(problem), "data": {"traceback": problem.traceback}}}
        self._line.send({"id": request.get("id"), **reply})

    def _serve(self, method: object, params: Message) -> Message:
        if method == "harness.hello":
            with reporting_progress(self._line):
                subjects.require_sdk()
                self._factory = self._find_factory()
            return {"version": VERSION, "takes_state_dir": subjects.takes_state_dir(self._factory)}
        if method == "harness.open":
            return self._start(params)
        if method == "harness.close":
            return self.close()
        if method == "harness.send":
            return {"reply": self._endpoint.send(str(params["frame"]))}
        if method == "harness.inject":
            return {"handle": self._endpoint.inject(params)}
        if method == "harness.lift":
            return {"fired": self._endpoint.lift(int(str(params["handle"])))}
        if method == "harness.safety_status":
            return {"status": self._endpoint.safety_status(str(params["device_id"]))}
        raise Problem(METHOD_NOT_FOUND, f"there is no method {method}")

    @property
    def _endpoint(self) -> HostedEndpoint:
        if self._open is None:
            raise Problem(UNUSABLE, "no endpoint is open")
        return self._open

    def _start(self, params: Message) -> Message:
        if self._factory is None or self._open is not None:
            raise Problem(UNUSABLE, "harness.open follows harness.hello or harness.close")
        try:
            with reporting_progress(self._line):
                produced = self._factory(**{key: params[key] for key in ["state_dir"] if key in params})
        except Problem:
            raise
        except (Exception, SystemExit) as error:
            raise Problem(NOT_STARTED, "the endpoint did not start", error) from error
        reads = params.get("read_classes")
        read_classes = frozenset(reads if isinstance(reads, list) else ())
        allow_actuation = params.get("allow_actuation") is True
        self._open = HostedEndpoint(produced, self._line, allow_actuation, read_classes, params.get("token"))
        return {}

    def close(self) -> Message:
        endpoint, self._open = self._open, None
        if endpoint:
            endpoint.close()
        return {}


def _read(line: Line, host: Host, for_main: queue.SimpleQueue[Message | None]) -> None:
    workers = Workers()
    try:
        for request in line:
            if request.get("method") in _ON_MAIN_THREAD:
                for_main.put(request)
            else:
                workers.run(functools.partial(host.answer, request))
    finally:
        # A hung factory or a driver's own thread must not keep this process alive after mhs-run has gone.
        for_main.put(None)
        time.sleep(_LAST_WORDS_S)
        os._exit(0)


def main() -> None:
    parser = argparse.ArgumentParser(description="Serves mhs-run's harness protocol on stdin and stdout.")
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--factory", metavar="MODULE:ATTR")
    subject.add_argument("--package", metavar="DIR")
    parser.add_argument("--site-limits", metavar="FILE")
    given = parser.parse_args()
    # A driver's module may parse the command line too.
    del sys.argv[1:]

    def find_factory() -> subjects.Factory:
        if given.package is None:
            return subjects.named_factory(given.factory)
        return subjects.package_factory(given.package, given.site_limits)

    line = Line()
    host = Host(line, find_factory)
    for_main: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
    threading.Thread(target=_read, args=(line, host, for_main), name="mhs-run-line", daemon=True).start()
    for request in iter(for_main.get, None):
        host.answer(request)
    host.close()
