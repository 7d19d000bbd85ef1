import json

from harness import FIXTURES, YOKE, Case, label


@label("sanitized")
class Test(Case):
    def report(self, *words, **options):
        return json.loads(self.command(YOKE, *words, "-i", "2", "--json", **options).stdout)

    @label("full under TSan")
    def test_the_table_has_the_columns_of_nccl_tests(self):
        text = self.command(YOKE, "bench", "-b", "8", "-e", "2k", "-f", "16", "-i", "2").stdout
        self.assert_has(text, "size", "time", "algbw", "busbw", "#wrong", "0 OK")
        rows = [line.split() for line in text.splitlines() if not line.startswith("#")]
        self.assertEqual([row[:2] for row in rows], [["8", "2"], ["128", "32"], ["2048", "512"]])
        self.assertEqual({(row[7], row[11]) for row in rows}, {("0", "0")})

    def test_a_bad_cache_size_is_named_and_does_not_pick_another_backend(self):
        words = (YOKE, "bench", "--device", "sim", "--sizes", "8", "-i", "1")
        done = self.command(*words, env={"YOKE_CACHE_SIZE": "plenty"}, status=1)
        self.assert_has(done.stderr, "YOKE_CACHE_SIZE", "plenty")

    @label("full under TSan")
    def test_bandwidths_follow_from_the_time(self):
        (result,) = self.report("bench", "-n", "3", "--sizes", "1M", "-d", "bf16")["results"]
        self.assertEqual((result["bytes"], result["count"]), (1 << 20, 1 << 19))
        timing = result["in_place"]
        bandwidth = timing["algorithm_bandwidth_gb_s"]
        self.assertAlmostEqual(bandwidth, (1 << 20) / timing["time_us"] / 1e3)
        self.assertAlmostEqual(timing["bus_bandwidth_gb_s"], bandwidth * 4 / 3)

    @label("full under sanitizers")
    def test_other_collectives_types_and_memory(self):
        for words in (
            "broadcast -n 3 --root 2 --sizes 0,5,100K",
            "barrier",
            *(
                f"{name} -n 3 --root 1 --sizes 0,5,100K"
                for name in (
                    "reduce",
                    "reduce_scatter",
                    "all_gather",
                    "gather",
                    "scatter",
                    "all_to_all",
                    "sendrecv",
                )
            ),
            "-d c128 -o product --malloc --rewrite --sizes 1,100K",
            "-d boolean -o bit_xor -n 1 --sizes 100",
        ):
            self.assertEqual(self.report("bench", *words.split())["wrong"], 0)

    @label("full under sanitizers")
    def test_the_log_says_why_a_communicator_has_the_host_backend(self):
        words = (YOKE, "bench", "--device", "sim", "--sizes", "8", "-i", "1")
        for variable, value, cause in (
            ("YOKE_SIM_DISABLE", "programs", "sim:0 has no program hooks"),
            ("YOKE_SIM_FAULT", "import_memory", "sim:0 can't open the memory of rank 1"),
        ):
            done = self.command(*words, env={"YOKE_LOG": "info", variable: value})
            self.assert_has(done.stderr, f'"world" has the host backend: rank 0: {cause}')

    @label("full under sanitizers")
    def test_it_says_which_backend_ran(self):
        on_sim = ("bench", "--device", "sim", "--sizes", "8")
        for words, variables, backend in (
            ("", {}, "device"),
            ("", {"YOKE_BACKEND": "host"}, "host"),
            ("--malloc", {}, "host"),
            ("sendrecv", {}, "host"),
            ("barrier", {}, "host"),
            ("barrier --stream", {}, "device"),
            ("-d f64", {"YOKE_SIM_DISABLE": "f64"}, "host"),
        ):
            report = self.report(*on_sim, *words.split(), env=variables)
            self.assertEqual(report["backend"], backend, words)
        heading = self.command(YOKE, *on_sim, "-i", "2", "--stream").stdout.splitlines()[0]
        self.assert_has(heading, "device backend", "on a stream")

    @label("full under sanitizers")
    def test_the_stream_form_is_waited_for_before_it_is_checked(self):
        for name in ("all_reduce", "scatter", "all_to_all", "sendrecv"):
            report = self.report("bench", name, "--stream", "--device", "sim", "--sizes", "8,100K")
            self.assertEqual((report["stream"], report["wrong"]), (True, 0))

    @label("full under TSan")
    def test_under_yoke_run_it_uses_those_ranks(self):
        report = self.report("run", "-n", "3", "--", YOKE, "bench", "--sizes", "8")
        self.assertEqual(report["ranks"], 3)

    @label("full under TSan")
    def test_wrong_elements_are_counted_and_fail_the_run(self):
        words = ("bench", "--device", "corrupts", "--sizes", "8,4K")
        report = self.report(*words, env={"YOKE_PLUGIN_PATH": FIXTURES}, status=1)
        small, large = (result["in_place"]["wrong"] for result in report["results"])
        self.assertEqual(small, 0)
        self.assertGreater(large, 0)

    @label("full under TSan")
    def test_bad_options_are_explained_once(self):
        for words, status, cause in (
            ("-d f32 -o bit_and", 1, "bit_and has no meaning for f32"),
            ("--device nowhere", 1, 'no plugin "nowhere"'),
            ("-b 1M -e 1K", 1, "above --max-bytes"),
            ("broadcast --root 2", 1, "--root is 2"),
            ("--sizes 8,lots", 2, '"lots" is not a size'),
            ("--stream --rewrite", 2, "excludes"),
            ("-d float", 2, "bf16"),
        ):
            done = self.command(YOKE, "bench", *words.split(), status=status)
            self.assertEqual(done.stderr.count(cause), 1, done.stderr)
