"""Finds the values, attribute names and cue words in an utterance."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from slotwise.dialogue.ontology import Ontology, normalize_text, read_ontology
from slotwise.text.matcher import Entity, Matcher
from slotwise.text.tokenizer import Tokenizer

BUILT_IN_ONTOLOGY = Path(__file__).with_name("ontology.json")
APOSTROPHE = re.compile(r"['’]s\b|['’]")  # "men's" becomes "men", and "don't" becomes "dont"
RELEVANT_TOKEN = re.compile(r"\w|[.?!;,]")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
CARDINALS = ("one", "two", "three", "four", "five")
IMAGE_NOUNS = ("image", "picture", "photo", "pic", "one", "result", "item", "product")
PAGE_NOUNS = ("page", "set", "list", "batch")


class MentionType(Enum):
    VALUE = auto()
    ATTRIBUTE = auto()  # a slot, or a product attribute that is not tracked
    POSITION = auto()  # "the 3rd"
    PAGE = auto()  # "the first page", "two pages back"
    DEMONSTRATIVE = auto()
    EARLIER = auto()
    AS_IN = auto()
    NEGATION = auto()
    DIFFERENT = auto()
    ANY = auto()
    DONT_CARE = auto()
    INSTEAD = auto()
    COMMA = auto()
    SENTENCE_END = auto()
    CLAUSE_START = auto()


CUE_PHRASES = {
    MentionType.DEMONSTRATIVE: "|".join(
        f"{determiner} {noun}" for determiner in ("this", "that", "my", "attached") for noun in IMAGE_NOUNS
    ),
    MentionType.EARLIER: "earlier|previous|previously|before|a while back|last page|last time",
    MentionType.AS_IN: "as in|as that in|as that of",
    MentionType.NEGATION: "not|no|dont|do not|didnt|doesnt|wont|wouldnt|never|hate|dislike|disliked|without|except|"
    "avoid|nor|neither|anything but|other than|rather than|instead of|apart from",
    MentionType.DIFFERENT: "different|another|other",
    MentionType.ANY: "any|whatever|whichever",
    MentionType.DONT_CARE: "dont mind|do not mind|dont care|do not care|doesnt matter|does not matter|no matter|"
    "no preference|not important",
    MentionType.INSTEAD: "instead|make it|how about|switch to|change to|change it to",
    MentionType.COMMA: ",",
    MentionType.SENTENCE_END: ".|?|!|;",
    MentionType.CLAUSE_START: "but|show|list|i|im|id|can you|could you",
}
# These must match as whole phrases, so that "sole material" is not read as the slot `material`.
UNTRACKED_ATTRIBUTES = (
    "sole|sole material|inner material|lining|lining material|frame|frame material|frame color|lens|lens color|strap|"
    "strap material|strap color|dial|dial color|toe|heel height|heel type|closure|print|pattern|neck|collar|sleeve|"
    "shape|care|budget"
)


class Referent(NamedTuple):
    """The slot, or the value of a slot, that a phrase denotes."""

    slot: str
    value: str = ""


class Mention(NamedTuple):
    type: MentionType
    start: int  # token index
    end: int  # exclusive
    referents: tuple[Referent, ...] = ()
    target_index: int = 0  # of a POSITION in its page, or of a PAGE; a negative index counts from the end


class MentionFinder:
    def __init__(self, ontology: Ontology) -> None:
        built_in = read_ontology(BUILT_IN_ONTOLOGY)
        self._tokenizer = Tokenizer(built_in)
        self._entities: list[Entity] = []  # an entity's `group` is its index in `_group_types`
        self._referents: list[Referent | None] = []  # by entity index
        self._group_types: list[MentionType] = []
        names, built_in_names = _list_attribute_forms(ontology), _list_attribute_forms(built_in)
        values = _list_value_forms(ontology)
        untracked = [*UNTRACKED_ATTRIBUTES.split("|"), *(form for forms in built_in_names.values() for form in forms)]
        # An earlier group has priority, so "shorts" is a type although it also inflects the length "short".
        for mention_type, phrases in CUE_PHRASES.items():
            self._add_group(mention_type, [(None, phrases.split("|"))])
        self._add_group(MentionType.ATTRIBUTE, names.items())
        self._add_group(MentionType.VALUE, values.items())
        self._add_group(MentionType.DONT_CARE, [(None, ontology.dont_care_synonyms)])
        self._add_group(MentionType.ATTRIBUTE, _expand_forms(names, built_in_names.values()))
        self._add_group(MentionType.ATTRIBUTE, [(None, _add_inflections(untracked))])
        self._add_group(MentionType.VALUE, _expand_forms(values, _list_value_forms(built_in).values()))
        self._matcher = Matcher(self._entities, self._tokenizer)

    def _add_group(self, mention_type: MentionType, entries: Iterable[tuple[Referent | None, list[str]]]) -> None:
        for referent, forms in entries:
            normalized_forms = tuple(" ".join(self._tokenize(form)) for form in forms)
            self._entities.append(Entity(len(self._group_types), normalized_forms))
            self._referents.append(referent)
        self._group_types.append(mention_type)

    def _tokenize(self, text: str) -> list[str]:
        return list(filter(RELEVANT_TOKEN.search, self._tokenizer(APOSTROPHE.sub("", normalize_text(text)))))

    def find_mentions(self, text: str) -> list[Mention]:
        """Returns the leftmost-longest matches, which do not overlap."""
        tokens = self._tokenize(text)
        matches: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))  # [start][end]: entities
        for first_token, last_token, entity_index, _ in self._matcher.find_spans(tokens):
            matches[first_token][last_token + 1].append(entity_index)
        mentions, start = [], 0
        while start < len(tokens):
            mention = _parse_numeric_reference(tokens, start)
            if not mention and start in matches:
                end = max(matches[start])
                mention = self._create_mention(start, end, matches[start][end])
            if mention:
                mentions.append(mention)
            start = mention.end if mention else start + 1
        return mentions

    def _create_mention(self, start: int, end: int, entity_indices: list[int]) -> Mention:
        group = min(self._entities[index].group for index in entity_indices)
        referents = (self._referents[index] for index in entity_indices if self._entities[index].group == group)
        return Mention(self._group_types[group], start, end, tuple(filter(None, referents)))


def _parse_numeric_reference(tokens: list[str], start: int) -> Mention | None:
    """Parses "the 3rd", "the last one", "the first page" and "two pages back"."""
    word, next_word, third_word, *_ = *tokens[start : start + 3], "", ""
    if third_word in ("back", "ago") and next_word.removesuffix("s") in PAGE_NOUNS:
        page_count = 1
        if word.isdecimal():
            page_count = int(word)
        elif word in CARDINALS:
            page_count = CARDINALS.index(word) + 1
        return Mention(MentionType.PAGE, start, start + 3, target_index=-1 - page_count)
    if word == "last" and next_word in IMAGE_NOUNS:
        return Mention(MentionType.POSITION, start, start + 1, target_index=-1)
    if word[-2:] in ("st", "nd", "rd", "th") and word[:-2].isdecimal() and int(word[:-2]):
        index = int(word[:-2]) - 1
    elif word in ORDINALS and (next_word in IMAGE_NOUNS or (start and tokens[start - 1] in ("the", "and", "or"))):
        index = ORDINALS.index(word)
    else:
        return None
    mention_type = MentionType.PAGE if next_word in PAGE_NOUNS else MentionType.POSITION
    return Mention(mention_type, start, start + 1, target_index=index)


def _list_attribute_forms(ontology: Ontology) -> dict[Referent, list[str]]:
    names = (*ontology.slots, *ontology.requestable)
    return {Referent(name): [name, *ontology.slot_synonyms.get(name, ())] for name in names}


def _list_value_forms(ontology: Ontology) -> dict[Referent, list[str]]:
    return {
        Referent(name, value): [value, *slot.synonyms.get(value, ())]
        for name, slot in ontology.slots.items()
        for value in slot.values
    }


def _expand_forms(
    forms_by_referent: Mapping[Referent, list[str]], synonym_sets: Iterable[list[str]]
) -> Iterator[tuple[Referent, list[str]]]:
    """Adds inflections and the matching one of `synonym_sets`, so that a slot `colour` matches MMD's "color"."""

    def get_key(form: str) -> str:
        return re.sub(r"\W", "", APOSTROPHE.sub("", normalize_text(form)))

    synonyms = {get_key(form): forms for forms in synonym_sets for form in forms}
    for referent, forms in forms_by_referent.items():
        yield referent, _add_inflections([*forms, *synonyms.get(get_key(forms[0]), ())])


def _add_inflections(forms: list[str]) -> list[str]:
    return [*forms, *map(_toggle_plural, forms)]


def _toggle_plural(form: str) -> str:
    if form.endswith(("ches", "shes", "sses", "xes")):
        return form[:-2]
    if form.endswith(("ch", "sh", "ss", "x")):
        return form + "es"
    return form[:-1] if form.endswith("s") and len(form) > 3 else form + "s"
