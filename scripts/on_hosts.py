#!/usr/bin/env python3
"""Runs a job on network namespaces that stand in for hosts.

Host N is named hostN, and has the address 10.77.0.(N+1) on its eth0. All are on one bridge, with no
route to anywhere else. They share their files and process ids, and $HOSTS_STORE is an empty folder
for them. All of it is private to the job and vanishes with this process, however that ends.

Exits with 1 if any process of the job fails, and with 77 where namespaces aren't allowed.
"""

import argparse
import ctypes
import json
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

NOT_ALLOWED = 77
MOST_HOSTS = 250
NAMESPACES = Path("/run/netns")
STATE = Path("/run/hosts")
IP = shutil.which("ip", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin")

# Python has no names for these before 3.12, and has no mount or prctl at all.
NEW_MOUNTS, NEW_NAME, NEW_IPC = 0x20000, 0x4000000, 0x8000000
NEW_USERS, NEW_PIDS, NEW_NETWORK = 0x10000000, 0x20000000, 0x40000000
MS_BIND, MS_REC, MS_PRIVATE = 0x1000, 0x4000, 0x40000
PR_SET_PDEATHSIG = 1
LIBC = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: int | bytes | None) -> None:
    if getattr(LIBC, function)(*arguments) != 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")


def mount(source: str, target: str, flags: int = 0) -> None:
    call("mount", source.encode(), target.encode(), source.encode(), flags, None)


def say(text: str) -> None:
    print(f"on_hosts: {text}", file=sys.stderr, flush=True)


def refuse(reason: object) -> NoReturn:
    say(f"network namespaces aren't allowed here: {reason}")
    sys.exit(NOT_ALLOWED)


def ip(namespace: str | None, *commands: str) -> str:
    where = ["-netns", namespace] if namespace else []
    words = [IP or "ip", *where, "-json", "-statistics", "-batch", "-"]
    done = subprocess.run(words, input="\n".join(commands) + "\n", text=True, capture_output=True)
    if done.returncode == 0:
        return done.stdout
    if any(sign in done.stderr for sign in ("not permitted", "denied", "Unknown device type")):
        refuse(done.stderr.strip())
    sys.exit(f"on_hosts: ip failed in {namespace}: {done.stderr}")


def link(namespace: str, name: str) -> Any:
    return json.loads(ip(namespace, f"link show {name}"))[0]


def address(host: int) -> str:
    return f"10.77.0.{host + 1}"


def hardware_address(host: int) -> str:
    return f"02:00:00:00:00:{host + 1:02x}"


def all_hosts() -> range:
    return range(len(list(NAMESPACES.glob("host*"))))


def bridge(name: str) -> list[str]:
    return [f"link add {name} type bridge mcast_snooping 0", f"link set {name} addrgenmode none up"]


def await_links(links: Iterable[tuple[str, str]]) -> None:
    """The kernel starts a link a moment after it is told to, and drops packets until then."""
    deadline = time.monotonic() + 30
    for namespace, name in links:
        while link(namespace, name)["operstate"] != "UP":
            if time.monotonic() > deadline:
                sys.exit(f"on_hosts: {name} of {namespace} didn't come up")


def connect() -> None:
    hosts = all_hosts()
    ip("switch", *(f"link set port{host} master bridge0 up" for host in hosts))
    for host in hosts:
        # A failed ARP request would tell a sender about a cut that is meant to be silent.
        neighbours = [
            f"neighbour replace {address(other)} lladdr {hardware_address(other)} dev eth0"
            for other in hosts
            if other != host
        ]
        ip(f"host{host}", "link set eth0 up", *neighbours)
    await_links(end for h in hosts for end in ((f"host{h}", "eth0"), ("switch", f"port{h}")))


def cut(hosts: list[int], how: str) -> None:
    if how == "link_down":
        for host in hosts:
            ip(f"host{host}", "link set eth0 down")
    elif how == "reset":
        for host in hosts:
            words = [IP or "ip", "netns", "exec", f"host{host}", "ss", "--kill", "--tcp"]
            subprocess.run(words, check=True, capture_output=True)
    else:
        island = f"island{os.getpid()}"
        ip("switch", *bridge(island), *(f"link set port{host} master {island}" for host in hosts))


def make_hosts(count: int) -> None:
    hosts = range(count)
    ip(None, "netns add switch", *(f"netns add host{host}" for host in hosts))
    cables = [f"link add port{h} type veth peer name eth0 netns host{h}" for h in hosts]
    # Without IPv6 addresses an idle link carries nothing, so its counters are the job's alone.
    quiet = [f"link set port{host} addrgenmode none" for host in hosts]
    ip("switch", *bridge("bridge0"), *cables, *quiet)
    for host in hosts:
        ip(
            f"host{host}",
            "link set lo up",
            f"link set eth0 address {hardware_address(host)} addrgenmode none",
            f"address add {address(host)}/24 dev eth0",
        )
    connect()


def isolate() -> None:
    """Returns in a child, the first process of new namespaces. When it ends, all in them do."""
    user, group = os.geteuid(), os.getegid()
    users = NEW_USERS if user != 0 else 0
    call("unshare", users | NEW_NETWORK | NEW_MOUNTS | NEW_PIDS | NEW_IPC)
    if users:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"0 {user} 1")
        Path("/proc/self/gid_map").write_text(f"0 {group} 1")
    parent = os.pidfd_open(os.getpid())
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        sys.exit(status if status >= 0 else 1)
    call("prctl", PR_SET_PDEATHSIG, signal.SIGKILL)
    if select.select([parent], [], [], 0)[0]:
        sys.exit(1)
    mount("none", "/", MS_REC | MS_PRIVATE)
    mount("proc", "/proc")
    # Jobs that run side by side have the same process ids, and libraries name files after those.
    mount("tmpfs", "/run")
    mount("tmpfs", "/dev/shm")


def make_files(count: int, cores: list[int]) -> None:
    for variable, name in (("HOSTS_STORE", "store"), ("TMPDIR", "tmp")):
        (STATE / name).mkdir(parents=True)
        os.environ[variable] = str(STATE / name)
    (STATE / "cores").write_text(json.dumps(cores))
    names = "".join(f"{address(host)} host{host}\n" for host in range(count))
    (STATE / "names").write_text(f"127.0.0.1 localhost\n{names}")
    mount(str(STATE / "names"), "/etc/hosts", MS_BIND)


def become(host: int, command: list[str]) -> NoReturn:
    try:
        call("setns", os.open(NAMESPACES / f"host{host}", os.O_RDONLY), NEW_NETWORK)
        call("unshare", NEW_MOUNTS | NEW_NAME)
        mount("sysfs", "/sys")  # It lists the interfaces of whoever mounted it.
        socket.sethostname(f"host{host}")
        if cores := json.loads((STATE / "cores").read_text()):
            os.sched_setaffinity(0, [cores[host % len(cores)]])
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execvp(command[0], command)
    except OSError as error:
        say(f"cannot run {command[0]} on host{host}: {error}")
        os._exit(127)


def start(host: int, command: list[str], **variables: str) -> int:
    if child := os.fork():
        return child
    os.environ.update(variables)
    os.environ.pop("YOKE_INTERFACE", None)
    os.environ.pop("UCX_NET_DEVICES", None)
    become(host, command)


def is_stopped(process: int) -> bool:
    return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] == "T"


def await_all(running: dict[int, str]) -> bool:
    """Whether all succeeded. None is ended for another's failure."""
    succeeded = True
    while not all(map(is_stopped, running)):
        process, status = os.waitpid(-1, os.WUNTRACED)
        if process not in running or os.WIFSTOPPED(status):
            continue
        name, code = running.pop(process), os.waitstatus_to_exitcode(status)
        if code != 0:
            say(f"{name} " + (f"exited with {code}" if code > 0 else f"died of signal {-code}"))
            succeeded = False
    for name in running.values():
        say(f"{name} is stopped, and nobody is left to wake it")
    return succeeded and not running


def run_job(options: argparse.Namespace) -> int:
    count = options.count if options.action == "launch" else max(options.hosts) + 1
    try:
        isolate()
        make_files(count, options.cores)
    except OSError as error:
        refuse(error)
    make_hosts(count)
    if options.action == "launch":
        running = {start(0, options.command): options.command[0]}
    else:
        size = str(len(options.hosts))
        running = {
            start(host, options.command, YOKE_RANK=str(rank), YOKE_WORLD_SIZE=size): f"rank {rank}"
            for rank, host in enumerate(options.hosts)
        }
    succeeded = await_all(running)
    if options.count_bytes:
        print("sent", *(link(f"host{h}", "eth0")["stats64"]["tx"]["bytes"] for h in range(count)))
    return 0 if succeeded else 1


def numbers(text: str) -> list[int]:
    return [int(word) for word in text.split(",")]


def host_number(text: str) -> int:
    host = int(text.removeprefix("host"))
    if not 0 <= host < MOST_HOSTS:
        raise ValueError(text)
    return host


def host_list(text: str) -> list[int]:
    return [host_number(word) for word in text.split(",")]


def host_count(text: str) -> int:
    return host_number(str(int(text) - 1)) + 1


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cores", type=numbers, default=[], help="each host's one core, as 0,1")
    parser.add_argument("--count-bytes", action="store_true", help="print what each eth0 sent")
    actions = parser.add_subparsers(dest="action", required=True)
    ranks = actions.add_parser("ranks", help="run each rank, with YOKE_RANK and YOKE_WORLD_SIZE")
    ranks.add_argument("hosts", type=host_list, help="the host of each rank, as 0,0,1,1")
    launch = actions.add_parser("launch", help="run a launcher, such as mpirun, on host0")
    launch.add_argument("count", type=host_count, help="how many hosts")
    shell = actions.add_parser("shell", help="within a job: what a launcher uses in place of ssh")
    shell.add_argument("host", type=host_number)
    for action in (ranks, launch, shell):
        action.add_argument("command", nargs=argparse.REMAINDER)
    cutter = actions.add_parser("cut", help="within a job: part some hosts from the rest")
    cutter.add_argument("how", choices=["silently", "link_down", "reset"])
    cutter.add_argument("hosts", type=host_list)
    actions.add_parser("mend", help="within a job: undo every cut")
    options = parser.parse_args()
    if getattr(options, "command", None) == []:
        parser.error("name a command to run")
    # The machine's own namespaces may have the same names.
    if options.action not in ("ranks", "launch") and not STATE.exists():
        parser.error(f"{options.action} works only within a job")
    if IP is None:
        parser.error("this needs ip, from iproute2: run scripts/setup test")
    return options


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    options = parse()
    match options.action:
        case "shell":
            become(options.host, ["sh", "-c", " ".join(options.command)])
        case "cut":
            cut(options.hosts, options.how)
        case "mend":
            connect()
        case _:
            return run_job(options)
    return 0


if __name__ == "__main__":
    sys.exit(main())
