"""Maps the names of a shop's options to slots, and describes those slots."""

import re
from collections.abc import Sequence
from functools import lru_cache

from slotwise.formats.shop.values import clean_value

TYPE, BRAND, COLOUR, SIZE, PRICE = "type", "brand", "colour", "size", "price"
ALIASES = {
    COLOUR: r"colou?rs?|colou?rway|shades?|color pattern|farben?|couleurs?|colore[s]?|colori|cor(es)?|kleur|färg|farve"
    r"|kolor|renk|颜色",
    SIZE: r"sizes?|sizing|grö(ß|ss)en?|groesse|tailles?|pointure|tallas?|tamaño|tamanhos?|tagli[ae]|maat|storlek"
    r"|størrelse|rozmiar|beden|尺码|尺寸",
    "material": r"materials?|fabrics?|matière|matériau|materiale|materiaal|材质",
    "pattern": r"patterns?|muster|motif",
    "gender": r"(target )?gender|geschlecht|género|gênero|性别",
    "age group": r"age group",
    BRAND: r"brands?( name)?|vendor|manufacturer|marken?|hersteller|marques?|marcas?|merk|品牌",
}
STANDARD_SLOTS = (TYPE, *ALIASES, PRICE)
RESERVED_NAMES = (TYPE, PRICE, "image", "split")
FILLER_WORDS = re.compile(r"^(please )?(choose|select|pick|available)( (a|an|your|the))? |^pa | (options?|choice)$")
VISUAL_WORDS = re.compile(r"\b(type|colou?r|pattern|material|gender|style|sleeve|neck|fit|shape|finish|print|logo)")
NON_VISUAL_WORDS = re.compile(r"\b(sizes?|brands?)\b")
PRICE_NAME = re.compile(
    r"((unit|retail|list|regular|selling) )?(price|preis|prix|precio|preço|prezzo|价格)(\W+(in )?\S{1,4})?"
)


def normalize_name(name: str) -> str:
    return " ".join(re.sub(r"[_=:*?-]", " ", clean_value(name)).split())


@lru_cache(4096)
def find_standard_slot(name: str) -> str | None:
    name = FILLER_WORDS.sub("", normalize_name(name))
    return next((slot for slot, pattern in ALIASES.items() if re.fullmatch(pattern, name)), None)


def is_size_slot(name: str) -> bool:
    return find_standard_slot(name) == SIZE or SIZE in re.findall(r"\w+", name.lower())


def is_price_slot(name: str) -> bool:
    return bool(PRICE_NAME.fullmatch(normalize_name(name)))


def is_visual_slot(name: str, *, is_option: bool) -> bool:
    """An option is taken to be invisible unless its name says otherwise, and a table's column to be visible."""
    name = find_standard_slot(name) or normalize_name(name)
    return not NON_VISUAL_WORDS.search(name) and (not is_option or bool(VISUAL_WORDS.search(name)))


@lru_cache(4096)
def name_option_slots(option_names: tuple[str, ...]) -> Sequence[str]:
    """Returns a slot for each option of one product, or "" for an option without a name.

    "Shoe size" is the size and "Frame colour" the colour, unless the product has another option of that kind.
    """
    names = [FILLER_WORDS.sub("", normalize_name(name)) for name in option_names]
    kinds = [find_standard_slot(name) or _find_qualified_slot(name) for name in names]
    slots: list[str] = []
    for name, kind in zip(names, kinds, strict=True):
        slot = kind if kind and (kinds.count(kind) == 1 or find_standard_slot(name)) and kind not in slots else name
        slots.append(f"{slot} option" if slot in RESERVED_NAMES or (slot and slot in slots) else slot)
    return slots


def _find_qualified_slot(name: str) -> str | None:
    words = re.findall(r"\w+", re.sub(r"\(.*\)", "", name))
    slots = {find_standard_slot(word) for word in words} - {None}
    is_head_word = bool(words) and find_standard_slot(words[-1]) in (COLOUR, SIZE)
    return slots.pop() if is_head_word and len(slots) == 1 else None  # not for "Size / Colour"


def describe_slot(name: str) -> str:
    return "Type of product" if name == TYPE else f"{name.capitalize()} of the product"
