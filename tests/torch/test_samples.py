"""The samples, and the manual's Python."""

import re
import sys

import pytest
from programs import ROOT, TORCHRUN, run


def test_a_vendors_kernel_takes_an_operators_place_on_its_own_plugin(tmp_path):
    variables = {"YOKE_DEVICES": "sim,cpu", "TORCH_EXTENSIONS_DIR": tmp_path}
    output = run(sys.executable, ROOT / "samples/torch_operator/main.py", env=variables)
    assert re.findall(r"(\w+), yoke:(\d): \[0.0, 2.0\]; fell back: \[(.*)\]", output) == [
        ("before", "0", "'aten::relu'"),
        ("before", "1", "'aten::relu'"),
        ("after", "0", ""),
        ("after", "1", "'aten::relu'"),
    ]
    assert "Overriding" not in output


def test_fine_tuning_on_sim_and_the_minimal_plugin_has_the_losses_of_gloo():
    pytest.importorskip("transformers", reason="only the newest PyTorch has it installed")

    def losses(*options):
        words = (*TORCHRUN, "--nproc-per-node=2", ROOT / "samples/torch_finetune/main.py", *options)
        output = run(*words, "--steps=3", "--tokens=32", env={"YOKE_DEVICES": "sim,minimal"})
        return [float(loss) for loss in re.findall(r"^step \d: loss (\S+)", output, re.MULTILINE)]

    expected = losses("--backend=gloo", "--device=cpu")
    assert len(expected) == 3
    assert losses() == pytest.approx(expected, rel=0, abs=1e-4)


def test_the_manuals_python_runs(tmp_path):
    blocks = [
        block
        for page in ("README.md", "docs/pytorch.md")
        for block in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    ]
    (tmp_path / "train.py").write_text("".join(blocks[1:]) + "dist.destroy_process_group()\n")
    (tmp_path / "readme.py").write_text(blocks[0])
    run(*TORCHRUN, "--nproc-per-node=2", "readme.py", cwd=tmp_path)
    assert "waiting for" in run(*TORCHRUN, "--nproc-per-node=2", "train.py", cwd=tmp_path)
