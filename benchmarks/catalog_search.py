"""`Catalog.search` beside pandas, on generated variants (default: 1,000,000): catalog_search.py [ROWS]

The baseline has categorical columns and integer product codes, and is fully vectorized. Both must return the same
products. Prints the median CPU time of each query; both sides use one thread.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from slotwise import Catalog
from slotwise.dialogue.ontology import Ontology

VALUE_COUNTS = {"type": 60, "gender": 3, "colour": 30, "material": 20, "brand": 800, "size": 8}
VARIANTS_PER_PRODUCT, LIMIT, REPETITIONS = 4, 10, 9
TYPICAL = {"type": {"like": ["type1"]}, "colour": {"dislike": ["colour0", "colour2"]}, "price": {"like": ["..50"]}}
QUERIES = {
    "empty state": {},
    "one dislike": {"colour": {"dislike": ["colour0"]}},
    "type, dislikes, price": TYPICAL,
    "seven slots, no match": {slot: {"like": [f"{slot}2"]} for slot in VALUE_COUNTS} | {"price": {"like": ["..5"]}},
    "price only, no match": {"price": {"like": ["..0.01"]}},
}


def generate_frame(row_count):
    rng, products = np.random.default_rng(0), np.arange(row_count) // VARIANTS_PER_PRODUCT
    columns = {"product_id": pd.Categorical(products.astype(str))}
    for slot, value_count in VALUE_COUNTS.items():
        weights = 1 / np.arange(1, value_count + 1)
        codes = rng.choice(value_count, row_count, p=weights / weights.sum())
        codes = codes if slot in ("colour", "size") else codes[products]
        columns[slot] = pd.Categorical.from_codes(codes, [f"{slot}{index}" for index in range(value_count)])
    return pd.DataFrame(columns | {"price": rng.lognormal(4, 0.8, row_count).round(2)[products]})


def search_with_pandas(frame, state):
    """Returns the product ids and the match count. Handles the queries above: one like a slot, and an upper limit."""
    is_allowed, costs, limit = np.ones(len(frame), bool), np.zeros(len(frame), np.int32), None
    for index, slot in enumerate(reversed([*VALUE_COUNTS, "price"])):
        value = state.get(slot, {})
        if "dislike" in value:
            is_allowed &= ~frame[slot].isin(value["dislike"]).to_numpy()
        if "like" in value:
            limit = float(value["like"][0][2:]) if slot == "price" else limit
            is_missed = frame[slot] > limit if slot == "price" else frame[slot] != value["like"][0]
            costs += is_missed.to_numpy() * np.int32((slot in ("type", "gender")) * 2**16 + 2**8 + 2**index)
    best_cost = costs[is_allowed].min()
    best = frame.loc[is_allowed & (costs == best_cost), ["product_id", "price"]]
    match_count = 0 if best_cost else best["product_id"].nunique()
    row_limit = LIMIT * VARIANTS_PER_PRODUCT
    best = best.nsmallest(row_limit, "price") if best_cost & 1 else best.head(row_limit)
    return best["product_id"].drop_duplicates().head(LIMIT).tolist(), match_count


def measure_milliseconds(function, *arguments, **options):
    durations = []
    for _ in range(REPETITIONS):
        start_time = time.process_time()
        function(*arguments, **options)
        durations.append(time.process_time() - start_time)
    return 1e3 * statistics.median(durations)


def main(row_count="1000000"):
    frame = generate_frame(int(row_count))
    slots = {slot: {"values": list(frame[slot].cat.categories)} for slot in VALUE_COUNTS}
    ontology = Ontology(format=2, slots=slots | {"price": {"type": "number", "range": True}})
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "ontology.json").write_text(ontology.model_dump_json())
        columns = ["product_id", "product_name", "image", *ontology.slots]
        frame.assign(product_name="A product", image="a.jpg")[columns].to_csv(
            Path(directory, "variants.csv"), index=False
        )
        start_time = time.process_time()
        catalog = Catalog(directory)
    print(f"{len(frame):,} rows of {len(catalog):,} products, loaded in {time.process_time() - start_time:.1f} s")
    print(f"{'query':<24}{'search':>10}{'pandas':>10}{'ratio':>7}{'suggest_slot':>14}")
    for name, state in QUERIES.items():
        result = catalog.search(state, LIMIT)
        actual = [product.product_id for product in result.products], result.match_count
        assert actual == search_with_pandas(frame, state), name
        own, baseline = (
            measure_milliseconds(catalog.search, state),
            measure_milliseconds(search_with_pandas, frame, state),
        )
        suggestion = measure_milliseconds(catalog.suggest_slot, state)
        print(f"{name:<24}{own:>7.1f} ms{baseline:>7.1f} ms{baseline / own:>7.1f}{suggestion:>11.1f} ms")
    for name, state in (("similar_to, empty state", {}), ("similar_to, with a state", TYPICAL)):
        print(f"{name:<24}{measure_milliseconds(catalog.search, state, similar_to='7'):>7.1f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
