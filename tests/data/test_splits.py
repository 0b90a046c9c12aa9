"""The expected assignments are those of release 0.2.0: a change would move users' data between splits."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from slotwise.data.catalog import Product
from slotwise.data.splits import compute_split_sizes, fill_missing_splits, split_groups, split_holdout, split_images


def list_held_out(splits):
    return {item: split for item, split in splits if split != "train"}


def test_split_groups_is_stable():
    assert list_held_out(split_groups([[index] for index in range(20)], str).items()) == {
        2: "dev",
        17: "dev",
        18: "test",
    }


def test_split_groups_fills_empty_splits_with_the_smallest_groups():
    splits = split_groups([["a", "a2", "a3"], ["b"], ["c"]], str)
    assert splits == {"a": "train", "a2": "train", "a3": "train", "b": "test", "c": "dev"}


def test_hold_out_is_stable():
    assert split_holdout(range(10), 0.3) == ([1, 2, 3, 4, 5, 7, 8], [0, 6, 9])
    assert split_holdout(["only"], 0) == (["only"], ["only"])


def test_fill_missing_splits_is_stable():
    catalog = fill_missing_splits([Product(Path(str(index)), {}) for index in range(20)])
    assert list_held_out((product.path.name, product.split) for product in catalog) == {
        "12": "dev",
        "13": "dev",
        "14": "test",
        "15": "test",
    }


def test_compute_split_sizes_fills_every_split():
    assert compute_split_sizes(3) == {"train": 1, "dev": 1, "test": 1}
    assert compute_split_sizes(4000) == {"train": 3200, "dev": 400, "test": 400}


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), min_size=1, max_size=25), st.randoms())
def test_split_images_keeps_groups_and_duplicates_together_in_any_order(products, random):
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        rows = [(directory / f"{index}.jpg", content, str(group)) for index, (content, group) in enumerate(products)]
        for path, content, _ in rows:
            path.write_text(str(content))
        splits = split_images(directory, {path: [group] for path, _, group in rows}, {})
        random.shuffle(rows)
        assert split_images(directory, {path: [group] for path, _, group in rows}, {}) == splits
    keys_and_splits = {(key, splits[path]) for path, *keys in rows for key in keys}
    assert len(keys_and_splits) == len(dict(keys_and_splits))
    assert "train" in splits.values()
