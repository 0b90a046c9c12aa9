"""The model and optimizer state of a 0.2.0 checkpoint, converted for today's model of the same bundle."""

import re
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

from slotwise.models.bundle import Bundle
from slotwise.models.migrations import migrate_state_dict
from slotwise.models.module import Model

BUFFER_NAME = re.compile(r"(.*\.(values|calibration))|centre|spread|sharpness|familiarity\..*")


def migrate_weights(bundle: Bundle, model: Model, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Returns a state dict for `model`, which was built from the untrained `bundle`."""
    migrated = migrate_state_dict(bundle, {name: tensor.numpy() for name, tensor in weights.items()})
    tensors = {name: torch.tensor(array) for name, array in migrated.items()}
    # The prototypes of the concept learner are fitted after training, and their number is not known before.
    return tensors | {name: one for name, one in model.state_dict().items() if name == "ood_detector.prototypes"}


def migrate_optimizer_state(
    bundle: Bundle, model: Model, weights: Mapping[str, Tensor], optimizer: Mapping[str, Any]
) -> dict[Tensor, dict[str, Tensor]]:
    """Returns AdamW's state for each parameter of `model`. `weights` and `optimizer` are the checkpoint's."""
    indices = _find_optimizer_indices(bundle, weights)
    moments = {}
    for moment in ("exp_avg", "exp_avg_sq"):
        named = {
            name: optimizer["state"][indices[name]][moment] if indices.get(name) in optimizer["state"] else 0 * tensor
            for name, tensor in weights.items()
        }
        moments[moment] = migrate_weights(bundle, model, named)
    step = next(iter(optimizer["state"].values()))["step"]
    return {
        parameter: {"step": step.clone().to(parameter.device)}
        | {moment: tensors[name].to(parameter.device) for moment, tensors in moments.items()}
        for name, parameter in model.named_parameters()
    }


def _find_optimizer_indices(bundle: Bundle, weights: Mapping[str, Tensor]) -> dict[str, int]:
    """0.2.0 numbered distinct parameters in groups of equal learning rate and weight decay, in order of appearance."""
    config = bundle.config
    groups: dict[tuple[float, float], dict[int | str, list[str]]] = {}
    for name, tensor in weights.items():
        if not BUFFER_NAME.fullmatch(name):
            rate = config["encoder_rate"] if name.startswith("encoder.transformer.") else config["learning_rate"]
            group = groups.setdefault((rate, config["weight_decay"] if tensor.dim() > 1 else 0), {})
            group.setdefault(tensor.data_ptr() if tensor.numel() else name, []).append(name)
    parameters = [aliases for group in groups.values() for aliases in group.values()]
    return {name: index for index, aliases in enumerate(parameters) for name in aliases}
