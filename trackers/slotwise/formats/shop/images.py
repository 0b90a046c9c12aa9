"""Resolves the items' image references to readable files."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from slotwise.common.errors import SlotwiseError
from slotwise.data.check import find_unreadable_images
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.shop.download import URL, download_images, find_downloads
from slotwise.formats.shop.image_index import ImageIndex
from slotwise.formats.shop.items import Item


class ResolvedImages(NamedTuple):
    files: dict[str, Path]  # by reference
    messages: list[str]


def resolve_images(
    path: Path,
    items: Sequence[Item],
    index: ImageIndex,
    download_directory: Path,
    warnings: WarningCounts,
    *,
    download: bool,
    required: bool,
) -> ResolvedImages:
    """An earlier download takes precedence over a file of `index`. If `required`, some reference must resolve."""
    lines: dict[str, int] = {}  # the first of each reference
    for item in items:
        for reference in (*item.images, *item.gallery):
            lines.setdefault(reference, item.line)
    if required and not lines:
        raise SlotwiseError(f"{path}: no row names an image; give their column with --image-column")
    urls = list(filter(URL.match, lines))
    downloads = find_downloads(urls, download_directory)
    files = _find_local_files(path, {one: line for one, line in lines.items() if one not in downloads}, index, warnings)
    unreadable = find_unreadable_images({*files.values(), *downloads.values()})
    files = {reference: file for reference, file in (files | downloads).items() if file not in unreadable}
    messages = []
    if download and (missing_urls := [url for url in urls if url not in files]):
        failures = download_images(missing_urls, download_directory)
        files |= find_downloads([url for url in missing_urls if url not in failures], download_directory)
        messages.append(f"Downloaded {len(missing_urls) - len(failures):,} images to {download_directory}.")
        if failures:
            url, cause = next(iter(failures.items()))
            failure = f"{len(failures):,} failed, first {url!r} on line {lines[url]} ({cause})"
            messages[-1] += f" {failure}. Run the command again to retry those."
    if unreadable:
        warnings["image files that cannot be decoded, dropped"] += len(unreadable)
        messages.append(f"The first unreadable image is {unreadable[min(unreadable)]}.")
    if missing := [reference for reference in lines if reference not in files]:
        reference, line = missing[0], lines[missing[0]]
        if required and not (files or unreadable or download):
            cause = f"neither {reference!r} nor any other row names an image in {index.directory}"
            fix = "check --images and --image-column" + (", or add --download" if urls else "")
            raise SlotwiseError(f"{path}:{line}: {cause}; {fix}")
        warnings["image references without a readable file, skipped"] += len(missing)
        if not download:
            fix = "add --download to fetch them" if URL.match(reference) else "give their directory with --images"
            messages.append(f"The first missing image is {reference!r}, on line {line}. To use such images, {fix}.")
    return ResolvedImages(files, messages)


def _find_local_files(
    path: Path, lines: Mapping[str, int], index: ImageIndex, warnings: WarningCounts
) -> dict[str, Path]:
    files: dict[str, Path] = {}
    url_paths: dict[Path, set[str]] = defaultdict(set)
    for reference, line in lines.items():
        try:
            file = index.find_image(reference)
        except SlotwiseError as error:
            raise SlotwiseError(f"{path}:{line}: {error}") from error
        if file:
            files[reference] = file
        if file and URL.match(reference):
            url_paths[file].add(re.split("[?#]", reference)[0].split("/", 3)[-1])
    # `2026/01/1.jpg` and `2027/05/1.jpg` are different images, and a file `1.jpg` could be either.
    if ambiguous := {file for file, paths in url_paths.items() if len(paths) > 1}:
        warnings["image files whose name several URLs have, not used (--download keeps them apart)"] += len(ambiguous)
    return {reference: file for reference, file in files.items() if file not in ambiguous}
