"""Devices: their fastest precision, and the transfer of a batch."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn

from slotwise.common.errors import SlotwiseError

ALIGNMENT_BYTES = 16


def resolve_device(name: str | torch.device) -> torch.device:
    try:
        device = torch.device(name)
    except RuntimeError:
        device = None
    if device is None or device.type not in ("cpu", "cuda"):
        raise SlotwiseError(f"unknown device {name!r}; use cpu, cuda or cuda:N")
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise SlotwiseError(
            f"device {name}: PyTorch finds {torch.cuda.device_count()} GPUs; check the driver, or use cpu"
        )
    return device


def get_default_device() -> str:
    """In a Ray worker, PyTorch finds only the GPUs that the worker reserved."""
    return "cuda" if torch.cuda.is_available() else "cpu"


def get_autocast_dtype(device: torch.device) -> torch.dtype:
    """Returns half precision on a GPU. On a CPU, bfloat16 is used only where it is native, since emulation is slow."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16", False) else torch.float32


def create_autocast(device: torch.device, enabled: bool) -> torch.autocast:
    enabled = enabled and (dtype := get_autocast_dtype(device)) != torch.float32
    return torch.autocast(device.type, dtype if enabled else None, enabled)


def move_to_device(arrays: Mapping[str, np.ndarray], device: str | torch.device) -> dict[str, Tensor]:
    """For a GPU, all arrays go into one pinned buffer, which takes one asynchronous copy.

    Arrays of Python objects stay on the host, and are omitted.
    """
    arrays = {name: array for name, array in arrays.items() if array.dtype != object}
    tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
    if str(device) == "cpu":
        return tensors
    offsets = np.cumsum([0, *(-(-array.nbytes // ALIGNMENT_BYTES) * ALIGNMENT_BYTES for array in arrays.values())])
    regions = [
        slice(offset, offset + array.nbytes) for offset, array in zip(offsets.tolist(), arrays.values(), strict=False)
    ]
    host = torch.empty(int(offsets[-1]), dtype=torch.uint8, pin_memory=True)
    for region, array in zip(regions, arrays.values(), strict=True):
        host.numpy()[region] = array.ravel().view(np.uint8)
    buffer = host.to(device, non_blocking=True)
    return {
        name: buffer[region].view(tensor.dtype).view(tensor.shape)
        for region, (name, tensor) in zip(regions, tensors.items(), strict=True)
    }


class Dropout(nn.Dropout):
    """On a CPU, PyTorch's own dropout draws its mask several times more slowly than `rand` does."""

    def forward(self, inputs: Tensor) -> Tensor:
        if not (self.training and self.p):
            return inputs
        if not inputs.is_cpu:
            return super().forward(inputs)
        return inputs * torch.rand_like(inputs, dtype=torch.float32).ge_(self.p).div_(1 - self.p)
