"""The images of a dialogue that a turn can still refer to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from slotwise.dialogue.state import Evidence

USER_IMAGE, SYSTEM_IMAGE = "user_image", "system_image"
IMAGE_SOURCES = (USER_IMAGE, SYSTEM_IMAGE)
MAX_HISTORY_IMAGES = 64


class ImageObservation(NamedTuple):
    source: str
    turn: int
    position: int  # among the images of that source and turn
    concepts: np.ndarray  # a probability for every value, all zero if nothing is known; raw features may follow
    product_id: str = ""

    def to_evidence(self) -> Evidence:
        return {"source": self.source, "turn": self.turn, "index": self.position}


class ImageHistory(NamedTuple):
    turn: int = -1  # the index of the latest turn
    images: tuple[ImageObservation, ...] = ()  # oldest first

    def add_turn(
        self,
        system_images: Sequence[np.ndarray] = (),
        user_images: Sequence[np.ndarray] = (),
        product_ids: Sequence[str] = (),
    ) -> "ImageHistory":
        """`product_ids` are those of the system's images, and then of the user's."""
        turn = self.turn + 1
        if not (system_images or user_images):
            return ImageHistory(turn, self.images)
        pending_ids = iter(product_ids)
        added = [
            ImageObservation(source, turn, position, concepts, next(pending_ids, ""))
            for source, images in ((SYSTEM_IMAGE, system_images), (USER_IMAGE, user_images))
            for position, concepts in enumerate(images)
        ]
        return ImageHistory(turn, (*self.images, *added)[-MAX_HISTORY_IMAGES:])

    def add_product_id(self, evidence: Evidence) -> Evidence:
        """Returns `evidence` with the `product_id` of the image that it names, if that has one."""
        key = evidence["source"], evidence.get("turn"), evidence.get("index")
        for image in self.images:
            if image.product_id and (image.source, image.turn, image.position) == key:
                return {**evidence, "product_id": image.product_id}
        return evidence

    def list_unrecognized_uploads(self) -> list[Evidence]:
        """Returns the user's images of the latest turn that have no known or predicted value."""
        uploads = (image for image in self.images if image.turn == self.turn and image.source == USER_IMAGE)
        return [image.to_evidence() for image in uploads if not image.concepts.any()]


EMPTY_HISTORY = ImageHistory()
