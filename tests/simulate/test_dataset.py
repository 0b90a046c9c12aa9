import tempfile
from pathlib import Path

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from slotwise.cli.simulate import simulate as simulate_command
from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import SPLITS, Product
from slotwise.dialogue.canonicalize import find_unknown_values
from slotwise.simulate.dataset import simulate
from tests.simulate.helpers import FILM_ONTOLOGY, read_turns, write_source


@pytest.mark.parametrize("catalog_splits", [SPLITS, ("train",), ("train", "test"), ("test",)])
def test_each_split_uses_only_its_own_images(tmp_path, catalog_splits):
    products = [
        Product(
            tmp_path / "images" / f"{index}.jpg",
            {name: slot["values"][index % len(slot["values"])] for name, slot in FILM_ONTOLOGY["slots"].items()},
            catalog_splits[index % len(catalog_splits)],
        )
        for index in range(30)
    ]
    dataset = simulate(write_source(tmp_path, products=products), tmp_path / "nested" / "out", 20)
    split_by_path = {product.path.resolve(): product.split for product in dataset.catalog}
    assert split_by_path.keys() == {product.path for product in products}
    for split in SPLITS:
        images = [image for sample in read_turns(dataset, [split]) for image in sample.turn.images]
        assert {split_by_path[image.path.resolve()] for image in images} == {split}
        assert not any(image.attributes or Path(image.image).is_absolute() for image in images)


def test_split_sizes_and_language_override(tmp_path):
    dataset = simulate(write_source(tmp_path), tmp_path / "out", 50, language="zh-CN")
    assert [len(dataset.read_split(split)) for split in SPLITS] == [40, 5, 5]
    assert dataset.ontology.language == "zh"


def test_simulate_rejects_fewer_dialogues_than_splits(tmp_path):
    with pytest.raises(SlotwiseError, match="at least 3"):
        simulate(write_source(tmp_path), tmp_path / "out", 2)


def test_output_depends_on_seed(tmp_path):
    source = write_source(tmp_path)
    first, second = (simulate(source, tmp_path / str(seed), 5, seed=seed) for seed in (0, 1))
    assert first.compute_fingerprint() != second.compute_fingerprint()


def test_simulate_supports_thousands_of_similar_values(tmp_path):
    ontology = {"slots": {"title": {"values": [f"Great Album {index}" for index in range(5000)], "entity": True}}}
    assert len(simulate(write_source(tmp_path, ontology), tmp_path / "out", 20).read_split("train")) == 16


def test_command_prints_summary_and_next_command(tmp_path):
    app = typer.Typer()
    app.command()(simulate_command)
    result = CliRunner().invoke(app, [str(write_source(tmp_path)), str(tmp_path / "out"), "--dialogues", "10"])
    assert (result.exit_code, result.stdout) == (0, "")
    assert "10 simulated dialogues" in result.stderr and "(8 train, 1 dev, 1 test)" in result.stderr
    assert result.stderr.endswith(f"slotwise train {tmp_path / 'out'}\n")


VALUES = st.text("abcxyzAB 12_-{}<>()|\\,'é颜色的", min_size=1, max_size=8).filter(str.strip)
SLOT_NAMES = st.sampled_from(
    ["price", "area", "food", "type", "colour", "name", "actor", "导演", "年代", "类型", "x_y", "a{b}"]
)
SLOTS = st.fixed_dictionaries(
    {
        "values": st.lists(st.sampled_from(["yes", "no", "cheap", "men", "免费"]) | VALUES, min_size=1, max_size=6),
        "multi": st.booleans(),
        "entity": st.booleans(),
    }
)
ONTOLOGIES = st.fixed_dictionaries(
    {
        "language": st.sampled_from(["en", "zh"]),
        "slots": st.dictionaries(SLOT_NAMES, SLOTS, min_size=1, max_size=4),
        "requestable": st.lists(SLOT_NAMES, max_size=3),
    }
)


@settings(max_examples=12)
@given(ONTOLOGIES, st.integers(0, 12), st.integers())
def test_any_ontology_gives_valid_deterministic_dialogues(ontology, image_count, seed):
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        attributes = {slot: ontology["slots"][slot]["values"][0] for slot in list(ontology["slots"])[1:]}
        products = [Product(directory / f"{index}.jpg", attributes) for index in range(image_count)]
        source = write_source(directory, ontology, products)
        first, second = (simulate(source, directory / output, 12, seed=seed) for output in "ab")
        assert first.compute_fingerprint() == second.compute_fingerprint()
        for sample in read_turns(first):  # reading validates each state
            turn = sample.turn
            assert turn.type and (turn.user.text or turn.user.images)
            assert not list(find_unknown_values(turn, first.ontology))
            if turn.type.startswith(("clear", "remove", "restart", "new_item", "mixed")) or turn.referenced:
                continue  # these can drop a dislike
            for change in sample.changes.values():
                after = change.after
                assert after.dont_care or set(change.before.dislike) <= {*after.dislike, *after.like}
