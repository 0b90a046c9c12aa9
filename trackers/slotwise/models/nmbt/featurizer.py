"""NMBT's inputs: the words of both speakers, the images, and each slot's previous class and hidden state.

A slot's classes are its values and then "not mentioned". Axes: N turns, S slots, B dialogues, L turns of a dialogue.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from slotwise.data.examples import ExampleSequence
from slotwise.dialogue.images import EMPTY_HISTORY
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.ontology import Slot
from slotwise.dialogue.state import SlotValue
from slotwise.models.base import Arrays, TurnFeaturizer, build_training_input
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.image_features import featurize_images
from slotwise.models.labels import encode_requests, find_labelled_slots, list_slot_changes
from slotwise.models.nmbt.config import NmbtConfig
from slotwise.text.tokenizer import Tokenizer
from slotwise.text.vectors import WordVectors

MAX_SYSTEM_WORDS = 24  # the system's text is only context, and its question comes last
LENGTH_GROUP_COUNT = 3  # in a large batch, texts of similar length are read together, to save padding
IGNORED = -100


def _get_class(value: SlotValue, slot: Slot, unknown: int) -> int:
    """NMBT's state is one liked value for each slot. Of several, it is the latest."""
    return slot.index.get(value.like[-1], unknown) if value.like else len(slot.values)


class NmbtFeaturizer(TurnFeaturizer):
    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self.config = NmbtConfig(**bundle.config)
        self._tokenize, self._get_vector = (
            Tokenizer(bundle.ontology),
            lru_cache(50_000)(WordVectors(bundle.parts[WORDS])),
        )
        self._image_width = bundle.ontology.value_count + bundle.parts[MODEL].assets["feature_count"]
        self._slot_indices = {name: index for index, name in enumerate(bundle.ontology.slots)}
        self._none_classes = np.array([len(slot.values) for slot in bundle.ontology.slots.values()])

    def featurize(self, turns: Sequence[TurnInput]) -> Arrays:
        size = self.config.layers * self.config.rnn_size
        hidden_SNH = np.zeros((len(self._slot_indices), len(turns), size), np.float32)
        for row, turn in enumerate(turns):
            for name, vector in turn.hidden_state.items():
                if len(vector) == size:
                    hidden_SNH[self._slot_indices[name], row] = vector
        return self._featurize(turns, [1] * len(turns)) | {"hidden_state": hidden_SNH}

    def featurize_examples(
        self, items: Sequence[ExampleSequence], rng: np.random.Generator, pretraining: bool = False
    ) -> Arrays:
        examples = [example for item in items for example in item]
        labels_NS = np.where(find_labelled_slots(examples, self.ontology), self._none_classes, IGNORED)
        for labels_S, example in zip(labels_NS, examples, strict=True):
            for name, change in list_slot_changes(example, self.ontology).items():
                labels_S[self._slot_indices[name]] = _get_class(change.after, self.ontology.slots[name], IGNORED)
        return self._featurize(
            [build_training_input(example) for example in examples], [len(item) for item in items]
        ) | {
            "labels": labels_NS.T,
            "request_labels": encode_requests(examples, self.ontology),
            "pretraining": np.array(pretraining, np.float32),
        }

    def _featurize(self, turns: Sequence[TurnInput], dialogue_lengths: list[int]) -> Arrays:
        priors_SN = self._none_classes[:, None].repeat(len(turns), 1)
        for row, turn in enumerate(turns):
            for name, belief in turn.beliefs.items():
                if belief.value.like and (slot := self.ontology.slots.get(name)):
                    priors_SN[self._slot_indices[name], row] = _get_class(belief.value, slot, len(slot.values))
        mask_BL = np.arange(max(dialogue_lengths)) < np.array(dialogue_lengths)[:, None]
        turns_BL = np.zeros(mask_BL.shape, np.int64)
        turns_BL[mask_BL] = np.arange(len(turns))
        dialogues_N, steps_N = mask_BL.nonzero()
        histories = [EMPTY_HISTORY if self.config.sight == "none" else turn.image_history for turn in turns]
        texts = [self._tokenize(turn.text) for turn in turns]
        texts += [self._tokenize(turn.system_text)[-MAX_SYSTEM_WORDS:] for turn in turns]
        return {
            "priors": priors_SN,
            "step_turns": np.ascontiguousarray(turns_BL.T),
            "turn_cells": steps_N * len(mask_BL) + dialogues_N,
            **self._featurize_texts(texts),
            **featurize_images(histories, self._image_width),
        }

    def _featurize_texts(self, texts: Sequence[list[str]]) -> Arrays:
        """Returns `words_0`, `lengths_0` and so on for each group of lengths, and each text's index in them."""
        rows = {".": 0}
        numbered = [[rows.setdefault(word, len(rows)) for word in words or ["."]] for words in texts]
        order = np.argsort([len(words) for words in numbered], kind="stable")
        arrays = {"word_vectors": np.array([self._get_vector(word) for word in rows]), "text_order": np.argsort(order)}
        for index, group in enumerate(np.array_split(order, LENGTH_GROUP_COUNT) if len(texts) > 32 else [order]):
            members = [numbered[text] for text in group.tolist()]
            arrays[f"words_{index}"] = np.array([words + [0] * (len(members[-1]) - len(words)) for words in members])
            arrays[f"lengths_{index}"] = np.array([len(words) for words in members])
        return arrays
