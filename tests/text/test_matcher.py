import pytest

from slotwise.dialogue.ontology import Ontology
from slotwise.text.matcher import Matcher, list_entities
from slotwise.text.tokenizer import Tokenizer


def build_matcher(values, language="en", dictionary=True, **slot):
    ontology = Ontology(language=language, slots={"thing": {"values": values, **slot}})
    tokenize = Tokenizer(ontology)
    return Matcher(list_entities(ontology, dictionary=dictionary), tokenize), tokenize


def find_values(values, text, **options):
    matcher, tokenize = build_matcher(values, **options)
    return [values[entity] for _, _, entity, _ in matcher.find_spans(tokenize(text))]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("Thai", "THAI!"),
        ("thai", "ｔｈａｉ food"),
        ("café", "a cafe\u0301"),
        ("mäßig", "MÄSSIG"),
        ("tshirts", "two T-shirts"),
        ("gastropub", "a gastro pub"),
    ],
)
def test_case_width_form_and_joiners_do_not_matter(value, text):
    assert find_values([value], text) == [value]


def test_a_value_is_not_found_inside_a_word_or_a_longer_value():
    values = ["north", "north american", "east"]
    assert find_values(values, "at least north american") == ["north american"]
    assert find_values(values, "north, american") == ["north"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("usa", "find us a hotel"),
        ("iran", "i ran late"),
        ("togo", "two coffees to go"),
        ("shell", "she'll come"),
        ("12", "1-2 people"),
        ("12", "1 2"),
        ("1-2", "12 people"),
        ("130", "at 1:30"),
        ("30", "at 1:30"),
        ("5", "-5"),
        ("5", "at -5 degrees"),
        ("5", "2.5 stars"),
        ("-5", "5"),
    ],
)
def test_other_words_or_numbers_do_not_spell_a_value(value, text):
    assert find_values([value], text) == []


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("1-2", "1 - 2"),
        ("1:30", "at 1:30."),
        ("-5", "at -5"),
        ("5", "size-5"),
        ("mens", "men's"),
        ("tshirt", "t shirt"),
    ],
)
def test_numbers_and_compounds_still_match(value, text):
    assert find_values([value], text) == [value]


def test_numbers_are_whole_in_chinese():
    assert find_values(["12", "130", "5", "2.5"], "1-2个人1:30到，-5度，2.5星", language="zh") == ["2.5"]


def test_synonyms_count_only_with_the_dictionary():
    synonyms = {"centre": ["down town"]}
    assert find_values(["centre"], "downtown", synonyms=synonyms) == ["centre"]
    assert find_values(["centre"], "downtown", synonyms=synonyms, dictionary=False) == []


def test_the_ontology_is_the_chinese_segmenters_dictionary():
    _, tokenize = build_matcher(["甲乙丙丁传"], language="zh")
    assert "甲乙丙丁传" in tokenize("我想看甲乙丙丁传")


def test_a_chinese_value_is_found_where_the_segmenter_cuts_through_it():
    matcher, _ = build_matcher(["喜剧", "周星驰"], language="zh")
    assert matcher.find_spans(["看", "周", "星", "驰的", "喜剧片"]) == [(1, 3, 1, 1), (4, 4, 0, 1)]


def test_chinese_numerals_match_digits():
    assert find_values(["八十", "星际旅行二"], "80年代的星际旅行2", language="zh") == ["八十", "星际旅行二"]


def test_a_shortened_chinese_name_matches_more_weakly():
    ontology = Ontology(language="zh", slots={"导演": {"values": ["阿甲乙丙"]}})
    matcher = Matcher(list_entities(ontology), Tokenizer(ontology), abbreviations=True)
    assert matcher.find_spans(["乙", "丙", "拍的"]) == [(0, 1, 0, 0.75)]


def test_misspellings_inflections_and_parts_are_near():
    matcher, _ = build_matcher(["moderate", "asian oriental"])
    assert matcher.find_fuzzy_matches("moderately")[0] > 0.8
    assert 0.5 < matcher.find_fuzzy_matches("asian")[1] < matcher.find_fuzzy_matches("moderately")[0]
    assert matcher.find_fuzzy_matches("table") == {}
