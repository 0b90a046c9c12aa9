"""Referring expressions for images: by index in a row, by description, or by the turn in which they occurred."""

from collections.abc import Sequence
from typing import NamedTuple

from slotwise.simulate.image_pool import DialogueImage
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import SimulationState

ImageRow = Sequence[DialogueImage]


class ImageReference(NamedTuple):
    """A referring expression and its referents."""

    images: ImageRow
    text: str
    is_current_upload: bool = False  # if so, "this color" is unambiguous
    described_slots: Sequence[str] = ()  # the slots whose values `text` mentions


def refer_by_rule(state: SimulationState, rule: str, image: DialogueImage) -> ImageReference:
    noun = state.realizer.realize_noun(image.attributes)
    return ImageReference([image], state.realizer.realize_rule(rule, noun=noun))


def refer_by_index(state: SimulationState, row: ImageRow, index: int | None = None) -> ImageReference:
    """Refers to `row[index]`, or to a random image of `row` if `index` is None."""
    if index is None:
        index = state.sample_one(range(len(row)))
    if len(row) == 1:
        return refer_by_rule(state, "photo_only", row[0])
    rules = [f"photo_{index + 1}"] * 5
    if index == len(row) - 1:
        rules += ["photo_last"] * 5
    elif index * 2 == len(row) - 1:
        rules += ["photo_middle"] * 4
    elif index == len(row) - 2 > 1:
        rules += ["photo_next_to_last"] * 2
    if len(row) == 2:
        rules += ["photo_right" if index else "photo_left"] * 3
    return ImageReference([row[index]], _realize_in_row(state, state.sample_one(rules), row))


def refer_to_multiple(state: SimulationState, row: ImageRow) -> ImageReference:
    """Refers to two images of `row`, or to all of a row of three."""
    if len(row) < 2:
        raise NotApplicableError
    if len(row) < 4 and state.sample_bool(0.75 if len(row) == 2 else 0.15):
        return ImageReference(row, _realize_in_row(state, "photo_both" if len(row) == 2 else "photo_all", row))
    if len(row) > 2 and state.sample_bool(0.35):
        rule = state.sample_one(("photo_first_two", "photo_last_two"))
        return ImageReference(row[:2] if rule == "photo_first_two" else row[-2:], _realize_in_row(state, rule, row))
    indices = sorted(state.rng.sample(range(len(row)), 2))
    if state.sample_bool(0.5):
        rule = "photo_pair"
        first, second = (refer_by_index(state, row, index).text for index in indices)
    else:
        numeral_type = state.sample_one(("number", "ordinal"))
        rule = f"photo_{numeral_type}s"
        first, second = (state.realizer.realize_rule(f"{numeral_type}_{index + 1}") for index in indices)
    return ImageReference([row[index] for index in indices], state.realizer.realize_rule(rule, a=first, b=second))


def refer_by_description(state: SimulationState, candidates: ImageRow, context: ImageRow) -> ImageReference:
    """Refers to one of `candidates` by an adjective, a noun or both, which match no other image of `context`."""
    realizer, image = state.realizer, state.sample_one(candidates)
    adjective_slots = [slot for slot in realizer.adjective_slots if slot in image.attributes]
    noun_slots = [slot for slot in realizer.noun_slots if slot in image.attributes]
    distractors = [other for other in context if other is not image]
    descriptions = [[slot] for slot in adjective_slots * 3 + noun_slots * 3]
    descriptions += [[adjective, noun] for adjective in adjective_slots * 2 for noun in noun_slots]
    slots = state.sample_one(
        [
            slots
            for slots in descriptions
            if all(_is_distinguishable(state, slots, image, other) for other in distractors)
        ]
    )
    noun = realizer.realize_noun(image.attributes)
    if slots[0] in noun_slots:
        text = realizer.realize_rule("photo_by_noun", noun=noun)
    else:
        adjective = realizer.realize_values("look", slots[0], image.attributes[slots[0]])
        text = realizer.realize_rule("photo_by_both" if len(slots) > 1 else "photo_by_look", v=adjective, noun=noun)
    return ImageReference([image], text, described_slots=slots)


def refer_to_previous_row(state: SimulationState) -> ImageReference:
    """Refers by index to an image of a previous row, with an expression that identifies that row."""
    rows, has_current_row = state.previous_rows, bool(state.current_row)
    indices = range(len(rows))
    row_index = state.sample_one([*indices, *indices[-1:], *indices[:1]])  # the last and first have double weight
    row, rules = rows[row_index], []
    if len(row) < 2:
        raise NotApplicableError
    is_last = row_index == len(rows) - 1
    if is_last:
        rules += ["photo_before" if has_current_row else "photo_just_shown"] * 6
    if len(rows) == 1:
        rules += ["photo_earlier"] * 5
    if row_index < 2 and (has_current_row or not is_last):
        rules += ["photo_second_row"] * 2 if row_index else ["photo_first_row"] * 6
    if has_current_row and row_index == len(rows) - 2:
        rules += ["photo_two_back"] * 2
    if rules and sum(len(other) == len(row) for other in (*rows, state.current_row)) == 1:
        rules.append("photo_row_of")
    rule, reference = state.sample_one(rules), refer_by_index(state, row)
    count = state.realizer.realize_rule(f"number_{len(row)}") if rule == "photo_row_of" else ""
    return reference._replace(text=state.realizer.realize_rule(rule, v=reference.text, count=count))


def refer_to_previous_by_description(state: SimulationState) -> ImageReference:
    previous = [image for row in state.previous_rows for image in row]
    reference = refer_by_description(state, previous, [*previous, *state.current_row, *state.previous_uploads])
    return reference._replace(text=state.realizer.realize_rule("photo_earlier", v=reference.text))


def refer_to_previous_upload(state: SimulationState) -> ImageReference:
    uploads = state.previous_uploads
    if len(uploads) == 1:
        return refer_by_rule(state, "photo_sent_before", uploads[0])
    index = state.sample_one(range(len(uploads)))
    if index == len(uploads) - 1 and uploads[index].image_index == 0:  # the only upload of its turn
        return refer_by_rule(state, "photo_sent_last", uploads[index])
    if index > 1:
        raise NotApplicableError
    return refer_by_rule(state, "photo_sent_second" if index else "photo_sent_first", uploads[index])


def _realize_in_row(state: SimulationState, rule: str, row: ImageRow) -> str:
    """Uses a product noun only if all of `row` has it: in a mixed row, "the second shirt" would count only shirts."""
    common_attributes = {
        slot: value
        for slot in state.realizer.noun_slots
        if (value := row[0].attributes.get(slot)) and all(image.attributes.get(slot) == value for image in row)
    }
    return state.realizer.realize_rule(rule, noun=state.realizer.realize_noun(common_attributes))


def _is_distinguishable(
    state: SimulationState, slots: Sequence[str], image: DialogueImage, other: DialogueImage
) -> bool:
    are_confusable = state.realizer.lexicon.are_confusable
    return any(
        slot in other.attributes and not are_confusable(slot, image.attributes[slot], other.attributes[slot])
        for slot in slots
    )
