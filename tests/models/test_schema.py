"""The schema tracker: each source of a value, services and intents, and ontologies that it was not trained on."""

import random
from datetime import date, datetime, time, timedelta

import numpy as np
import pytest

import slotwise
from slotwise.data.dataset import write_dataset
from slotwise.dialogue.context import EMPTY_CONTEXT
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.pipeline import prepare_turn
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.dialogue.updates import Operation, StateUpdate, apply_updates
from slotwise.models.bundle import MODEL
from slotwise.models.extension import replace_ontology
from slotwise.models.registry import build_featurizer, initialize_bundle
from slotwise.models.schema.features import CandidateFeature
from slotwise.models.schema.index import split_name
from slotwise.models.tracker import LocalTracker
from tests.helpers import describe_product, write_pointing_dataset
from tests.training_helpers import build_small_config, train_in_process

NOW = datetime(2027, 3, 1, 10)
CONTENT = {
    "format": 2,
    "services": {"food": {"intents": {"make": {}}}, "area": {"intents": {"give": {"required": ["area-in"]}}}},
    "slots": {
        "food-it": {"service": "food", "type": "text"},
        "food-number": {"service": "food", "type": "number", "range": True},
        "food-is": {"service": "food", "type": "time"},
        "food-this": {"service": "food", "type": "date"},
        "area-in": {"service": "area", "type": "date"},
    },
}
ONTOLOGY = Ontology(**CONTENT)


def offer_time(value):
    return [{"act": "offer", "slot": "food-is", "value": value}]


def build_dialogue(name, rng):
    """The names of slots and the utterances use the few words that the tiny encoder has."""
    state, turns, offered = {}, [], None
    for _ in range(5):
        text = "".join(rng.choices("bcdfgklmaeiou", k=rng.randint(2, 5))).title()
        amount, hour, days = rng.randrange(20, 90), rng.randrange(1, 10), rng.randrange(2, 9)
        day, offer = str((NOW + timedelta(days)).date()), f"{rng.randrange(12, 22)}:30"
        options = [
            (f"make it {text} please", "food-it", text, []),
            (f"under {amount}", "food-number", f"..{amount}", []),
            (f"over {amount - 15}", "food-number", f"{amount - 15}..", []),
            (f"{hour} pm", "food-is", f"{hour + 12}:00", []),
            (f"in {days} days", "food-this", day, []),
            ("yes", "food-is", offer, offer_time(offer)),
            ("thanks", "", "", offer_time(offer)),
            ("not any", "*", "", []),
        ]
        if offered:
            options += [("the first", "food-is", offered, [])] * 2
        if "food-this" in state:
            options += [("give me this too", "area-in", state["food-this"].like[0], [])] * 3
        utterance, slot, value, acts = rng.choice(options)
        offered = None if slot == "*" else offer if acts else offered
        updates = [StateUpdate(slot, Operation.LIKE, value)] if value else []
        state = {} if slot == "*" else apply_updates(state, updates, ONTOLOGY)
        intents = {"area": "give"} if slot == "area-in" else {"food": "make"} if value else {}
        turns.append(Turn(system={"acts": acts}, user={"text": utterance}, state=state, intents=intents))
    return Dialogue(id=name, now=NOW, turns=turns)


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    rng = random.Random(0)
    splits = {s: [build_dialogue(f"{s}-{i}", rng) for i in range(n)] for s, n in (("train", 300), ("dev", 10))}
    return write_dataset(tmp_path_factory.mktemp("data") / "typed", ONTOLOGY, splits)


@pytest.fixture(scope="module")
def bundle(dataset, vectors):
    return train_in_process([dataset], "schema", vectors, "epochs=4", "dropout=0", "word_dropout=0")


@pytest.fixture(scope="module")
def tracker(bundle):
    return LocalTracker(bundle)


def test_text_value_is_taken_as_typed_with_its_span(tracker):
    state = tracker.dialogue().turn("make it Zuzo please")
    assert state.to_dict() == {"food-it": {"like": ["Zuzo"]}}
    assert state.evidence == {"food-it": {"source": "user_text", "span": [8, 12]}}
    assert state.intents == {"food": "make"}


def test_typed_values_are_canonical_and_keep_their_words(tracker):
    chat = tracker.dialogue()
    chat.turn("6 pm")
    state = chat.turn("in 4 days", now=datetime(2030, 12, 30))
    assert (state["food-is"].value, state["food-this"].value) == (time(18), date(2031, 1, 3))
    assert state.spoken == {"food-is": "6 pm", "food-this": "in 4 days"}


def test_new_limit_keeps_the_other_end_unless_they_cross(tracker):
    chat = tracker.dialogue()
    ranges = [chat.turn(text)["food-number"].range for text in ("under 50", "over 20", "over 70")]
    assert ranges == [(None, 50), (20, 50), (70, None)]


def test_offer_is_accepted_at_once_or_after_resuming(tracker):
    state = tracker.dialogue().turn("yes", system_acts=offer_time("7:15 pm"))
    assert (state["food-is"].like, state.spoken["food-is"]) == (("19:15",), "7:15 pm")
    chat = tracker.dialogue()
    assert chat.turn("thanks", system_acts=offer_time("19:15")).to_dict() == {}
    state = tracker.dialogue(context=chat.context).turn("the first")
    assert state["food-is"].like == ("19:15",)
    assert state.evidence == {"food-is": {"source": "system_act", "turn": 0}}


def test_value_is_taken_from_another_service_and_a_reset_clears_both(tracker):
    chat = tracker.dialogue()
    chat.turn("in 3 days", now=NOW)
    state = chat.turn("give me this too")
    assert state["area-in"].like == state["food-this"].like == ("2027-03-04",)
    assert (state.evidence, state.intents) == ({"area-in": {"source": "slot", "slot": "food-this"}}, {"area": "give"})
    assert chat.turn("not any", services=["area"]).to_dict() == {}


def test_turn_changes_only_the_given_services(tracker):
    assert "food-is" not in tracker.dialogue().turn("6 pm", services=["area"]).to_dict()
    with pytest.raises(slotwise.SlotwiseError, match="did you mean 'area'"):
        tracker.dialogue().turn("6 pm", services=["arae"])


def test_value_at_the_end_of_a_long_utterance_has_its_span(tracker):
    text = "thanks " * 500 + "6 pm"
    inputs = tracker.runner.featurizer.featurize([prepare_turn(Turn(user={"text": text}), EMPTY_CONTEXT, ONTOLOGY)])
    candidates = [one for sequence in inputs["sequences"] for query in sequence.queries for one in query.candidates]
    assert [one.evidence["span"] for one in candidates if one.value == "18:00"] == [[3500, 3504]]
    assert inputs["sequence_lengths"].max() < 128


def add_services(count):
    services = {f"other{index}": {"description": "zzz"} for index in range(count)}
    slots = {f"{name}-q": {"service": name, "values": ["qq", "xx"]} for name in services}
    return CONTENT | {"services": CONTENT["services"] | services, "slots": CONTENT["slots"] | slots}


def test_other_ontology_is_tracked_with_the_same_weights(bundle, tmp_path):
    bundle.save(tmp_path / "model")
    slots = {
        name.replace("food-", "meal-"): slot | {"service": "meal"}
        for name, slot in CONTENT["slots"].items()
        if "food" in name
    }
    content = {"format": 2, "services": {"meal": {"intents": {"make": {}}}}, "slots": slots}
    tracker = slotwise.load(tmp_path / "model", ontology=content)
    assert tracker.dialogue().turn("6 pm").to_dict() == {"meal-is": {"like": ["18:00"]}}
    assert replace_ontology(bundle, Ontology(**content)).parts[MODEL].tensors is bundle.parts[MODEL].tensors


def test_other_kinds_reject_another_ontology(trained):
    with pytest.raises(slotwise.SlotwiseError, match="use a schema model"):
        replace_ontology(trained("template"), ONTOLOGY)


def test_input_does_not_grow_with_services_that_the_turn_is_not_about(bundle):
    sizes = []
    for count in (3, 9):
        ontology = Ontology(**add_services(count))
        turn = prepare_turn(Turn(user={"text": "make food"}), EMPTY_CONTEXT, ontology)
        inputs = build_featurizer(replace_ontology(bundle, ontology)).featurize([turn])
        assert "food" in {query.service for query in inputs["sequences"][0].queries}
        sizes.append({name: array.shape for name, array in inputs.items()})
    assert sizes[0] == sizes[1]


def test_training_starts_from_a_base_of_another_ontology(bundle, trained, restaurant_dataset, vectors, tmp_path):
    bundle.save(tmp_path / "base")
    config = build_small_config("schema", vectors, f"base={tmp_path / 'base'}")
    untrained = initialize_bundle("schema", restaurant_dataset.ontology, config, [])
    np.testing.assert_equal(untrained.parts[MODEL].tensors, bundle.parts[MODEL].tensors)
    trained("template").save(tmp_path / "template")
    with pytest.raises(slotwise.SlotwiseError, match="give a schema model"):
        initialize_bundle("schema", ONTOLOGY, config.model_copy(update={"base": str(tmp_path / "template")}), [])


def test_offer_in_the_system_text_is_remembered_without_acts(vectors, tmp_path):
    rng = random.Random(0)

    def build_offer_dialogue(name):
        value = f"{rng.randrange(13, 22)}:30"
        offer = Turn(system={"text": f"is {value}", "acts": offer_time(value)}, user={"text": "thanks"}, state={})
        return Dialogue(id=name, turns=[offer, Turn(user={"text": "the first"}, state={"food-is": {"like": [value]}})])

    splits = {s: [build_offer_dialogue(f"{s}-{i}") for i in range(n)] for s, n in (("train", 100), ("dev", 3))}
    dataset = write_dataset(tmp_path / "data", ONTOLOGY, splits)
    chat = LocalTracker(train_in_process([dataset], "schema", vectors, "epochs=4", "act_dropout=0.5")).dialogue()
    assert chat.turn("thanks", system="is 19:15").to_dict() == {}
    state = chat.turn("the first")
    assert (state["food-is"].like, state.evidence) == (("19:15",), {"food-is": {"source": "system_text", "turn": 0}})


def test_value_is_taken_from_the_referenced_image(vectors, tmp_path):
    bundle = train_in_process([write_pointing_dataset(tmp_path / "data")], "schema", vectors, "epochs=3", "dropout=0")
    chat = LocalTracker(bundle).dialogue()
    chat.turn("thanks", system_images=[describe_product(food) for food in ("thai", "greek", "polish")])
    state = chat.turn("like the second")
    assert state["food"].like == ("greek",)
    assert state.evidence == {"food": {"source": "system_image", "turn": 0, "index": 1}}
    assert chat.turn("like this", images=[describe_product("korean")])["food"].like == ("korean",)


@pytest.mark.parametrize(
    ("name", "service", "expected"),
    [
        ("Hotels_1-check_in", "Hotels_1", "check in"),
        ("addressLine_2", "", "address line 2"),
        ("_", "", "_"),
        ("价格", "", "价格"),
    ],
)
def test_name_is_split_into_words(name, service, expected):
    assert split_name(name, service) == expected


def test_range_of_another_slot_and_synonym_of_a_listed_answer_are_candidates(bundle):
    price = {"type": "number", "range": True}
    parking = {"values": ["yes", "no"], "synonyms": {"yes": ["garage"]}}
    ontology = Ontology(format=2, slots={"room": price, "meal": price, "count": {"type": "number"}, "parking": parking})
    turn = Turn(user={"text": "a garage", "set_state": {"room": {"like": ["..50"]}}})
    inputs = build_featurizer(replace_ontology(bundle, ontology)).featurize(
        [prepare_turn(turn, EMPTY_CONTEXT, ontology)]
    )
    candidates = {query.name: query.candidates for query in inputs["sequences"][0].queries}
    assert ([one.value for one in candidates["meal"]], candidates["count"]) == (["..50"], [])
    assert [one.value for one in candidates["parking"] if CandidateFeature.USER_EXACT in one.features] == ["yes"]
