"""Follows docs/writing-a-plugin.md from an installed copy, as a new user would."""

import os
import re

from harness import BUILD, ROOT, Case


class Test(Case):
    def setUp(self):
        self.work = self.folder()
        prefix = self.work / "an install"
        self.command("cmake", "--install", BUILD, "--prefix", prefix)
        self.yoke = prefix / "bin/yoke"
        self.env = {"PATH": f"{prefix / 'bin'}:{os.environ['PATH']}"}
        # The largest rules fill 4 GiB from malloc, which is several times faster in huge pages.
        self.env["GLIBC_TUNABLES"] = "glibc.malloc.hugetlb=1"

    def shell(self, script, **options):
        return self.command("bash", "-ec", script, cwd=self.work, env=self.env, **options)

    def test_the_guide_works_step_by_step(self):
        guide = (ROOT / "docs/writing-a-plugin.md").read_text()
        source = self.work / "acme/acme.c"
        outputs = []
        for language, block in re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL):
            if language == "sh":
                outputs.append(self.shell(block).stdout)
            elif language == "diff":
                lines = [line + "\n" for line in block.splitlines()]
                old = "".join(line[1:] or "\n" for line in lines if line[0] != "+")
                new = "".join(line[1:] or "\n" for line in lines if line[0] != "-")
                self.assertIn(old, source.read_text())
                source.write_text(source.read_text().replace(old, new))
        text = "".join(outputs)
        self.assertRegex(outputs[0], r"default used +kernel\.fill")
        self.assertRegex(text, r"pass +kernel\.fill")
        self.assertRegex(text, r"pass +random\.distributions")
        self.assert_has(text, "acme:0", "wrong elements: 0 OK")

    def test_a_new_project_in_cpp_builds_with_yoke_off_the_path(self):
        self.command(self.yoke, "new", "class", "--language", "c++", cwd=self.work)
        self.command("cmake", "-GNinja", "-S", "class", "-B", "out", cwd=self.work)
        self.command("cmake", "--build", "out", cwd=self.work)
        words = ("conform", "out/libyoke_class.so", "--rule", "load,copy,whole")
        self.assert_has(
            self.command(self.yoke, *words, cwd=self.work).stdout, "class:0", "0 failed"
        )

    def test_new_refuses_a_bad_name_and_overwrites_nothing(self):
        for name in ("Acme", "../up", "a-b", ""):
            self.assert_has(self.shell(f"yoke new '{name}'", status=1).stderr, "a-z, 0-9 and _")
        self.shell("yoke new acme; echo mine >acme/acme.c; touch file")
        self.assert_has(self.shell("yoke new acme", status=1).stderr, "not empty")
        self.assert_has(self.shell("yoke new file", status=1).stderr, "exists")
        self.assertEqual((self.work / "acme/acme.c").read_text(), "mine\n")
