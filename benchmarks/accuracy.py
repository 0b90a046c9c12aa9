"""The accuracy table of docs/results.md. It needs neither Ray nor MLflow.

CORPORA holds those of woz2, dstc2, movies-zh and restaurants-enriched that the selected rows need. WORK stores the
datasets, bundles and tracked dialogues; existing datasets and bundles are reused. Each row is printed when its last
seed completes. If a row fails, the others continue and the exit status is 1.
"""

import argparse
import json
import logging
import multiprocessing
import os
import statistics
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

import torch

import slotwise
from slotwise.common.device import resolve_device
from slotwise.data.dataset import Dataset
from slotwise.dialogue.jsonl import format_tracked_dialogue, read_dialogues
from slotwise.evaluation.metrics import TrackingMetrics, bootstrap_ratios
from slotwise.formats.importing import import_dataset
from slotwise.simulate.dataset import simulate
from slotwise.training.recipes import resolve_config
from slotwise.training.tracking import train_tracker


@dataclass(frozen=True)
class ScoredFile:
    directory: str  # a dataset in WORK or, with `is_corpus`, a directory in CORPORA
    name: str
    is_corpus: bool = False


@dataclass(frozen=True)
class Row:
    kind: str
    datasets: tuple[str, ...]
    scored_file: ScoredFile
    recipe: str | None = None
    overrides: tuple[str, ...] = ()
    seed_count: int = 3  # 1 for the template, which is deterministic, and for slow rows


@dataclass(frozen=True)
class RunResult:
    dialogue_metrics: list[TrackingMetrics]
    scores: dict[str, float]


WOZ_TEST = ScoredFile("woz", "test.jsonl")
GERMAN_TEST = ScoredFile("woz-german", "test.jsonl")
DSTC2_DEV = ScoredFile("dstc2", "dev.jsonl")
RESTAURANTS_DEV = ScoredFile("restaurants-enriched", "natural_dev.jsonl", is_corpus=True)
MOVIES_DEV = ScoredFile("movies-zh", "natural_dev.jsonl", is_corpus=True)
ROWS = {
    "woz": Row("edst", ("woz",), WOZ_TEST),
    "woz-dictionary": Row("edst", ("woz-dictionary",), WOZ_TEST),
    "woz-spec": Row("edst", ("woz",), WOZ_TEST, overrides=("value_specific=false",)),
    "woz-paper": Row("edst", ("woz",), WOZ_TEST, recipe="paper", seed_count=1),
    "woz-template": Row("template", ("woz",), WOZ_TEST, seed_count=1),
    "woz-german": Row("edst", ("woz-german",), GERMAN_TEST),
    "dstc2": Row("edst", ("dstc2",), DSTC2_DEV, overrides=("holdout=0.1",)),
    "restaurants": Row("edst", ("restaurants", "woz"), RESTAURANTS_DEV),
    "restaurants-template": Row("template", ("restaurants", "woz"), RESTAURANTS_DEV, seed_count=1),
    "movies": Row("edst", ("movies",), MOVIES_DEV),
    "movies-template": Row("template", ("movies",), MOVIES_DEV, seed_count=1),
    "woz-fusion": Row("fusion", ("woz",), WOZ_TEST),
    "woz-german-fusion": Row("fusion", ("woz-german",), GERMAN_TEST, seed_count=1),
    "dstc2-fusion": Row("fusion", ("dstc2",), DSTC2_DEV, overrides=("holdout=0.1",), seed_count=1),
    "restaurants-fusion": Row("fusion", ("restaurants",), RESTAURANTS_DEV),
    "movies-fusion": Row("fusion", ("movies",), MOVIES_DEV),
}


def create_missing_datasets(row, corpora, work):
    woz = corpora / "woz2"
    creators = {
        "woz": lambda out: import_dataset("woz", woz, out),
        "woz-dictionary": lambda out: import_dataset("woz", woz, out, synonyms=woz / "CamRestHDCSemiDict.json"),
        "woz-german": lambda out: import_dataset("woz", woz, out, language="de"),
        "dstc2": lambda out: import_dataset("dstc2", corpora / "dstc2" / "dstc2_traindev.tar.gz", out),
        "restaurants": lambda out: simulate(corpora / "restaurants-enriched", out),
        "movies": lambda out: simulate(corpora / "movies-zh", out),
    }
    for name in row.datasets if row.scored_file.is_corpus else (*row.datasets, row.scored_file.directory):
        if not (work / name).exists():
            creators[name](work / name)


def train_and_score(row_name, seed, corpora, work, device):
    logging.getLogger("slotwise").setLevel(logging.ERROR)
    torch.set_num_threads(1)
    row, model_directory, start_time = ROWS[row_name], work / f"{row_name}-{seed}", time.perf_counter()
    if not model_directory.exists():
        config = resolve_config(row.kind, row.recipe, row.overrides)
        train_tracker([Dataset(work / name) for name in row.datasets], row.kind, config, seed, device).save(
            model_directory
        )
    tracker = slotwise.load(model_directory)
    root = corpora if row.scored_file.is_corpus else work
    dialogues = read_dialogues(root / row.scored_file.directory / row.scored_file.name, tracker.ontology)
    states = tracker.track(dialogues)
    tracked_lines = map(format_tracked_dialogue, dialogues, states)
    (work / f"{row_name}-{seed}.jsonl").write_text("\n".join(tracked_lines), encoding="utf-8")
    scores = TrackingMetrics.from_states(dialogues, states).compute_scores()
    scores["seconds"] = time.perf_counter() - start_time
    dialogue_metrics = [TrackingMetrics.from_states([d], [s]) for d, s in zip(dialogues, states, strict=True)]
    if any(turn.user.nbest for turn in dialogues[0].turns):
        for dialogue in dialogues:
            for turn in dialogue.turns:
                turn.user.nbest = sorted(turn.user.nbest, key=lambda hypothesis: -hypothesis.p)[:1]
        top1_metrics = TrackingMetrics.from_states(dialogues, tracker.track(dialogues))
        scores["joint_goal_top1"] = top1_metrics.compute_scores()["joint_goal"]
    return RunResult(dialogue_metrics, scores)


def run_in_subprocess(function, *arguments):
    """Uses a new process for each call, since one killed worker fails every pending call of a shared process pool."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def summarize_runs(results):
    """Returns means and standard deviations over seeds, and the mean joint goal's 95% interval over dialogues."""
    summary = {}
    for name in ("joint_goal", "request", "joint_goal_top1", "calibration_error", "seconds"):
        if values := [result.scores[name] for result in results if name in result.scores]:
            deviation = f" ± {statistics.stdev(values):.1f}" if len(values) > 1 else ""
            summary[name] = f"{statistics.mean(values):.1f}{deviation}"
    totals = [TrackingMetrics() for _ in results[0].dialogue_metrics]
    for result in results:
        for total, metrics in zip(totals, result.dialogue_metrics, strict=True):
            total.add(metrics)
    estimate = bootstrap_ratios([total.get_ratios() for total in totals])["joint_goal"]
    return summary | {"interval": [round(estimate.low, 1), round(estimate.high, 1)]}


def parse_positive_int(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be at least 1, not {text}")
    return int(text)


def add_training_options(parser):
    parser.add_argument("--device", default="cpu", help="for training: cpu, cuda or cuda:N; scoring uses the CPU")
    parser.add_argument(
        "--processes", type=parse_positive_int, default=os.cpu_count(), help="concurrent runs (default: the CPU count)"
    )


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", metavar="CORPORA", type=Path)
    parser.add_argument("work", metavar="WORK", type=Path)
    parser.add_argument("rows", metavar="ROW", nargs="*", help=f"default: all of {', '.join(ROWS)}")
    parser.add_argument("--seeds", metavar="N", type=parse_positive_int, help="for every row (default: 3 or 1, by row)")
    add_training_options(parser)
    arguments = parser.parse_intermixed_args()
    if unknown_rows := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"unknown row {unknown_rows[0]!r}; choose from {', '.join(ROWS)}")
    return arguments


def report_failure(row_name, error):
    traceback.print_exception(error)
    print(row_name, json.dumps({"error": f"{type(error).__name__}: {error}"}, ensure_ascii=False), flush=True)


def main():
    arguments = parse_arguments()
    corpora, work, device = arguments.corpora, arguments.work, arguments.device
    resolve_device(device)
    work.mkdir(parents=True, exist_ok=True)
    seed_counts = {name: arguments.seeds or ROWS[name].seed_count for name in arguments.rows or ROWS}
    results = {name: {} for name in seed_counts}  # by row, then by seed
    runs = {}
    executor = ThreadPoolExecutor(arguments.processes)
    try:
        for name, seed_count in seed_counts.items():
            try:
                create_missing_datasets(ROWS[name], corpora, work)
            except Exception as error:
                report_failure(name, error)
                continue
            for seed in range(seed_count):
                runs[executor.submit(run_in_subprocess, train_and_score, name, seed, corpora, work, device)] = (
                    name,
                    seed,
                )
        for future in as_completed(runs):
            name, seed = runs[future]
            if error := future.exception():
                report_failure(name, error)
                continue
            results[name][seed] = future.result()
            if len(results[name]) == seed_counts[name]:
                print(name, json.dumps(summarize_runs(list(results[name].values())), ensure_ascii=False), flush=True)
    finally:
        executor.shutdown(cancel_futures=True)
    sys.exit(any(len(results[name]) < seed_count for name, seed_count in seed_counts.items()))


if __name__ == "__main__":
    main()
