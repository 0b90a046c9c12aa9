from collections import Counter

import pytest
from PIL import Image

from slotwise.common.errors import SlotwiseError
from slotwise.simulate.shop import draw_garment, draw_shop


def test_every_split_has_every_value(tmp_path):
    shop = draw_shop(tmp_path / "shop", 30)
    assert Counter(product.split for product in shop.catalog) == {"train": 20, "dev": 5, "test": 5}
    for split in ("train", "dev", "test"):
        for name, slot in shop.ontology.slots.items():
            assert {product.attributes[name] for product in shop.catalog if product.split == split} == set(slot.values)
    with Image.open(shop.catalog[0].path) as image:
        assert image.size == (224, 224)


def test_image_is_determined_by_seed():
    first, repeated, other = (draw_garment("dress", "red", "dotted", seed).tobytes() for seed in (1, 1, 2))
    assert first == repeated != other


def test_draw_garment_rejects_unknown_color():
    with pytest.raises(SlotwiseError, match="did you mean 'green'"):
        draw_garment("dress", "gren", "plain", 0)
