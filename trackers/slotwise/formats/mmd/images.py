"""Resolves an image URL to a local file, a product's attributes, both or neither. Nothing is downloaded."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from slotwise.common.errors import SlotwiseError
from slotwise.common.files import read_text
from slotwise.data.catalog import Product
from slotwise.dialogue.turns import ImageInput

URL_FILE = "url2img.txt"
URL_CACHE_SIZE = 50_000


class ResolvedImage(NamedTuple):
    input: ImageInput  # what the dataset stores
    attributes: dict[str, str]  # for labeling; empty if the catalog lacks the product


class ImageResolver:
    def __init__(
        self,
        source_directory: Path,
        image_directory: Path | None,
        url_file: Path | None,
        catalog_file: Path | None,
        products: Sequence[Product],
    ) -> None:
        if image_directory and not image_directory.is_dir():
            raise SlotwiseError(f"{image_directory}: no such directory; give the image directory with --images")
        root = url_file.parent if url_file else source_directory
        directories = [image_directory] if image_directory else [root / "images", root]
        self._directories = [directory.resolve() for directory in directories]
        self._file_names_by_url = _read_url_file(url_file) if url_file else {}
        self._catalog_directory = catalog_file.resolve().parent if catalog_file else Path()
        self._products_by_path = {os.path.normpath(product.path): product for product in products}
        name_counts = Counter(product.path.name for product in self._products_by_path.values())
        self._products_by_name = {item.path.name: item for item in products if name_counts[item.path.name] == 1}
        self.resolve_url = lru_cache(URL_CACHE_SIZE)(self._resolve_url)

    def _resolve_url(self, url: str) -> ResolvedImage:
        url = url.strip()
        # A URL's last segment is not used as a file name, because shops reuse it for many products.
        name = self._file_names_by_url.get(url) or ("" if "://" in url else url)
        paths = [directory / name for directory in self._directories if name]
        keys = map(os.path.normpath, (*paths, self._catalog_directory / url))
        product = next(filter(None, map(self._products_by_path.get, keys)), None) or self._products_by_name.get(name)
        attributes = {}
        if product:
            attributes = product.attributes
            paths.append(product.path)
        if file := next(filter(os.path.isfile, paths), None):
            # The attributes are not stored, so that a tracker has to classify the pixels.
            return ResolvedImage(ImageInput(image=os.path.normpath(file)), attributes)
        return ResolvedImage(ImageInput(attributes=attributes), attributes)


def _read_url_file(path: Path) -> dict[str, str]:
    file_names: dict[str, str] = {}
    for line_number, line in enumerate(read_text(path).split("\n"), 1):
        if len(fields := line.split(maxsplit=1)) == 1:
            raise SlotwiseError(f"{path}:{line_number}: expected a URL and a file; put a space between them")
        if fields:
            url, file_name = fields
            file_names.setdefault(url, file_name.strip().replace("\\", "/"))
    return file_names
