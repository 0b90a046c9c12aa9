import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotwise.common.errors import SlotwiseError
from slotwise.data.examples import Example
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.dialogue.state import SlotValue
from slotwise.models.augmentation import augment_example
from slotwise.models.bundle import WORDS
from slotwise.models.calibration import apply_calibration, fit_calibration
from slotwise.models.extension import extend_bundle
from slotwise.models.fusion.config import FusionConfig
from slotwise.models.fusion.labels import REPLACE, encode_labels
from slotwise.models.fusion.tokens import ALTERNATIVE, TurnTokenizer
from slotwise.models.tracker import LocalTracker
from slotwise.text.pretrained import ENGLISH_ENCODER
from slotwise.text.subwords import map_span_to_original
from tests.helpers import FOODS, build_restaurant_ontology, describe_product, write_encoder, write_pointing_dataset
from tests.training_helpers import train_in_process


@pytest.fixture(scope="module")
def tracker(trained):
    return LocalTracker(trained("fusion"))


@pytest.fixture(scope="module")
def pointing_tracker(tmp_path_factory, vectors):
    """Its data has no `referenced` labels, so the states alone trained the pointer."""
    dataset = write_pointing_dataset(tmp_path_factory.mktemp("data") / "pointing")
    return LocalTracker(train_in_process([dataset], "fusion", vectors, "epochs=4"))


def test_likes_are_added_replaced_and_disliked(tracker):
    chat = tracker.dialogue()
    chat.turn("thai food too please")
    assert chat.turn("greek food too please")["food"] == SlotValue(("thai", "greek"))
    assert chat.turn("not thai")["food"] == SlotValue(("greek",), ("thai",))
    assert chat.turn("make it korean instead")["food"] == SlotValue(("korean",), ("thai",))


def test_change_has_evidence(tracker):
    chat, text = tracker.dialogue(), "Make it  NORTH American instead"
    [(start, end)] = [evidence["span"] for evidence in chat.turn(text).evidence.values()]
    assert text[start:end] == "NORTH American"
    state = chat.turn("yes", system_acts=[{"act": "confirm", "slot": "food", "value": "polish"}])
    assert state.evidence == {"food": {"source": "system_act"}}
    assert chat.turn("give me the address").evidence == {}


@given(st.text("aßİ㎏ＡＢ 影", max_size=8), st.text("aß影Ａ", min_size=1, max_size=4), st.text("aß 影", max_size=4))
def test_span_of_normalized_text_maps_to_the_original(before, word, after):
    span = (len(normalize_text(before)), len(normalize_text(before + word)))
    assert map_span_to_original(before + word + after, span) == [len(before), len(before + word)]


@pytest.mark.integration
def test_default_encoder_handles_typos_long_utterances_and_new_values(restaurant_dataset, vectors):
    settings = [f"encoder={ENGLISH_ENCODER}", "epochs=1", "encoder_rate=0.0003", "learning_rate=0.004"]
    bundle = train_in_process([restaurant_dataset], "fusion", vectors, *settings)
    assert bundle.parts[WORDS].assets["pretrained"].startswith(f"{ENGLISH_ENCODER}@1110a24")
    tracker = LocalTracker(extend_bundle(bundle, Ontology(slots={"food": {"values": ["peruvian"]}})))
    assert tracker.dialogue().turn("koreen food too please")["food"].like == ("korean",)
    assert tracker.dialogue().turn("peruvian food too please")["food"].like == ("peruvian",)
    for word_count in (61, 62, 63, 64, 700):  # around the end of the first window
        state = tracker.dialogue().turn(text := "the " * word_count + "not greek")
        assert state["food"] == SlotValue((), ("greek",))
        assert state.evidence["food"]["span"] == [len(text) - 5, len(text)]


@pytest.mark.integration
def test_other_architecture_trains(restaurant_dataset, vectors, tmp_path):
    encoder = write_encoder(tmp_path, "modernbert")
    assert (
        train_in_process([restaurant_dataset], "fusion", vectors, f"encoder={encoder}", "epochs=3").scores["joint_goal"]
        > 80
    )


def test_hypotheses_are_mixed_by_probability(tracker):
    state = tracker.dialogue().turn(nbest=[("somewhere in the north", 0.3), ("somewhere in the south", 0.7)])
    assert state["area"].like == ("south",)
    assert [(v, round(like, 1)) for v, like, _ in state.beliefs["area"].values] == [("south", 0.7), ("north", 0.3)]


def test_nbest_model_reads_a_list_as_one_sequence(trained):
    tokenizer_json = trained("fusion").parts[WORDS].assets["tokenizer"]
    tokenize = TurnTokenizer(build_restaurant_ontology(), tokenizer_json, [], reads_nbest=True)
    [sequence] = tokenize(TurnInput((("the food", 0.6), ("thai food", 0.3), ("food", 0.1))))
    assert sequence.segment_ids.count(ALTERNATIVE) == 2  # the last hypothesis has no new word
    assert [round(one, 1) for one in sequence.asr_uncertainty[sequence.context_length : -1]] == [0.4, 0, 0, 0.7, 0]


def test_takes_the_referenced_image_of_this_or_an_earlier_turn(pointing_tracker):
    chat = pointing_tracker.dialogue()
    state = chat.turn("like the second", system_images=[describe_product(food) for food in FOODS[:3]])
    assert state["food"].like == ("indian",)
    assert state.evidence["food"] == {"source": "system_image", "turn": 0, "index": 1}
    assert chat.turn("like this", images=[describe_product("polish")]).evidence["food"]["source"] == "user_image"
    assert chat.turn("like the third")["food"].like == ("greek",)


def test_image_without_attributes_leaves_the_state(pointing_tracker):
    chat = pointing_tracker.dialogue()
    chat.turn("korean please")
    assert chat.turn("like this", images=[{"attributes": {}}])["food"].like == ("korean",)


def test_turn_without_words_or_uploads_changes_nothing(pointing_tracker):
    chat = pointing_tracker.dialogue()
    chat.turn("like this", images=[describe_product("polish")])
    chat.turn("korean please")
    state = chat.turn(" ", system_images=[describe_product("thai")])
    assert (state["food"].like, state.evidence, state.referenced) == (("korean",), {}, ())


def test_kind_of_act_that_training_lacked_is_ignored(tracker):
    informed = tracker.dialogue().turn("yes", system_acts=[{"act": "inform", "slot": "food", "value": "greek"}])
    assert informed.report() == tracker.dialogue().turn("yes").report()


def test_added_values_and_synonyms_are_tracked_without_training(trained, tracker, restaurant_dataset):
    additions = Ontology(slots={"Food": {"values": ["cuban", "THAI"], "synonyms": {"THAI": ["siam"]}}})
    bundle = extend_bundle(trained("fusion"), additions)
    assert (bundle.scores, bundle.ontology.slots["food"].values) == ({}, [*FOODS, "cuban"])
    extended = LocalTracker(bundle)
    chat = extended.dialogue()
    assert chat.turn("cuban food too please")["food"] == SlotValue(("cuban",))
    assert chat.turn("not siam")["food"] == SlotValue(("cuban",), ("thai",))
    assert extended.track(restaurant_dataset.read_split("test")) == tracker.track(restaurant_dataset.read_split("test"))


@pytest.mark.parametrize(
    ("kind", "slots", "message"),
    [
        ("fusion", {"fod": {"values": ["x"]}}, "did you mean 'food'"),
        ("fusion", {"food": {"values": ["Thai"]}}, "already has"),
        ("fusion", {"area": {"values": ["east"], "multi": True}}, "`multi` differs"),
        ("fusion", {"food": {"values": ["thai"], "synonyms": {"thai": ["Greek"]}}}, "'Greek' is a value"),
        ("template", {"food": {"values": ["x"]}}, "extend a fusion or schema model"),
    ],
)
def test_extension_that_needs_training_is_rejected(trained, kind, slots, message):
    with pytest.raises(SlotwiseError, match=message):
        extend_bundle(trained(kind), Ontology(slots=slots))


@pytest.mark.parametrize(("multi", "expected"), [(True, 1), (False, np.nan)])
def test_single_valued_dataset_does_not_teach_replacing(multi, expected):
    states = {"food": SlotValue(("thai",))}, {"food": SlotValue(("greek",))}
    example = Example(TurnInput((("greek", 1.0),)), *states, [], build_restaurant_ontology(multi))
    labels = encode_labels([example], build_restaurant_ontology(), image_count=0)
    np.testing.assert_equal(labels["gate_labels"][0, 0, REPLACE], expected)
    assert labels["value_labels"][0, : len(FOODS), 0].tolist() == [food == "greek" for food in FOODS]


def test_value_swap_changes_text_acts_and_state():
    ontology = Ontology(slots={"food": {"values": [*FOODS, "swiss", "cuban"], "multi": True}})
    turn = TurnInput((("No Thai!", 1.0),), "Thai?", [("confirm", "food", "thai")])
    example = Example(turn, {"food": SlotValue(("greek",))}, {"food": SlotValue(("greek",), ("thai",))}, [], ontology)
    config, swapped = FusionConfig(value_swap=1, typos=0, system_dropout=0), set()
    for seed in range(30):
        new = augment_example(example, ontology, config, np.random.default_rng(seed))
        [value] = new.after["food"].dislike
        assert (new.turn_input.text.lower(), new.turn_input.system_text.lower()) == (f"no {value}!", f"{value}?")
        assert (new.turn_input.acts[0][2], new.after["food"].like) == (value, ("greek",))
        swapped.add(value)
    assert len(swapped) > 4 and "greek" not in swapped


def test_calibration_corrects_overconfidence():
    rng = np.random.default_rng(0)
    probabilities = rng.uniform(0.5, 0.99, (4000, 2))
    stated = probabilities**3 / (probabilities**3 + (1 - probabilities) ** 3)
    for slot, fitted in enumerate(fit_calibration(stated, rng.random(probabilities.shape) < probabilities)):
        assert np.allclose(
            [apply_calibration(p, fitted) for p in stated[:50, slot]], probabilities[:50, slot], atol=0.04
        )
