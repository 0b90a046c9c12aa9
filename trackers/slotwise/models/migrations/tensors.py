"""Operations on named tensors that the migrations share."""

from collections.abc import Mapping, Sequence

import numpy as np

from slotwise.common.errors import SlotwiseError

Tensors = dict[str, np.ndarray]


class TensorSource:
    """One stored part. A migration must take each of its tensors, and may ask for no other."""

    def __init__(self, part_name: str, tensors: Tensors) -> None:
        self._part_name, self._tensors = part_name, dict(tensors)

    def __contains__(self, name: str) -> bool:
        return name in self._tensors

    def take(self, name: str) -> np.ndarray:
        if name not in self._tensors:
            raise SlotwiseError(
                f"{self._part_name}.safetensors lacks the tensor {name}; copy the whole directory again"
            )
        return self._tensors.pop(name)

    def take_renamed(self, prefixes: Mapping[str, str]) -> Tensors:
        """Takes all tensors whose names start with a key of `prefixes`, which its value replaces."""
        names = [name for name in self._tensors if name.startswith(tuple(prefixes))]
        return rename_prefixes({name: self.take(name) for name in names}, prefixes)

    def validate_exhausted(self) -> None:
        for name in self._tensors:
            raise SlotwiseError(
                f"{self._part_name}.safetensors has the unexpected tensor {name}; copy the directory again"
            )


def rename_prefixes(tensors: Mapping[str, np.ndarray], prefixes: Mapping[str, str]) -> Tensors:
    """The first prefix that matches a name is replaced."""
    renamed = {}
    for name, tensor in tensors.items():
        old = next((prefix for prefix in prefixes if name.startswith(prefix)), "")
        renamed[prefixes.get(old, "") + name.removeprefix(old)] = tensor
    return renamed


def stack_padded(tensors: Sequence[np.ndarray]) -> np.ndarray:
    """Stacks tensors after padding the end of each axis with zeros."""
    shape = np.max([tensor.shape for tensor in tensors], 0)
    return np.stack([np.pad(one, [(0, gap) for gap in shape - one.shape]) if one.ndim else one for one in tensors])
