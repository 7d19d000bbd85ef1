"""Environments in which a process with PyTorch has the vendors' plugins as its devices."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "build/release/tests/stand_ins/gpu/private"
OPENCL = {
    "pocl": Path("/etc/OpenCL/vendors/pocl.icd"),
    "intel": ROOT / "build/intel-opencl/lib/libintelocl.so",
}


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


def devices(*names: str) -> dict[str, str]:
    """Like `environment`, for "pocl", "intel" and any plugin too."""
    gpus = [name for name in names if name in ("cuda", "hip")]
    variables = environment(*gpus) if gpus else {}
    runtimes = [name for name in dict.fromkeys(names) if name in OPENCL]
    if runtimes:
        folder = ROOT / "build/icd" / "-".join(runtimes)
        folder.mkdir(parents=True, exist_ok=True)
        for name in runtimes:
            if not OPENCL[name].exists():
                pytest.skip("this needs both runtimes: scripts/setup intel-opencl")
            text = OPENCL[name].read_text() if name == "pocl" else f"{OPENCL[name]}\n"
            (folder / f"{name}.icd").write_text(text)
        variables["OCL_ICD_VENDORS"] = str(folder)
    # With both runtimes, the loader decides which of the two comes first.
    own = [f"opencl:{runtimes.index(name)}" if name in OPENCL else name for name in names]
    return variables | {"YOKE_DEVICES": ",".join(own)}
