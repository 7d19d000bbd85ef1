"""What scripts/check_skips.py makes of pytest's reports."""

import sys

import pytest
from programs import ROOT, run


@pytest.mark.parametrize(
    "source",
    [
        "def test_it(): pytest.skip(REASON)",
        "def test_it(): pytest.xfail(REASON)",
        "pytest.importorskip('absent', reason=REASON)",
    ],
    ids=["in a test", "as a known failure", "of a whole file"],
)
def test_a_skip_fails_unless_it_is_expected(source, tmp_path):
    reason = "only the newest PyTorch has it installed"
    (tmp_path / "test_it.py").write_text(f"import pytest\nREASON = {reason!r}\n{source}\n")
    words = (sys.executable, "-m", "pytest", "--junitxml=report.xml")
    run(*words, cwd=tmp_path, status=None, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1})
    check = (sys.executable, ROOT / "scripts/check_skips.py")
    assert reason in run(*check, "old-torch", tmp_path / "report.xml")
    assert "UNEXPECTED" in run(*check, "torch", tmp_path / "report.xml", status=1)
