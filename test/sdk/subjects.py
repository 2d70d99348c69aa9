"""Factories that both suites are given, so that they test the same servers."""

import json
import os
from pathlib import Path

from mhs.conformance.inprocess import reference_factory

conveyor = reference_factory("conveyor")
conveyor_test_profile = reference_factory("conveyor", test_profile=True)
lab = reference_factory("lab")
arm = reference_factory("arm")
arm_noise = reference_factory("arm", noise=True)


def replay():
    return reference_factory("replay", bundle=os.environ["MHS_SUBJECT"])()


def package():
    """For the Python suite alone, which has no option for a package."""
    from mhs import adapter
    from mhs.artifacts import LocalArtifactStore

    folder = Path(os.environ["MHS_SUBJECT"])
    example = folder / "site-limits.example.json"
    overlay = json.loads(example.read_text(encoding="utf-8")) if example.is_file() else None
    server = adapter.load(folder, backend="fake", site_limits=overlay, artifact_store=LocalArtifactStore())
    return server, lambda: adapter.close_server(server)
