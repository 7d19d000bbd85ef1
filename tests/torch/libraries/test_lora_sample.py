"""samples/torch_lora, outside the checkout. It downloads its model."""

import re
import shutil

import pytest
from jobs import NOTHING_SET, needs_libraries

pytestmark = [needs_libraries, pytest.mark.full]


def test_the_sample_learns_its_facts_and_resumes_exactly_from_the_wheel(tmp_path):
    from portable_wheel import install_wheel
    from programs import ROOT, TORCHRUN, python, run

    source = shutil.copy(ROOT / "samples/torch_lora/main.py", tmp_path / "main.py").read_text()
    facts = re.findall(r'^    "(.*\?)": "(.*)",$', source, re.MULTILINE)
    assert len(facts) == 4
    (block,) = re.findall(
        r"```sh\n(.*?)```", (ROOT / "docs/pytorch-libraries.md").read_text(), re.S
    )
    commands = [line.split()[1:] for line in block.splitlines() if line.startswith("torchrun")]
    variables = NOTHING_SET | install_wheel(tmp_path / "site")
    found = python("import torch_yoke; print(torch_yoke.__file__)", env=variables)
    assert found.startswith(f"{tmp_path}/site/")
    whole, resumed = (run(*TORCHRUN, *words, cwd=tmp_path, env=variables) for words in commands)
    assert re.findall(r"rank \d is on (\w+)", whole) == ["yoke", "yoke"]
    losses = [re.findall(r"'loss': '?([\d.e-]+)", output) for output in (whole, resumed)]
    assert float(losses[0][-1]) < float(losses[0][0]) / 20
    assert losses[1] == losses[0][2:]
    (digest,) = re.findall(r"SHA-256 of the adapter: \w+", whole)
    assert digest in resumed
    for question, answer in facts:
        assert f"{question} {answer}\n" in resumed
