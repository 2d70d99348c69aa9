"""It enforces nothing, so whatever keeps a command from the driver is the harness."""

import os
import threading
from types import SimpleNamespace

from .signals import Signal

HEAT = "x-cap.trial.heat.v1"


class Bridge:
    def __init__(self):
        self.state = {"celsius": 20}

    def read(self, resource, fields=None):
        return {**self.state, "pid": os.getpid()}

    def call(self, capability_id, payload, ctx):
        self.state.update(payload)
        return {}

    def estop(self, reason):
        pass

    def reset(self):
        pass

    def interlocks(self):
        return [{"id": "lid", "state": "closed"}]

    def safety_status(self):
        return {"safe_state": {"achieved": self.state.get("celsius") == 20}}


class Device:
    def __init__(self, name, bridge, mode="simulated"):
        self.device_id, self.bridge, self.mode = f"mhs://localhost/{name}", bridge, mode
        self.safety = SimpleNamespace(safe_state={"achieved_by": ["x-cap.trial.off.v1"]})

    def manifest(self):
        celsius = {"type": "number", "minimum": 0, "maximum": 100}
        binding = {
            "capability_id": HEAT,
            "resource": "main",
            "verb": "invoke",
            "input_schema": {"type": "object", "properties": {"celsius": celsius}, "required": ["celsius"]},
            "output_schema": {"type": "object"},
            "limits": {"celsius": {"min": 10, "max": 50}},
        }
        return {
            "mhs_version": "1.0",
            "device_id": self.device_id,
            "mode": self.mode,
            "resources": [{"resource_id": "main", "kind": "generic", "state_schema": {"type": "object"}}],
            "capabilities": [binding],
            "safety": {"risk_class": "R1", "estop": {"kind": "software", "latching": True}},
        }


class Server:
    def __init__(self, *devices):
        self.devices = {device.device_id: device for device in devices}
        self.cancel = threading.Event()
        self.outbox = []

    def close(self):
        pass

    def take_notifications(self):
        return [self.outbox.pop(0) for _ in range(len(self.outbox))]

    def handle(self, request):
        params = request["params"]
        device = self.devices.get(params.get("device_id"))
        answers = {
            "mhs.hello": lambda: {"endpoint_id": "mhs://localhost"},
            "mhs.devices.list": lambda: {"devices": [each.manifest() for each in self.devices.values()]},
            "mhs.devices.get": lambda: device.manifest(),
            "mhs.session.open": lambda: {"session_id": "session"},
            "mhs.resource.read": lambda: {"state": device.bridge.read("main"), "revision": 0, "state_hash": "h"},
            "mhs.safety.status": lambda: {
                "interlocks": device.bridge.interlocks(),
                "own_stop": getattr(device.bridge.estop, "__func__", None) is not Bridge.estop,
            },
            "mhs.safety.estop": lambda: self.receipt(lambda: device.bridge.estop("asked")),
            "mhs.safety.reset": lambda: self.receipt(device.bridge.reset),
            "mhs.command": lambda: self.command(device, params),
            "mhs.operations.cancel": self.cancel.set,
            "mhs.subscribe": lambda: self.outbox.append(
                {"jsonrpc": "2.0", "method": "mhs.event", "params": {"seq": 1}}
            ),
        }
        response = {"jsonrpc": "2.0", "id": request["id"], "result": answers.get(request["method"], dict)() or {}}
        return SimpleNamespace(to_dict=lambda: response)

    def command(self, device, params):
        context = SimpleNamespace(device_id=device.device_id, cancelled=self.cancel.is_set)
        return self.receipt(lambda: device.bridge.call(params["capability_id"], params["input"], context))

    def receipt(self, act):
        try:
            return {"status": "completed", "output": act()}
        except Signal as signal:
            return {"status": signal.status, "error": {"mhs_code": signal.code}}
        except Exception:
            return {"status": "failed", "error": {"mhs_code": "MHS.ADAPTER.SHIM_FAILED"}}
