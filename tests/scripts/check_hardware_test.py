import re
import shutil
from pathlib import Path

from gpu_stand_ins import environment
from harness import BUILD, FIXTURES, ROOT, Case

SCRIPT = ROOT / "scripts/check-hardware"


class Test(Case):
    def check(self, *words: object, status: int = 0, **variables: object) -> tuple[str, str]:
        """What the script prints, and its report."""
        folder = self.folder()
        done = self.command(*words, "--mib", "4", status=status, env=variables, cwd=folder)
        return done.stdout, (folder / "yoke-hardware-report.txt").read_text(errors="replace")

    def assert_ran(self, text: str, plugin: str) -> None:
        for title in ("conformance", "kernels", "two ranks on one", "a rank beside a cpu rank"):
            self.assertRegex(text, f"pass +{plugin}: {title}")
        self.assertRegex(text, f"(pass|below target) +{plugin}: reduce against copy")

    def test_bad_usage_is_refused(self) -> None:
        for words in (["--mib"], ["--mib", "0"], ["--fast"], ["--build", self.folder()]):
            self.assert_has(self.command(SCRIPT, *words, status=2).stderr, words[-1])

    def test_a_plugin_without_a_device_fails_and_the_report_says_why(self) -> None:
        said, report = self.check(
            SCRIPT, "--build", BUILD, "no_driver", status=1, YOKE_PLUGIN_PATH=FIXTURES
        )
        self.assertRegex(said, "FAIL +no_driver has no device")
        self.assert_has(report, "libyoke_no_driver.so", "Summary")

    def test_a_check_that_runs_out_of_time_fails(self) -> None:
        said, report = self.check(SCRIPT, "--build", BUILD, "--seconds", "2", "sim", status=1)
        self.assertRegex(said, "FAIL +sim")
        self.assert_has(report, "no time to finish")

    def test_full_a_device_without_kernels_fails(self) -> None:
        env = environment("cuda") | {"STAND_IN_NO_KERNEL_IMAGE": "1", "STAND_IN_DEVICES": "1"}
        said, report = self.check(SCRIPT, "--build", BUILD, "cuda", status=1, YOKE_LOG="off", **env)
        for title in ("kernels against", "two ranks on one", "reduce against copy"):
            self.assertRegex(said, f"FAIL +cuda: {title}.*has no kernels")
        self.assertNotIn("GB/s", said)
        self.assert_has(report, "YOKE_CUDA_ARCHITECTURES")

    def test_full_a_hang_with_signals_on_is_reported_apart(self) -> None:
        env = environment("hip") | {"STAND_IN_QUEUES": "4", "STAND_IN_DEVICES": "1"}
        said, _ = self.check(SCRIPT, "--build", BUILD, "--deadline", "8", "hip", **env)
        self.assertRegex(said, "pass +hip: two ranks on one device, signals off")
        self.assertRegex(said, "hangs +hip: two ranks on one device, signals on\n.*other streams")

    def test_full_every_check_runs_on_the_stand_ins(self) -> None:
        env = environment("cuda", "hip")
        said, report = self.check(SCRIPT, "--build", BUILD, **env)
        for plugin in ("cuda", "hip"):
            self.assert_ran(said, plugin)
            self.assert_ran(report, plugin)
            self.assertRegex(said, f"pass +{plugin}: two ranks on two devices, signals on")
        self.assertRegex(said, "(pass|skipped) +cuda: PyTorch")
        self.assertNotIn("sim: ", said)
        self.assert_has(report, "CUDA stand-in", "copy.exact", "sum of two bf16")
        for program, figure in (("curand", "% of cuRAND"), ("nccl", "times NCCL's")):
            self.assertEqual(figure in report, (BUILD / f"bin/yoke_versus_{program}").exists())

    def test_full_a_pack_runs_with_no_library_of_the_build_machine(self) -> None:
        env = environment("cuda")
        folder = self.folder()
        self.command(SCRIPT, "--build", BUILD, "--pack", folder / "pack.tar.gz", "--small", "cuda")
        shutil.unpack_archive(folder / "pack.tar.gz", folder / "far away")
        root = folder / "far away/yoke-check"
        self.assertTrue(list(root.glob("lib/bundled/libcudart.so.*")))

        loads = folder / "loads"
        env |= {"LD_DEBUG": "files", "LD_DEBUG_OUTPUT": str(loads), "STAND_IN_DEVICES": "1"}
        said, _ = self.check(root / "check-hardware", **env)
        self.assert_ran(said, "cuda")
        self.assert_has(said, "come without cuRAND", "needs two devices")
        traces = [path.read_text() for path in folder.glob("loads.*")]
        ours = "".join(trace for trace in traces if "libyoke" in trace)
        loaded = {Path(path) for path in re.findall("calling init: (.*)", ours)}
        self.assertIn(root / "lib/yoke/libyoke_cuda.so", loaded)
        allowed = (root, Path(env["LD_LIBRARY_PATH"]))
        others = [path.name for path in loaded if not any(map(path.is_relative_to, allowed))]
        for name in others:
            self.assertRegex(name, r"^(ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so)")
