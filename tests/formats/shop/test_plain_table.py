import csv
import io

import openpyxl
import pytest
import typer
from typer.testing import CliRunner

from slotwise.cli.import_ import import_
from slotwise.data.catalog import SPLITS
from slotwise.data.check import check_dataset
from slotwise.data.dataset import Dataset
from slotwise.formats.importing import import_dataset
from tests.formats.shop.helpers import encode_images, list_variants

IMAGES = encode_images("images/1.jpg", "images/2.PNG", "images/new/003.webp", "images/.4.jpg")
HEADER = "id,kind,baseColour,name\n"
EXPORT = HEADER + "1,Shirts,Navy Blue,A shirt\n2,SHIRTS,NA,Plain\n3,Ties,Red,A tie, silk\n4,Hats,Red,A hat\n"
EXPECTED = {
    "1.jpg": {"type": "shirts", "colour": "navy blue"},
    "2.PNG": {"type": "shirts"},
    "003.webp": {"type": "ties", "colour": "red"},
}
OPTIONS = {"image_column": "id", "slots": ["type=kind", "colour=baseColour"]}


@pytest.fixture
def import_export(write_files, tmp_path):
    """Imports an export, and returns the report with the catalog that loads from the output."""

    def import_export(content, images=IMAGES, name="export.csv", **options):
        directory = write_files({name: content} | images)
        report = import_dataset("catalog", directory / name, tmp_path / "out", **OPTIONS | options)
        return report, Dataset(tmp_path / "out").catalog

    return import_export


def get_attributes(catalog):
    return {product.path.name: product.attributes for product in catalog}


def build_workbook(*sheets):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


def test_export_is_converted_to_ontology_and_catalog(import_export, tmp_path):
    report, catalog = import_export(EXPORT, multi=["Colour"], requestable=["price"])
    assert get_attributes(catalog) == EXPECTED
    assert all(product.path.is_file() for product in catalog)
    assert sorted(product.split for product in catalog) == sorted(SPLITS)
    slots = {name: (slot.values, slot.multi) for name, slot in report.ontology.slots.items()}
    assert slots == {"type": (["hats", "shirts", "ties"], False), "colour": (["navy blue", "red"], True)}
    assert report.ontology.requestable == ["price"]
    assert report.warnings["image references without a readable file, skipped"] == 1
    assert "'4', on line 5" in report.format_summary()
    assert "'colour' with under 5 images to train on: navy blue (0), red (1)" in report.format_summary()
    assert list_variants(tmp_path / "out")[2:] == ["3 003.webp ties red", "4 - hats red"]
    assert report.ontology.format == 1


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + EXPORT.replace(",", ";").replace("\n", "\r\n"),
        EXPORT.replace(",", "\t"),
        EXPORT.replace(",", " , "),
        EXPORT.replace("\n", ",\n"),
        EXPORT.replace("SHIRTS", "ｓｈｉｒｔｓ."),
        EXPORT.replace(", silk", ",silk"),
        "Products by id, 2024\n\n" + EXPORT.replace("\n", "\n,,,\n\n") + HEADER,
        EXPORT.replace(HEADER, " ID ,Kind,BASECOLOUR,name\n"),
        EXPORT.replace("\n1,", "\n1.0,").replace("\n3,", "\n3.0,"),
        EXPORT.replace("\n1,", "\nC:\\shop\\images\\1.JPG,").replace("\n3,", "\nnew\\003,"),
        EXPORT.replace("\n1,", "\nhttps://shop.invalid/images/1.jpg?v=2,"),
        EXPORT.replace("Navy Blue", ' "navy\u00a0 blue" ').replace("A hat", '"A\nhat"') + "1,shirts,,Again\n",
    ],
)
def test_text_variants_give_the_same_attributes(import_export, text):
    assert get_attributes(import_export(text)[1]) == EXPECTED


def test_workbook_gives_the_same_attributes_as_csv(import_export):
    rows = [[float(row[0]), *row[1:]] for row in csv.reader(EXPORT.splitlines()[1:])]
    content = build_workbook([["Notes"]], [["Products"], [], HEADER.strip().split(","), *rows])
    assert get_attributes(import_export(content, name="export.xlsx")[1]) == EXPECTED


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("3,Ties, bow,Red,A tie", ":3: more cells than columns"),
        ("3,Ties,Red, Teal,A tie", ":3: more cells than columns"),
        ("3,Ties,Red,Red,A tie", ":3: more cells than columns"),
        ("3,Ties, bow,Red,", ":3: more cells than columns"),
        ('3,"Ties,Red,A tie', ":3: unexpected end of data"),
        ("1,Shirts,Blue,A shirt", ":3: 1.jpg has the colour 'blue' here, but 'red' on line 2"),
        ("1.2E+11,Ties,Red,A tie", ":3: the id '1.2E+11' was formatted as a number"),
        ("5,Ties,Red,A tie", ":3: '5' could be images/5.jpg or images/5.png"),
    ],
)
def test_ambiguous_row_error_has_line_number(write_files, get_import_error, row, message):
    text = f"{HEADER}1,Shirts,Red,A shirt\n{row}\n2,Shirts,Red,A shirt\n"
    directory = write_files({"export.csv": text, "images/5.jpg": b"x", "images/5.png": b"y"} | IMAGES)
    assert f"export.csv{message}" in get_import_error("catalog", directory / "export.csv", **OPTIONS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"slots": ["colour=baseColor"]}, ":1: no column 'baseColor'; did you mean 'baseColour'?"),
        ({"slots": ["split=kind"]}, "the name 'split' is taken"),
        ({"slots": ["title=name"]}, ":4: more cells than columns"),
        ({"multi": ["color"]}, "did you mean 'colour'?"),
        ({"image_column": "kind"}, "check --images and --image-column"),
        ({"images": "absent"}, "absent: no such directory"),
    ],
)
def test_invalid_option_is_rejected(write_files, get_import_error, options, message):
    assert message in get_import_error(
        "catalog", write_files({"export.csv": EXPORT} | IMAGES) / "export.csv", **OPTIONS | options
    )


def test_image_directory_needs_an_image_column(write_files, get_import_error):
    directory = write_files({"export.csv": EXPORT} | IMAGES)
    assert "with --image-column" in get_import_error(
        "catalog", directory / "export.csv", images=directory, slots=["kind"]
    )


def test_invalid_workbook_is_rejected(write_files, get_import_error):
    sheet = [HEADER.strip().split(",")]
    directory = write_files({"two.xlsx": build_workbook(sheet, sheet), "text.xlsx": EXPORT, "old.xls": b""} | IMAGES)
    assert "both have the columns" in get_import_error("catalog", directory / "two.xlsx", **OPTIONS)
    assert "not a readable workbook" in get_import_error("catalog", directory / "text.xlsx", **OPTIONS)
    assert "save it as .xlsx or CSV" in get_import_error("catalog", directory / "old.xls", **OPTIONS)


def test_image_in_another_directory_does_not_match(import_export):
    _, catalog = import_export(HEADER + "red/1,Ties,Red,\nblue/1,Ties,Blue,\n", encode_images("blue/1.jpg"))
    assert get_attributes(catalog) == {"1.jpg": {"type": "ties", "colour": "blue"}}


def test_declared_splits_are_kept_unless_they_leak(import_export):
    text = "id,Split,kind,baseColour\n1,Train,a,b\n2,test,a,b\n3,valid,a,b\n4,test,a,b\n5,,a,b\n"
    images = encode_images("1.jpg", "3.jpg", "4.jpg", "5.jpg")
    report, catalog = import_export(text, images | {"2.jpg": images["1.jpg"]})
    assert [product.split for product in catalog] == ["train", "train", "dev", "test", "train"]
    assert report.warnings["images with a copy or their group in an earlier split, moved there"] == 1


def test_command_passes_options_and_prints_next_command(write_files, tmp_path):
    app, directory = typer.Typer(), write_files({"export.csv": EXPORT} | IMAGES)
    app.command()(import_)
    options = ["--image-column=id", "--slot=kind", "--multi=kind", "--requestable=price", "--group-column=name"]
    paths = [directory / "export.csv", tmp_path / "out", "--images", directory / "images"]
    result = CliRunner().invoke(app, ["catalog", *map(str, paths), *options])
    assert (result.exit_code, result.stdout) == (0, "")
    assert "images: 1 train, 1 dev, 1 test" in result.stderr
    assert "Next: slotwise check " in result.stderr


def test_spellings_of_one_value_are_merged(import_export):
    text = "id,kind,size\n1,Men's,8\n2,men’s,8.0\n3,Men's.,10\n"
    report, _ = import_export(text, slots=["kind", "size"])
    assert [slot.values for slot in report.ontology.slots.values()] == [["men's"], ["10", "8"]]


def test_schema_inference_counts_normalized_values(import_export):
    rows = ["1,Shirt,x", "2,shirt.,NA", "3,Tie,x", "4,tie,NA"]
    images = encode_images("1.jpg", "2.jpg", "3.jpg", "4.jpg")
    report, _ = import_export("\n".join(["id,kind,constant", *rows]), images, slots=[])
    assert {name: slot.values for name, slot in report.ontology.slots.items()} == {"kind": ["shirt", "tie"]}
    assert "--image-column id --slot kind=kind. Ignored columns: constant." in report.format_summary()


def test_markup_and_word_separators_are_merged(import_export):
    text = "id,kind,baseColour\n1,<b>linen</b>&nbsp;,Light-Blue\n2,Linen,light blue\n3,R&amp;B,LIGHT_BLUE\n"
    report, _ = import_export(text)
    assert [slot.values for slot in report.ontology.slots.values()] == [["linen", "r&b"], ["light blue"]]


def test_avif_and_gif_are_read_and_damaged_images_are_dropped(import_export):
    images = encode_images("1.avif", "2.gif", "3.png")
    report, catalog = import_export(EXPORT, images | {"3.png": images["3.png"][:45], "4.jpg": b"<html>"})
    assert list(get_attributes(catalog)) == ["1.avif", "2.gif"]
    assert report.warnings["image files that cannot be decoded, dropped"] == 2
    assert "3.png: not a readable" in report.format_summary()


def test_table_without_images_is_imported_without_options(write_files, tmp_path):
    rows = ['Tee,Tops,"XS, S, L",Acme,"$1,250.00"', "Vest,Tops,S,Zed,$9.5", 'Clog,Shoes,"38,5",Zed,', "Boot,Shoes,,,7"]
    directory = write_files({"export.csv": "\n".join(["Name,Category,Size,Brand,Price", *rows])})
    ontology = import_dataset("catalog", directory / "export.csv", tmp_path / "out").ontology
    assert ontology.slots["size"].values == ["38,5", "l", "s", "xs"]
    assert (ontology.visual_slots, ontology.slot_types) == ({"category"}, {"price": "number"})
    assert list_variants(tmp_path / "out")[2:5] == [
        "Tee - tops l acme 1250",
        "Vest - tops s zed 9.5",
        "Clog - shoes 38,5 zed -",
    ]
    assert not (tmp_path / "out/catalog.csv").exists()
    assert check_dataset(Dataset(tmp_path / "out")) == []


def test_multi_slot_cell_is_a_list(import_export, tmp_path):
    report, catalog = import_export(HEADER + '1,Tie,"Black, Red",\n2,Tie,Red,\n', multi=["colour"])
    assert report.ontology.slots["colour"].values == ["black", "red"]
    assert [product.attributes.get("colour") for product in catalog] == [None, "red"]
    assert list_variants(tmp_path / "out")[0] == "1 1.jpg tie black|red"


def test_formula_is_written_as_text_and_read_back(import_export, tmp_path):
    _, [product] = import_export(HEADER + "1,=1+1,+size,@SUM(A1)\n")
    assert "1,'@SUM(A1),../source/images/1.jpg,'=1+1,'+size" in (tmp_path / "out/variants.csv").read_text()
    assert product.attributes == {"type": "=1+1", "colour": "+size"}
    assert Dataset(tmp_path / "out").read_variants()[0].name == "@SUM(A1)"
