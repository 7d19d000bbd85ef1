"""Builds relu.cpp, and shows that relu then no longer falls back on sim.

YOKE_SIM_DISABLE=programs YOKE_DEVICES=sim,cpu python samples/torch_operator/main.py
"""

from pathlib import Path

import torch
import torch_yoke
from torch.utils.cpp_extension import load

HERE = Path(__file__).resolve().parent


def show(when: str) -> None:
    for index in range(torch.get_device_module("yoke").device_count()):
        values = torch.tensor([-1.0, 2.0], device=f"yoke:{index}")
        torch_yoke.fallback_report(reset=True)
        result = values.relu().tolist()
        fallen = [row.operator for row in torch_yoke.fallback_report()]
        print(f"{when}, yoke:{index}: {result}; fell back: {fallen}")


show("before")
options = torch_yoke.extension_options()
# The source includes the header of sim's runtime.
options["extra_include_paths"].append(str(HERE.parents[1] / "plugins"))
load("sim_relu", [str(HERE / "relu.cpp")], is_python_module=False, **options)
show("after")
