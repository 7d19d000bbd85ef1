"""Checks flags.pml, the model of the device backend's protocol, with Spin."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from harness import ROOT, Case, label

MODEL = Path(__file__).with_name("flags.pml")
SOURCES = ROOT / "sdk/collective/device"
FENCE = "SYSTEM_FENCE();"


@dataclass(frozen=True)
class Scenario:
    """The model explains these."""

    calls: int
    two_shot: int = 0
    new_stream: int = 0
    odd_call: int = 0
    doomed: int = 0
    aborts: int = 0
    removed: int = 0


# For each part that the model can take out, a scenario and the property that then fails.
NEEDED = {
    "FENCE_BEFORE_FLAG": (Scenario(1), "reads_right_header"),
    "FENCE_AFTER_FLAG": (Scenario(1), "reads_right_header"),
    "FENCE_AFTER_EPOCH": (Scenario(1, doomed=1), "blames_rightly"),
    "FENCE_BEFORE_FAULT": (Scenario(1, odd_call=1), "reads_right_report"),
    "FENCE_AFTER_PREDECESSOR": (Scenario(2, new_stream=2), "reads_right_state"),
    "FENCE_BEFORE_END": (Scenario(2, new_stream=2), "reads_right_state"),
    "SECOND_SLOT": (Scenario(1, two_shot=1), "reads_right_slot"),
    "SECOND_HEADER": (Scenario(2), "reads_right_header"),
    "COMPARISON": (Scenario(1, odd_call=1), "mismatch_writes_nothing"),
    "EPOCH_RULE": (Scenario(1, doomed=1), "blames_rightly"),
    "ABORT_WORD": (Scenario(1, doomed=1), "kernel_ends"),
    "STICKY_FAILURE": (Scenario(3, aborts=1), "reads_right_header"),
    "RECORD_OF_END": (Scenario(1, aborts=1), "survivors_agree"),
    "AGREEMENT_ON_COUNT": (Scenario(1, aborts=1), "success_is_complete|survivors_agree"),
    "FINISHING_COUNTED_CALLS": (Scenario(1, aborts=1), "success_is_complete"),
    "WAIT_FOR_REPORTED_END": (Scenario(2, aborts=1), "survivors_agree"),
}


def parts() -> dict[str, int]:
    text = MODEL.read_text()
    found = re.findall(r"^#define (\w+) (\d+)$", text[: text.index("#define HAS")], re.MULTILINE)
    return {name: int(number) for name, number in found if name != "RANKS"}


def scenarios(ranks: int, calls: int, most_faults: int) -> Iterator[Scenario]:
    """Every choice of algorithms, with that many of a mismatch, deaths and an abort at most."""
    for two_shot, odd_call, doomed, aborts in itertools.product(
        range(2**calls), range(calls + 1), range(2**ranks - 1), range(2)
    ):
        if (odd_call != 0) + doomed.bit_count() + aborts <= most_faults:
            # A change of stream only adds a wait, so one in the second call is enough.
            yield Scenario(calls, two_shot, 2 * (two_shot & 1), odd_call, doomed, aborts)


def quotes() -> Iterator[tuple[str, str]]:
    """The files that the model quotes, each with a pattern for the code without its spaces."""
    block = r"^(?:/| )\* (\w+\.(?:h|hpp|cpp)):\n((?: \*   .*\n)+)"
    for file, lines in re.findall(block, MODEL.read_text(), re.MULTILINE):
        code = re.sub(r"^ \*|\*/$|\s", "", lines, flags=re.MULTILINE)
        yield file, ".*?".join(map(re.escape, code.split("...")))


def code_of(file: str) -> str:
    return re.sub(r"(?s:/\*.*?\*/)|//.*|\s", "", (SOURCES / file).read_text())


class Test(Case):
    def compile_verifier(self, ranks: int, optimisation: str) -> Path:
        folder = self.folder()
        self.command("spin", f"-DRANKS={ranks}", "-a", MODEL, cwd=folder)
        # Every step uses shared variables, so a partial order reduction would gain nothing.
        options = (optimisation, "-w", "-DSAFETY", "-DNOREDUCE", "-DMEMLIM=3000")
        self.command("cc", *options, "-o", "pan", "pan.c", cwd=folder)
        return folder / "pan"

    def search(self, verifier: Path, scenario: Scenario, hash_bits: int = 16) -> str:
        """The model finds hangs by itself, so Spin's own check of the last states is off."""
        env = {name.upper(): value for name, value in asdict(scenario).items()}
        words = (verifier, "-E", "-n", f"-w{hash_bits}")
        return str(self.command(*words, env=env, cwd=verifier.parent).stdout)

    def check(self, verifier: Path, chosen: Iterator[Scenario], hash_bits: int = 16) -> None:
        states = []
        for scenario in chosen:
            report = self.search(verifier, scenario, hash_bits)
            self.assertIn("errors: 0", report, scenario)
            self.assertNotRegex(report, "not completed|too small|MEMLIM", scenario)
            states += re.findall(r"(\S+) states, stored", report)
        print(f"{len(states)} scenarios, {sum(map(float, states)):.0f} states")

    def test_the_model_quotes_the_code_as_it_is_and_all_its_fences(self):
        quoted = set()
        for file, pattern in quotes():
            found = re.search(pattern, code_of(file))
            self.assertIsNotNone(found, f"{file} has changed, so update flags.pml: {pattern}")
            self.assertEqual(found[0].count(FENCE), pattern.count(re.escape(FENCE)), pattern)
            fences = re.finditer(re.escape(FENCE), found[0])
            quoted |= {(file, found.start() + fence.start()) for fence in fences}
        present = {
            (path.name, fence.start())
            for path in SOURCES.glob("*.h")
            for fence in re.finditer(re.escape(FENCE), code_of(path.name))
        }
        self.assertTrue(present)
        self.assertEqual(quoted, present, "flags.pml must account for every fence")

    def test_two_ranks_keep_every_property(self):
        self.check(self.compile_verifier(2, "-O0"), scenarios(ranks=2, calls=2, most_faults=2))

    def test_taking_out_any_fence_or_rule_breaks_a_property(self):
        self.assertEqual(set(NEEDED), set(parts()))
        verifier = self.compile_verifier(2, "-O0")
        for part, (scenario, broken) in NEEDED.items():
            with self.subTest(part):
                self.assertIn("errors: 0", self.search(verifier, scenario))
                report = self.search(verifier, replace(scenario, removed=parts()[part]))
                self.assertRegex(report, f"assertion violated ({broken})")

    @label("full")
    def test_two_ranks_keep_every_property_through_three_calls(self):
        self.check(self.compile_verifier(2, "-O2"), scenarios(ranks=2, calls=3, most_faults=3), 20)

    @label("full")
    def test_three_ranks_keep_every_property(self):
        verifier = self.compile_verifier(3, "-O2")
        self.check(verifier, scenarios(ranks=3, calls=2, most_faults=2), 22)
        longer = scenarios(ranks=3, calls=3, most_faults=1)
        self.check(verifier, (one for one in longer if one.two_shot in (0b010, 0b101)), 22)
