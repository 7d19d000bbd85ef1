"""all_reduce across two network namespaces, over TCP. All traffic stays on their own bridge."""

import math
import os
import subprocess
import sys
from dataclasses import dataclass

from contenders import PROGRAMS, ROOT, Contender
from timing import Times, time_in_turn, time_once

ON_HOSTS = str(ROOT / "scripts/on_hosts.py")
NOT_ALLOWED = 77
# A variant that takes this many times as long as its library's best is not timed on.
HOPELESS = 1.5
TRAFFIC_SECONDS = 120
GLOO_POLLS_UP_TO = 1 << 20
OPEN_MPI_TRANSPORTS = {
    "tcp": "--mca pml ob1 --mca btl self,vader,tcp --mca btl_tcp_if_include eth0",
    # Unless told, it takes UCX only for InfiniBand.
    "ucx": "--mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any --mca btl self"
    " -x UCX_TLS=tcp,self -x UCX_NET_DEVICES=eth0",
}
OPEN_MPI_TUNINGS = {
    # By default both transports cut a message small, and ask before they send a long one.
    "eager": "--mca btl_tcp_eager_limit 2097152 --mca btl_tcp_rndv_eager_limit 2097152"
    " --mca btl_tcp_max_send_size 2097152"
    " -x UCX_TCP_TX_SEG_SIZE=260k -x UCX_TCP_RX_SEG_SIZE=260k -x UCX_RNDV_THRESH=2m",
    # Between two ranks this is one exchange, where its own choice for a long message is two.
    "doubling": "--mca coll_tuned_use_dynamic_rules 1 --mca coll_tuned_allreduce_algorithm 3",
}


def least_bytes(size: int) -> int:
    """What each host must send in a timer's run: the message once for every call."""
    calls_in_a_batch = (32 << 20) // (size + 8192) + 1
    return size * (10 * calls_in_a_batch + 1)


@dataclass
class OnHosts(Contender):
    """A timer on two hosts, of a core each. It fails if its data went by another way than eth0."""

    traffic: float = math.inf  # The busier host's bytes over the least possible, in the last run.

    def run(self, arguments: list[str], limit: float, cores: list[int] | None) -> str | None:
        output = super().run(arguments, limit, cores)
        if output is None:
            return None
        *lines, counters = output.splitlines()
        shares = [int(sent) / least_bytes(int(arguments[0])) for sent in counters.split()[1:]]
        if min(shares) < 1:
            raise SystemExit(f"{self.name} sent only {min(shares):.0%} of its data over eth0")
        self.traffic = max(shares)
        return "\n".join(lines)


def why_not() -> str | None:
    """The reason, if this machine can't make the hosts."""
    done = subprocess.run([ON_HOSTS, "ranks", "0", "true"], capture_output=True, text=True)
    return done.stderr.strip() if done.returncode == NOT_ALLOWED else None


def on_hosts(*words: str) -> list[str]:
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))
    return [ON_HOSTS, "--count-bytes", "--cores", cores, *words]


def mpirun(ranks_on_a_host: int) -> list[str]:
    # Each host's daemon would bind to the machine's first core, so the hosts are bound instead.
    options = (
        f"--allow-run-as-root --host host0:{ranks_on_a_host},host1:{ranks_on_a_host} --bind-to none"
        " --mca oob_tcp_if_include eth0"
    )
    agent = ["--mca", "plm_rsh_agent", f"{ON_HOSTS} shell"]
    return on_hosts("launch", "2", "mpirun.openmpi", *options.split(), *agent)


def yoke(name: str, ranks_on_a_host: int = 1) -> OnHosts:
    timer = [str(PROGRAMS / "yoke_collective"), "device", "all_reduce"]
    return OnHosts(name, [*mpirun(ranks_on_a_host), "-x", "YOKE_INTERFACE=eth0", *timer])


def open_mpi(transport: str, *tunings: str, ranks_on_a_host: int = 1) -> OnHosts:
    options = [OPEN_MPI_TRANSPORTS[transport], *(OPEN_MPI_TUNINGS[name] for name in tunings)]
    if ranks_on_a_host > 1:
        options.append("--mca mpi_yield_when_idle 1")
    timer = [str(PROGRAMS / "open_mpi_collective"), "all_reduce"]
    command = mpirun(ranks_on_a_host) + " ".join(options).split() + timer
    return OnHosts(", ".join(["Open MPI", transport, *tunings]), command)


def gloo(algorithm: str, waiting: str) -> OnHosts:
    command = on_hosts("ranks", "0,1", str(PROGRAMS / "gloo"), algorithm, waiting)
    return OnHosts(f"Gloo, {algorithm}, {waiting}", command)


def peers(size: int) -> dict[str, list[Contender]]:
    """Each library's variants."""
    bound = ("ring", "ring_chunked", "halving_doubling", "bcube")
    gloos: list[Contender] = []
    # Polling is several times as fast, but its sends block: it deadlocks once the sockets are full.
    if size <= GLOO_POLLS_UP_TO:
        gloos += [gloo(name, "poll") for name in bound]
    if size >= GLOO_POLLS_UP_TO:
        gloos += [gloo(name, "thread") for name in (*bound, "unbound_ring", "unbound_bcube")]
    mpis: list[Contender] = [
        open_mpi(transport, *tunings)
        for transport in OPEN_MPI_TRANSPORTS
        for tunings in ((), ("eager",), ("eager", "doubling"))
    ]
    return {"Open MPI": mpis, "Gloo": gloos}


def finalists(variants: list[Contender], size: int) -> list[Contender]:
    """Those near the best in either of two heats, so that one unlucky run puts none out."""
    heats = [[time_once(variant, size, None) for variant in variants] for _ in range(2)]
    best = list(map(min, *heats))
    return [v for v, time in zip(variants, best, strict=True) if time <= HOPELESS * min(best)]


def race(ours: list[Contender], sizes: list[int], rounds: int) -> Times:
    """A row for each of ours, and one for each peer, with its best variant at each size."""
    rows: Times = {}
    for size in sizes:
        teams = {c.name: [c] for c in ours}
        teams |= {name: finalists(variants, size) for name, variants in peers(size).items()}
        times = time_in_turn([c for team in teams.values() for c in team], [size], rounds)
        for name, team in teams.items():
            time, best = min((times[c.name][0], c.name) for c in team)
            rows.setdefault(name, []).append(time)
            if best != name:
                print(f"best at {size} bytes: {best}", file=sys.stderr)
    return rows


def traffic(timer: OnHosts, size: int) -> float:
    """The busier host's bytes over the least possible. Headers and the job's start count too."""
    if timer.run([str(size)], TRAFFIC_SECONDS, None) is None:
        raise SystemExit(f"{timer.name} didn't finish {size} bytes in {TRAFFIC_SECONDS} s")
    return timer.traffic
