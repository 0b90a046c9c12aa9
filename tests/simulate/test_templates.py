from random import Random

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.ontology import Ontology
from slotwise.simulate.dataset import simulate
from slotwise.simulate.grammar import expand_rule, parse_templates
from slotwise.simulate.inflection import pluralize, singularize
from slotwise.simulate.realizer import SurfaceRealizer, infer_slot_kinds
from slotwise.simulate.templates import load_split_templates, merge_templates, validate_templates
from tests.simulate.helpers import read_turns, write_source

GERMAN_PHRASES = """
language: de
rules:
  like: ich möchte {v}
  dislike: bitte nicht {v}
  dont_care: <slot> ist egal
  ask: was ist <slot>?
  chat: danke
"""


def simulate_text(tmp_path, phrases, language):
    ontology = {"language": language, "slots": {"wine": {"values": ["merlot", "rioja"]}}, "requestable": ["price"]}
    (tmp_path / "user.yaml").write_text(phrases, encoding="utf-8")
    dataset = simulate(write_source(tmp_path, ontology), tmp_path / "out", 80, phrases=[tmp_path / "user.yaml"])
    return " ".join(sample.text for sample in read_turns(dataset))


def create_realizer(slots):
    return SurfaceRealizer(Ontology(slots=slots), merge_templates("en"), Random(0))


def test_expand_rule_covers_grammar():
    rules, random = (
        {"top": parse_templates(["2* (a|b<end>)[!]"]), "end": parse_templates(["{v:many}"])},
        Random(0).random,
    )
    assert {expand_rule("top", rules, {}, {"v": "ox"}, random) for _ in range(50)} == {"a", "a!", "boxes", "boxes!"}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_built_in_templates_are_valid(language):
    validate_templates(merge_templates(language))


def test_phrase_file_adds_templates_kinds_and_synonyms(tmp_path):
    phrases = """
language: en
rules:
  dislike: 50* yuck, {v}
kinds:
  wine:
    slots: wine
    rules:
      thing: a glass of {v}
    synonyms: rioja, spanish red
"""
    text = simulate_text(tmp_path, phrases, "en")
    assert "yuck, merlot" in text and "a glass of spanish red" in text


def test_required_rules_suffice_for_new_language(tmp_path):
    text = simulate_text(tmp_path, GERMAN_PHRASES, "de")
    assert all(phrase in text for phrase in ("möchte merlot", "nicht rioja", "wine ist egal", "was ist price", "danke"))


def test_load_rejects_unknown_language():
    with pytest.raises(SlotwiseError, match=r"'de', only for en and zh; .*--phrases"):
        load_split_templates("de")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GERMAN_PHRASES + "  add: auch (gern {v}", r"rules.add: in .* '\)' is missing"),
        (GERMAN_PHRASES + "  add: auch {v:viele}", "not an inflection"),
        (GERMAN_PHRASES + "  add: <liek>", "unknown rule <liek>; did you mean 'like'"),
        (GERMAN_PHRASES + "  add: auch {v} {value}", r"uses \{value\}"),
        (GERMAN_PHRASES + "  add: das auch", r"can omit \{v\}"),
        (GERMAN_PHRASES + "  add: auch <add>", "never terminates"),
        (GERMAN_PHRASES + "  replase: lieber {v}", "nothing uses the rule 'replase'; did you mean 'replace'"),
        (GERMAN_PHRASES + "  add: {v}", "one phrase a line"),
        (GERMAN_PHRASES + "rulez: {}", "did you mean 'rules'"),
        (GERMAN_PHRASES + "tidy: {'(': x}", "not a regular expression"),
        (GERMAN_PHRASES + "kinds: {wine: {people: true}}", "kinds.wine: it names no slots"),
        (GERMAN_PHRASES.replace("  chat: danke", ""), "needs the rules chat"),
        (GERMAN_PHRASES.replace("de", "fr", 1), "its language is 'fr'"),
        ("", "language is missing"),
    ],
)
def test_load_rejects_invalid_file(tmp_path, content, message):
    (tmp_path / "invalid.yaml").write_text(content, encoding="utf-8")
    with pytest.raises(SlotwiseError, match=f"invalid.yaml.*{message}"):
        load_split_templates("de", [tmp_path / "invalid.yaml"])


def test_infer_slot_kinds_omits_ambiguous_matches():
    kinds = infer_slot_kinds(["priceRange", "hotel-area", "taxi-area", "shirt_colour", "mood"], merge_templates("en"))
    assert kinds == {"priceRange": "price", "shirt_colour": "colour"}


def test_party_size_is_not_a_clothing_size():
    assert infer_slot_kinds(["party size"], merge_templates("en")) == {"party size": "party"}


def test_lexicon_excludes_ambiguous_forms():
    colors = {"values": ["navy blue", "navy", "red", "pink", "grey"], "synonyms": {"red": ["rosy"], "pink": ["rosy"]}}
    realizer = create_realizer({"colour": colors})
    assert {realizer.lexicalize_values("colour", "navy blue") for _ in range(50)} == {
        "navy blue",
        "navy-blue",
        "navyblue",
    }
    assert {realizer.lexicalize_values("colour", "red") for _ in range(50)} == {"red"}
    assert {realizer.lexicalize_values("colour", "grey") for _ in range(50)} == {"grey", "gray"}


def test_lexicon_includes_only_unique_surnames():
    realizer = create_realizer({"director": {"values": ["Ada Stone", "Ben Stone", "Cy Marsh"]}})
    assert {realizer.lexicalize_values("director", "Cy Marsh") for _ in range(50)} == {"Cy Marsh", "Marsh"}
    assert {realizer.lexicalize_values("director", "Ada Stone") for _ in range(50)} == {"Ada Stone"}


def test_shared_value_is_realized_with_slot_name():
    realizer = create_realizer({"lining": {"values": ["silk"]}, "shell": {"values": ["silk"]}})
    assert all("lining" in realizer.realize_values("dislike", "lining", "silk") for _ in range(100))


def test_filler_contains_no_value():
    realizer = create_realizer({"topic": {"values": ["traffic", "paperwork"]}})
    assert not any("traffic" in realizer.realize_filler("aside") for _ in range(400))


@pytest.mark.parametrize(
    ("plural", "singular"),
    [("dresses or ties", "dress or tie"), ("scarves", "scarf"), ("sunglasses", "pair of sunglasses")],
)
def test_singularize_and_pluralize(plural, singular):
    assert singularize(plural) == singular
    assert pluralize(singular.removeprefix("pair of ")) == pluralize(plural) == plural
