"""The turns that the simulator generates for format 2 ontologies."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from random import Random

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import Product
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.parsing import find_mentions
from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.dialogue.turns import Turn
from slotwise.simulate.dataset import simulate
from slotwise.simulate.noise import ProtectedValues, TextNoiser
from slotwise.simulate.realizer import SurfaceRealizer
from slotwise.simulate.tasks.profiles import infer_services, parse_opening_hours
from slotwise.simulate.templates import load_split_templates, merge_templates, validate_templates
from tests.simulate.helpers import read_turns, write_source
from tests.simulate.test_templates import GERMAN_PHRASES

HOTEL_SLOTS = {
    "name": {"type": "text", "description": "Name of the hotel"},
    "guest_name": {"type": "text"},
    "check_in": {"type": "date"},
    "check_out": {"type": "date"},
    "guests": {"type": "integer", "description": "How many guests will stay"},
    "rooms": {"values": ["1", "2", "3"], "description": "Number of rooms"},
    "price": {"type": "number", "range": True, "unit": "EUR"},
    "has_parking": {"type": "boolean"},
    "area": {"values": ["north", "south", "east"], "multi": True},
}
TAXI_SLOTS = {
    "destination": {"type": "text"},
    "day": {"type": "date", "description": "The day on which the taxi leaves"},
    "time": {"type": "time"},
}
TRAVEL_ONTOLOGY = {
    "format": 2,
    "services": {
        "hotel": {"intents": {"book": {"description": "Reserve a room"}, "cancel": {"description": "Cancel a stay"}}},
        "taxi": {"description": "Runs from 7am to 6pm", "intents": {"order": {"description": "Call a taxi"}}},
    },
    "slots": {
        f"{service}-{name}": slot | {"service": service}
        for service, slots in {"hotel": HOTEL_SLOTS, "taxi": TAXI_SLOTS}.items()
        for name, slot in slots.items()
    },
    "requestable": ["hotel-price", "hotel-phone"],
}
SHOP_ONTOLOGY = {
    "format": 2,
    "slots": {
        "type": {"values": ["shirts", "jeans", "dress"]},
        "colour": {"values": ["red", "blue", "grey"], "multi": True},
        "quantity": {"type": "integer"},
        "deliver_by": {"type": "date"},
    },
}
TASK_TURN_TYPES = """task two_tasks inform answer short_answer short_any non_answer change limit correct agree deny
    take_up take_up_earlier choose refuse retry counter_proposal same_as switch_service switch_intent accept_intent
    dislike contrast dont_care clear restart restart_task new_item in_passing acknowledge request chat mixed
    comparison too_much complaint third_party wish_in_passing"""


@dataclass
class LabeledTurn:
    turn: Turn
    previous_state: dict
    now: datetime
    language: str

    @property
    def changed_slots(self):
        slots = {**self.previous_state, **self.turn.state}
        return [slot for slot in slots if self.previous_state.get(slot) != self.turn.state.get(slot)]

    def list_new_values(self, slot):
        before, after = self.previous_state.get(slot, NOT_MENTIONED), self.turn.state.get(slot, NOT_MENTIONED)
        return [v for v in after.like if v not in before.like] + [v for v in after.dislike if v not in before.dislike]


@pytest.fixture(scope="module", params=["en", "zh"])
def travel_turns(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("travel")
    dataset = simulate(write_source(directory, TRAVEL_ONTOLOGY), directory / "out", 500, request.param)
    return [
        LabeledTurn(turn, dialogue.turns[index - 1].state if index else {}, dialogue.now, request.param)
        for dialogue in dataset.read_split("train")
        for index, turn in enumerate(dialogue.turns)
    ]


def list_user_spans(turns, *slot_types):
    return [
        (sample, slot, evidence.span)
        for sample in turns
        for slot, evidence in sample.turn.evidence.items()
        if TRAVEL_ONTOLOGY["slots"][slot].get("type") in slot_types
        and evidence.source == "user_text"
        and sample.list_new_values(slot)
    ]


def test_every_task_turn_type_occurs(travel_turns):
    assert set(TASK_TURN_TYPES.split()) <= {sample.turn.type for sample in travel_turns}


def test_text_value_equals_its_span(travel_turns):
    spans = list_user_spans(travel_turns, "text")
    assert len(spans) > 100
    for sample, slot, span in spans:
        assert sample.turn.user.text[slice(*span)] in sample.list_new_values(slot)


def test_parser_finds_typed_values(travel_turns):
    spans, missing = list_user_spans(travel_turns, "integer", "number", "date", "time"), []
    for sample, slot, (start, end) in spans:
        mentions = find_mentions(sample.turn.user.text, sample.language, sample.now)
        readings = {v for mention in mentions if mention.start < end and start < mention.end for v in mention.values}
        if not any(readings & {value, *value.split("..")} for value in sample.list_new_values(slot)):
            missing.append(sample.turn.user.text)
    # Without punctuation, two adjacent numbers can merge into one.
    assert len(missing) < 0.01 * len(spans), missing


def test_evidence_covers_exactly_the_changed_slots(travel_turns):
    for sample in travel_turns:
        assert set(sample.turn.evidence) == set(sample.changed_slots)


def test_referenced_value_equals_its_source(travel_turns):
    source_counts = Counter()
    for sample in travel_turns:
        turn = sample.turn
        for slot, evidence in turn.evidence.items():
            values = sample.list_new_values(slot)
            if evidence.source == "slot":
                assert values == list(sample.previous_state[evidence.slot].like)
            elif evidence.source == "system_act" and evidence.turn is None and ".." not in "".join(values):
                assert set(values) & {act.value for act in turn.system.acts if act.slot == slot}
            elif evidence.source == "system_text" and evidence.span and slot in turn.spoken:
                assert not turn.system.acts and turn.system.text[slice(*evidence.span)] == turn.spoken[slot]
            source_counts[evidence.source] += 1
    assert source_counts.keys() == {"user_text", "system_act", "system_text", "slot"}


def test_system_act_words_occur_in_system_text(travel_turns):
    acts = [(act, sample.turn.system.text) for sample in travel_turns for act in sample.turn.system.acts]
    assert {act.act for act, _ in acts} >= {"request", "confirm", "inform", "offer", "offer_intent"}
    assert all(act.spoken in text for act, text in acts if act.spoken)


def test_turn_type_determines_state_change(travel_turns):
    for sample in travel_turns:
        turn = sample.turn
        if turn.type in ("chat", "in_passing", "non_answer", "refuse", "deny", "acknowledge", "complaint", "unlisted"):
            assert not sample.changed_slots
        elif turn.type == "restart":
            assert turn.state == {}
        elif turn.type == "clear":
            assert len(turn.state) == len(sample.previous_state) - 1


def test_intents_name_the_services_of_new_values(travel_turns):
    for sample in travel_turns:
        turn = sample.turn
        assert {slot.split("-")[0] for slot in sample.changed_slots if slot in turn.state} <= turn.intents.keys()
        assert turn.services is None and (turn.type != "chat" or turn.intents == {})


def test_limit_keeps_other_end_and_times_are_within_opening_hours(travel_turns):
    merged = [
        sample
        for sample in travel_turns
        if sample.turn.type == "limit"
        and all(sample.list_new_values("hotel-price")[0].split(".."))
        and "hotel-price" in sample.previous_state
    ]
    assert merged
    assert all("07:00" <= v < "18:00" for sample in travel_turns for v in sample.list_new_values("taxi-time"))


def test_typed_mention_is_no_shortcut_for_a_state_change(travel_turns):
    """Each type of mention occurs often both in turns that change the state and in turns that do not."""
    counts = Counter(
        (mention_type, bool(sample.changed_slots))
        for sample in travel_turns
        for mention_type in {m.type for m in find_mentions(sample.turn.user.text, sample.language, sample.now)}
    )
    assert all(counts[name, changes] >= 10 for name in ("number", "date", "time") for changes in (True, False)), counts


def test_comparison_dislikes_no_open_value(travel_turns):
    samples = [sample for sample in travel_turns if sample.turn.type in ("comparison", "too_much", "third_party")]
    changes = [(s, slot) for s in samples for slot in s.changed_slots if "type" in TRAVEL_ONTOLOGY["slots"][slot]]
    assert len(changes) > 10
    for sample, slot in changes:
        assert set(sample.turn.state[slot].dislike) <= set(sample.previous_state.get(slot, NOT_MENTIONED).dislike)


def test_text_has_no_internal_characters(travel_turns):
    for sample in travel_turns:
        text = sample.turn.system.text + sample.turn.user.text
        assert "␣" not in text and "\U00017000" not in text and max(text) < "\U000f0000"


def test_catalog_images_and_new_items_without_services(tmp_path):
    products = [
        Product(Path(tmp_path, f"{index}.jpg"), {"type": noun, "colour": color}, "train")
        for index, (noun, color) in enumerate([("shirts", "red"), ("jeans", "blue"), ("dress", "grey")] * 10)
    ]
    turns = read_turns(simulate(write_source(tmp_path, SHOP_ONTOLOGY, products), tmp_path / "out", 120))
    sources = {evidence.source for sample in turns for evidence in sample.turn.evidence.values()}
    assert {"user_image", "system_image"} <= sources
    new_items = [sample for sample in turns if sample.turn.type == "new_item"]
    assert new_items and all(sample.turn.intents == {} for sample in turns)
    for sample in new_items:
        assert all(slot in sample.turn.evidence for slot in sample.previous_state.keys() - sample.turn.state.keys())
        assert ("deliver_by" in sample.previous_state) <= ("deliver_by" in sample.turn.state)


def test_same_seed_gives_same_file(tmp_path):
    source = write_source(tmp_path, TRAVEL_ONTOLOGY)
    first, second = (simulate(source, tmp_path / name, 12).directory / "train.jsonl" for name in "ab")
    assert first.read_bytes() == second.read_bytes()


def test_phrase_file_adds_role(tmp_path):
    phrases = """
language: en
roles:
  wine:
    types: text
    extends: text
    keywords: grape
    rules: {example: zinfandel, statement: "pour me {v}"}
"""
    (tmp_path / "user.yaml").write_text(phrases, encoding="utf-8")
    source = write_source(tmp_path, {"format": 2, "slots": {"grape": {"type": "text"}}})
    turns = read_turns(simulate(source, tmp_path / "out", 30, phrases=[tmp_path / "user.yaml"]))
    assert any("pour me zinfandel" in sample.text for sample in turns)


def test_required_rules_suffice_for_new_language(tmp_path):
    rules = {"phrase": "mit {v}", "statement": "bitte {v}", "answer": "also {v}", "question": "<slot>?"}
    rules |= {"example": "Linde", "task": "ich brauche {object}", "intent_object": "etwas"}
    lines = "".join(f"  {rule}: '{template}'\n" for rule, template in rules.items())
    (tmp_path / "de.yaml").write_text(GERMAN_PHRASES + lines, encoding="utf-8")
    dataset = simulate(write_source(tmp_path, TRAVEL_ONTOLOGY), tmp_path / "out", 30, "de", 0, [tmp_path / "de.yaml"])
    assert any("also linde" in sample.text and sample.turn.state for sample in read_turns(dataset))


@pytest.mark.parametrize(
    ("role", "message"),
    [
        ("{types: txt}", "unknown type 'txt'; did you mean 'text'"),
        ("{extends: adress}", "unknown role 'adress'"),
        ("{extends: wine}", "has a cycle"),
        ("{minimum: 5, maximum: 2}", "minimum is 5 and maximum is 2"),
        ("{rules: {phrase: cheers}}", r"can omit \{v\}"),
    ],
)
def test_load_rejects_invalid_role(tmp_path, role, message):
    (tmp_path / "invalid.yaml").write_text(f"{GERMAN_PHRASES}roles:\n  wine: {role}", encoding="utf-8")
    with pytest.raises(SlotwiseError, match=f"roles.wine: .*{message}"):
        load_split_templates("de", [tmp_path / "invalid.yaml"])


def test_chinese_task_templates_are_valid():
    """`test_phrase_file_adds_role` validates the English ones."""
    validate_templates(merge_templates("zh", tasks=True))


@pytest.mark.parametrize(
    ("name", "slot", "expected_role"),
    [
        ("name", {"type": "text", "description": "The boat's name"}, "possession"),
        ("name", {"type": "text", "description": "Name of the restaurant"}, "venue"),
        ("where", {"type": "text", "description": "Street address for the delivery"}, "address"),
        ("model", {"type": "text", "description": "Make and model of the car"}, "vehicle"),
        ("x", {"type": "text"}, "text"),
        ("cap", {"type": "number", "unit": "GBP"}, "price"),
        ("party_size", {"values": ["1", "2"]}, "people"),
        ("due", {"type": "date"}, "deadline"),
        ("start", {"type": "date"}, "date"),  # the service has no end date
        ("outdoor", {"values": ["True", "False"]}, "flag"),
    ],
)
def test_infer_services_assigns_role(name, slot, expected_role):
    [service] = infer_services(Ontology(format=2, slots={name: slot}), merge_templates("en", tasks=True))
    assert service.slots[name].role_name == expected_role


def test_slots_with_same_role_are_ambiguous():
    ontology = Ontology(format=2, slots={"fitting": {"type": "date"}, "wedding": {"type": "date"}})
    [service] = infer_services(ontology, merge_templates("en", tasks=True))
    assert all(profile.is_ambiguous for profile in service.slots.values())


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("open from 9am to 5pm", range(9, 17)),
        ("between 07:30 and 19:00", range(8, 19)),
        ("9点到下午6点营业", range(9, 18)),
        ("seats 2 to 8 people", None),
    ],
)
def test_parse_opening_hours(description, expected):
    assert parse_opening_hours(description) == expected


def test_noise_keeps_protected_words():
    templates, rng, protected = merge_templates("en", tasks=True), Random(0), ProtectedValues()
    noiser = TextNoiser(templates, SurfaceRealizer(Ontology(**SHOP_ONTOLOGY), templates, rng).lexicon, rng)
    words = "Eat, Drink and be Merry, please"
    text = f"i want a {protected.protect_words('venue', words, words)} voucher"
    for _ in range(200):
        noisy = noiser.add_noise(text, protected)
        [span] = noisy.spans.values()
        assert noisy.text[slice(*span)] == words and noisy.text[: span.start].lower().endswith(" an ")
