"""The multiple-instance concept learner (NMBT section 3.3).

Axes: B images, R regions, C channels, V the values of all slots, S slots, M the values of the largest slot.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.common.device import create_autocast, get_autocast_dtype, move_to_device
from slotwise.common.serialization import SerializedModule
from slotwise.dialogue.ontology import Ontology
from slotwise.models.bundle import BACKBONE, CONCEPTS, Bundle
from slotwise.models.mil.config import MilConfig
from slotwise.models.mil.featurizer import UNKNOWN, LabelledImage, featurize_regions
from slotwise.models.mil.ood_detector import OodDetector
from slotwise.models.module import Batch, Model, build_model
from slotwise.vision.palette import PALETTE_SIZE
from slotwise.vision.regions import Regions

INITIAL_BIAS = {"noisy_or": -7.0, "mean": -3.0}  # at zero, the noisy-OR of 81 regions is saturated and nothing trains
UNSEEN_BIAS = -1e3  # of a value that was added after training
MIN_RELATIVE_STD = 0.3  # of the mean, so that a nearly constant channel is not amplified
MASKED = -1e9


class _HiddenLayers(nn.Module):
    """A hidden layer over all channels, and one over the colours alone, which counts where the product is visible."""

    def __init__(self, width: int, size: int, slot_count: int, value_count: int) -> None:
        super().__init__()
        half_size = -(-size // 2)
        self.general = nn.Sequential(nn.Linear(width, size), nn.GELU(), nn.Linear(size, value_count, bias=False))
        self.colours = nn.Sequential(nn.Linear(PALETTE_SIZE, half_size), nn.GELU(), nn.Linear(half_size, value_count))
        self.gate = nn.Linear(width - PALETTE_SIZE, slot_count)

    def forward(self, inputs_BRC: Tensor, value_slots_V: Tensor) -> Tensor:
        gates_BRV = 2 * self.gate(inputs_BRC[..., :-PALETTE_SIZE]).sigmoid().index_select(2, value_slots_V)
        return self.general(inputs_BRC).float() + gates_BRV * self.colours(inputs_BRC[..., -PALETTE_SIZE:])


class MilModel(Model):
    part_name = CONCEPTS
    config: MilConfig
    mean: Tensor
    std: Tensor
    inverse_temperature: Tensor
    value_slots: Tensor
    slot_values: Tensor
    value_cells: Tensor

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        assets, value_count = bundle.parts[CONCEPTS].assets, bundle.ontology.value_count
        counts_S = torch.tensor([len(slot.values) for slot in bundle.ontology.slots.values()])
        width, is_value_SM = (
            sum(assets["channels"]) + PALETTE_SIZE,
            torch.arange(int(counts_S.max())) < counts_S[:, None],
        )
        self.register_buffer("value_slots", torch.repeat_interleave(counts_S), persistent=False)
        self.register_buffer("value_cells", is_value_SM.flatten().nonzero()[:, 0], persistent=False)
        slot_values_SM = torch.full(is_value_SM.shape, value_count).masked_scatter(
            is_value_SM, torch.arange(value_count)
        )
        self.register_buffer("slot_values", slot_values_SM, persistent=False)
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("std", torch.ones(width))
        self.register_buffer("inverse_temperature", torch.ones(len(counts_S)))
        self.linear = nn.Linear(width, value_count)
        nn.init.normal_(self.linear.weight, std=1e-3)
        nn.init.constant_(self.linear.bias, INITIAL_BIAS[self.config.pooling])
        self.ood_detector = OodDetector(assets["channels"][-1], assets["prototypes"])
        self.hidden = (
            _HiddenLayers(width, self.config.hidden, len(counts_S), value_count) if self.config.hidden else None
        )

    @classmethod
    def initialize(cls, bundle: Bundle, sample: Sequence[LabelledImage]) -> Bundle:
        """Standardizes the features by `sample`. The bundle must have its backbone."""
        rows = [np.concatenate([one.dequantize()[::4], one.colours[::4] / np.float32(255)], 1) for one, _ in sample]
        features = np.concatenate(rows)
        stds = [std + MIN_RELATIVE_STD * std.mean() + 1e-4 for std in np.split(features.std(0), [-PALETTE_SIZE])]
        assets = {"channels": bundle.parts[BACKBONE].assets["channels"], "prototypes": 1, "config": bundle.config}
        return bundle.with_parts(
            {CONCEPTS: SerializedModule(assets, {"mean": features.mean(0), "std": np.concatenate(stds)})}
        )

    @classmethod
    def set_ontology(cls, bundle: Bundle, ontology: Ontology) -> Bundle:
        """No image is ever classified as one of the added values."""
        part, old = bundle.parts[CONCEPTS], bundle.ontology
        added_counts = [len(ontology.slots[name].values) - len(slot.values) for name, slot in old.slots.items()]
        indices = np.repeat([span.stop for span in old.spans.values()], added_counts)
        extended = {
            name: np.insert(array, indices, UNSEEN_BIAS if name == "linear.bias" else 0, 0)
            for name, array in part.tensors.items()
            if name.startswith(("linear.", "hidden.general.2.", "hidden.colours.2."))
        }
        return replace(bundle, ontology=ontology).with_parts({CONCEPTS: part._replace(tensors=part.tensors | extended)})

    def standardize(self, batch: Batch) -> Tensor:
        """Returns the standardized features and colours, B × R × C."""
        low_BC = F.pad(batch["low"].float(), (0, PALETTE_SIZE))
        step_BC = F.pad(batch["step"].float(), (0, PALETTE_SIZE), value=1 / 255)
        # One dropout mask for all regions of an image: they overlap, so separate masks would hide nothing.
        gain_BC = F.dropout(torch.ones_like(low_BC), self.config.dropout, self.training) / self.std
        gain_BC[:, -PALETTE_SIZE:] *= self.config.colour_weight
        return (
            batch["levels"].float().mul_((step_BC * gain_BC)[:, None]).add_(((low_BC - self.mean) * gain_BC)[:, None])
        )

    def compute_region_logits(self, inputs_BRC: Tensor) -> Tensor:
        """Returns equation 11 before its sigmoid, B × R × V."""
        with create_autocast(inputs_BRC.device, self.training):
            inputs_BRC = inputs_BRC.to(get_autocast_dtype(inputs_BRC.device)) if self.training else inputs_BRC
            return self.linear(inputs_BRC).float() + (self.hidden(inputs_BRC, self.value_slots) if self.hidden else 0)

    def _pool_regions(self, inputs_BRC: Tensor, region_count: Tensor) -> Tensor:
        """Returns the log-odds of equation 12, B × V, from a sample of the `region_count` regions.

        In log space, 1 − Π(1 − σ(x)) is 1 − exp(−Σ softplus(x)).
        """
        if self.config.pooling == "mean":
            return self.compute_region_logits(inputs_BRC.mean(1, keepdim=True))[:, 0]
        evidence_BV = (F.softplus(self.compute_region_logits(inputs_BRC)).mean(1) * region_count).clamp_min(1e-20)
        return evidence_BV + torch.log(-torch.expm1(-evidence_BV))

    def group_by_slot(self, values: Tensor, padding: float) -> Tensor:
        """Converts … × V to … × S × M."""
        padded = F.pad(values, (0, 1), value=padding)
        return padded.index_select(-1, self.slot_values.flatten()).unflatten(-1, self.slot_values.shape)

    def forward(self, batch: Batch) -> Batch:
        """`probabilities` sum to 1 in each slot. They are zero for no product, and for a slot that had no labels."""
        logits_BV = self._pool_regions(self.standardize(batch), batch["region_count"])
        if self.training:
            return {"logits": logits_BV}
        bias_V, initial_bias = self.linear.bias, INITIAL_BIAS[self.config.pooling]
        logits_BSM = self.group_by_slot(logits_BV.masked_fill(bias_V == UNSEEN_BIAS, MASKED), MASKED)
        is_trained_S = self.group_by_slot(((bias_V != initial_bias) & (bias_V != UNSEEN_BIAS)).float(), 0).amax(1)
        probabilities_BSM = (logits_BSM * self.inverse_temperature[:, None]).softmax(2) * is_trained_S[:, None]
        channels = slice(batch["low"].shape[1] - len(self.ood_detector.std), batch["low"].shape[1])
        low_B1C, step_B1C = (batch[name][:, None, channels].float() for name in ("low", "step"))
        similarity_B = self.ood_detector(low_B1C + batch["levels"][:, ::2, channels] * step_B1C)
        is_product_B1 = (similarity_B >= self.ood_detector.threshold)[:, None]
        probabilities_BV = probabilities_BSM.flatten(1).index_select(1, self.value_cells) * is_product_B1
        return {"logits": logits_BV, "probabilities": probabilities_BV, "similarity": similarity_B}

    def compute_loss(self, outputs: Batch, batch: Batch) -> Tensor:
        logits_BSM, labels_BS = self.group_by_slot(outputs["logits"], MASKED), batch["labels"]
        targets_BSM = torch.zeros_like(logits_BSM).scatter_(2, labels_BS.clamp_min(0)[..., None], 1.0)
        is_known_BS1 = (labels_BS != UNKNOWN).float()[..., None]
        presence_loss = F.binary_cross_entropy_with_logits(logits_BSM, targets_BSM, is_known_BS1, reduction="sum")
        ranking_loss = F.cross_entropy(
            logits_BSM.flatten(0, 1), labels_BS.flatten(), ignore_index=UNKNOWN, reduction="sum"
        )
        return presence_loss + self.config.ranking_weight * ranking_loss


def fit_inverse_temperature(logits_BV: Tensor, labels_B: Tensor) -> float:
    """Minimizes one slot's log loss. Label smoothing keeps a small dev set from claiming certainty."""
    logits, labels = logits_BV[labels_B != UNKNOWN], labels_B[labels_B != UNKNOWN]
    if not len(labels):
        return 1.0
    candidates = torch.logspace(-1.5, 0.5, 81).tolist()
    losses = [F.cross_entropy(logits * one, labels, label_smoothing=1 / (len(labels) + 1)) for one in candidates]
    return candidates[int(torch.stack(losses).argmin())]


@torch.no_grad()
def calibrate_concept_learner(
    bundle: Bundle, prototypes: Iterable[Regions], dev_batches: Iterable[Sequence[LabelledImage]], device: str = "cpu"
) -> Bundle:
    """Fits the detector of non-products on `prototypes`, and its threshold and the temperatures on `dev_batches`."""
    model = build_model(bundle, device)
    assert isinstance(model, MilModel)
    model.ood_detector.fit_prototypes(prototypes)
    # Lists and not tensors: small tensors that outlive each batch would keep its large buffers from being reused.
    logits, similarities, labels = [], [], []
    for items in dev_batches:
        outputs = model(move_to_device(featurize_regions([image for image, _ in items]), device))
        logits += outputs["logits"].tolist()
        similarities += outputs["similarity"].tolist()
        labels += [classes for _, classes in items]
    logits_BV, labels_BS = torch.tensor(logits), torch.tensor(labels)
    for slot, span in enumerate(bundle.ontology.spans.values()):
        model.inverse_temperature[slot] = fit_inverse_temperature(logits_BV[:, span], labels_BS[:, slot])
    model.ood_detector.fit_threshold(torch.tensor(similarities), model.config.abstain)
    assets = bundle.parts[CONCEPTS].assets | {"prototypes": len(model.ood_detector.prototypes)}
    return bundle.with_parts({CONCEPTS: SerializedModule.from_module(model, assets)})
