"""Labeled turns as an Arrow table with one row a turn: the form in which Parquet files and Ray Data carry them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from slotwise.data.examples import Example, ExampleSequence, ImageClassifier, list_discussed_services
from slotwise.dialogue.images import EMPTY_HISTORY
from slotwise.dialogue.inputs import TurnInput, build_turn_input, list_images_to_classify
from slotwise.dialogue.memory import EMPTY_MEMORY
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import Evidence, SlotValue
from slotwise.dialogue.turns import Dialogue, EvidenceLabel, ImageInput, Turn


def _make_struct_list(**fields: pa.DataType) -> pa.DataType:
    return pa.list_(pa.struct(fields))


_STRING, _STRINGS = pa.string(), pa.list_(pa.string())
_STATE = _make_struct_list(slot=_STRING, like=_STRINGS, dislike=_STRINGS, dont_care=pa.bool_())
_IMAGES = _make_struct_list(path=_STRING, attributes=_make_struct_list(slot=_STRING, value=_STRING))
_EVIDENCE = pa.struct({"source": _STRING, "turn": pa.int64(), "index": pa.int64(), "slot": _STRING})
SCHEMA = pa.schema(
    {
        "dialogue_index": pa.int64(),
        "is_trainable": pa.bool_(),
        "system_text": _STRING,
        "acts": _make_struct_list(act=_STRING, slot=_STRING, value=_STRING, spoken=_STRING),
        "system_images": _IMAGES,
        "user_text": _STRING,
        "nbest": _make_struct_list(text=_STRING, p=pa.float64()),
        "user_images": _IMAGES,
        "set_state": _STATE,
        "state": _STATE,
        "requested": _STRINGS,
        "evidence": _make_struct_list(slot=_STRING, evidence=_EVIDENCE),
        "referenced": pa.list_(_EVIDENCE),
        "now": pa.timestamp("us"),
        "services": _STRINGS,
        "intents": _make_struct_list(service=_STRING, intent=_STRING),
        "spoken": _make_struct_list(slot=_STRING, text=_STRING),
        "spellings": _make_struct_list(slot=_STRING, texts=_STRINGS),
        "turn_type": _STRING,
        "classified_paths": _STRINGS,
        "image_probabilities": pa.list_(pa.list_(pa.float32())),
    }
)


class TurnRow(NamedTuple):
    """A row of SCHEMA. A struct is a tuple of its fields, and a label that the dataset lacks is None."""

    dialogue_index: int
    is_trainable: bool  # whether the states before and after the turn are both labeled
    system_text: str
    acts: Sequence[tuple[str, str, str | None, str | None]]
    system_images: Sequence[tuple]
    user_text: str
    nbest: Sequence[tuple[str, float]]
    user_images: Sequence[tuple]
    set_state: Sequence[tuple]
    state: Sequence[tuple] | None
    requested: Sequence[str]
    evidence: Sequence[tuple] | None
    referenced: Sequence[tuple] | None
    now: datetime | None
    services: Sequence[str] | None
    intents: Sequence[tuple[str, str]] | None
    spoken: Sequence[tuple[str, str]] | None
    spellings: Sequence[tuple[str, Sequence[str]]] | None
    turn_type: str
    classified_paths: Sequence[str]  # of the images that have unknown attributes
    image_probabilities: Sequence[np.ndarray] = ()  # for each of `classified_paths`; empty if the model ignores pixels


def encode_dialogue(dialogue: Dialogue, dialogue_index: int, ontology: Ontology) -> Iterator[TurnRow]:
    """`dialogue` must have the spelling of `ontology`."""
    is_previous_labeled = True
    for turn in dialogue.resolve_turns():
        system, user, evidence = turn.system, turn.user, turn.evidence
        yield TurnRow(
            dialogue_index=dialogue_index,
            is_trainable=is_previous_labeled and turn.state is not None,
            system_text=system.text,
            acts=[(act.act, act.slot, act.value, act.spoken) for act in system.acts],
            system_images=_encode_images(system.images),
            user_text=user.text,
            nbest=[(hypothesis.text, hypothesis.p) for hypothesis in user.nbest],
            user_images=_encode_images(user.images),
            set_state=_encode_state(user.set_state),
            state=None if turn.state is None else _encode_state(turn.state),
            requested=turn.requested,
            evidence=None if evidence is None else [(slot, _encode_evidence(evidence[slot])) for slot in evidence],
            referenced=None if turn.referenced is None else [_encode_evidence(label) for label in turn.referenced],
            now=turn.now,
            services=turn.services,
            intents=None if turn.intents is None else list(turn.intents.items()),
            spoken=list(turn.spoken.items()) if turn.spoken else None,
            spellings=list(turn.spellings.items()) if turn.spellings else None,
            turn_type=turn.type or "",
            classified_paths=[str(image.path) for image in list_images_to_classify(turn, ontology)],
        )
        is_previous_labeled = turn.state is not None


def build_table(rows: Sequence[TurnRow]) -> pa.Table:
    columns = zip(*rows, strict=True)
    return pa.table(
        [pa.array(values, field.type) for values, field in zip(columns, SCHEMA, strict=True)], schema=SCHEMA
    )


def add_image_probabilities(table: pa.Table, probabilities_by_path: Mapping[str, np.ndarray]) -> pa.Table:
    field = SCHEMA.field("image_probabilities")
    paths_by_row = _decode_array(table["classified_paths"].combine_chunks())
    column = [[probabilities_by_path[path].astype(np.float32) for path in paths] for paths in paths_by_row]
    return table.set_column(SCHEMA.get_field_index(field.name), field, pa.array(column, field.type))


def decode_examples(
    table: pa.Table, source: Ontology, ontology: Ontology, with_memory: bool = False
) -> list[ExampleSequence]:
    """Returns one sequence a dialogue. `source` becomes each example's field of that name.

    The inputs have a `DialogueMemory` if `ontology` has format 2 or `with_memory` is true.
    """
    with_memory = with_memory or ontology.format > 1
    return [_build_examples(rows, source, ontology, with_memory) for rows in _group_rows(table)]


def decode_dialogues(table: pa.Table) -> list[Dialogue]:
    return [
        Dialogue(id=str(rows[0].dialogue_index), turns=[_decode_labeled_turn(row) for row in rows])
        for rows in _group_rows(table)
    ]


def create_image_classifier(table: pa.Table) -> ImageClassifier | None:
    """Returns a lookup of the probabilities that `table` stores, or None if it stores none."""
    paths, probabilities = (
        _decode_array(table[name].combine_chunks().flatten()) for name in ("classified_paths", "image_probabilities")
    )
    if not probabilities:
        return None
    probabilities_by_path = dict(zip(paths, probabilities, strict=True))
    return lambda image: probabilities_by_path[str(image.path)]


def _build_examples(rows: Iterable[TurnRow], source: Ontology, ontology: Ontology, with_memory: bool) -> list[Example]:
    """An example's input is the transcript, or else the most probable hypothesis."""
    examples = []
    before: Mapping[str, SlotValue] | None = {}
    history, memory = EMPTY_HISTORY, EMPTY_MEMORY
    for row in rows:
        nbest: tuple[tuple[str, float], ...] = ()
        if with_memory or row.nbest or row.system_images or row.user_images:
            turn = Turn.model_validate(_decode_input_fields(row))
            turn_input = build_turn_input(turn, ontology, history, row.image_probabilities, memory)
            if row.nbest:
                nbest = turn_input.hypotheses
                turn_input = turn_input._replace(hypotheses=((row.user_text or turn_input.text, 1.0),))
        else:  # the same result without validating a Turn, which would triple the cost of a row
            acts = [("inform" if act == "offer" else act, slot, value) for act, slot, value, _ in row.acts]
            turn_input = TurnInput(((row.user_text, 1.0),), row.system_text, acts, history.add_turn())
        if before is not None and row.set_state:
            before = {**before, **_decode_state(row.set_state)}
        after = None if row.state is None else _decode_state(row.state)
        evidence = None if row.evidence is None else {slot: _decode_evidence(*label) for slot, label in row.evidence}
        referenced = None if row.referenced is None else [_decode_evidence(*label) for label in row.referenced]
        example = Example(turn_input, before, after, row.requested, source, nbest, evidence, referenced, row.turn_type)
        if with_memory:
            intents = None if row.intents is None else dict(row.intents)
            example = example._replace(intents=intents, spellings=_merge_spellings(row))
            memory = turn_input.memory.add_intents(list_discussed_services(example, ontology))
        examples.append(example)
        before, history = after, turn_input.image_history
    return examples


def _merge_spellings(row: TurnRow) -> dict[str, Sequence[str]]:
    """Returns each slot's `spoken`, followed by its other `spellings`."""
    spellings = dict(row.spellings or ())
    for slot, spoken in row.spoken or ():
        spellings[slot] = tuple(dict.fromkeys((spoken, *spellings.get(slot, ()))))
    return spellings


def _group_rows(table: pa.Table) -> Iterator[list[TurnRow]]:
    rows = map(TurnRow, *(_decode_array(table[name].combine_chunks()) for name in TurnRow._fields))
    return (list(group) for _, group in groupby(rows, attrgetter("dialogue_index")))


def _decode_array(array: pa.Array) -> list[Any]:
    """Like `to_pylist`, but column by column: lists and structs become tuples, and float32 lists NumPy arrays."""
    if array.null_count == len(array):
        return [None] * len(array)
    if pa.types.is_struct(array.type):
        return list(zip(*map(_decode_array, array.flatten()), strict=True))
    if not pa.types.is_list(array.type):
        return array.to_pylist()
    is_vector = pa.types.is_float32(array.type.value_type)
    values = array.values.to_numpy() if is_vector else tuple(_decode_array(array.values))
    lists: list[Any] = [values[start:end] for start, end in pairwise(array.offsets.to_numpy().tolist())]
    for index in np.flatnonzero(array.is_null()) if array.null_count else ():
        lists[index] = None
    return lists


def _decode_input_fields(row: TurnRow) -> dict[str, Any]:
    """Returns the fields of a `Turn` that are not labels."""
    system = {
        "text": row.system_text,
        "acts": [{"act": act, "slot": slot, "value": value, "spoken": text} for act, slot, value, text in row.acts],
        "images": _decode_images(row.system_images),
    }
    user = {
        "text": row.user_text,
        "nbest": [{"text": text, "p": probability} for text, probability in row.nbest],
        "images": _decode_images(row.user_images),
        "set_state": _decode_state(row.set_state),
    }
    return {"system": system, "user": user, "now": row.now, "services": row.services}


def _decode_labeled_turn(row: TurnRow) -> Turn:
    labels = {
        "state": None if row.state is None else _decode_state(row.state),
        "requested": row.requested,
        "evidence": None if row.evidence is None else {slot: _decode_evidence(*label) for slot, label in row.evidence},
        "referenced": None if row.referenced is None else [_decode_evidence(*label) for label in row.referenced],
        "intents": None if row.intents is None else dict(row.intents),
        "spoken": dict(row.spoken or ()),
        "spellings": dict(row.spellings or ()),
    }
    return Turn.model_validate(_decode_input_fields(row) | labels)


def _encode_images(images: Sequence[ImageInput]) -> list[tuple]:
    return [(str(image.path) if image.image else "", list(image.attributes.items())) for image in images]


def _decode_images(images: Sequence[tuple]) -> list[dict[str, Any]]:
    return [{"image": path, "attributes": dict(attributes)} for path, attributes in images]


def _encode_state(state: Mapping[str, SlotValue]) -> list[tuple]:
    return [(slot, value.like, value.dislike, value.dont_care) for slot, value in state.items()]


def _decode_state(state: Sequence[tuple]) -> dict[str, SlotValue]:
    return {slot: SlotValue(like, dislike, dont_care) for slot, like, dislike, dont_care in state}


def _encode_evidence(label: EvidenceLabel) -> tuple[str, int | None, int | None, str | None]:
    return label.source, label.turn, label.index, label.slot


def _decode_evidence(source: str, turn: int | None, index: int | None, slot: str | None) -> Evidence:
    evidence: Evidence = {"source": source}
    if turn is not None:
        evidence["turn"] = turn
    if index is not None:
        evidence["index"] = index
    if slot is not None:
        evidence["slot"] = slot
    return evidence
