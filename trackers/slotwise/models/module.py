"""The torch part of the model interface: tensors in, tensors out."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, ClassVar, Self

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.common.device import move_to_device, resolve_device
from slotwise.dialogue.ontology import Ontology
from slotwise.models.base import Arrays
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.registry import get_model_spec, parse_config

Batch = dict[str, Tensor]
EPSILON = 1e-6


class Model(nn.Module, ABC):
    part_name: ClassVar[str] = MODEL  # the part of the bundle that stores its tensors

    def __init__(self, bundle: Bundle) -> None:
        super().__init__()
        self.config = parse_config(bundle)

    @classmethod
    @abstractmethod
    def initialize(cls, bundle: Bundle, sample: Sequence[Any]) -> Bundle:
        """Adds what precedes training, such as a vocabulary or pretrained tensors, from a `sample` of the items."""

    @classmethod
    def set_ontology(cls, bundle: Bundle, ontology: Ontology) -> Bundle:
        """Adapts a trained bundle to an ontology with more values and synonyms, if `Capabilities.new_values` is set."""
        raise TypeError(f"a {bundle.kind} model cannot take new values")

    @abstractmethod
    def forward(self, batch: Batch) -> Batch:
        """In training mode, returns what `compute_loss` needs; otherwise, what the decoder needs."""

    @abstractmethod
    def compute_loss(self, outputs: Batch, batch: Batch) -> Tensor:
        """Returns the loss summed over the batch."""

    def get_learning_rate(self, parameter_name: str) -> float:
        return self.config.learning_rate

    def list_parameter_groups(self) -> list[dict[str, Any]]:
        """Returns the optimizer's groups. Vectors, and any `*bias` or `*scale`, have no weight decay."""
        groups = defaultdict(list)
        for name, parameter in self.named_parameters():
            is_matrix = parameter.dim() > 1 and not name.endswith(("bias", "scale"))
            groups[self.get_learning_rate(name), self.config.weight_decay if is_matrix else 0.0].append(parameter)
        return [{"params": members, "lr": rate, "weight_decay": decay} for (rate, decay), members in groups.items()]


def build_model(bundle: Bundle, device: str | torch.device = "cpu", *, trainable: bool = False) -> Model:
    """Returns the bundle's model in evaluation mode. Only a `trainable` one may have tensors that the bundle lacks."""
    device = resolve_device(device)
    model = get_model_spec(bundle.kind).model_class(bundle)
    bundle.parts[model.part_name].load_into(model, allow_missing=trainable)
    return model.to(device).requires_grad_(trainable).eval()


class TorchForward:
    """Runs a model in evaluation mode, from arrays to arrays."""

    def __init__(self, bundle: Bundle, device: str) -> None:
        self.device = resolve_device(device)
        self.model = build_model(bundle, self.device)

    @torch.inference_mode()
    def __call__(self, batch: Arrays) -> Arrays:
        return {name: one.cpu().numpy() for name, one in self.model(move_to_device(batch, self.device)).items()}


class DerivedWeights[Weights](nn.Module, ABC):
    """A module that multiplies by combinations of its parameters. Outside training, they are computed once."""

    _cached_weights: Weights | None = None

    @abstractmethod
    def derive_weights(self) -> Weights: ...

    def get_weights(self) -> Weights:
        if self.training:
            return self.derive_weights()
        if self._cached_weights is None:
            self._cached_weights = self.derive_weights()
        return self._cached_weights

    def train(self, mode: bool = True) -> Self:
        self._cached_weights = None
        return super().train(mode)


def compute_masked_log_loss(probabilities: Tensor, labels: Tensor) -> Tensor:
    """Returns the summed binary log loss. A label of NaN is unknown."""
    is_known = (~labels.isnan()).float()
    return F.binary_cross_entropy(probabilities * (1 - EPSILON) + 1e-11, labels.nan_to_num(), is_known, reduction="sum")
