"""One server from the user's factory, with the harness on its bridges."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Collection, Mapping
from typing import Protocol, runtime_checkable

from .bridges import InstrumentedBridge, Supervisor
from .faults import KINDS, Fault
from .line import Line, Message
from .problems import DECLINED, UNUSABLE, Problem

_SIMULATED_MODES = ("simulated", "replay")
_EVENTS_EVERY_S = 0.01
# The SDK's transports refuse a longer request before the server sees it.
_LONGEST_FRAME = 1024 * 1024


@runtime_checkable
class Server(Protocol):
    devices: Mapping[str, object]

    def handle(self, request: object, /, *, auth_token: str = ...) -> object: ...


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "to_dict"):
        return value.to_dict()
    raise TypeError(f"a value of the type {type(value).__name__} is not JSON")


def _message_in(frame: str) -> object:
    """The server takes messages, not text. Were we to refuse a bad frame for it, it would pass unearned."""
    try:
        if len(frame.encode()) > _LONGEST_FRAME:
            raise ValueError("it is too long")
        message = json.loads(frame)
        json.dumps(message, allow_nan=False)
    except (ValueError, RecursionError):
        raise Problem(DECLINED, "the SDK's transports judge such a frame, and in-process there is none") from None
    return message


class HostedEndpoint:
    def __init__(
        self, produced: object, line: Line, allow_actuation: bool, read_classes: Collection[object], token: object
    ) -> None:
        server, cleanup = produced if isinstance(produced, tuple) and len(produced) == 2 else (produced, None)
        if not (isinstance(server, Server) and isinstance(server.devices, Mapping)):
            wanted = "an MHSServer, or a pair of one and its cleanup"
            raise Problem(UNUSABLE, f"the factory must return {wanted}; it returned {type(server).__name__}")
        self._server = server
        self._credentials = {"auth_token": token} if isinstance(token, str) else {}
        self._cleanup: Callable[[], object] = cleanup if callable(cleanup) else getattr(server, "close", lambda: None)
        self._line = line
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._faults: list[Fault] = []
        self._coverage: Message = {}
        supervisor = Supervisor(allow_actuation, read_classes, self._notify)
        self._bridges = _instrument(server.devices, supervisor)
        self._report()
        threading.Thread(target=self._report_until_closed, name="mhs-run-events", daemon=True).start()

    def send(self, frame: str) -> str | None:
        response = self._server.handle(_message_in(frame), **self._credentials)
        self._report_coverage()
        return None if response is None else json.dumps(response, default=_plain)

    def inject(self, given: Message) -> int:
        kind, device_id, ms = str(given["fault"]), str(given["device_id"]), given.get("ms")
        bridge = self._bridge_of(device_id)
        if kind not in KINDS or bridge is None or bridge.uncovered_methods():
            raise Problem(DECLINED, f"the harness cannot inject {kind} on {device_id}")
        seconds = ms / 1000 if isinstance(ms, (int, float)) else 0
        fault = Fault(kind, device_id, given.get("capability_id"), given.get("interlock"), seconds)
        bridge.hold(fault)
        with self._lock:
            self._faults.append(fault)
            return len(self._faults) - 1

    def lift(self, handle: int) -> bool:
        self._faults[handle].lifted.set()
        return self._faults[handle].fired

    def safety_status(self, device_id: str) -> object:
        instrumented = self._bridge_of(device_id)
        ask = getattr(instrumented and instrumented.bridge, "safety_status", dict)
        return json.loads(json.dumps(ask(), default=_plain), parse_constant=lambda _: None)

    def close(self) -> None:
        self._closed.set()
        for bridge in self._bridges:
            bridge.faults.lift_all()
        try:
            self._cleanup()
        finally:
            # The block on hardware stays until the server has shut down, which may itself call the driver.
            for bridge in self._bridges:
                bridge.restore()

    def _bridge_of(self, device_id: str) -> InstrumentedBridge | None:
        return next((bridge for bridge in self._bridges if device_id in bridge.device_ids), None)

    def _notify(self, method: str, params: Message) -> None:
        if not self._closed.is_set():
            self._line.notify(method, params)

    def _report_coverage(self) -> None:
        with self._lock:
            devices: Message = {
                device_id: {"unwrapped": bridge.uncovered_methods(), "blocked": bridge.blocks()}
                for bridge in self._bridges
                for device_id in bridge.device_ids
            }
            if devices != self._coverage:
                self._coverage = devices
                self._notify("harness.coverage", {"devices": devices})

    def _report(self) -> None:
        self._report_coverage()
        for notification in getattr(self._server, "take_notifications", list)():
            self._notify("harness.event", {"frame": json.dumps(notification, default=_plain)})

    def _report_until_closed(self) -> None:
        while not self._closed.wait(_EVENTS_EVERY_S):
            self._report()


def _safe_actions(device: object) -> list[object]:
    safe_state = getattr(getattr(device, "safety", None), "safe_state", None)
    return list(safe_state.get("achieved_by") or ()) if isinstance(safe_state, Mapping) else []


def _instrument(devices: Mapping[str, object], supervisor: Supervisor) -> list[InstrumentedBridge]:
    """A bridge that several devices share is wrapped once, and counts as hardware if any of them is."""
    bridges = {device_id: getattr(device, "bridge", None) for device_id, device in devices.items()}
    instrumented = []
    for bridge in {id(bridge): bridge for bridge in bridges.values() if bridge is not None}.values():
        sharing = [device_id for device_id, own in bridges.items() if own is bridge]
        hardware = [
            device_id for device_id in sharing if getattr(devices[device_id], "mode", "") not in _SIMULATED_MODES
        ]
        actions = [action for device_id in sharing for action in _safe_actions(devices[device_id])]
        instrumented.append(InstrumentedBridge(bridge, sharing, hardware, actions, supervisor))
    return instrumented
