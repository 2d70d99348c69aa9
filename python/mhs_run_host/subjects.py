"""Finds the user's factory, or makes one for a driver package."""

from __future__ import annotations

import gc
import importlib
import importlib.util
import inspect
import json
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Protocol

from .problems import UNUSABLE, Problem


class Factory(Protocol):
    def __call__(self, **given: object) -> object: ...


def takes_state_dir(factory: Factory) -> bool:
    """Only by that very name: `**options` would take it too, and might do anything with it."""
    try:
        return "state_dir" in inspect.signature(factory).parameters
    except (TypeError, ValueError):
        return False


def require_sdk() -> None:
    if importlib.util.find_spec("mhs") is None:
        raise Problem(
            UNUSABLE,
            f"{sys.executable} cannot import the OpenMHS SDK (the module mhs); install it there, "
            "activate the virtual environment that has it, or name another interpreter with --python",
        )
    _sdk_module("mhs", "the OpenMHS SDK")


def _sdk_module(name: str, what: str | None = None) -> ModuleType:
    """What the SDK defines lasts as long as the process, so the collector need never look at it."""
    gc.disable()
    try:
        return _imported(what or name, lambda: importlib.import_module(name))
    finally:
        gc.freeze()
        gc.enable()


def _imported(what: str, load: Callable[[], ModuleType]) -> ModuleType:
    try:
        return load()
    except (Exception, SystemExit) as error:
        raise Problem(UNUSABLE, f"cannot import {what}", error) from error


def _import_file(file: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"_mhs_run_factory_{file.stem}", file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file} is no Python module")
    sys.path.insert(0, str(file.parent))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def named_factory(reference: str) -> Factory:
    """`module:attr` or `file.py:attr`; the attribute may be dotted."""
    place, _, path = reference.rpartition(":")
    if not place.lower().endswith(".py"):
        found: object = _imported(place, lambda: importlib.import_module(place))
    elif Path(place).is_file():
        found = _imported(place, lambda: _import_file(Path(place).resolve()))
    else:
        raise Problem(UNUSABLE, f"there is no file {place}")
    for name in path.split("."):
        if not hasattr(found, name):
            callables = [key for key in dir(found) if not key.startswith("_") and callable(getattr(found, key, None))]
            hint = f"; it has {', '.join(callables[:12])}" if callables else ""
            raise Problem(UNUSABLE, f"{place} has no attribute {path}{hint}")
        found = getattr(found, name)
    if not callable(found):
        raise Problem(
            UNUSABLE, f"{reference} is of the type {type(found).__name__}; name a function that returns a server"
        )
    return found


def package_factory(folder: str, site_limits: str | None) -> Factory:
    """Always the fake back end, which the SDK serves as a simulated device."""
    adapter, artifacts = _sdk_module("mhs.adapter"), _sdk_module("mhs.artifacts")

    example = Path(folder, "site-limits.example.json")
    overlay_file = Path(site_limits) if site_limits else example if example.is_file() else None

    def build(state_dir: object = None, **_: object) -> object:
        overlay = json.loads(overlay_file.read_text(encoding="utf-8-sig")) if overlay_file else None
        store = artifacts.LocalArtifactStore()
        try:
            server = adapter.load(
                folder, backend="fake", site_limits=overlay, artifact_store=store, state_dir=state_dir
            )
        except BaseException:
            store.close()
            raise
        # Of such an entry the SDK only warns, and the limits that the operator meant would not apply.
        unserved = [name for name in server.site_limits["devices"] if name not in server.devices] if site_limits else []
        if unserved:
            adapter.close_server(server)
            served = ", ".join(server.devices)
            raise Problem(UNUSABLE, f"{site_limits} names {', '.join(unserved)}, but the package serves {served}")
        return server, lambda: adapter.close_server(server)

    return build
