"""Runs the cuda and hip plugins on their stand-in runtimes."""

import unittest

from harness import BUILD

FOLDER = BUILD / "tests/stand_ins/gpu"


def environment(*plugins: str) -> dict[str, str]:
    """The variables that put both on stand-ins. Skips the test unless these were built."""
    for plugin in plugins:
        if not (BUILD / f"lib/yoke/libyoke_{plugin}.so").exists():
            raise unittest.SkipTest(f"the {plugin} plugin was not built; configure says why")
    return {"LD_LIBRARY_PATH": str(FOLDER / "lib")}


def require_libraries(plugin: str) -> None:
    """Skips the test unless the plugin's compiler and math libraries all have stand-ins."""
    environment(plugin)
    for name in ("nvrtc", "cublas", "cudnn") if plugin == "cuda" else ():
        if not list(FOLDER.glob(f"lib/lib{name}.so.*")):
            raise unittest.SkipTest(f"the CUDA toolkit lacks {name}")
