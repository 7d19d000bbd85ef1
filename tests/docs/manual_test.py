"""Runs the manual's commands as they are written, and checks what it lists."""

import os
import re
import sys

import gpu_stand_ins
import khronos
from harness import BUILD, ROOT, SAMPLE, Case, label
from manual import PAGES, blocks

# This file runs the commands of the other pages, package/install_test.py all C++, and
# torch/test_samples.py all Python.
RUN_ELSEWHERE = {
    "README.md": "package/clean_root_test.py",
    "docs/install.md": "package/clean_root_test.py",
    "docs/writing-a-plugin.md": "package/guide_test.py",
    "docs/guide/memory.md": "package/guide_test.py",
    "docs/guide/streams.md": "package/guide_test.py",
    "docs/guide/kernels.md": "package/guide_test.py",
    "docs/guide/sharing.md": "package/guide_test.py",
    "docs/guide/programs.md": "package/guide_test.py",
    "docs/guide/shipping.md": "package/shipping_test.py",
    "docs/pytorch.md": "torch/package/test_package.py",
    "docs/pytorch-libraries.md": "torch/libraries/test_lora_sample.py",
    "docs/operators.md": "torch/test_samples.py",
}


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


class Test(Case):
    def setUp(self):
        """A folder that looks like the checkout, with `program` and `mpiexec` on the path."""
        self.stage = self.folder()
        (self.stage / "build").mkdir()
        (self.stage / "build/release").symlink_to(BUILD)
        (self.stage / "scripts").symlink_to(ROOT / "scripts")
        (self.stage / "program").symlink_to(SAMPLE)
        launcher = self.stage / "mpiexec"
        launcher.write_text(
            '#!/bin/sh\nexec mpiexec.mpich -launcher fork -hosts 127.0.0.1 -iface lo "$@"'
        )
        launcher.chmod(0o755)

    def shell(self, script, env=None, **options):
        env = {"PATH": f"{BUILD / 'bin'}:{self.stage}:{os.environ['PATH']}"} | (env or {})
        options.setdefault("cwd", self.stage)
        return self.command("bash", "-ec", script, env=env, deadline=1500, **options).stdout

    def run_page(self, page, env=None, **options):
        return self.shell("".join(blocks(page, "sh")), env, **options)

    def test_every_block_has_a_test(self):
        for page in PAGES:
            languages = set(re.findall(r"^```(\w+)", (ROOT / page).read_text(), re.MULTILINE))
            self.assertLessEqual(languages, {"sh", "c", "cpp", "python", "jsonc", "text"})
            for language in languages & {"sh", "c", "python", "jsonc"}:
                test = RUN_ELSEWHERE.get(page, "docs/manual_test.py")
                test = "torch/test_samples.py" if language == "python" else test
                self.assertIn(f'"{page}"', (ROOT / "tests" / test).read_text())

    def test_every_link_leads_somewhere_and_the_readme_lists_every_page(self):
        for page in PAGES:
            text = re.sub(r"```.*?```", "", (ROOT / page).read_text(), flags=re.DOTALL)
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
                target = (ROOT / page).parent / file if file else ROOT / page
                self.assertTrue(target.exists(), f"{page} links to {file}")
                if anchor:
                    self.assertIn(anchor, anchors_of(target), page)
        self.assert_has((ROOT / "README.md").read_text(), *(f"]({page})" for page in PAGES[1:]))

    def test_the_reference_has_exactly_the_headers_hooks(self):
        layout = (ROOT / "tests/compatibility/hooks_layout.txt").read_text()
        hooks = re.findall(r"^Yoke\w+\.(\w+): .*\(\*\)", layout, re.MULTILINE)
        rows = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/hooks.md").read_text(), re.MULTILINE)
        self.assertCountEqual(re.findall(r"`([a-z_]+)`", " ".join(rows)), hooks)

    def test_the_chart_shows_the_published_times(self):
        chart = self.command(sys.executable, ROOT / "benchmarks/chart.py").stdout
        self.assertEqual(chart, (ROOT / "docs/all_reduce.svg").read_text())

    def test_the_stored_files_that_it_shows_open(self):
        fixture = (ROOT / "tests/random/version_1.generator").read_text()
        self.assertEqual(blocks("docs/random.md", "text"), [fixture])
        (settings,) = blocks("docs/training.md", "jsonc")
        (self.stage / "settings").write_text(settings)
        self.assert_has(self.shell("train_fashion --epochs 1 --callbacks settings"), "all layers")

    def test_tracing(self):
        self.run_page("docs/tracing.md")
        self.assert_has((self.stage / "trace.json").read_text(), '"all_reduce"')

    def test_launchers(self):
        self.assertEqual(self.run_page("docs/launchers.md").count("1000000 sums are 10"), 4)

    @label("full")
    def test_cuda_and_hip(self):
        gpu_stand_ins.environment("cuda")
        self.assert_has(self.run_page("docs/cuda-and-hip.md"), " 0 failed")

    @label("full")
    def test_level_zero(self):
        output = self.run_page("docs/level-zero.md", khronos.level_zero_environment())
        self.assert_has(output, " 0 failed", "sums are 3", "level_zero:1")

    @label("full")
    def test_opencl(self):
        output = self.run_page("docs/opencl.md", khronos.opencl_environment())
        self.assert_has(output, " 0 failed", "sums are 3")

    @label("full")
    def test_training(self):
        output = self.run_page("docs/training.md", status=137)
        self.assertEqual(output.count("test accuracy: 0.8"), 4)

    @label("full")
    def test_check_hardware(self):
        env = gpu_stand_ins.environment("cuda") | {"STAND_IN_DEVICES": "1"}
        # scripts/hardware_pack_test.py runs the page's other commands, with every check.
        block = blocks("docs/check-hardware.md", "sh")[0]
        output = self.shell(block.partition("#")[0].rstrip() + " --only kernels", env)
        self.assertRegex(output, "pass +cuda: kernels")

    @label("full")
    def test_performance(self):
        # A target may be missed beside other tests.
        output = self.run_page("docs/performance.md", cwd=ROOT, status=None)
        self.assert_has(output, "Open MPI", "MPICH", "floor", "all_reduce, own buffers")
