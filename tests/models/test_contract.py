"""What every kind of tracker must do."""

import json
import pickle
from collections import Counter
from functools import cache

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file
from torch.utils._python_dispatch import TorchDispatchMode

import slotwise
from slotwise.common.device import move_to_device
from slotwise.data.dataset import write_dataset
from slotwise.dialogue.context import EMPTY_CONTEXT
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.pipeline import prepare_turn
from slotwise.dialogue.state import SlotValue
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.evaluation.metrics import TrackingMetrics
from slotwise.models.module import build_model
from slotwise.models.registry import MODELS, build_featurizer, initialize_bundle
from slotwise.models.tracker import LocalTracker
from tests.training_helpers import build_small_config, read_examples

TRACKERS = [kind for kind, spec in MODELS.items() if spec.capabilities.task == "tracking"]
pytestmark = pytest.mark.parametrize("kind", TRACKERS)


@pytest.fixture(scope="module")
def get_examples(restaurant_dataset):
    return cache(lambda kind: read_examples([restaurant_dataset], kind))


@pytest.fixture
def tracker(kind, trained):
    return LocalTracker(trained(kind))


def featurize_batch(bundle, examples):
    return move_to_device(build_featurizer(bundle).featurize_examples(examples[:32], np.random.default_rng(0)), "cpu")


def test_learns_to_track_utterances_that_are_not_in_train(kind, tracker, restaurant_dataset):
    dialogues = restaurant_dataset.read_split("test")
    for index, turn in enumerate(turn for dialogue in dialogues for turn in dialogue.turns):
        turn.user.text = f"please {turn.user.text}" if index % 2 else f"{turn.user.text} please"
    trained_on = {turn.user.text for dialogue in restaurant_dataset.read_split("train") for turn in dialogue.turns}
    assert trained_on.isdisjoint(turn.user.text for dialogue in dialogues for turn in dialogue.turns)
    scores = TrackingMetrics.from_states(dialogues, tracker.track(dialogues)).compute_scores()
    assert scores["request"] >= 95
    assert scores["slot/area"] >= (90 if MODELS[kind].capabilities.dislikes else 60)
    assert scores["joint_goal"] >= (80 if MODELS[kind].capabilities.dislikes else 25)


def test_resumed_conversation_starts_with_its_state(tracker):
    chat = tracker.dialogue()
    assert chat.context == b""
    state = chat.turn("somewhere in the south")
    assert tracker.dialogue(context=chat.context).state == state
    with pytest.raises(slotwise.SlotwiseError, match="context"):
        tracker.dialogue(context=b"junk")


def test_state_depends_on_neither_batch_nor_labels(tracker, restaurant_dataset):
    dialogues = restaurant_dataset.read_split("test")[:10]
    long = Dialogue(id="long", turns=[Turn(user={"text": "not thai but greek " * 200})])
    for dialogue, states in zip(dialogues, tracker.track([long, *dialogues])[1:], strict=True):
        unlabelled = Dialogue(
            id="unlabelled", turns=[Turn(system=turn.system, user=turn.user) for turn in dialogue.turns]
        )
        [alone] = tracker.track([unlabelled])
        assert alone == states
        assert [state.confidence for state in alone] == pytest.approx([s.confidence for s in states], abs=1e-4)


def test_slot_decodes_from_its_own_outputs_alone(tracker, restaurant_dataset):
    turns = [dialogue.turns[0] for dialogue in restaurant_dataset.read_split("test")]
    inputs = [prepare_turn(turn, EMPTY_CONTEXT, tracker.ontology) for turn in turns]
    batches, decoder = tracker.runner.run(inputs), tracker.decoder
    together = decoder.predict_beliefs(batches, inputs, range(2))
    for index, name in enumerate(tracker.ontology.slots):
        slots = range(index, index + 1)
        alone = decoder.predict_beliefs(decoder.select_slots(batches, slots), inputs, slots)
        assert alone == [{name: beliefs[name]} for beliefs in together]


def test_every_parameter_gets_a_gradient(kind, trained, get_examples):
    model, batch = (
        build_model(trained(kind), trainable=True).train(),
        featurize_batch(trained(kind), get_examples(kind)),
    )
    loss = model.compute_loss(model(batch), batch)
    if loss.requires_grad:
        loss.backward()
    assert [name for name, parameter in model.named_parameters() if parameter.grad is None] == []


def test_featurizer_can_be_pickled(kind, trained, get_examples):
    featurizer = build_featurizer(trained(kind))
    original, copied = (
        one.featurize_examples(get_examples(kind)[:8], np.random.default_rng(0))
        for one in (featurizer, pickle.loads(pickle.dumps(featurizer)))
    )
    np.testing.assert_equal(copied, original)


class OperatorCounter(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.counts = Counter()

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        self.counts[func.overloadpacket.__name__] += 1
        return func(*args, **(kwargs or {}))


def test_step_has_no_host_sync_and_no_work_for_each_slot(kind, vectors, restaurant_dataset, get_examples):
    array_counts, operator_counts, base = [], [], restaurant_dataset.ontology
    for extra_count in (1, 40):
        slots = base.slots | {f"slot{index}": {"values": [f"value{index}"]} for index in range(extra_count)}
        ontology = Ontology(slots=slots, requestable=base.requestable)
        bundle = initialize_bundle(kind, ontology, build_small_config(kind, vectors), get_examples(kind)[:32])
        model, batch = build_model(bundle, trainable=True).train(), featurize_batch(bundle, get_examples(kind))
        with OperatorCounter() as counter:
            model.compute_loss(model(batch), batch)
        assert counter.counts.keys().isdisjoint({"_local_scalar_dense", "nonzero"})
        array_counts.append(len(batch))
        operator_counts.append(counter.counts.total())
    assert array_counts[0] == array_counts[1]
    assert operator_counts[1] <= operator_counts[0] + 10  # a view may become a copy


def test_bfloat16_gives_nearly_the_same_loss(kind, trained, get_examples, monkeypatch):
    """A model chooses which of its layers run under autocast. Emulated bfloat16 stands in for the native one."""
    model, batch = (
        build_model(trained(kind), trainable=True).train(),
        featurize_batch(trained(kind), get_examples(kind)),
    )
    losses = []
    for dtype in (torch.float32, torch.bfloat16):
        monkeypatch.setattr("slotwise.common.device.get_autocast_dtype", lambda _, dtype=dtype: dtype)
        torch.manual_seed(0)
        losses.append(model.compute_loss(model(batch), batch))
    assert losses[1].dtype == torch.float32
    assert losses[1].item() == pytest.approx(losses[0].item(), rel=0.15, abs=0.3)
    if kind == "fusion":
        assert losses[1] != losses[0]
        losses[1].backward()
        assert all(parameter.grad.isfinite().all() for parameter in model.parameters())


def test_any_text_gives_a_valid_state(tracker):
    words = st.sampled_from(["not", "thai", "greek", "north", "south", "any", "instead"]) | st.text(max_size=5)

    @settings(max_examples=25)
    @given(st.lists(st.lists(words, max_size=8).map(" ".join), max_size=4))
    def check_states(texts):
        chat = tracker.dialogue()
        for state in map(chat.turn, texts):
            assert len(state["area"].like) <= 1
            assert 0 <= state.confidence <= 1.0001
            for value in state.values():
                assert not set(value.like) & set(value.dislike)
                assert not (value.dont_care and (value.like or value.dislike))

    check_states()


def test_set_state_overrides_a_slot(tracker):
    chat = tracker.dialogue()
    chat.turn("somewhere in the north")
    state = chat.turn(set_state={"Food": {"like": [" GREEK "]}})
    assert state.to_dict() == {"food": {"like": ["greek"]}, "area": {"like": ["north"]}}
    state = chat.turn("give me the address", set_state={"area": {}})
    assert (state.to_dict(), state.requested) == ({"food": {"like": ["greek"]}}, ("address",))
    with pytest.raises(slotwise.SlotwiseError, match="did you mean 'thai'"):
        chat.turn(set_state={"food": {"like": ["tai"]}})


def test_rejected_turn_leaves_the_conversation_unchanged(tracker):
    chat = tracker.dialogue()
    chat.turn("somewhere in the north")
    with pytest.raises(slotwise.SlotwiseError, match="did you mean 'food'"):
        chat.turn("yes", system_acts=[{"act": "confirm", "slot": "fod", "value": "thai"}])
    assert chat.turn("give me the address")["area"].like == ("north",)


def test_track_reads_a_file_or_dictionaries_and_modifies_no_input(tracker, restaurant_dataset):
    path = restaurant_dataset.get_split_path("dev")
    assert tracker.track(path) == tracker.track([json.loads(line) for line in path.read_text().splitlines()])
    acts = [{"act": "confirm", "slot": "FOOD", "value": "Thai"}]
    dialogue = Dialogue(id="1", turns=[Turn(system={"acts": acts}, user={"text": "yes", "set_state": {"AREA": {}}})])
    original = dialogue.model_copy(deep=True)
    tracker.track([dialogue])
    assert dialogue == original


def test_bundle_stores_no_word_of_a_single_user(kind, vectors, restaurant_dataset, tmp_path):
    text = "i am zephyrine quillfeather call 07700900123 password xylophone77 or correcthorse"
    turns = [
        Turn(system={"text": text}, user={"text": text}, state={"food": SlotValue((f,))}) for f in ("thai", "greek") * 4
    ]
    splits = {"train": [*restaurant_dataset.read_split("train")[:30], Dialogue(id="private", turns=turns)]}
    examples = read_examples(
        [write_dataset(tmp_path / "data", restaurant_dataset.ontology, splits | {"dev": splits["train"][:1]})], kind
    )
    # With an encoder, every word of the data could get a vector.
    settings = (
        [f"vectors={vectors.with_name('encoder')}"] if "vectors" in MODELS[kind].config_class.model_fields else []
    )
    initialize_bundle(kind, restaurant_dataset.ontology, build_small_config(kind, vectors, *settings), examples).save(
        tmp_path / "model"
    )
    stored = b"".join(path.read_bytes() for path in (tmp_path / "model").iterdir())
    assert [word for word in text.split() if len(word) > 8 and word.encode() in stored] == []


def test_damaged_or_newer_bundle_is_rejected(kind, trained, tmp_path):
    trained(kind).save(tmp_path)
    path, manifest = tmp_path / "model.safetensors", json.loads((tmp_path / "bundle.json").read_text())
    tensors = load_file(path)
    damaged = [("unexpected", tensors | {"extra": np.zeros(1)})]
    for name in list(tensors)[:1]:
        damaged += [
            ("missing", {}),
            ("missing", {n: t for n, t in tensors.items() if n != name}),
            ("misshapen", tensors | {name: np.zeros(7)}),
        ]
    for problem, content in damaged:
        save_file(content, path)
        with pytest.raises(slotwise.SlotwiseError, match=f"{problem} tensors"):
            slotwise.load(tmp_path)
    path.write_bytes(b"truncated")
    with pytest.raises(slotwise.SlotwiseError, match=r"model\.safetensors: missing or damaged"):
        slotwise.load(tmp_path)
    save_file(tensors, path)
    for changes, message in (({"config": {"unknown": 1}}, "unknown setting"), ({"format": 99}, "upgrade Slotwise")):
        (tmp_path / "bundle.json").write_text(json.dumps(manifest | changes))
        with pytest.raises(slotwise.SlotwiseError, match=message):
            slotwise.load(tmp_path)
