import socket
import sys

from harness import ROOT, Case

ON_HOSTS = (sys.executable, ROOT / "scripts/on_hosts.py")
NOT_ALLOWED = 77


class Test(Case):
    def need_namespaces(self):
        done = self.command(*ON_HOSTS, "ranks", "0", "true", status=None)
        if done.returncode == NOT_ALLOWED:
            self.skipTest(done.stderr)

    def test_a_launcher_reaches_other_hosts_through_the_shell(self):
        self.need_namespaces()
        remote = (*ON_HOSTS, "shell", "host2", "uname -n;", "cat /sys/class/net/eth0/address")
        done = self.command(*ON_HOSTS, "--count-bytes", "launch", "3", *remote)
        self.assertEqual(done.stdout, "host2\n02:00:00:00:00:03\nsent 0 0 0\n")

    def test_a_failing_rank_is_named_and_is_never_taken_for_a_skip(self):
        self.need_namespaces()
        rank = f"exit $((YOKE_RANK * {NOT_ALLOWED}))"
        done = self.command(*ON_HOSTS, "ranks", "0,1", "sh", "-c", rank, status=1)
        self.assert_has(done.stderr, "rank 1", NOT_ALLOWED)

    def test_nothing_is_left_after_a_kill(self):
        self.need_namespaces()
        interfaces = socket.if_nameindex()
        daemon = "import os, signal; os.setsid(); print('up', flush=True); signal.pause()"
        job = self.start(*ON_HOSTS, "ranks", "1", sys.executable, "-c", daemon)
        self.assertEqual(self.read_line(job), "up")
        self.assertEqual(socket.if_nameindex(), interfaces)
        job.kill()
        self.wait_readable(job.stdout)
        self.assertEqual(job.stdout.read(1), b"", "the rank still holds its output")

    def test_it_says_so_where_namespaces_are_not_allowed(self):
        # A user whom the namespace doesn't map may make no further ones.
        if self.command("unshare", "--user", "true", status=None).returncode != 0:
            self.skipTest("user namespaces aren't allowed")
        words = ("unshare", "--user", *ON_HOSTS, "ranks", "0", "true")
        self.assert_has(self.command(*words, status=NOT_ALLOWED).stderr, "aren't allowed")

    def test_links_are_changed_only_within_a_job(self):
        self.assert_has(self.command(*ON_HOSTS, "mend", status=2).stderr, "within a job")
