"""Generators of the intents for referenced images. `image_acts` combines them with referring expressions."""

from collections.abc import Callable

from slotwise.simulate.acts import (
    UserAct,
    concatenate_updates,
    dislike_values,
    keep_value,
    like_values,
    replace_likes,
    set_dont_care,
)
from slotwise.simulate.image_references import ImageReference
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import SimulationState, repeat_by_weight
from slotwise.simulate.user_acts import generate_request

IntentGenerator = Callable[[SimulationState, ImageReference], UserAct]


def like_image(state: SimulationState, reference: ImageReference) -> UserAct:
    realizer, attributes = state.realizer, reference.images[0].attributes
    if not reference.described_slots and attributes.keys() & realizer.noun_slots and state.sample_bool(0.08):
        text = realizer.realize_rule("photo_like_noun", it=reference.text, noun=realizer.realize_noun(attributes))
    else:
        rule = "upload_like" if reference.is_current_upload and state.sample_bool(0.3) else "photo_like"
        text = realizer.realize_rule(rule, it=reference.text)
    return _add_implied_likes(state, reference, UserAct("like", text))


def like_image_and_request(state: SimulationState, reference: ImageReference) -> UserAct:
    like, request = like_image(state, reference), generate_request(state)
    return like._replace(text=state.realizer.join_parts("join", [like.text, request.text]), requested=request.requested)


def like_image_except_slot(state: SimulationState, reference: ImageReference) -> UserAct:
    """Likes an image, except that one slot is replaced, disliked, set to don't-care or kept."""
    realizer, image = state.realizer, reference.images[0]
    slot = _sample_image_slot(state, reference._replace(described_slots=()), visual_weight=1)
    image_value, variant = image.attributes[slot], state.rng.random()
    source_images = {}
    if variant < 0.58 or slot in reference.described_slots or slot in realizer.noun_slots:
        value = state.sample_new_value(slot, image_value)
        text = realizer.realize_values("photo_like_but", slot, value, it=reference.text)
        updates = like_values(slot, value, replace=True)
    elif variant < 0.76:
        value = image_value if state.sample_bool(0.7) else state.sample_new_value(slot)
        text = realizer.realize_values("photo_like_but_not", slot, value, it=reference.text)
        updates = dislike_values(slot, value)
    elif variant < 0.86:
        text = realizer.realize_rule("photo_like_other", slot, it=reference.text)
        updates, source_images = dislike_values(slot, image_value), {slot: image}
    elif variant < 0.95 or not state.get_value(slot).like:
        text, updates = realizer.realize_rule("photo_like_any", slot, it=reference.text), set_dont_care(slot)
    else:
        text, updates = realizer.realize_rule("photo_like_keep", slot, it=reference.text), keep_value(slot)
    return _add_implied_likes(state, reference, UserAct("like_but", text, updates, source_images=source_images))


def like_attribute(state: SimulationState, reference: ImageReference) -> UserAct:
    slot = _sample_image_slot(state, reference)
    value, likes = reference.images[0].attributes[slot], state.get_value(slot).like
    if value in likes and state.sample_bool(0.85):
        raise NotApplicableError  # users rarely ask for a value that is already liked
    if state.can_add_like(slot):
        rule = state.sample_one(("photo_slot_add",) * 5 + ("photo_slot_instead",) * 3 + ("photo_slot_plainly",))
    else:
        rule = "photo_slot_instead" if likes and state.sample_bool(0.4) else "photo_slot"
    updates = like_values(slot, value, replace=rule == "photo_slot_instead")
    return _set_source_image(
        UserAct("slot", _realize_attribute(state, reference, rule, slot), updates), reference, slot
    )


def like_attribute_and_value(state: SimulationState, reference: ImageReference) -> UserAct:
    """Likes one value from the image and one from the text: "a skirt in the color of this one"."""
    realizer, slot = state.realizer, _sample_image_slot(state, reference)
    candidates = state.weighted_slots + realizer.noun_slots * 8
    text_slot = state.sample_one([other for other in candidates if other != slot and not state.can_add_like(other)])
    text_value, replace = state.sample_new_value(text_slot), state.can_add_like(slot)
    rule = "photo_slot_with_instead" if replace else "photo_slot_with"
    text = _realize_attribute(
        state, reference, rule, slot, other=realizer.realize_values("thing", text_slot, text_value)
    )
    updates = concatenate_updates(
        like_values(slot, reference.images[0].attributes[slot], replace=replace), like_values(text_slot, text_value)
    )
    return _set_source_image(UserAct("slot", text, updates), reference, slot)


def dislike_attribute(state: SimulationState, reference: ImageReference) -> UserAct:
    slot = _sample_image_slot(state, reference)
    rule = (
        "photo_slot_dislike_too" if state.get_value(slot).dislike and state.sample_bool(0.4) else "photo_slot_dislike"
    )
    text = _realize_attribute(state, reference, rule, slot)
    updates = dislike_values(slot, reference.images[0].attributes[slot])
    return _set_source_image(UserAct("dislike", text, updates), reference, slot)


def request_about_image(state: SimulationState, reference: ImageReference) -> UserAct:
    return generate_request(state, reference.text)._replace(type="ask", referenced=reference.images)


def comment_on_image(state: SimulationState, reference: ImageReference) -> UserAct:
    text = state.realizer.realize_rule("photo_comment", it=reference.text)
    return UserAct("comment", text, referenced=reference.images)


def like_group_attribute(state: SimulationState, reference: ImageReference) -> UserAct:
    slot = _sample_image_slot(state, reference)
    if not state.is_multi(slot):
        raise NotApplicableError
    rule = state.sample_one(("photos_slot_add", "photos_slot_instead")) if state.can_add_like(slot) else "photos_slot"
    text = state.realizer.realize_rule(rule, slot, it=reference.text)
    values = [image.attributes[slot] for image in reference.images]
    updates = like_values(slot, *values, replace=rule == "photos_slot_instead")
    return _set_source_image(UserAct("slot", text, updates), reference, slot)


def dislike_group_attribute(state: SimulationState, reference: ImageReference) -> UserAct:
    slot = _sample_image_slot(state, reference)
    text = state.realizer.realize_rule("photos_slot_dislike", slot, it=reference.text)
    updates = dislike_values(slot, *(image.attributes[slot] for image in reference.images))
    return _set_source_image(UserAct("dislike", text, updates), reference, slot)


def request_about_group(state: SimulationState, reference: ImageReference) -> UserAct:
    slot = state.sample_one([slot for slot in state.ontology.requestable if slot not in state.ontology.slots])
    text = state.realizer.realize_rule("photos_ask", slot, it=reference.text)
    return UserAct("ask", text, requested=[slot], referenced=reference.images)


def _realize_attribute(state: SimulationState, reference: ImageReference, rule: str, slot: str, **fields: str) -> str:
    """For an upload of this turn, may use the `upload_` rule ("this color") unless the system act has a value."""
    realizer, upload_rule = state.realizer, rule.replace("photo_", "upload_")
    is_unambiguous = reference.is_current_upload and not state.system_act.values
    if is_unambiguous and realizer.has_rule(upload_rule) and state.sample_bool(0.5):
        return realizer.realize_rule(upload_rule, slot, **fields)
    return realizer.realize_rule(rule, slot, it=reference.text, **fields)


def _sample_image_slot(state: SimulationState, reference: ImageReference, visual_weight: int = 4) -> str:
    """Samples a slot that all referenced images have a value for. `visual_weight` oversamples the visual slots."""
    slots = state.weighted_slots + (state.realizer.adjective_slots * 6 + state.realizer.noun_slots) * visual_weight
    known_slots = set.intersection(*(set(image.attributes) for image in reference.images))
    candidates = known_slots - state.used_slots - set(reference.described_slots)
    return state.sample_one([slot for slot in slots if slot in candidates])


def _set_source_image(act: UserAct, reference: ImageReference, slot: str) -> UserAct:
    return act._replace(referenced=reference.images, source_images={slot: reference.images[0]})


def _add_implied_likes(state: SimulationState, reference: ImageReference, act: UserAct) -> UserAct:
    [image] = reference.images
    if not state.image_pool.has_enough_attributes(image):
        raise NotApplicableError
    return act._replace(implied_updates=replace_likes(image.attributes), referenced=reference.images)


# The weight of each intent for an image that is (shown, described, uploaded, from an earlier turn).
_WEIGHTS: dict[IntentGenerator, tuple[int, int, int, int]] = {
    like_image: (26, 40, 30, 22),
    like_image_and_request: (2, 2, 4, 1),
    like_image_except_slot: (6, 10, 21, 5),
    like_attribute: (36, 16, 19, 60),
    like_attribute_and_value: (4, 3, 13, 7),
    dislike_attribute: (13, 10, 6, 8),
    request_about_image: (15, 16, 4, 8),
    comment_on_image: (3, 3, 2, 1),
}
SHOWN_INTENTS, DESCRIBED_INTENTS, UPLOAD_INTENTS, EARLIER_INTENTS = (
    repeat_by_weight(dict(zip(_WEIGHTS, column, strict=True))) for column in zip(*_WEIGHTS.values(), strict=True)
)
GROUP_INTENTS: list[IntentGenerator] = repeat_by_weight(
    {like_group_attribute: 5, dislike_group_attribute: 3, request_about_group: 2}
)
