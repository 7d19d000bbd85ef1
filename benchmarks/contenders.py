"""How each timer is built and started. All traffic stays on this host."""

import contextlib
import functools
import os
import signal
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIMERS = ROOT / "benchmarks/timers"
BUILD = ROOT / "build/release"
PROGRAMS = BUILD / "benchmarks"
VENV = ROOT / "build/venv"
PEERS = ROOT / "build/peers"
MPICH_5, OPEN_MPI_5, ONECCL = PEERS / "mpich", PEERS / "openmpi", PEERS / "oneccl"
# What the names of each peer's timers begin with.
PREFIXES = {
    "Open MPI 4": "open_mpi",
    "Open MPI 5": "open_mpi5",
    "UCC": "open_mpi5",
    "MPICH 4": "mpich",
    "MPICH 5": "mpich5",
    "Intel MPI": "intel_mpi",
    "oneCCL": "oneccl",
}
ONECCL_OPERATIONS = (
    "all_reduce",
    "all_gather",
    "reduce_scatter",
    "all_to_all",
    "broadcast",
    "reduce",
    "barrier",
)
ONECCL_SETTINGS = {
    "CCL_ATL_TRANSPORT": "mpi",
    "CCL_KVS_IFACE": "lo",
    # There is no core to spare for its worker thread, and it is a fifth faster without one.
    "CCL_WORKER_OFFLOAD": "0",
    # It would end on a Level Zero loader as old as Debian's.
    "CCL_ZE_ENABLE": "0",
}
# Open MPI 5 can't be told to keep to the loopback interface, so it gets a network with no other.
LOOPBACK_ONLY = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "sh",
]


Process = subprocess.Popen[str]


def end(process: Process) -> None:
    if process.poll() is None:
        # Every launcher ends its ranks on SIGTERM.
        os.killpg(process.pid, signal.SIGTERM)
        process.communicate(timeout=30)


@dataclass
class Contender:
    name: str
    command: list[str]
    variables: dict[str, str] = field(default_factory=dict)
    is_peer: bool = False
    status: int = 0  # What it exits with when all is well.
    ranks: int = 2

    def run(self, arguments: list[str], limit: float, cores: list[int] | None) -> str | None:
        """Its output, or None if it didn't finish within `limit` seconds."""
        with self.started(arguments, cores) as process:
            return self.finish(process, arguments, limit)

    @contextlib.contextmanager
    def started(self, arguments: list[str], cores: list[int] | None) -> Iterator[Process]:
        pinned = ["taskset", "-c", ",".join(map(str, cores))] if cores else []
        with subprocess.Popen(
            pinned + self.command + arguments,
            env=os.environ | self.variables | {"REWRITE": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                yield process
            finally:
                end(process)

    def finish(self, process: Process, arguments: list[str], limit: float) -> str | None:
        """As `run`, for a process that has started with those arguments."""
        try:
            output, errors = process.communicate(timeout=limit)
        except subprocess.TimeoutExpired:
            end(process)
            return None
        if process.returncode != self.status:
            raise SystemExit(f"{self.name} exited with status {process.returncode}:\n{errors}")
        return output


@functools.cache
def left_out() -> dict[str, str]:
    """The peers that can't run on this machine, and why."""
    reasons = {}
    if not (VENV / "lib/libmpi.so.12").exists():
        reasons["Intel MPI"] = "it exists only for x86-64"
    if not (ONECCL / "lib/libccl.so").exists():
        reasons["oneCCL"] = "it exists only for x86-64"
    if not (MPICH_5 / "lib/libmpi.so").exists():
        reasons["MPICH 5"] = "installing it needs micromamba"
    if not (OPEN_MPI_5 / "lib/libmpi.so").exists():
        reasons["Open MPI 5"] = reasons["UCC"] = "installing it needs micromamba"
    elif subprocess.run([*LOOPBACK_ONLY, "true"], capture_output=True).returncode != 0:
        reasons["Open MPI 5"] = reasons["UCC"] = "network namespaces aren't allowed"
    return reasons


def linking(prefix: Path, *libraries: str) -> list[str]:
    return [
        *(str(prefix / "lib" / name) for name in libraries),
        f"-Wl,--disable-new-dtags,-rpath,{prefix / 'lib'}",
    ]


def build_peers() -> None:
    # Intel's runtime comes without headers, and has MPICH's binary interface.
    mpich = subprocess.check_output(["pkg-config", "--cflags", "mpich"], text=True).split()
    compilers = {
        "Open MPI 4": ["mpicc.openmpi"],
        "MPICH 4": ["mpicc.mpich"],
        "Intel MPI": ["gcc", *mpich, *linking(VENV, "libmpi.so.12")],
        "Open MPI 5": ["gcc", f"-I{OPEN_MPI_5}/include", *linking(OPEN_MPI_5, "libmpi.so")],
        "MPICH 5": ["gcc", f"-I{MPICH_5}/include", *linking(MPICH_5, "libmpi.so")],
    }

    def build(program: str, compiler: list[str], *sources: str) -> None:
        paths = [TIMERS / "peers" / source for source in sources]
        command = [
            compiler[0],
            "-O3",
            "-march=native",
            f"-I{TIMERS}",
            *map(str, paths),
            *compiler[1:],
        ]
        subprocess.run([*command, "-o", str(PROGRAMS / program)], check=True)

    build("floor", ["g++"], "floor_all_reduce.cpp")
    build("floor_one_way", ["g++"], "floor_one_way.cpp")
    build("floor_tcp", ["g++", "-std=c++20"], "floor_tcp.cpp")
    build("gloo", ["g++", "-lgloo"], "gloo_all_reduce.cpp")
    for name, compiler in compilers.items():
        if name in left_out():
            continue
        build(f"{PREFIXES[name]}_collective", compiler, "mpi_collective.c", "mpi_calls.c")
        build(f"{PREFIXES[name]}_buckets", compiler, "mpi_buckets.c")
    if "oneCCL" not in left_out():
        libraries = linking(ONECCL, "libccl.so.1", "libmpi.so.12")
        # Its version 1 depends on its version 2, which the linker would take for a conflict.
        libraries += ["-lstdc++", "-Wl,--no-warnings"]
        compiler = ["gcc", *mpich, f"-I{ONECCL}/include", *libraries]
        build("oneccl_collective", compiler, "mpi_collective.c", "oneccl_calls.cpp")


def yoke(name: str, ranks: int, timer: str, *arguments: str) -> Contender:
    launcher = [str(BUILD / "bin/yoke"), "run", "-n", str(ranks), "--"]
    return Contender(name, [*launcher, str(PROGRAMS / timer), *arguments], ranks=ranks)


def floor(operation: str = "all_reduce") -> Contender:
    if operation == "all_reduce":
        return Contender("floor", [str(PROGRAMS / "floor")])
    return Contender("floor", [str(PROGRAMS / "floor_one_way"), operation])


def in_pairs(peer: Contender, cores: list[int]) -> Contender:
    """The peer with each two of its four ranks bound to a core, as `yoke run` binds them."""
    rank = "${OMPI_COMM_WORLD_RANK:-$PMI_RANK}"
    script = f'exec taskset -c $(({rank} < 2 ? {cores[0]} : {cores[1]})) "$@"'
    at = next(at for at, word in enumerate(peer.command) if word.startswith(str(PROGRAMS)))
    command = [*peer.command[:at], "sh", "-c", script, "sh", *peer.command[at:]]
    return replace(peer, name=f"{peer.name}, bound", command=command)


def peers(ranks: int, timer: str, arguments: list[str], oversubscribed: bool) -> list[Contender]:
    """Those that have the timer, each on this host's shared memory."""

    def peer(name: str, launcher: list[str], options: str, **variables: str) -> Contender:
        program = str(PROGRAMS / f"{PREFIXES[name]}_{timer}")
        command = [*launcher, *options.split(), "-n", str(ranks), program, *arguments]
        return Contender(name, command, variables, is_peer=True, ranks=ranks)

    def intel(name: str, prefix: Path, **variables: str) -> Contender:
        variables |= {"I_MPI_ROOT": str(prefix), "I_MPI_FABRICS": "shm", "I_MPI_HYDRA_IFACE": "lo"}
        path = f"{prefix / 'bin'}:{os.environ['PATH']}"
        return peer(name, ["mpiexec.hydra"], hydra, PATH=path, **variables)

    open_mpi = "--allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader"
    if oversubscribed:
        # Its own choice when it knows that ranks outnumber cores, which taskset hides from it.
        open_mpi += " --bind-to none --mca mpi_yield_when_idle 1"
    open_mpi_5 = [*LOOPBACK_ONLY, str(OPEN_MPI_5 / "bin/mpirun")]
    ucc = " --mca coll_ucc_enable 1 --mca coll_ucc_priority 100"
    hydra = "-launcher fork -hosts 127.0.0.1"
    mpich = f"{hydra} -iface lo -bind-to {'none' if oversubscribed else 'core'}"
    ucx = {"UCX_NET_DEVICES": "lo", "UCX_TLS": "sm,self"}
    found = [
        peer("Open MPI 4", ["mpirun.openmpi"], f"{open_mpi} --mca oob_tcp_if_include lo"),
        peer("Open MPI 5", open_mpi_5, open_mpi),
        peer("UCC", open_mpi_5, open_mpi + ucc, **ucx),
        peer("MPICH 4", ["mpiexec.mpich"], mpich, **ucx),
        peer("MPICH 5", [str(MPICH_5 / "bin/mpiexec.hydra")], mpich, **ucx),
        intel("Intel MPI", VENV),
    ]
    if timer == "collective" and arguments[0] in ONECCL_OPERATIONS:
        found.append(intel("oneCCL", ONECCL, CCL_ROOT=str(ONECCL), **ONECCL_SETTINGS))
    return [contender for contender in found if contender.name not in left_out()]
