import numpy as np
import pytest
import torch
from PIL import Image

from slotwise.common.device import move_to_device
from slotwise.common.serialization import SerializedModule
from slotwise.common.storage import StoragePath
from slotwise.dialogue.ontology import Ontology
from slotwise.evaluation.metrics import TaggingMetrics
from slotwise.models.bundle import BACKBONE
from slotwise.models.mil.config import MilConfig
from slotwise.models.mil.featurizer import UNKNOWN, featurize_regions
from slotwise.models.mil.model import fit_inverse_temperature
from slotwise.models.mil.tagger import Tagger
from slotwise.models.module import build_model
from slotwise.models.registry import build_featurizer, initialize_bundle
from slotwise.training.loop import TrainerOptions, fit
from slotwise.training.tagging import TaggingData
from slotwise.vision.feature_store import FeatureStore
from slotwise.vision.heatmap import draw_heat_map
from slotwise.vision.palette import PALETTE_SIZE
from slotwise.vision.regions import LAYOUTS, Regions
from tests.helpers import build_random_regions

ONTOLOGY = Ontology(slots={"size": {"values": ["x", "y"]}, "detail": {"values": ["p", "q", "r"]}})
CHANNEL_COUNT = 32


def build_untrained_bundle():
    sample = [(build_random_regions(seed), [0, 0]) for seed in range(2)]
    return initialize_bundle("mil", ONTOLOGY, MilConfig(), sample, {BACKBONE: SerializedModule({"channels": [16]}, {})})


def test_log_space_form_equals_equation_12():
    model = build_model(build_untrained_bundle(), trainable=True)
    batch = move_to_device(featurize_regions([build_random_regions(0), build_random_regions(1)]), "cpu")
    literal = 1 - (1 - model.compute_region_logits(model.standardize(batch)).double().sigmoid()).prod(1)
    assert torch.allclose(model(batch)["logits"].double().sigmoid(), literal, atol=1e-6)


def test_unknown_attribute_gives_no_gradient():
    bundle = build_untrained_bundle()
    model, items = build_model(bundle, trainable=True).train(), [(build_random_regions(0), [1, UNKNOWN])]
    batch = move_to_device(build_featurizer(bundle).featurize_examples(items, np.random.default_rng(0)), "cpu")
    model.compute_loss(model(batch), batch).backward()
    assert (model.linear.bias.grad != 0).tolist() == [True, True, False, False, False]


@pytest.mark.parametrize("factor", [1, 4])
def test_temperature_corrects_overconfidence(factor):
    torch.manual_seed(0)
    logits = torch.randn(4000, 3) * 2
    labels = logits.softmax(1).multinomial(1)[:, 0]
    assert fit_inverse_temperature(logits * factor, labels) == pytest.approx(1 / factor, rel=0.12)


def build_product(seed, value, region, channels=slice(0, 8)):
    """Returns features that all products share, and a detail in one region that identifies `value`."""
    features = np.random.default_rng(seed).normal(0, 0.05, (81, CHANNEL_COUNT))
    features[:, channels] += 4
    features[region, 16 + value] += 9
    return Regions.from_features(features, np.zeros((81, PALETTE_SIZE), np.uint8))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """No image has a `size`."""
    backbone = SerializedModule({"store": "s", "channels": [CHANNEL_COUNT]}, {})
    store = FeatureStore.from_backbone(StoragePath.from_uri(tmp_path_factory.mktemp("store")), backbone)
    for start in range(0, 240, 20):
        store.add({str(i): build_product(i, i % 3, i * 7 % 81) for i in range(start, start + 20)})
    labelled = [(str(i), {"detail": "pqr"[i % 3]}) for i in range(240)]
    return TaggingData(ONTOLOGY, store, labelled[:200], labelled[200:], 0)


@pytest.fixture(scope="module", params=["cpu", pytest.param("cuda", marks=pytest.mark.cuda)])
def tagger(request, data):
    config = MilConfig(
        epochs=12, batch_size=8, hidden=0, sampled_regions=81, learning_rate=0.02, dropout=0, weight_decay=0
    )
    bundle = fit(data, data.initialize(config), 0, TrainerOptions(request.param))
    return Tagger(bundle.with_parts({BACKBONE: data.store.load_backbone()}), request.param)


def test_finds_the_region_of_a_concept_without_region_labels(tagger):
    for value, region in ((0, 3), (1, 40), (2, 77)):
        image = build_product(999, value, region)
        assert tagger.predict_probabilities([image])[0, 2:].argmax() == value
        inputs = tagger.model.standardize(move_to_device(featurize_regions([image]), tagger.model.mean.device))
        assert tagger.model.compute_region_logits(inputs)[0, :, 2 + value].argmax() == region


def test_abstains_on_non_product_and_on_slot_without_labels(tagger):
    product, other = tagger.predict_probabilities(
        [build_product(999, 0, 0), build_product(999, 0, 0, channels=slice(8, 16))]
    )
    assert (product[:2].sum(), product[2:].sum(), other.sum()) == (0, pytest.approx(1), 0)


def test_products_that_share_an_image_are_each_trained_on(data):
    shared = TaggingData(ONTOLOGY, data.store, [*data.train, ("0", {"size": "x"})], data.dev, 0)
    tables = shared.train_files.read_tables(range(len(shared.train_files.names)))
    items = [item for index, table in enumerate(tables) for item in shared.decode_table(index, table)]
    assert (
        len({(image.levels.tobytes(), *labels) for image, labels in items}) == shared.train_files.example_count == 201
    )


def test_macro_f1_weighs_values_equally_and_abstaining_is_an_error():
    x, nothing = np.array([0.75, 0.25, 0, 0, 0]), np.zeros(5)
    pairs = [({"size": "x"}, x)] * 3 + [({"size": "y"}, x), ({"size": "x"}, nothing)]
    expected = {"mean_accuracy": 60, "macro_f1": 37.5, "abstained": 20, "calibration_error": 0}
    assert TaggingMetrics.from_probabilities(ONTOLOGY, pairs).compute_scores().items() >= expected.items()


def test_heat_map_is_red_at_the_concept_and_boxes_the_best_region():
    pixels = np.asarray(draw_heat_map(Image.new("RGB", (100, 200), "grey"), LAYOUTS["dense"], np.eye(81)[8])).astype(
        int
    )
    assert pixels.shape == (464, 232, 3)
    assert pixels[12, -8, 0] > pixels[12, -8, 2] and pixels[-12, 8, 0] < pixels[-12, 8, 2]
    rows, columns = (pixels == (255, 0, 0)).all(2).nonzero()
    assert (columns.min(), rows.min(), columns.max(), rows.max()) == (123, 0, 231, 216)
