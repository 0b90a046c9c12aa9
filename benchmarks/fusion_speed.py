"""A trained fusion model's speed from raw text to state, compared with eager fp32: fusion_speed.py MODEL FILE

The baseline is the same encoder in Hugging Face's transformers, with its tokenizer, on the same texts and with no
heads. Fails if the speedup for one turn is under 4, or if int8 lowers joint goal by over 0.3 points.
"""

import json
import statistics
import sys
from dataclasses import replace
from pathlib import Path

import torch
from edst_speed import get_peak_memory_mb, measure_median_turn_ms, measure_seconds

from slotwise.common.hub import fetch_model_directory
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.evaluation.metrics import TrackingMetrics
from slotwise.models.tracker import load_model
from slotwise.registry.loading import load_bundle
from slotwise.text.pretrained import get_default_encoder

MIN_SPEEDUP = 4
MAX_JOINT_GOAL_LOSS = 0.3
LONG_DIALOGUE_TURNS = 1000
BASELINE_BATCH_SIZE = 32


@torch.inference_mode()
def measure_eager_baseline(encoder_name, turns):
    """Returns the median latency of one turn, and the throughput in length-sorted batches."""
    import transformers  # after the tracker's peak memory has been read

    directory = fetch_model_directory(encoder_name)
    tokenizer = transformers.AutoTokenizer.from_pretrained(directory)
    encoder = transformers.AutoModel.from_pretrained(directory, attn_implementation="eager").eval()
    text_pairs = [
        (" ".join([*(f"{act.slot} {act.value or ''}" for act in turn.system.acts), turn.system.text]), turn.user.text)
        for turn in turns
    ]

    def encode_batch(batch):
        encoder(**tokenizer(batch, padding=True, return_tensors="pt"))

    turn_seconds = statistics.median(measure_seconds(encode_batch, [pair]) for pair in text_pairs[:400])
    text_pairs.sort(key=lambda pair: len("".join(pair)))
    batches = [text_pairs[start : start + BASELINE_BATCH_SIZE] for start in range(0, len(turns), BASELINE_BATCH_SIZE)]
    batch_seconds = sum(measure_seconds(encode_batch, batch) for batch in batches)
    return {"eager_ms_one_turn": 1e3 * turn_seconds, "eager_turns_per_second": len(turns) / batch_seconds}


def measure_latency_growth(tracker, turn):
    """Returns the latency of `turn` at the end of a long dialogue, divided by its latency at the start."""
    chat = tracker.dialogue()
    durations = [
        measure_seconds(chat.turn, turn.user.text, system=turn.system.text) for _ in range(LONG_DIALOGUE_TURNS)
    ]
    return statistics.median(durations[-100:]) / statistics.median(durations[:100])


def main(model, file):
    bundle = load_bundle(model)
    tracker, float_tracker = (
        load_model(replace(bundle, config=bundle.config | {"precision": precision})) for precision in ("int8", "float")
    )
    dialogues = read_dialogues(Path(file), tracker.ontology)
    turns = [turn for dialogue in dialogues for turn in dialogue.turns]
    results = {"turns": len(turns), "first_pass_ms_one_turn": measure_median_turn_ms(tracker, dialogues[:100])}
    results["ms_one_turn"] = measure_median_turn_ms(tracker, dialogues[100:200] or dialogues)
    batch_seconds = statistics.median(measure_seconds(tracker.track, dialogues) for _ in range(3))
    results["turns_per_second"] = len(turns) / batch_seconds
    results["late_over_early"] = measure_latency_growth(tracker, turns[1])
    results["peak_mb"] = get_peak_memory_mb()
    results["float_ms_one_turn"] = measure_median_turn_ms(float_tracker, dialogues[:100])
    batched_states = tracker.track(dialogues)
    results["changed_by_batching"] = sum(
        tracker.track([dialogue]) != [states] for dialogue, states in zip(dialogues, batched_states, strict=True)
    )
    for precision, states in (("int8", batched_states), ("float", float_tracker.track(dialogues))):
        scores = TrackingMetrics.from_states(dialogues, states).compute_scores()
        results[f"{precision}_joint_goal"] = scores["joint_goal"]
    results |= measure_eager_baseline(bundle.config["encoder"] or get_default_encoder(bundle.ontology), turns)
    results["ratio"] = results["eager_ms_one_turn"] / results["ms_one_turn"]
    print(json.dumps({name: round(value, 2) for name, value in results.items()}))
    joint_goal_loss = results["float_joint_goal"] - results["int8_joint_goal"]
    sys.exit(results["ratio"] < MIN_SPEEDUP or joint_goal_loss > MAX_JOINT_GOAL_LOSS)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
