import runpy

from .server import Device, Server


def load(folder, backend, site_limits, artifact_store, state_dir):
    """The bridge's state shows what the host asked for."""
    bridge = runpy.run_path(f"{folder}/driver.py")["Driver"]()
    bridge.state = {"backend": backend, "site": site_limits["site"], "store": type(artifact_store).__name__}
    server = Server(Device("heater", bridge))
    server.site_limits = site_limits
    return server


def close_server(server):
    server.close()
