"""The simulation loop for a format 2 ontology."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from random import Random
from typing import Any, cast

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.dialogue.turns import Dialogue, EvidenceLabel
from slotwise.simulate import dialogues
from slotwise.simulate import system_acts as preference_system_acts
from slotwise.simulate.acts import SpokenValue, UserAct
from slotwise.simulate.image_pool import ImagePool
from slotwise.simulate.noise import NoisyText, ProtectedValues, Span
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import SimulationState, repeat_by_weight
from slotwise.simulate.tasks import act_weights, intent_acts, system_acts
from slotwise.simulate.tasks.profiles import ServiceProfile, infer_services
from slotwise.simulate.tasks.realizer import TaskRealizer
from slotwise.simulate.tasks.reply_acts import REPLY_POLICIES
from slotwise.simulate.tasks.state import ServiceScope, TaskState
from slotwise.simulate.tasks.values import ValueSampler
from slotwise.simulate.templates import TemplateSet

TURN_COUNT_RANGE = (4, 11)
EARLIEST_NOW, NOW_DAY_COUNT = datetime(2025, 1, 1), 4 * 365
TEXT_ONLY_RATE = 0.2  # of dialogues: their system turns have no acts
PREFERENCE_RATE = 0.35  # of the turns of a service whose slots are all categorical: the parent package samples these
IMAGE_RATE = 0.3  # of the turns of a service that has images
FOLLOW_UP_RATE, OPENER_RATE, CLOSER_RATE = 0.14, 0.14, 0.07
REASON_RATE, REMARK_RATE = 0.13, 0.07  # of utterances: a further clause that does not affect the labels
UNLISTED_USER_ACTS = ("unlisted", "like_with_unlisted")
TERMINAL_USER_ACTS = (
    "chat",
    "non_answer",
    "restart",
    "restart_task",
    "new_item",
    "two_tasks",
    "deny",
    "complaint",
    *UNLISTED_USER_ACTS,
    *dialogues.TERMINAL_USER_ACTS,
)
# Suggestions and offers are omitted, because the parent package labels their refusal as a dislike.
PREFERENCE_SYSTEM_ACTS = repeat_by_weight(
    {
        preference_system_acts.generate_request: 4,
        preference_system_acts.generate_failure: 2,
        preference_system_acts.generate_confirm: 2,
        preference_system_acts.generate_confirm_dislike: 1,
        preference_system_acts.generate_anything_else: 8,
    }
)


class TaskSimulator(dialogues.DialogueSimulator):
    def __init__(self, ontology: Ontology, templates: TemplateSet, image_pool: ImagePool, rng: Random) -> None:
        super().__init__(ontology, templates, image_pool, rng)
        self._protected = ProtectedValues()
        self._scopes = [self._create_scope(service, templates) for service in infer_services(ontology, templates)]

    def generate_dialogue(self, dialogue_id: str) -> Dialogue:
        rng = self._rng
        scope = rng.choices(self._scopes, [len(scope.profile.slots) ** 2 + 1 for scope in self._scopes])[0]
        now = EARLIEST_NOW + timedelta(
            rng.randrange(NOW_DAY_COUNT), hours=rng.randint(7, 12), minutes=rng.randrange(60)
        )
        state = TaskState(
            ontology=scope.view,
            realizer=scope.realizer,
            image_pool=scope.image_pool,
            rng=rng,
            weighted_slots=scope.weighted_slots,
            scopes=self._scopes,
            scope=scope,
            now=now,
            has_acts=rng.random() >= TEXT_ONLY_RATE,
        )
        turns = [self._generate_turn(state, "search") for _ in range(rng.randint(*TURN_COUNT_RANGE))]
        return Dialogue(id=dialogue_id, now=now, turns=turns)

    def _create_scope(self, service: ServiceProfile, templates: TemplateSet) -> ServiceScope:
        ontology = self._ontology
        view = Ontology.model_construct(
            slots={name: profile.slot for name, profile in service.slots.items() if profile.type == "categorical"},
            requestable=[name for name in ontology.requestable if ontology.slot_services[name] in (service.name, "")],
            slot_synonyms=ontology.slot_synonyms,
            dont_care_synonyms=ontology.dont_care_synonyms,
        )
        realizer = TaskRealizer(service, view, templates, self._rng, self._protected)
        sampler, image_pool = ValueSampler(realizer, templates, self._rng), self._image_pool.restrict_slots(view.slots)
        return ServiceScope(service, view, realizer, sampler, image_pool, dialogues.weight_slots(view))

    def _sample_exchange(self, state: SimulationState, task: str) -> tuple[list[UserAct], NoisyText]:
        state = cast(TaskState, state)
        self._protected.clear()
        state.turn_services = []
        state.realizer.start_utterance()
        can_skip_task = (state.is_started or not state.intent.name) and not state.is_confirmed
        is_image_turn = can_skip_task and bool(state.image_pool.images) and state.sample_bool(IMAGE_RATE)
        preference_rate = PREFERENCE_RATE * len(state.ontology.slots) / max(len(state.profiles), 1)
        is_preference_turn = is_image_turn or (
            can_skip_task and not state.requested and state.sample_bool(preference_rate)
        )
        if is_preference_turn:
            state.system_act = dialogues.sample_system_act(state, is_image_turn, PREFERENCE_SYSTEM_ACTS)
        else:
            state.system_act = system_acts.sample_system_act(state)
        state.system_text = self._noiser.restore_system_text(state.system_act.text, self._protected)
        state.is_confirmed = False
        state.realizer.start_utterance()
        if is_preference_turn:
            acts = dialogues.sample_user_acts(state, task, is_image_turn)
            state.set_intent(state.intent)
            if acts[0].text and acts[0].type not in TERMINAL_USER_ACTS and not acts[0].implied_updates:
                _add_follow_up(state, acts)
            text = dialogues.realize_utterance(state, acts)
        else:
            acts = _sample_user_acts(state)
            text = _realize_utterance(state, acts)
        return acts, self._noiser.add_noise(text, self._protected)

    def _format_system_text(self, state: SimulationState) -> str:
        return cast(TaskState, state).system_text.text

    def _label_turn(
        self, state: SimulationState, next_state: dict[str, SlotValue], acts: Sequence[UserAct], utterance: NoisyText
    ) -> dict[str, Any]:
        state = cast(TaskState, state)
        fields = super()._label_turn(state, next_state, acts, utterance)
        evidence = {slot: EvidenceLabel.model_validate(label) for slot, label in fields["evidence"].items()}
        spoken = {slot: words for slot, words in state.spoken.items() if next_state.get(slot, NOT_MENTIONED).like}
        for value in (value for act in acts for value in act.spoken_values if value.slot in evidence):
            evidence[value.slot], words = _label_value(state, value, utterance, evidence[value.slot])
            if words and value.slot in self._ontology.slot_types and _is_liked(value, next_state):
                spoken[value.slot] = words
        if not state.has_acts:
            fields["system"] = fields["system"].model_copy(update={"acts": []})
            for label in evidence.values():
                label.source = "system_text" if label.source == "system_act" else label.source
        fields |= {"evidence": evidence, "spoken": spoken, "intents": _label_intents(state, acts)}
        state.spoken = spoken
        _remember_turn(state, acts)
        return fields


def _sample_user_acts(state: TaskState) -> list[UserAct]:
    state.requested = []
    acts = [_sample_first_act(state)]
    state.realizer.is_first_clause = False
    state.requested += acts[0].requested
    if acts[0].type not in TERMINAL_USER_ACTS:
        _add_follow_up(state, acts)
    return acts


def _sample_first_act(state: TaskState) -> UserAct:
    system_act = state.system_act
    policy = REPLY_POLICIES.get(system_act.type)
    with suppress(NotApplicableError):
        if not state.is_started:
            return state.sample_act(act_weights.OPENING_ACTS)
        if policy and state.sample_bool(policy.rate):
            return state.sample_act(policy.generators)
    with suppress(NotApplicableError):
        state.used_slots.update(value.slot for option in system_act.options for value in option)
        act = state.sample_act(act_weights.FREE_ACTS)
        state.set_intent(state.intent)
        return act
    return UserAct("chat", state.realizer.realize_rule("stall" if state.realizer.has_rule("stall") else "chat"))


def _add_follow_up(state: TaskState, acts: list[UserAct]) -> None:
    if not state.sample_bool(FOLLOW_UP_RATE):
        return
    state.used_slots.update(slot for act in acts for slot in act.updates)
    state.used_slots.update(
        state.system_act.values, (value.slot for option in state.system_act.options for value in option)
    )
    state.latest_slots = []  # "make it three" would now refer to the first clause
    with suppress(NotApplicableError):
        # The system answers a request in the active service, so an utterance with one cannot switch the service.
        can_switch = acts[0].type in ("agree", "take_up", "choose") and len(state.scopes) > 1 and not state.requested
        if can_switch and state.sample_bool(0.5):
            state.turn_services = [*state.turn_services, state.scope.profile.name]
            acts.append(state.sample_act([intent_acts.generate_new_service, intent_acts.generate_return]))
        else:
            act = state.sample_act(act_weights.FOLLOW_UP_ACTS)
            if act.type in UNLISTED_USER_ACTS:
                return  # the turn's type would be "mixed"
            acts.append(act)
        state.requested += acts[-1].requested


def _realize_utterance(state: TaskState, acts: Sequence[UserAct]) -> str:
    """Joins the texts of `acts`, and randomly adds fillers that do not affect the labels."""
    realizer, system_type = state.realizer, state.system_act.type
    text = realizer.join_parts(
        "join_clauses" if realizer.has_rule("join_clauses") else "join", [act.text for act in acts]
    )
    if acts[0].type == "chat":
        return text
    with suppress(NotApplicableError):
        text = _add_remark(state, acts, text)
    with suppress(NotApplicableError):
        if system_type == "opening" and state.sample_bool(0.35):
            text = realizer.append_text(realizer.realize_rule("greeting"), text)
        elif state.sample_bool(OPENER_RATE):
            # After a confirmation or an offer, "ok" and "great" would mean yes.
            is_question = state.system_act.options or system_type == "offer_intent" or state.system_act.questions
            text = realizer.append_text(realizer.realize_rule("opener" if is_question else "task_opener"), text)
        if not text.endswith(("?", "？")) and state.sample_bool(CLOSER_RATE):
            text = realizer.append_text(text, realizer.realize_rule("task_closer"))
    return text


def _add_remark(state: TaskState, acts: Sequence[UserAct], text: str) -> str:
    """Randomly adds the reason for a value, or an unrelated remark. A reply stays the first clause."""
    realizer = state.realizer
    slots = [value.slot for value in acts[-1].spoken_values if not value.source and value.slot in state.profiles]
    if slots and state.sample_bool(REASON_RATE):
        remark = realizer.realize_rule("reason", slots[-1])
    elif state.sample_bool(REMARK_RATE):
        remark = realizer.realize_filler("remark")
    else:
        return text
    if realizer.lexicon.contains_value(remark):
        return text
    is_leading = not (state.system_act.options or state.system_act.type == "offer_intent") and state.sample_bool(0.4)
    return realizer.join_parts("join_remark", [remark, text] if is_leading else [text, remark])


def _label_value(
    state: TaskState, value: SpokenValue, utterance: NoisyText, default: EvidenceLabel
) -> tuple[EvidenceLabel, str]:
    """Returns the evidence for `value`, and its words. `default` is the evidence for a categorical value."""
    if not value.source:
        span = _find_span(value, utterance)
        return (
            (EvidenceLabel(source="user_text", span=list(span)), utterance.text[slice(*span)])
            if span
            else (default, "")
        )
    if value.source.slot:
        return value.source, state.spoken.get(value.source.slot, "")
    span = _find_span(value, state.system_text) if value.source.turn is None else None
    if span and not state.has_acts:
        return EvidenceLabel(source="system_text", span=list(span)), state.system_text.text[slice(*span)]
    return value.source, state.system_text.text[slice(*span)] if span else value.words


def _find_span(value: SpokenValue, text: NoisyText) -> Span | None:
    """The span of a range with two ends covers both."""
    spans = [span for key, span in text.spans.items() if (key.slot, key.value) == (value.slot, value.value)]
    return Span(min(span.start for span in spans), max(span.end for span in spans)) if spans else None


def _is_liked(value: SpokenValue, next_state: dict[str, SlotValue]) -> bool:
    after = next_state.get(value.slot, NOT_MENTIONED)
    return bool(after.like) and value.value not in after.dislike


def _label_intents(state: TaskState, acts: Sequence[UserAct]) -> dict[str, str] | None:
    """Returns None if the turn is about a service that has no intents, because `{}` would mean no service."""
    if acts[0].type in ("chat", "restart") or not state.is_started or not state.scope.profile.name:
        return {}
    intents = {name: state.intents[name].name for name in (*state.turn_services, state.scope.profile.name)}
    return intents if all(intents.values()) else None


def _remember_turn(state: TaskState, acts: Sequence[UserAct]) -> None:
    state.latest_slots = [slot for act in acts for slot, updates in act.updates.items() if updates]
    if state.system_act.type == "options":
        options = state.system_act.options
        slots = {value.slot for value in options[0]}
        state.open_offers = [offer for offer in state.open_offers if offer.slot not in slots]
        if len(options) == 1 and len(slots) == 1 and not slots & state.offered_slots:
            source = EvidenceLabel(source="system_act", turn=state.turn_index)
            state.open_offers.append(options[0][0]._replace(source=source))
        state.offered_slots |= slots
    if acts[0].type in ("restart", "restart_task", "new_item"):
        state.open_offers = []
    if acts[0].type in ("restart", "restart_task"):
        state.intents = {} if acts[0].type == "restart" else {state.scope.profile.name: state.intent}
