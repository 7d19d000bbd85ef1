import json
import time

from harness import BUILD, DEADLINE, YOKE, Case, label

RANK = BUILD / "tests/fixtures/traced_rank"


@label("sanitized")
class Test(Case):
    def setUp(self):
        self.file = self.folder() / "a trace.json"
        self.env = {"YOKE_TRACE": self.file}

    def run_ranks(self, ranks, device="cpu", layer="dense"):
        self.command(YOKE, "run", "-n", str(ranks), "--", RANK, device, layer, env=self.env)
        return self.by_rank()

    def by_rank(self):
        events = json.loads(self.file.read_text())["traceEvents"]
        return {
            name["args"]["name"]: [e for e in events if e["pid"] == name["pid"] and e["ph"] == "X"]
            for name in events
            if name["name"] == "process_name"
        }

    def only(self, events, name, size=None):
        (found,) = [e for e in events if e["name"] == name and size in (None, e["args"]["bytes"])]
        return found

    def assert_within(self, inner, outer):
        self.assertLessEqual(outer["ts"], inner["ts"])
        self.assertLessEqual(inner["ts"] + inner["dur"], outer["ts"] + outer["dur"])

    def test_all_ranks_are_on_one_timeline(self):
        for device in ("cpu", "sim"):
            ranks = self.run_ranks(2, device)
            self.assertEqual(sorted(ranks), ["rank 0", "rank 1"])
            sums = [self.only(events, "all_reduce", 4000) for events in ranks.values()]
            self.assertLess(max(e["ts"] for e in sums), min(e["ts"] + e["dur"] for e in sums) + 100)
            for name, events in ranks.items():
                layer = self.only(events, "dense")
                self.assert_within(layer, self.only(events, "step 1"))
                self.assert_within(self.only(events, "copy", 1000), layer)
                on_stream = self.only(events, "copy", 2000)
                self.assertEqual(on_stream["args"]["detail"], f"from host to {device}:0")
                self.assertGreater(on_stream["ts"], layer["ts"])
                self.assertLess(
                    self.only(events, "copy", 3000)["ts"], self.only(events, "halfway")["ts"]
                )
                self.only(events, "send" if name == "rank 0" else "recv", 4000)

    def test_a_new_job_replaces_the_last_and_names_stay_text(self):
        self.run_ranks(3)
        name = '"}},\n]} \\ €'
        (events,) = self.run_ranks(1, layer=name.encode() + b"\xff").values()
        self.assertEqual(self.only(events, name + "\ufffd")["cat"], "layer")

    def test_a_job_that_hangs_has_a_whole_trace_and_a_torn_event_is_dropped(self):
        process = self.start("env", f"YOKE_TRACE={self.file}", RANK, "cpu", "first", "hang")
        deadline = time.monotonic() + DEADLINE
        last = ('"bytes":2000', '"broadcast"', "\n]}\n")
        while not (self.file.exists() and all(map(self.file.read_text().__contains__, last))):
            self.assertLess(time.monotonic(), deadline)
            self.assertIsNone(process.poll())
        self.only(self.by_rank()["rank 0"], "first")
        self.file.write_text(self.file.read_text()[:-4] + ',\n{"ph":"X","cat":"col')
        self.command(RANK, "cpu", "second", env=self.env)
        names = [event["name"] for event in json.loads(self.file.read_text())["traceEvents"]]
        self.assertLess(names.index("first"), names.index("second"))

    def test_a_file_that_cannot_be_written_is_an_error_at_once(self):
        for path, words in ((self.file / "deeper", "No such"), ("/dev/null", "regular file")):
            done = self.command(RANK, "cpu", "dense", env={"YOKE_TRACE": path}, status=1)
            self.assert_has(done.stderr, "YOKE_TRACE", path, words)
