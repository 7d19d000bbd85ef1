import os

from harness import YOKE, Case


class Test(Case):
    def is_short_of(self, processors, ranks):
        """Whether the ranks of a job under a stand-in for the control groups say so."""
        if self.command("unshare", "-rm", "true", status=None).returncode != 0:
            self.skipTest("user namespaces are not allowed here")
        folder = self.folder()
        (folder / "cpu").mkdir()
        quota = round(processors * 100000)
        (folder / "cpu.max").write_text(f"{quota} 100000\n")
        (folder / "cpu/cpu.cfs_quota_us").write_text(f"{quota}\n")
        (folder / "cpu/cpu.cfs_period_us").write_text("100000\n")
        script = 'mount --rbind "$0" /sys/fs/cgroup && exec "$@"'
        job = (YOKE, "bench", "-n", str(ranks), "--sizes", "8", "-i", "2")
        done = self.command(
            "unshare", "-rm", "sh", "-c", script, folder, *job, env={"YOKE_LOG": "info"}
        )
        joins = [line for line in done.stderr.splitlines() if "joined as process" in line]
        self.assertEqual(len(joins), ranks)
        (answer,) = {"CPU quota" in line for line in joins}
        return answer

    def test_ranks_know_when_they_could_use_up_their_quota(self):
        self.assertTrue(self.is_short_of(0.5, ranks=2))
        self.assertFalse(self.is_short_of(2, ranks=2))
        processors = len(os.sched_getaffinity(0))
        self.assertEqual(self.is_short_of(1.5, ranks=2), processors > 1)
        self.assertEqual(self.is_short_of(2, ranks=3), processors > 2)
