"""The catalog images that one split's dialogues sample from."""

import os
from collections.abc import Container, Iterable
from copy import copy
from pathlib import Path
from random import Random
from statistics import median_high
from typing import Any, NamedTuple

from slotwise.data.catalog import Product
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import ImageInput

Constraints = tuple[tuple[str, str], ...]  # (slot, value) pairs


class CatalogImage(NamedTuple):
    input: ImageInput
    attributes: dict[str, str]  # slots with an unknown value are absent


class DialogueImage(NamedTuple):
    """One occurrence of a catalog image in a dialogue."""

    source: str  # SYSTEM_IMAGE or USER_IMAGE
    turn_index: int
    image_index: int  # among the images of that source in that turn
    input: ImageInput
    attributes: dict[str, str]

    def to_evidence(self) -> dict[str, Any]:
        return {"source": self.source, "turn": self.turn_index, "index": self.image_index}


def create_image_row(images: Iterable[CatalogImage], source: str, turn_index: int) -> list[DialogueImage]:
    return [
        DialogueImage(source, turn_index, index, image.input, image.attributes) for index, image in enumerate(images)
    ]


class ImagePool:
    def __init__(self, products: Iterable[Product], ontology: Ontology, relative_to: Path) -> None:
        images = []
        for product in {product.path: product for product in products}.values():
            known = {slot: value for slot, value in product.attributes.items() if value in ontology.slots[slot].index}
            path = Path(os.path.relpath(product.path, relative_to)).as_posix()
            images.append(CatalogImage(ImageInput(image=path), known))
        self._set_images(images)

    @classmethod
    def from_random_attributes(cls, ontology: Ontology, product_count: int, rng: Random) -> "ImagePool":
        """Returns a pool of products that have known attributes and no pixels."""
        pool, values = cls((), ontology, Path()), {slot: ontology.slots[slot].values for slot in ontology.visual_slots}
        products = [{slot: rng.choice(values[slot]) for slot in sorted(values)} for _ in range(product_count)]
        pool._set_images([CatalogImage(ImageInput(attributes=one), one) for one in products if one])
        return pool

    def restrict_slots(self, slots: Container[str]) -> "ImagePool":
        """Returns a pool of the images that have an attribute in `slots`, without their other attributes."""
        pool = copy(self)
        images = (
            image._replace(attributes={slot: value for slot, value in image.attributes.items() if slot in slots})
            for image in self.images
        )
        pool._set_images([image for image in images if image.attributes])
        return pool

    def _set_images(self, images: list[CatalogImage]) -> None:
        self.images = images
        self._match_cache: dict[Constraints, list[CatalogImage]] = {(): self.images}
        self._median_attribute_count = median_high([len(image.attributes) for image in self.images] or [0])

    def find_matches(self, constraints: Constraints) -> list[CatalogImage]:
        """Returns the images that satisfy all `constraints`."""
        if constraints not in self._match_cache:
            (slot, value), candidates = constraints[-1], self.find_matches(constraints[:-1])
            self._match_cache[constraints] = [image for image in candidates if image.attributes.get(slot) == value]
        return self._match_cache[constraints]

    def has_enough_attributes(self, image: DialogueImage) -> bool:
        """Whether "like this one" can be labeled. An empty catalog cell omits a value that the image still shows."""
        return len(image.attributes) >= max(self._median_attribute_count, 1)
