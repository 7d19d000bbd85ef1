"""Collectives over TCP: across two network namespaces, whose traffic stays on their own bridge, and
beside idle communicators, on the loopback interface."""

import math
import os
import shlex
import statistics
import subprocess
import sys
from dataclasses import dataclass

import contenders
import placement
from contenders import MPICH_5, OPEN_MPI_5, PROGRAMS, ROOT, Contender, Process
from one_host import OWN, SIZES
from report import Report, at_least, at_most
from timing import LIMIT_SECONDS

ON_HOSTS = str(ROOT / "scripts/on_hosts.py")
NOT_ALLOWED = 77
# A variant that takes this many times as long as the best peer in the heats is not timed on.
HOPELESS = 1.5
# Besides each library's best, this many of the best variants are timed on.
FINALISTS = 3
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
    # This is UCC's name for that.
    "knomial": "-x UCC_TL_UCP_TUNE=allreduce:@knomial",
    "segments": "-x UCX_TCP_TX_SEG_SIZE=260k -x UCX_TCP_RX_SEG_SIZE=260k",
}
UCC = "--mca coll_ucc_enable 1 --mca coll_ucc_priority 100"
MPICH_SETTINGS = {
    "ucx": {"MPIR_CVAR_CH4_NETMOD": "ucx", "UCX_TLS": "tcp,self", "UCX_NET_DEVICES": "eth0"},
    "ofi": {"MPIR_CVAR_CH4_NETMOD": "ofi", "FI_PROVIDER": "tcp", "FI_TCP_IFACE": "eth0"},
    "eager": {
        "UCX_TCP_TX_SEG_SIZE": "260k",
        "UCX_TCP_RX_SEG_SIZE": "260k",
        "UCX_RNDV_THRESH": "2m",
    },
    "doubling": {
        "MPIR_CVAR_DEVICE_COLLECTIVES": "none",
        "MPIR_CVAR_ALLREDUCE_INTRA_ALGORITHM": "recursive_doubling",
    },
}
FLOOR = "A bare socket"


def least_bytes(size: int) -> int:
    """What each host must send in a timer's run: the message once for every call."""
    calls_in_a_batch = (32 << 20) // (size + 8192) + 1
    return size * (10 * calls_in_a_batch + 1)


@dataclass
class OnHosts(Contender):
    """A timer on two hosts, of a core each. It fails if its data went by another way than eth0."""

    traffic: float = math.inf  # The busier host's bytes over the least possible, in the last run.

    def finish(self, process: Process, arguments: list[str], limit: float) -> str | None:
        output = super().finish(process, arguments, limit)
        if output is None:
            return None
        *lines, counters = output.splitlines()
        least = sum(least_bytes(int(size)) for size in arguments)
        shares = [int(sent) / least for sent in counters.split()[1:]]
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
    return OnHosts(
        name,
        [*mpirun(ranks_on_a_host), "-x", "YOKE_INTERFACE=eth0", *timer],
        ranks=2 * ranks_on_a_host,
    )


def open_mpi(transport: str, *tunings: str, ranks_on_a_host: int = 1) -> OnHosts:
    options = [OPEN_MPI_TRANSPORTS[transport], *(OPEN_MPI_TUNINGS[name] for name in tunings)]
    if ranks_on_a_host > 1:
        options.append("--mca mpi_yield_when_idle 1")
    timer = [str(PROGRAMS / "open_mpi_collective"), "all_reduce"]
    command = mpirun(ranks_on_a_host) + " ".join(options).split() + timer
    return OnHosts(
        ", ".join(["Open MPI 4", transport, *tunings]), command, ranks=2 * ranks_on_a_host
    )


def open_mpi_5(library: str, transport: str, *tunings: str) -> OnHosts:
    options = [
        "--allow-run-as-root --host host0:1,host1:1 --bind-to none",
        OPEN_MPI_TRANSPORTS[transport],
        *(OPEN_MPI_TUNINGS[name] for name in tunings),
        UCC if library == "UCC" else "--mca coll_ucc_enable 0",
    ]
    launcher = [str(OPEN_MPI_5 / "bin/mpirun"), "--prtemca", "plm_ssh_agent", f"{ON_HOSTS} shell"]
    timer = [str(PROGRAMS / "open_mpi5_collective"), "all_reduce"]
    command = on_hosts("launch", "2", *launcher, *" ".join(options).split(), *timer)
    return OnHosts(", ".join([library, transport, *tunings]), command)


def mpich_5(*settings: str) -> OnHosts:
    # Its launcher takes a program alone as the remote shell.
    agent = PROGRAMS / "on_hosts_shell"
    agent.write_text(f'#!/bin/sh\nexec {shlex.quote(ON_HOSTS)} shell "$@"\n')
    agent.chmod(0o755)
    launcher = [
        str(MPICH_5 / "bin/mpiexec.hydra"),
        "-launcher",
        "rsh",
        "-launcher-exec",
        str(agent),
    ]
    options = ["-hosts", "host0,host1", "-iface", "eth0", "-n", "2"]
    timer = [str(PROGRAMS / "mpich5_collective"), "all_reduce"]
    variables = {key: value for name in settings for key, value in MPICH_SETTINGS[name].items()}
    command = on_hosts("launch", "2", *launcher, *options, *timer)
    return OnHosts(", ".join(["MPICH 5", *settings]), command, variables)


def floor() -> OnHosts:
    return OnHosts(FLOOR, on_hosts("ranks", "0,1", str(PROGRAMS / "floor_tcp")))


def gloo(algorithm: str, waiting: str) -> OnHosts:
    command = on_hosts("ranks", "0,1", str(PROGRAMS / "gloo"), algorithm, waiting)
    return OnHosts(f"Gloo, {algorithm}, {waiting}", command)


def mpis() -> dict[str, list[OnHosts]]:
    """Each library's variants."""
    settings = [
        (transport, *tunings)
        for transport in OPEN_MPI_TRANSPORTS
        for tunings in ((), ("eager",), ("eager", "doubling"))
    ]
    ucc = [("segments",), ("eager",), ("eager", "knomial")]
    mpich = [("ucx", "eager"), ("ucx", "eager", "doubling"), ("ofi",), ("ofi", "doubling")]
    found = {
        "Open MPI 4": [open_mpi(*one) for one in settings],
        "Open MPI 5": [open_mpi_5("Open MPI 5", *one) for one in settings],
        "UCC": [open_mpi_5("UCC", "ucx", *one) for one in ucc],
        "MPICH 5": [mpich_5(*one) for one in mpich],
    }
    return {name: variants for name, variants in found.items() if name not in contenders.left_out()}


def gloos(size: int) -> list[OnHosts]:
    bound = ("ring", "ring_chunked", "halving_doubling", "bcube")
    found = []
    # Polling is several times as fast, but its sends block: it deadlocks once the sockets are full.
    if size <= GLOO_POLLS_UP_TO:
        found += [gloo(name, "poll") for name in bound]
    if size >= GLOO_POLLS_UP_TO:
        found += [gloo(name, "thread") for name in (*bound, "unbound_ring", "unbound_bcube")]
    return found


@dataclass
class Heat:
    library: str
    variant: OnHosts
    microseconds: float


def heats(sizes: list[int]) -> dict[int, list[Heat]]:
    """Each variant's better time of two, so that one unlucky run puts none out.

    Only the two variants of each library that did best at the size before it try the last size.
    """
    *shorter, longest = sizes
    found: dict[int, list[Heat]] = {size: [] for size in sizes}

    def run(library: str, variant: OnHosts, some: list[int], times: int) -> None:
        outputs = [variant.run(list(map(str, some)), LIMIT_SECONDS, None) for _ in range(times)]
        lines = [line.split() for output in outputs for line in (output or "").splitlines()]
        for size in some:
            taken = [float(words[1]) for words in lines if words[:1] == [str(size)]]
            found[size].append(Heat(library, variant, min(taken, default=math.inf)))

    for library, variants in mpis().items():
        print(f"heats of {library}", file=sys.stderr)
        for variant in variants:
            run(library, variant, shorter, 2)
    for size in shorter:
        for variant in gloos(size):
            run("Gloo", variant, [size], 2)
    for library in dict.fromkeys(heat.library for heat in found[shorter[-1]]):
        for heat in ranked(found[shorter[-1]], library)[:2]:
            run(library, heat.variant, [longest], 1)
    return found


def ranked(results: list[Heat], library: str | None = None) -> list[Heat]:
    chosen = [heat for heat in results if library in (None, heat.library)]
    return sorted(chosen, key=lambda heat: heat.microseconds)


def final(size: int, results: list[Heat], rounds: int) -> dict[str, float]:
    """The time of Yoke, of the floor and of each library. A hopeless one keeps that of its heat."""
    bests = {heat.library: ranked(results, heat.library)[0] for heat in results}
    limit = HOPELESS * ranked(results)[0].microseconds
    chosen = [*bests.values(), *ranked(results)[:FINALISTS]]
    finalists = {heat.variant.name: heat for heat in chosen if heat.microseconds <= limit}
    field: list[Contender] = [yoke(OWN), floor(), *(heat.variant for heat in finalists.values())]
    times, _ = placement.time_alike(field, [size], rounds)
    column = {name: times[name][0] for name in (OWN, FLOOR)}
    for library, best in bests.items():
        own = [(times[name][0], name) for name, h in finalists.items() if h.library == library]
        column[library], name = min(own, default=(best.microseconds, best.variant.name))
        print(f"best at {size} bytes: {name}", file=sys.stderr)
    return column


def all_reduce(report: Report, rounds: int) -> None:
    columns = [final(size, results, rounds) for size, results in heats(SIZES).items()]
    times = {name: [column[name] for column in columns] for name in columns[0]}
    fastest = [min(t for name, t in one.items() if name not in (OWN, FLOOR)) for one in columns]
    ratios = {
        name: [theirs / ours for theirs, ours in zip(fastest, times[name], strict=True)]
        for name in (OWN, FLOOR)
    }
    if not all(0 < ratio < math.inf for ratio in ratios[OWN]):
        raise SystemExit(f"no ratio across hosts: Yoke, or every peer, took {LIMIT_SECONDS} s")
    report.tables.append(("all_reduce, 2 hosts, microseconds", SIZES, times))
    report.tables.append(("times as fast as the fastest peer", SIZES, ratios))
    report.figures["all_reduce, 2 hosts, a bare socket"] = statistics.geometric_mean(ratios[FLOOR])
    report.verdicts += [
        at_least("all_reduce, 2 hosts", statistics.geometric_mean(ratios[OWN]), 1.25),
        at_least("all_reduce, 2 hosts, least ratio", min(ratios[OWN]), 0.95),
    ]


def idle_communicators(report: Report, rounds: int) -> None:
    for arrival in ("prompt", "late"):
        what = f"{arrival} barrier"
        timer = contenders.yoke(what, 2, "yoke_idle", arrival)
        timer.variables = {"YOKE_TRANSPORT": "ucx", "YOKE_INTERFACE": "lo"}
        few, many = placement.time_alike([timer], [30, 300], rounds)[0][what]
        report.figures[f"{what}, 30 idle, CPU microseconds"] = few
        report.figures[f"{what}, 300 idle, CPU microseconds"] = many
        report.verdicts.append(at_most(f"{what}, 300 idle over 30", many / few, 1.3))


def traffic(timer: OnHosts, size: int) -> float:
    """The busier host's bytes over the least possible. Headers and the job's start count too."""
    if timer.run([str(size)], TRAFFIC_SECONDS, None) is None:
        raise SystemExit(f"{timer.name} didn't finish {size} bytes in {TRAFFIC_SECONDS} s")
    return timer.traffic
