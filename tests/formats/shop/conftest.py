import pytest

from slotwise.formats.importing import import_dataset
from tests.formats.shop.helpers import encode_images


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def import_shop(write_files, out):
    """Imports `content` into `out`, with a PNG file for each character of `image_names`."""

    def import_shop(content, image_names="", name="export.csv", **options):
        directory = write_files({name: content} | encode_images(*(f"photos/{one}.png" for one in image_names)))
        return import_dataset("catalog", directory / name, out, **options)

    return import_shop
