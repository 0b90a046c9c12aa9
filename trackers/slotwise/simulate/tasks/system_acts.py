"""Generators of the system acts of a task: requests, confirmations, offers, facts and results."""

from collections.abc import Sequence
from contextlib import suppress

from slotwise.dialogue.turns import Act
from slotwise.simulate.acts import SpokenValue, SystemAct
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import repeat_by_weight
from slotwise.simulate.tasks.state import TaskState

OPTION_COUNTS = repeat_by_weight({1: 5, 2: 4, 3: 2})


def sample_system_act(state: TaskState) -> SystemAct:
    with suppress(NotApplicableError):
        if not state.is_started:
            if state.turn_index == 0 and state.sample_bool(0.6):
                return SystemAct("opening", dataset_acts=())
            rule = "system_prompt" if state.turn_index else "system_opening"
            return SystemAct("opening", state.realizer.realize_rule(rule), dataset_acts=())
        if state.sample_bool(0.04):
            return SystemAct("anything_else", dataset_acts=())
        if state.requested and state.sample_bool(0.9):
            return generate_answer(state)
        if state.is_confirmed:
            return state.sample_act(AFTER_CONFIRMATION_ACTS)
        unfilled_count = len(state.list_task_slots(state.is_unfilled))
        is_complete = state.sample_bool({0: 1, 1: 0.4, 2: 0.2}.get(unfilled_count, 0.05))
        return state.sample_act(COMPLETE_TASK_ACTS if is_complete else INCOMPLETE_TASK_ACTS)
    return SystemAct("anything_else", dataset_acts=())


def generate_request(state: TaskState) -> SystemAct:
    """Asks for one or two slots, sometimes after repeating the latest values."""
    realizer = state.realizer
    slots = [state.sample_task_slot(state.is_unfilled)]
    if state.sample_bool(0.04):
        slots = [state.sample_task_slot(lambda slot: not state.can_add_like(slot))]
    text = realizer.realize_question(slots[0])
    if state.profiles[slots[0]].type != "boolean" and state.sample_bool(0.15):
        slots.append(
            state.sample_task_slot(
                lambda slot: state.is_unfilled(slot) and slot != slots[0] and state.profiles[slot].type != "boolean"
            )
        )
        text = realizer.realize_rule("two_questions", a=text.rstrip("?？"), b=realizer.realize_question(slots[1]))
    acts = [Act(act="request", slot=slot) for slot in slots]
    latest = _speak_likes(state, [slot for slot in state.latest_slots if slot not in slots][:2])
    if latest and state.sample_bool(0.25):
        text = _join_sentences(state, realizer.realize_rule("system_echo", v=_realize_echoes(state, latest)), text)
        acts = (
            _create_acts(state, state.sample_one(("inform", "confirm")), latest if state.sample_bool(0.3) else ())
            + acts
        )
    elif state.sample_bool(0.35):
        text = _join_sentences(state, realizer.realize_rule("system_ack"), text)
    categorical_slot = slots[0] if slots[0] in state.ontology.slots and len(slots) == 1 else None
    return SystemAct("request", text, slot=categorical_slot, dataset_acts=acts, questions=slots)


def generate_summary(state: TaskState) -> SystemAct:
    """Asks to confirm the state, sometimes with a value that the user has not said."""
    slots = state.list_task_slots(state.is_filled)
    values = _speak_likes(state, [slot for slot in slots if state.sample_bool(0.8)][:5])
    if not values:
        raise NotApplicableError
    if state.sample_bool(0.25):
        with suppress(NotApplicableError):
            slot = state.sample_task_slot(lambda slot: state.is_unfilled(slot) and _is_guessable(state, slot))
            values.insert(state.rng.randint(0, len(values)), state.sample_spoken_value(slot, is_formal=True))
    text = state.realizer.realize_rule("system_summary", v=_realize_echoes(state, values))
    return SystemAct("summary", text, dataset_acts=_create_acts(state, "confirm", values), options=[values])


def generate_check(state: TaskState) -> SystemAct:
    """Asks to confirm one value: a guess, or what the user has just said."""
    if state.sample_bool(0.4):
        values = _speak_likes(state, state.latest_slots[:1])
    else:
        slot = state.sample_task_slot(
            lambda slot: state.is_unfilled(slot) and (_is_guessable(state, slot) or state.sample_bool(0.3))
        )
        value = state.sample_spoken_value(slot, is_formal=True)
        if state.profiles[slot].slot.type == "integer" and not value.form and state.sample_bool(0.4):
            value = state.speak_value(slot, "1")
        values = [value]
    if not values:
        raise NotApplicableError
    text = state.realizer.realize_rule("system_check", v=_realize_echoes(state, values))
    return SystemAct("check", text, dataset_acts=_create_acts(state, "confirm", values), options=[values])


def generate_offer(state: TaskState) -> SystemAct:
    return _create_offer(
        state, state.sample_task_slot(lambda slot: _is_offered(state, slot) and state.is_unfilled(slot))
    )


def generate_failure(state: TaskState) -> SystemAct:
    """Says that a liked value is unavailable, usually with alternatives."""
    slot = state.sample_task_slot(lambda slot: _is_offered(state, slot) and len(state.get_value(slot).like) == 1)
    [liked] = _speak_likes(state, [slot])
    if liked.form or state.is_multi(slot):
        raise NotApplicableError
    text = state.realizer.realize_value("system_unavailable", liked)
    if state.sample_bool(0.25):
        return SystemAct("unavailable", text, dataset_acts=(), questions=[slot])
    offer = _create_offer(state, slot, is_alternative=True)
    return offer._replace(text=_join_sentences(state, text, offer.text))


def generate_fact(state: TaskState) -> SystemAct:
    """States a price, opening hours or another fact that the user's reply does not adopt."""
    realizer = state.realizer
    if state.sample_bool(0.5):
        return SystemAct("fact", realizer.realize_rule("system_general_fact"), dataset_acts=())
    slot = state.sample_task_slot(lambda slot: realizer.has_slot_rule("system_fact", slot))
    return _inform_values(state, [slot])


def generate_answer(state: TaskState) -> SystemAct:
    return _inform_values(state, state.requested)


def generate_success(state: TaskState) -> SystemAct:
    realizer = state.realizer
    values = _speak_likes(
        state, [slot for slot in state.list_task_slots(state.is_filled) if state.sample_bool(0.5)][:3]
    )
    if not values or state.sample_bool(0.5):
        return SystemAct("success", realizer.realize_intent("system_done", state.intent), dataset_acts=())
    text = realizer.realize_rule("system_done_with", v=_realize_echoes(state, values))
    return SystemAct(
        "success", text, dataset_acts=_create_acts(state, "inform", values if state.sample_bool(0.5) else ())
    )


def generate_intent_offer(state: TaskState) -> SystemAct:
    """Offers an intent of a service that has not come up, or another intent of the active one."""
    scope = state.sample_one([s for s in state.scopes if s is state.scope or s.profile.name not in state.intents])
    intents = [i for i in scope.profile.intents if i.name and i is not state.intent and i.role_name != "cancel"]
    intent = state.sample_one(intents)
    text = scope.realizer.realize_intent("system_offer_intent", intent)
    if state.is_confirmed:
        text = _join_sentences(state, state.realizer.realize_intent("system_done", state.intent), text)
    return SystemAct(
        "offer_intent", text, dataset_acts=[Act(act="offer_intent", slot=scope.profile.name, value=intent.name)]
    )


def generate_anything_else(state: TaskState) -> SystemAct:
    realizer = state.realizer
    latest = _speak_likes(state, state.latest_slots[:3])
    text = realizer.realize_rule("system_more" if state.sample_bool(0.6) else "system_ack")
    if latest and state.sample_bool(0.4):
        text = _join_sentences(state, realizer.realize_rule("system_echo", v=_realize_echoes(state, latest)), text)
    return SystemAct("anything_else", text, dataset_acts=())


def _create_offer(state: TaskState, slot: str, is_alternative: bool = False) -> SystemAct:
    """Offers one to three values of `slot`. Times may come with one date for all, or with a date each."""
    realizer, profile = state.realizer, state.profiles[slot]
    values: list[SpokenValue] = []
    for _ in range(state.sample_one(OPTION_COUNTS)):
        values.append(
            state.sample_spoken_value(slot, *(value.value for value in values), is_single=True, is_formal=True)
        )
    if profile.type in ("date", "time") and state.sample_bool(0.85):
        values.sort(key=lambda value: value.value)
    options = [[value] for value in values]
    texts = [realizer.realize_value("echo" if profile.is_ambiguous else "option", value) for value in values]
    dates = state.list_task_slots(lambda other: state.profiles[other].role_name == "date" and not state.is_multi(other))
    suffixes = []
    if (
        profile.role_name == "time"
        and len(dates) == 1
        and state.sample_bool(0.25 if state.is_filled(dates[0]) else 0.6)
    ):
        if state.sample_bool(0.5):
            day = state.sample_spoken_value(dates[0], is_single=True, is_formal=True)
            options, suffixes = [[value, day] for value in values], [realizer.realize_value("echo", day)]
        else:
            for index, option in enumerate(options):
                earlier = (other[1].value for other in options[:index])
                option.append(state.sample_spoken_value(dates[0], *earlier, is_single=True, is_formal=True))
                day_text, time_text = (
                    realizer.realize_value("option", option[1]),
                    realizer.realize_value("echo", option[0]),
                )
                texts[index] = realizer.join_parts("join_phrases", [day_text, time_text])
    listed = realizer.attach_phrases(realizer.join_parts("join_options", texts), suffixes)
    rule = "system_options" if len(options) > 1 else "system_alternative" if is_alternative else "system_propose"
    name = state.sample_one(("offer",) * 6 + ("inform",))
    acts = _create_acts(state, name, list(dict.fromkeys(value for option in options for value in option)))
    return SystemAct("options", realizer.realize_rule(rule, v=listed), dataset_acts=acts, options=options)


def _inform_values(state: TaskState, slots: Sequence[str]) -> SystemAct:
    realizer, sentences, values = state.realizer, [], []
    for slot in slots:
        if slot in state.profiles and realizer.has_slot_rule("system_fact", slot):
            values.append(state.sample_spoken_value(slot, is_single=True, is_formal=True))
            sentences.append(realizer.realize_value("system_fact", values[-1]))
        else:
            sentences.append(realizer.realize_rule("system_answer_other", slot))
    return SystemAct("fact", _join_sentences(state, *sentences), dataset_acts=_create_acts(state, "inform", values))


def _is_offered(state: TaskState, slot: str) -> bool:
    return state.profiles[slot].role.offered and state.intent.role_name != "cancel"


def _is_guessable(state: TaskState, slot: str) -> bool:
    return state.profiles[slot].type != "text" or state.profiles[slot].role.offered


def _speak_likes(state: TaskState, slots: Sequence[str]) -> list[SpokenValue]:
    return [
        state.speak_value(slot, state.get_value(slot).like[-1], is_formal=True)
        for slot in slots
        if slot in state.profiles and state.is_filled(slot)
    ]


def _realize_echoes(state: TaskState, values: Sequence[SpokenValue]) -> str:
    return state.realizer.join_parts("join_echoes", [state.realizer.realize_value("echo", value) for value in values])


def _join_sentences(state: TaskState, *sentences: str) -> str:
    return (" " if state.realizer.has_spaces else "").join(sentences)


def _create_acts(state: TaskState, name: str, values: Sequence[SpokenValue]) -> list[Act]:
    acts = []
    for value in values:
        has_words = value.slot not in state.ontology.slots and value.words and not value.form
        fields = {"act": name, "slot": value.slot, "value": value.value}
        acts.append(Act.model_validate(fields | {"spoken": value.words} if has_words else fields))
    return acts


INCOMPLETE_TASK_ACTS = repeat_by_weight(
    {
        generate_request: 22,
        generate_offer: 8,
        generate_check: 4,
        generate_failure: 4,
        generate_fact: 2,
        generate_anything_else: 5,
    }
)
COMPLETE_TASK_ACTS = repeat_by_weight(
    {
        generate_summary: 8,
        generate_failure: 4,
        generate_success: 3,
        generate_intent_offer: 3,
        generate_fact: 2,
        generate_anything_else: 4,
    }
)
AFTER_CONFIRMATION_ACTS = repeat_by_weight({generate_success: 6, generate_intent_offer: 5, generate_failure: 1})
