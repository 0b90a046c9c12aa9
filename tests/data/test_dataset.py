import json
import shutil

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import read_catalog
from slotwise.data.dataset import Dataset, write_dataset
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.dialogue.ontology import Ontology, read_ontology
from slotwise.dialogue.state import SlotValue
from tests.helpers import build_restaurant_ontology


def build_line(dialogue_id="d", **turn):
    return json.dumps({"id": dialogue_id, "turns": [{"user": {"text": "hi"}} | turn]})


def read_lines(tmp_path, text):
    (tmp_path / "d.jsonl").write_bytes(text.encode())
    return read_dialogues(tmp_path / "d.jsonl", build_restaurant_ontology())


def test_bom_crlf_blank_lines_and_case_are_normalized(tmp_path):
    text = (
        "\ufeff"
        + build_line(state={"FOOD": {"like": ["Thai"]}}, requested=["Phone"])
        + "\r\n\r\n"
        + build_line("e")
        + "\r\n"
    )
    first, second = read_lines(tmp_path, text)
    assert (first.turns[0].state, first.turns[0].requested) == ({"food": SlotValue(("thai",))}, ["phone"])
    assert second.turns[0].state is None


@pytest.mark.parametrize(
    ("invalid_line", "message"),
    [
        ('{"id": "x", "turns": [', "not valid JSON"),
        ("[1]", "expected an object such as"),
        ('{"id": "x", "turns": [{"user": {}, "state": {"food": {}, "food": {}}}]}', "'food' appears twice"),
        (build_line(state={"fod": {"like": ["thai"]}}), "unknown slot 'fod'; did you mean 'food'"),
        (build_line(requested=["fone"]), "did you mean 'phone'"),
        (build_line(stat={}), "did you mean 'state'"),
        (build_line(state={"food": {"like": "thai"}}), "must be a list"),
        (build_line(state={"food": {"like": ["thai"], "dislike": ["thai"]}}), "both liked and disliked"),
        (build_line(state={"food": {"like": ["thai"], "dont_care": True}}), "dont_care stands beside"),
        (build_line(state={"area": {"like": ["north", "south"]}}), "likes several values"),
        (build_line(system={"acts": [{"act": "confirm", "slot": "food"}]}), "needs a value"),
        (build_line(system={"acts": [{"act": "request", "slot": "aera"}]}), "did you mean 'area'"),
        (build_line(user={"text": "x" * 4001}), "at most 4000"),
        (build_line("first"), "also on line 1"),
    ],
)
def test_invalid_line_error_has_location_and_fix(tmp_path, invalid_line, message):
    with pytest.raises(SlotwiseError, match=rf"d\.jsonl:3: .*{message}") as error_info:
        read_lines(tmp_path, f"{build_line('first')}\n\n{invalid_line}\n")
    assert "\n" not in str(error_info.value)


def test_unknown_value_is_kept_with_warning(tmp_path, caplog):
    [dialogue] = read_lines(tmp_path, build_line(state={"area": {"like": ["center"]}}, note="a field of the user's"))
    assert dialogue.turns[0].state["area"].like == ("center",)
    assert "d.jsonl:1: 'center' is not a value of 'area' (nearest: 'centre')" in caplog.text


def test_image_paths_are_relative_to_the_file(tmp_path):
    [dialogue] = read_lines(
        tmp_path, build_line(user={"images": ["a\\1.jpg", {"image": "2.jpg", "attributes": {"Food": "THAI"}}]})
    )
    first, second = dialogue.turns[0].user.images
    assert (first.path, second.attributes) == (tmp_path / "a" / "1.jpg", {"food": "thai"})


def test_yaml_scalars_are_read_as_strings(tmp_path):
    (tmp_path / "o.yaml").write_text("slots:\n  wifi: {values: [no, on, 42, 1.50], multi: true}\n")
    slot = read_ontology(tmp_path / "o.yaml").slots["wifi"]
    assert (slot.values, slot.multi) == (["no", "on", "42", "1.50"], True)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("o.json", '{"slots": {"a": {"values": ["b"]}, "a": {"values": ["c"]}}}', "'a' appears twice"),
        ("o.yaml", "slots:\n  a: {values: [b]}\n  a: {values: [c]}", "'a' appears twice"),
        ("o.yaml", "slots: {a: [b, c]}", 'slots.a: expected an object such as {"values"'),
        ("o.yaml", "{language: English, slots: {a: {values: [b]}}}", "not a language code"),
    ],
)
def test_invalid_ontology_error_has_location_and_fix(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(SlotwiseError, match=f"{name}: .*{message}"):
        read_ontology(tmp_path / name)


def test_newer_format_version_is_rejected(tmp_path):
    (tmp_path / "ontology.json").write_text('{"format": 3, "slots": {"a": {"values": ["b"]}}}')
    with pytest.raises(SlotwiseError, match="upgrade Slotwise"):
        Dataset(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "image,split,food,area\ni/1.jpg,test,thai,\n",
        "\ufeffImage;Split;FOOD;Area;note\r\ni\\1.jpg;Test; Thai ;;x\r\n;;;;\r\n",
        'Our menu\n\n"image"\t"split"\t"food"\t"area"\n\n"i/1.jpg"\t"test"\t"thai"\n',
    ],
)
def test_catalog_variants_give_the_same_product(tmp_path, text):
    (tmp_path / "catalog.csv").write_bytes(text.encode())
    [product] = read_catalog(tmp_path / "catalog.csv", build_restaurant_ontology())
    assert (product.path, product.attributes, product.split) == (tmp_path / "i" / "1.jpg", {"food": "thai"}, "test")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("image,food\n1.jpg,thai\n", ":1: no column 'area'; add one"),
        ("image,food,area\n1.jpg,thai,north,east\n", ":2: more cells than columns"),
        ("image,food,area,split\n1.jpg,thai,north,tset\n", ":2: unknown split 'tset'"),
        ("photo,food,area\n", ":1: no column 'image'"),
        ("1.jpg,thai,north\n", ":1: no header row"),
    ],
)
def test_invalid_catalog_error_has_line_number(tmp_path, text, message):
    (tmp_path / "catalog.csv").write_text(text)
    with pytest.raises(SlotwiseError, match=message):
        read_catalog(tmp_path / "catalog.csv", build_restaurant_ontology())


def test_fingerprint_depends_on_content_and_not_location(restaurant_dataset, tmp_path):
    copy = Dataset(shutil.copytree(restaurant_dataset.directory, tmp_path / "copy"))
    assert copy.compute_fingerprint() == restaurant_dataset.compute_fingerprint()
    copy.get_split_path("dev").write_text(build_line())
    assert copy.compute_fingerprint() != restaurant_dataset.compute_fingerprint()


def test_write_dataset_does_not_overwrite(restaurant_dataset):
    with pytest.raises(SlotwiseError, match="already exists"):
        write_dataset(restaurant_dataset.directory, restaurant_dataset.ontology, {})


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("8.0", {"size": "8"}),
        ("10.00", {"size": "10"}),
        ("2.0", {"size": "2.0"}),
        ("2", {"size": "2"}),
        ("Men’s  L.", {"size": "men's l"}),
        ("NA", {"size": "na"}),
        ("n/a", {}),
        ("#DIV/0!", {}),
    ],
)
def test_catalog_cell_matches_value_despite_spreadsheet_formatting(tmp_path, caplog, cell, expected):
    ontology = Ontology(slots={"size": {"values": ["8", "10", "2", "2.0", "men's l", "na"]}})
    (tmp_path / "catalog.csv").write_text(f"image,size\n1.jpg,{cell}\n", encoding="utf-8")
    [product] = read_catalog(tmp_path / "catalog.csv", ontology)
    assert (product.attributes, caplog.text) == (expected, "")
