"""EDST's model: the shared convolution, the stacks of networks, and the mixture of hypotheses.

Axes: B turns, H hypotheses, U distinct words, D vector size, E entities, Z rows of logits.
"""

from collections import Counter
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.common.device import Dropout
from slotwise.common.serialization import SerializedModule
from slotwise.data.examples import Example, ExampleSequence
from slotwise.dialogue.ontology import Ontology
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.edst.config import EdstConfig
from slotwise.models.edst.layout import list_stacks
from slotwise.models.edst.lexicon import learn_lexicon
from slotwise.models.edst.network import NetworkStack, SentenceContext, WordFilters
from slotwise.models.labels import find_frequent_words, list_slot_changes
from slotwise.models.module import Batch, Model
from slotwise.text.matcher import list_group_starts
from slotwise.text.pretrained import build_word_table
from slotwise.text.tokenizer import Tokenizer

MIN_MENTIONS_FOR_OWN_WEIGHTS = 20


def _select_own_entities(ontology: Ontology, examples: Sequence[Example], config: EdstConfig) -> list[int]:
    """Returns the slots' own entities, the requestable slots, and each slot's most frequent values.

    Output weights of its own let such a value be learned from paraphrases that match nothing.
    """
    starts = list_group_starts(ontology)
    requests = range(starts[-1], starts[-1] + len(ontology.requestable))
    if not config.value_specific:  # nothing else then tells one value from another
        return list(range(requests.stop))
    mentions: dict[str, Counter[str]] = {name: Counter() for name in ontology.slots}
    for example in examples:
        for name, change in list_slot_changes(example, ontology).items():
            mentions[name].update(value for value in change.liked if value in ontology.slots[name].index)
    entities = []
    for start, (name, slot) in zip(starts, ontology.slots.items(), strict=False):
        frequent = mentions[name].most_common(config.own_weights)
        entities += [start + slot.index[value] for value, count in frequent if count >= MIN_MENTIONS_FOR_OWN_WEIGHTS]
        entities.append(start + len(slot.values))
    return [*entities, *requests]


class EdstModel(Model):
    config: EdstConfig
    value_entities: Tensor
    slot_entities: Tensor

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        config, ontology = self.config, bundle.ontology
        vector_size, context_size = bundle.parts[WORDS].tensors["vectors"].shape[1], config.get_context_size(ontology)
        word_size = config.projection or vector_size
        self.projection = nn.Linear(vector_size, word_size, bias=False) if config.projection else None
        if self.projection:
            nn.init.normal_(self.projection.weight, std=0.5)  # the vectors have length 1, not elements of size 1
        self.dropout = Dropout(config.dropout)
        self.word_filters = WordFilters(config, word_size, 1) if config.shared_filters else None
        self.context = SentenceContext(config, word_size, context_size) if context_size else None
        self.stacks = nn.ModuleDict()
        for layout in list_stacks(ontology, config, bundle.parts[MODEL].assets["own_entities"]):
            with torch.random.fork_rng([], enabled=config.shared_filters):  # all stacks then start equal
                self.stacks[f"{layout.name}_stack"] = NetworkStack(layout, config, word_size)
        starts = list_group_starts(ontology)
        self._request_start, slot_entities = starts[-1], [start - 1 for start in starts[1:]]
        value_entities = sorted(set(range(starts[-1])).difference(slot_entities))
        self.register_buffer("value_entities", torch.tensor(value_entities), persistent=False)
        self.register_buffer("slot_entities", torch.tensor(slot_entities), persistent=False)

    @classmethod
    def initialize(cls, bundle: Bundle, sample: Sequence[ExampleSequence]) -> Bundle:
        config, ontology, tokenize = EdstConfig(**bundle.config), bundle.ontology, Tokenizer(bundle.ontology)
        examples = [example for item in sample for example in item]
        frequent = find_frequent_words(examples, lambda example: tokenize(example.turn_input.text))
        words = build_word_table(config, ontology, frequent)
        vocabulary = frequent.union(words.assets["words"])
        assets = {
            "lexicon": learn_lexicon(ontology, examples, config.dictionary, vocabulary) if config.near_matches else [],
            "own_entities": _select_own_entities(ontology, examples, config),
        }
        return bundle.with_parts({WORDS: words, MODEL: SerializedModule(assets, {})})

    def project_words(self, batch: Batch) -> Tensor:
        vectors_UD = batch["word_vectors"]
        return self.dropout(self.projection(vectors_UD).tanh() if self.projection else vectors_UD)

    def forward(self, batch: Batch) -> Batch:
        vectors_UD, responses_HTF = self.project_words(batch), None
        if self.word_filters:
            responses_HTF = self.word_filters(vectors_UD, batch)
            if self.context:
                responses_HTF = responses_HTF + self.context(vectors_UD, batch)
        # The classes come first, since a softmax over a short last axis is slow.
        logits_3Z = torch.cat([stack(vectors_UD, responses_HTF, batch) for stack in self.stacks.values()]).T
        if self.training:
            return {"log_probabilities": logits_3Z.log_softmax(0).T}
        probabilities_HE2 = F.embedding(batch["logit_indices"], logits_3Z.softmax(0)[:2].T.contiguous())
        probabilities_BE2 = self._mix_hypotheses(probabilities_HE2, batch)
        return {
            "value_probabilities": probabilities_BE2.index_select(1, self.value_entities),
            "slot_dont_care": probabilities_BE2[..., 0].index_select(1, self.slot_entities),
            "requested": probabilities_BE2[:, self._request_start :, 0],
        }

    def _mix_hypotheses(self, probabilities_HE2: Tensor, batch: Batch) -> Tensor:
        """Equation 7."""
        if (weights_H := batch.get("hypothesis_weights")) is None:
            return probabilities_HE2
        rows = torch.arange(len(weights_H), device=weights_H.device)
        table, starts = probabilities_HE2.flatten(1), batch["turn_starts"]
        return F.embedding_bag(rows, table, starts, mode="sum", per_sample_weights=weights_H).unflatten(1, (-1, 2))

    def compute_loss(self, outputs: Batch, batch: Batch) -> Tensor:
        return -(outputs["log_probabilities"] * batch["label_counts"]).sum()
