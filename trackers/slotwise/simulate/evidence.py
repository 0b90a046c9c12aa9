"""The provenance labels of a simulated turn: `evidence` and `referenced`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.dialogue.updates import Operation, StateUpdate, compute_updates
from slotwise.simulate.acts import UserAct
from slotwise.simulate.inflection import pluralize, singularize
from slotwise.simulate.lexicon import SlotValuePair
from slotwise.simulate.noise import NoisyText, Span
from slotwise.simulate.realizer import SurfaceRealizer
from slotwise.simulate.state import SimulationState


def label_referenced_images(acts: Sequence[UserAct]) -> list[dict[str, Any]]:
    labels = [image.to_evidence() for act in acts for image in act.referenced]
    return [label for index, label in enumerate(labels) if label not in labels[:index]]


def label_evidence(
    state: SimulationState,
    next_state: Mapping[str, SlotValue],
    acts: Sequence[UserAct],
    utterance: NoisyText,
    ontology: Ontology,
) -> dict[str, dict[str, Any]]:
    """Returns the source of each slot that differs in `next_state`, or that `acts` set from an image."""
    evidence = {slot: act.referenced[0].to_evidence() for act in acts for slot in act.implied_updates}
    spans: Mapping[SlotValuePair, Span] | None = None
    for act in acts:
        for slot in act.updates:
            before, after = state.get_value(slot), next_state.get(slot, NOT_MENTIONED)
            if slot in act.source_images:
                evidence[slot] = act.source_images[slot].to_evidence()
            elif changes := compute_updates({slot: before}, {slot: after}, ontology):
                if spans is None:
                    spans = _find_value_spans(state.realizer, utterance)
                evidence[slot] = _label_text_evidence(state, slot, after, changes, spans)
            else:
                evidence.pop(slot, None)
    return evidence


def _label_text_evidence(
    state: SimulationState,
    slot: str,
    after: SlotValue,
    changes: Sequence[StateUpdate],
    spans: Mapping[SlotValuePair, Span],
) -> dict[str, Any]:
    liked = [change.value for change in changes if change.operation is Operation.LIKE]
    disliked = [change.value for change in changes if change.operation is Operation.DISLIKE]
    kept = () if liked or disliked else after.like  # "only thai" just removes likes
    for values in (liked, disliked, kept):
        if mentions := [spans[slot, value] for value in values if (slot, value) in spans]:
            return {"source": "user_text", "span": list(min(mentions))}
        if state.system_act.values.get(slot) in values:
            return {"source": "system_act"}
    return {"source": "user_text"}


def _find_value_spans(realizer: SurfaceRealizer, utterance: NoisyText) -> dict[SlotValuePair, Span]:
    """Returns the span of each lexicalized value that occurs exactly once outside any longer value."""
    text = utterance.text.lower()
    if len(text) != len(utterance.text):
        return {}  # lowercasing has shifted the offsets
    spans_by_value: dict[SlotValuePair, set[Span]] = {}
    for value, form in realizer.lexicalized_forms:
        for inflected in {form, singularize(form).removeprefix("pair of "), pluralize(form)}:
            for spelling in utterance.list_spellings(inflected.lower()):
                if spelling in text:
                    spans_by_value.setdefault(value, set()).update(
                        _find_occurrences(spelling, text, realizer.has_spaces)
                    )
    all_spans = set().union(*spans_by_value.values())
    maximal = {span for span in all_spans if not any(map(span.is_inside, all_spans))}  # "navy blue", not its "blue"
    return {value: min(spans & maximal) for value, spans in spans_by_value.items() if len(spans & maximal) == 1}


def _find_occurrences(substring: str, text: str, whole_words: bool) -> Iterator[Span]:
    start = text.find(substring)
    while substring and start >= 0:
        end = start + len(substring)
        if not (whole_words and (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())):
            yield Span(start, end)
        start = text.find(substring, end)
