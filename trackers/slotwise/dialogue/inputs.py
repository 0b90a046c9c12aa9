"""A model's input for one turn: no labels, and each image as a probability for every value."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np

from slotwise.dialogue.images import EMPTY_HISTORY, USER_IMAGE, ImageHistory
from slotwise.dialogue.memory import EMPTY_MEMORY, DialogueMemory, list_offers
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.dialogue.state import SlotBelief
from slotwise.dialogue.turns import MAX_CHARACTERS, Hypothesis, ImageInput, Turn

MIN_IMAGE_PROBABILITY = 0.01
MAX_NORMALIZED_CHARACTERS = 5_000  # Unicode normalization expands some characters 18-fold
MAX_CONTEXT_TOKENS, TOKENS_PER_WINDOW = 100, 48
APPROXIMATE_TOKEN = re.compile(r"[a-z]{1,4}|\S")
HiddenState = Mapping[str, tuple[float, ...]]  # a recurrent model's vector for each slot


class TurnInput(NamedTuple):
    hypotheses: tuple[tuple[str, float], ...]  # (text, probability), in descending order; the probabilities sum to 1
    system_text: str = ""
    acts: Sequence[tuple[str, str, str | None]] = ()  # (act, slot, value); an `offer` is an `inform` here
    image_history: ImageHistory = EMPTY_HISTORY  # includes this turn's images
    beliefs: Mapping[str, SlotBelief] = {}  # before this turn; a slot that is absent is not mentioned
    hidden_state: HiddenState = {}
    memory: DialogueMemory = EMPTY_MEMORY  # includes this turn's offers
    now: datetime | None = None
    services: Sequence[str] | None = None  # those that the turn may be about; by default, any
    offered_intents: Sequence[tuple[str, str | None]] = ()  # (service, intent)

    @property
    def text(self) -> str:
        """The most probable hypothesis."""
        return self.hypotheses[0][0]

    @property
    def is_silent(self) -> bool:
        """Whether the user neither said nor sent anything."""
        history = self.image_history
        has_uploads = any((image.source, image.turn) == (USER_IMAGE, history.turn) for image in history.images)
        return not (has_uploads or any(text.strip() for text, _ in self.hypotheses))


def normalize_utterance(text: str) -> str:
    return text.lower() if text.isascii() else normalize_text(text).replace("’", "'")[:MAX_NORMALIZED_CHARACTERS]


def estimate_cost(turn: TurnInput) -> int:
    """Returns about how many tokens a transformer reads for the turn. An ordinary turn costs 20 to 50."""
    context_tokens = min(len(turn.system_text) // 4 + 3 * len(turn.acts) + 3, MAX_CONTEXT_TOKENS)
    token_counts = [len(APPROXIMATE_TOKEN.findall(normalize_utterance(text))) for text, _ in turn.hypotheses]
    return sum(count + context_tokens * (1 + count // TOKENS_PER_WINDOW) for count in token_counts)


def needs_pixels(image: ImageInput, ontology: Ontology) -> bool:
    return image.has_pixels and not ontology.visual_slots <= image.attributes.keys()


def list_images_to_classify(turn: Turn, ontology: Ontology) -> list[ImageInput]:
    """Returns the images with unknown attributes, in the order in which `build_turn_input` takes their results."""
    return [image for image in turn.images if needs_pixels(image, ontology)]


def build_turn_input(
    turn: Turn,
    ontology: Ontology,
    history: ImageHistory,
    image_probabilities: Sequence[np.ndarray] = (),
    memory: DialogueMemory = EMPTY_MEMORY,
) -> TurnInput:
    """Without `image_probabilities`, an image shows only its known attributes."""
    system, user = turn.system, turn.user
    hypotheses = _select_hypotheses(user.nbest) if user.nbest else ((user.text, 1.0),)
    acts = [("inform" if a.act == "offer" else a.act, a.slot, a.value) for a in system.acts if a.act != "offer_intent"]
    pending = iter(image_probabilities)
    concepts = [
        _build_concepts(image, ontology, next(pending, None) if needs_pixels(image, ontology) else None)
        for image in turn.images
    ]
    product_ids = [image.product_id for image in turn.images]
    history = history.add_turn(concepts[: len(system.images)], concepts[len(system.images) :], product_ids)
    return TurnInput(
        hypotheses,
        system.text,
        acts,
        history,
        memory=memory.add_offers(list_offers(system.acts, history.turn)),
        now=turn.now,
        services=turn.services,
        offered_intents=tuple((act.slot, act.value) for act in system.acts if act.act == "offer_intent"),
    )


def _select_hypotheses(nbest: Sequence[Hypothesis]) -> tuple[tuple[str, float], ...]:
    """Keeps the most probable ones that have MAX_CHARACTERS together, which bounds the cost of a turn."""
    selected: list[Hypothesis] = []
    length = 0
    for hypothesis in sorted(nbest, key=lambda hypothesis: -hypothesis.p):
        length += len(normalize_utterance(hypothesis.text))
        if selected and length > MAX_CHARACTERS:
            break
        selected.append(hypothesis)
    total = sum(hypothesis.p for hypothesis in selected)
    return tuple((hypothesis.text, hypothesis.p / total if total else 1 / len(selected)) for hypothesis in selected)


def _build_concepts(image: ImageInput, ontology: Ontology, predicted: np.ndarray | None) -> np.ndarray:
    """The result is float16 and sparse, so that a context stores it exactly and stays small."""
    concepts = np.zeros(ontology.value_count, np.float16) if predicted is None else predicted.astype(np.float16)
    probabilities = concepts[: ontology.value_count]
    probabilities[probabilities < MIN_IMAGE_PROBABILITY] = 0
    for slot, value in image.attributes.items():
        slot_probabilities = concepts[ontology.spans[slot]]
        slot_probabilities[:] = 0
        if value in ontology.slots[slot].index:
            slot_probabilities[ontology.slots[slot].index[value]] = 1
    return concepts
