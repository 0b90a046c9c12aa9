"""Dense regions against the paper's crops, in accuracy and in locating a detail: region_modes.py DATA WORK

A mark of one of four shapes is drawn at a random position on each image of a subset, and becomes one more slot. The
label is the shape, never the position. A mark is located if the best region contains its center.
"""

import argparse
import json
import logging
import statistics
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from slotwise.common.device import move_to_device
from slotwise.data.dataset import Dataset, write_dataset
from slotwise.dialogue.ontology import Slot
from slotwise.evaluation.metrics import TaggingMetrics
from slotwise.jobs.extract import extract_features, locate_catalog_images
from slotwise.jobs.prepare import TrainingJob
from slotwise.jobs.train import prepare_job
from slotwise.models.mil.featurizer import featurize_regions
from slotwise.models.tracker import load_model
from slotwise.runtime.session import ray_runtime
from slotwise.training.loop import fit
from slotwise.training.recipes import resolve_config
from slotwise.vision.decode import decode_image

SIZES = {"train": 240, "dev": 20, "test": 100}
SIDE, RADIUS = 468, 36
MARKS = ("star", "ring", "cross", "triangle")
MODES = {
    "ResNet-50, crops": ("resnet50", ["regions=crops"]),
    "ResNet-50, dense": ("resnet50", []),
    "default, dense": (None, []),
}


def draw_mark(canvas, mark, x, y):
    if mark == "ring":
        canvas.circle((x, y), RADIUS, outline="magenta", width=RADIUS // 3)
    elif mark == "cross":
        for dx, dy in ((RADIUS, 0), (0, RADIUS)):
            canvas.line((x - dx, y - dy, x + dx, y + dy), "magenta", RADIUS // 3)
    else:
        radii = [1, 0.4] * 5 if mark == "star" else [1] * 3
        corners = (RADIUS * r * 1j ** (4 * i / len(radii) - 1) for i, r in enumerate(radii))
        canvas.polygon([(x + corner.real, y + corner.imag) for corner in corners], "magenta")


def create_marked_subset(source, work):
    """Returns the dataset, and each mark's center as fractions of the image's side."""
    rng, products, centers = np.random.default_rng(0), [], {}
    (work / "images").mkdir(parents=True, exist_ok=True)
    for split, size in SIZES.items():
        split_products = [product for product in source.catalog if product.split == split]
        for product in (split_products[i] for i in rng.permutation(len(split_products))[:size]):
            mark, center = MARKS[len(products) % len(MARKS)], rng.uniform(RADIUS, SIDE - RADIUS, 2)
            image = Image.fromarray(decode_image(product.path.read_bytes(), SIDE, str(product.path)))
            draw_mark(ImageDraw.Draw(image), mark, *center)
            image.save(path := work.resolve() / "images" / f"{len(products)}.png", compress_level=1)
            products.append(product._replace(path=path, attributes=product.attributes | {"mark": mark}))
            centers[path.name] = center / SIDE
    if not (work / "marked").exists():
        slots = source.ontology.slots | {"mark": Slot(values=list(MARKS))}
        write_dataset(work / "marked", type(source.ontology)(slots=slots), {}, products)
    return Dataset(work / "marked"), centers


def train_and_score(dataset, centers, config, seed):
    with prepare_job(TrainingJob([dataset], "mil", config, "marked")) as prepared:
        bundle = fit(prepared.data, prepared.data.initialize(config), seed)
    tagger = load_model(bundle.with_parts(prepared.parts))
    extraction = extract_features(locate_catalog_images(dataset), config)
    store, keys = extraction.store, extraction.keys
    products = [product for product in dataset.catalog if product.split == "test"]
    features = dict(store.read(store.find_shards(keys[product.path] for product in products)))
    boxes = np.array([tagger.backbone.layout.get_box(region) for region in range(81)])
    is_located, chance_levels, predictions = [], [], []
    for product in products:
        regions, center = features[keys[product.path]], centers[product.path.name]
        value_index = dataset.ontology.spans["mark"].start + MARKS.index(product.attributes["mark"])
        contains_mark = ((boxes[:, :2] <= center) & (center <= boxes[:, 2:])).all(1)
        is_located.append(contains_mark[compute_region_logits(tagger, regions)[:, value_index].argmax()])
        chance_levels.append(contains_mark.mean())
        predictions.append((product.attributes, tagger.predict_probabilities([regions])[0]))
    scores = TaggingMetrics.from_probabilities(dataset.ontology, predictions).compute_scores()
    return {
        "own slots": statistics.mean(scores[f"slot/{slot}"] for slot in dataset.ontology.slots if slot != "mark"),
        "mark": scores["slot/mark"],
        "located": 100 * np.mean(is_located),
        "by chance": 100 * np.mean(chance_levels),
    }


def compute_region_logits(tagger, regions):
    batch = move_to_device(featurize_regions([regions]), "cpu")
    return tagger.model.compute_region_logits(tagger.model.standardize(batch))[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    logging.getLogger("slotwise").setLevel(logging.ERROR)
    dataset, centers = create_marked_subset(Dataset(arguments.data), arguments.work)
    with ray_runtime():
        for name, (recipe, settings) in MODES.items():
            config = resolve_config("mil", recipe, [*settings, "copies=0", "abstain=0", "batch_size=8", "patience=20"])
            runs = [train_and_score(dataset, centers, config, seed) for seed in range(3)]
            columns = {key: [run[key] for run in runs] for key in runs[0]}
            summary = {key: f"{np.mean(values):.1f} ± {np.std(values, ddof=1):.1f}" for key, values in columns.items()}
            print(name, json.dumps(summary, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
