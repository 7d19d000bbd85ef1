"""The README's and the install guide's commands, on a new Debian with no CUDA toolkit."""

import os
import platform
import re
import shutil

from harness import ROOT, Case, label
from manual import blocks

# Mounts and processes end with the namespaces.
ENTER = """
mount --bind "$0" "$0"
mount --rbind /dev "$0/dev"
mount --rbind /sys "$0/sys"
mount -t proc proc "$0/proc"
cd "$0"
pivot_root . mnt
umount -l /mnt
cd /yoke
exec env -i HOME=/root PATH=/usr/local/bin:/usr/bin:/usr/sbin LANG=C.UTF-8 CI=true bash -ec "$1"
"""


def commands_of(page):
    """The portable wheel has a root of its own, in tests/torch/package."""
    return "".join(block for block in blocks(page, "sh") if "scripts/wheel" not in block)


class Test(Case):
    @label("full")
    def test_the_readmes_commands_work_in_a_clean_root(self):
        if os.geteuid() != 0 or not shutil.which("debootstrap"):
            self.skipTest("this needs root, and scripts/setup packages")
        root = self.folder()
        root.chmod(0o755)
        release = platform.freedesktop_os_release()["VERSION_CODENAME"]
        self.command("debootstrap", "--variant=minbase", release, root, deadline=900)
        shutil.copy("/etc/hosts", root / "etc")
        self.command("git", "clone", "--quiet", "--no-hardlinks", ROOT, root / "yoke")

        def shell(script):
            unshare = ("unshare", "--mount", "--pid", "--fork", "--kill-child")
            return self.command(*unshare, "bash", "-ec", ENTER, root, script, deadline=3000).stdout

        output = shell(commands_of("README.md"))
        self.assert_has(output, "cpu:0", "wrong elements: 0 OK", "100% tests passed")
        self.assertFalse((root / "yoke/build/release/lib/yoke/libyoke_cuda.so").exists())
        print(*re.findall(r"^.*(?:tests passed|\(Skipped\)).*$", output, re.MULTILINE), sep="\n")
        output = shell(commands_of("docs/install.md"))
        self.assertEqual(output.count("1000000 of 1000000 sums are 3"), 2)
        self.assertTrue(list(root.glob("yoke/yoke-*.tar.gz")))
