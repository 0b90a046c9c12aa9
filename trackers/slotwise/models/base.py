"""The two NumPy halves of the model interface. `module.py` has the third, between them.

    turns ─ Featurizer.featurize ─► arrays ─ Model.forward ─► outputs ─ SlotDecoder.decode_slots ─► beliefs

Every output has the turns on axis 0. On axis 1, an output named `slot_*` has the slots and one named `value_*` has the
values of all slots, so that a decoder can be given only the part for its own slots. It gets none named `turn_*`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from slotwise.data.examples import Example, ExampleSequence
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.pipeline import TurnPrediction
from slotwise.dialogue.state import SlotBelief
from slotwise.models.bundle import Bundle

Arrays = dict[str, np.ndarray]
REQUEST_THRESHOLD = 0.5


class OutputBatch(NamedTuple):
    indices: Sequence[int]  # of its turns, among all that were run together
    outputs: Arrays


class Featurizer[Item](ABC):
    """Converts training items to arrays. It has no trained weights and no device, and can be pickled."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle, self.ontology = bundle.without_weights(), bundle.ontology

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._bundle,)

    def augment(self, item: Item, rng: np.random.Generator) -> Item:
        """Returns a random variant of a training item."""
        return item

    @abstractmethod
    def featurize_examples(self, items: Sequence[Item], rng: np.random.Generator, pretraining: bool = False) -> Arrays:
        """Returns the inputs and labels of a training batch. `rng` draws input noise, such as word dropout."""


class TurnFeaturizer(Featurizer[ExampleSequence]):
    max_batch_turns = 256

    @abstractmethod
    def featurize(self, turns: Sequence[TurnInput]) -> Arrays:
        """Returns the inputs of a batch to track."""

    def arrange_outputs(self, inputs: Arrays, outputs: Arrays) -> Arrays:
        """Returns the decoder's input. A model whose axes are not slots and values converts its outputs here."""
        return outputs


def build_training_input(example: Example) -> TurnInput:
    """Returns the example's input, with the labelled previous state as its beliefs."""
    beliefs = {slot: SlotBelief(value) for slot, value in (example.before or {}).items()}
    return example.turn_input._replace(beliefs=beliefs)


def find_cells(mask: np.ndarray) -> Iterator[tuple[int, int]]:
    """Yields the row and column of each true cell, at a fraction of the cost of `np.argwhere`."""
    rows, columns = mask.nonzero()
    return zip(rows.tolist(), columns.tolist(), strict=True)


class SlotDecoder(ABC):
    """Converts a model's outputs to beliefs. It imports no torch, and is all that a slot's replica runs."""

    def __init__(self, bundle: Bundle) -> None:
        self.ontology = bundle.ontology
        self.slot_names = list(bundle.ontology.slots)
        self.slots = list(bundle.ontology.slots.values())
        self.value_starts = list(accumulate((len(slot.values) for slot in self.slots), initial=0))
        self._slot_of_value = [index for index, slot in enumerate(self.slots) for _ in slot.values]

    @abstractmethod
    def decode_slots(self, outputs: Arrays, turns: Sequence[TurnInput], slots: range) -> list[list[SlotBelief]]:
        """Returns each turn's belief for each of `slots`. Axis 1 of `slot_*` and `value_*` holds only those slots."""

    def decode_turns(self, outputs: Arrays, turns: Sequence[TurnInput]) -> list[TurnPrediction]:
        """Returns all but the beliefs. By default it reads the output `requested`, which has probabilities."""
        requested: list[list[str]] = [[] for _ in turns]
        for turn, index in find_cells(outputs["requested"] > REQUEST_THRESHOLD):
            requested[turn].append(self.ontology.requestable[index])
        return [TurnPrediction({}, names) for names in requested]

    def select_slots(self, batches: Sequence[OutputBatch], slots: range) -> list[OutputBatch]:
        """Returns the part of the outputs that `predict_beliefs` needs for `slots`."""
        columns = {
            "slot": slice(slots.start, slots.stop),
            "value": slice(self.value_starts[slots.start], self.value_starts[slots.stop]),
        }

        def select(outputs: Mapping[str, np.ndarray]) -> Arrays:
            prefixes = {name: name.partition("_")[0] for name in outputs if name not in ("requested", "hidden_state")}
            return {
                n: outputs[n][:, columns[p]] if p in columns else outputs[n] for n, p in prefixes.items() if p != "turn"
            }

        return [OutputBatch(indices, select(outputs)) for indices, outputs in batches]

    def predict_beliefs(
        self, batches: Sequence[OutputBatch], turns: Sequence[TurnInput], slots: range
    ) -> list[dict[str, SlotBelief]]:
        """Returns the beliefs of `slots`, in the order of `turns`."""
        names, beliefs = self.slot_names[slots.start : slots.stop], {}
        for indices, outputs in batches:
            for index, row in zip(indices, self.decode_slots(outputs, [turns[i] for i in indices], slots), strict=True):
                beliefs[index] = dict(zip(names, row, strict=True))
        return [beliefs[index] for index in range(len(turns))]

    def predict_turns(self, batches: Sequence[OutputBatch], turns: Sequence[TurnInput]) -> list[TurnPrediction]:
        """Returns predictions whose `beliefs` are still empty, in the order of `turns`."""
        predictions: dict[int, TurnPrediction] = {}
        for indices, outputs in batches:
            predictions.update(zip(indices, self.decode_turns(outputs, [turns[i] for i in indices]), strict=True))
        return [predictions[index] for index in range(len(turns))]

    def list_value_scores(
        self, probabilities_NV2: np.ndarray, min_probability: float, slots: range
    ) -> dict[tuple[int, int], dict[int, list[float]]]:
        """Returns {(turn, slot): {index of a value in its slot: [like, dislike]}} for the values that are probable."""
        is_probable_NV = probabilities_NV2[..., 0] + probabilities_NV2[..., 1] > min_probability
        first_value = self.value_starts[slots.start]
        scores: dict[tuple[int, int], dict[int, list[float]]] = {}
        for (turn, column), pair in zip(
            find_cells(is_probable_NV), probabilities_NV2[is_probable_NV].tolist(), strict=True
        ):
            slot = self._slot_of_value[first_value + column]
            scores.setdefault((turn, slot), {})[first_value + column - self.value_starts[slot]] = pair
        return scores
