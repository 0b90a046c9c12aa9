"""The three stages of extraction: decoding, the backbone, and writing. A batch has one array for each column."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.turns import read_image
from slotwise.vision.decode import decode_image
from slotwise.vision.feature_store import FeatureStore, compute_image_key, get_copy_key
from slotwise.vision.regions import LAYOUTS, Regions, compute_color_histograms

Columns = Mapping[str, Any]


def load_pixels(path: str, key: str, side: int, content: bytes | None = None) -> np.ndarray:
    """Returns the image or distorted copy with the store key `key`. By default, `content` is read from `path`."""
    content = content or read_image(Path(path))
    copy = int(key.partition("-")[2] or 0)
    if get_copy_key(compute_image_key(content), copy) != key:
        raise SlotwiseError(f"{path}: the file changed during extraction; run the command again")
    pixels = decode_image(content, side, path)
    if not copy:
        return pixels
    from slotwise.vision.transforms import distort_image

    return distort_image(pixels, key)


def decode_batch(batch: Columns, store: FeatureStore) -> Iterator[Columns]:
    """Converts `path`, `key` and optionally `content` to `key`, `pixels` and `colours`. Omits unreadable images."""
    side, layout = store.assets["pixels"], LAYOUTS[store.assets["regions"]]
    contents = batch.get("content", [None] * len(batch["key"]))
    keys: list[str] = []
    pixels = np.empty((len(contents), side, side, 3), np.uint8)
    for path, key, content in zip(batch["path"], batch["key"], contents, strict=True):
        with suppress(SlotwiseError):
            pixels[len(keys)] = load_pixels(path, key, side, content)
            keys.append(key)
    if keys:
        pixels = pixels[: len(keys)]
        histograms = np.stack([compute_color_histograms(image, layout) for image in pixels])
        yield {"key": keys, "pixels": pixels, "colours": histograms}


class FeatureComputer:
    """Converts the result of `decode_batch` to `key` and the fields of `Regions`."""

    def __init__(self, store: FeatureStore, thread_count: int, use_gpu: bool) -> None:
        import torch

        from slotwise.common.device import get_default_device
        from slotwise.vision.backbone import Backbone

        torch.set_num_threads(thread_count)
        self._backbone = Backbone(store.load_backbone(), get_default_device() if use_gpu else "cpu")

    def __call__(self, batch: Columns) -> Columns:
        levels, low, step = self._backbone.compute_features(batch["pixels"])
        return {"key": batch["key"], "levels": levels, "low": low, "step": step, "colours": batch["colours"]}


def write_batch(batch: Columns, store: FeatureStore) -> Columns:
    """Stores the result of `FeatureComputer` as one file, and returns the column `key`."""
    store.add(dict(zip(batch["key"], map(Regions, *(batch[name] for name in Regions._fields)), strict=True)))
    return {"key": batch["key"]}


class CpuExtractor:
    """All three stages in one process. On a CPU they compete for the same cores, so overlapping them gains nothing."""

    def __init__(self, store: FeatureStore, thread_count: int) -> None:
        self._store, self._compute_features = store, FeatureComputer(store, thread_count, use_gpu=False)

    def __call__(self, batch: Columns) -> Iterator[Columns]:
        for decoded in decode_batch(batch, self._store):
            yield write_batch(self._compute_features(decoded), self._store)
