"""DLPack, for each kind of memory."""

import numpy as np
import pytest
import torch
import torch_yoke  # noqa: F401
import vendors
from programs import python
from torch.utils.dlpack import DLDeviceType, from_dlpack, to_dlpack


def test_numpy_shares_memory_that_the_host_can_address():
    tensor = torch.arange(12.0, device="yoke:0").reshape(3, 4)[1:, ::2]
    assert tensor.__dlpack_device__() == (DLDeviceType.kDLCPU, 0)
    array, copied = np.from_dlpack(tensor), np.from_dlpack(tensor, copy=True)
    tensor += 1
    del tensor
    torch.zeros(12, device="yoke:0")
    assert array.tolist() == [[5, 7], [9, 11]]
    assert copied.tolist() == [[4, 6], [8, 10]]


def test_other_memory_reaches_numpy_only_as_a_copy():
    tensor = torch.arange(3, device="yoke:1")
    assert tensor.__dlpack_device__() == (DLDeviceType.kDLExtDev, 1)
    assert np.from_dlpack(tensor, device="cpu").tolist() == [0, 1, 2]
    with pytest.raises(BufferError, match="only be copied"):
        np.from_dlpack(tensor, device="cpu", copy=False)
    with pytest.raises((BufferError, RuntimeError), match="device"):
        np.from_dlpack(tensor)


class Subclass(torch.Tensor):
    pass


def test_pytorch_gets_its_tensor_back_on_the_device(device):
    tensor = torch.zeros(2, 3, device=device).t()
    for number, source in enumerate((tensor, to_dlpack(tensor)), 1):
        back = from_dlpack(source)
        back += 1
        assert (back.device, back.stride()) == (device, tensor.stride())
        assert tensor.sum().item() == 6 * number
    with torch.device(device):
        assert from_dlpack(tensor.as_subclass(Subclass)).device == device
    assert torch.from_dlpack(tensor, device="cpu").is_cpu
    assert torch.from_dlpack(tensor, copy=True).data_ptr() != tensor.data_ptr()
    with pytest.raises(BufferError, match="gradient"):
        from_dlpack(tensor.requires_grad_())


@pytest.mark.full
def test_gpu_memory_has_its_vendors_type():
    script = """if True:
        import ctypes, torch, torch_yoke
        get = ctypes.pythonapi.PyCapsule_GetPointer
        get.restype, get.argtypes = ctypes.c_void_p, [ctypes.py_object, ctypes.c_char_p]
        for device in ("yoke:0", "yoke:1"):
            tensor = torch.ones(2, device=device)
            capsule = tensor.__dlpack__(stream=None)
            assert torch.accelerator.current_stream(device).query()
            start = get(capsule, b"dltensor")
            assert ctypes.c_void_p.from_address(start).value == tensor.data_ptr()
            in_capsule = (ctypes.c_int * 2).from_address(start + 8)
            print(*map(int, tensor.__dlpack_device__()), *in_capsule)
    """
    assert python(script, env=vendors.environment("cuda", "hip")) == "2 0 2 0\n10 0 10 0\n"
