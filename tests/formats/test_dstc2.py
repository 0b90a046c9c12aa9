import math

import pytest

from slotwise.dialogue.state import DONT_CARE, SlotValue
from tests.formats.helpers import list_acts

ONTOLOGY = {"informable": {"food": ["thai", "greek"], "name": ["blue door"]}, "requestable": ["phone", "name"]}
CALL = "data/May/call-1"


def build_corpus(acts=(), hypotheses=(("thai", -1.0),), split="train"):
    log_turn = {
        "output": {"transcript": "Well?", "dialog-acts": [{"act": act, "slots": slots} for act, *slots in acts]},
        "input": {"live": {"asr-hyps": [{"asr-hyp": text, "score": score} for text, score in hypotheses]}},
    }
    label = {
        "transcription": "the blue door",
        "goal-labels": {"food": "dontcare", "name": "blue door"},
        "requested-slots": ["phone"],
    }
    return {
        "scripts/config/ontology_dstc2.json": ONTOLOGY,
        f"scripts/config/dstc2_{split}.flist": "May/call-1\r\n\r\n",
        f"{CALL}/log.json": {"turns": [log_turn]},
        f"{CALL}/label.json": {"turns": [label]},
    }


def test_call_keeps_transcript_goal_and_softmaxed_hypotheses(write_files, run_import):
    _, ontology, splits = run_import(
        "dstc2", write_files(build_corpus(hypotheses=[("", -2000 - math.log(3)), ("blue", -2000)]))
    )
    [call] = splits["train"]
    [turn] = call.turns
    assert (call.id, turn.system.text, turn.user.text) == ("call-1", "Well?", "the blue door")
    assert [(hypothesis.text, hypothesis.p) for hypothesis in turn.user.nbest] == [
        ("blue", pytest.approx(0.75)),
        ("", pytest.approx(0.25)),
    ]
    assert (turn.state, turn.requested) == ({"food": DONT_CARE, "name": SlotValue(("blue door",))}, ["phone"])
    assert [slot.entity for slot in ontology.slots.values()] == [False, True]


@pytest.mark.parametrize(
    ("acts", "expected", "warning_count"),
    [
        ([("request", ["slot", "food"])], [("request", "food", None)], 0),
        ([("expl-conf", ["food", "thai"])], [("confirm", "food", "thai")], 0),
        ([("impl-conf", ["food", "thai"])], [("confirm", "food", "thai")], 0),
        ([("offer", ["name", "blue door"])], [("inform", "name", "blue door")], 0),
        ([("inform", ["phone", 555])], [("inform", "phone", "555")], 0),
        (
            [("select", ["food", "thai"]), ("select", ["food", "greek"])],
            [("request", "food", None), ("inform", "food", "thai"), ("inform", "food", "greek")],
            0,
        ),
        ([("expl-conf", ["food", "dontcare"])], [("request", "food", None)], 1),
        ([("welcomemsg",), ("canthelp", ["food", "thai"], ["name", "x"]), ("inform", ["count", 3])], [], 3),
    ],
)
def test_system_acts_are_converted(write_files, run_import, acts, expected, warning_count):
    report, _, splits = run_import("dstc2", write_files(build_corpus(acts)))
    assert (list_acts(splits["train"][0].turns[0]), sum(report.warnings.values())) == (expected, warning_count)


@pytest.mark.parametrize(("count", "texts"), [(0, [""]), (21, [str(n) for n in range(20, 0, -1)])])
def test_nbest_has_between_one_and_twenty_hypotheses(write_files, run_import, count, texts):
    report, _, splits = run_import("dstc2", write_files(build_corpus(hypotheses=[(str(n), n) for n in range(count)])))
    assert [hypothesis.text for hypothesis in splits["train"][0].turns[0].user.nbest] == texts
    assert sum(report.warnings.values()) == 1


def test_test_release_may_be_unlabeled(write_files, run_import):
    write_files(build_corpus(), "source/traindev")
    files = {name.replace("call-1", "call-2"): content for name, content in build_corpus(split="test").items()}
    del files["data/May/call-2/label.json"]
    source = write_files(files | {"scripts/config/dstc2_test.flist": "May/call-2"}, "source/test").parent
    report, _, splits = run_import("dstc2", source)
    assert report.splits == {"train": (1, 1), "test": (1, 1)}
    assert splits["test"][0].turns[0].state is None


def test_missing_or_mismatched_call_files_are_rejected(write_files, get_import_error):
    assert "label.json: 0 turns, but log.json has 1" in get_import_error(
        "dstc2", write_files(build_corpus() | {f"{CALL}/label.json": {"turns": []}})
    )
    assert "turns[0].output.dialog-acts is missing" in get_import_error(
        "dstc2", write_files(build_corpus() | {f"{CALL}/log.json": {"turns": [{}]}})
    )
    assert "dstc2_train.flist:2: no May/gone/log.json" in get_import_error(
        "dstc2", write_files(build_corpus() | {"scripts/config/dstc2_train.flist": "May/call-1\nMay/gone"})
    )
