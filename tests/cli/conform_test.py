import json
import os
import pty
import re

from harness import BUILD, FIXTURES, ROOT, YOKE, Case, label

MINIMAL = BUILD / "samples/libyoke_minimal.so"
# These fill 4 GiB each.
LARGEST = ("large.size", "large.count")
SIM_VARIANTS = [
    {"YOKE_SIM_THREADS": "serial", "YOKE_SIM_DISABLE": "signals,pinned,f64"},
    {"YOKE_SIM_THREADS": "one", "YOKE_SIM_DISABLE": "addresses,registration,memory_use"},
    {"YOKE_SIM_DISABLE": "streams,lookup,peers", "YOKE_SIM_DEVICES": 1},
]


@label("sanitized")
class Test(Case):
    def rules(self):
        listing = json.loads(self.command(YOKE, "conform", "--list", "--json").stdout)
        return [rule["id"] for rule in listing["rules"]]

    def verdicts(self, plugin, rules=(), **env):
        rules = rules or [rule for rule in self.rules() if rule not in LARGEST]
        done = self.command(YOKE, "conform", plugin, "--json", "--rule", ",".join(rules), env=env)
        return {result["rule"]: result["verdict"] for result in json.loads(done.stdout)["results"]}

    @label("full under sanitizers")
    def test_sim_passes_every_rule_with_hooks_of_its_own(self):
        verdicts = self.verdicts("sim")
        self.assertEqual(verdicts.pop("memory.addressable"), "default used")
        self.assertEqual(set(verdicts.values()), {"pass"})

    @label("full")
    def test_sim_passes_the_largest_rules(self):
        if os.environ.get("YOKE_SANITIZED"):
            self.skipTest("a sanitizer needs too much memory for this")
        verdicts = set(self.verdicts("sim", LARGEST).values())
        if "skipped" in verdicts:
            self.skipTest("this machine has too little memory for the largest rules")
        self.assertEqual(verdicts, {"pass"})

    @label("full under sanitizers")
    def test_five_hooks_pass_and_the_rest_is_defaults(self):
        for plugin in (MINIMAL, BUILD / "samples/libyoke_minimal_cpp.so"):
            verdicts = self.verdicts(plugin)
            self.assertEqual(verdicts["copy.exact"], "pass")
            self.assertEqual(verdicts["whole.collectives"], "pass")
            self.assertEqual(verdicts["kernel.types"], "default used")
        source = (ROOT / "samples/minimal_plugin/minimal.c").read_text()
        self.assertLessEqual(len(source.splitlines()), 100)

    @label("full under TSan")
    def test_the_cpu_plugin_passes(self):
        self.assertEqual(self.verdicts("cpu")["sharing.import"], "pass")

    @label("full under sanitizers")
    def test_a_small_serial_device_passes_and_what_it_lacks_is_not_a_pass(self):
        verdicts = self.verdicts("sim", YOKE_SIM_MEMORY="48M", **SIM_VARIANTS[0])
        self.assertEqual(verdicts["large.offset"], "skipped")
        self.assertEqual(verdicts["stream.no_wait"], "skipped")
        self.assertEqual(verdicts["signal.wait"], "default used")

    @label("full")
    def test_a_correct_plugin_never_fails(self):
        for seed in range(1, 13):
            variant = ([{}, *SIM_VARIANTS])[seed % 4]
            self.verdicts("sim", YOKE_SIM_SEED=seed, YOKE_SIM_DELAY=100 * seed, **variant)

    def test_a_plugin_that_cannot_be_judged_says_why(self):
        for plugin, cause in (
            (FIXTURES / "libyoke_no_release.so", "no release hook"),
            (FIXTURES / "libyoke_no_driver.so", "unavailable"),
            ("no_entry", "yoke_plugin_entry"),
            ("./absent.so", "No such file"),
        ):
            env = {"YOKE_PLUGIN_PATH": FIXTURES}
            done = self.command(YOKE, "conform", plugin, status=1, env=env, errors="replace")
            self.assert_has(done.stdout, "load.entry", cause, "0 passed, 1 failed")

    def test_bad_usage_is_explained(self):
        for words, status, cause in (
            ("", 2, "name or path"),
            ("acne", 1, 'no plugin "acne"'),
            ("sim --rule cop", 1, 'no rule "cop"'),
            ("sim --device 2", 1, "0 to 1"),
            ("sim --junit /no/such/folder/x", 1, "cannot write"),
        ):
            done = self.command(YOKE, "conform", *words.split(), status=status)
            self.assert_has(done.stderr, cause)
            self.assertEqual(done.stdout, "")

    def test_a_terminal_shows_progress(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.start(YOKE, "conform", "cpu", "--rule", "errors", stderr=theirs)
        seen = b""
        while b"[2/2] errors.reason" not in seen:
            self.wait_readable(ours)
            seen += os.read(ours, 1000)

    def test_the_manual_and_the_header_name_exactly_the_rules(self):
        table = self.command(YOKE, "conform", "--list").stdout
        manual = (ROOT / "docs/conformance.md").read_text()
        self.assertTrue(manual.endswith("\n\n" + table), "run scripts/update-rules")
        header = (ROOT / "hooks_interface/include/yoke/plugin.h").read_text()
        self.assertEqual(set(re.findall(r"\[([a-z]+\.[a-z_]+)\]", header)), set(self.rules()))
