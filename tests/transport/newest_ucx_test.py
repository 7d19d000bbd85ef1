"""Runs tests across hosts on the newest UCX, where the others have the system's."""

from harness import BUILD, ROOT, Case, label

UCX = ROOT / "build/new-ucx/lib"


class Test(Case):
    def check(self, *selection, program="yoke_tests", **variables):
        if not (UCX / "libucp.so.0").exists():
            self.skipTest("the newest UCX is missing; run scripts/setup new-ucx")
        variables |= {"LD_LIBRARY_PATH": UCX, "TEST_UCX_FOLDER": UCX}
        tests = BUILD / "tests" / program
        done = self.command(
            tests, "-#", ",".join(selection), env=variables, status=None, deadline=3000
        )
        if "TEST SKIPPED" in done.stdout:
            self.skipTest(done.stdout)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("All tests passed", done.stdout)

    def test_it_takes_the_settings_and_the_interface(self):
        self.check("[newest UCX]")

    def test_it_takes_the_users_buffers_and_gives_them_back(self):
        self.check("[newest UCX]", program="yoke_unit_tests")

    @label("full")
    def test_it_passes_all_tests_across_hosts(self):
        self.check(
            *(f"[#{name}_test]~[full]~[device]" for name in ("network", "faults", "across_hosts"))
        )

    @label("full")
    def test_it_carries_messages_and_failures(self):
        self.check("[over UCX]", TEST_OVER_UCX=1)
