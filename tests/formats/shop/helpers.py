import csv
import io
import zlib
from pathlib import Path

from PIL import Image

from slotwise.data.dataset import Dataset


def encode_images(*names):
    """Returns {name: content}: different small images, each in the format of its extension."""
    images = {}
    for name in names:
        file, color = io.BytesIO(), tuple(zlib.crc32(name.encode()).to_bytes(4)[:3])
        Image.new("RGB", (8, 8), color).save(file, Image.registered_extensions()[Path(name).suffix.lower()])
        images[name] = file.getvalue()
    return images


def format_table(header, *rows, separator=","):
    """`header` and each row are cells joined by "¦". A short row ends in empty cells."""
    file, width = io.StringIO(), header.count("¦") + 1
    padded_rows = ((row.split("¦") + [""] * width)[:width] for row in (header, *rows))
    csv.writer(file, delimiter=separator).writerows(padded_rows)
    return file.getvalue()


def list_variants(directory):
    """Each is its product id, its image and its cells, with "-" for an empty one."""
    return [
        " ".join(cell or "-" for cell in (one.product_id, one.image and one.image.name, *one.cells.values()))
        for one in Dataset(directory).read_variants()
    ]


def list_images(directory):
    """Returns each image's product id and known values, in the order of the slots."""
    dataset = Dataset(directory)
    cells = {
        product.path.stem: (product.id, product.attributes | product.typed_attributes) for product in dataset.catalog
    }
    return {
        name: " ".join([product_id, *(values[slot] for slot in dataset.ontology.slots if slot in values)])
        for name, (product_id, values) in cells.items()
    }
