"""All dataset splitting. Every function is deterministic and independent of the user's seed.

- `split_groups` assigns related items to train, dev or test by a hash, so that no content leaks between splits.
- `split_round_robin` assigns items by their index.
- `fill_missing_splits` samples the splits that a catalog lacks.
- `split_holdout` samples a dev set from training items.
- `compute_split_sizes` divides a number of items that are yet to be generated.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import Random

from slotwise.data.catalog import SPLITS, Product
from slotwise.data.dataset import compute_file_digest
from slotwise.dialogue.ontology import normalize_text

SPLIT_ALIASES = {"train": "train", **dict.fromkeys(("dev", "val", "valid", "validation"), "dev"), "test": "test"}
HELD_OUT_FRACTION = 0.1  # for each of dev and test
HASH_BUCKETS = ("test", "dev", *["train"] * 8)


def compute_split_sizes(total: int, held_out_count: int | None = None) -> dict[str, int]:
    """`held_out_count` is the size of dev and of test: by default a tenth of `total`, and at least 1."""
    if held_out_count is None:
        held_out_count = max(round(total * HELD_OUT_FRACTION), 1)
    return {"train": total - 2 * held_out_count, "dev": held_out_count, "test": held_out_count}


def split_holdout[Item](items: Sequence[Item], fraction: float) -> tuple[list[Item], list[Item]]:
    """Returns (train, dev), each in the order of `items`. A `fraction` of 0 means a tenth. A single item is in both."""
    dev_size = max(1, int(len(items) * (fraction or HELD_OUT_FRACTION)))
    dev_indices = set(Random(0).sample(range(len(items)), dev_size))
    dev = [items[index] for index in sorted(dev_indices)]
    return [item for index, item in enumerate(items) if index not in dev_indices] or dev, dev


def split_round_robin[Item](items: Sequence[Item], pattern: Sequence[str]) -> dict[str, list[Item]]:
    """Assigns `items` to the splits in `pattern`, cyclically, so that their order affects every split equally."""
    splits: dict[str, list[Item]] = {}
    for item, split in zip(items, cycle(pattern)):
        splits.setdefault(split, []).append(item)
    return splits


def fill_missing_splits(catalog: Sequence[Product]) -> list[Product]:
    """Returns `catalog` with each image path in one split only. A missing split is sampled from the largest."""
    splits = {product.path: product.split for product in catalog}
    for missing in SPLITS:
        if not splits or missing in splits.values():
            continue
        [(largest, size)] = Counter(splits.values()).most_common(1)
        fraction = 1 - 2 * HELD_OUT_FRACTION if missing == "train" else HELD_OUT_FRACTION
        count = min(max(round(size * fraction), 1), size - 1)
        candidates = [path for path, split in splits.items() if split == largest]
        splits |= dict.fromkeys(Random(0).sample(candidates, count), missing)
    return [product._replace(split=splits[product.path]) for product in catalog]


def split_groups[Item](groups: Sequence[Sequence[Item]], get_name: Callable[[Item], str]) -> dict[Item, str]:
    """Assigns each group to a split, 80/10/10, by the hash of its first item's name.

    Adding or reordering groups does not move the others, except for the smallest group, which fills an empty split.
    """
    digests = [hashlib.sha256(normalize_text(get_name(group[0])).encode(errors="replace")).digest() for group in groups]
    splits = [HASH_BUCKETS[int.from_bytes(digest) % len(HASH_BUCKETS)] for digest in digests]
    for missing in SPLITS:
        if not splits or missing in splits:
            continue
        [(largest, group_count)] = Counter(splits).most_common(1)
        if group_count > 1 or missing == "train":
            candidates = [index for index, split in enumerate(splits) if split == largest]
            splits[min(candidates, key=lambda index: (len(groups[index]), digests[index]))] = missing
    return {item: split for group, split in zip(groups, splits, strict=True) for item in group}


def split_images(
    directory: Path, group_names: Mapping[Path, Collection[str]], declared_splits: Mapping[Path, str]
) -> dict[Path, str]:
    """Assigns each image of `group_names` to a split. Images with equal content or a common group name share one.

    If there are `declared_splits`, related images take the earliest split that is declared for one of them, or train.
    Otherwise, splits are hashed from the paths relative to `directory`.
    """
    originals = find_duplicate_files(group_names)
    groups = find_connected_components(
        {path: [*names, originals.get(path, path)] for path, names in group_names.items()}
    )
    if not declared_splits:
        return split_groups(groups, lambda path: path.relative_to(directory, walk_up=True).with_suffix("").as_posix())
    splits: dict[Path, str] = {}
    for group in groups:
        declared = (declared_splits[path] for path in group if path in declared_splits)
        splits |= dict.fromkeys(group, min(declared, key=SPLITS.index, default="train"))
    return splits


def find_connected_components[Item](keys_by_item: Mapping[Item, Sequence[Hashable]]) -> list[list[Item]]:
    """Groups the items that are connected through shared keys. Each group starts with its lowest item by `str`."""
    items_by_key: dict[Hashable, list[Item]] = defaultdict(list)
    for item, keys in keys_by_item.items():
        for key in dict.fromkeys(keys):
            items_by_key[key].append(item)
    components, visited = [], set()
    for root in sorted(keys_by_item, key=str):
        if root in visited:
            continue
        component = [root]
        visited.add(root)
        for item in component:  # breadth-first search: `component` is also the queue
            for key in keys_by_item[item]:
                neighbors = [other for other in items_by_key.pop(key, ()) if other not in visited]
                component += neighbors
                visited.update(neighbors)
        components.append(component)
    return components


def find_duplicate_files(paths: Collection[Path]) -> dict[Path, Path]:
    """Maps each readable file to the first file, by path, with the same content."""
    paths_by_size: dict[int, list[Path]] = defaultdict(list)
    for path in sorted(paths, key=str):
        with suppress(OSError):
            paths_by_size[path.stat().st_size].append(path)
    originals = {}
    for candidates in paths_by_size.values():
        first_by_digest: dict[str, Path] = {}
        for path in candidates:
            with suppress(OSError):
                digest = compute_file_digest(path) if len(candidates) > 1 else ""  # a unique size needs no hash
                originals[path] = first_by_digest.setdefault(digest, path)
    return originals
