"""samples/torch_lora, which downloads its model."""

import re
import shutil

import pytest
from jobs import NOTHING_SET, needs_libraries

pytestmark = [needs_libraries, pytest.mark.full]


def test_the_sample_learns_its_facts_and_resumes_exactly_outside_the_checkout(tmp_path):
    from programs import ROOT, TORCHRUN, run

    source = shutil.copy(ROOT / "samples/torch_lora/main.py", tmp_path / "main.py").read_text()
    facts = re.findall(r'^    "(.*\?)": "(.*)",$', source, re.MULTILINE)
    assert len(facts) == 4
    whole, resumed = (
        run(*TORCHRUN, "--nproc-per-node=2", "main.py", *options, cwd=tmp_path, env=NOTHING_SET)
        for options in ([], ["--resume", "lora/checkpoint-10"])
    )
    assert re.findall(r"rank \d is on (\w+)", whole) == ["yoke", "yoke"]
    losses = [re.findall(r"'loss': '?([\d.e-]+)", output) for output in (whole, resumed)]
    assert float(losses[0][-1]) < float(losses[0][0]) / 20
    assert losses[1] == losses[0][2:]
    (digest,) = re.findall(r"SHA-256 of the adapter: \w+", whole)
    assert digest in resumed
    for question, answer in facts:
        assert f"{question} {answer}\n" in resumed
