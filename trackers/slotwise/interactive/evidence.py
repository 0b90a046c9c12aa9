"""Says where each value of a state came from. A model gives one source for a slot, though a turn may change several."""

from functools import cache

from slotwise.dialogue.ontology import Ontology, Slot
from slotwise.dialogue.state import SlotValue, State
from slotwise.dialogue.turns import Turn
from slotwise.evaluation.summary import format_evidence
from slotwise.text.matcher import Entity, Matcher
from slotwise.text.tokenizer import Tokenizer


def describe_sources(
    name: str, slot: Slot, before: SlotValue, state: State, turn: Turn, language: str
) -> dict[str, str]:
    """Returns the source of each value that `turn` added to the slot `name`, or "" if it is unknown.

    Any other change, such as don't care, has the key "".
    """
    after, evidence = state[name], state.beliefs[name].evidence
    if after.is_equivalent(before):
        return {}
    values = [one for one in after.like if one not in before.like]
    values += [one for one in after.dislike if one not in before.dislike]
    slot_source = format_evidence(evidence, turn) if evidence else ""
    if name in turn.user.set_state and not evidence:
        return dict.fromkeys(values or [""], "a selection")
    if not values or (len(values) == 1 and evidence):
        return dict.fromkeys(values or [""], slot_source)
    quotes = {value: _quote_value(value, slot, turn.user.text, language) for value in values}
    if slot_source.lower() in quotes.values():  # those words are another value's
        slot_source = format_evidence(state.referenced[0], turn) if state.referenced else ""
    return {value: quote or slot_source for value, quote in quotes.items()}


def _quote_value(value: str, slot: Slot, text: str, language: str) -> str:
    """Returns the words of `text` that are `value` or one of its synonyms, in quotes, or "" if there are none."""
    tokenize = _get_tokenizer(language)
    words, entity = tokenize(text), Entity(0, (value, *slot.synonyms.get(value, ())), is_value=True)
    for span in Matcher([entity], tokenize).find_spans(words):
        return f"“{('' if tokenize.segmenter else ' ').join(words[span.first_word : span.last_word + 1])}”"
    return ""


@cache
def _get_tokenizer(language: str) -> Tokenizer:
    return Tokenizer(Ontology.model_construct(language=language, slots={}))
