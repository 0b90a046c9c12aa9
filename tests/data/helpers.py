"""Builders of small datasets. Their images are 8 × 8 pixels."""

import json

import typer
from PIL import Image
from typer.testing import CliRunner

from slotwise.cli.check import check
from slotwise.data.catalog import Product
from slotwise.data.dataset import Dataset, write_dataset
from slotwise.dialogue.ontology import Ontology

COLORS = ["red", "blue", "green"]
TYPES = ["shirt", "dress"]
ONTOLOGY = Ontology(slots={"color": {"values": COLORS, "multi": True}, "type": {"values": TYPES}})
LIKES_RED = {"color": {"like": ["red"]}}


def run_check(*arguments):
    app = typer.Typer()
    app.command()(check)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def build_line(dialogue_id, text="a red dress please, if you have one of those", images=(), **turn_fields):
    turn = {"user": {"text": text, "images": images}, "state": LIKES_RED} | turn_fields
    return json.dumps({"id": dialogue_id, "turns": [turn]})


def write_small_dataset(directory, splits=(), **lines_by_split):
    """Writes a catalog with one product for each of `splits`, and a dialogue file for each keyword argument."""
    products = [
        Product(directory / "images" / f"{index}.png", {"color": COLORS[index % 3], "type": TYPES[index % 2]}, split)
        for index, split in enumerate(splits)
    ]
    dataset = write_dataset(directory, ONTOLOGY, {}, products)
    (directory / "images").mkdir()
    for index, product in enumerate(products):
        Image.new("RGB", (8, 8), (index, 0, 0)).save(product.path)
    for split, lines in lines_by_split.items():
        dataset.get_split_path(split).write_text("\n".join(lines), encoding="utf-8")
    return dataset


def write_dialogues(directory, ontology, *dialogues, catalog=None):
    """Each of `dialogues` is a list of turns."""
    directory.mkdir()
    (directory / "ontology.json").write_text(json.dumps(ontology))
    lines = [json.dumps({"id": str(index), "turns": turns}) + "\n" for index, turns in enumerate(dialogues)]
    (directory / "train.jsonl").write_text("".join(lines))
    if catalog:
        (directory / "catalog.csv").write_text(catalog)
    return Dataset(directory)
