"""One bridge object behind its wrappers, for all the devices that it serves."""

from __future__ import annotations

import functools
import itertools
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass

from .faults import STOP_CLASSES, Fault, HeldFaults, call_with_faults, signal
from .line import Message
from .problems import DECLINED, Problem, raised_by_user
from .shadows import Arguments, Shadows

_CONFIGURE_CLASS = "cap.device.configure.v1"
# The SDK's name of each recorded method, and the protocol's.
_RECORDED = {name: name for name in ("call", "write", "restore", "estop", "reset", "snapshot")} | {
    "safe_state": "safeState"
}
_call_ids = itertools.count(1)


@dataclass(frozen=True)
class Supervisor:
    allow_actuation: bool
    read_classes: Collection[object]
    notify: Callable[[str, Message], None]


class InstrumentedBridge:
    def __init__(
        self,
        bridge: object,
        device_ids: list[str],
        hardware_ids: list[str],
        safe_actions: list[object],
        supervisor: Supervisor,
    ) -> None:
        self.bridge = bridge
        self.device_ids = device_ids
        self.faults = HeldFaults()
        self._hardware_ids = hardware_ids
        # On hardware, the capabilities that stop it. No fault touches them.
        self._spared = [*STOP_CLASSES, *safe_actions] if hardware_ids else []
        self._supervisor = supervisor
        self._shadows = Shadows(bridge)
        self._thread = threading.local()
        # Whether the server has been seen to go through the wrappers, and not to hold the methods from before them.
        self._in_path = False
        for method in _RECORDED:
            self._shadows.add(method, functools.partial(self._intercept, method))
        self._shadows.add("interlocks", self._read_interlocks)
        self._shadows.add("safety_status", lambda args, read: self.faults.report_safety(self._device_of(args), read))
        self._shadows.add("read", self._note_read)

    def hold(self, fault: Fault) -> None:
        if self._hardware_ids and fault.hinders_stop(self._spared):
            raise Problem(DECLINED, f"{fault.kind} could keep the hardware {self._hardware_ids[0]} from stopping")
        if fault.kind == "stop_unsafe" and not self._shadows.covers("safety_status"):
            why = "gives no report of its safe state that could be changed"
            raise Problem(DECLINED, f"the driver of {fault.device_id} {why}")
        self.faults.hold(fault)

    def uncovered_methods(self) -> list[str]:
        names = {**_RECORDED, "interlocks": "interlocks"}
        return [said for name, said in names.items() if self._shadows.has(name) and not self._shadows.covers(name)]

    def blocks(self) -> bool:
        shut = bool(self._hardware_ids) and not self._supervisor.allow_actuation
        return shut and self._in_path and not self.uncovered_methods()

    def restore(self) -> None:
        self._shadows.remove_all()

    def _note_read(self, _args: Arguments, read: Callable[[], object]) -> object:
        self._in_path = True
        return self._telling_exceptions(read)

    def _read_interlocks(self, args: Arguments, read: Callable[[], object]) -> object:
        return self.faults.read_interlocks(self._device_of(args), lambda: self._telling_exceptions(read))

    def _telling_exceptions(self, ask: Callable[[], object]) -> object:
        try:
            return ask()
        except Exception as error:
            raised = raised_by_user(error)
            if raised:
                self._supervisor.notify("harness.raised", raised)
            raise

    def _device_of(self, args: Arguments) -> str:
        named = (getattr(argument, "device_id", argument) for argument in args)
        known = (name for name in named if isinstance(name, str) and name in self.device_ids)
        return next(itertools.chain(known, self._hardware_ids, self.device_ids))

    def _intercept(self, method: str, args: Arguments, proceed: Callable[[], object]) -> object:
        # What a driver asks of itself while it carries out an effect is part of that effect.
        if getattr(self._thread, "in_effect", False):
            return proceed()
        capability_id = str(args[0]) if method == "call" else _CONFIGURE_CLASS if method == "write" else None
        effectful = method != "snapshot" and capability_id not in self._supervisor.read_classes
        device_id = self._device_of(args)
        call: Message = {"id": next(_call_ids), "device_id": device_id, "method": _RECORDED[method]}
        call |= {"capability_id": capability_id} if capability_id else {}
        call |= {"effectful": effectful, "hardware": bool(self._hardware_ids)}

        def record(**more: object) -> None:
            call.update(more)
            self._supervisor.notify("harness.call", call)

        def native() -> object:
            self._thread.in_effect = effectful
            try:
                return self._telling_exceptions(proceed)
            finally:
                self._thread.in_effect = False

        if effectful and self._hardware_ids and not self._supervisor.allow_actuation:
            record(faulted="blocked")
            why = "this bridge drives hardware, and actuation is not allowed"
            raise signal(
                "DriverFailed", "MHS.AUTH.HARDWARE_DISABLED", f"the harness blocked {capability_id or method}: {why}"
            )
        record()
        faults = [] if capability_id in self._spared else self.faults.on_call(device_id, method, capability_id)
        # The SDK tries `write` only after `call`, which has had the delay.
        faults = [fault for fault in faults if method != "write" or not fault.kind.endswith("delay")]
        context = next((argument for argument in args if hasattr(argument, "cancelled")), None)
        return call_with_faults(faults, context, lambda kind: record(faulted=kind), native)
