"""Generators of the user acts that state an intent or switch the service."""

from contextlib import suppress

from slotwise.simulate.acts import (
    SpokenValue,
    UserAct,
)
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import repeat_by_weight
from slotwise.simulate.tasks.clauses import combine_acts, create_act, inform_values, realize_details, replace_values
from slotwise.simulate.tasks.profiles import IntentProfile
from slotwise.simulate.tasks.state import ServiceScope, TaskState

TASK_VALUE_COUNTS = repeat_by_weight({0: 4, 1: 6, 2: 6, 3: 4, 4: 2, 5: 1})


def generate_task(
    state: TaskState, intent: IntentProfile | None = None, is_new_item: bool = False, is_announced: bool = False
) -> UserAct:
    """States an intent of the active service, with values for its unfilled slots.

    `is_new_item` includes a product type, and `is_announced` introduces it as the next item: "now I also need socks".
    """
    realizer, is_active = state.realizer, state.is_started and state.scope.profile.name not in state.turn_services
    intents = state.scope.profile.intents
    intent = intent or state.sample_one([*intents, *[other for other in intents if other.role_name != "cancel"] * 3])
    state.set_intent(intent)
    count = state.sample_one(TASK_VALUE_COUNTS)
    if intent.role_name == "cancel":
        count = 0 if is_active and state.sample_bool(0.6) else min(count, 3)
    values = state.sample_unfilled_values(count)
    nouns = state.list_task_slots(lambda slot: slot in realizer.noun_slots and state.is_unfilled(slot))
    if nouns and not any(value.slot in nouns for value in values) and (is_new_item or state.sample_bool(0.8)):
        values = [state.sample_spoken_value(nouns[0]), *values[:4]]
    if values and not (intent.name or is_announced) and state.sample_bool(0.25 if nouns else 0.6):
        return inform_values(state, "task", values)
    remaining = list(values)
    noun_phrase = realizer.realize_product(remaining)
    has_purpose = "purpose_verb" in intent.phrases and realizer.has_intent_rule("task_purpose", intent)
    if not noun_phrase and state.sample_bool(0.55):
        noun_phrase = realizer.realize_object(remaining, intent)
    subject, inflected = realizer.realize_subject(remaining) if state.sample_bool(0.8) else ("", [])
    if not subject and state.sample_bool(0.6 if has_purpose else 0.3):
        subject = _realize_known_subject(state)
    rule = "task_for" if subject else "task"
    if has_purpose and not noun_phrase and state.sample_bool(0.55):
        object_rule = "purpose_object" if "purpose_noun" in intent.phrases else "purpose_pronoun"
        rule, subject = "task_purpose", subject or realizer.realize_intent(object_rule, intent)
    elif not (subject or noun_phrase) and _is_identified_by_verb(state, intent, is_active) and state.sample_bool(0.3):
        rule = "task_bare"
    if is_announced:
        rule = "task_next"
    text = realizer.realize_intent(rule, intent, object=noun_phrase, subject=subject)
    if remaining and state.sample_bool(0.1):
        text = realizer.join_parts("join_clauses", [text, realizer.realize_fragments(remaining)])
    elif remaining and state.sample_bool(0.1):
        first = realizer.realize_value(state.sample_one(("statement", "fragment")), remaining[0]).lstrip(",， ")
        text = realizer.join_parts("join_clauses", [first, realize_details(state, text, remaining[1:])])
    else:
        text = realize_details(state, text, remaining)
    return create_act(state, "task", text, replace_values(values, inflected))


def generate_two_tasks(state: TaskState) -> UserAct:
    first = generate_task(state)
    if state.intent.role_name == "cancel":
        raise NotApplicableError
    state.turn_services = [*state.turn_services, state.scope.profile.name]
    used_slots, state.used_slots = state.used_slots, state.used_slots | set(first.updates)
    try:
        return combine_acts(state, "two_tasks", first, generate_new_service(state))
    finally:
        state.used_slots = used_slots


def generate_new_service(state: TaskState) -> UserAct:
    state.activate_scope(state.sample_one([scope for scope in state.scopes if scope.profile.name not in state.intents]))
    act = generate_task(state)
    return act._replace(type="switch_service", text=state.realizer.realize_rule("add_task", v=act.text))


def generate_return(state: TaskState) -> UserAct:
    """Returns to an earlier service, to change or add a value."""
    state.activate_scope(_sample_earlier_scope(state))
    return _address_service(state, "switch_service")


def generate_named_service(state: TaskState) -> UserAct:
    """Names the active service, so that its name is not a cue for a switch."""
    if not state.scope.profile.name:
        raise NotApplicableError
    return _address_service(state, "change")


def generate_new_intent(state: TaskState) -> UserAct:
    if state.sample_bool(0.3):
        with suppress(NotApplicableError):
            state.turn_services, scope = [], _sample_earlier_scope(state)
            state.activate_scope(scope)
            act = generate_task(state, state.sample_one([i for i in scope.profile.intents if i is not state.intent]))
            return act._replace(type="switch_intent")
    act = generate_task(state, state.sample_one([i for i in state.scope.profile.intents if i is not state.intent]))
    return act._replace(type="switch_intent", text=state.realizer.realize_rule("switch_task", v=act.text))


def _address_service(state: TaskState, act_type: str) -> UserAct:
    slot = state.sample_task_slot(lambda slot: not state.can_add_like(slot))
    value = state.sample_copy(slot) or state.sample_spoken_value(slot)
    realizer, profile = state.realizer, state.profiles[slot]
    if (
        state.is_filled(slot)
        and not (value.form or profile.is_ambiguous)
        and profile.type != "text"
        and state.sample_bool(0.7)
    ):
        text = realizer.realize_value("other_service_change", value)
    else:
        rule = "slot_change" if state.is_filled(slot) and value.form != "same" else "statement"
        text = realizer.realize_rule("other_service_statement", slot, v=realizer.realize_value(rule, value))
    return create_act(state, act_type, text, [value])


def _sample_earlier_scope(state: TaskState) -> ServiceScope:
    return state.sample_one([s for s in state.scopes if s is not state.scope and s.profile.name in state.intents])


def _realize_known_subject(state: TaskState) -> str:
    """Returns a phrase such as "my son", "her" or a name that the state already has, or "" if no slot has an owner."""
    candidates = [
        (scope, slot)
        for scope in state.scopes
        for slot, profile in scope.profile.slots.items()
        if scope.realizer.has_slot_rule("known_subject", slot)
        and (
            scope is state.scope
            or set(profile.phrases.get("owner", ())) & set(state.intent.phrases.get("purpose_noun", ()))
        )
    ]
    if not candidates:
        return ""
    scope, slot = state.sample_one(candidates)
    likes = state.get_value(slot).like
    if likes and not scope.realizer.has_slot_rule("subject_pair", slot) and state.sample_bool(0.5):
        return scope.realizer.protect_words(SpokenValue(slot, "", likes[0]))
    return scope.realizer.realize_rule("known_subject", slot)


def _is_identified_by_verb(state: TaskState, intent: IntentProfile, is_active: bool) -> bool:
    """Whether a phrase without an object, such as "I need to cancel", can only mean `intent`."""
    scopes = [state.scope] if is_active else state.scopes
    role_count = sum(other.role_name == intent.role_name for scope in scopes for other in scope.profile.intents)
    return role_count == 1 and state.realizer.has_intent_rule("task_bare", intent)
