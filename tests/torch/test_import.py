"""The import with nothing set, on a machine with no accelerator."""

import sys
from pathlib import Path

import pytest
from programs import run

NOTHING_SET = {
    "YOKE_DEVICES": "",
    "YOKE_PLUGIN_PATH": "",
    "CUDA_VISIBLE_DEVICES": "",
    "HIP_VISIBLE_DEVICES": "-1",
    "OMP_NUM_THREADS": 1,
}
PROGRAMS = Path(__file__).with_name("import_programs.py")


@pytest.mark.parametrize(
    "check", ["other_programs_stay_the_same", "the_device_works", "an_accelerator_is_seen"]
)
def test_after_the_import(check):
    variables = dict(NOTHING_SET)
    if check == "an_accelerator_is_seen":
        del variables["YOKE_PLUGIN_PATH"]
    run(sys.executable, PROGRAMS, check, env=variables)
