"""Makes the wheel from what scripts/wheel has built, and prints its path.

Usage: assemble.py WORK_FOLDER OUTPUT_FOLDER TORCH_BUILD...
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PLATFORM = "manylinux_2_28_x86_64"
# The wheel's requirement on torch provides these, and they are loaded before any of its own.
TORCH_LIBRARIES = ("libc10.so", "libtorch_cpu.so", "libtorch_python.so")
# The conda packages that auditwheel may copy libraries from. It fails if another is needed.
LINKED = ("fmt", "libsodium", "libhwloc", "libxml2-16", "libiconv")
COMPILED_IN = ("spdlog", "libhwy", "cli11", "nlohmann_json", "tsl_robin_map")
# TCP and most of shared memory are in libuct itself. RDMA is left to the machine's UCX.
UCX = ("libucp", "libuct", "libucs", "libucm", "ucx/libuct_cma")


def run(*words: str | Path) -> str:
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        sys.exit(f"scripts/wheel: {' '.join(map(str, words))} failed:\n{done.stdout}")
    return done.stdout


def only(folder: Path, pattern: str) -> Path:
    (path,) = folder.glob(pattern)
    return path


def replace_line(file: Path, pattern: str, line: str) -> None:
    text, count = re.subn(f"(?m)^{pattern}$", line, file.read_text(), count=1)
    if count == 0:
        sys.exit(f"scripts/wheel: {file.name} has no line like {pattern}")
    file.write_text(text)


def search_in(file: Path, *folders: str) -> None:
    """Has the file find its libraries in these folders, relative to its own, and in no others."""
    run("patchelf", "--set-rpath", ":".join(f"$ORIGIN/{folder}" for folder in folders), file)


class Toolchain:
    """The conda environment that has the compiler and the libraries."""

    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        records = (json.loads(file.read_text()) for file in prefix.glob("conda-meta/*.json"))
        self.packages: dict[str, Any] = {record["name"]: record for record in records}

    def copy_library(self, name: str, target: Path) -> None:
        # The libraries look for settings under conda's prefix. Slashes make that the root.
        prefix = bytes(self.prefix)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes((self.prefix / name).read_bytes().replace(prefix, b"/" * len(prefix)))
        run("strip", "--strip-unneeded", target)

    def copy_libraries(self, package: str, folder: Path) -> None:
        for name in self.packages[package]["files"]:
            if re.fullmatch(r"lib/[^/]+\.so\.\d+", name):
                self.copy_library(name, folder / Path(name).name)

    def copy_licences(self, package: str, folder: Path) -> None:
        record = self.packages[package]
        licences = Path(record["link"]["source"], "info/licenses")
        shutil.copytree(licences, folder / f"{package}-{record['version']}")


def unpack_python_files(source: Path, scratch: Path) -> Path:
    """The Python files and the metadata are those that `pip install .` would give."""
    pip = (sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation")
    run(*pip, "--config-settings=wheel.cmake=false", "--wheel-dir", scratch / "pure", source)
    run("wheel", "unpack", "--dest", scratch / "unpacked", only(scratch, "pure/*.whl"))
    return only(scratch, "unpacked/*")


def add_core(build: Path, package: Path) -> None:
    run("cmake", "--install", build, "--strip", "--prefix", package)
    # This is a link, which a wheel can't hold. A linker follows a script just as well.
    (package / "lib/libyoke.so").unlink()
    (package / "lib/libyoke.so").write_text("INPUT(libyoke.so.0)\n")
    search_in(package / "bin/yoke", "../lib")
    search_in(package / "lib/libyoke.so.0", "bundled")
    for plugin in package.glob("lib/yoke/*.so"):
        # The compiler adds its own folder to those that vendor_runtimes.cmake has chosen.
        folders = run("patchelf", "--print-rpath", plugin).strip().split(":")
        kept = [folder for folder in folders if not Path(folder).is_relative_to(build.parent)]
        # Setting a path erases the old one's text, which removing it doesn't.
        run("patchelf", "--set-rpath", ":".join(kept), plugin)
        if not any(kept):
            run("patchelf", "--remove-rpath", plugin)


def add_torch_build(build: Path, package: Path) -> int:
    """Lays it out as _version_check.py expects, and returns PyTorch's minor version."""
    minor = int((build / "torch/built_for.txt").read_text().split(".")[1])
    folder = package / f"for_torch/2.{minor}"
    run("cmake", "--install", build, "--strip", "--prefix", folder)
    (folder.parent / "_yoke_command.py").replace(package.parent / "_yoke_command.py")
    (folder / "include/torch_yoke.hpp").replace(package / "include/torch_yoke.hpp")
    (folder / "include").rmdir()
    search_in(only(folder, "_C.*.so"), "lib", "../../lib")
    search_in(folder / "lib/libtorch_yoke.so", "../../../lib")
    return minor


def add_ucx(toolchain: Toolchain, folder: Path) -> None:
    """UCX loads the modules whose names end as libucs's does, so it takes no other UCX's."""
    for name in UCX:
        file = folder / f"{name}.yoke.so.0"
        toolchain.copy_library(f"lib/{name}.so.0", file)
        run("patchelf", "--set-soname", file.name, file)
        for other in UCX:
            run("patchelf", "--replace-needed", f"{other}.so.0", f"{other}.yoke.so.0", file)
        search_in(file, "." if file.parent == folder else "..")


def torch_requirement(minors: list[int]) -> str:
    gaps = [f"!=2.{minor}.*" for minor in range(min(minors), max(minors)) if minor not in minors]
    return ",".join([f"torch>=2.{min(minors)}", f"<2.{max(minors) + 1}", *gaps])


def describe(metadata: Path, minors: list[int]) -> None:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    replace_line(metadata / "WHEEL", "Root-Is-Purelib: .*", "Root-Is-Purelib: false")
    replace_line(metadata / "WHEEL", "Tag: .*", f"Tag: {python}-{python}-linux_x86_64")
    requirement = f"Requires-Dist: {torch_requirement(minors)}"
    replace_line(metadata / "METADATA", "Requires-Dist: torch>=.*", requirement)


def assemble(work: Path, torch_builds: list[Path], scratch: Path) -> Path:
    toolchain = Toolchain(work / "toolchain")
    tree = unpack_python_files(work / "source", scratch)
    package, metadata = tree / "torch_yoke", only(tree, "*.dist-info")
    add_core(work / "core", package)
    add_ucx(toolchain, package / "lib/bundled")
    describe(metadata, [add_torch_build(build, package) for build in torch_builds])
    for name in (*LINKED, *COMPILED_IN, "ucx"):
        toolchain.copy_licences(name, metadata / "licenses/bundled")
    cxx_licence = toolchain.prefix / "share/licenses/libstdc++"
    shutil.copytree(cxx_licence, metadata / "licenses/bundled/libstdc++")
    run("wheel", "pack", "--dest-dir", scratch, tree)

    for name in LINKED:
        toolchain.copy_libraries(name, scratch / "linked")
    repair = ("auditwheel", "repair", f"--plat={PLATFORM}", "--only-plat")
    excluded = [f"--exclude={name}" for name in TORCH_LIBRARIES]
    folders = (f"--ldpaths={scratch / 'linked'}", f"--wheel-dir={scratch / 'repaired'}")
    run(*repair, *excluded, *folders, only(scratch, "*.whl"))
    return only(scratch, "repaired/*.whl")


def main() -> None:
    work, output, *torch_builds = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        wheel = assemble(work, torch_builds, Path(scratch))
        print(shutil.move(wheel, output / wheel.name))


if __name__ == "__main__":
    main()
