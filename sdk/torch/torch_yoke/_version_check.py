"""Refuses a PyTorch other than the one that the package was built for, before any of it loads."""

from pathlib import Path

import torch

_record = Path(__file__).with_name("built_for.txt")
if not _record.exists():
    raise ImportError(
        f"{_record.parent} has only torch_yoke's sources. "
        "Run `pip install --no-build-isolation .` in Yoke's checkout, and import that."
    )
if (_built_for := _record.read_text().strip()) != str(torch.__version__):
    raise ImportError(
        f"torch_yoke was built for PyTorch {_built_for}, but this is {torch.__version__}. Build it "
        "again: `pip install --no-build-isolation --no-cache-dir .` in Yoke's checkout."
    )
