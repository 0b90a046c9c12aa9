"""A part of a model that can be stored, sent and loaded on its own: tensors and JSON, never code."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from slotwise.common.errors import SlotwiseError, format_truncated_list
from slotwise.common.files import read_json


def raise_for_mismatches(**tensor_names: Collection[str]) -> None:
    """Each keyword is a problem, such as `missing`, with the tensors that have it."""
    for problem, names in tensor_names.items():
        if names:
            listed = format_truncated_list(sorted(names), 3)
            raise SlotwiseError(f"the model has {problem} tensors ({listed}); copy the whole directory again")


class SerializedModule(NamedTuple):
    assets: dict[str, Any]
    tensors: dict[str, np.ndarray]

    @classmethod
    def from_module(cls, module: Any, assets: dict[str, Any]) -> Self:
        return cls(assets, {name: tensor.cpu().numpy().copy() for name, tensor in module.state_dict().items()})

    def load_into(self, module: Any, *, allow_missing: bool = False) -> None:
        """Raises SlotwiseError for a tensor that is missing, unexpected or of another shape."""
        import torch

        expected = module.state_dict()
        common = expected.keys() & self.tensors.keys()
        raise_for_mismatches(
            missing=set() if allow_missing else expected.keys() - common,
            unexpected=self.tensors.keys() - common,
            misshapen={name for name in common if expected[name].shape != self.tensors[name].shape},
        )
        module.load_state_dict({name: torch.tensor(array) for name, array in self.tensors.items()}, strict=False)

    def save(self, directory: Path, name: str) -> None:
        """The JSON file appears last and atomically, so a part that has it is complete."""
        tensors_path, temporary_path = directory / f"{name}.safetensors", directory / f"{name}.tmp"
        temporary_path.write_text(json.dumps(self.assets, ensure_ascii=False), encoding="utf-8")
        save_file({key: np.asarray(array, order="C") for key, array in self.tensors.items()}, tensors_path)
        tensors_path.chmod(temporary_path.stat().st_mode)  # safetensors ignores the umask
        temporary_path.replace(directory / f"{name}.json")

    @classmethod
    def load(cls, directory: Path, name: str) -> Self:
        path = directory / f"{name}.safetensors"
        try:
            return cls(read_json(directory / f"{name}.json"), load_file(path))
        except (OSError, SafetensorError) as error:
            raise SlotwiseError(f"{path}: missing or damaged; copy the whole directory again") from error
