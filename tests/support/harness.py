"""What the tests of commands share."""

import os
import select
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["YOKE_BUILD"])
YOKE = str(BUILD / "bin/yoke")
SAMPLE = str(BUILD / "bin/all_reduce")
FIXTURES = BUILD / "tests/fixtures/plugins"
DEADLINE = 300
os.environ.setdefault("YOKE_CACHE_DIR", str(BUILD / "cache"))


def label(name):
    """Marks a test or its class for tests/register.cmake, which reads this from the source."""
    return lambda marked: marked


class Case(unittest.TestCase):
    def folder(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        return Path(temporary.name)

    def command(self, *words, status=0, env=None, deadline=DEADLINE, **options):
        """Runs it to the end and checks its exit status."""
        options.setdefault("text", True)
        options.setdefault("stdout", subprocess.PIPE)
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        variables = os.environ | {name: str(value) for name, value in (env or {}).items()}
        done = subprocess.run(
            words, stderr=subprocess.PIPE, timeout=deadline, env=variables, **options
        )
        if status is not None:
            self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}\n{done.stderr}")
        return done

    def start(self, *words, **options):
        options.setdefault("stdin", subprocess.DEVNULL)
        options.setdefault("stdout", subprocess.PIPE)
        process = subprocess.Popen(words, bufsize=0, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_readable(self, descriptor):
        self.assertTrue(select.select([descriptor], [], [], DEADLINE)[0], "nothing came")

    def read_line(self, process):
        self.wait_readable(process.stdout)
        return process.stdout.readline().decode().strip()

    def assert_has(self, text, *words):
        for word in words:
            self.assertIn(str(word), text)
