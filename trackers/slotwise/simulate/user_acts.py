"""Generators of the user acts that need neither an image nor a particular system act."""

from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.simulate.acts import (
    UserAct,
    concatenate_updates,
    dislike_values,
    keep_value,
    like_values,
    replace_likes,
    set_dont_care,
)
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import SimulationState

EXTRA_VALUE_RATE = 0.2  # the probability of each further value of the same slot in an act


def sample_new_likes(state: SimulationState, slot: str) -> list[str]:
    return state.sample_new_values(slot, EXTRA_VALUE_RATE if state.is_multi(slot) else 0)


def realize_additive_like(state: SimulationState, slot: str, *values: str) -> str:
    """Realizes a like that keeps previous likes. Many `like` templates ("I'd prefer") imply replacement."""
    return state.realizer.realize_values("like_plainly" if state.can_add_like(slot) else "like", slot, *values)


def append_excuse(state: SimulationState, text: str, probability: float) -> str:
    """Randomly appends a reason, whose negative words are a distractor for dislike detection."""
    if state.realizer.has_rule("excuse") and state.sample_bool(probability):
        return state.realizer.append_text(text, state.realizer.realize_filler("excuse"))
    return text


def generate_like(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: not state.can_add_like(slot))
    values = sample_new_likes(state, slot)
    if len(values) == 2 and state.sample_bool(0.4):
        text = realize_pair(state, "like_both", slot, *values)
    else:
        text = state.realizer.realize_values(state.sample_one(("like",) * 7 + ("propose",)), slot, *values)
        text = append_excuse(state, text, 0.1)
    return UserAct("like_several" if len(values) > 1 else "like", text, like_values(slot, *values))


def generate_describe(state: SimulationState) -> UserAct:
    """Likes in several slots, as one noun phrase or as a list of keywords."""
    realizer, max_count = state.realizer, state.sample_one((2, 2, 3))
    slots = state.sample_slots(max_count, lambda slot: not state.can_add_like(slot) and not state.is_entity(slot))
    values = {slot: state.sample_new_value(slot) for slot in slots}
    if state.sample_bool(0.8):
        phrase = realizer.realize_noun_phrase(values)
    else:
        phrase = realizer.realize_list("list", "trait", values)
    text = realizer.realize_phrase(state.sample_one(("want",) * 8 + ("propose", "short")), phrase)
    return UserAct("describe", text, replace_likes(values))


def generate_value_list(state: SimulationState) -> UserAct:
    """Several values of one slot, all liked or all disliked."""
    realizer, is_like = state.realizer, state.sample_bool(0.6)
    slot = state.sample_slot(lambda slot: state.is_multi(slot) or not is_like)
    values = state.sample_new_values(slot, 1)[: state.sample_one((2, 2, 2, 3))]
    if len(values) < 2:
        raise NotApplicableError
    if not is_like:
        act_type, rule, updates = "dislike", "dislike_all", dislike_values(slot, *values)
    elif state.can_add_like(slot):
        act_type, rule, updates = "add", "add_all", like_values(slot, *values)
    else:
        act_type, rule, updates = "like_several", "like_all", like_values(slot, *values)
    if state.sample_bool(0.7):
        return UserAct(act_type, realizer.realize_values(rule, slot, *values, conjunction="row"), updates)
    phrase = realizer.join_parts("row", [realizer.realize_values("topic", slot, value) for value in values])
    return UserAct(act_type, realizer.realize_phrase(rule, phrase, slot), updates)


def generate_add(state: SimulationState) -> UserAct:
    slot = state.sample_slot(state.can_add_like)
    values = sample_new_likes(state, slot)
    # After a failed search, a like without "too" would be read as a replacement.
    if state.system_act.type != "failure" and state.sample_bool(0.2):
        text = realize_additive_like(state, slot, *values)
    else:
        text = state.realizer.realize_values("add", slot, *values)
    return UserAct("add", text, like_values(slot, *values))


def generate_replace(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: state.get_value(slot) != NOT_MENTIONED or state.sample_bool(0.05))
    likes, values = state.get_value(slot).like, sample_new_likes(state, slot)
    if len(likes) == 1 and state.sample_bool(0.3):
        text = realize_pair(state, "swap", slot, *values, *likes)
    else:
        text = state.realizer.realize_values("replace" if state.sample_bool(0.9) else "only", slot, *values)
    return UserAct("replace", text, like_values(slot, *values, replace=True))


def generate_narrow(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: len(state.get_value(slot).like) > 1)
    value = state.sample_one(state.get_value(slot).like)
    return UserAct("narrow", state.realizer.realize_values("only", slot, value), like_values(slot, value, replace=True))


def generate_dislike(state: SimulationState) -> UserAct:
    slot = state.sample_slot()
    values = state.sample_new_values(slot, EXTRA_VALUE_RATE)
    if len(values) == 2 and state.sample_bool(0.4):
        text = realize_pair(state, "dislike_both", slot, *values)
    else:
        has_dislikes = any(value.dislike for value in state.dialogue_state.values())
        rule = "dislike_too" if has_dislikes and state.sample_bool(0.25) else "dislike"
        text = state.realizer.realize_values(rule, slot, *values)
    return UserAct("dislike", text, dislike_values(slot, *values))


def generate_two_slot_dislike(state: SimulationState) -> UserAct:
    values = {slot: state.sample_new_value(slot) for slot in state.sample_slots(2)}
    text = state.realizer.realize_phrase("refuse", state.realizer.realize_list("or", "topic", values))
    updates = concatenate_updates(*(dislike_values(slot, value) for slot, value in values.items()))
    return UserAct("dislike", text, updates)


def generate_flip_to_dislike(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: state.get_value(slot).like)
    value = state.sample_one(state.get_value(slot).like)
    text = state.realizer.realize_values(state.sample_one(("dislike", "retract")), slot, value)
    return UserAct("flip_to_dislike", text, dislike_values(slot, value))


def generate_flip_to_like(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: state.get_value(slot).dislike)
    value = state.sample_one(state.get_value(slot).dislike)
    rule = state.sample_one(("relent", "relent", "relent", "like_plainly", "add", "replace"))
    text = state.realizer.realize_values(rule, slot, value)
    return UserAct("flip_to_like", text, like_values(slot, value, replace=rule == "replace"))


def generate_contrast(state: SimulationState) -> UserAct:
    """A like and a dislike in the same slot."""
    realizer, slot = state.realizer, state.sample_slot()
    likes, values = state.get_value(slot).like, sample_new_likes(state, slot)
    disliked = state.sample_one(likes) if likes and state.sample_bool(0.8) else state.sample_new_value(slot, *values)
    replace = bool(likes) and state.sample_bool(0.5)
    if state.sample_bool(0.5):
        text = realize_pair(state, "contrast_replace" if replace else "contrast", slot, *values, disliked)
    else:
        clauses = [
            realizer.realize_values("instead", slot, *values)
            if replace
            else realize_additive_like(state, slot, *values),
            realizer.realize_values("dislike", slot, disliked),
        ]
        text = realizer.join_parts("turnabout", state.rng.sample(clauses, 2))
    updates = concatenate_updates(like_values(slot, *values, replace=replace), dislike_values(slot, disliked))
    return UserAct("contrast", text, updates)


def generate_brief_contrast(state: SimulationState, slot: str | None = None) -> UserAct:
    """A like and a dislike in the same slot, as two short clauses with only local polarity cues."""
    slot = slot or state.sample_slot()
    likes, values = state.get_value(slot).like, state.sample_new_values(slot, 0.08 if state.is_multi(slot) else 0)
    disliked = state.sample_one(likes) if likes and state.sample_bool(0.5) else state.sample_new_value(slot, *values)
    text = _realize_brief_contrast(state, slot, values, slot, disliked)
    return UserAct("contrast", text, concatenate_updates(like_values(slot, *values), dislike_values(slot, disliked)))


def generate_two_slot_contrast(state: SimulationState) -> UserAct:
    like_slot = state.sample_slot()
    dislike_slot = state.sample_slot(lambda slot: slot != like_slot)
    liked, disliked = state.sample_new_value(like_slot), state.sample_new_value(dislike_slot)
    text = _realize_brief_contrast(state, like_slot, [liked], dislike_slot, disliked)
    updates = concatenate_updates(like_values(like_slot, liked), dislike_values(dislike_slot, disliked))
    return UserAct("mixed", text, updates)


def generate_like_with_dislike(state: SimulationState) -> UserAct:
    """A like or a don't-care, followed by a dislike in another slot."""
    act = state.sample_one((generate_like, generate_like, generate_describe, generate_dont_care))(state)
    slot = state.sample_slot(lambda slot: slot not in act.updates and not state.is_entity(slot))
    values = state.sample_new_values(slot, EXTRA_VALUE_RATE)
    text = state.realizer.append_text(act.text, state.realizer.realize_values("but_not", slot, *values))
    return UserAct("mixed", text, concatenate_updates(act.updates, dislike_values(slot, *values)))


def generate_like_with_dont_care(state: SimulationState) -> UserAct:
    """A like, followed by a don't-care in another slot."""
    act = state.sample_one((generate_like, generate_describe))(state)
    slot = state.sample_slot(lambda slot: slot not in act.updates and not state.is_entity(slot))
    text = state.realizer.append_text(act.text, state.realizer.realize_rule("in_any", slot))
    return UserAct("mixed", text, concatenate_updates(act.updates, set_dont_care(slot)))


def generate_dont_care(state: SimulationState) -> UserAct:
    def is_candidate(slot: str) -> bool:
        return not state.get_value(slot).dont_care and (not state.is_entity(slot) or state.sample_bool(0.2))

    if state.sample_bool(0.1):
        slots = state.sample_slots(2, is_candidate)
        return UserAct("dont_care", state.realizer.realize_slots("any_by_name", slots, "or"), set_dont_care(*slots))
    slot = state.sample_slot(is_candidate)
    rule = "drop" if state.get_value(slot) != NOT_MENTIONED and state.sample_bool(0.4) else "dont_care"
    return UserAct("dont_care", state.realizer.realize_rule(rule, slot), set_dont_care(slot))


def generate_leave_dont_care(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: state.get_value(slot).dont_care)
    value, rule = state.sample_new_value(slot), state.sample_one(("like", "replace", "dislike"))
    updates = dislike_values(slot, value) if rule == "dislike" else like_values(slot, value)
    return UserAct("leave_dont_care", state.realizer.realize_values(rule, slot, value), updates)


def generate_restate(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: state.get_value(slot).like or state.get_value(slot).dislike)
    current = state.get_value(slot)
    if current.like and (not current.dislike or state.sample_bool(0.5)):
        rule, values = state.sample_one(("restate", "restate", "like_plainly")), current.like[:3]
    else:
        rule, values = state.sample_one(("restate_dislike", "dislike")), (state.sample_one(current.dislike),)
    return UserAct("restate", state.realizer.realize_values(rule, slot, *values), keep_value(slot))


def generate_request(state: SimulationState, subject: str | None = None) -> UserAct:
    """Requests one or more slots of `subject`, a noun phrase, or of a pronoun if it is None."""
    realizer, ontology, rule = state.realizer, state.ontology, "ask_about" if subject else "ask"
    candidates = [slot for slot in ontology.requestable if slot not in state.requested and slot not in state.used_slots]
    if subject:
        candidates = [slot for slot in candidates if slot not in ontology.slots or not state.is_entity(slot)]
    if not candidates:
        raise NotApplicableError
    slots = state.rng.sample(candidates, min(len(candidates), state.sample_one((1,) * 7 + (2, 2, 2, 3))))
    if len(slots) > 1 and state.sample_bool(0.6):
        text = realizer.realize_slots(rule, slots, "and", it=subject or realizer.realize_rule("it"))
        return UserAct("request", text, requested=slots)
    clauses = [realizer.realize_rule(rule, slots[0], it=subject or realizer.realize_rule("it"))]
    if len(slots) > 1:
        clauses.append(realizer.realize_rule("ask", slots[1], it=realizer.realize_rule("it")))
    if not subject and (remaining := [slot for slot in candidates if slot not in slots]) and state.sample_bool(0.03):
        clauses.insert(0, realizer.realize_rule("not_asking", state.sample_one(remaining)))
    return UserAct("request", realizer.join_parts("join", clauses), requested=slots[:2])


def generate_ask_entity(state: SimulationState) -> UserAct:
    slot = state.sample_slot(state.is_entity)
    mentioned = list(state.get_value(slot).like)
    if slot in state.system_act.values:
        mentioned.append(state.system_act.values[slot])
    value = state.sample_one(mentioned) if mentioned and state.sample_bool(0.3) else state.sample_new_value(slot)
    request = generate_request(state, state.realizer.realize_values("topic", slot, value))
    return request._replace(type="ask_entity", updates=like_values(slot, value))


def generate_ask_whether(state: SimulationState) -> UserAct:
    """A yes/no question ("is it free?"): it mentions a value, and only requests its slot."""
    realizer = state.realizer
    slot = state.sample_slot(lambda slot: slot in state.ontology.requestable and not state.is_entity(slot))
    likes = state.get_value(slot).like
    value = state.sample_one(likes) if likes and state.sample_bool(0.3) else state.sample_new_value(slot)
    if state.sample_bool(0.25):
        entity_slot = state.sample_slot(state.is_entity)
        entity = state.sample_new_value(entity_slot)
        subject = realizer.realize_values("topic", entity_slot, entity)
        text = realizer.realize_values("whether_of", slot, value, it=subject)
        return UserAct("ask_entity", text, like_values(entity_slot, entity), requested=[slot])
    if state.system_act.type not in ("offer", "description", "answer"):
        _sample_current_entity_slot(state)  # raises unless "it" has a referent
    return UserAct("ask_whether", realizer.realize_values("whether", slot, value), requested=[slot])


def generate_reject_current(state: SimulationState) -> UserAct:
    """Dislikes the liked entity by a pronoun, and sometimes likes another."""
    slot = _sample_current_entity_slot(state)
    value, text = state.latest_entities[slot], state.realizer.realize_rule("reject_current", slot)
    if state.sample_bool(0.25):
        return append_alternative(state, text, slot, value)
    return UserAct("reject_current", text, dislike_values(slot, value))


def generate_keep_current(state: SimulationState) -> UserAct:
    """Keeps the liked entity by a pronoun, and usually continues with another act."""
    slot = _sample_current_entity_slot(state)
    text = state.realizer.realize_rule("keep_current", slot)
    if state.sample_bool(0.35):
        return UserAct("restate", text, keep_value(slot))
    generators = (*[generate_like, generate_dislike] * 2, generate_add, generate_dont_care, generate_request)
    act = state.sample_one(generators)(state)
    if slot in act.updates:
        raise NotApplicableError
    text = state.realizer.join_parts("join", [text, act.text])
    return UserAct("mixed", text, concatenate_updates(keep_value(slot), act.updates), act.requested)


def append_alternative(state: SimulationState, rejection_text: str, slot: str, rejected: str) -> UserAct:
    """Continues the rejection of the value `rejected` with a like of another value."""
    value, rule = state.sample_new_value(slot, rejected), state.sample_one(("instead", "brief_like", "like_plainly"))
    text = state.realizer.join_parts("list", [rejection_text, state.realizer.realize_values(rule, slot, value)])
    updates = concatenate_updates(like_values(slot, value, replace=rule == "instead"), dislike_values(slot, rejected))
    return UserAct("contrast", text, updates)


def generate_in_passing(state: SimulationState) -> UserAct:
    """A distractor: an anecdote that mentions a value without liking it, sometimes followed by a real update."""
    # A slot with up to three values is usually ordinal, such as a price range, and does not fit an anecdote.
    slot = state.sample_slot(lambda slot: slot != state.system_act.slot and len(state.ontology.slots[slot].values) > 3)
    text = state.realizer.realize_values("in_passing", slot, state.sample_new_value(slot))
    if state.system_act.type == "failure" or state.sample_bool(0.65):
        return UserAct("in_passing", text)
    act = state.sample_one((generate_like, generate_like, generate_dislike))(state)
    return UserAct("wish_in_passing", state.realizer.join_parts("list", [text, act.text]), act.updates)


def generate_chat(state: SimulationState) -> UserAct:
    # After a system request, a `chat` template such as "no, nothing else" would mean don't-care.
    return UserAct("chat", state.realizer.realize_filler("stall" if state.system_act.type == "request" else "chat"))


def generate_shopping_chat(state: SimulationState) -> UserAct:
    return UserAct("chat", state.realizer.realize_filler("shop_chat"))


def sample_product(state: SimulationState, noun_slot: str, attribute_count: int) -> tuple[str, dict[str, str]]:
    """Returns the phrase and the values of a product type with up to `attribute_count` attributes."""
    realizer = state.realizer
    candidates = [
        slot
        for slot in state.ontology.slots
        if slot != noun_slot and slot not in state.used_slots and not state.can_add_like(slot)
    ]
    slots = [noun_slot, *state.rng.sample(candidates, min(attribute_count, len(candidates)))]
    values = {slot: state.sample_new_value(slot) for slot in slots}
    if len(values) > 1 and state.sample_bool(0.25):
        phrase = realizer.realize_list("list", "keyword", values)
    else:
        phrase = realizer.realize_noun_phrase(values)
    return phrase, values


def generate_product_search(state: SimulationState) -> UserAct:
    """Likes a product type and up to two attributes. If it replaces another type, the other slots keep their values."""
    realizer = state.realizer
    noun_slot = state.sample_slot(lambda slot: slot in realizer.noun_slots and not state.can_add_like(slot))
    is_replacement = bool(state.get_value(noun_slot).like)
    attribute_count = state.sample_one((0, 0, 0, 1) if is_replacement else (0, 1, 1, 1, 2, 2))
    phrase, values = sample_product(state, noun_slot, attribute_count)
    if is_replacement:
        return UserAct("replace", realizer.realize_phrase("shop_next", phrase), replace_likes(values))
    act_type = "describe" if len(values) > 1 else "like"
    return UserAct(act_type, realizer.realize_phrase("shop_for", phrase), replace_likes(values))


def generate_product_search_with_adjective(state: SimulationState) -> UserAct:
    """A product search that also replaces, keeps or sets to don't-care a visual slot, such as the color."""
    realizer, act = state.realizer, generate_product_search(state)
    slot = state.sample_slot(lambda slot: slot in realizer.adjective_slots and slot not in act.updates)
    if not state.get_value(slot).like or state.sample_bool(0.3):
        if state.get_value(slot).dont_care:
            raise NotApplicableError
        suffix, updates = realizer.realize_rule("in_any", slot), set_dont_care(slot)
    elif state.sample_bool(0.3):
        suffix, updates = realizer.realize_rule("as_before", slot), keep_value(slot)
    else:
        value = state.sample_new_value(slot)
        suffix, updates = realizer.realize_values("this_time", slot, value), like_values(slot, value, replace=True)
    return UserAct("mixed", realizer.append_text(act.text, suffix), concatenate_updates(act.updates, updates))


def _sample_current_entity_slot(state: SimulationState) -> str:
    """Samples an entity slot whose only like is the unambiguous referent of a pronoun."""
    if state.system_act.type not in ("anything_else", "answer") or state.image_pool.images:
        raise NotApplicableError
    latest = state.latest_entities
    return state.sample_slot(lambda slot: slot in latest and state.get_value(slot).like == (latest[slot],))


def _realize_brief_contrast(
    state: SimulationState, like_slot: str, liked: list[str], dislike_slot: str, disliked: str
) -> str:
    realizer = state.realizer
    use_brief_like = realizer.has_rule("brief_like") and state.sample_bool(0.8)
    use_brief_dislike = realizer.has_rule("brief_dislike") and state.sample_bool(0.8)
    if use_brief_like:
        like_text = realizer.realize_values("brief_like", like_slot, *liked)
    else:
        like_text = realize_additive_like(state, like_slot, *liked)
    dislike_text = realizer.realize_values("brief_dislike" if use_brief_dislike else "dislike", dislike_slot, disliked)
    return realizer.join_parts("beside", state.rng.sample([like_text, dislike_text], 2))


def realize_pair(state: SimulationState, rule: str, slot: str, *values: str, other_rule: str = "topic") -> str:
    """Realizes `rule` with the last of `values`, in `other_rule`, as its `{other}` field, and the rest as `{v}`."""
    other = state.realizer.realize_values(other_rule, slot, values[-1])
    return state.realizer.realize_values(rule, slot, *values[:-1], other=other)
