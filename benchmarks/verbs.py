"""Times each command and Python call that needs no Ray, at two input sizes a factor of 10 apart: verbs.py MODEL WORK

MODEL is a fusion bundle of WOZ or another text dataset. Inputs are generated. Fails if any time grows over 12-fold.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import slotwise
from slotwise.data.dataset import write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.simulate.shop import draw_shop


def time_call(function):
    start_time = time.perf_counter()
    function()
    return time.perf_counter() - start_time


def time_command(*arguments):
    command = [sys.executable, "-m", "slotwise", *map(str, arguments)]
    return time_call(lambda: subprocess.run(command, check=True, capture_output=True))


def generate_words(count):
    rng = Random(count)
    return sorted({"".join(rng.choice("bdklmnrst") + rng.choice("aeiou") for _ in range(4)) for _ in range(count)})


def measure_at_scale(scale, model, work_directory):
    work_directory.mkdir(parents=True)
    tracker, shop, times = slotwise.load(model), draw_shop(work_directory / "drawn", 200 * scale), {}
    times["import catalog (images)"] = time_command("import", "catalog", shop.catalog_file, work_directory / "shop")
    times["check (images)"] = time_command("check", work_directory / "shop")
    for dimension, slots in (
        ("values", {"thing": {"values": generate_words(500 * scale)}}),
        (
            "slots",
            {name: {"values": generate_words(10 + index)} for index, name in enumerate(generate_words(5 * scale))},
        ),
    ):
        write_dataset(work_directory / dimension, Ontology(slots=slots), {})
        times[f"simulate ({dimension})"] = time_command(
            "simulate", work_directory / dimension, work_directory / f"{dimension}-out", "--dialogues", 200
        )
        times[f"check ({dimension})"] = time_command("check", work_directory / f"{dimension}-out")
    write_dataset(work_directory / "own", tracker.ontology, {})
    times["simulate (turns)"] = time_command(
        "simulate", work_directory / "own", data := work_directory / "turns", "--dialogues", 400 * scale
    )
    times["check (turns)"] = time_command("check", data)
    times["track (turns)"] = time_command("track", model, data / "test.jsonl")
    times["evaluate --report (turns)"] = time_command(
        "evaluate", model, data, "--report", work_directory / "report.html"
    )
    times["tracker.track (turns)"] = time_call(lambda: tracker.track(data / "dev.jsonl"))
    slot, text = next(iter(tracker.ontology.slots)), " ".join(generate_words(40 * scale))
    times["chat.turn (characters)"] = time_call(lambda: tracker.dialogue().turn(text))
    (work_directory / "more.json").write_text(json.dumps({"slots": {slot: {"values": generate_words(300 * scale)}}}))
    times["extend (values)"] = time_command(
        "extend", model, work_directory / "more.json", "--out", work_directory / "extended"
    )
    larger = slotwise.load(work_directory / "extended")
    times["tracker.track (values)"] = time_call(lambda: larger.track(work_directory.with_name("1") / "turns/dev.jsonl"))
    return times


def main(model, work_directory):
    print(f"--help: {time_command('--help'):.2f} s")
    base_times, scaled_times = (measure_at_scale(scale, model, Path(work_directory) / str(scale)) for scale in (1, 10))
    for name in base_times:
        print(f"| {name} | {base_times[name]:.2f} | {scaled_times[name]:.2f} |")
    sys.exit(any(scaled_times[name] > 12 * base_times[name] for name in base_times))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
