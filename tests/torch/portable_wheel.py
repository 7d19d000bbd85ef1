"""The wheel that scripts/wheel builds. A test that uses it is marked `full`."""

import functools
import os
import platform
import shutil
import sys
from pathlib import Path

import pytest
from programs import ROOT, run

WORK = ROOT / "build/wheel"


@functools.cache
def built_wheel():
    """TEST_WHEEL may name one that scripts/wheel has already built."""
    if not shutil.which("micromamba") or platform.machine() != "x86_64":
        pytest.skip("the portable wheel needs micromamba and x86-64")
    if named := os.environ.get("TEST_WHEEL"):
        return Path(named).resolve()
    output = run(ROOT / "scripts/wheel", timeout=3 * 3600)
    return Path(next(line for line in output.splitlines() if line.endswith(".whl")))


def install_wheel(site):
    """Installs it in a new folder, and returns the variables that make a program use it."""
    pip = (sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-compile")
    run(*pip, f"--target={site}", built_wheel())
    return {"PYTHONPATH": site, "PATH": f"{site}/bin:{os.environ['PATH']}"}
