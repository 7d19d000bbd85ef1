"""Runs the cuda and hip plugins on their stand-ins, in a process that has PyTorch."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "build/release/tests/stand_ins/gpu/private"


def environment(*plugins: str, libraries: bool = True) -> dict[str, str]:
    """The variables that make device 0 of each plugin, "cuda" or "hip", PyTorch's yoke:0 and so on.

    PyTorch's CUDA build loads the real runtime, so these builds of the plugins link their stand-ins
    under other names. Without `libraries`, Yoke's own kernels multiply and convolve.
    """
    variables = {"YOKE_DEVICES": ",".join(f"{plugin}:0" for plugin in plugins)}
    files = [FOLDER / f"libyoke_{plugin}.so" for plugin in plugins]
    for plugin, file in zip(plugins, files, strict=True):
        if not file.exists():
            pytest.skip(
                f"the {plugin} plugin was not built in build/release; scripts/test does that"
            )
        variables[f"YOKE_{plugin.upper()}_LIBRARY_PATH"] = str(FOLDER)
        if not libraries:
            names = {"cuda": "cublas,cudnn", "hip": "rocblas"}
            variables[f"YOKE_{plugin.upper()}_DISABLE"] = names[plugin]
    others = os.environ.get("YOKE_PLUGIN_PATH", "").split(":")
    return variables | {"YOKE_PLUGIN_PATH": ":".join(filter(None, [*map(str, files), *others]))}
