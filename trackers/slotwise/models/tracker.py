"""A whole tracker in one process."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.canonicalize import canonicalize_turn
from slotwise.dialogue.context import EMPTY_CONTEXT, DialogueContext, deserialize_context, serialize_context
from slotwise.dialogue.conversation import BaseTracker
from slotwise.dialogue.inputs import TurnInput, list_images_to_classify
from slotwise.dialogue.pipeline import finish_turn, prepare_turn
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import ImageInput, Turn
from slotwise.models.base import Arrays, OutputBatch, TurnFeaturizer
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.registry import build_decoder, build_featurizer, get_model_spec
from slotwise.text.packing import is_bert

if TYPE_CHECKING:
    from slotwise.models.mil.tagger import Tagger

MAX_BATCH_CHARACTERS = 16_000  # with padding


def _group_by_length(turns: Sequence[TurnInput], max_turns: int) -> Iterator[list[int]]:
    """Yields the indices of turns of similar length, so that one long utterance does not pad all the others."""
    lengths = [max([len(text) for text, _ in turn.hypotheses]) + 8 for turn in turns]
    indices: list[int] = []
    row_count = 0
    for index in sorted(range(len(turns)), key=lengths.__getitem__):
        added_rows = len(turns[index].hypotheses)
        if len(indices) == max_turns or (indices and (row_count + added_rows) * lengths[index] > MAX_BATCH_CHARACTERS):
            yield indices
            indices, row_count = [], 0
        indices.append(index)
        row_count += added_rows
    if indices:
        yield indices


def build_forward(bundle: Bundle, device: str) -> Callable[[Arrays], Arrays]:
    """A tracker with a BERT encoder runs on ONNX Runtime on a CPU, unless a GPU image lacks it. Others run on torch."""
    path = get_model_spec(bundle.kind).graph_path
    has_graph = path and is_bert(bundle.parts[MODEL].assets["encoder_config"])
    if has_graph and str(device) == "cpu" and find_spec("onnxruntime"):
        return resolve_name(path)(bundle)
    from slotwise.models.module import TorchForward

    return TorchForward(bundle, device)


def _build_tagger(bundle: Bundle, device: str) -> "Tagger":
    from slotwise.models.mil.tagger import Tagger  # imports torch

    return Tagger(bundle, device)


class ModelRunner:
    """Runs `featurize` and `forward`, for all slots at once. This is what a server's encoder replica holds."""

    def __init__(self, bundle: Bundle, device: str = "cpu") -> None:
        self.featurizer: TurnFeaturizer = build_featurizer(bundle)
        self.forward = build_forward(bundle, device)

    def run(self, turns: Sequence[TurnInput]) -> list[OutputBatch]:
        batches = []
        for indices in _group_by_length(turns, self.featurizer.max_batch_turns):
            inputs = self.featurizer.featurize([turns[index] for index in indices])
            batches.append(OutputBatch(indices, self.featurizer.arrange_outputs(inputs, self.forward(inputs))))
        return batches


class LocalTracker(BaseTracker[DialogueContext]):
    """What `slotwise.load` returns for a tracker."""

    def __init__(
        self, bundle: Bundle, device: str = "cpu", classify_image: Callable[[ImageInput], np.ndarray] | None = None
    ) -> None:
        """`classify_image` returns an image's probabilities, in place of the bundle's concept learner."""
        self.decoder, self.runner = build_decoder(bundle), ModelRunner(bundle, device)
        self.ontology, self.model_id = bundle.ontology, bundle.model_id
        # The services that its training data had; None for a model that tracks only what it was trained on.
        self.trained_services: list[str] | None = bundle.parts[MODEL].assets.get("trained_services")
        self.tagger = _build_tagger(bundle, device) if bundle.classifies_images and not classify_image else None
        self.classify_image = self.tagger.classify_image if self.tagger else classify_image
        self.classifies_images = self.classify_image is not None

    def with_image_classifier(self, classify_image: Callable[[ImageInput], np.ndarray]) -> Self:
        """Returns a tracker with the same model, which takes each image's probabilities from `classify_image`."""
        tracker = copy(self)
        tracker.classify_image, tracker.classifies_images = classify_image, True
        return tracker

    def advance(
        self, turns: Sequence[Turn], contexts: Sequence[DialogueContext | bytes | None]
    ) -> list[tuple[State, DialogueContext]]:
        ontology, decoder = self.ontology, self.decoder
        pairs = [(canonicalize_turn(t, ontology), self._read_context(c)) for t, c in zip(turns, contexts, strict=True)]
        inputs = [prepare_turn(turn, context, ontology, self._classify_images(turn)) for turn, context in pairs]
        batches = self.runner.run(inputs)
        beliefs = decoder.predict_beliefs(batches, inputs, range(len(ontology.slots)))
        rows = zip(pairs, inputs, decoder.predict_turns(batches, inputs), beliefs, strict=True)
        return [
            finish_turn(turn, context, ontology, turn_input, prediction._replace(beliefs=turn_beliefs))
            for (turn, context), turn_input, prediction, turn_beliefs in rows
        ]

    def _read_context(self, context: DialogueContext | bytes | None) -> DialogueContext:
        if isinstance(context, bytes):
            return deserialize_context(context, self.ontology, self.model_id)
        return context or EMPTY_CONTEXT

    def _classify_images(self, turn: Turn) -> list[np.ndarray]:
        if not self.classify_image:
            return []
        return [self.classify_image(image) for image in list_images_to_classify(turn, self.ontology)]

    def serialize_context(self, context: DialogueContext) -> bytes:
        return serialize_context(context, self.ontology, self.model_id)

    def tag(self, image: str | Path | bytes) -> dict[str, Any]:
        """As `Tagger.tag`."""
        if self.tagger is None:
            raise SlotwiseError("this model cannot classify images; train `fusion` or `mil` on a catalogue")
        return self.tagger.tag(image)


def load_model(bundle: Bundle, device: str = "cpu") -> "LocalTracker | Tagger":
    is_tracker = get_model_spec(bundle.kind).capabilities.task == "tracking"
    return LocalTracker(bundle, device) if is_tracker else _build_tagger(bundle, device)
