import numpy as np
import pytest
from PIL import Image

from slotwise.data.catalog import Product
from slotwise.data.dataset import Dataset
from slotwise.dialogue.jsonl import parse_dialogue
from slotwise.dialogue.turns import Dialogue
from slotwise.registry import dev_data
from slotwise.registry.dev_data import write_dev_copy
from tests.evaluation.helpers import TRAVEL_ONTOLOGY
from tests.helpers import build_restaurant_ontology
from tests.registry.helpers import register_test_version

ONTOLOGY = build_restaurant_ontology()


def write_noise_image(path, side, seed=0):
    Image.fromarray(np.random.default_rng(seed).integers(0, 256, (side, side, 3), np.uint8)).save(path)
    return path


def test_copy_is_a_separate_artifact_and_can_be_disabled(project, bundle, restaurant_dataset, monkeypatch):
    dialogues = restaurant_dataset.read_split("dev")
    register_test_version("shop", bundle, dev_items=dialogues)
    monkeypatch.setenv("SLOTWISE_COPY_DEV_DATA", "0")
    register_test_version("shop", bundle, dev_items=dialogues)
    [path] = project.rglob("*.jsonl")
    assert (path.parent.name, path.parent.parent.name) == ("dev_data", "artifacts")
    assert sorted(path.read_text().splitlines()) == sorted(
        restaurant_dataset.get_split_path("dev").read_text().splitlines()
    )


def test_copy_has_only_needed_images_and_fields(tmp_path):
    small, large, described = (write_noise_image(tmp_path / f"{side}.png", side) for side in (32, 600, 33))
    images = [
        small,
        large,
        small,
        {"image": described, "attributes": {"food": "thai", "area": "north"}},
        tmp_path / "gone.png",
    ]
    turn = {"user": {"text": "this", "images": images, "customer": "secret"}, "state": {}, "services": "secret"}
    dialogue = parse_dialogue({"id": "a", "turns": [turn], "now": "secret"}, ONTOLOGY)  # user fields, in format 1
    dialogues = [dialogue, Dialogue(id="unlabeled", turns=[{"user": {}}])]
    assert write_dev_copy(tmp_path / "copy", ONTOLOGY, dialogues) == 1
    copy = Dataset((tmp_path / "copy").rename(tmp_path / "moved"))
    assert "secret" not in copy.get_split_path("dev").read_text()
    copied = copy.read_split("dev")[0].turns[0].user.images
    assert [image.has_pixels for image in copied] == [True, True, True, False, False]
    assert (copied[0].read(), Image.open(copied[1].path).size) == (small.read_bytes(), (512, 512))
    assert (copied[3].attributes["food"], len(list(copy.directory.glob("images/*")))) == ("thai", 2)


def test_copy_keeps_format_2_fields(tmp_path):
    turn = {
        "system": {"acts": [{"act": "offer", "slot": "taxi-time", "value": "18:00", "spoken": "six"}]},
        "user": {"text": "yes"},
        "state": {"taxi-time": {"like": ["18:00"]}},
        "services": ["taxi"],
        "intents": {},
        "spoken": {"taxi-time": "six"},
        "spellings": {"taxi-time": ["six", "6 pm"]},
    }
    dialogue = Dialogue(id="a", now="2027-03-05T09:00", turns=[turn, turn | {"now": "2027-03-06T09:00"}])
    write_dev_copy(tmp_path / "copy", TRAVEL_ONTOLOGY, [dialogue])
    [copied] = Dataset(tmp_path / "copy").read_split("dev")
    assert [turn.model_dump() for turn in copied.turns] == [turn.model_dump() for turn in dialogue.resolve_turns()]


@pytest.mark.parametrize(("limit", "value", "expected_count"), [("MAX_ITEMS", 4, 4), ("MAX_BYTES", 10_000, 3)])
def test_catalog_copy_is_a_bounded_deterministic_sample(tmp_path, monkeypatch, limit, value, expected_count):
    monkeypatch.setattr(dev_data, limit, value)
    products = [Product(write_noise_image(tmp_path / f"{n}.png", 32, n), {"food": "thai"}) for n in range(10)]
    for name, items in (("forward", products), ("reversed", reversed(products))):
        assert write_dev_copy(tmp_path / name, ONTOLOGY, items) == expected_count
    copy = Dataset(tmp_path / "forward")
    assert copy.compute_fingerprint() == Dataset(tmp_path / "reversed").compute_fingerprint()
    assert {product.path for product in copy.catalog if product.split == "dev"} == set(copy.directory.glob("images/*"))
