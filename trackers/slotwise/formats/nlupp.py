"""Imports one domain of NLU++ (Casanueva et al., 2022)."""

import re
from datetime import datetime
from decimal import Decimal
from pathlib import Path, PurePosixPath

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue
from slotwise.dialogue.values import format_number
from slotwise.formats.corpus import Corpus, WarningCounts
from slotwise.formats.source import CorpusSource, SourceModel, wrap_validation_errors
from slotwise.formats.utterances import SpanLabel, create_dialogue

NOW = datetime(2022, 3, 15, 9)  # the corpus's values count from it
DEV_FOLDS = ("fold18", "fold19")
# The corpus describes its slots as questions for a QA model, and gives them no types.
_SHARED_SLOTS = {
    "date": ("date", "A specific date"),
    "date_from": ("date", "Start date of a period, or the date to change from"),
    "date_to": ("date", "End date of a period, or the date to change to"),
    "date_period": ("text", "A period in days, weeks, months or years"),
    "time": ("time", "A specific time of day"),
    "time_from": ("time", "Start time of a period, or the time to change from"),
    "time_to": ("time", "End time of a period, or the time to change to"),
    "time_period": ("text", "A period in hours or minutes, or a part of the day"),
    "person_name": ("text", "Name of a person"),
    "number": ("number", "A number that counts nothing else"),
}
DOMAIN_SLOTS = {
    "banking": {
        **_SHARED_SLOTS,
        "amount_of_money": ("number", "An amount of money"),
        "company_name": ("text", "Name of a company"),
        "shopping_category": ("text", "Category of an expense"),
    },
    "hotels": {
        **_SHARED_SLOTS,
        "kids": ("integer", "Number of children"),
        "adults": ("integer", "Number of adults"),
        "people": ("integer", "Number of people"),
        "rooms": ("integer", "Number of rooms"),
    },
}
_MERIDIEM = re.compile(r"[ap]\.?\s?m\b|morning|noon|evening|night|\b0\d[:. ]\d", re.IGNORECASE)


class _Date(SourceModel):
    year: int
    month: int
    day: int


class _Time(SourceModel):
    hour: int
    minute: int


class _Money(SourceModel):
    amount: Decimal


class _Label(SourceModel):
    text: str
    value: _Date | _Time | _Money | Decimal | str | None = None


class _Utterance(SourceModel):
    text: str
    slots: dict[str, _Label] = {}


def read_nlupp(path: Path, language: str, warnings: WarningCounts, domain: str | None = None) -> Corpus:
    source = CorpusSource(path)
    files: dict[str, list[str]] = {}
    for name in source.list_files("fold*.json"):
        files.setdefault(PurePosixPath(name).parent.name or path.resolve().name, []).append(name)
    if not files:
        raise source.create_missing_file_error("fold0.json")
    if domain is None and len(files) > 1:
        raise SlotwiseError(f"{path}: holds several domains; use --domain with one of: {', '.join(files)}")
    domain = domain.lower() if domain else next(iter(files))
    if domain not in DOMAIN_SLOTS:
        raise SlotwiseError(f"{path}: unknown NLU++ domain {domain!r}; {suggest_name(domain, DOMAIN_SLOTS)}")
    if domain not in files:
        raise source.create_missing_file_error(f"{domain}/fold0.json")
    slots = {name: {"type": type_, "description": text} for name, (type_, text) in DOMAIN_SLOTS[domain].items()}
    ontology = Ontology.model_validate({"format": 2, "language": language, "slots": slots})
    splits: dict[str, list[Dialogue]] = {}
    for name in files[domain]:
        fold = PurePosixPath(name).stem
        for index, raw in enumerate(source.read_json(name, list[_Utterance])):
            labels = [_convert_label(slot, label, ontology) for slot, label in raw.slots.items()]
            with wrap_validation_errors(f"{source.get_path(name)}: utterance {index}"):
                dialogue = create_dialogue(f"{fold}-{index}", raw.text, labels, ontology, warnings, now=NOW)
            splits.setdefault("dev" if fold in DEV_FOLDS else "train", []).append(dialogue)
    return Corpus(ontology, splits)


def _convert_label(slot: str, label: _Label, ontology: Ontology) -> SpanLabel:
    words = " ".join(label.text.split())
    if ontology.slot_types.get(slot) == "text":
        return SpanLabel(slot, words, words)
    value: str | None
    match label.value:
        case _Date(year=year, month=month, day=day):
            value = f"{year:04}-{month:02}-{day:02}"
        # The corpus does not resolve a missing am or pm: it writes "at 5" as 05:00.
        case _Time(hour=hour, minute=minute) if hour >= 8 or _MERIDIEM.search(words):
            value = f"{hour:02}:{minute:02}"
        case _Money(amount=number) | (Decimal() as number):
            value = format_number(number)
        case _:
            value = None
    return SpanLabel(slot, words, value)
