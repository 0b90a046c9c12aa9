import openpyxl
import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import SPLITS
from slotwise.data.check import check_dataset
from slotwise.data.dataset import Dataset
from slotwise.formats.completion import complete_dataset
from tests.data.helpers import COLORS, TYPES, build_line, write_small_dataset


def test_ontology_is_inferred_from_workbook(tmp_path):
    source = write_small_dataset(tmp_path / "source", ["train"] * 12)
    workbook = openpyxl.Workbook()
    workbook.active.append(["Spring range"])
    workbook.active.append(["SKU", "Name", "baseColor ", "Type", "Price", "Photo"])
    for index, product in enumerate(source.catalog):
        color = product.attributes["color"].upper() if index % 2 else " " + product.attributes["color"]
        image = f"C:\\shop\\images\\{product.path.name}"
        workbook.active.append(
            [900 + index, f"Item {index}", color, product.attributes["type"], 9.5 + index % 3, image]
        )
    source.catalog_file.unlink()
    (source.directory / "ontology.json").unlink()
    workbook.save(source.directory / "Products.xlsx")
    assert "--image-column Photo" in complete_dataset(source.directory, tmp_path / "out")
    output = Dataset(tmp_path / "out")
    values = {name: slot.values for name, slot in output.ontology.slots.items()}
    assert values == {"base color": sorted(COLORS), "type": sorted(TYPES), "price": []}
    assert {product.split for product in output.catalog} == set(SPLITS)


def test_created_splits_share_no_text_or_images(tmp_path):
    duplicates = [build_line(f"{index}-{copy}", f"{index} " * 30) for index in range(40) for copy in range(2)]
    with_images = [build_line(f"i{index}", str(index), images=[f"images/{index % 20}.png"]) for index in range(60)]
    source = write_small_dataset(tmp_path / "source", ["train"] * 25, train=duplicates + with_images)
    complete_dataset(source.directory, tmp_path / "out")
    output = Dataset(tmp_path / "out")
    assert [len(output.read_split(split)) for split in SPLITS] == [111, 18, 11]
    assert [diagnostic for diagnostic in check_dataset(output) if diagnostic.line] == []
    with pytest.raises(SlotwiseError, match="already has"):
        complete_dataset(output.directory, tmp_path / "again")


@pytest.mark.parametrize(
    ("lines", "message"),
    [([build_line(name) for name in "abc"], "cannot be split without a leak"), (["{"], "not valid JSON")],
)
def test_unsplittable_dataset_is_rejected(tmp_path, lines, message):
    source = write_small_dataset(tmp_path / "source", train=lines)
    with pytest.raises(SlotwiseError, match=message):
        complete_dataset(source.directory, tmp_path / "out")
    assert not (tmp_path / "out").exists()
