#!/usr/bin/env python3
"""Lists the skipped tests in a JUnit report of CTest or pytest, and fails if one wasn't expected.

Usage: check_skips.py PRESET REPORT
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]


def preset_is(*names: str) -> str:
    return " || ".join(f'[ "$PRESET" = {name} ]' for name in names)


# A pattern for the reason that a test gives, and a shell command that succeeds where that skip is
# expected. The command asks the machine itself, so a fault in Yoke or its build can't excuse a
# skip. What the test scripts install has no entry, unless it is missing for some systems.
EXPECTED = {
    # The kind of build.
    "a sanitizer (needs too much memory|makes system calls)": preset_is("asan", "tsan"),
    "TSan has a thread that wakes by itself": preset_is("tsan"),
    "only a process with one thread can change its user namespace": preset_is("tsan"),
    "only the newest PyTorch has it installed": preset_is("old-torch"),
    "this PyTorch (lets nothing stand in|takes no tracer|doesn't give a stream's)": preset_is(
        "old-torch"
    ),
    "this PyTorch (does otherwise|has no entry point)": preset_is("old-torch"),
    # The processor, the kernel and the user's rights.
    "this needs two cores": '[ "$(nproc)" -lt 2 ]',
    # Two such tests may run at once.
    "needs 7 GiB of memory|doesn't have [46] GiB free|too little memory": (
        "awk '/^MemAvailable/ { exit $2 >= 14 * 2^20 }' /proc/meminfo"
        ' || [ "$(cat /sys/fs/cgroup/memory.max)" -lt $((14 << 30)) ]'
    ),
    "network namespaces aren't allowed": (
        "! unshare --map-root-user --net --mount sh -ec"
        " 'ip link add name br0 type bridge; ip link add name v0 type veth peer name v1'"
    ),
    "user namespaces (are not|aren't) allowed": "! unshare --map-root-user --mount true",
    "mount namespaces are not allowed": "! unshare --mount true",
    "seccomp is not allowed": "! grep Seccomp: /proc/self/status",
    "this kernel has no packet sockets": "[ ! -e /proc/net/packet ]",
    "too few descriptors": '[ "$(ulimit -Hn)" -lt 16384 ]',
    "the runtime has too few threads": '[ "$(nproc)" -lt 8 ]',
    "this needs root": '[ "$(id -u)" != 0 ]',
    # Toolkits that only some machines have.
    "there is no nvcc|the cuda plugin was not built": (
        "! nvcc --version | grep -E 'release (12\\.[5-9]|1[3-9]|[2-9][0-9])'"
    ),
    "the hip plugin was not built": "! command -v hipcc && [ ! -x /opt/rocm/bin/hipcc ]",
    "the CUDA toolkit lacks": (
        "! printf '#include <%s.h>\\n' nvrtc cublas cudnn | nvcc -x c++ -E - >/dev/null"
    ),
    "rocBLAS is installed": "ldconfig -p | grep librocblas || [ -e /opt/rocm ]",
    "the build found no": "! command -v nvcc || ! command -v hipcc",
    "this needs a HIP before 5.3": (
        "[ -e /opt/rocm ] || ! dpkg-query --show libamdhip64-dev | grep -E '\\s5\\.[0-2]\\.'"
    ),
    "this ICD loader has no layers": "! dpkg-query --show ocl-icd-libopencl1 | grep '\\s2.[3-9]'",
    "the newest UCX is missing": "! command -v micromamba",
    "the portable wheel needs": '! command -v micromamba || [ "$(uname -m)" != x86_64 ]',
    "Intel's OpenCL is not|Intel MPI is missing|needs both runtimes": '[ "$(uname -m)" != x86_64 ]',
    "Intel's ocloc is not installed": "! command -v ocloc",
    "this Slurm was built without PMIx": "! ls /usr/lib/*/slurm-wlm/mpi_pmix*.so",
    # What --full uses only once the user has installed it.
    "scripts/setup launchers|it comes with (slurmctld|PyTorch)": "! command -v slurmd",
    "scripts/setup packages": "! command -v debootstrap || ! command -v qemu-aarch64",
}


def skips_in(report: Path) -> Iterator[tuple[str, str]]:
    """Each skipped test's name, and the reason that it gave."""
    for case in ElementTree.parse(report).iter("testcase"):
        skipped = case.find("skipped")
        if skipped is None:
            continue
        # CTest keeps what Catch2 or unittest printed, and pytest keeps the reason itself.
        output = case.findtext("system-out", "")
        printed = re.findall(r"(?:TEST SKIPPED: |\.\.\. skipped )(.*)", output)
        for reason in printed or [skipped.text or skipped.get("message", "")]:
            yield case.get("name", ""), reason


def is_expected(reason: str, preset: str) -> bool:
    variables = os.environ | {"PRESET": preset, "PATH": f"{os.environ['PATH']}:/usr/sbin"}
    for pattern, condition in EXPECTED.items():
        if re.search(pattern, reason):
            words = ("bash", "-c", condition)
            done = subprocess.run(words, cwd=ROOT, env=variables, capture_output=True, timeout=60)
            if done.returncode == 0:
                return True
    return False


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    preset, report = sys.argv[1:]
    skips = list(skips_in(Path(report)))
    unexpected = {reason for _, reason in skips if not is_expected(reason, preset)}
    print(f"{preset}: {len(dict(skips))} tests skipped, which didn't run and didn't pass")
    for name, reason in skips:
        print(f"  {'UNEXPECTED' if reason in unexpected else 'expected'}: {name}: {reason}")
    if unexpected:
        sys.exit("Make those tests run, or say in scripts/check_skips.py where they may skip.")


if __name__ == "__main__":
    main()
