"""Imports the second Dialog State Tracking Challenge: phone calls with speech-recognition hypotheses."""

import math
from functools import reduce
from operator import add
from pathlib import Path, PurePosixPath

from pydantic import AliasPath, Field

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import SPLITS
from slotwise.dialogue.turns import MAX_HYPOTHESES, Act, Dialogue, Hypothesis, System, Turn, User
from slotwise.formats.acts import VALUE_ACTS, convert_system_act, count_dropped_act
from slotwise.formats.corpus import Corpus, DstcOntology, WarningCounts, parse_slot_value
from slotwise.formats.source import CorpusSource, SourceModel, wrap_validation_errors

ONTOLOGY_FILE = "ontology_dstc2.json"


class _Act(SourceModel):
    act: str
    slots: list[tuple[str, str]]


class _Hypothesis(SourceModel):
    text: str = Field(alias="asr-hyp")
    score: float


class _LogTurn(SourceModel):
    text: str = Field("", validation_alias=AliasPath("output", "transcript"))
    acts: list[_Act] = Field(validation_alias=AliasPath("output", "dialog-acts"))
    hypotheses: list[_Hypothesis] = Field(validation_alias=AliasPath("input", "live", "asr-hyps"))


class _LabelTurn(SourceModel):
    transcription: str
    goal: dict[str, str] = Field(alias="goal-labels")
    requested: list[str] = Field(alias="requested-slots")


class _LogFile(SourceModel):
    turns: list[_LogTurn]


class _LabelFile(SourceModel):
    turns: list[_LabelTurn]


def read_dstc2(path: Path, language: str, warnings: WarningCounts) -> Corpus:
    source = CorpusSource(path)
    ontology_files = source.list_files(ONTOLOGY_FILE)  # the train/dev release and the test release each have a copy
    if not ontology_files:
        raise source.create_missing_file_error(ONTOLOGY_FILE)
    with wrap_validation_errors(source.get_path(ontology_files[0])):
        ontology = source.read_json(ontology_files[0], DstcOntology).to_ontology(language, {"name": {"entity": True}})
    call_directories = {log.parts[-3:-1]: log.parent for log in map(PurePosixPath, source.list_files("log.json"))}
    splits: dict[str, list[Dialogue]] = {}
    for split in SPLITS:
        if not (file_list := source.find_file(f"dstc2_{split}.flist")):
            continue
        splits[split] = []
        for line_number, line in enumerate(source.read_text(file_list).splitlines(), 1):
            if not (call := line.strip()):
                continue
            if not (directory := call_directories.get(PurePosixPath(call).parts[-2:])):
                location = f"{source.get_path(file_list)}:{line_number}"
                raise SlotwiseError(f"{location}: no {call}/log.json; add it or remove the line")
            with wrap_validation_errors(source.get_path(str(directory))):
                splits[split].append(_read_call(source, directory, warnings, requires_labels=split != "test"))
    if not splits:
        raise source.create_missing_file_error("dstc2_train.flist")
    return Corpus(ontology, splits)


def _read_call(
    source: CorpusSource, directory: PurePosixPath, warnings: WarningCounts, *, requires_labels: bool
) -> Dialogue:
    turns = [
        Turn(
            system=System(text=turn.text, acts=_convert_acts(turn.acts, warnings)),
            user=User(nbest=_convert_hypotheses(turn.hypotheses, warnings)),
        )
        for turn in source.read_json(f"{directory}/log.json", _LogFile).turns
    ]
    label_file = f"{directory}/label.json"
    if not requires_labels and label_file not in source:
        warnings["test calls without label.json, left unlabelled"] += 1
        return Dialogue(id=directory.name, turns=turns)
    labels = source.read_json(label_file, _LabelFile).turns
    if len(labels) != len(turns):
        mismatch = f"{len(labels)} turns, but log.json has {len(turns)}"
        raise SlotwiseError(f"{source.get_path(label_file)}: {mismatch}; use files of one release")
    for turn, label in zip(turns, labels, strict=True):
        turn.user = User(text=label.transcription, nbest=turn.user.nbest)
        turn.state = {slot: parse_slot_value(value) for slot, value in label.goal.items()}
        turn.requested = label.requested
    return Dialogue(id=directory.name, turns=turns)


def _convert_acts(raw_acts: list[_Act], warnings: WarningCounts) -> list[Act]:
    acts = []
    for raw in raw_acts:
        if raw.act not in VALUE_ACTS or not raw.slots:
            count_dropped_act(raw.act, warnings)
            continue
        for slot, value in raw.slots:
            name, values = (value, []) if slot == "slot" else (slot, [value])  # a request is ["slot", NAME]
            acts += convert_system_act(raw.act, name, values, warnings)
    return acts


def _convert_hypotheses(hypotheses: list[_Hypothesis], warnings: WarningCounts) -> list[Hypothesis]:
    """Applies a softmax to the scores of the best MAX_HYPOTHESES."""
    if not hypotheses:  # with an empty `nbest`, a tracker would read the transcript
        warnings["turns without hypotheses, given an empty one"] += 1
        return [Hypothesis(text="", p=1)]
    best = sorted(hypotheses, key=lambda hypothesis: -hypothesis.score)[:MAX_HYPOTHESES]
    warnings[f"hypotheses beyond a turn's best {MAX_HYPOTHESES}, dropped"] += len(hypotheses) - len(best)
    weights = [math.exp(hypothesis.score - best[0].score) for hypothesis in best]
    total = reduce(add, weights)  # `sum` rounds differently from Python 3.12 on, which would change the written file
    return [Hypothesis(text=raw.text, p=weight / total) for raw, weight in zip(best, weights, strict=True)]
