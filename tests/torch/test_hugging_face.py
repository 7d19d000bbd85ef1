"""Hugging Face's Trainer on the device, on the backend, and beside both."""

import sys
from pathlib import Path

import pytest
from programs import TORCHRUN, run

pytest.importorskip("accelerate", reason="only the newest PyTorch has it installed")

PROGRAMS = Path(__file__).with_name("trainer_programs.py")
NOTHING_SET = {"YOKE_DEVICES": "", "YOKE_PLUGIN_PATH": "", "CUDA_VISIBLE_DEVICES": ""}


def test_replicas_stay_equal_and_resume_exactly(tmp_path):
    words = (*TORCHRUN, "--nproc-per-node=2", PROGRAMS, "on_two_ranks", tmp_path)
    run(*words, env={"YOKE_DEVICES": "sim:0,sim:1"})


def test_ranks_refuse_to_train_alone_if_the_device_is_named_after_the_arguments(tmp_path):
    words = (*TORCHRUN, "--nproc-per-node=2", PROGRAMS, "named_after_the_arguments", tmp_path)
    run(*words, env=NOTHING_SET)


def test_one_process_uses_the_device_only_if_it_is_named_and_the_versions_suit(tmp_path):
    run(
        sys.executable,
        PROGRAMS,
        "alone",
        tmp_path,
        env=NOTHING_SET | {"OMP_NUM_THREADS": 1, "HF_HUB_OFFLINE": 1},
    )
