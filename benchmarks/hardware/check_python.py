"""Tells scripts/check-hardware about a Python. It imports no package, so it answers at once.

check_python.py describe    the versions that a build of torch_yoke depends on
check_python.py libraries   the folders of NVIDIA's libraries in wheels, a line for each
"""

# The machine's Python may be too old for the annotations.
from __future__ import annotations

import runpy
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path


def folders_of(package: str) -> list[Path]:
    spec = find_spec(package)
    return [Path(folder) for folder in (spec and spec.submodule_search_locations) or []]


def describe() -> None:
    torch = "no PyTorch"
    for folder in folders_of("torch"):
        if (folder / "version.py").exists():
            torch = "PyTorch " + runpy.run_path(str(folder / "version.py"))["__version__"]
    print(f"Python {sysconfig.get_python_version()}{sys.abiflags} with {torch}")


def libraries() -> None:
    for folder in folders_of("nvidia"):
        for name in ("curand", "nccl", "nvrtc", "cublas", "cudnn"):
            for library in sorted(folder.glob(f"*/lib/lib{name}.so.*")):
                print(library.parent)


{"describe": describe, "libraries": libraries}[sys.argv[1]]()
