import collections
import json
import re
import signal

from harness import BUILD, ROOT, YOKE, Case, label

PROGRAM = BUILD / "bin/train_fashion"
SHORT = ("--epochs", "1")
Run = collections.namedtuple("Run", "text weights ranks accuracy")


class Test(Case):
    def finish(self, *words, **options):
        text = self.command(*words, **options).stdout
        found = re.search(r"weights: (\w+) on all (\d+) ranks\ntest accuracy: (0\.\d+)\n\Z", text)
        self.assertTrue(found, text)
        return Run(text, found[1], int(found[2]), float(found[3]))

    def train(self, *flags, **options):
        return self.finish(YOKE, "run", "-n", "2", "--", PROGRAM, *flags, **options)

    @label("full")
    def test_with_no_flags_it_reaches_85_percent_and_16_bits_cost_under_half_a_point(self):
        run = self.train()
        self.assertGreaterEqual(run.accuracy, 0.85)
        self.assertEqual(run.ranks, 2)
        self.assertRegex(run.text, r"epoch \d\.\d+ of 4, 2 ranks: loss 0\.\d+")
        for hook in ("fp16", "bf16"):
            narrow = self.train("--hook", hook)
            self.assertNotEqual(narrow.weights, run.weights)
            self.assertAlmostEqual(narrow.accuracy, run.accuracy, delta=0.005)

    @label("full")
    def test_the_weights_are_the_same_in_every_run_and_on_any_devices(self):
        mixed = 'exec "$0" "$@" --device "$([ "$YOKE_RANK" = 1 ] && echo sim || echo cpu)"'
        for hook in ("default", "fp16"):
            flags = (*SHORT, "--hook", hook)
            first = self.train(*flags)
            words = (YOKE, "run", "-n", "2", "--", "sh", "-c", mixed, PROGRAM, *flags)
            self.assertEqual(self.finish(*words, env={"YOKE_SIM_DELAY": 0}).weights, first.weights)
        self.assertEqual(self.train(*flags).weights, first.weights)

    def lose_a_rank(self, seed):
        words = (YOKE, "run", "-n", "3", "--keep-going", "--", PROGRAM, *SHORT)
        run = self.finish(*words, f"--lose-a-rank={seed}", status=128 + signal.SIGKILL)
        self.assertEqual(run.ranks, 2)
        self.assertGreater(run.accuracy, 0.8)
        return re.search(r"rank (\d) died.*going on with 2 ranks", run.text)[1]

    def test_three_ranks_lose_one_and_finish_with_the_same_weights(self):
        self.assertEqual({self.lose_a_rank(seed) for seed in (0, 1, 2)}, set("012"))

    @label("full")
    def test_ranks_are_lost_at_many_more_moments(self):
        self.assertEqual({self.lose_a_rank(seed) for seed in range(3, 33)}, set("012"))

    def test_the_trace_has_every_ranks_layers_buckets_copies_and_collectives(self):
        trace = self.folder() / "trace.json"
        run = self.train(*SHORT, "--sync-layers", env={"YOKE_TRACE": trace})
        self.assertRegex(run.text, r"dense2 +backward +\d+\.\d+ +\d+\.\d+")
        events = json.loads(trace.read_text())["traceEvents"]
        names = {e["pid"]: e["args"]["name"] for e in events if e["name"] == "process_name"}
        self.assertEqual(sorted(names.values()), ["rank 0", "rank 1"])
        steps = 469
        for pid in names:
            own = [e for e in events if e["pid"] == pid and e["ph"] == "X"]
            counts = collections.Counter((e["cat"], e["name"]) for e in own)
            self.assertEqual(counts["layer", "dense1"], 2 * steps)
            self.assertEqual(counts["collective", "barrier"], 6 * steps)
            self.assertEqual(counts["bucket", "bucket 0"], steps)
            self.assertGreaterEqual(counts["copy", "copy"], 10 * steps)

    def test_callbacks_come_from_a_file_and_bad_flags_are_named(self):
        run = self.train(*SHORT, "--callbacks", ROOT / "tests/training/version_1.json")
        self.assert_has(run.text, "all layers")
        for flags, words in (
            (("--hook", "fp8"), '"fp8"'),
            (("--epochs", "0"), "--epochs"),
            (("--data", self.folder()), "dataset-fashion-mnist"),
            (("--callbacks", "absent.json"), "absent.json"),
            (("--device", "absent"), "absent"),
            (("--lose-a-rank",), "two ranks"),
        ):
            self.assert_has(self.command(PROGRAM, *flags, status=1).stderr, words)
