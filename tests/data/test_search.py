import math
import re
from random import Random
from statistics import pstdev

import pandas as pd
import pytest

import slotwise
from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset
from slotwise.data.search import Catalog
from slotwise.data.search.loading import read_canonical_table, read_variant_table
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import SlotBelief, SlotValue, State
from slotwise.simulate.dataset import simulate
from tests.data.helpers import write_small_dataset

VALUES = {"colour": ["red", "blue", "green"], "type": ["dress", "shirt", "coat"], "size": ["s", "m", "l"]}
SLOTS = {
    "colour": {"values": VALUES["colour"], "multi": True},
    "type": {"values": VALUES["type"]},
    "size": {"values": VALUES["size"], "visual": False},
    "price": {"type": "number", "range": True},
    "delivery": {"type": "date", "range": True},
}
ONTOLOGY = Ontology(format=2, slots=SLOTS)
VARIANTS = """product_id,product_name,image,colour,type,size,price
a,Wrap dress,a-red.png,red,dress,s,80
a,Wrap dress,a-blue.png,blue,dress,m,60
b,Tea dress,b.png,Red,dress,m,120.00
c,Striped dress,,green|blue,dress,m,55
d,Plain dress,,n/a,dress,m,
e,Shirt,,red,shirt,m,20
f,Coat,,green,coat,m,200
"""


@pytest.fixture
def directory(tmp_path):
    (tmp_path / "ontology.json").write_text(ONTOLOGY.model_dump_json())
    (tmp_path / "variants.csv").write_text(VARIANTS)
    return tmp_path


@pytest.fixture
def catalog(directory):
    return slotwise.Catalog(directory)


def build_likes(**values):
    return {slot: {"like": [value]} for slot, value in values.items()}


def list_ids(result):
    return "".join(product.product_id for product in result.products)


def build_state(likes, image_slots=(), text_slots=(), product_id="b", requested=()):
    image = {"source": "system_image", "turn": 0, "index": 1, "product_id": product_id}
    evidence = dict.fromkeys(image_slots, image) | {slot: {"source": "user_text"} for slot in text_slots}
    beliefs = {slot: SlotBelief(SlotValue((value,)), evidence=evidence.get(slot)) for slot, value in likes.items()}
    return State(beliefs, requested, [image])


@pytest.mark.parametrize(
    ("state", "expected_ids"),
    [
        ({}, "abcdef"),
        (build_likes(colour="RED", size="m"), "be"),  # product a has red and m, but in different variants
        ({"colour": {"like": ["green", "blue"]}}, "caf"),
        ({"colour": {"dislike": ["blue", "green"]}}, "abed"),
        ({"colour": {"dont_care": True}} | build_likes(type="dress"), "abcd"),
        (build_likes(price="55..60"), "ac"),
        (build_likes(price="under 20"), "e"),
        ({"price": {"dislike": ["..100"]}}, "bfd"),
    ],
)
def test_search_returns_exact_matches(catalog, state, expected_ids):
    result = catalog.search(state)
    assert (list_ids(result), result.match_count, result.relaxed) == (expected_ids, len(expected_ids), ())


def test_match_describes_its_best_variant(catalog, directory):
    match, _ = catalog.search(build_likes(colour="blue")).products
    assert (match.name, match.image) == ("Wrap dress", directory / "a-blue.png")
    assert match.attributes == {"colour": ("blue",), "type": ("dress",), "size": ("m",), "price": ("60",)}
    expected_attributes = {"colour": "blue", "type": "dress"}
    assert match.image_input == {"image": str(match.image), "attributes": expected_attributes, "product_id": "a"}


def test_search_relaxes_the_type_last_and_ranks_by_distance(catalog):
    state = build_likes(colour="red", type="dress", price="..30")
    result = catalog.search(state)
    assert (list_ids(result), result.match_count, result.relaxed) == ("ab", 0, ("price",))
    result = catalog.search(state, keep=["Price"])
    assert (list_ids(result), result.relaxed) == ("e", ("type",))


def test_search_never_relaxes_dislikes(catalog):
    assert catalog.search({"type": {"dislike": VALUES["type"]}}) == ([], 0, (), ())


def test_slots_without_data_are_ignored(catalog):
    state = State({slot: SlotBelief(SlotValue(("2027-03-05",))) for slot in ("delivery", "taxi-day")})
    result = catalog.search(state, limit=2)
    assert (list_ids(result), result.match_count, result.ignored) == ("ab", 6, ("delivery", "taxi-day"))


def test_more_like_this_returns_neighbors(catalog):
    likes = {"colour": "red", "type": "dress"}
    result = catalog.search(build_state(likes, image_slots=likes))
    assert list_ids(result) == "acde"
    assert [product.relaxed for product in result.products] == [(), ("colour",), ("colour",), ("type",)]
    assert list_ids(catalog.search(build_state(likes | {"price": "..58"}, image_slots=likes))) == "ce"
    assert list_ids(catalog.search(build_state(likes, image_slots=likes, product_id=""))) == "abcde"
    assert list_ids(catalog.search({}, similar_to="b", limit=2)) == "ac"


def test_referenced_product_stays_in_a_question_or_a_modification(catalog):
    likes = {"colour": "blue", "type": "dress"}
    assert list_ids(catalog.search(build_state(likes, product_id="a", requested=["price"]))) == "ac"
    assert list_ids(catalog.search(build_state(likes, ["type"], ["colour"], product_id="a"))) == "ac"


def test_suggest_slot_selects_the_best_unanswered_slot(catalog):
    assert catalog.suggest_slot(build_likes(colour="red")) == "type"
    assert catalog.suggest_slot(build_likes(colour="red"), exclude=["type", "size"]) == "price"
    assert catalog.suggest_slot(build_likes(colour="green") | {"type": {"dont_care": True}}) == "price"
    assert catalog.suggest_slot(build_likes(type="coat")) is None
    assert catalog.count_values(build_likes(type="dress"), "colour") == {"red": 2, "blue": 2, "green": 1}
    assert catalog.count_values(build_likes(colour="red"), "price") == {"..80": 2, "120..": 1}


def test_suggest_slot_samples_a_periodic_catalog():
    indices = range(60_000)
    table = {"product_id": indices, "colour": [VALUES["colour"][i % 3] for i in indices]}
    table["type"] = [VALUES["type"][i % 2] for i in indices]
    assert Catalog.from_table(pd.DataFrame(table), ONTOLOGY).suggest_slot({}) == "colour"


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ({"state": build_likes(color="red")}, "did you mean 'colour'"),
        ({"state": {"colour": "red"}}, "write it as"),
        ({"state": build_likes(price="cheap")}, "not one unambiguous number"),
        ({"state": {}, "similar_to": "z"}, "not a product_id"),
        ({"state": {}, "limit": -1}, "limit is -1"),
    ],
)
def test_invalid_arguments_are_reported(catalog, arguments, expected_message):
    with pytest.raises(SlotwiseError, match=expected_message):
        catalog.search(**arguments)


def test_invalid_cell_is_reported_with_its_line(directory):
    (directory / "variants.csv").write_text(VARIANTS.replace("120.00", "ask us"))
    with pytest.raises(SlotwiseError, match=re.escape("variants.csv:4: 'ask us'")):
        Catalog(directory)


def test_empty_catalog_has_no_results(directory):
    (directory / "variants.csv").write_text("product_id,colour\n")
    catalog = Catalog(directory)
    assert (len(catalog), catalog.search({}).products, catalog.suggest_slot({})) == (0, [], None)


def test_format_1_catalog_is_searched_by_image(tmp_path):
    dataset = write_small_dataset(tmp_path / "shop", ["train"] * 6)
    [match] = Catalog(dataset.directory).search(build_likes(color="blue", type="shirt")).products
    assert (match.product_id, match.image) == ("images/4.png", tmp_path / "shop/images/4.png")


def test_simulated_dataset_keeps_the_variants(directory, catalog):
    copy = Catalog(simulate(directory, directory / "simulated", dialogues=3))
    assert copy.search({}).products[0].image.resolve() == directory / "a-red.png"
    assert [match.attributes for match in copy.search({}).products] == [
        m.attributes for m in catalog.search({}).products
    ]


def generate_case(rng):
    rows = [
        {slot: rng.sample(values, rng.choice([0, 1, 1, 1, 1, 2])) for slot, values in VALUES.items()}
        | {"price": [rng.randrange(1, 20)] * (rng.random() < 0.9), "product_id": str(rng.randrange(25))}
        for _ in range(rng.choice([3, 20, 150]))
    ]
    if rng.random() < 0.3:
        rows = [row | {"product_id": str(index)} for index, row in enumerate(rows)]
    rows[0] |= {slot: values[:1] for slot, values in VALUES.items()} | {"price": [7]}  # no column is empty
    state = {}
    for slot, values in VALUES.items():
        shuffled, like_count = rng.sample(values, 3), rng.choice([0, 1, 1, 2])
        state[slot] = SlotValue(tuple(shuffled[:like_count]), tuple(shuffled[2:] * (rng.random() < 0.3)))
    low = rng.randrange(1, 25)
    state["price"] = SlotValue(rng.choice([(), (f"..{low}",), (f"{low}..",), (f"{low}..{low + 2}",)]))
    return rows, {slot: SlotValue(dont_care=True) if rng.random() < 0.1 else value for slot, value in state.items()}


def score_row(row, state, price_scale):
    """The naive oracle. Returns the missed slots and the distance, or None for a row with a disliked value."""
    missed, distance = [], 0
    for slot, value in state.items():
        if set(value.dislike) & set(row[slot]):
            return None
        if value.like and slot == "price":
            low, high = value.like[0].split("..")
            gap = (
                max(float(low or "-inf") - row[slot][0], row[slot][0] - float(high or "inf"), 0) if row[slot] else None
            )
            distance += 1 if gap is None else gap / (gap + price_scale)
            missed += [slot] * (gap != 0)
        elif value.like:
            distance += len(set(value.like) - set(row[slot])) / len(value.like)
            missed += [slot] * set(value.like).isdisjoint(row[slot])
        elif value.dislike:
            distance += not row[slot]
    return tuple(missed), distance


def compute_remaining_count(rows, slot):
    product_count = len({row["product_id"] for row in rows})
    unknown_count = product_count - len({row["product_id"] for row in rows if row[slot]})
    counts = [len({row["product_id"] for row in rows if value in row[slot]}) for value in VALUES[slot]]
    if_known = sum(count * count / sum(counts) for count in counts if count)
    return ((product_count - unknown_count) * if_known + unknown_count * product_count) / product_count


@pytest.mark.parametrize("seed", range(8))
def test_search_and_suggest_slot_agree_with_a_naive_oracle(seed):
    rng = Random(seed)
    for _ in range(40):
        rows, state = generate_case(rng)
        table = {slot: ["|".join(map(str, row[slot])) for row in rows] for slot in state}
        catalog = Catalog.from_table(table | {"product_id": [row["product_id"] for row in rows]}, ONTOLOGY)
        result = catalog.search(state, limit := rng.choice([1, 2, 30]))

        price_scale = pstdev({price for row in rows for price in row["price"]}) or 1
        scored = [(*score, row) for row in rows if (score := score_row(row, state, price_scale))]
        relaxed = min(
            (missed for missed, _, _ in scored),
            key=lambda missed: ("type" in missed, len(missed), [slot in missed for slot in state]),
            default=(),
        )
        ranked = [row for missed, _, row in sorted(scored, key=lambda entry: round(entry[1], 9)) if missed == relaxed]
        expected_ids = list(dict.fromkeys(row["product_id"] for row in ranked))
        assert [product.product_id for product in result.products] == expected_ids[:limit]
        assert (result.relaxed, result.match_count) == (relaxed, 0 if relaxed else len(expected_ids))

        open_slots = [slot for slot in VALUES if ranked and not (state[slot].like or state[slot].dont_care)]
        remaining = {None: len(expected_ids)} | {slot: compute_remaining_count(ranked, slot) for slot in open_slots}
        assert math.isclose(remaining[catalog.suggest_slot(state, exclude=["price"])], min(remaining.values()))


@pytest.mark.parametrize(
    ("old", "new", "is_canonical"),
    [
        ("\n", "\r\n", True),
        (",", ";", False),
        (",", " , ", False),
        ("\nb,", "\n,,,,,,,\nb,", False),
        ("Coat", "'=Coat", True),
    ],
)
def test_fast_and_general_readers_agree(directory, old, new, is_canonical):
    text = VARIANTS.replace("\n", ",\n").replace("price,", "price,delivery").replace(old, new)
    (directory / "variants.csv").write_text(text)
    assert (read_canonical_table(directory / "variants.csv", list(SLOTS)) is not None) == is_canonical
    general = Catalog.from_table(read_variant_table(Dataset(directory)), ONTOLOGY)
    assert Catalog(directory).search({}) == general.search({})
    assert len(general) == 6
