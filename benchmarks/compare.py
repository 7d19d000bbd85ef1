"""Times Yoke against its peers, and prints ratios: collectives and messages against the MPIs, UCC
and oneCCL, all_reduce against the bare floor too and across hosts against Gloo, the allocator
against malloc, the generator against std::mt19937, the device backend against the host's, the layer
that trains, PyTorch against Gloo and the CPU, and its operators against tinygrad's.

Exits with 1 if a target is missed. benchmarks/README.md lists the cases and their targets, and
docs/performance.md has the method.
"""

import argparse
import math
import os
import statistics
import sys

import backends
import cluster
import contenders
import message_load
import one_host
import operators
import pytorch
import recovery
import scale
import stream_load
import training
from one_host import OPERATIONS, OWN, SIZES
from report import MIB, Report, at_least, at_most, under

CLUSTER_CASES = ["cluster", "cluster_bytes", "hook_bytes", "device_bytes"]
TORCH_CASES = ["torch_all_reduce", "torch_overhead", "torch_direct", "torch_tensor_parallel"]
TORCH_CASES += ["torch_ddp", "torch_step", "gpt_step", "attention_memory"]


class Cases(Report):
    """Each method is a case, which adds to the report."""

    def __init__(self, rounds: int) -> None:
        super().__init__()
        self.rounds = rounds

    def all_reduce(self) -> None:
        one_host.all_reduce(self, self.rounds)

    def four_ranks(self) -> None:
        one_host.four_ranks(self, self.rounds)

    def message_load(self) -> None:
        message_load.measure(self, self.rounds)

    def eight_ranks(self) -> None:
        one_host.eight_ranks(self, self.rounds)

    def bf16(self) -> None:
        one_host.bf16(self, self.rounds)

    def cluster(self) -> None:
        cluster.all_reduce(self, self.rounds)

    def idle_communicators(self) -> None:
        cluster.idle_communicators(self, self.rounds)

    def cluster_bytes(self) -> None:
        what = "2 hosts of 4, bytes over the least"
        peer = cluster.open_mpi("tcp", ranks_on_a_host=4)
        self.figures[f"{what}, Open MPI"] = cluster.traffic(peer, 16 * MIB)
        self.verdicts.append(at_most(what, cluster.traffic(cluster.yoke(OWN, 4), 16 * MIB), 1.2))

    def device_bytes(self) -> None:
        what = "2 hosts of 4, downloads over the message"
        self.verdicts.append(at_most(what, backends.downloads(16 * MIB), 1.1))

    def device_backend(self) -> None:
        for device in backends.DEVICES:
            cost = backends.caller_cost(device, self.rounds)
            ratio = cost.pop("ratio")
            self.figures |= {f"{device}, queuing {k}, microseconds": v for k, v in cost.items()}
            self.verdicts.append(at_most(f"{device}, caller's cost over a bare launch", ratio, 2))
            alike = cost["all_reduce"] / cost["same_arguments"]
            self.verdicts.append(at_most(f"{device}, over one with the same arguments", alike, 2))
            times = backends.all_reduce(device, self.rounds)
            self.tables.append((f"all_reduce on {device}, microseconds", backends.SIZES, times))

    def hook_bytes(self) -> None:
        whole = training.hook_bytes("default")
        for hook in ("fp16", "bf16"):
            share = training.hook_bytes(hook) / whole
            self.verdicts.append(at_most(f"{hook} hook, share of the bytes", round(share, 2), 0.5))

    def reducer(self) -> None:
        for ours, theirs in (("in_buckets", "pack"), ("own_memory", "unpack")):
            what = f"ResNet-50, {ours.replace('_', ' ')}"
            times = training.reducer(ours, theirs, self.rounds)
            self.figures |= {f"{what}, {name}, ms": time for name, time in times.items()}
            yoke, *mpis = times.values()
            self.verdicts.append(at_least(what, min(mpis) / yoke, 1.5))

    def plan(self) -> None:
        times = training.plan(self.rounds)
        self.figures |= {f"100 of 256 B, {name}, microseconds": t for name, t in times.items()}
        self.verdicts.append(
            at_least("a replay over 100 calls", times["calls"] / times["replay"], 2)
        )

    def overlap(self) -> None:
        # With the default limit, the second bucket is ready after 39% of the compute, and 92% of
        # the transfer is left. So no reducer could hide over 69%.
        for mebibytes in (4, 25):
            what = f"overlap, {mebibytes} MiB buckets"
            times = training.overlap(mebibytes, self.rounds)
            hidden = times.pop("hidden")
            self.figures |= {f"{what}, {name}, ms": time for name, time in times.items()}
            self.figures[f"{what}, share hidden"] = hidden
            if mebibytes == 4:
                self.verdicts.append(at_least(f"{what}, share hidden", hidden, 0.7))

    def torch_all_reduce(self) -> None:
        times = pytorch.all_reduce(pytorch.BACKENDS, SIZES, self.rounds)
        ratios = pytorch.ratios_of(times, "gloo", "yoke")
        self.tables.append(("dist.all_reduce, microseconds", SIZES, times | {"ratio": ratios}))
        self.verdicts += [
            at_least("dist.all_reduce, times Gloo", statistics.geometric_mean(ratios), 10),
            at_least("dist.all_reduce, least ratio", min(ratios), 2),
        ]

    def torch_overhead(self) -> None:
        pytorch.overhead(self, self.rounds)

    def torch_direct(self) -> None:
        pytorch.direct(self, SIZES, self.rounds)

    def torch_tensor_parallel(self) -> None:
        pytorch.tensor_parallel(self, self.rounds)

    def torch_ddp(self) -> None:
        times = pytorch.ddp_step(self.rounds)
        self.figures |= {f"DDP step of distilgpt2, {name}, ms": t for name, t in times.items()}
        self.verdicts.append(at_least("DDP step, times Gloo", times["gloo"] / times["yoke"], 1))

    def torch_step(self) -> None:
        for model in pytorch.MODELS:
            times = pytorch.training_step(model, self.rounds)
            self.figures |= {f"step of {model}, {name}, ms": t for name, t in times.items()}
            cost = times["yoke"] / times["cpu"]
            self.verdicts.append(at_most(f"step of {model}, device over CPU", cost, 1.25))

    def gpt_step(self) -> None:
        later, cold, warm = operators.training_step(self.rounds)
        self.figures |= {f"GPT step, {name}, ms": t for name, t in later.items()}
        self.figures |= {f"first, empty caches, {name}, s": t / 1e3 for name, t in cold.items()}
        self.figures["first, both caches full, s"] = warm["both"] / 1e3
        ours = later[operators.KERNELS]
        self.figures["GPT step, deterministic over usual"] = later[operators.DETERMINISTIC] / ours
        self.verdicts += [
            at_least("GPT step, times tinygrad", later[operators.TINYGRAD] / ours, 3),
            at_least("GPT step, times the host fallback", later[operators.FALLBACK] / ours, 1),
            under("first GPT step, empty caches, s", cold[operators.KERNELS] / 1e3, 30),
            under("first GPT step, only Yoke's cache full, s", warm["Yoke's"] / 1e3, 3),
        ]

    def attention_memory(self) -> None:
        for tokens, peak in operators.attention_memory().items():
            self.figures[f"attention over {tokens} tokens, peak MiB"] = peak

    def footprint(self) -> None:
        def figure(ranks: int, *arguments: str) -> float:
            timer = contenders.yoke("footprint", ranks, "yoke_footprint", *arguments)
            return float(timer.run([], 120, None) or math.inf)

        waiting = statistics.median(figure(2, "wait") for _ in range(self.rounds))
        extra = max(
            figure(ranks, memory, str(size))
            for ranks in (2, 4)
            for memory in ("device", "malloc")
            for size in (8, MIB, 128 * MIB, 1024 * MIB)
        )
        self.verdicts += [
            under("CPU in a 3 s wait, ms", waiting, 50),
            under("memory beyond the buffers, MiB a rank", extra, 16),
        ]

    def scale(self) -> None:
        self.verdicts.append(under("a job that joins, ms", scale.job_milliseconds(21), 50))
        for growth in scale.GROWTHS:
            costs = zip(("s", "MiB"), *growth.costs(self.rounds), strict=True)
            for unit, usual, large in costs:
                what = f"{growth.what}, {unit}"
                self.figures |= {f"{what}, from": usual, f"{what}, to": large}
                # Beyond 1 by no more than the noise.
                self.verdicts.append(
                    at_most(f"{what} for the work", large / usual / growth.work(), 1.1)
                )

    def stream_load(self) -> None:
        stream_load.measure(self, self.rounds)

    def failure(self) -> None:
        recovery.failure(self, self.rounds)

    def restart(self) -> None:
        recovery.restart(self, self.rounds)

    def device(self) -> None:
        timer = contenders.yoke("device", 1, "yoke_device")
        runs = [(timer.run([], 300, None) or "").splitlines() for _ in range(self.rounds)]
        figures = {
            lines[0].split()[0]: statistics.median(float(line.split()[1]) for line in lines)
            for lines in zip(*runs, strict=True)
        }
        self.figures |= figures
        costs = [figures[f"allocate_{live}.ratio"] for live in (0, 1000, 100000)]
        growth = figures["two_sizes_100000.ratio"] / figures["two_sizes_0.ratio"]
        shapes = ("convolutional", "transformer", "varying_length")
        self.verdicts += [
            at_most("allocate and free over malloc and free", max(costs), 5),
            at_most("two sizes, 100,000 live blocks over none", growth, 1.25),
            at_most(
                "reserved over peak in use", max(figures[f"{s}.reserved"] for s in shapes), 1.25
            ),
            at_least("uniform f32, times std::mt19937", figures["uniform.ratio"], 4),
        ]


def main() -> int:
    cases = ["all_reduce", "four_ranks", "eight_ranks", *OPERATIONS, "bf16"]
    cases += [
        "footprint",
        "scale",
        "stream_load",
        "idle_communicators",
        "message_load",
        "failure",
        "restart",
        "device",
        "device_backend",
        "reducer",
        "plan",
        "overlap",
        *CLUSTER_CASES,
    ]
    cases += TORCH_CASES
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="rounds for each median (5)")
    parser.add_argument("--only", choices=cases, action="append", help="run just this case")
    parser.add_argument("--json", action="store_true", help="print JSON")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if len(os.sched_getaffinity(0)) < 2:
        parser.error("this needs two cores")

    chosen = options.only or cases
    if set(chosen) & {*TORCH_CASES, "restart"}:
        pytorch.install()
    contenders.build_peers()
    for peer, why in contenders.left_out().items():
        print(f"{peer} is left out: {why}", file=sys.stderr)
    report = Cases(options.rounds)
    for case in chosen:
        if case in OPERATIONS:
            one_host.operation(report, case, options.rounds)
        elif case in (*CLUSTER_CASES, "restart") and (reason := cluster.why_not()):
            print(f"{case} is left out: {reason}", file=sys.stderr)
        else:
            getattr(report, case)()
    print(report.json() if options.json else report.text())
    return 0 if all(verdict.met for verdict in report.verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
