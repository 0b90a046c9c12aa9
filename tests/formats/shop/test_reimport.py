import json

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset
from slotwise.formats.importing import import_dataset
from tests.formats.shop.helpers import format_table, list_variants

HEADER = "Handle¦Type¦Option1 Name¦Option1 Value¦Vendor¦Variant Price"
FIRST = format_table(HEADER, "a¦Tee¦Color¦Navy¦Arno¦5", "b¦Cap¦Color¦Dark Blue¦Brisa¦6", "c¦Gift¦Color¦Red¦Arno¦7")
SECOND = format_table(HEADER, "a¦Tee¦Color¦Teal¦Arno¦5", "b¦Sock¦Color¦Dark-Blue¦Brisa¦6", "c¦Gift¦Size¦S¦Cora¦7")


def edit_ontology(out):
    ontology = json.loads((out / "ontology.json").read_text())
    slots = ontology["slots"]
    del slots["brand"]
    slots["type"] |= {"values": ["cap", "Tee", "scarf"], "description": "Garment", "owner": "Sam"}
    slots["color"] = slots.pop("colour") | {"values": ["navy", "red"], "synonyms": {"navy": ["dark blue"]}}
    slots["budget"] = slots.pop("price") | {"unit": "USD"}
    slots["occasion"] = {"values": ["party"]}
    (out / "ontology.json").write_text(json.dumps(ontology | {"requestable": ["delivery"], "language": "de"}))


def test_edits_are_kept_and_changes_are_listed(import_shop, out):
    import_shop(FIRST)
    edit_ontology(out)
    summary = import_shop(SECOND).format_summary()
    for line in ("type: added: sock", "type: removed: cap", "color: added: teal", "color: removed: red"):
        assert f"\n{line}\n" in summary
    assert "color: no longer in the export, but kept: navy" in summary
    assert "Added the slot 'size'" in summary and "'type' lacks in your ontology (gift)" in summary
    ontology = Dataset(out).ontology
    assert {name: slot.values for name, slot in ontology.slots.items()} == {
        "type": ["Tee", "scarf", "sock"],
        "color": ["navy", "teal"],
        "budget": [],
        "occasion": ["party"],
        "size": ["s"],
    }
    assert (ontology.slots["type"].description, ontology.slots["type"].model_extra) == ("Garment", {"owner": "Sam"})
    assert (ontology.language, ontology.requestable, ontology.slots["budget"].unit) == ("de", ["delivery"], "USD")
    assert list_variants(out) == ["a - Tee teal 5 - -", "b - sock navy 6 - -", "c - - - 7 - s"]

    contents = {path: path.read_bytes() for path in out.iterdir()}
    assert "No value was added or removed" in import_shop(SECOND).format_summary()
    assert {path: path.read_bytes() for path in out.iterdir()} == contents


def test_removed_value_stays_removed_after_its_absence(import_shop, out):
    import_shop(FIRST)
    edit_ontology(out)
    import_shop(FIRST.replace("Gift", "Tee"))
    assert "gift" not in import_shop(FIRST).ontology.slots["type"].values


def test_values_are_kept_for_labelled_dialogues(import_shop, out):
    import_shop(FIRST)
    (out / "train.jsonl").write_text("")
    assert "cap" in import_shop(SECOND).ontology.slots["type"].values
    assert (out / "train.jsonl").exists()


def test_edited_table_is_backed_up(import_shop, out):
    import_shop(FIRST)
    (out / "variants.csv").write_text("product_id\nmine\n")
    assert "variants.backup-1.csv" in import_shop(SECOND).format_summary()
    assert (out / "variants.backup-1.csv").read_text() == "product_id\nmine\n"


def test_options_are_remembered(import_shop, out):
    import_shop(
        "ref,kind,shade\na,Tee,Red;Teal\n", "ab", image_column="ref", slots=["type=kind", "shade"], multi=["shade"]
    )
    import_shop("ref,kind,shade\nb,Cap,Red;Teal\n")
    assert list_variants(out) == ["b b.png cap red|teal"]


def test_failed_import_changes_nothing(import_shop, out):
    import_shop(FIRST)
    contents = {path: path.read_bytes() for path in out.iterdir()}
    with pytest.raises(SlotwiseError, match="holds no rows"):
        import_shop(format_table(HEADER))
    assert {path: path.read_bytes() for path in out.iterdir()} == contents


def test_dataset_without_a_record_is_not_overwritten_but_lends_its_ontology(import_shop, out, tmp_path):
    import_shop(FIRST)
    edit_ontology(out)
    (out / "import.json").unlink()
    with pytest.raises(SlotwiseError, match="add --ontology"):
        import_shop(SECOND)
    report = import_dataset("catalog", tmp_path / "source/export.csv", tmp_path / "new", ontology=out / "ontology.json")
    assert report.ontology.slots["type"].values == ["cap", "Tee", "scarf", "gift", "sock"]
