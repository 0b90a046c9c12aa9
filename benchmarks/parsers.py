"""Recall and latency of `find_mentions` on public corpora. It needs neither torch nor Ray.

CORPORA holds the extracted directories sgd, multiwoz and spans (NLU++). A sample is a labeled value with its span.
"value" is the fraction of samples whose value is a reading of a mention that overlaps the span, "first" requires it to
be the first reading, and "span" also requires equal offsets. NLU++'s even folds are train, and its odd folds dev.
"""

import argparse
import json
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from slotwise.dialogue.parsing import find_mentions
from slotwise.dialogue.values import format_number, is_canonical

SGD_NOW = datetime(2019, 3, 1)
NLUPP_NOW = datetime(2022, 3, 15, 9)
SGD_TEXT_SLOT = re.compile("name|title|phone|address|location|album|song|track|destination")


class Sample(NamedTuple):
    group: str
    text: str
    start: int
    end: int
    type: str
    value: str


def read_sgd_turns(directory: Path) -> Iterator[dict]:
    for path in sorted(directory.glob("dialogues_*.json")):
        for dialogue in json.loads(path.read_bytes()):
            yield from dialogue["turns"]


def read_sgd(corpora: Path, split: str) -> Iterator[Sample]:
    for turn in read_sgd_turns(corpora / "sgd" / split):
        text = turn["utterance"]
        for frame in turn["frames"]:
            canonical_values = {
                (action["slot"], spoken): value
                for action in frame["actions"]
                for spoken, value in zip(action["values"], action["canonical_values"], strict=True)
            }
            for span in frame["slots"]:
                start, end = span["start"], span["exclusive_end"]
                value = canonical_values.get((span["slot"], text[start:end]), "")
                if re.fullmatch(r"\d+(\.\d+)?", value) and not SGD_TEXT_SLOT.search(span["slot"]):
                    value = format_number(Decimal(value))
                    yield Sample(turn["speaker"].lower(), text, start, end, "number", value)
                for value_type in ("date", "time"):
                    if is_canonical(value, value_type):
                        yield Sample(turn["speaker"].lower(), text, start, end, value_type, value)


def read_multiwoz(corpora: Path, split: str) -> Iterator[Sample]:
    """A time's label is a span and the spellings in the state, so a sample needs a spelling in HH:MM."""
    for turn in read_sgd_turns(corpora / "multiwoz" / "2.2" / split):
        for frame in turn["frames"] if turn["speaker"] == "USER" else ():
            for span in frame["slots"]:
                spellings = frame["state"]["slot_values"].get(span["slot"], [])
                values = [spelling for spelling in spellings if is_canonical(spelling, "time")]
                if values and "start" in span and span["value"].lower() in spellings:
                    yield Sample("user", turn["utterance"], span["start"], span["exclusive_end"], "time", values[0])


def read_nlupp(corpora: Path, split: str) -> Iterator[Sample]:
    for fold in range(0 if split == "train" else 1, 20, 2):
        for path in sorted(corpora.glob(f"spans/nlupp/*/fold{fold}.json")):
            for utterance in json.loads(path.read_bytes()):
                for label in utterance.get("slots", {}).values():
                    match label.get("value"):
                        case {"year": year, "month": month, "day": day}:
                            value_type, value = "date", date(year, month, day).isoformat()
                        case {"hour": hour, "minute": minute}:
                            value_type, value = "time", f"{hour:02}:{minute:02}"
                        case int(number) | float(number):
                            value_type, value = "number", format_number(Decimal(str(number)))
                        case _:
                            continue
                    yield Sample("user", utterance["text"], *label["span"], value_type, value)


def load_samples(read: Callable[[Path, str], Iterator[Sample]], arguments: argparse.Namespace) -> list[Sample]:
    cache_path = arguments.cache / f"slotwise-{read.__name__}-{arguments.split}.json"
    if not cache_path.exists():
        cache_path.write_text(json.dumps(list(read(arguments.corpora, arguments.split))))
    samples = [Sample(*row) for row in json.loads(cache_path.read_bytes())]
    return samples[:: len(samples) // arguments.max_samples + 1]


def print_recall(corpus: str, samples: list[Sample], now: datetime, error_count: int) -> None:
    find_mentions("at 6", "en", now)  # excludes initialization from the latency
    start_time = time.process_time()
    results = [find_mentions(sample.text, "en", now) for sample in samples]
    microseconds = (time.process_time() - start_time) / len(samples) * 1e6
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    errors: dict[str, list[str]] = defaultdict(list)
    for sample, mentions in zip(samples, results, strict=True):
        overlapping = [mention for mention in mentions if mention.start < sample.end and sample.start < mention.end]
        correct = [mention for mention in overlapping if sample.value in mention.values]
        outcomes = {
            "samples": True,
            "value": bool(correct),
            "first": any(mention.values[0] == sample.value for mention in correct),
            "span": any((mention.start, mention.end) == (sample.start, sample.end) for mention in correct),
        }
        counts[f"{sample.group} {sample.type}"].update(name for name, is_met in outcomes.items() if is_met)
        if not outcomes["span"]:
            actual = [(sample.text[mention.start : mention.end], *mention.values) for mention in overlapping]
            context = f"{sample.text[: sample.start][-20:]}[{sample.text[sample.start : sample.end]}]"
            errors["span" if correct else "value"].append(
                f"{context}{sample.text[sample.end :][:20]}: expected {sample.value}, got {actual}"
            )
    for group, count in sorted(counts.items()):
        recalls = " | ".join(f"{100 * count[name] / count['samples']:.1f}" for name in ("value", "first", "span"))
        print(f"| {corpus} {group} | {count['samples']} | {recalls} | {microseconds:.0f} |")
    for error_type, lines in errors.items() if error_count else ():
        for line in lines[:: len(lines) // error_count + 1]:
            print(f"  {error_type}: {line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir()), help="directory of cached samples")
    parser.add_argument("--max-samples", type=int, default=20_000, help="per corpus")
    parser.add_argument("--errors", type=int, default=0, help="errors to print per corpus and error type")
    arguments = parser.parse_args()
    print("| Corpus | Samples | value | first | span | Microseconds per call |\n" + "| --- " * 6 + "|")
    print_recall("SGD", load_samples(read_sgd, arguments), SGD_NOW, arguments.errors)
    print_recall("MultiWOZ", load_samples(read_multiwoz, arguments), SGD_NOW, arguments.errors)
    print_recall("NLU++", load_samples(read_nlupp, arguments), NLUPP_NOW, arguments.errors)


if __name__ == "__main__":
    main()
