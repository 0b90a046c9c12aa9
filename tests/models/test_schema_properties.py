"""Properties of the schema tracker that hold for any weights, checked with an untrained model or with given logits."""

import random
from datetime import datetime

import numpy as np
import pytest
import torch

from slotwise.common.errors import SlotwiseError
from slotwise.data.examples import Example
from slotwise.dialogue.canonicalize import canonicalize_turn, canonicalize_turn_labels
from slotwise.dialogue.context import EMPTY_CONTEXT, DialogueContext, deserialize_context, serialize_context
from slotwise.dialogue.memory import EMPTY_MEMORY, Offer
from slotwise.dialogue.ontology import Ontology, fold_name
from slotwise.dialogue.pipeline import prepare_turn
from slotwise.dialogue.state import SlotBelief, SlotValue, ValueProbability
from slotwise.dialogue.turns import Turn
from slotwise.dialogue.updates import Operation, StateUpdate, apply_updates
from slotwise.models.bundle import MODEL
from slotwise.models.extension import extend_bundle, replace_ontology
from slotwise.models.module import build_model
from slotwise.models.registry import initialize_bundle
from slotwise.models.schema.features import CLEAR, DISLIKE, GATE_COUNT, LIKE, OPERATION_COUNT, REMOVE, RESET
from slotwise.models.schema.index import list_phrases
from slotwise.models.schema.labels import LabeledTurn, encode_labels
from slotwise.models.schema.window import MAX_UTTERANCE_MENTIONS
from slotwise.models.tracker import LocalTracker
from tests.training_helpers import build_small_config

NOW = datetime(2027, 3, 1, 10)
LONG_VALUE = "very " * 50 + "long"
ONTOLOGY = Ontology(
    format=2,
    services={"hotel": {"intents": {"book": {"required": ["day"]}}}, "taxi": {}, "empty": {}, "chat": {}},
    slots={
        "name": {"service": "hotel", "type": "text", "values": ["Rosa's"]},
        "tags": {"service": "hotel", "type": "text", "multi": True},
        "price": {"service": "hotel", "type": "number", "range": True},
        "day": {"service": "hotel", "type": "date", "range": True},
        "parking": {"service": "hotel", "type": "boolean"},
        "to": {"service": "taxi", "type": "text"},
        "at": {"service": "taxi", "type": "time", "range": True, "description": "from 9 am to 5 pm"},
        "seats": {"service": "taxi", "type": "integer", "range": True, "multi": True, "values": ["2"]},
        "food": {"values": ["thai", "中餐", "a..b", LONG_VALUE], "multi": True},
    },
    requestable=["hotel-phone", "address", "price"],
)
FRAGMENTS = [
    *("", " ", "thai", "not Rosa’s", "ROSA'S", "Straße", "İstanbul", "ﬁve", "ﷺ", "e\u0301", "\u200b", "😀", "[SEP]"),
    *(
        "under 50",
        "over 19.5",
        "20..50",
        "wait...",
        "a..b",
        "-3",
        "６",
        "between 2 and 4",
        "6 pm",
        "before 7",
        "tomorrow",
    ),
    *("after March 5", "中餐", "明天下午三点", "五十块以下"),
]
OFFERED_VALUES = ["thai", "Rosa's", "..50", "20..", "7 pm", "2027-03-05", "yes", "3", "a..b", " ", "x" * 300]
IMAGE = {"attributes": {"food": "thai", "name": "rosa's", "price": 19.5, "parking": True}}
OVERRIDES = {"price": "20..", "name": "a..b", "tags": "STRASSE", "at": "..18:00", "parking": True, "seats": 4}


@pytest.fixture(scope="module")
def bundle(vectors):
    """Its output biases are near zero, so that it selects many candidates."""
    bundle = initialize_bundle("schema", ONTOLOGY, build_small_config("schema", vectors, "precision=float"), [])
    part = bundle.parts[MODEL]
    bundle = bundle.with_parts({MODEL: part._replace(assets=part.assets | {"reads_nbest": True})})
    torch.manual_seed(0)
    model = build_model(bundle, trainable=True)
    model.candidates.output.bias.data[:] = torch.tensor([0.1, -0.2, 0.1, -0.2])
    model.spans.output.bias.data[:] = 0
    model.queries.gates.bias.data[:] = torch.tensor([0, -0.2, -0.2, -0.2])
    return bundle.with_weights(model)


@pytest.fixture(scope="module")
def tracker(bundle):
    return LocalTracker(bundle)


def build_random_turn(rng):
    def build_text():
        return " ".join(rng.choices(FRAGMENTS, k=rng.choices([0, 1, 4, 40], [1, 4, 8, 1])[0]))

    acts = [
        {"act": rng.choice(["offer", "confirm"]), "slot": slot, "value": rng.choice(OFFERED_VALUES)}
        for slot in rng.choices([*ONTOLOGY.slots, "hotel-phone"], k=rng.choice([0, 0, 4]))
    ]
    user = {
        "text": build_text(),
        "nbest": [{"text": build_text(), "p": rng.random()} for _ in range(rng.choice([0, 0, 3]))],
        "set_state": {slot: {"like": [value]} for slot, value in OVERRIDES.items() if rng.random() < 0.1},
        "images": [IMAGE] if rng.random() < 0.2 else [],
    }
    services = rng.choice([None, ["hotel", "taxi"], ["empty"]])
    return Turn(system={"text": build_text(), "acts": acts}, user=user, now=NOW, services=services)


def test_any_turns_give_a_canonical_state_and_a_context_that_reloads(tracker):
    rng, contexts, changed_slots = random.Random(0), [None] * 8, set()
    for _ in range(6):
        turns = [build_random_turn(rng) for _ in contexts]
        results = tracker.advance(turns, contexts)
        [(unbatched_state, _)] = tracker.advance(turns[:1], contexts[:1])
        assert unbatched_state == results[0][0]
        contexts = [tracker.serialize_context(context) for _, context in results]
        for (state, context), content in zip(results, contexts, strict=True):
            labeled = Turn(user={}, state=state.to_dict(), intents=state.intents)
            assert canonicalize_turn_labels(labeled, ONTOLOGY) == labeled
            assert all(0 <= belief.confidence <= 1.001 for belief in state.beliefs.values())
            reloaded = deserialize_context(content, ONTOLOGY, tracker.model_id)
            assert (tracker.serialize_context(reloaded), reloaded.memory) == (content, context.memory)
            assert tracker.dialogue(context=content).state.to_dict() == state.to_dict()
            changed_slots |= state.evidence.keys()
    assert changed_slots == ONTOLOGY.slots.keys()


def build_input(text, beliefs, acts=()):
    turn = canonicalize_turn(Turn(system={"acts": acts}, user={"text": text}, now=NOW, services=["hotel"]), ONTOLOGY)
    return prepare_turn(turn, DialogueContext(beliefs), ONTOLOGY)


def build_beliefs(**values):
    return {slot: SlotBelief.from_value(value) for slot, value in values.items()}


def decode_logits(tracker, turn, slot, value, operation, logit=5.0, gate=None):
    """Returns the belief of `slot` if only its candidates for `value` have `logit`, and only `gate` is set."""
    featurizer = tracker.runner.featurizer
    inputs = featurizer.featurize([turn])
    queries = [query for sequence in inputs["sequences"] for query in sequence.queries]
    is_selected = [query.name == slot and one.value == value for query in queries for one in query.candidates]
    assert any(is_selected)
    outputs = {
        "gates": np.zeros((len(queries), GATE_COUNT)),
        "candidate_logits": np.full((len(is_selected), OPERATION_COUNT), -20.0),
        "span_logits": np.zeros((0, 1, 1)),
        "span_cells": np.zeros((0, 1, 1), int),
        "unresolved_logits": np.zeros((0, 1)),
    }
    outputs["candidate_logits"][is_selected, operation] = logit
    if gate is not None:
        outputs["gates"][:, gate] = 1
    scores = featurizer.arrange_outputs(inputs, outputs)
    [beliefs] = tracker.decoder.decode_slots(scores, [turn], range(len(ONTOLOGY.slots)))
    return beliefs[ONTOLOGY.slot_indices[slot]]


CONFIRM_LIMIT = [{"act": "confirm", "slot": "price", "value": "..50"}]


@pytest.mark.parametrize(
    ("before", "text", "acts", "operation", "expected"),
    [
        (SlotValue(("20..",)), "under 50", [], LIKE, SlotValue(("20..50",))),
        (SlotValue(("20..",)), "yes", CONFIRM_LIMIT, LIKE, SlotValue(("20..50",))),
        (SlotValue(("20..",)), "not under 50", [], DISLIKE, SlotValue(("20..",), ("..50",))),
        (SlotValue(("20..",), ("..50",)), "forget under 50", [], REMOVE, SlotValue(("20..",))),
    ],
)
def test_labels_and_decoding_agree_on_limits(tracker, before, text, acts, operation, expected):
    turn = build_input(text, build_beliefs(price=before), acts)
    assert decode_logits(tracker, turn, "price", "..50", operation).value == expected
    sequences = tracker.runner.featurizer.featurize([turn])["sequences"].tolist()
    example = Example(turn, {"price": before}, {"price": expected}, [], ONTOLOGY)
    labels = encode_labels(sequences, [LabeledTurn(example, None)])["candidate_labels"]
    values = np.array([one.value for sequence in sequences for query in sequence.queries for one in query.candidates])
    assert set(values[labels[:, operation] > 0]) == {"..50"}


@pytest.mark.parametrize("gate", [CLEAR, RESET])
def test_limit_is_not_merged_with_a_range_that_the_turn_clears(tracker, gate):
    turn = build_input("start over, under 50", build_beliefs(price=SlotValue(("20..",))))
    assert decode_logits(tracker, turn, "price", "..50", LIKE, gate=gate).value == SlotValue(("..50",))


def test_probability_does_not_grow_with_the_number_of_windows(tracker):
    short, long = (
        decode_logits(tracker, build_input("thanks " * count, {}), "food", "thai", LIKE, -2.0) for count in (1, 570)
    )
    assert long == short
    assert long.value == SlotValue()


def test_text_alternative_in_another_case_is_one_entry(tracker):
    prior = SlotBelief(values=(ValueProbability("ROSA'S", 0.4, 0.0),))
    belief = decode_logits(tracker, build_input("rosa's", {"name": prior}), "name", "Rosa's", LIKE, -1.0)
    assert [fold_name(entry.value) for entry in belief.values] == ["rosa's"]


def test_mention_count_of_a_long_utterance_is_bounded(tracker):
    inputs = tracker.runner.featurizer.featurize([build_input(("é 1 " + "thanks " * 8) * 60 + "é 77", {})])
    mentions = {one.mention for sequence in inputs["sequences"] for one in sequence.window.mentions}
    assert len(mentions) == MAX_UTTERANCE_MENTIONS
    assert max(mentions).values == ("77",)


def test_text_is_compared_without_the_kind_of_apostrophe():
    state = apply_updates({"to": SlotValue(("Rosa's",))}, [StateUpdate("to", Operation.DISLIKE, "rosa’s")], ONTOLOGY)
    assert state == {"to": SlotValue(dislike=("Rosa's",))}


def test_limit_replaces_a_retained_value_of_another_type():
    state = apply_updates({"price": SlotValue(("a..b",))}, [StateUpdate("price", Operation.LIKE, "..50")], ONTOLOGY)
    assert state == {"price": SlotValue(("..50",))}


def test_memory_keeps_all_offers_of_the_latest_set():
    offers = [Offer("at", f"{hour}:00", "", 1) for hour in range(10, 20)]
    assert EMPTY_MEMORY.add_offers([Offer("at", "09:00", "", 0)]).add_offers(offers).offers == tuple(offers)


def test_stored_image_does_not_grow_with_the_slot_count():
    sizes = set()
    for count in (1, 300):
        ontology = Ontology(slots={f"slot{index}": {"values": ["a"]} for index in range(count)})
        turn = prepare_turn(Turn(user={"images": [{"attributes": {"slot0": "a"}}]}), EMPTY_CONTEXT, ontology)
        sizes.add(len(serialize_context(DialogueContext(image_history=turn.image_history), ontology, "")))
    assert len(sizes) == 1


def test_numbered_slots_keep_their_numbers_and_a_service_loses_its_version(bundle):
    slots = {name: {"service": "Mail_3", "type": "text"} for name in ("line_1", "line_2")}
    ontology = Ontology(format=2, services={"Mail_3": {}}, slots=slots)
    assert list_phrases(ontology) == ["", "mail", "line 1", "line 2"]
    assert LocalTracker(replace_ontology(bundle, ontology)).dialogue().turn("").to_dict() == {}


@pytest.mark.parametrize(
    ("slot", "message"), [({"values": ["cheap"]}, "not a canonical number"), ({"type": "text"}, "`type` differs")]
)
def test_extension_rejects_a_slot_of_another_type(bundle, slot, message):
    with pytest.raises(SlotwiseError, match=message):
        extend_bundle(bundle, Ontology(format=2, slots={"price": slot}))
