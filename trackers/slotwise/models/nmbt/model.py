"""NMBT's model: equations 8, 9 and 20, for all slots at once.

Axes: S slots, N turns, K sources of images, M sources, R an RNN's size, C classes. A slot's classes are its values and
then "not mentioned", padded to those of the largest slot.
"""

import logging
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.common.serialization import SerializedModule
from slotwise.data.examples import Example, ExampleSequence
from slotwise.dialogue.images import IMAGE_SOURCES
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.labels import find_frequent_words
from slotwise.models.module import Batch, Model
from slotwise.models.nmbt.config import NmbtConfig
from slotwise.models.nmbt.encoders import NEVER, AggregatedImages, ImageAggregator, RnnTextEncoder
from slotwise.models.nmbt.evidence import Attention, Concatenation, Sources
from slotwise.models.nmbt.layers import SlotGru, SlotLinear
from slotwise.text.pretrained import build_word_table
from slotwise.text.tokenizer import Tokenizer

log = logging.getLogger(__name__)
RANKED_CLASS_COUNT = 5
KEEP_SCALE = 4


class NmbtModel(Model):
    config: NmbtConfig
    class_values: Tensor
    padding_bias: Tensor

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        config, ontology = self.config, bundle.ontology
        counts_S = torch.tensor([len(slot.values) + 1 for slot in ontology.slots.values()])
        slots, classes, size = len(counts_S), int(counts_S.max()), config.evidence_size
        self._value_count, feature_count = ontology.value_count, bundle.parts[MODEL].assets["feature_count"]
        # Each class's column among all values; one past the last for "not mentioned" and padding.
        values_SC = torch.tensor([span.start for span in ontology.spans.values()])[:, None] + torch.arange(classes)
        values_SC[torch.arange(classes) >= counts_S[:, None] - 1] = ontology.value_count
        self.register_buffer("class_values", values_SC, persistent=False)
        self.register_buffer(
            "padding_bias", (torch.arange(classes) >= counts_S[:, None, None]) * -1e4, persistent=False
        )

        self.text = RnnTextEncoder(config, bundle.parts[WORDS].tensors["vectors"].shape[1])
        self.images = ImageAggregator(config.text_size, ontology.value_count, config.pointer and config.sight != "none")
        self.prior_input = SlotLinear(slots, classes, size, fan_in=counts_S) if config.previous_belief else None
        self.keep_gate = SlotLinear(slots, config.rnn_size, 1) if config.previous_belief else None
        self.image_input = None
        if config.combine == "rnn" and config.sight != "none":
            self.image_input = SlotLinear(slots, classes + feature_count, size, fan_in=counts_S + feature_count)
        extra_inputs = (1 if self.prior_input else 0) + (len(IMAGE_SOURCES) if self.image_input else 0)
        self.rnn = SlotGru(slots, 2 * config.text_size + size * extra_inputs, config.rnn_size, config.layers)
        self.output = SlotLinear(slots, config.rnn_size, classes)
        combiner = {"attention": Attention, "concatenation": Concatenation}.get(config.combine)
        self.combiner = combiner(config, counts_S, feature_count) if combiner else None
        # The paper tracks no requests; this is one layer over the user's text.
        self.requests = nn.Linear(config.text_size, len(ontology.requestable)) if ontology.requestable else None

    @classmethod
    def initialize(cls, bundle: Bundle, sample: Sequence[ExampleSequence]) -> Bundle:
        ontology, examples = bundle.ontology, [example for item in sample for example in item]
        labels = [value for example in examples for value in (example.after or {}).values()]
        if count := sum(len(value.like) > 1 or bool(value.dislike) or value.dont_care for value in labels):
            log.info(
                "NMBT keeps one liked value a slot. %d of %d labelled slots say more: "
                "it learns their latest like, and is scored on all that they say",
                count,
                len(labels),
            )
        tokenize = Tokenizer(ontology)

        def list_words(example: Example) -> list[str]:
            return tokenize(example.turn_input.text) + tokenize(example.turn_input.system_text)

        words = build_word_table(NmbtConfig(**bundle.config), ontology, find_frequent_words(examples, list_words))
        widths = (len(image.concepts) for item in sample for image in item[-1].turn_input.image_history.images)
        assets = {"feature_count": max(widths, default=ontology.value_count) - ontology.value_count}
        return bundle.with_parts({WORDS: words, MODEL: SerializedModule(assets, {})})

    def _build_sources(self, batch: Batch, text_SNR: Tensor, images: AggregatedImages) -> tuple[Sources, Tensor]:
        """Also returns how far each source's images say nothing about each slot. That far, they repeat the prior."""
        prior_SNC = torch.zeros_like(self.padding_bias).repeat(1, text_SNR.shape[1], 1)
        if self.config.previous_belief:
            prior_SNC.scatter_(2, batch["priors"][..., None], 1.0)
        values_NKV, features = images.vectors_NKW.tensor_split([self._value_count], 2)
        concepts_NKSC = F.pad(values_NKV, (0, 1)).index_select(2, self.class_values.flatten())
        concepts_SNKC = concepts_NKSC.unflatten(2, self.class_values.shape).permute(2, 0, 1, 3)
        if features.shape[2]:
            unknown_SNK = (images.recency_NK == NEVER).float().expand(len(prior_SNC), -1, -1)
        else:
            unknown_SNK = 1 - concepts_SNKC.sum(3)
        classes_SNKC = concepts_SNKC + unknown_SNK[..., None] * prior_SNC[:, :, None]
        images_SNKC = torch.cat([classes_SNKC, features.expand(len(prior_SNC), -1, -1, -1)], 3)
        return Sources(images_SNKC, images.recency_NK, text_SNR, prior_SNC), unknown_SNK

    def forward(self, batch: Batch) -> Batch:
        user_NR, system_NR = self.text(batch).chunk(2)
        slot_count, images = len(self.class_values), self.images(batch, user_NR)
        sources, unknown_SNK = self._build_sources(batch, user_NR.expand(slot_count, -1, -1), images)
        inputs = [sources.text_SNR, system_NR.expand(slot_count, -1, -1)]
        if self.prior_input:
            inputs.append(self.prior_input(sources.prior_SNC))
        if self.image_input:
            inputs.append(self.image_input(sources.images_SNKC).flatten(2))
        shape = (slot_count, batch["step_turns"].shape[1], self.config.layers * self.config.rnn_size)
        initial = batch["hidden_state"] if "hidden_state" in batch else user_NR.new_zeros(shape)
        hidden_SNR, final = self.rnn(torch.cat(inputs, 2), batch["step_turns"], batch["turn_cells"], initial)
        outputs = {"request_logits": self.requests(user_NR) if self.requests else user_NR[:, :0]}
        weights_SNM = None
        if self.training or not self.combiner:  # equation 9, with a gate that copies the previous belief
            copied = KEEP_SCALE * self.keep_gate(hidden_SNR) * sources.prior_SNC if self.keep_gate else 0
            outputs["text_logits"] = outputs["logits"] = self.output(hidden_SNR) + copied + self.padding_bias
        if self.combiner:
            logits_SNC, weights_SNM = self.combiner(sources, hidden_SNR)
            outputs["logits"] = logits_SNC + self.padding_bias
        if self.training:
            return outputs
        top = outputs["logits"].softmax(2).topk(min(RANKED_CLASS_COUNT, self.class_values.shape[1]))
        by_slot = {
            "slot_classes": top.indices,
            "slot_probabilities": top.values,
            "slot_attention": unknown_SNK[..., :0] if weights_SNM is None else weights_SNM,
            "slot_unknown_images": unknown_SNK,
            "hidden_state": final,
        }
        by_turn = {"requested": outputs["request_logits"].sigmoid(), "attended_images": images.weights_NKP.argmax(2)}
        return by_turn | {name: tensor.transpose(0, 1) for name, tensor in by_slot.items()}

    def compute_loss(self, outputs: Batch, batch: Batch) -> Tensor:
        labels, requested = batch["labels"].flatten(), batch["request_labels"]
        text_loss, final_loss = (
            F.cross_entropy(outputs[name].flatten(0, 1), labels, reduction="sum") for name in ("text_logits", "logits")
        )
        request_loss = F.binary_cross_entropy_with_logits(
            outputs["request_logits"], requested.nan_to_num(), (~requested.isnan()).float(), reduction="sum"
        )
        # The idle stage stays in the graph, since DDP waits for a gradient of every parameter.
        return torch.lerp(final_loss, text_loss, batch["pretraining"]) + request_loss
