"""How each timer is built and started. All traffic stays on this host."""

import os
import signal
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIMERS = ROOT / "benchmarks/timers"
BUILD = ROOT / "build/release"
PROGRAMS = BUILD / "benchmarks"
VENV = ROOT / "build/venv"


@dataclass
class Contender:
    name: str
    command: list[str]
    variables: dict[str, str] = field(default_factory=dict)
    is_mpi: bool = False
    status: int = 0  # What it exits with when all is well.

    def run(self, arguments: list[str], limit: float, cores: list[int] | None) -> str | None:
        """Its output, or None if it didn't finish within `limit` seconds."""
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
                output, errors = process.communicate(timeout=limit)
            except (subprocess.TimeoutExpired, KeyboardInterrupt) as stop:
                # Every launcher ends its ranks on SIGTERM.
                os.killpg(process.pid, signal.SIGTERM)
                process.communicate(timeout=30)
                if isinstance(stop, KeyboardInterrupt):
                    raise
                return None
        if process.returncode != self.status:
            raise SystemExit(f"{self.name} exited with status {process.returncode}:\n{errors}")
        return output


def has_intel_mpi() -> bool:
    return (VENV / "lib/libmpi.so.12").exists()


def build_peers() -> None:
    floor = str(TIMERS / "floor_all_reduce.cpp")
    commands = {
        "floor": ["g++", "-O3", "-march=native", floor],
        "gloo": ["g++", "-O3", "-march=native", str(TIMERS / "gloo_all_reduce.cpp"), "-lgloo"],
    }
    for timer in ("collective", "buckets"):
        source = ["-O3", "-march=native", str(TIMERS / f"mpi_{timer}.c")]
        commands[f"open_mpi_{timer}"] = ["mpicc.openmpi", *source]
        commands[f"mpich_{timer}"] = ["mpicc.mpich", *source]
        if has_intel_mpi():
            # Intel's runtime comes without headers, and has MPICH's binary interface.
            flags = subprocess.check_output(["pkg-config", "--cflags", "mpich"], text=True).split()
            library = [str(VENV / "lib/libmpi.so.12"), f"-Wl,-rpath,{VENV / 'lib'}"]
            commands[f"intel_mpi_{timer}"] = ["gcc", *flags, *source, *library]
    for name, command in commands.items():
        subprocess.run([*command, "-o", str(PROGRAMS / name)], check=True)


def yoke(name: str, ranks: int, timer: str, *arguments: str) -> Contender:
    launcher = [str(BUILD / "bin/yoke"), "run", "-n", str(ranks), "--"]
    return Contender(name, [*launcher, str(PROGRAMS / timer), *arguments])


def floor() -> Contender:
    return Contender("floor", [str(PROGRAMS / "floor")])


def mpis(ranks: int, timer: str, arguments: list[str], oversubscribed: bool) -> list[Contender]:
    def contender(name: str, launcher: str, program: str, **variables: str) -> Contender:
        command = [*launcher.split(), "-n", str(ranks), str(PROGRAMS / f"{program}_{timer}")]
        command += arguments
        return Contender(name, command, variables, is_mpi=True)

    open_mpi = (
        "mpirun.openmpi --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader"
        " --mca oob_tcp_if_include lo"
    )
    if oversubscribed:
        # Its own choice when it knows that ranks outnumber cores, which taskset hides from it.
        open_mpi += " --bind-to none --mca mpi_yield_when_idle 1"
    hydra = "-launcher fork -hosts 127.0.0.1"
    mpich = f"mpiexec.mpich {hydra} -iface lo -bind-to {'none' if oversubscribed else 'core'}"
    found = [
        contender("Open MPI", open_mpi, "open_mpi"),
        contender("MPICH", mpich, "mpich", UCX_NET_DEVICES="lo", UCX_TLS="sm,self"),
    ]
    if has_intel_mpi():
        intel = contender(
            "Intel MPI",
            f"mpiexec.hydra {hydra}",
            "intel_mpi",
            I_MPI_ROOT=str(VENV),
            I_MPI_FABRICS="shm",
            I_MPI_HYDRA_IFACE="lo",
            PATH=f"{VENV / 'bin'}:{os.environ['PATH']}",
        )
        found.append(intel)
    return found
