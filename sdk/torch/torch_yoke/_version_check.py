"""Finds the binaries that suit this PyTorch, or refuses it, before any of them loads.

A build from source has them in the package's own folder, and suits only the PyTorch that it was
built for. The portable wheel has a folder for each minor version. Those use only what every build
of PyTorch has, so they suit the builds for any accelerator and later patch releases.
"""

import re
import sys
from pathlib import Path

import torch

_PACKAGE = Path(__file__).parent
_INSTALL = "`pip install --no-build-isolation --no-cache-dir .` in Yoke's checkout"


def _choose_from_wheel(version: str) -> Path:
    folders = {folder.name: folder for folder in (_PACKAGE / "for_torch").iterdir()}
    # A pre-release, such as a nightly build, may have any ABI.
    release = re.fullmatch(r"(\d+\.\d+)\.\d+(\.post\d+)?(\+.*)?", version)
    if release is None or release[1] not in folders:
        minors = " and ".join(sorted(folders))
        raise ImportError(
            f"This wheel of torch_yoke is for the releases of PyTorch {minors}, "
            f"but this is {version}. Install one of those, or run {_INSTALL}."
        )
    return folders[release[1]]


def _find_binaries(version: str) -> Path:
    record = _PACKAGE / "built_for.txt"
    if record.exists():
        if (built_for := record.read_text().strip()) != version:
            raise ImportError(
                f"torch_yoke was built for PyTorch {built_for}, but this is {version}. "
                f"Build it again: {_INSTALL}."
            )
        return _PACKAGE
    if (_PACKAGE / "for_torch").exists():
        return _choose_from_wheel(version)
    raise ImportError(f"{_PACKAGE} has only torch_yoke's sources. Run {_INSTALL}, and import that.")


# The folder of the module _C and of lib/libtorch_yoke.so.
BINARIES = _find_binaries(str(torch.__version__))
if BINARIES != _PACKAGE:
    sys.modules["torch_yoke"].__path__.append(str(BINARIES))
