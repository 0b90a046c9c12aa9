import io
import random
import shutil
from datetime import UTC, datetime

import pytest
from PIL import Image

from slotwise.common.errors import SlotwiseError
from slotwise.data.check import check_dataset
from slotwise.data.dataset import Dataset
from slotwise.data.dialogue_log import DialogueLogWriter, LoggedTurn
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import SlotValue
from slotwise.interactive.review.queue import ReviewQueue, TurnLabels
from tests.interactive.helpers import assert_cross_site_requests_are_refused, configure_page, run_page_command
from tests.training_helpers import read_examples

COLOUR = {"values": ["red", "blue", "green"], "multi": True}
ONTOLOGY = Ontology(
    format=2,
    services={"shop": {"intents": {"browse": {}, "buy": {}}}},
    slots={"colour": COLOUR, "price": {"type": "number", "range": True}, "day": {"type": "date"}},
    requestable=["stock"],
)
MARKUP = "<img src=x onerror=\"document.title='run'\">"
RED, BLUE = {"colour": {"like": ["red"]}}, {"colour": {"like": ["blue"]}}


def write_log(directory, *dialogues, ontology=ONTOLOGY):
    """A dialogue is a list of (turn id, user, predicted state, confidence)."""
    writer = DialogueLogWriter(directory, 10**7)
    for turns in dialogues:
        parent = None
        for turn_id, user, state, confidence in turns:
            fields = {"id": turn_id, "parent": parent, "time": datetime.now(UTC), "version": "1"}
            turn = {"user": user if isinstance(user, dict) else {"text": user}, "now": "2027-03-01T10:00"}
            logged = LoggedTurn(**fields, input=turn, prediction={"state": state, "confidence": confidence})
            writer.write_turn(logged, ontology.model_dump_json())
            parent = turn_id


def save_labels(queue, turn_id, state=None, **labels):
    """Without `state`, accepts the proposal."""
    with queue.synchronize():
        dialogue = queue.get_dialogue(turn_id)
        state = dialogue.turns[dialogue.find_turn_index(turn_id)].turn.state if state is None else state
        queue.save_labels(turn_id, TurnLabels(state=state, **labels), dialogue.revision)


def read_states(directory):
    turns = [turn for dialogue in Dataset(directory).read_split("train") for turn in dialogue.turns]
    return {turn.log_id: {slot: value.to_dict() for slot, value in turn.state.items()} for turn in turns}


def list_errors(directory):
    return [diagnostic for diagnostic in check_dataset(Dataset(directory)) if diagnostic.is_error]


@pytest.fixture
def log(tmp_path):
    first = [("a1", "navy", RED, 0.7), ("a2", MARKUP, RED | {"price": {"like": ["50"]}}, 0.2), ("a3", "ok", RED, 0.8)]
    write_log(tmp_path / "log", first, [("b1", "blue", BLUE, 0.5)])
    return tmp_path / "log"


def test_corrections_carry_forward_and_become_training_examples(log, tmp_path):
    queue = ReviewQueue(log, out := tmp_path / "out")
    assert [queue.find_next_turn(after) for after in (None, "a2", "b1", "a3")] == ["a2", "b1", "a1", "a2"]
    save_labels(queue, "a1", {"Colour": {"like": ["Blue"]}})
    assert queue.get_dialogue("a2").turns[1].turn.state == {"colour": SlotValue(("blue",)), "price": SlotValue(("50",))}
    typed = {"price": {"like": ["under 50"]}, "day": {"like": ["tomorrow"]}}
    save_labels(queue, "a2", BLUE | typed, requested=["stock"], intents={"shop": "buy"})
    expected = BLUE | {"price": {"like": ["..50"]}, "day": {"like": ["2027-03-02"]}}
    assert read_states(out) == {"a1": BLUE, "a2": expected} and not list_errors(out)
    example = read_examples([Dataset(out)], "schema")[-1][-1]
    assert (example.before, list(example.requested)) == ({"colour": SlotValue(("blue",))}, ["stock"])
    assert example.intents == {"shop": "buy"}
    resumed = ReviewQueue(log, out)
    assert (resumed.count_reviewed(), resumed.count_remaining(), resumed.find_next_turn()) == (2, 2, "b1")


@pytest.mark.parametrize(
    ("state", "expected_error"),
    [
        ({"colour": {"like": ["gren"]}}, "turn 2: 'gren' is not a value of 'colour'; did you mean 'green'"),
        ({"price": {"like": ["cheap"]}}, "not one unambiguous number"),
        ({"day": {"like": ["2027-03-01", "2027-03-02"]}}, "likes several values"),
    ],
)
def test_invalid_label_is_refused_and_saves_nothing(log, tmp_path, state, expected_error):
    with pytest.raises(SlotwiseError, match=expected_error):
        save_labels(ReviewQueue(log, tmp_path / "out"), "a2", state)
    assert not Dataset(tmp_path / "out").has_split("train")


def test_stale_save_and_full_disk_leave_the_saved_labels(log, tmp_path, monkeypatch):
    first, second = (ReviewQueue(log, tmp_path / "out") for _ in range(2))
    stale_revision = second.get_dialogue("a1").revision
    save_labels(first, "a1", BLUE)
    with pytest.raises(SlotwiseError, match="another tab"), second.synchronize():
        second.save_labels("a1", TurnLabels(state=RED), stale_revision)

    def raise_disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", raise_disk_full)
    with pytest.raises(SlotwiseError, match="No space left"):
        save_labels(second, "b1")
    assert read_states(tmp_path / "out") == {"a1": BLUE}
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["ontology.json", "train.jsonl"]


@pytest.mark.parametrize("seed", range(3))
def test_interleaved_reviewers_lose_no_correction(log, tmp_path, seed):
    rng, expected = random.Random(seed), {}
    queues = [ReviewQueue(log, tmp_path / "out") for _ in range(2)]
    for _ in range(12):
        turn_id = rng.choice(["a1", "a2", "a3", "b1"])
        expected[turn_id] = {"colour": {rng.choice(["like", "dislike"]): [rng.choice(COLOUR["values"])]}}
        save_labels(rng.choice(queues), turn_id, expected[turn_id])
        states = read_states(tmp_path / "out")
        assert {turn_id: states[turn_id] for turn_id in expected} == expected


def test_dataset_keeps_images_and_labels_after_the_log_deletes_them(tmp_path):
    Image.new("RGB", (8, 8), "red").save(content := io.BytesIO(), "PNG")
    first = ("a1", {"images": [b"not an image", content.getvalue()]}, RED, 0.5)
    ontology, log, out = Ontology(slots={"colour": COLOUR}), tmp_path / "log", tmp_path / "out"
    write_log(log, [first, ("a2", "ok", RED, 0.9)], ontology=ontology)
    save_labels(ReviewQueue(log, out), "a2", BLUE)
    shutil.rmtree(log)
    write_log(log, [("a2", "ok", RED, 0.9), ("a3", "thanks", RED, 0.9)], ontology=ontology)
    save_labels(ReviewQueue(log, out), "a3")
    [dialogue] = Dataset(out).read_split("train")
    assert read_states(out) == {"a1": RED, "a2": BLUE, "a3": BLUE}
    assert [image.has_pixels and image.read() for image in dialogue.turns[0].images] == [False, content.getvalue()]
    assert not list_errors(out) and "now" not in (out / "train.jsonl").read_text()


def test_directory_that_is_not_a_dataset_is_refused(log):
    with pytest.raises(SlotwiseError, match="not an empty directory"):
        ReviewQueue(log, log)


def test_review_in_a_browser(log, page, tmp_path):
    expect, out = configure_page(page), tmp_path / "out"
    page.set_viewport_size({"width": 390, "height": 700})
    with run_page_command("review", log, out) as address:
        page.goto(address)
        expect(page.locator(".selected .message.user .text")).to_have_text(MARKUP)
        expect(page.locator("#save")).to_be_in_viewport()
        page.get_by_role("button", name="Edit").first.click()
        expect(page.locator("#title")).to_contain_text("turn 1")
        page.get_by_label("Value").fill("blue")
        page.click("#save")
        expect(page.locator(".selected .chip")).to_have_text(["colour: blue", "price: 50"])
        page.get_by_label("Value").last.fill("cheap")
        page.click("#save")
        expect(page.locator("#error")).to_contain_text("not one unambiguous number")
        page.get_by_label("Value").last.fill("under 50")
        page.click("#add")
        page.get_by_label("Relation").last.select_option("asks about")
        assert_cross_site_requests_are_refused(page, f"{address}/turn")
    page.click("#save")
    expect(page.locator("#error")).to_contain_text("does not answer")
    with run_page_command("review", log, out, port=address.rpartition(":")[2]):
        page.click("#save")
        expect(page.locator("#status")).to_contain_text("price: at most 50; asks about stock")
        expect(page.locator(".selected .message.user .text")).to_have_text("blue")
    assert read_states(out) == {"a1": BLUE, "a2": BLUE | {"price": {"like": ["..50"]}}}
    assert page.title() != "run" and page.evaluate("document.documentElement.scrollWidth") <= 390
