"""The device backend on sim and on PoCL: against a bare launch, and against the host backend."""

import json
import sys

import cluster
import contenders
from contenders import BUILD, PROGRAMS, Contender
from operators import POCL
from report import KIB, MIB
from timing import Times
from training import Figures, figures_of, medians, output_of

SIZES = [8, KIB, 8 * KIB, 64 * KIB, 16 * MIB]
# Each has its name for Yoke, and its variables.
DEVICES = {
    "sim": ("sim", {"YOKE_SIM_DELAY": "0"}),
    "PoCL": ("opencl", {"OCL_ICD_VENDORS": str(POCL)}),
}


def caller_cost(device: str, rounds: int) -> Figures:
    """The microseconds of queuing a small all_reduce and a bare launch, and their ratio."""
    name, variables = DEVICES[device]
    timer = contenders.yoke(device, 2, "yoke_backend", "cost", name)
    timer.variables |= variables | {"YOKE_BACKEND": "device"}
    return medians([figures_of(timer) for _ in range(rounds)])


def bench(device: str, backend: str, *options: str) -> dict[str, float]:
    """The microseconds of all_reduce by size."""
    name, variables = DEVICES[device]
    command = [str(BUILD / "bin/yoke"), "bench", "--json", "--device", name, *options]
    timer = Contender(device, command, variables | {"YOKE_BACKEND": backend})
    report = json.loads("\n".join(output_of(timer, ["--sizes", ",".join(map(str, SIZES))])))
    if report["backend"] != backend:
        raise SystemExit(f"{device}: the {report['backend']} backend ran, and not {backend}")
    return {str(row["bytes"]): row["out_of_place"]["time_us"] for row in report["results"]}


def all_reduce(device: str, rounds: int) -> Times:
    """A row for each backend in each form, and then the ratio of their better forms."""
    forms = {"blocking": (), "on a stream": ("--stream",)}
    runs: dict[tuple[str, str], list[Figures]] = {
        (backend, form): [] for backend in ("device", "host") for form in forms
    }
    for number in range(rounds):
        print(f"round {number + 1} of {rounds}", file=sys.stderr)
        for (backend, form), taken in runs.items():
            taken.append(bench(device, backend, *forms[form]))
    rows = {", ".join(key): list(medians(taken).values()) for key, taken in runs.items()}
    ours, theirs = (
        map(min, *(rows[f"{backend}, {form}"] for form in forms)) for backend in ("device", "host")
    )
    return rows | {"speedup": [host / own for own, host in zip(ours, theirs, strict=True)]}


def downloads(size: int) -> float:
    """What the busier of two hosts of four ranks downloads from sim, over the message's size."""
    variables = ["-x", "YOKE_INTERFACE=eth0", "-x", "YOKE_SIM_DELAY=0"]
    command = [*cluster.mpirun(4), *variables, str(PROGRAMS / "yoke_backend"), "downloads"]
    return float(output_of(Contender("downloads", command), [str(size)])[0].split()[1])
