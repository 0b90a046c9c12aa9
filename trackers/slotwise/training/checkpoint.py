"""Everything that training needs to resume, in one file. Loading it runs no stored code."""

import io
import pickle
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.models.bundle import Bundle
from slotwise.models.migrations.checkpoint import migrate_optimizer_state, migrate_weights
from slotwise.models.module import Model

CHECKPOINT_FORMAT = 2
CHECKPOINT_FILE = "checkpoint.pt"


@dataclass
class TrainerState:
    examples_seen: int = 0  # over all epochs and workers; this is the data loader's position
    epoch_loss: float = 0.0  # summed over the examples of the current epoch
    history: list[dict[str, float]] = field(default_factory=list)  # the metrics of each finished epoch
    best_scores: dict[str, float] = field(default_factory=dict)
    best_weights: dict[str, Tensor] = field(default_factory=dict)
    last_improved_epoch: int = 0


@dataclass
class Checkpoint:
    state: TrainerState
    weights: dict[str, Tensor]
    optimizer_state: dict[int, dict[str, Tensor]]  # by the index of a parameter in `model.list_parameter_groups()`
    scaler: dict[str, Any]
    rng_states: list[tuple[Tensor, Tensor | None]]  # of each worker: the CPU's, and the GPU's if it has one

    def save(self, file: StoragePath) -> None:
        content = io.BytesIO()
        torch.save(vars(self) | {"state": vars(self.state), "format": CHECKPOINT_FORMAT}, content)
        file.write(content.getbuffer())

    @classmethod
    def load(cls, file: StoragePath, untrained: Bundle, model: Model) -> "Checkpoint":
        """`model` is built from `untrained`. They are needed to migrate a checkpoint of Slotwise 0.2.0."""
        try:
            fields = torch.load(io.BytesIO(file.read()), map_location="cpu", weights_only=True)
        except (RuntimeError, ValueError, EOFError, pickle.UnpicklingError) as error:
            raise SlotwiseError(
                f"{file}: this checkpoint is damaged; remove its job's directory under jobs/ to train from the start"
            ) from error
        version = fields.pop("format")
        if version > CHECKPOINT_FORMAT:
            raise SlotwiseError(f"{file}: this checkpoint was written by a newer Slotwise; upgrade Slotwise")
        if version == 1:
            return _migrate_format_1(fields, untrained, model)
        return cls(**fields | {"state": TrainerState(**fields["state"])})


def _migrate_format_1(fields: dict[str, Any], untrained: Bundle, model: Model) -> Checkpoint:
    old = fields["course"]
    best_weights = migrate_weights(untrained, model, old["best_weights"]) if old["best_weights"] else {}
    state = TrainerState(fields["seen"], old["loss"], old["curve"], old["best"], best_weights, old["improved"])
    moments = migrate_optimizer_state(untrained, model, fields["weights"], fields["optimiser"])
    parameters = [parameter for group in model.list_parameter_groups() for parameter in group["params"]]
    optimizer_state = {index: moments[parameter] for index, parameter in enumerate(parameters)}
    weights = migrate_weights(untrained, model, fields["weights"])
    return Checkpoint(state, weights, optimizer_state, fields["scaler"], fields["random"])
