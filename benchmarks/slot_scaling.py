"""The median latency of `chat.turn` for a trained fusion model, and with 200 slots: slot_scaling.py MODEL FILE

The reference MODEL is trained on WOZ: 3 slots, 7 requestable slots and the default encoder. Untrained weights would
make every slot look mentioned, so each added slot copies a trained slot's weights, and has 20 synthetic values. Both
models track each turn of FILE, in alternating order. Fails if the ratio of the medians is over 3.

A don't-care for a trained slot also applies to all of its copies, which raises the scaled model's `mean_filled_slots`.
"""

import json
import random
import statistics
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from edst_speed import measure_turn_seconds

from slotwise.common.hub import fetch_model_directory
from slotwise.common.serialization import SerializedModule
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.dialogue.ontology import Ontology
from slotwise.models.bundle import MODEL, WORDS
from slotwise.models.fusion.featurizer import MATCH_OFFSET
from slotwise.models.fusion.model import VALUE_EMBEDDINGS, VALUE_OFFSETS
from slotwise.models.tracker import load_model
from slotwise.registry.loading import load_bundle
from slotwise.text.pretrained import embed_phrases, get_default_encoder

SLOT_COUNT = 200
VALUES_PER_SLOT = 20
MAX_RATIO = 3
WARMUP_DIALOGUES = 10
# These tensors have the slots on axis 0.
PER_SLOT_PREFIXES = ("slots.output.", "slots.match_scale", "slots.prior_weight", "pointer.slot_output.")


def generate_names(count):
    rng, names = random.Random(0), {}  # a dict preserves the random order
    while len(names) < count:
        syllables = [rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(rng.randint(3, 4))]
        names["".join(syllables)] = None
    return list(names)


def add_synthetic_slots(bundle):
    """Returns a text-only bundle with `SLOT_COUNT` slots. Added slot `i` copies trained slot `i % trained_count`."""
    part, trained_slots = bundle.parts[MODEL], list(bundle.ontology.slots.values())
    trained_count = len(trained_slots)
    source_indices = np.arange(SLOT_COUNT) % trained_count
    added_sources = source_indices[trained_count:]
    names = np.reshape(generate_names(len(added_sources) * (1 + VALUES_PER_SLOT)), (len(added_sources), -1))
    slot_names, value_names = names[:, 0].tolist(), names[:, 1:]
    fields = bundle.ontology.model_dump()
    for name, values, source in zip(slot_names, value_names.tolist(), added_sources, strict=True):
        fields["slots"][name] = {"values": values, "multi": trained_slots[source].multi}

    tensors = {
        name: tensor[source_indices] if name.startswith(PER_SLOT_PREFIXES) else tensor
        for name, tensor in part.tensors.items()
    }
    # After MATCH_OFFSET, a pair of rows stands for each slot's values, each slot's name, and any requestable slot.
    features = tensors["feature_embeddings"]
    pair_indices = np.r_[source_indices, trained_count + source_indices, 2 * trained_count]
    match_rows = MATCH_OFFSET + (2 * pair_indices[:, None] + [0, 1]).ravel()
    tensors["feature_embeddings"] = np.concatenate([features[:MATCH_OFFSET], features[match_rows]])

    encoder_name = (
        bundle.parts[WORDS].assets.get("pretrained") or bundle.config["encoder"] or get_default_encoder(bundle.ontology)
    )
    embeddings = embed_phrases(fetch_model_directory(encoder_name), value_names.ravel().tolist())
    tensors[VALUE_EMBEDDINGS] = np.concatenate([tensors[VALUE_EMBEDDINGS], embeddings])
    # As in `slotwise extend`, a new value gets the mean offset of the trained slot's values.
    mean_offsets = np.stack([tensors[VALUE_OFFSETS][span].mean(0) for span in bundle.ontology.spans.values()])
    offsets = mean_offsets[added_sources].repeat(VALUES_PER_SLOT, 0)
    tensors[VALUE_OFFSETS] = np.concatenate([tensors[VALUE_OFFSETS], offsets])

    assets = part.assets | {"calibration": [part.assets["calibration"][source] for source in source_indices]}
    scaled_bundle = replace(bundle.select_parts([WORDS]), ontology=Ontology.model_validate(fields))
    return scaled_bundle.with_parts({MODEL: SerializedModule(assets, tensors)})


def measure_interleaved(trackers, dialogues):
    """Returns each tracker's median latency, and the mean number of slots that have a value after a turn."""
    durations, filled_counts = ({name: [] for name in trackers} for _ in range(2))
    order = list(trackers)
    for dialogue in dialogues:
        chats = {name: tracker.dialogue() for name, tracker in trackers.items()}
        for turn in dialogue.turns:
            for name in order:
                durations[name].append(measure_turn_seconds(chats[name], turn))
                filled_counts[name].append(len(chats[name].state.to_dict()))
            order.reverse()
    return {
        name: {
            "slots": len(tracker.ontology.slots),
            "values": tracker.ontology.value_count,
            "mean_filled_slots": round(statistics.mean(filled_counts[name]), 2),
            "ms_one_turn": round(1e3 * statistics.median(durations[name]), 3),
        }
        for name, tracker in trackers.items()
    }


def main(model, file):
    bundle = load_bundle(model)
    if bundle.kind != "fusion" or len(bundle.ontology.slots) >= SLOT_COUNT:
        sys.exit(f"{model}: MODEL must be a fusion model with fewer than {SLOT_COUNT} slots")
    bundle = bundle.select_parts([MODEL, WORDS])
    trackers = {"trained": load_model(bundle), "scaled": load_model(add_synthetic_slots(bundle))}
    dialogues = read_dialogues(Path(file), bundle.ontology, labels=False)
    measure_interleaved(trackers, dialogues[:WARMUP_DIALOGUES])
    results = measure_interleaved(trackers, dialogues)
    ratio = results["scaled"]["ms_one_turn"] / results["trained"]["ms_one_turn"]
    turn_count = sum(len(dialogue.turns) for dialogue in dialogues)
    print(json.dumps({"turns": turn_count, **results, "ratio": round(ratio, 2)}))
    sys.exit(ratio > MAX_RATIO)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
