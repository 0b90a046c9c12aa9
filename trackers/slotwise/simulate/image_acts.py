"""Generators of the user acts about images: each combines a referring expression with an intent."""

from collections.abc import Sequence

from slotwise.dialogue.images import USER_IMAGE
from slotwise.simulate import image_intents as intents
from slotwise.simulate.acts import UserAct, concatenate_updates, like_values
from slotwise.simulate.image_pool import create_image_row
from slotwise.simulate.image_references import (
    ImageReference,
    ImageRow,
    refer_by_description,
    refer_by_index,
    refer_by_rule,
    refer_to_multiple,
    refer_to_previous_by_description,
    refer_to_previous_row,
    refer_to_previous_upload,
)
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import SimulationState, repeat_by_weight

EMPTY_TEXT_RATE = 0.12  # of the `upload_like` acts
DISMISSAL_RATE = 0.06  # the probability that an act also dismisses another image of the row


def generate_upload(state: SimulationState) -> UserAct:
    uploads = create_image_row([state.sample_one(state.image_pool.images)], USER_IMAGE, state.turn_index)
    reference = refer_by_rule(state, "photo_sent", uploads[0])._replace(is_current_upload=True)
    act = _sample_intent(state, "upload", reference, intents.UPLOAD_INTENTS)
    if act.type == "upload_like" and not act.requested and state.sample_bool(EMPTY_TEXT_RATE):
        act = act._replace(text="")
    return act._replace(uploads=uploads)


def generate_group_upload(state: SimulationState) -> UserAct:
    images, count = state.image_pool.images, state.sample_one((2, 2, 2, 3))
    if state.current_row or len(images) < count:
        raise NotApplicableError  # with a system row in the same turn, "the second" would be ambiguous
    uploads = create_image_row(state.rng.sample(images, count), USER_IMAGE, state.turn_index)
    variant = state.rng.random()
    if variant < 0.3:
        act = _sample_intent(state, "upload", refer_to_multiple(state, uploads), intents.GROUP_INTENTS)
    elif variant < 0.6:
        act = _sample_two_intents(state, "upload", uploads)
    elif variant < 0.7:
        act = _sample_intent(state, "upload", refer_by_description(state, uploads, uploads), intents.DESCRIBED_INTENTS)
    else:
        act = _sample_intent(state, "upload", refer_by_index(state, uploads), intents.SHOWN_INTENTS)
    return act._replace(uploads=uploads)


def generate_shown(state: SimulationState) -> UserAct:
    realizer, row = state.realizer, state.current_row
    reference = refer_by_index(state, row)
    act = _sample_intent(state, "shown", reference, intents.SHOWN_INTENTS)
    if len(row) > 1 and state.sample_bool(DISMISSAL_RATE):
        index = state.sample_one([image.image_index for image in row if image not in reference.images])
        dismissal = realizer.realize_rule("photo_pass", it=refer_by_index(state, row, index).text)
        return act._replace(text=realizer.join_parts("join", state.rng.sample([act.text, dismissal], 2)))
    return act


def generate_shown_group(state: SimulationState) -> UserAct:
    return _sample_intent(state, "shown", refer_to_multiple(state, state.current_row), intents.GROUP_INTENTS)


def generate_shown_pair(state: SimulationState) -> UserAct:
    return _sample_two_intents(state, "shown", state.current_row)


def generate_shown_comparison(state: SimulationState) -> UserAct:
    """Likes one image of the row and dismisses another: "I prefer the second to the first", "the other one"."""
    realizer, row = state.realizer, state.current_row
    if len(row) < 2:
        raise NotApplicableError
    indices, is_described = state.rng.sample(range(len(row)), 2), state.sample_bool(0.4)
    liked, dismissed = (
        refer_by_description(state, [row[index]], row) if is_described else refer_by_index(state, row, index)
        for index in indices
    )
    if len(row) == 2 and state.sample_bool(0.5):
        text = realizer.realize_rule("photo_other", it=dismissed.text)
    else:
        text = realizer.realize_rule("photo_prefer", it=liked.text, other=dismissed.text)
    return intents.like_image(state, liked)._replace(type="described_like" if is_described else "shown_like", text=text)


def generate_row_dismissal(state: SimulationState) -> UserAct:
    """Dismisses all images of the row, which dislikes no value."""
    if state.system_act.type != "show":
        raise NotApplicableError  # after a request, "none of these" could be its answer
    return UserAct("chat", state.realizer.realize_filler("more_images"))


def generate_described(state: SimulationState) -> UserAct:
    """Describes an image of the current row, or else one of the last row that differs from all previous images."""
    row = state.current_row or state.sample_one(state.previous_rows[-1:])
    context = state.current_row or [*(image for row in state.previous_rows for image in row), *state.previous_uploads]
    return _sample_intent(state, "described", refer_by_description(state, row, context), intents.DESCRIBED_INTENTS)


def generate_earlier_shown(state: SimulationState) -> UserAct:
    return _sample_intent(state, "earlier", refer_to_previous_row(state), intents.EARLIER_INTENTS)


def generate_earlier_described(state: SimulationState) -> UserAct:
    return _sample_intent(state, "earlier", refer_to_previous_by_description(state), intents.EARLIER_INTENTS)


def generate_earlier_upload(state: SimulationState) -> UserAct:
    return _sample_intent(state, "earlier", refer_to_previous_upload(state), intents.EARLIER_INTENTS)


def generate_missing_image(state: SimulationState) -> UserAct:
    """A referring expression without a referent, as after a failed upload."""
    realizer = state.realizer
    expression = realizer.realize_rule("photo_sent", noun=realizer.realize_rule("item"))
    rule = state.sample_one(("photo_like", "photo_missing"))
    return UserAct("missing_photo", realizer.realize_rule(rule, it=expression))


def _sample_intent(
    state: SimulationState, source: str, reference: ImageReference, generators: Sequence[intents.IntentGenerator]
) -> UserAct:
    """`source` becomes the prefix of the act's type."""
    act = state.sample_one(generators)(state, reference)
    if not 1 <= reference.text.count(" ") <= 2 and f"{reference.text}'" in act.text:
        raise NotApplicableError  # an ungrammatical possessive: "this's color", "the one I sent earlier's color"
    return act._replace(type=f"{source}_{act.type}")


def _sample_two_intents(state: SimulationState, source: str, row: ImageRow) -> UserAct:
    """One intent for each of two images of `row`: "like the first, but the color of the third"."""
    if len(row) < 2:
        raise NotApplicableError
    first_reference, second_reference = (
        refer_by_index(state, row, index) for index in state.rng.sample(range(len(row)), 2)
    )
    if state.sample_bool(0.3):
        return _combine_images(state, source, first_reference, second_reference)
    first = _sample_intent(state, source, first_reference, FIRST_OF_PAIR_INTENTS)
    generators = [intents.request_about_image] if first.implied_updates else SECOND_OF_PAIR_INTENTS
    second = state.sample_one(generators)(state, second_reference)
    for slot in first.updates.keys() & second.updates.keys():
        is_same_value = first_reference.images[0].attributes[slot] == second_reference.images[0].attributes[slot]
        if second.type != "dislike" or is_same_value:
            raise NotApplicableError
    return first._replace(
        text=state.realizer.join_parts("join", [first.text, second.text]),
        updates=concatenate_updates(first.updates, second.updates),
        requested=second.requested,
        referenced=[*first.referenced, *second.referenced],
        source_images={**second.source_images, **first.source_images},
    )


def _combine_images(state: SimulationState, source: str, base: ImageReference, other: ImageReference) -> UserAct:
    """Likes the image `base`, with one slot's value taken from the image `other`."""
    [image], act = other.images, intents.like_image(state, base)
    slots = state.realizer.adjective_slots or state.weighted_slots
    slot = state.sample_one([slot for slot in slots if slot in image.attributes])
    if image.attributes[slot] == base.images[0].attributes.get(slot):
        raise NotApplicableError
    return act._replace(
        type=f"{source}_like_but",
        text=state.realizer.realize_rule("photo_blend", slot, it=base.text, other=other.text),
        updates=like_values(slot, image.attributes[slot], replace=True),
        referenced=[*base.images, image],
        source_images={slot: image},
    )


FIRST_OF_PAIR_INTENTS = [intents.like_attribute] * 3 + [intents.like_image, intents.dislike_attribute]
SECOND_OF_PAIR_INTENTS = [intents.like_attribute, intents.dislike_attribute] * 2 + [intents.request_about_image]
# A generator that needs previous images or a unique description is often rejected, so it is rarer than its weight.
ACTS_WITH_ROW = repeat_by_weight(
    {
        generate_shown: 60,
        generate_shown_group: 5,
        generate_shown_pair: 5,
        generate_shown_comparison: 8,
        generate_row_dismissal: 4,
        generate_described: 16,
        generate_upload: 6,
        generate_earlier_shown: 25,
        generate_earlier_described: 4,
        generate_earlier_upload: 7,
    }
)
ACTS_WITHOUT_ROW = repeat_by_weight(
    {
        generate_upload: 16,
        generate_group_upload: 3,
        generate_described: 3,
        generate_earlier_shown: 14,
        generate_earlier_described: 2,
        generate_earlier_upload: 5,
    }
)
