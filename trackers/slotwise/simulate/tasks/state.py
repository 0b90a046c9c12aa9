"""The state of a dialogue about tasks, and the sampling of slots and values of any type in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.dialogue.turns import EvidenceLabel
from slotwise.dialogue.values import RANGE_SEPARATOR, merge_range
from slotwise.simulate.acts import SpokenValue
from slotwise.simulate.image_pool import ImagePool
from slotwise.simulate.noise import NoisyText
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import MAX_VALUE_ATTEMPTS, SimulationState, repeat_by_weight
from slotwise.simulate.tasks.profiles import IntentProfile, ServiceProfile, SlotProfile
from slotwise.simulate.tasks.realizer import TaskRealizer
from slotwise.simulate.tasks.values import ValueSampler

RANGE_FORMS = repeat_by_weight({"upper": 9, "lower": 5, "between": 5, "": 1})
SCHEDULE_RANGE_FORMS = repeat_by_weight({"upper": 3, "lower": 3, "between": 2, "": 5})  # of dates and times
COPY_RATE = 0.5  # the probability that a value is taken from another slot, if one fits


@dataclass(frozen=True)
class ServiceScope:
    """What the simulator needs to talk about one service."""

    profile: ServiceProfile
    view: Ontology  # its categorical and requestable slots, for the parent package's acts
    realizer: TaskRealizer
    sampler: ValueSampler
    image_pool: ImagePool
    weighted_slots: list[str]  # of `view`


@dataclass(kw_only=True)
class TaskState(SimulationState):
    """`ontology`, `realizer`, `image_pool` and `weighted_slots` are those of the active service."""

    realizer: TaskRealizer
    scopes: Sequence[ServiceScope]
    scope: ServiceScope  # the active service
    now: datetime
    has_acts: bool  # whether system turns have acts as well as text
    intents: dict[str, IntentProfile] = field(default_factory=dict)  # the latest of each service that has come up
    turn_services: list[str] = field(default_factory=list)  # the services that the current utterance has left
    spoken: dict[str, str] = field(default_factory=dict)
    system_text: NoisyText = field(default_factory=lambda: NoisyText(""))
    latest_slots: list[str] = field(default_factory=list)  # those that the previous utterance addressed
    open_offers: list[SpokenValue] = field(default_factory=list)  # the only values offered for their slots so far
    offered_slots: set[str] = field(default_factory=set)
    is_confirmed: bool = False  # whether the user has agreed to a summary of the active task

    @property
    def profiles(self) -> dict[str, SlotProfile]:
        return self.scope.profile.slots

    @property
    def is_started(self) -> bool:
        return self.scope.profile.name in self.intents

    @property
    def intent(self) -> IntentProfile:
        return self.intents.get(self.scope.profile.name) or self.scope.profile.intents[0]

    def is_multi(self, slot: str) -> bool:
        return slot in self.profiles and self.profiles[slot].slot.multi

    def is_entity(self, slot: str) -> bool:
        return slot in self.ontology.slots and self.ontology.slots[slot].entity

    def is_unfilled(self, slot: str) -> bool:
        current = self.get_value(slot)
        return not (current.like or current.dont_care)

    def is_filled(self, slot: str) -> bool:
        return bool(self.get_value(slot).like)

    def activate_scope(self, scope: ServiceScope) -> None:
        scope.realizer.lexicalized_forms = self.realizer.lexicalized_forms
        scope.realizer.is_first_clause = self.realizer.is_first_clause
        self.scope, self.ontology, self.realizer = scope, scope.view, scope.realizer
        self.image_pool, self.weighted_slots = scope.image_pool, scope.weighted_slots

    def sample_act[Act](self, generators: Sequence[Callable[..., Act]]) -> Act:
        """A generator that is not applicable leaves the active service and the intents unchanged."""
        scope, intents, turn_services = self.scope, self.intents, self.turn_services

        def generate_act(_: SimulationState) -> Act:
            try:
                return self.sample_one(generators)(self)
            except NotApplicableError:
                self.activate_scope(scope)
                self.intents, self.turn_services = intents, turn_services
                raise

        return super().sample_act([generate_act])

    def set_intent(self, intent: IntentProfile) -> None:
        self.intents = self.intents | {self.scope.profile.name: intent}

    def list_task_slots(self, predicate: Callable[[str], object] = bool) -> list[str]:
        """Returns the slots of the active intent that satisfy `predicate` and are not in `used_slots`."""
        return [slot for slot in self.intent.slots if slot not in self.used_slots and predicate(slot)]

    def sample_task_slot(self, predicate: Callable[[str], object] = bool) -> str:
        return self.sample_one(self.list_task_slots(predicate))

    def sample_unfilled_values(self, max_count: int, *excluded: str) -> list[SpokenValue]:
        """Samples values for up to `max_count` unfilled slots. A date and a time tend to be said together."""
        slots = self.list_task_slots(lambda slot: self.is_unfilled(slot) and slot not in excluded)
        self.rng.shuffle(slots)
        if slots and max_count > 1 and self.sample_bool(0.5):
            schedule = ("date", "time")
            is_schedule = self.profiles[slots[0]].type in schedule
            slots.sort(key=lambda slot: (self.profiles[slot].type in schedule) != is_schedule)
        return self.sample_values(slots[:max_count])

    def sample_values(self, slots: Sequence[str]) -> list[SpokenValue]:
        """Samples a value for each slot. A start precedes its end."""
        values = [self.sample_copy(slot) or self.sample_spoken_value(slot) for slot in slots]
        by_role = {self.profiles[value.slot].role_name: index for index, value in enumerate(values) if not value.form}
        for role_name, start in by_role.items():
            profile = self.profiles[values[start].slot]
            end = by_role.get(profile.role.counterpart)
            if role_name.startswith("start") and end is not None and values[start].value > values[end].value:
                first, second = values[start], values[end]
                values[start], values[end] = second._replace(slot=first.slot), first._replace(slot=second.slot)
        return values

    def sample_spoken_value(
        self, slot: str, *excluded: str, is_single: bool = False, is_formal: bool = False, form: str = ""
    ) -> SpokenValue:
        """Samples a value that would change the slot, and is not disliked or `excluded`. It may be a range."""
        profile, current, sampler = self.profiles[slot], self.get_value(slot), self.scope.sampler
        known = [normalize_text(value) for value in (*current.like, *current.dislike, *excluded)]
        if profile.slot.range and not (is_single or form):
            form = self.sample_one(SCHEDULE_RANGE_FORMS if profile.type in ("date", "time") else RANGE_FORMS)
        for attempt in range(MAX_VALUE_ATTEMPTS):
            value = sampler.sample_range(profile, self.now, form) if form else sampler.sample_value(profile, self.now)
            merged = merge_range(current.like[0], value, profile.type) if form and current.like else value
            is_last = attempt >= MAX_VALUE_ATTEMPTS // 2
            if normalize_text(merged) not in known and (is_last or self._is_plausible(profile, value, merged)):
                return self.speak_value(slot, value, is_formal)
        raise NotApplicableError

    def speak_value(self, slot: str, value: str, is_formal: bool = False) -> SpokenValue:
        return self.scope.sampler.speak_value(self.profiles[slot], value, self.now, is_formal)

    def sample_copy(self, slot: str, rate: float = COPY_RATE) -> SpokenValue | None:
        """Sometimes returns the value of a slot of another service, if all slots that fit have the same value."""
        profile = self.profiles[slot]
        sources = [
            (scope.profile, source)
            for scope in self.scopes
            if scope is not self.scope
            for source in scope.profile.slots.values()
            if source.role_name in profile.role.copies
            and source.name not in self.profiles
            and source.name not in self.used_slots
            and source.slot.type == profile.slot.type != "categorical"
            and self.is_filled(source.name)
        ]
        likes = {self.get_value(source.name).like for _, source in sources}
        if len(likes) != 1 or profile.is_ambiguous or not self.sample_bool(rate):
            return None
        (service, source), (value, *others) = sources[0], likes.pop()
        if others or RANGE_SEPARATOR in value or value in self.get_value(slot).like:
            return None
        if not self.realizer.has_slot_rule("same_phrase", slot):
            return None
        evidence = EvidenceLabel(source="slot", slot=source.name)
        return SpokenValue(slot, value, self.sample_one(service.nouns), "same", source=evidence)

    def list_mentioned_slots(self) -> list[str]:
        return [slot for slot in self.profiles if self.get_value(slot) != NOT_MENTIONED]

    def _is_plausible(self, profile: SlotProfile, value: str, merged: str) -> bool:
        """Whether a limit keeps the other end of the range, and whether a start precedes its end."""
        if RANGE_SEPARATOR in value:
            return merged != value or not self.is_filled(profile.name) or self.sample_bool(0.4)
        for other in self.profiles.values():
            likes = self.get_value(other.name).like
            if not likes or other.type != profile.type or profile.type not in ("date", "time"):
                continue
            if profile.role_name.startswith("end") and other.name != profile.name:
                return value > likes[0]
            if other.role_name.startswith("end") and other.name != profile.name:
                return value < likes[0]
        return True
