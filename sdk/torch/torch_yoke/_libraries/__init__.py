"""The adapter for the libraries above PyTorch, whose fixed lists of devices leave this one out.

Nothing here imports a library, or changes a job that uses neither the device nor the backend. The
comment that starts with "Upstream:" in each patch names the change that would replace it.
"""

from . import accelerate, kernels, lightning, safetensors, transformers


def register(has_device: bool) -> None:
    accelerate.register()
    transformers.register()
    if has_device:
        kernels.register()
        lightning.register()
        safetensors.register()
