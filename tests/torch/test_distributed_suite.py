"""PyTorch's own distributed_test.py, as distributed_suite.py sets it up."""

import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import torch
from programs import run

# It asks whether the backend's name is "gloo".
NAME_TEST = "test_ddp_logging_data_cpu"
# All that Gloo passes, with the PyTorch that CI installs. The second test compares them one by one.
LEAST = 89

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(
        torch.__version__ < "2.14", reason="this PyTorch lets nothing stand in under Gloo's name"
    ),
]


def outcomes(folder, **variables):
    suite = Path(__file__).with_name("distributed_suite.py")
    words = (
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--noconftest",
        "-pno:cacheprovider",
        "--tb=short",
    )
    variables |= {
        "BACKEND": "gloo",
        "WORLD_SIZE": 3,
        "YOKE_DEVICES": "",
        "YOKE_PLUGIN_PATH": "",
        "OMP_NUM_THREADS": 1,
    }
    log = run(
        *words,
        f"--junitxml={folder}/results.xml",
        suite,
        env=variables,
        status=None,
        timeout=1800,
        cwd=folder,
    )
    cases = list(ElementTree.parse(folder / "results.xml").iter("testcase"))

    def names(*tags):
        return {case.get("name") for case in cases if any(part.tag in tags for part in case)}

    failed = names("failure", "error")
    return {case.get("name") for case in cases} - failed - names("skipped"), failed, log


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    return outcomes(tmp_path_factory.mktemp("yoke"))


def test_pytorchs_distributed_tests_pass(ours):
    passed, failed, log = ours
    print(f"{len(passed)} of PyTorch's distributed tests pass")
    # If that one passed, Gloo itself would have been tested.
    assert failed == {NAME_TEST}, log
    assert len(passed) >= LEAST


def test_they_are_all_that_gloo_passes(ours, tmp_path):
    passed, _, log = outcomes(tmp_path, REAL_GLOO=1)
    assert passed - ours[0] == {NAME_TEST}, log
