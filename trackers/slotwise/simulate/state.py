"""The state of one simulated dialogue, and the sampling of slots, values and acts in it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.simulate.acts import SystemAct, UserAct
from slotwise.simulate.image_pool import DialogueImage, ImagePool
from slotwise.simulate.realizer import NotApplicableError, SurfaceRealizer

MAX_VALUE_ATTEMPTS = 8
MAX_ACT_ATTEMPTS = 32
MAX_VALUES_PER_ACT = 3
# Values that two slots share are hard to track and rare under uniform sampling, so they are oversampled.
SHARED_VALUE_PROBABILITY = 0.05  # for each such value of the slot
MAX_SHARED_VALUE_PROBABILITY = 0.25  # for all of them together


@dataclass
class SimulationState:
    """The `sample_` methods raise NotApplicableError if there is no candidate."""

    ontology: Ontology
    realizer: SurfaceRealizer
    image_pool: ImagePool
    rng: Random
    weighted_slots: list[str]  # each slot, repeated by its sampling weight
    can_restart: bool = False  # whether `ontology` has all slots of `dialogue_state`, so that an act may clear them
    turn_index: int = 0
    dialogue_state: dict[str, SlotValue] = field(default_factory=dict)  # before the current turn
    system_act: SystemAct = field(default_factory=SystemAct)
    used_slots: set[str] = field(default_factory=set)  # which no further act of the current utterance may address
    requested: list[str] = field(default_factory=list)  # by the latest utterance
    latest_entities: dict[str, str] = field(default_factory=dict)  # the last mentioned value of each entity slot
    previous_rows: list[Sequence[DialogueImage]] = field(default_factory=list)  # the system's images, by turn
    previous_uploads: list[DialogueImage] = field(default_factory=list)

    @property
    def current_row(self) -> Sequence[DialogueImage]:
        """The images that the system shows in the current turn."""
        return self.system_act.images

    def get_value(self, slot: str) -> SlotValue:
        return self.dialogue_state.get(slot, NOT_MENTIONED)

    def is_multi(self, slot: str) -> bool:
        return self.ontology.slots[slot].multi

    def is_entity(self, slot: str) -> bool:
        return self.ontology.slots[slot].entity

    def can_add_like(self, slot: str) -> bool:
        """Whether adding a like differs from replacing the likes, so that the text must specify which it does."""
        return self.is_multi(slot) and bool(self.get_value(slot).like)

    def sample_bool(self, probability: float) -> bool:
        return self.rng.random() < probability

    def sample_one[Item](self, candidates: Sequence[Item]) -> Item:
        if not candidates:
            raise NotApplicableError
        return candidates[int(self.rng.random() * len(candidates))]

    def sample_slot(self, predicate: Callable[[str], object] = bool) -> str:
        """Samples a slot that satisfies `predicate` and is not in `used_slots`."""
        return self.sample_one(
            [slot for slot in self.weighted_slots if slot not in self.used_slots and predicate(slot)]
        )

    def sample_slots(self, max_count: int, predicate: Callable[[str], object] = bool) -> list[str]:
        """Samples 2 to `max_count` distinct slots that satisfy `predicate` and are not in `used_slots`."""
        candidates = [slot for slot in self.ontology.slots if slot not in self.used_slots and predicate(slot)]
        if len(candidates) < 2:
            raise NotApplicableError
        return self.rng.sample(candidates, min(max_count, len(candidates)))

    def sample_new_value(self, slot: str, *excluded: str) -> str:
        """Samples a value that is not liked, disliked or `excluded`."""
        current, values = self.get_value(slot), self.ontology.slots[slot].values
        shared_values = self.realizer.lexicon.shared_values[slot]
        shared_probability = min(SHARED_VALUE_PROBABILITY * len(shared_values), MAX_SHARED_VALUE_PROBABILITY)
        for _ in range(MAX_VALUE_ATTEMPTS):
            value = self.sample_one(shared_values if self.sample_bool(shared_probability) else values)
            if value not in (*current.like, *current.dislike, *excluded):
                return value
        raise NotApplicableError

    def sample_new_values(self, slot: str, extra_probability: float) -> list[str]:
        """Samples one new value, and each further one with `extra_probability`."""
        max_count = min(MAX_VALUES_PER_ACT, len(self.ontology.slots[slot].values) - 1)
        values = [self.sample_new_value(slot)]
        while len(values) < max_count and self.sample_bool(extra_probability):
            values.append(self.sample_new_value(slot, *values))
        return values

    def sample_act[Act](self, generators: Sequence[Callable[["SimulationState"], Act]]) -> Act:
        """Rejection sampling: calls random `generators` until one is applicable."""
        for _ in range(MAX_ACT_ATTEMPTS):
            try:
                return self.sample_one(generators)(self)
            except NotApplicableError:
                continue
        raise NotApplicableError


ActGenerator = Callable[[SimulationState], UserAct]  # raises NotApplicableError if its preconditions do not hold


def repeat_by_weight[Item](weights: Mapping[Item, int]) -> list[Item]:
    """Returns a list from which uniform sampling follows `weights`."""
    return [item for item, weight in weights.items() for _ in range(weight)]
