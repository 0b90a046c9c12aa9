"""English inflection, for the template fields `{v:one}`, `{v:many}`, `{v:unit}`, `{v:pairs}` and `{v:past}`."""

import re
from collections.abc import Callable
from functools import lru_cache

LAST_WORD_OF_CONJUNCT = re.compile(r"[\w-]+(?=$|,|/| or | and )")
PAIR_NOUN = re.compile(
    r"(jeans|trousers|pants|slacks|shorts|briefs|boxers|trunks|leggings|tights|joggers|chinos|glasses|shades|socks"
    r"|shoes|boots|heels|flats|sandals|flops|sneakers|trainers|pumps|stilettos|gloves|links|earrings|phones)$"
)
UNCOUNTABLE_SUFFIX = re.compile(r"(wear|ing|ture|ment|ery|age|tion|fi|or|ic|al|ed|nce|ar|ime)$")
IRREGULAR_PLURALS = {"scarf": "scarves", "knife": "knives", "shelf": "shelves"} | {
    word: word + "s" for word in ("movie", "hoodie", "kurti", "necktie")
}
IRREGULAR_SINGULARS = {plural: singular for singular, plural in IRREGULAR_PLURALS.items()}


def _singularize_word(word: str) -> str:
    if word in IRREGULAR_SINGULARS or PAIR_NOUN.search(word):
        return IRREGULAR_SINGULARS.get(word, word)
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    return word[:-1] if _is_plural(word) else word


def _pluralize_word(word: str) -> str:
    if word in IRREGULAR_PLURALS:
        return IRREGULAR_PLURALS[word]
    if _is_plural(word) or UNCOUNTABLE_SUFFIX.search(word) or not (word.isascii() and word[-1].isalpha()):
        return word
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "ch", "sh", "x")) else "s")


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


@lru_cache(4096)
def singularize(nouns: str) -> str:
    """Returns the form that follows "a": "shirt", or "pair of jeans"."""
    singular = LAST_WORD_OF_CONJUNCT.sub(lambda word: _singularize_word(word[0]), nouns)
    return f"pair of {singular}" if PAIR_NOUN.search(re.split(",|/| or | and ", nouns)[0]) else singular


@lru_cache(4096)
def pluralize(nouns: str) -> str:
    return LAST_WORD_OF_CONJUNCT.sub(lambda word: _pluralize_word(word[0]), nouns)


def get_unit_noun(noun: str) -> str:
    """Returns the noun that follows an ordinal: "pair" for jeans, or else "one"."""
    return "pair" if PAIR_NOUN.search(noun) else "one"


def count_pairs(nouns: str) -> str:
    """Returns the form that follows a number: "shirts", or "pairs of jeans"."""
    return f"pairs of {nouns}" if PAIR_NOUN.search(nouns) else pluralize(nouns)


def form_participle(action: str) -> str:
    """Converts the name of an action to its past participle: "cleaning" to "cleaned", "pick up" to "picked up"."""
    word, space, particle = action.partition(" ")
    if space:
        return f"{form_participle(word)} {particle}"
    stem = re.sub(r"(ing|ment|ion)$", "", word)
    if stem.endswith("cut"):
        return stem
    if stem == word and re.fullmatch(r"[^aeiou]+[aeiou][bdgmnpt]", word):
        stem += stem[-1]
    return stem.removesuffix("e") + "ed"


INFLECTIONS: dict[str, Callable[[str], str]] = {
    "one": singularize,
    "many": pluralize,
    "unit": get_unit_noun,
    "pairs": count_pairs,
    "past": form_participle,
}
