"""Which binaries the import chooses, with a module of one line in PyTorch's place."""

import shutil
import sys

import pytest
from programs import ROOT, run


@pytest.fixture
def import_with(tmp_path):
    package = tmp_path / "torch_yoke"
    for minor in ("2.11", "2.16"):
        (package / "for_torch" / minor).mkdir(parents=True)
        (package / "for_torch" / minor / "_C.py").write_text(f"print('loaded {minor}')")
    (package / "__init__.py").write_text("from . import _version_check, _C")
    shutil.copy(ROOT / "sdk/torch/torch_yoke/_version_check.py", package)

    def import_with(version, status=0):
        (tmp_path / "torch.py").write_text(f"__version__ = {version!r}")
        return run(sys.executable, "-SBc", "import torch_yoke", cwd=tmp_path, status=status)

    return import_with


@pytest.mark.parametrize("version", ["2.11.0", "2.11.3+cpu", "2.16.0+cu130", "2.16.1+rocm7.2"])
def test_every_variant_and_patch_release_gets_the_binaries_of_its_minor(import_with, version):
    assert import_with(version) == f"loaded {version[:4]}\n"


@pytest.mark.parametrize("version", ["2.1.1", "2.12.0", "2.16.0.dev20260901+cpu", "2.16.0a0+git1"])
def test_another_minor_or_a_pre_release_is_refused_by_name(import_with, version):
    output = import_with(version, status=1)
    assert "ImportError" in output and f"PyTorch 2.11 and 2.16, but this is {version}." in output
    assert "loaded" not in output


def test_the_sources_alone_say_how_to_install(import_with, tmp_path):
    shutil.rmtree(tmp_path / "torch_yoke/for_torch")
    assert "has only torch_yoke's sources. Run `pip install" in import_with("2.16.0", status=1)
