import collections
import contextlib
import json
import os
import random
import re
import signal
import subprocess
import time

from harness import BUILD, DEADLINE, ROOT, YOKE, Case, label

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

    def respawning(self, respawns, *flags, script='exec "$0" "$@"'):
        launcher = (YOKE, "run", "-n", "3", "--respawn", str(respawns), "--")
        return (*launcher, "sh", "-c", script, PROGRAM, *SHORT, *flags)

    def test_a_replacement_takes_over_and_the_last_lines_are_those_of_a_run_with_no_fault(self):
        for flags, seeds in (((), (0, 1, 2)), (("--device", "sim", "--hook", "fp16"), (2,))):
            expected = self.finish(*self.respawning(0, *flags))
            replaced = set()
            for seed in seeds:
                run = self.finish(*self.respawning(1, *flags, f"--lose-a-rank={seed}"))
                self.assertEqual(run[1:], expected[1:])
                # It has taken over the others' state, and not begun again.
                found = re.search(r"taken over as rank (\d), at epoch 0\.(?!00)", run.text)
                replaced.add(found[1])
            self.assertEqual(len(replaced), len(seeds))

    def kill_from_outside(self, expected, rank, await_moment):
        """Kills the rank's first process after `await_moment`, which returns what it has read."""
        script = f'[ "$YOKE_RANK$YOKE_RESPAWN_COUNT" = {rank}0 ] && echo $$ >&2; exec "$0" "$@"'
        job = self.start(*self.respawning(1, script=script), stderr=subprocess.PIPE)
        self.wait_readable(job.stderr)
        victim = os.pidfd_open(int(job.stderr.readline()))
        self.addCleanup(os.close, victim)
        lines = await_moment(job)
        with contextlib.suppress(ProcessLookupError):
            signal.pidfd_send_signal(victim, signal.SIGKILL)
        output, errors = job.communicate(timeout=DEADLINE)
        self.assertEqual(job.returncode, 0, errors)
        lines += output.decode().splitlines()
        self.assertEqual(lines[-2:], expected.text.splitlines()[-2:])

    def test_rank_0_may_be_killed_as_it_starts_and_as_it_reports(self):
        expected = self.finish(*self.respawning(0))

        def after(word):
            def await_line(job):
                lines = [self.read_line(job)]
                while lines[-1] and word not in lines[-1]:
                    lines.append(self.read_line(job))
                return lines

            return await_line

        for moment in (lambda job: [], after("weights:"), after("accuracy:")):
            self.kill_from_outside(expected, 0, moment)

    @label("full")
    def test_any_rank_may_be_killed_at_any_moment(self):
        began = time.monotonic()
        expected = self.finish(*self.respawning(0))
        length = time.monotonic() - began
        generator = random.Random(1)

        def at_random(job):
            with contextlib.suppress(subprocess.TimeoutExpired):
                job.wait(generator.uniform(0, length))
            return []

        for attempt in range(90):
            self.kill_from_outside(expected, attempt % 3, at_random)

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
            self.assertEqual(counts["collective", "barrier"], 6 * steps + 2)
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
