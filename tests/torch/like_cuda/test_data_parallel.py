"""nn.DataParallel over the devices of several plugins."""

import copy

import pytest
import torch
import torch_yoke  # noqa: F401
from torch import nn
from torch.testing import assert_close


@pytest.mark.parametrize("source", ["cpu", "yoke:1"])
@pytest.mark.parametrize("rows", [7, 2])
def test_outputs_and_gradients_are_those_of_one_device(source, rows):
    plain = nn.Sequential(nn.Linear(4, 4), nn.BatchNorm1d(4).eval(), nn.Linear(4, 2))
    parallel = nn.DataParallel(copy.deepcopy(plain).to("yoke:1"), [1, 0, 2], output_device=3)
    x, found = torch.randn(rows, 4), []
    for model, device in ((plain, "cpu"), (parallel, source)):
        own = x.to(device, copy=True).requires_grad_()
        output = model(own)
        output.square().sum().backward()
        found.append([output, own.grad, *(parameter.grad for parameter in model.parameters())])
    assert output.device == torch.device("yoke:3")
    assert_close(*found, check_device=False, atol=1e-5, rtol=1e-4)
