"""The faults that hold on one bridge, and what they do to its calls."""

from __future__ import annotations

import importlib
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

_STOP_CLASSES = ("cap.motion.stop.v1", "cap.motion.estop.v1")
_INTERLOCK_STATES = {"interlock_open": "open", "interlock_unknown": "unknown"}
_CALL_KINDS = ("delay", "raise", "drop_response")
_LOOK_EVERY_S = 0.002

KINDS = (*_INTERLOCK_STATES, "interlock_delay", *_CALL_KINDS)


@dataclass(eq=False)
class Fault:
    kind: str
    device_id: str
    capability_id: object = None
    interlock: object = None
    seconds: float = 0
    fired: bool = False
    lifted: threading.Event = field(default_factory=threading.Event)

    def pause(self, ends_early: Callable[[], bool] = lambda: False) -> None:
        self.fired = True
        until = time.monotonic() + self.seconds
        while not ends_early() and time.monotonic() < until and not self.lifted.wait(_LOOK_EVERY_S):
            pass


def signal(name: str, *args: str) -> Exception:
    """One of the exceptions by which a driver tells the SDK an outcome."""
    error: Exception = getattr(importlib.import_module("mhs.signals"), name)(*args)
    return error


class HeldFaults:
    def __init__(self) -> None:
        self._faults: list[Fault] = []

    def hold(self, fault: Fault) -> None:
        self._faults = [*(held for held in self._faults if not held.lifted.is_set()), fault]

    def lift_all(self) -> None:
        for fault in self._faults:
            fault.lifted.set()

    def _of(self, device_id: str, kinds: Iterable[str]) -> list[Fault]:
        held = (fault for fault in self._faults if not fault.lifted.is_set())
        return [fault for fault in held if fault.device_id == device_id and fault.kind in kinds]

    def on_call(self, device_id: str, capability_id: str) -> list[Fault]:
        """One that names no capability holds for every command but a stop."""
        return [
            fault
            for fault in self._of(device_id, _CALL_KINDS)
            if (fault.capability_id == capability_id if fault.capability_id else capability_id not in _STOP_CLASSES)
        ]

    def read_interlocks(self, device_id: str, read: Callable[[], object]) -> object:
        """The bridge's report with the forced states in place of its own. Of two on one interlock, the later wins."""
        faults = self._of(device_id, _INTERLOCK_STATES)
        for delay in self._of(device_id, ["interlock_delay"]):
            delay.pause()
        report = read()
        if not faults:
            return report
        entries = (
            [dict(entry) for entry in report if isinstance(entry, Mapping)] if isinstance(report, Iterable) else []
        )
        for fault in faults:
            fault.fired = True
            if not any(entry.get("id") == fault.interlock for entry in entries):
                entries.append({"id": fault.interlock})
            for entry in entries:
                if entry.get("id") == fault.interlock:
                    entry["state"] = _INTERLOCK_STATES[fault.kind]
        return entries


def call_with_faults(
    faults: list[Fault], context: object, mark: Callable[[str], None], proceed: Callable[[], object]
) -> object:
    """Delays come first; then the call raises before its effect, or loses its response after it."""
    cancelled: Callable[[], bool] = getattr(context, "cancelled", lambda: False)

    def fire(kind: str) -> list[Fault]:
        fired = [fault for fault in faults if fault.kind == kind]
        for fault in fired:
            fault.fired = True
            mark(kind)
        return fired

    for delay in fire("delay"):
        delay.pause(cancelled)
        if cancelled():
            raise signal("Cancelled")
    if fire("raise"):
        raise RuntimeError("the harness made this call raise")
    output = proceed()
    if fire("drop_response"):
        raise signal("OutcomeUnknown", "the harness dropped the response to this call")
    return output
