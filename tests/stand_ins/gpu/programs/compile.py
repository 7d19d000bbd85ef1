"""Compiles a source with the real NVRTC or hipRTC, and then for the host.

Usage: compile.py PREFIX LIBRARY HOST_COMPILER FOLDER OPTION...

It reads FOLDER/source, writes FOLDER/module.so, and prints the compilers' messages. This is a
process of its own because the real hipRTC has the stand-in's name and brings LLVM with it.
"""

import ctypes
import re
import subprocess
import sys
from pathlib import Path

# Where PTX and an AMD code object name their kernels.
KERNEL = re.compile(rb"\.entry (\w+)|(\w+)\.kd\0")


def compile_for_the_device(prefix: str, path: str, source: bytes, options: list[str]) -> bytes:
    library = ctypes.CDLL(path)
    program = ctypes.c_void_p()

    def call(name: str, *arguments: object) -> int:
        return getattr(library, prefix + name)(*arguments)

    def get(what: str) -> bytes:
        size = ctypes.c_size_t()
        call(f"Get{what}Size", program, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value + 1)
        if size.value:
            call(f"Get{what}", program, buffer)
        return buffer.raw

    call("CreateProgram", ctypes.byref(program), source, b"yoke.cu", 0, None, None)
    words = (ctypes.c_char_p * len(options))(*map(str.encode, options))
    if call("CompileProgram", program, len(options), words) != 0:
        sys.exit(get("ProgramLog").rstrip(b"\0").decode(errors="replace"))
    return get("PTX" if prefix == "nvrtc" else "Code")


def host_flags(options: list[str]) -> list[str]:
    """The host fuses products if the vendor would, and traps on a misaligned access."""
    if {"--ftz=true", "--use_fast_math", "-ffast-math", "--prec-div=false"} & set(options):
        sys.exit("the stand-in has only exact arithmetic")
    fuses = not {"--fmad=false", "-ffp-contract=off"} & set(options)
    has_fma = " fma " in Path("/proc/cpuinfo").read_text()
    return [
        f"-ffp-contract={'fast' if fuses else 'off'}",
        *(["-mfma"] if has_fma else []),
        *("-std=c++20", "-O3", "-w", "-shared", "-fPIC", "-fvisibility=hidden", "-nostdinc"),
        *("-fno-exceptions", "-fno-math-errno", "-fno-strict-aliasing", "-nostdlib"),
        *("-fsanitize=alignment", "-fsanitize-undefined-trap-on-error"),
    ]


def main(prefix: str, library: str, host_compiler: str, folder: str, *options: str) -> int:
    source = Path(folder, "source").read_bytes()
    binary = compile_for_the_device(prefix, library, source, list(options))
    kernels = {b"".join(names) for names in KERNEL.findall(binary)}
    exports = [b"\nSTAND_IN_EXPORT(%s)" % name for name in kernels if not name.startswith(b"_Z")]
    command = [host_compiler, *host_flags(list(options)), "-o", f"{folder}/module.so"]
    command += ["-include", str(Path(__file__).with_name("shim.hpp")), "-x", "c++", "-"]
    command += ["-lm", "-lc", "-lgcc"]
    return subprocess.run(command, input=source + b"".join(exports), check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
