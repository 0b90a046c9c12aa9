"""Small data and models that many tests share."""

import json
import random
import socket
import string
import subprocess
import sys
import time

import numpy as np

from slotwise.data.dataset import write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import DONT_CARE, SlotValue
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.dialogue.updates import Operation, apply_operation

FOODS = ["thai", "indian", "greek", "north american", "korean", "polish"]
AREAS = ["north", "south", "centre"]
TEST_WORDS = (
    "food area too please make it instead not somewhere in the any yes what is phone number give me address "
    "like first second third this thanks cuban siam"
)


def build_restaurant_ontology(multi=True):
    slots = {"food": {"values": FOODS, "multi": multi}, "area": {"values": AREAS, "synonyms": {"centre": ["downtown"]}}}
    return Ontology(slots=slots, requestable=["phone", "address"])


def build_restaurant_dialogue(name, rng, multi):
    state, turns = {}, []
    for _ in range(4):
        food, area, current = rng.choice(FOODS), rng.choice(AREAS), state.get("food", SlotValue())
        added = apply_operation(current, Operation.LIKE, food, multi=multi)
        confirm = [{"act": "confirm", "slot": "food", "value": food}]
        text, change, requested, acts = rng.choice(
            [
                (f"{food} food too please", {"food": added}, [], []),
                (f"make it {food} instead", {"food": apply_operation(current, Operation.LIKE, food)}, [], []),
                (f"not {food}", {"food": apply_operation(current, Operation.DISLIKE, food)}, [], []),
                (f"somewhere in the {area}", {"area": SlotValue((area,))}, [], []),
                ("any", {"area": DONT_CARE}, [], [{"act": "request", "slot": "area"}]),
                ("yes", {"food": added}, [], confirm),
                ("what is the phone number", {}, ["phone"], []),
                ("give me the address", {}, ["address"], []),
            ]
        )
        state = state | change
        turns.append(Turn(system={"acts": acts}, user={"text": text}, state=state, requested=requested))
    return Dialogue(id=name, turns=turns)


def write_restaurant_dataset(directory, multi=True):
    rng = random.Random(0)
    sizes = {"train": 200, "dev": 25, "test": 25}
    splits = {
        split: [build_restaurant_dialogue(f"{split}-{i}", rng, multi) for i in range(n)] for split, n in sizes.items()
    }
    return write_dataset(directory, build_restaurant_ontology(multi), splits)


def describe_product(food):
    return {"attributes": {"food": food}}


def build_pointing_dialogue(name, rng):
    state, turns, shown = {}, [], []
    for _ in range(4):
        row = [describe_product(food) for food in rng.sample(FOODS, 3)] if not shown or rng.random() < 0.6 else []
        shown, food, index = row or shown, rng.choice(FOODS), rng.randrange(3)
        text, uploads, liked = rng.choice(
            [
                (f"like the {('first', 'second', 'third')[index]}", [], shown[index]["attributes"]["food"]),
                ("like this", [describe_product(food)], food),
                (f"{food} please", [], food),
                ("thanks", [], None),
            ]
        )
        state = {"food": SlotValue((liked,))} if liked else state
        turns.append(Turn(system={"images": row}, user={"text": text, "images": uploads}, state=state))
    return Dialogue(id=name, turns=turns)


def write_pointing_dataset(directory):
    """Dialogues about products whose attributes are known, so that no image needs to be classified."""
    rng = random.Random(0)
    splits = {s: [build_pointing_dialogue(f"{s}-{i}", rng) for i in range(n)] for s, n in (("train", 300), ("dev", 25))}
    return write_dataset(directory, Ontology(slots={"food": {"values": FOODS}}), splits)


def write_vectors(path):
    """Nearly empty: other words get vectors of their own, which is all that these tests need."""
    rows = np.random.default_rng(0).normal(size=(2, 48))
    path.write_text("".join(f"{w} {' '.join(map(str, row))}\n" for w, row in zip(("¶", "§"), rows, strict=True)))
    return path


def write_encoder(directory, architecture="bert"):
    """An untrained encoder of two layers, with the words of the test datasets and every ASCII letter as its tokens."""
    import torch
    import transformers

    transformers.logging.disable_progress_bar()
    words = " ".join([*FOODS, *AREAS, TEST_WORDS]).split()
    characters = string.ascii_lowercase + string.digits + string.punctuation
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *characters, *(f"##{c}" for c in characters)]
    vocabulary = {piece: index for index, piece in enumerate(dict.fromkeys(pieces))}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(directory)
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "intermediate_size": 96, "num_hidden_layers": 2, "num_attention_heads": 4}
    if architecture == "distilbert":
        sizes = {"dim": 48, "hidden_dim": 96, "n_layers": 2, "n_heads": 4}
    tokens = {"pad_token_id": 0, "bos_token_id": 2, "cls_token_id": 2, "eos_token_id": 3, "sep_token_id": 3}
    config = transformers.AutoConfig.for_model(architecture, vocab_size=len(vocabulary), **sizes, **tokens)
    model = transformers.AutoModel.from_config(config)
    model.get_input_embeddings().weight.data *= 8  # they stay fixed, and trained positions would soon outweigh them
    model.save_pretrained(directory)
    return directory


def write_backbone(directory, architecture="resnet10t"):
    """An untrained CNN: quick, and the colour histograms still tell colours apart."""
    import timm
    import torch
    from safetensors.torch import save_file

    torch.manual_seed(0)
    network = timm.create_model(architecture)
    save_file(network.state_dict(), directory / "model.safetensors")
    (directory / "config.json").write_text(
        json.dumps({"architecture": architecture, "pretrained_cfg": network.pretrained_cfg})
    )
    return directory


def build_random_regions(seed, channels=16):
    from slotwise.vision.palette import PALETTE_SIZE
    from slotwise.vision.regions import Regions

    random = np.random.default_rng(seed)
    return Regions.from_features(
        random.standard_normal((81, channels)), random.integers(0, 256, (81, PALETTE_SIZE), np.uint8)
    )


def build_command(*arguments):
    return [sys.executable, "-m", "slotwise", *map(str, arguments)]


def run_command(*arguments, **options):
    return subprocess.run(build_command(*arguments), capture_output=True, text=True, timeout=300, **options)


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, timeout=90):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition was not met before the timeout"
        time.sleep(0.1)
    return result


def is_port_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
