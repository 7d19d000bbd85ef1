"""Checks each folder's includes and its number of files. Usage: check_layers.py [ROOT]"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePath

# What each folder of sdk may include, besides itself and whatever those may include. A folder that
# isn't listed counts as its parent, unless the parent's entry has a * for it.
USES = {
    "hooks_interface": [],
    "base": ["hooks_interface"],
    "os": ["base"],
    "kernels": ["base"],
    "random": ["kernels", "os"],
    "device": ["kernels", "os"],
    "memory": ["device"],
    "program": ["device"],
    "runtime": ["memory", "program", "random"],
    "tensor": [],
    "bootstrap": ["os"],
    "topology": ["base"],
    "transport/identity": ["os"],
    "transport/shm": ["os", "topology"],
    "transport/net": ["transport/identity"],
    "transport/ipc": ["transport/identity", "runtime", "topology"],
    "transport": ["transport/shm", "transport/net", "transport/ipc", "bootstrap"],
    "membership": ["transport"],
    "p2p": ["membership"],
    "collective": ["membership"],
    "collective/*": ["collective"],
    "communicator": ["collective/*", "p2p"],
    "plan": ["communicator"],
    "training": ["plan"],
    "conformance": ["runtime", "training"],
    "cli": ["conformance"],
}
MOST_FILES_IN_A_FOLDER = 30

PUBLIC_HEADERS = {
    "error.hpp": "base",
    "view.hpp": "base",
    "info.hpp": "base",
    "memory_info.hpp": "base",
    "memory.hpp": "runtime",
    "device.hpp": "runtime",
    "stream.hpp": "runtime",
    "generator.hpp": "runtime",
    "hooks.hpp": "runtime",
    "program.hpp": "runtime",
    "observer.hpp": "runtime",
    "ipc.hpp": "transport/ipc",
    "store.hpp": "bootstrap",
    "request.hpp": "runtime",
    "communicator.hpp": "communicator",
    "rendezvous.hpp": "communicator",
    "plan.hpp": "plan",
    "reducer.hpp": "training",
    "callbacks.hpp": "training",
    "yoke.hpp": "training",
}

VENDOR_HEADER = re.compile(r"cuda|hip/|level_zero/|CL/|nccl|rccl")
LIBRARY_HEADER = re.compile(r"(fmt|spdlog|hwy|CLI|nlohmann|ucp|ucs|tsl)/|hwloc|pmix|sodium")
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


def layer_of_folder(folder: PurePath) -> str | None:
    """The layer of a folder below sdk. Each that a * stands for is a layer of its own."""
    for candidate in (folder, *folder.parents):
        if str(candidate) in USES or f"{candidate.parent}/*" in USES:
            return str(candidate)
    return None


def entry_of(layer: str) -> str:
    return layer if layer in USES else f"{PurePath(layer).parent}/*"


def usable_by(layer: str) -> set[str]:
    """The entries that the layer may include. A cycle in USES ends in a RecursionError."""
    return {entry for used in USES[entry_of(layer)] for entry in (used, *usable_by(used))}


def layer_of_include(root: Path, name: str) -> str | None:
    """The layer that an included name belongs to, or None if it is not Yoke's."""
    path = PurePath(name)
    if path.parts[0] == "yoke":
        in_hooks = (root / "hooks_interface/include" / name).exists()
        return "hooks_interface" if in_hooks else PUBLIC_HEADERS.get(path.name)
    return layer_of_folder(path.parent)


def layer_of_file(path: Path) -> str | None:
    if path.parts[0] != "sdk":
        return "hooks_interface"  # A plugin sees that alone.
    if path.parts[1] == "include":
        return PUBLIC_HEADERS.get(path.name)
    return layer_of_folder(path.parent.relative_to("sdk"))


def faults_in_bridge(root: Path, path: Path) -> Iterator[str]:
    """sdk/torch has its own folders, and otherwise sdk/tensor and the public headers alone."""
    for name in INCLUDE.findall((root / path).read_text()):
        is_own = ".." not in name and (root / "sdk/torch" / name).exists()
        is_private = layer_of_include(root, name) and not name.startswith(("yoke/", "tensor/"))
        if not is_own and (is_private or ".." in name or VENDOR_HEADER.match(name)):
            yield f"may use only the public API, but includes {name}"


def faults_in(root: Path, path: Path) -> Iterator[str]:
    if path.parts[:2] == ("sdk", "torch"):
        yield from faults_in_bridge(root, path)
        return
    layer = layer_of_file(path)
    if layer is None:
        yield "belongs to no layer"
        return
    public = "include" in path.parts
    for name in INCLUDE.findall((root / path).read_text()):
        used = layer_of_include(root, name)
        if ".." in name.split("/"):
            yield f"reaches out of its folder with {name}"
        elif layer == "tensor" and name.startswith("yoke/"):
            continue  # It is linked into its users, so it has the public headers alone.
        elif used and used != layer and entry_of(used) not in usable_by(layer):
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
    faults += [
        f"{folder} has {count} files, but may have {MOST_FILES_IN_A_FOLDER}"
        for folder, count in Counter(path.parent for path in paths).items()
        if count > MOST_FILES_IN_A_FOLDER
    ]
    print("\n".join(faults) or f"layers: {len(paths)} files are in order")
    return 1 if faults or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
