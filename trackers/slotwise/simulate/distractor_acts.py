"""Generators of the user acts that resemble a wish or an answer, and change nothing."""

from slotwise.simulate.acts import UserAct, keep_value, replace_likes
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import SimulationState
from slotwise.simulate.user_acts import generate_dislike, generate_like, realize_pair

IDIOM_CANDIDATE_COUNT = 12
MAX_SCALE_SIZE = 3  # a slot with so few values is usually a complete scale, such as a price range


def generate_non_answer(state: SimulationState) -> UserAct:
    """Neither answers the system's question, nor accepts or rejects its value."""
    realizer, system_act = state.realizer, state.system_act
    if state.sample_bool(0.15):
        slot = state.sample_slot(lambda slot: slot == system_act.slot or slot in system_act.values)
        value = system_act.values.get(slot) or state.sample_new_value(slot)
        return UserAct("non_answer", realizer.realize_values("undecided_value", slot, value))
    is_hedge = system_act.type != "request" and state.sample_bool(0.45)
    return UserAct("non_answer", realizer.realize_filler("hedge" if is_hedge else "undecided"))


def generate_mention(state: SimulationState) -> UserAct:
    """A past, hypothetical or incidental mention of a value, sometimes with a real update."""
    realizer, slot = state.realizer, state.sample_slot(lambda slot: slot != state.system_act.slot)
    rule = state.sample_one(("past_mention",) * 5 + ("hypothetical_mention",) * 3 + ("name_mention", "undecided_value"))
    value = state.sample_new_value(slot)
    text = realizer.realize_values(rule, slot, value)
    if state.system_act.type == "failure" or state.sample_bool(0.7):
        return UserAct("in_passing", text)
    act = state.sample_one((generate_like, generate_like, generate_dislike))(state)
    if any(update.value == value for update in act.updates.get(slot, ())):
        raise NotApplicableError
    return UserAct("wish_in_passing", realizer.join_parts("ramble_join", [text, act.text]), act.updates)


def generate_value_question(state: SimulationState) -> UserAct:
    """A question about values that asks for none of them: "what goes with black trousers?"."""
    realizer, variant = state.realizer, state.rng.random()
    slot = state.sample_slot(lambda slot: not state.is_entity(slot))  # a question about an entity likes it
    value = state.sample_new_value(slot)
    if variant < 0.25:
        text = realize_pair(state, "pair_question", slot, value, state.sample_new_value(slot, value))
    elif variant < 0.4:
        slots = state.sample_slots(2, lambda slot: not state.is_entity(slot))
        phrase = realizer.realize_noun_phrase({slot: state.sample_new_value(slot) for slot in slots})
        text = realizer.realize_phrase("phrase_question", phrase)
    else:
        text = realizer.realize_values("value_question", slot, value)
    return UserAct("value_question", text)


def generate_off_topic(state: SimulationState) -> UserAct:
    return UserAct("chat", state.realizer.realize_filler(state.sample_one(("off_topic",) * 5 + ("ramble",))))


def generate_idiom(state: SimulationState) -> UserAct:
    """Prefers an idiom that contains a value, as a word ("out of the blue") or inside one ("address")."""
    realizer = state.realizer
    texts = [realizer.realize_rule("idiom") for _ in range(IDIOM_CANDIDATE_COUNT)]
    return UserAct("chat", next(filter(realizer.lexicon.contains_substring, texts), texts[0]))


def generate_unprompted_reply(state: SimulationState) -> UserAct:
    """A "yes" or a "no" where the system has mentioned no slot."""
    if state.system_act.type not in ("opening", "anything_else"):
        raise NotApplicableError
    return UserAct("chat", state.realizer.realize_filler("unprompted_reply"))


def generate_unlisted(state: SimulationState, slot: str | None = None) -> UserAct:
    """A wish for a value that the ontology lacks. Its slot keeps its value."""
    realizer, slot = state.realizer, slot or state.sample_slot()
    words = _realize_unlisted_value(state, slot)
    if slot == state.system_act.slot and state.sample_bool(0.5):
        return UserAct("unlisted", realizer.realize_phrase("short", words, slot), keep_value(slot))
    return UserAct("unlisted", realizer.realize_rule("unlisted_wish", slot, v=words), keep_value(slot))


def generate_unlisted_description(state: SimulationState) -> UserAct:
    """A noun phrase with an unlisted value, and another value that may be listed: "a purple jacket"."""
    realizer = state.realizer
    first, second = state.sample_slots(2, lambda slot: not state.can_add_like(slot) and not state.is_entity(slot))
    unlisted = [first, second] if state.sample_bool(0.25) else [first]
    values = {} if second in unlisted else {second: state.sample_new_value(second)}
    phrase = realizer.realize_noun_phrase(values | {slot: _realize_unlisted_value(state, slot) for slot in unlisted})
    updates = {**replace_likes(values), **{slot: [] for slot in unlisted}}
    return UserAct("like_with_unlisted" if values else "unlisted", realizer.realize_phrase("want", phrase), updates)


def _realize_unlisted_value(state: SimulationState, slot: str) -> str:
    if len(state.ontology.slots[slot].values) <= MAX_SCALE_SIZE:
        raise NotApplicableError
    return state.realizer.realize_unlisted_value(slot)
