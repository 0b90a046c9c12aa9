"""The shipped weights of builtin:base, on ontologies that it was not trained on."""

import re
from datetime import datetime, time
from pathlib import Path

import pytest

import slotwise
from slotwise.dialogue.ontology import Ontology
from slotwise.models.schema.builtin import BASE_DIRECTORY
from slotwise.models.schema.config import SchemaConfig

REPOSITORY = Path(__file__).parents[2]
KITES = {"slots": {"colour": {"values": ["red", "blue", "green"]}, "shape": {"values": ["delta", "diamond", "box"]}}}


@pytest.fixture(scope="module")
def tracker():
    return slotwise.load("builtin:base", ontology=KITES)


def read_code_block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (REPOSITORY / page).read_text(encoding="utf-8"), re.DOTALL)[1]


@pytest.mark.integration
def test_readme_example_prints_its_comment(capsys):
    exec(code := read_code_block("README.md", "python"), {})
    assert f"# {capsys.readouterr().out}" in code


@pytest.mark.integration
def test_example_of_the_schema_page_has_its_values(tmp_path):
    (path := tmp_path / "ontology.json").write_text(read_code_block("docs/schema.md", "json"))
    chat, monday = slotwise.load("builtin:base", ontology=path).dialogue(), datetime(2027, 3, 1, 10)
    state = chat.turn("book a table for Friday at half past six, under $50", now=monday)
    assert (state["restaurant-time"].value, state["restaurant-price"].range) == (time(18, 30), (None, 50))
    assert (state["restaurant-date"].like, state.intents) == (("2027-03-05",), {"restaurant": "book"})
    state = chat.turn("and order a taxi for the same day", now=monday)
    assert state.evidence == {"taxi-date": {"source": "slot", "slot": "restaurant-date"}}


@pytest.mark.integration
@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["I'd like a red one, not blue"], {"colour": {"like": ["red"], "dislike": ["blue"]}}),
        (["a green delta please", "let's start over"], {}),
        (["a green delta please", "forget the colour"], {"shape": {"like": ["delta"]}}),
        (["happy new year to you"], {}),
    ],
)
def test_wording_is_understood_without_training(tracker, texts, expected):
    chat = tracker.dialogue()
    assert [chat.turn(text) for text in texts][-1].to_dict() == expected


@pytest.mark.integration
def test_unlisted_value_is_unresolved_and_changes_nothing(tracker):
    state = tracker.dialogue().turn("the colour should be pink")
    assert (state.to_dict(), state.unresolved) == ({}, ({"source": "user_text", "span": [21, 25], "text": "pink"},))


@pytest.mark.integration
def test_wrong_name_language_or_missing_ontology_is_an_error():
    for model, ontology, message in [
        ("builtin:base", None, "give an ontology"),
        ("builtin:large", KITES, "use builtin:base"),
        ("builtin:base", KITES | {"language": "de"}, "only English"),
    ]:
        with pytest.raises(slotwise.SlotwiseError, match=message):
            slotwise.load(model, ontology=ontology)


def test_weights_fit_the_package():
    assert 1e6 < sum(path.stat().st_size for path in BASE_DIRECTORY.iterdir()) < 25e6


@pytest.mark.parametrize(
    ("settings", "language", "expected"),
    [
        ({}, "en", "builtin:base"),
        ({}, "zh", None),
        ({"base": "none"}, "en", None),
        ({"encoder": "other"}, "en", None),
        ({"head_size": 64}, "en", None),
        ({"base": "directory"}, "zh", "directory"),
    ],
)
def test_training_starts_from_builtin_base_where_it_fits(settings, language, expected):
    assert SchemaConfig(**settings).resolve_base(Ontology(**KITES, language=language)) == expected
