import pytest

import slotwise
from slotwise.data.dataset import Dataset
from slotwise.dialogue.inputs import list_images_to_classify
from slotwise.evaluation.evaluate import evaluate_model
from slotwise.evaluation.metrics import TrackingMetrics
from slotwise.models.mil import tagger
from slotwise.vision.backbone import Backbone

pytestmark = pytest.mark.integration


@pytest.fixture
def backbone_inputs(monkeypatch, tmp_path):
    """The images that go through a backbone, with no cache in the tagger and no feature store."""
    monkeypatch.setattr(tagger, "CACHE_BYTES", 0)
    monkeypatch.setenv("SLOTWISE_STORAGE", str(tmp_path))
    inputs, run_backbone = [], Backbone.__call__
    monkeypatch.setattr(Backbone, "__call__", lambda self, batch: inputs.extend(batch) or run_backbone(self, batch))
    return inputs


def test_tracker_evaluation_classifies_each_image_once(release, backbone_inputs):
    tracker, dataset = slotwise.load(release / "bundles/nmbt"), Dataset(release / "shop")
    dialogues = dataset.read_split("dev")
    turns = [turn for dialogue in dialogues for turn in dialogue.turns]
    images = [image.read() for turn in turns for image in list_images_to_classify(turn, tracker.ontology)]
    scores = evaluate_model(tracker, dataset.directory, "dev")
    assert len(backbone_inputs) == len(set(images)) < len(images)
    assert scores == TrackingMetrics.from_states(dialogues, tracker.track(dialogues)).compute_scores()


def test_tagger_evaluation_classifies_each_image_once_or_reads_feature_store(release, backbone_inputs, monkeypatch):
    model = slotwise.load(release / "bundles/mil")
    scores = evaluate_model(model, release / "shop", "dev")
    assert len(backbone_inputs) == scores["photos"]
    monkeypatch.setenv("SLOTWISE_STORAGE", str(release / ".slotwise"))
    assert evaluate_model(model, release / "shop", "dev") == pytest.approx(scores, abs=1)
    assert len(backbone_inputs) == scores["photos"]
