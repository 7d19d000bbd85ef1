from harness import ROOT, Case, label


class Test(Case):
    @label("full")
    def test_a_build_without_ucx_runs_on_one_host_and_says_why_not_on_several(self):
        build = self.folder()
        options = ("-DYOKE_WITH_UCX=OFF", "-DBUILD_TESTING=OFF", "-DCMAKE_BUILD_TYPE=Debug")
        self.command("cmake", "-GNinja", "-S", ROOT, "-B", build, "-DYOKE_UNITY=ON", *options)
        targets = ("yoke_command", "yoke_cpu", "all_reduce_sample")
        self.command("cmake", "--build", build, "--parallel", "2", "--target", *targets)
        job = (build / "bin/yoke", "run", "-n", "2", "--", build / "bin/all_reduce")
        self.assertEqual(self.command(*job).stdout.count("1000000 of 1000000 sums are 3"), 2)
        done = self.command(*job, env={"YOKE_TRANSPORT": "ucx"}, status=1)
        self.assert_has(done.stderr, "need UCX", "built without it")
