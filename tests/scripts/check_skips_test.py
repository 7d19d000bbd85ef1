import sys

from harness import ROOT, Case

CHECK = (sys.executable, ROOT / "scripts/check_skips.py")
ONLY_UNDER_TSAN = "TSan has a thread that wakes by itself"
# These skip as tests/support/catch.cpp and a *_test.py do.
CTEST_FILE = """
add_test(passes true)
add_test(in_cpp echo "TEST SKIPPED: {in_cpp}")
add_test(in_python "{python}" -B -m unittest -v skipping)
set_tests_properties(in_cpp PROPERTIES SKIP_REGULAR_EXPRESSION "TEST SKIPPED")
set_tests_properties(in_python PROPERTIES SKIP_REGULAR_EXPRESSION "OK .skipped=")
"""
UNITTEST_FILE = """
import unittest
class Test(unittest.TestCase):
    test_it = lambda self: self.skipTest("{}")
"""


class Test(Case):
    def check(self, preset, in_cpp, in_python, status):
        folder = self.folder()
        tests = CTEST_FILE.format(in_cpp=in_cpp, python=sys.executable)
        (folder / "CTestTestfile.cmake").write_text(tests)
        (folder / "skipping.py").write_text(UNITTEST_FILE.format(in_python))
        self.command("ctest", "--output-junit", "report.xml", cwd=folder)
        return self.command(*CHECK, preset, folder / "report.xml", status=status).stdout

    def test_expected_skips_are_listed_with_their_reasons(self):
        said = self.check("tsan", ONLY_UNDER_TSAN, ONLY_UNDER_TSAN, status=0)
        self.assert_has(said, "2 tests skipped", f"expected: in_cpp: {ONLY_UNDER_TSAN}")
        self.assertNotIn("passes", said)

    def test_a_skip_for_an_undeclared_reason_fails(self):
        said = self.check("tsan", "it rains", ONLY_UNDER_TSAN, status=1)
        self.assert_has(said, "UNEXPECTED: in_cpp: it rains", "expected: in_python")
        said = self.check("tsan", ONLY_UNDER_TSAN, "it rains", status=1)
        self.assert_has(said, "expected: in_cpp", "UNEXPECTED: in_python: 'it rains'")

    def test_a_declared_skip_fails_where_its_condition_does_not_hold(self):
        said = self.check("release", ONLY_UNDER_TSAN, ONLY_UNDER_TSAN, status=1)
        self.assert_has(said, "UNEXPECTED: in_cpp", "UNEXPECTED: in_python")
