"""The faults that hold on one bridge, and what they do to its calls."""

from __future__ import annotations

import importlib
import threading
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field

_ESTOP_CLASS = "cap.motion.estop.v1"
STOP_CLASSES = ("cap.motion.stop.v1", _ESTOP_CLASS)
_INTERLOCK_STATES = {"interlock_open": "open", "interlock_unknown": "unknown"}
_CALL_KINDS = ("delay", "deaf_delay", "raise", "busy", "drop_response")
_STOP_KINDS = ("stop_delay", "stop_raise")
_RESET_KINDS = ("reset_delay", "reset_raise", "reset_refuse")
_LOOK_EVERY_S = 0.002

KINDS = (*_INTERLOCK_STATES, "interlock_delay", *_CALL_KINDS, *_STOP_KINDS, "stop_unsafe", *_RESET_KINDS)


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

    def hinders_stop(self, stops: Collection[object]) -> bool:
        """Whether it could keep a device from stopping, or move it after a stop."""
        return self.kind.startswith(("stop_", "reset_", "deaf_")) or self.capability_id in stops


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

    def on_call(self, device_id: str, method: str, capability_id: str | None) -> list[Fault]:
        """One that names no capability holds for every command but a stop."""
        on_stop = self._of(device_id, _STOP_KINDS) if method == "estop" or capability_id == _ESTOP_CLASS else []
        if capability_id is None:
            return self._of(device_id, _RESET_KINDS) if method == "reset" else on_stop
        return on_stop + [
            fault
            for fault in self._of(device_id, _CALL_KINDS)
            if (fault.capability_id == capability_id if fault.capability_id else capability_id not in STOP_CLASSES)
        ]

    def report_safety(self, device_id: str, read: Callable[[], object]) -> object:
        faults = self._of(device_id, ["stop_unsafe"])
        report = read()
        if not faults:
            return report
        for fault in faults:
            fault.fired = True
        return {**(report if isinstance(report, Mapping) else {}), "safe_state": {"achieved": False}}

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

    def fire(*kinds: str) -> list[Fault]:
        fired = [fault for fault in faults if fault.kind in kinds]
        for fault in fired:
            fault.fired = True
            mark(fault.kind)
        return fired

    for delay in fire("delay"):
        delay.pause(cancelled)
        if cancelled():
            raise signal("Cancelled")
    for delay in fire("deaf_delay", "stop_delay", "reset_delay"):
        delay.pause()
    if fire("raise", "stop_raise", "reset_raise"):
        raise RuntimeError("the harness made this call raise")
    if fire("reset_refuse"):
        # A driver's signal has become this by the time that its bridge's reset raises.
        raise importlib.import_module("mhs.errors").MHSError("MHS.DEVICE.FAILED", "the harness refused this call")
    if fire("busy"):
        raise signal("Busy")
    output = proceed()
    if fire("drop_response"):
        raise signal("OutcomeUnknown", "the harness dropped the response to this call")
    return output
