"""Checks that includes point one way. Usage: check_layers.py [ROOT]"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A layer may use itself and those before it.
LAYERS = [
    "hooks_interface",
    "base",
    "kernels",
    "device",
    "memory",
    "random",
    "runtime",
    "bootstrap",
    "cluster",
    "transport",
    "collective",
    "plan",
    "training",
    "conformance",
    "cli",
]

PUBLIC_HEADERS = {
    "error.hpp": "base",
    "view.hpp": "base",
    "info.hpp": "base",
    "device.hpp": "runtime",
    "stream.hpp": "runtime",
    "generator.hpp": "runtime",
    "hooks.hpp": "runtime",
    "store.hpp": "bootstrap",
    "request.hpp": "collective",
    "communicator.hpp": "collective",
    "rendezvous.hpp": "collective",
    "plan.hpp": "plan",
    "reducer.hpp": "training",
    "callbacks.hpp": "training",
    "yoke.hpp": "training",
}

VENDOR_HEADER = re.compile(r"cuda|hip/|level_zero/|CL/|nccl|rccl")
LIBRARY_HEADER = re.compile(r"(fmt|spdlog|hwy|CLI|nlohmann|ucp|ucs)/|hwloc|pmix|sodium")
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


def layer_of_include(root: Path, name: str) -> str | None:
    """The layer that an included name belongs to, or None if it is not Yoke's."""
    folder, _, rest = name.partition("/")
    if folder == "yoke":
        in_hooks = (root / "hooks_interface/include" / name).exists()
        return "hooks_interface" if in_hooks else PUBLIC_HEADERS.get(rest)
    return folder if rest and folder in LAYERS else None


def layer_of_file(path: Path) -> str | None:
    if path.parts[0] != "sdk":
        return "hooks_interface"  # A plugin sees that alone.
    return PUBLIC_HEADERS.get(path.name) if path.parts[1] == "include" else path.parts[1]


def faults_in_bridge(root: Path, path: Path) -> Iterator[str]:
    """sdk/torch has its own folders, and otherwise the public headers alone."""
    for name in INCLUDE.findall((root / path).read_text()):
        is_own = ".." not in name and (root / "sdk/torch" / name).exists()
        is_private = layer_of_include(root, name) and not name.startswith("yoke/")
        if not is_own and (is_private or ".." in name or VENDOR_HEADER.match(name)):
            yield f"may use only the public API, but includes {name}"


def faults_in(root: Path, path: Path) -> Iterator[str]:
    if path.parts[:2] == ("sdk", "torch"):
        yield from faults_in_bridge(root, path)
        return
    layer = layer_of_file(path)
    if layer not in LAYERS:
        yield "belongs to no layer"
        return
    public = "include" in path.parts
    for name in INCLUDE.findall((root / path).read_text()):
        used = layer_of_include(root, name)
        if ".." in name.split("/"):
            yield f"reaches out of its folder with {name}"
        elif used and LAYERS.index(used) > LAYERS.index(layer):
            yield f"is in {layer}, but includes {name} from {used}"
        elif public and (LIBRARY_HEADER.match(name) or (used and not name.startswith("yoke/"))):
            yield f"is public, but includes {name}"
        elif path.parts[0] != "plugins" and VENDOR_HEADER.match(name):
            yield f"includes the vendor's header {name}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    paths = [
        path.relative_to(root)
        for folder in ("hooks_interface", "sdk", "plugins")
        for path in sorted((root / folder).rglob("*"))
        if path.suffix in {".c", ".h", ".cpp", ".hpp", ".cu", ".cuh", ".cl"}
    ]
    faults = [f"{path} {fault}" for path in paths for fault in faults_in(root, path)]
    print("\n".join(faults) or f"layers: {len(paths)} files are in order")
    return 1 if faults or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
