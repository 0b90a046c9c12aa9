from slotwise.dialogue.ontology import Ontology
from slotwise.simulate.lexicon import ValueLexicon
from slotwise.simulate.templates import SlotKind


def test_synonym_is_not_the_plural_of_another_value():
    kinds = {"type": SlotKind(synonyms="jacket, coats, windbreakers")}
    lexicon = ValueLexicon(Ontology(slots={"type": {"values": ["jacket", "coat"]}}), kinds, has_spaces=True)
    assert lexicon.resolve_form("type", "coats") is None
    assert lexicon.resolve_form("type", "windbreakers") == "jacket"
