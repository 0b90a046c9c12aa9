"""Generators of system acts. There is no database, so search results and failures are random."""

from contextlib import suppress

from slotwise.dialogue.images import SYSTEM_IMAGE
from slotwise.dialogue.turns import Act
from slotwise.simulate.acts import SystemAct
from slotwise.simulate.image_pool import CatalogImage, Constraints, create_image_row
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import SimulationState, repeat_by_weight

ROW_SIZES = repeat_by_weight({1: 1, 2: 5, 3: 9, 4: 5, 5: 2})
# The probability that all images of a row share a slot's value: for the product type, a visual slot, and any other.
SAME_NOUN_RATE, SAME_ADJECTIVE_RATE, SAME_OTHER_RATE = 0.95, 0.28, 0.9
SHOW_WITH_REQUEST_RATE = 0.35


def generate_opening(state: SimulationState) -> SystemAct:
    return SystemAct("opening", state.realizer.realize_rule("system_greeting") if state.sample_bool(0.3) else "")


def generate_request(state: SimulationState) -> SystemAct:
    def is_unfilled(slot: str) -> bool:
        current = state.get_value(slot)
        return not (current.like or current.dont_care or state.is_entity(slot))

    realizer, slot = state.realizer, state.sample_slot(is_unfilled)
    text, values = realizer.realize_rule("system_request", slot), {}
    if state.sample_bool(0.15):
        filled_slot = state.sample_slot(lambda slot: state.get_value(slot).like)
        values = {filled_slot: state.sample_one(state.get_value(filled_slot).like)}
        text = realizer.append_text(realizer.realize_values("system_suggest", filled_slot, values[filled_slot]), text)
    return SystemAct("request", text, values, slot)


def generate_failure(state: SimulationState) -> SystemAct:
    slot = state.sample_slot(lambda slot: state.get_value(slot).like)
    text = state.realizer.realize_values("system_failure", slot, *state.get_value(slot).like[:3])
    return SystemAct("failure", text, slot=slot)


def generate_confirm(state: SimulationState) -> SystemAct:
    realizer = state.realizer
    if state.sample_bool(0.12):
        values = _sample_attributes(state, 2)
        text = realizer.realize_phrase("system_confirm", realizer.realize_noun_phrase(values))
        return SystemAct("confirm", text, values)
    slot = state.sample_slot()
    value = _sample_likely_value(state, slot, like_probability=0.5)
    return SystemAct("confirm", realizer.realize_values("system_confirm", slot, value), {slot: value})


def generate_confirm_dislike(state: SimulationState) -> SystemAct:
    slot = state.sample_slot()
    mentioned = state.get_value(slot).dislike + state.get_value(slot).like
    value = state.sample_one(mentioned) if mentioned and state.sample_bool(0.35) else state.sample_new_value(slot)
    text = state.realizer.realize_values("system_confirm_dislike", slot, value)
    return SystemAct("confirm_dislike", text, {slot: value})


def generate_suggest(state: SimulationState) -> SystemAct:
    slot = state.sample_slot()
    value = state.sample_new_value(slot)
    return SystemAct("suggest", state.realizer.realize_values("system_suggest", slot, value), {slot: value})


def generate_offer(state: SimulationState) -> SystemAct:
    """A search result: an entity if the ontology has entity slots, and attributes."""
    realizer, entity_slots = state.realizer, [slot for slot in state.ontology.slots if state.is_entity(slot)]
    values, parts = {}, []
    if not entity_slots or state.sample_bool(0.4):
        values = _sample_attributes(state, state.sample_one((2, 3)))
        parts.append(realizer.realize_noun_phrase(values))
    if entity_slots:
        slot = state.sample_one(entity_slots)
        values[slot] = state.sample_new_value(slot)
        parts.insert(0, realizer.realize_values("topic", slot, values[slot]))
    text = realizer.realize_phrase("system_offer", realizer.join_parts("list", parts))
    return SystemAct("offer" if entity_slots else "description", text, values)


def generate_answer(state: SimulationState) -> SystemAct:
    """Answers the requests of the previous turn."""
    values, parts = {}, []
    for slot in state.requested:
        if slot in state.ontology.slots:
            values[slot] = _sample_likely_value(state, slot)
            parts.append(state.realizer.realize_values("system_answer", slot, values[slot]))
        else:
            parts.append(state.realizer.realize_rule("system_answer_other", slot))
    return SystemAct("answer", " ".join(parts), values)


def generate_anything_else(state: SimulationState) -> SystemAct:
    return SystemAct("anything_else", state.realizer.realize_rule("system_more"))


def generate_show(state: SimulationState) -> SystemAct:
    """A row of images, sometimes with a request."""
    act = SystemAct("show", state.realizer.realize_rule("system_show"))
    if state.sample_bool(SHOW_WITH_REQUEST_RATE):
        with suppress(NotApplicableError):
            request = generate_request(state)
            act = request._replace(text=f"{act.text} {request.text}")
    return act._replace(images=create_image_row(_sample_search_results(state), SYSTEM_IMAGE, state.turn_index))


def to_dataset_acts(system_act: SystemAct) -> list[Act]:
    """Returns the `system.acts` field of the dataset format."""
    if system_act.dataset_acts is not None:
        return list(system_act.dataset_acts)
    name = system_act.type if system_act.type in ("confirm", "confirm_dislike") else "inform"
    acts = [
        Act.model_validate({"act": name, "slot": slot, "value": value}) for slot, value in system_act.values.items()
    ]
    if system_act.type == "request":
        acts.append(Act(act="request", slot=str(system_act.slot)))
    return acts


def _sample_search_results(state: SimulationState) -> list[CatalogImage]:
    """Samples images that mostly match the user's likes, and share many of their other attributes."""
    pool, noun_slots, adjective_slots = state.image_pool, state.realizer.noun_slots, state.realizer.adjective_slots
    candidates, count = pool.images, min(state.sample_one(ROW_SIZES), len(pool.images))
    other_slots = [slot for slot in state.ontology.slots if slot not in noun_slots + adjective_slots]
    constraints: Constraints = ()
    groups = ((noun_slots, SAME_NOUN_RATE), (other_slots, SAME_OTHER_RATE), (adjective_slots, SAME_ADJECTIVE_RATE))
    for slots, rate in groups:
        for slot in slots:
            current = state.get_value(slot)
            if not state.sample_bool(rate if current.like else rate * 0.8):
                continue
            value = (
                state.sample_one(current.like) if current.like else state.sample_one(candidates).attributes.get(slot)
            )
            if value and value not in current.dislike:
                extended = (*constraints, (slot, value))
                if len(matches := pool.find_matches(extended)) >= count:
                    constraints, candidates = extended, matches
    return state.rng.sample(candidates, count)


def _sample_attributes(state: SimulationState, max_count: int) -> dict[str, str]:
    slots = state.sample_slots(max_count, lambda slot: not state.is_entity(slot))
    return {slot: _sample_likely_value(state, slot) for slot in slots}


def _sample_likely_value(state: SimulationState, slot: str, like_probability: float = 0.9) -> str:
    likes = state.get_value(slot).like
    return state.sample_one(likes) if likes and state.sample_bool(like_probability) else state.sample_new_value(slot)


IMAGE_TURN_ACTS = [generate_request, generate_anything_else]
TEXT_TURN_ACTS = repeat_by_weight(
    {
        generate_request: 9,
        generate_failure: 3,
        generate_confirm: 4,
        generate_confirm_dislike: 1,
        generate_suggest: 2,
        generate_offer: 8,
        generate_anything_else: 9,
    }
)
