"""The tests of torch_yoke, as pip has installed it. scripts/test-torch runs them."""

import importlib.util
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = Path(importlib.util.find_spec("torch_yoke").origin).parent


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    source = ROOT / "samples/minimal_plugin/minimal.c"
    plugin = f"{folder.name}/libyoke_minimal.so"
    command = ["cc", "-O2", "-shared", "-fPIC", f"-I{PACKAGE}/include", source, "-o", plugin]
    subprocess.run(command, check=True, timeout=120)
    os.environ.setdefault("YOKE_CACHE_DIR", str(ROOT / "build/torch_cache"))
    os.environ |= {
        "YOKE_PLUGIN_PATH": plugin,
        "YOKE_DEVICES": "cpu,sim:0,minimal,sim:1",
        "YOKE_SIM_DELAY": "20",
        "YOKE_TIMEOUT": "120",
        "GLOO_SOCKET_IFNAME": "lo",
    }


@pytest.fixture(params=[0, 1, 2], ids=["cpu", "sim", "minimal"])
def device(request):
    import torch
    import torch_yoke  # noqa: F401

    return torch.device("yoke", request.param)
