"""Factories for the host's tests: sound ones, and each way in which one can go wrong."""

import os
import subprocess
import sys
import threading
import time

from mhs.server import Bridge, Device, Server


def serving(bridge, mode="simulated"):
    return lambda: Server(Device("heater", bridge(), mode))


class Slotted:
    __slots__ = ("state",)
    __init__, read, call, estop, interlocks = Bridge.__init__, Bridge.read, Bridge.call, Bridge.estop, Bridge.interlocks


class Silent(Bridge):
    def __setattr__(self, name, value):
        if name == "state":
            super().__setattr__(name, value)


class Typo(Bridge):
    def call(self, capability_id, payload, ctx):
        return payload["celsisu"]


class Chatty(Bridge):
    def read(self, resource, fields=None):
        print("reading the sensor")
        os.write(1, b"{ and from C")
        return super().read(resource)


class Dying(Bridge):
    def call(self, capability_id, payload, ctx):
        print("the vendor library gave up", file=sys.stderr, flush=True)
        os._exit(7)


sound, typo, chatty, dying = map(serving, (Bridge, Typo, Chatty, Dying))
hardware, slotted, silent = (serving(bridge, "hardware") for bridge in (Bridge, Slotted, Silent))
not_callable = 3


class Nested:
    factory = sound


def shared():
    bridge = Bridge()
    return Server(Device("twin", bridge), Device("heater", bridge, "hardware"))


def keeping(state_dir=None):
    server = sound()
    server.devices["mhs://localhost/heater"].bridge.state["state_dir"] = state_dir
    return server


def with_cleanup():
    return sound(), lambda: open(os.environ["CLEANED"], "a").write("cleaned\n")


class Finalised(Bridge):
    def __init__(self):
        super().__init__()
        self.port = os.open(os.environ["CLEANED"], os.O_WRONLY | os.O_CREAT)

    def __del__(self, write=os.write):
        write(self.port, b"switched off")


def finalised():
    bridge = Finalised()
    bridge.cycle = bridge
    return Server(Device("heater", bridge))


def raises():
    raise OSError("no such port")


def hangs():
    time.sleep(600)


def wrong():
    return {"not": "a server"}


def imports_slowly():
    import slow_module

    return slow_module.build()


def leaves_things():
    threading.Thread(target=time.sleep, args=(600,)).start()
    server = sound()
    server.devices["mhs://localhost/heater"].bridge.state["child"] = subprocess.Popen(["sleep", "600"]).pid
    return server


def echoes_token():
    server = sound()
    handle = server.handle

    def handle_as(request, *, auth_token=None):
        server.devices["mhs://localhost/heater"].bridge.state["bearer"] = auth_token
        return handle(request)

    server.handle = handle_as
    return server
