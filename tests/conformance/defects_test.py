import json
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

from harness import BUILD, ROOT, YOKE, Case, label

DEFECTS = {
    name: rule
    for catalogue in (ROOT / "tests/fixtures").glob("*_defects.cpp")
    for name, rule in re.findall(r'DEFECT\(\s*(\w+),\s+"([\w.]+)"', catalogue.read_text())
}

# The defects that show as a hang, and so need a short time limit.
HANGS = {
    "copy_uses_the_null_stream",
    "shutdown_hangs",
    "mapping_is_coherent_only_between_launches",
    "flush_does_nothing",
    "streams_share_one_queue",
    "wait_blocks_the_host",
    "progress_blocks",
    "abort_does_nothing",
}

# Without signals, the rules have only large copies to hold a stream back with.
ORDERING = [
    "small_uploads_jump_the_queue",
    "event_completes_early",
    "synchronize_only_polls",
    "wait_does_nothing",
    "kernel_ignores_its_stream",
]


def library(name):
    return str(BUILD / f"tests/fixtures/defects/libyoke_{name}.so")


class Test(Case):
    def assert_caught(self, name, **env):
        limit = "2" if name in HANGS else "60"
        words = ("conform", library(name), "--rule", DEFECTS[name], "--timeout", limit, "--json")
        done = self.command(YOKE, *words, status=None, env=env)
        (result,) = json.loads(done.stdout)["results"]
        if result["verdict"] == "skipped":
            return result["happened"]
        self.assertEqual((result["rule"], result["verdict"]), (DEFECTS[name], "fail"), name)
        self.assertEqual(done.returncode, 1)
        self.assertTrue(result["expected"] and result["happened"], name)
        self.assertEqual(result["expected"] == "no hang", name in HANGS, result)
        return None

    def assert_all_caught(self, names, **env):
        with ThreadPoolExecutor(2) as pool:
            reasons = set(pool.map(lambda name: self.assert_caught(name, **env), names))
        for reason in reasons - {None}:
            self.skipTest(reason)

    def test_each_defect_is_caught_by_its_rule(self):
        self.assertGreaterEqual(len(DEFECTS), 40)
        self.assert_all_caught(DEFECTS)

    def test_ordering_defects_are_caught_without_signals(self):
        self.assert_all_caught(ORDERING, YOKE_SIM_DISABLE="signals")

    @label("full")
    def test_each_defect_is_caught_on_every_run(self):
        for seed in range(1, 11):
            self.assert_all_caught(DEFECTS, YOKE_SIM_SEED=seed)
            self.assert_all_caught(ORDERING, YOKE_SIM_SEED=seed, YOKE_SIM_DISABLE="signals")

    def test_every_rule_has_a_defect_to_prove_it(self):
        rules = json.loads(self.command(YOKE, "conform", "--list", "--json").stdout)["rules"]
        self.assertEqual({rule["id"] for rule in rules}, set(DEFECTS.values()))

    def test_the_run_goes_on_after_a_crash_and_after_a_hang(self):
        for name, rules, cause in (
            ("claims_to_be_addressable", "memory.addressable,memory.use", "SIGSEGV"),
            ("flush_does_nothing", "stream.flush,stream.priority", "not finished after 3 s"),
        ):
            words = ("conform", library(name), "--rule", rules, "--timeout", "3")
            text = self.command(YOKE, *words, status=1).stdout
            self.assert_has(text, cause, "the last hook called was", "1 passed, 1 failed")

    def test_a_failure_says_how_to_rerun_it_and_its_text_stays_text(self):
        folder = self.folder() / "it's <odd> & $HOME"
        folder.mkdir()
        link = folder / "libyoke_x.so"
        link.symlink_to(library("empty_copy_fails"))
        junit = folder / "report.xml"
        words = ("conform", link, "--rule", "copy", "--device", "1", "--junit", junit)
        text = self.command(YOKE, *words, status=1, errors="replace").stdout
        self.assert_has(text, "expected: allocator.copy succeeds", 'size <0> & "bad" \\x1b')

        (rerun,) = re.findall(r"rerun: +yoke (.*)", text)
        again = self.command(YOKE, *shlex.split(rerun), "--json", status=1)
        (result,) = json.loads(again.stdout)["results"]
        self.assertEqual((result["rule"], result["device"]), ("copy.empty", 1))

        suite = ElementTree.parse(junit).find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("4", "1"))
        self.assert_has(suite.find("*[@name='copy.empty']/failure").text, 'size <0> & "bad"')
