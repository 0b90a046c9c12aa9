"""The form in which every reader returns an export, and the cell conventions that the platforms share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import NamedTuple

from slotwise.data.catalog import WHOLE_NUMBER, normalize_cell
from slotwise.dialogue.values import MAX_TEXT_CHARACTERS
from slotwise.formats.shop.values import clean_text

Attributes = dict[str, tuple[str, ...]]  # by slot, values that all hold; an absent slot is unknown
MAX_COMBINATIONS = 1000
# Categories that do not say what a product is.
PROMOTIONAL_CATEGORY = re.compile(
    r"(on |summer |winter |flash |final )?sales?|new( in| arrivals?| products| collection)?|what's new|featured"
    r"( products)?|best[ -]?sellers?|clearance|outlet|offers?|deals|promotions?|trending|shop( all)?|home ?page"
    r"|all( products)?|products|default category|uncategori[sz]ed|unkategorisiert|non classé|sin categor\w+"
    r"|sem categoria|senza categoria|geen categorie|(wo)?m[ae]n('?s)?|ladies|kids|boys|girls|unisex|\d+"
)
SECONDARY_CATEGORY = re.compile(r"brands?|collections?|shop by .*")  # its subcategories are not types
# A comma inside a URL, as in an image service's `w_400,h_400`, is not followed by a scheme.
URL_BOUNDARY = re.compile(r"(?:[,;|]\s*|\s+)(?=(?:https?:)?//)", re.IGNORECASE)


@dataclass
class Item:
    """One variant of a product."""

    product_id: str
    name: str
    line: int
    attributes: Attributes
    images: Sequence[str] = ()  # references to the images of this variant
    gallery: Sequence[str] = ()  # and to those of its product
    cells: Mapping[str, str] = field(default_factory=dict)  # by normalized column name, for `--slot`
    is_published: bool = True
    group: str = ""  # items of one group share a split, as those of one product do
    split: str = ""


class Export(NamedTuple):
    platform: str  # empty for a plain table
    items: list[Item]
    decimal_marks: str = ""  # those that are decimal in a price such as 1.250, if no other price shows it
    messages: Sequence[str] = ()


def get_first_cell(cells: Mapping[str, str], columns: Iterable[str]) -> str:
    """Returns the first cell of `columns` that has a value."""
    return next((cells[column] for column in columns if cells.get(column) and normalize_cell(cells[column])), "")


def normalize_id(cell: str) -> str:
    """Removes the ".0" that a spreadsheet appends to a number, and keeps the end of an id that is too long."""
    return (number[1] if (number := WHOLE_NUMBER.fullmatch(cell)) else cell)[-MAX_TEXT_CHARACTERS:].strip()


def split_image_list(cell: str) -> list[str]:
    parts = URL_BOUNDARY.split(cell) if "//" in cell else re.split(r"[,;|\n]", cell)
    return [reference for part in parts if (reference := part.strip(" \t\n,;|")) and normalize_cell(reference)]


def select_product_type(paths: Iterable[str]) -> str:
    """Returns the last part of the deepest of the category `paths`, such as "Clothing > Hats", or ""."""
    best_rank, best_type = (False, 0), ""
    for path in paths:
        parts = [part for part in map(clean_text, clean_text(path).split(">")) if part]
        names = [normalize_cell(part).replace("’", "'") for part in parts]
        while names and (not names[-1] or PROMOTIONAL_CATEGORY.fullmatch(names[-1])):
            names.pop()
        if names and (rank := (not any(map(SECONDARY_CATEGORY.fullmatch, names)), len(names))) > best_rank:
            best_rank, best_type = rank, parts[len(names) - 1]
    return best_type


def expand_alternatives(attributes: Attributes, slots: Iterable[str]) -> list[Attributes]:
    """Returns a copy of `attributes` for each combination of the values of `slots`, unless there are too many."""
    choices = {slot: attributes[slot] for slot in slots if len(attributes.get(slot, ())) > 1}
    if prod(map(len, choices.values())) > MAX_COMBINATIONS:
        return [attributes]
    combinations = product(*choices.values())
    return [attributes | {slot: (v,) for slot, v in zip(choices, values, strict=True)} for values in combinations]
