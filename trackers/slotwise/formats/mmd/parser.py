"""Derives an utterance's user acts from the order of its mentions (NMBT, section 4.1)."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from slotwise.formats.mmd.mentions import Mention, MentionType

LATEST_PAGE, PREVIOUS_PAGE = -1, -2

Polarity = Literal["like", "dislike"]


class ProductReference(NamedTuple):
    result_index: int | None = None  # in a page of results; None for "this image"
    page: int = LATEST_PAGE


class UserAct(NamedTuple):
    """`differ` dislikes the slot's current or referenced value. `mention` names the slot and no value."""

    operation: Literal["like", "dislike", "differ", "dont_care", "mention"]
    slot: str
    source: str | ProductReference | None = None  # a value, or the product that has it


@dataclass
class ParsedUtterance:
    has_image: bool
    acts: list[UserAct] = field(default_factory=list)
    references: list[ProductReference] = field(default_factory=list)
    liked_products: list[ProductReference] = field(default_factory=list)  # "more like this one"
    replaces_likes: bool = False
    ambiguous_value_count: int = 0  # words that are values of several slots


def parse_utterance(
    mentions: list[Mention], slots: Collection[str], *, default_page: int, has_image: bool
) -> ParsedUtterance:
    """`default_page` applies if the utterance names no page. `has_image` is whether the user sent an image."""
    types = [mention.type for mention in mentions]
    parsed = ParsedUtterance(has_image, replaces_likes=MentionType.INSTEAD in types)
    utterance_page = _find_page(mentions)
    for clause in _split_clauses(mentions):
        # With several positions, a page applies only to its clause: "the 2nd from before, but the colour of the 3rd".
        page = _find_page(clause) if types.count(MentionType.POSITION) > 1 else utterance_page
        if page is None:
            page = default_page if utterance_page is None else LATEST_PAGE
        _parse_clause(clause, slots, page, parsed)
    return parsed


def _find_page(mentions: list[Mention]) -> int | None:
    for mention in mentions:
        if mention.type is MentionType.PAGE:
            return mention.target_index
    return PREVIOUS_PAGE if any(mention.type is MentionType.EARLIER for mention in mentions) else None


def _split_clauses(mentions: Iterable[Mention]) -> Iterator[list[Mention]]:
    clause: list[Mention] = []
    for mention in mentions:
        # "show" starts no clause in "don't show me red".
        is_negated = clause and clause[-1].type is MentionType.NEGATION and clause[-1].end == mention.start
        if mention.type is MentionType.SENTENCE_END or (mention.type is MentionType.CLAUSE_START and not is_negated):
            yield clause
            clause = []
        else:
            clause.append(mention)
    yield clause


def _parse_clause(clause: list[Mention], slots: Collection[str], page: int, parsed: ParsedUtterance) -> None:
    polarity: Polarity = "like"
    has_dont_care = any(mention.type is MentionType.DONT_CARE for mention in clause)
    pending_slots: list[str] | None = None  # for the next reference; empty if only untracked attributes were named
    is_bound = False  # whether a reference has followed `pending_slots`
    unbound_references: list[tuple[ProductReference, Polarity]] = []  # those that no attribute precedes
    for index, mention in enumerate(clause):
        previous = clause[index - 1] if index and clause[index - 1].end == mention.start else None
        adjacent_type = previous.type if previous else None
        match mention.type:
            case MentionType.NEGATION:
                polarity = "dislike"
            case MentionType.COMMA if adjacent_type is MentionType.NEGATION:  # "No, red"
                polarity = "like"
            case MentionType.VALUE if adjacent_type is not MentionType.POSITION:  # "the 1st jacket" is a reference
                _parse_value(mention, clause, polarity, parsed)
            case MentionType.AS_IN if pending_slots is None:  # "in a finish as in the 2nd": an unknown attribute
                pending_slots = []
            case MentionType.ATTRIBUTE if not (previous and _is_redundant_attribute(mention, previous)):
                named_slots = [referent.slot for referent in mention.referents if referent.slot in slots]
                if has_dont_care or adjacent_type is MentionType.ANY:
                    parsed.acts += [UserAct("dont_care", slot) for slot in named_slots]
                elif adjacent_type is MentionType.DIFFERENT:
                    parsed.acts += [UserAct("differ", slot) for slot in named_slots]
                else:
                    pending_slots = named_slots if is_bound or pending_slots is None else pending_slots + named_slots
                    is_bound = False
            case MentionType.POSITION | MentionType.DEMONSTRATIVE:
                reference = _resolve_reference(mention, page, parsed)
                parsed.references.append(reference)
                if pending_slots is None:
                    unbound_references.append((reference, polarity))
                else:
                    parsed.acts += [UserAct(polarity, slot, reference) for slot in pending_slots]
                    is_bound = True
    if pending_slots is not None and not is_bound:
        if unbound_references:  # "like the 2nd in colour"
            for reference, reference_polarity in unbound_references:
                parsed.acts += [UserAct(reference_polarity, slot, reference) for slot in pending_slots]
            return
        is_exception = polarity == "dislike" and parsed.liked_products  # "I like the 2nd, but not its colour"
        parsed.acts += [UserAct("differ" if is_exception else "mention", slot) for slot in pending_slots]
    # A disliked product changes nothing, because the disliked attribute is unknown.
    parsed.liked_products += [reference for reference, polarity in unbound_references if polarity == "like"]


def _resolve_reference(mention: Mention, page: int, parsed: ParsedUtterance) -> ProductReference:
    if mention.type is MentionType.POSITION:
        return ProductReference(mention.target_index, page)
    if parsed.references and not parsed.has_image:  # "I like the 3rd. Show me more like that one"
        return parsed.references[-1]
    return ProductReference(None, page)


def _is_redundant_attribute(attribute: Mention, previous: Mention) -> bool:
    """True for the last word of "red colour", "toe style" and "material type", but not of the list "style length"."""
    if previous.type is MentionType.ATTRIBUTE:
        return not previous.referents or any(referent.slot == "type" for referent in attribute.referents)
    return previous.type is MentionType.VALUE


def _parse_value(mention: Mention, clause: list[Mention], polarity: Polarity, parsed: ParsedUtterance) -> None:
    """A value of several slots is resolved by the slots that its clause names."""
    referents = mention.referents
    if len(referents) > 1:
        attributes = (other for other in clause if other.type is MentionType.ATTRIBUTE)
        named_slots = {referent.slot for attribute in attributes for referent in attribute.referents}
        referents = tuple(referent for referent in referents if referent.slot in named_slots)
    if len(referents) == 1:
        parsed.acts.append(UserAct(polarity, referents[0].slot, referents[0].value))
    else:
        parsed.ambiguous_value_count += 1
