"""A tiny schema tracker, served with an ontology that has more slots than the one that it was trained on."""

import asyncio
import io
import json
import random
import uuid
from datetime import date, datetime, time

import pytest
from typer.testing import CliRunner

import slotwise
from benchmarks.malformed import count_statuses
from benchmarks.serving_faults import list_replica_pids
from slotwise.cli.main import app
from slotwise.data.dataset import write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue
from slotwise.interactive.chat import run_chat
from slotwise.registry.promotion import promote_version
from slotwise.serving.application import run_server
from slotwise.serving.settings import ServeSettings
from tests.helpers import wait_until
from tests.registry.helpers import register_test_version
from tests.training_helpers import train_in_process

pytestmark = pytest.mark.integration
NOW = datetime(2027, 3, 4, 9)
SERVICES = {"food": {"intents": {"book": {}}}}
SLOTS = {
    "food-date": {"service": "food", "type": "date"},
    "food-time": {"service": "food", "type": "time"},
    "food-price": {"service": "food", "type": "number", "range": True, "unit": "USD"},
}
TAXI_SLOTS = {f"taxi-stop_{index}": {"service": "taxi", "type": "text"} for index in range(12)}


def build_booking_dialogue(name, hour):
    """The user accepts the offered time one turn after the offer."""
    offer = {"act": "offer", "slot": "food-time", "value": f"{hour + 12}:00", "spoken": f"{hour} pm"}
    with_date = {"food-date": {"like": ["2027-03-05"]}}
    turns = [
        {"user": {"text": "food tomorrow please"}, "state": with_date},
        {"system": {"text": f"{hour} pm?", "acts": [offer]}, "user": {"text": "what is this"}, "state": with_date},
        {"user": {"text": "yes make it"}, "state": with_date | {"food-time": {"like": [offer["value"]]}}},
    ]
    labels = {"services": ["food"], "intents": {"food": "book"}}
    return Dialogue(id=name, now=NOW, turns=[turn | labels for turn in turns])


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    rng = random.Random(0)
    splits = {
        split: [build_booking_dialogue(f"{split}-{index}", rng.randint(1, 9)) for index in range(count)]
        for split, count in (("train", 100), ("dev", 5))
    }
    ontology = Ontology(format=2, services=SERVICES, slots=SLOTS)
    return write_dataset(tmp_path_factory.mktemp("data") / "booking", ontology, splits)


@pytest.fixture(scope="module")
def ontology_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("ontology") / "ontology.json"
    path.write_text(json.dumps({"format": 2, "services": SERVICES | {"taxi": {}}, "slots": SLOTS | TAXI_SLOTS}))
    return path


@pytest.fixture(scope="module")
def model_name(dataset, vectors, trained):
    """Version 1 is the schema tracker, and version 2 cannot take another ontology."""
    name = f"schema-{uuid.uuid4().hex[:8]}"
    for bundle in (train_in_process([dataset], "schema", vectors), trained("template")):
        register_test_version(name, bundle)
    return name


@pytest.fixture(scope="module")
def local_tracker(model_name, ontology_path):
    return slotwise.load(f"models:/{model_name}/1", ontology=ontology_path)


@pytest.fixture(scope="module")
def tracker(ray_session, model_name, ontology_path):
    settings = ServeSettings(port=0, ontology=ontology_path, slot_deployments=2, max_replicas=1, poll_seconds=0.5)
    with run_server(f"models:/{model_name}@champion", settings) as address, slotwise.connect(address) as connected:
        yield connected


def test_served_conversation_equals_local_one_with_an_earlier_offer(tracker, local_tracker):
    def run_conversation(source):
        offer = {"act": "offer", "slot": "food-time", "value": "6 pm"}
        chat, fields = source.dialogue(), {"now": NOW, "services": ["food"]}
        states = [
            chat.turn("food tomorrow please", **fields),
            chat.turn("what is this", system="6 pm?", system_acts=[offer], **fields),
        ]
        resumed = source.dialogue(context=chat.context)
        states.append(resumed.turn("yes make it", **fields))
        states.append(
            resumed.turn(set_state={"food-price": {"like": ["under $50"]}, "taxi-stop_9": {"like": ["Rosa"]}})
        )
        return states, chat.context

    (served, context), (expected, _) = run_conversation(tracker), run_conversation(local_tracker)
    assert served == expected
    assert [(state.spoken, state.evidence) for state in served] == [(one.spoken, one.evidence) for one in expected]
    accepted, filtered = served[2:]
    assert accepted.intents == {"food": "book"}
    assert (accepted["food-date"].value, accepted["food-time"].value) == (date(2027, 3, 5), time(18))
    assert accepted.spoken == {"food-date": "tomorrow", "food-time": "6 pm"}
    assert accepted.evidence["food-time"] == {"source": "system_act", "turn": 1}
    assert (filtered["food-price"].range, filtered["taxi-stop_9"].value) == ((None, 50), "Rosa")
    assert b"taxi-stop_0" not in context  # an empty slot is not stored
    assert list_replica_pids(tracker.address).keys() == {"gateway", "encoder", "slots-0-7", "slots-8-14"}


def test_async_client_sends_now_and_services(tracker):
    async def run_turn(**fields):
        async with await slotwise.connect_async(tracker.address) as async_tracker:
            return await async_tracker.dialogue().turn("food tomorrow please", **fields)

    state = asyncio.run(run_turn(now="2030-12-31T23:00", services=["food"]))
    assert (state["food-date"].value, state.intents) == (date(2031, 1, 1), {"food": "book"})
    with pytest.raises(slotwise.SlotwiseError, match="unknown service 'taxis'"):
        asyncio.run(run_turn(services=["taxis"]))


def test_track_command_gives_the_same_states_through_the_server(tracker, model_name, ontology_path, dataset):
    def track_dev(*options):
        output = CliRunner().invoke(app, ["track", *options, str(dataset.get_split_path("dev"))]).stdout
        turns = [turn for line in output.splitlines() for turn in json.loads(line)["turns"]]
        return [(turn["state"], turn["intents"], turn["spoken"]) for turn in turns]

    served = track_dev("--server", tracker.address)
    assert served == track_dev(f"models:/{model_name}/1", "--ontology", str(ontology_path)) and len(served) == 15


def test_malformed_requests_are_valid_or_invalid_argument(tracker):
    assert count_statuses(tracker.address, 300).keys() == {"OK", "INVALID_ARGUMENT"}


def test_promoted_version_gets_the_servers_ontology(tracker, model_name, caplog):
    promote_version(model_name, 2, force=True)
    wait_until(lambda: "tracks only the ontology that it was trained with" in caplog.text)
    assert "taxi-stop_0" in tracker.dialogue().turn("thanks")


def test_chat_prints_intents_and_typed_values(local_tracker, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("/set food-price=under 50\nfood tomorrow please"))
    run_chat(local_tracker, None)
    output = capsys.readouterr().out
    assert "book (food)" in output and "at most 50 USD" in output and "taxi-stop_0" not in output
