"""Finds the image file that a cell of an export names by id, file name, path or URL."""

import filecmp
import os
import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.ontology import normalize_text

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".avif", ".gif")
WHOLE_NUMBER = re.compile(r"0*(\d+?)(?:[.,]00?)?")  # spreadsheets drop leading zeros, and append ".0"
FORMATTED_NUMBER = re.compile(r"\d[.,]\d+e\+?\d+|\d{1,3}(?:[., ']\d{3})+(?:[.,]00?)?")

PathKey = tuple[str, ...]  # the normalized components of a path, with or without its file extension


class ImageIndex:
    """The image files under `directory`, which is listed once."""

    def __init__(self, directory: Path) -> None:
        if not directory.is_dir():
            raise SlotwiseError(f"{directory}: no such directory; give the image directory with --images")
        self.directory = directory.resolve()
        self.image_count = 0
        self._by_relative_path: dict[PathKey, list[Path]] = defaultdict(list)
        self._by_path_suffix: dict[PathKey, list[Path]] = defaultdict(list)
        self._by_number: dict[str, list[Path]] = defaultdict(list)
        for parent, subdirectories, names in os.walk(self.directory):
            subdirectories[:] = sorted(name for name in subdirectories if not name.startswith("."))
            parent_key = tuple(map(normalize_text, Path(parent).relative_to(self.directory).parts))
            for name in sorted(names):
                if name.lower().endswith(IMAGE_SUFFIXES) and not name.startswith("."):
                    self._add_image(Path(parent, name), parent_key)

    def _add_image(self, path: Path, parent_key: PathKey) -> None:
        self.image_count += 1
        for key in ((*parent_key, normalize_text(path.name)), (*parent_key, normalize_text(path.stem))):
            self._by_relative_path[key].append(path)
            for start in range(1, len(key)):
                self._by_path_suffix[key[start:]].append(path)
        if path.stem.isdecimal():
            self._by_number[path.stem.lstrip("0") or "0"].append(path)

    def find_image(self, cell: str) -> Path | None:
        """Raises SlotwiseError if `cell` matches files with different content, or is a number that lost digits."""
        if is_url := "://" in cell or cell.startswith("//"):
            cell = unquote(re.split("[?#]", cell)[0])
        if not (parts := [part for part in re.split(r"[\\/]", cell) if part not in ("", ".")]):
            return None
        matches = self._match_key(tuple(map(normalize_text, parts)))
        if not matches and is_url:  # a downloader may have put the files in a directory of another name
            matches = self._by_path_suffix.get((normalize_text(parts[-1]),), [])
            return matches[0] if len(matches) == 1 and "." in parts[-1] else None
        if not matches and (number := WHOLE_NUMBER.fullmatch(cell)):
            matches = self._match_key((number[1],)) or self._by_number.get(number[1], [])
        if not matches and FORMATTED_NUMBER.fullmatch(normalize_text(cell)):
            raise SlotwiseError(f"the id {cell!r} was formatted as a number; export the column as text")
        if len(matches) > 1:
            matches = [path for path in matches if parts[-1] in (path.name, path.stem)] or matches
        for other in matches[1:]:
            if not filecmp.cmp(matches[0], other, shallow=False):
                first, second = (path.relative_to(self.directory) for path in (matches[0], other))
                raise SlotwiseError(f"{cell!r} could be {first} or {second}; write the full name, or remove one image")
        return matches[0] if matches else None

    def _match_key(self, key: PathKey) -> list[Path]:
        """One of the two paths must be a suffix of the other, so that `red/1.jpg` never matches `blue/1.jpg`."""
        if matches := self._by_relative_path.get(key) or self._by_path_suffix.get(key):
            return matches
        for start in range(1, len(key)):
            if matches := self._by_relative_path.get(key[start:]):
                return matches
        return []
