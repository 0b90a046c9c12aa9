"""Words and images that look like a wish but fit no slot or value."""

import numpy as np
import pytest

from slotwise.data.examples import Example
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.models.calibration import fit_calibration
from slotwise.models.registry import build_featurizer, initialize_bundle
from slotwise.models.schema.unresolved import list_unresolved_spans
from slotwise.models.schema.window import USER, split_windows
from slotwise.models.tracker import LocalTracker
from tests.helpers import describe_product
from tests.training_helpers import build_small_config


@pytest.fixture(scope="module")
def featurizer(restaurant_dataset, vectors):
    config = build_small_config("schema", vectors, "value_dropout=1")
    return build_featurizer(initialize_bundle("schema", restaurant_dataset.ontology, config, []))


@pytest.mark.parametrize("seed", range(8))
def test_hidden_value_is_no_candidate_and_its_words_are_the_label(featurizer, seed):
    turn = TurnInput((("i want thai food", 1.0),))
    example = Example(turn, {}, {"food": SlotValue(("thai",))}, [], featurizer.ontology)
    labeled, [sequence] = featurizer.build_training_sequences(example, 0, np.random.default_rng(seed))
    assert labeled.example.after == {"food": NOT_MENTIONED}
    assert "thai" not in [one.value for query in sequence.queries for one in query.candidates]
    assert [sequence.window.offsets[token] for token in labeled.unresolved_tokens] == [(7, 11)]


def test_span_is_reported_as_typed_unless_a_value_has_it(featurizer):
    [window] = split_windows(TurnInput((("i want Thai food", 1.0),)), featurizer.index, reads_nbest=False)
    logits = np.array([s == USER and span == (7, 11) for s, span in zip(window.segments, window.offsets, strict=True)])
    assert list_unresolved_spans(window, logits, []) == [{"source": "user_text", "span": [7, 11], "text": "Thai"}]
    assert list_unresolved_spans(window, logits, [{"source": "user_text", "span": [7, 16]}]) == []


def test_upload_without_any_value_is_unresolved_in_its_turn_only(trained):
    chat = LocalTracker(trained("template")).dialogue()
    state = chat.turn("like this", images=[describe_product("thai"), {"attributes": {}}])
    assert state.report()["unresolved"] == [{"source": "user_image", "turn": 0, "index": 1}]
    assert chat.turn("thanks").unresolved == ()


def test_shared_calibration_recovers_the_slope_and_ignores_unread_slots():
    rng = np.random.default_rng(0)
    logits = rng.uniform(0, 8, (4000, 2))
    correct = rng.random(logits.shape) < 1 / (1 + np.exp(-logits / 2))
    confidences = np.pad(1 / (1 + np.exp(-logits)), ((0, 0), (0, 30)), constant_values=1)
    pairs = fit_calibration(confidences, np.pad(correct, ((0, 0), (0, 30)), constant_values=True), shared=True)
    np.testing.assert_allclose(pairs, [[0.5, 0]], atol=0.1)
