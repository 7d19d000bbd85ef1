"""What libraries do with a device's generators."""

import pytest
import torch
import torch_yoke  # noqa: F401


def draw(device, generator=None):
    return torch.rand(8, device=device, generator=generator).tolist()


def test_an_offset_returns_to_a_point_of_the_sequence(device):
    draw(device)
    offset = torch.yoke._get_rng_state_offset(device)
    expected = draw(device)
    assert torch.yoke._get_generator(device).get_offset() > offset
    torch.yoke._set_rng_state_offset(offset, str(device))
    assert draw(device) == expected


def test_a_forked_sequence_leaves_the_outer_one_alone(device):
    states = torch.yoke.random.get_rng_state_all()
    with torch.random.fork_rng([device], device_type="yoke"):
        expected = draw(device)
    assert draw(device) == expected
    torch.yoke.random.set_rng_state_all(states)
    assert draw(device) == expected


def test_a_graphsafe_state_is_shared_and_a_cloned_one_is_not(device):
    default = torch.yoke.default_generators[device.index]
    other = torch.Generator(device).manual_seed(5)
    clone = other.clone_state()
    own, before = default.graphsafe_get_state(), default.get_state()
    default.graphsafe_set_state(other)
    try:
        first = draw(device)
    finally:
        default.graphsafe_set_state(own)
    assert default.get_state().equal(before)
    assert [first, draw(device, other)] == [draw(device, clone), draw(device, clone)]
    with pytest.raises(RuntimeError, match="cpu"):
        default.graphsafe_set_state(torch.Generator())
