from random import Random

import pytest

from slotwise.formats.rasa.examples import parse_example

DOMAIN = """
version: "3.1"
intents: [greet, order, {travel: {use_entities: []}}]
entities: [size, topping, number, time, {city: {roles: [from, to]}}]
slots:
  size:
    type: categorical
    values: [small, Large, no, __other__]
    mappings: [{type: from_entity, entity: size, not_intent: complain}]
  toppings: {type: list, mappings: [{type: from_entity, entity: topping}]}
  origin: &place {type: text, mappings: [{type: from_entity, entity: city, role: from}]}
  destination:
    <<: *place
    mappings: [{type: from_entity, entity: city, role: to, group: null}]
  count: {type: float, mappings: [{type: from_entity, entity: number}]}
  travel_date: {type: any, mappings: [{type: from_entity, entity: time}]}
  takeaway:
    type: bool
    mappings:
    - {type: from_intent, intent: takeaway, value: True}
    - {type: from_intent, intent: greet, value: false, conditions: [{active_loop: order_form}]}
  balance: {type: float, mappings: [{type: custom}]}
responses:
  utter_ask_order_form_size: [{text: "Which size?"}]
  utter_ask_toppings: [{text: "What goes on your {size} pizza?"}]
forms:
  order_form:
    required_slots: [size]
"""
TABLES = """
- synonym: Large
  examples: |
    - big
- synonym: New York
  examples: |
    - NYC
- lookup: city
  examples: |
    - Oslo
    - NYC
- regex: zip
  examples: |
    - [0-9]{5}
"""


def build_nlu(intent, *examples):
    return f"nlu:\n- intent: {intent}\n  examples: |\n" + "".join(f"    - {example}\n" for example in examples)


@pytest.fixture
def import_example(write_files, run_import):
    def import_example(markup, intent="order", domain=DOMAIN):
        source = write_files({"domain.yml": domain, "data/nlu.yml": build_nlu(intent, markup) + TABLES})
        report, ontology, splits = run_import("rasa", source)
        return report, ontology, splits["train"][0].turns[0]

    return import_example


def test_domain_becomes_ontology(import_example):
    report, ontology, turn = import_example('to [Rome]{"entity": "city", "role": "to"}', "faq/trips")
    slots = ontology.slots
    assert {name: slot.type for name, slot in slots.items()} == {
        "size": "categorical",
        "toppings": "text",
        "origin": "text",
        "destination": "text",
        "count": "number",
        "travel_date": "date",
        "takeaway": "boolean",
    }
    assert (slots["size"].values, slots["size"].synonyms) == (["small", "Large", "no"], {"Large": ["big"]})
    assert (slots["size"].description, slots["toppings"].description) == ("Which size?", "")
    assert [name for name, slot in slots.items() if slot.multi] == ["toppings"]
    assert (slots["origin"].values, slots["destination"].values) == (["New York", "Oslo"], ["New York", "Oslo", "Rome"])
    assert list(ontology.services["assistant"].intents) == ["greet", "order", "travel", "faq"]
    assert (turn.user.text, turn.intents) == ("to Rome", {"assistant": "faq"})
    assert report.warnings == {"slots that only actions set, dropped": 1, "regular expressions, dropped": 1}


@pytest.mark.parametrize(
    ("intent", "markup", "expected"),
    [
        ("greet", "hello [there]", {}),
        ("order", "a [BIG](size) pizza", {"size": ("Large",)}),
        ("order", "a [tiny](size:small) pizza", {"size": ("small",)}),
        ("order", "[ham](topping) and [olives](topping)", {"toppings": ("ham", "olives")}),
        ("order", '[small]{"entity": "size", "group": 1}', {"size": ("small",)}),
        ("order", '[two]{"entity": "number", "value": 2} of them', {"count": ("2",)}),
        ("order", "for [tomorrow](time)", {"travel_date": ("2027-01-05",)}),
        ("order", '[small][{"entity": "size"}, {"entity": "topping"}]', {"size": ("small",), "toppings": ("small",)}),
        ("travel", 'from [NYC]{"entity": "city", "role": "from"}', {"origin": ("New York",)}),
        ("travel", "near [Rome](city)", {}),
        ("complain", "too [small](size)", {}),
        ("takeaway", "to go", {"takeaway": ("true",)}),
        ("order", "[small](size) and [large](size)", None),
        ("order", "[several](number)", None),
        ("order", "3 pizzas", None),
    ],
)
def test_annotations_become_state(import_example, intent, markup, expected):
    report, _, turn = import_example(markup, intent)
    assert (turn.state and {slot: value.like for slot, value in turn.state.items()}) == expected
    assert any("unlabelled" in warning for warning in report.warnings) == (expected is None)


def test_synonym_of_text_slot_is_accepted_spelling(import_example):
    _, _, turn = import_example('[NYC]{"entity": "city", "role": "to"}')
    assert turn.spellings == {"destination": ["New York", "NYC"]}


def test_entity_of_several_slots_leaves_turn_unlabelled(import_example):
    report, _, turn = import_example(
        "[Rome](city)", domain=DOMAIN.replace(", role: from", "").replace(", role: to", "")
    )
    assert turn.state is None
    assert report.warnings["turns left unlabelled, as the entity 'city' fits several slots"] == 1


@pytest.mark.parametrize("form", ["{food: MAPPINGS}", "{required_slots: {food: MAPPINGS}}"])
def test_rasa_2_fills_slots_by_name_and_by_form_mapping(import_example, form):
    form = form.replace("MAPPINGS", "[{type: from_entity, entity: cuisine}]")
    domain = f"slots:\n  city: {{type: text}}\n  food: {{type: unfeaturized}}\nforms:\n  booking: {form}\n"
    _, _, turn = import_example(
        '[thai](cuisine) in [Oslo](city) for [Ann]{"entity": "name", "role": "guest"}', "x", domain
    )
    assert {slot: value.like[0] for slot, value in turn.state.items()} == {
        "food": "thai",
        "city": "Oslo",
        "name_guest": "Ann",
    }


def test_test_examples_enter_neither_training_nor_ontology(write_files, run_import):
    examples = [f"with [topping {letter}](topping)" for letter in "abcdefghijklmnopqrst"]
    examples[0] = "with [porcini](topping:mushroom)"
    files = {
        "domain/main.yml": DOMAIN,
        "data/nlu.yml": build_nlu("order", *examples),
        "train_test_split/test_data.yml": build_nlu("order", examples[0]),
    }
    _, ontology, splits = run_import("rasa", write_files(files))
    assert [dialogue.turns[0].user.text for dialogue in splits["test"]] == ["with porcini"]
    assert len(splits["train"]) + len(splits["dev"]) == 19
    assert len(ontology.slots["toppings"].values) == len(splits["train"])
    assert "porcini" not in ontology.model_dump_json()


def test_project_with_only_flows_gives_ontology(write_files, run_import):
    flows = (
        "flows:\n  pay:\n    steps:\n    - next:\n      - else:\n        - {collect: amount, description: The sum}\n"
    )
    files = {
        "domain.yml": "slots:\n  amount: {type: float}\n  total: {type: float}\n",
        "data/flows.yml": flows,
        "config.yml": "language: de\n",
        "chart/service.yaml": "{{ if .Values }}\n",
        ".venv/domain.yml": DOMAIN,
    }
    report, ontology, splits = run_import("rasa", write_files(files))
    assert {name: slot.description for name, slot in ontology.slots.items()} == {"amount": "The sum"}
    assert (ontology.language, ontology.services, splits) == ("de", {}, {})
    assert "only the ontology" in report.format_summary()


def test_examples_may_be_list_with_metadata(write_files, run_import):
    nlu = "\ufeffnlu:\r\n- intent: order\r\n  examples:\r\n"
    nlu += "  - text: |\r\n      a [small](size)\r\n    metadata: {a: b}\r\n"
    _, _, splits = run_import("rasa", write_files({"NLU.YAML": nlu}))
    assert splits["train"][0].turns[0].user.text == "a small"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"nlu.yml": build_nlu("order", "hi", '[a]{"entity": size}')}, "nlu.yml:5: the annotation"),
        ({"nlu.yml": build_nlu("order", '[a]{"entity": "size"')}, "nlu.yml:4: the annotation"),
        ({"nlu.yml": build_nlu("order", "a" * 4001)}, "nlu.yml:4: an example has 4,001 characters"),
        ({"domain.yml": "slots:\n  a: [\n"}, "domain.yml:3: not valid YAML"),
        ({"domain.yml": "slots: [a]\n"}, "domain.yml: slots"),
        ({"domain.yml": DOMAIN.encode("utf-16")}, "not UTF-8"),
        ({"data/nlu.md": "## intent:greet\n- hi\n"}, "YAML format of Rasa 2 or 3"),
    ],
)
def test_invalid_project_is_reported(write_files, get_import_error, files, expected):
    assert expected in get_import_error("rasa", write_files(files))


def test_carriage_returns_and_custom_slot_type_are_read(import_example):
    domain = DOMAIN.replace("type: list", "type: addons.Basket").replace("\n", "\r")
    report, ontology, _ = import_example("hi", domain=domain)
    assert ontology.slots["toppings"].type == "text"
    assert report.warnings["slots of the unknown type 'addons.Basket', read as 'any'"] == 1


def test_source_must_be_directory(write_files, get_import_error):
    assert "not a directory" in get_import_error("rasa", write_files({"domain.yml": DOMAIN}) / "domain.yml")


def test_annotation_spans_index_plain_text():
    rng = Random(0)
    for _ in range(200):
        words = rng.choices(["a", "né", "(b)", "c:d", "😀"], k=rng.randint(1, 6))
        forms = rng.choices(["{}", "[{}](x)", "[{}](x:y)", '[{}]{{"entity": "x"}}'], k=len(words))
        example = parse_example(" ".join(map(str.format, forms, words)), "intent")
        assert example.text == " ".join(words)
        expected = [word for word, form in zip(words, forms, strict=True) if form != "{}"]
        assert [example.text[annotation.start : annotation.end] for annotation in example.annotations] == expected
