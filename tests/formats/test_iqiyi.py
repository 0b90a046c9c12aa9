from slotwise.dialogue.state import DONT_CARE, SlotValue
from tests.formats.helpers import list_acts

ONTOLOGY = {
    "informable": {"类型": ["喜剧", "恐怖", "科幻"], "地区": ["法国"], "片名": ["甲", "乙"]},
    "requestable": ["评分", "片长"],
}


def build_dialogue(states=None, acts=(), requested=None):
    turn = {"user_transcript": "要喜剧", "system_acts": acts, "belief_states": states or {}}
    return {"dialog": [turn | {"requested_slots": requested or {}}]}


def build_corpus(*dialogues):
    return {"Iqiyi_ONTO.json": ONTOLOGY, "films.json": [{"片名": "甲"}], "all.json": dialogues}


def test_turn_keeps_likes_dislikes_and_dont_care(write_files, run_import):
    states = {
        "类型": {"类型": "MENTIONED", "喜剧": "LIKE", "科幻": "LIKE", "恐怖": "DISLIKE"},
        "地区": {"地区": "DONT_CARE", "法国": "LIKE"},
        "片名": {"片名": "NOT_MENTIONED"},
    }
    acts = [
        {"diaact": "request", "informable_slots": ["地区"]},
        {"diaact": "expl_conf", "positive_slots": {"类型": ["喜剧"]}, "negative_slots": {"类型": ["恐怖"]}},
        {"diaact": "inform_one_match", "片名": ["甲"]},
        {"diaact": "reqmore"},
    ]
    source = write_files(build_corpus(build_dialogue(states, acts, {"评分": "MENTIONED", "片长": "NOT_MENTIONED"})))
    report, ontology, splits = run_import("iqiyi", source)
    [turn] = splits["train"][0].turns
    assert turn.state == {"类型": SlotValue(("喜剧", "科幻"), ("恐怖",)), "地区": DONT_CARE}
    assert (turn.user.text, turn.requested, ontology.language) == ("要喜剧", ["评分"], "zh")
    assert list_acts(turn) == [
        ("request", "地区", None),
        ("confirm", "类型", "喜剧"),
        ("confirm_dislike", "类型", "恐怖"),
        ("inform", "片名", "甲"),
    ]
    assert [(s.multi, s.entity) for s in ontology.slots.values()] == [(True, False), (True, False), (False, True)]
    assert report.warnings == {
        "system acts 'reqmore' with no counterpart, dropped": 1,
        "value labels that their slot's label overrides, dropped": 1,
    }


def test_multiple_liked_titles_are_kept(write_files, run_import):
    states = {"片名": {"片名": "MENTIONED", "甲": "LIKE", "乙": "LIKE"}}
    _, _, splits = run_import("iqiyi", write_files(build_corpus(build_dialogue(states))))
    assert splits["train"][0].turns[0].state == {"片名": SlotValue(("甲", "乙"))}


def test_single_file_is_split_round_robin(write_files, run_import):
    _, _, splits = run_import("iqiyi", write_files(build_corpus(*[build_dialogue()] * 10)) / "all.json")
    ids = {split: [int(d.id.removeprefix("all-")) for d in dialogues] for split, dialogues in splits.items()}
    assert ids == {"train": [0, 1, 2, 5, 6, 7], "dev": [3, 8], "test": [4, 9]}


def test_multiple_files_are_split_by_name(write_files, run_import):
    files = {
        "Iqiyi_ONTO.json": ONTOLOGY,
        "train_valid_set.json": [build_dialogue()] * 5,
        "test_set.json": [build_dialogue()],
    }
    assert run_import("iqiyi", write_files(files))[0].splits == {"train": (5, 5), "test": (1, 1)}


def test_invalid_label_or_ambiguous_file_name_is_rejected(write_files, get_import_error):
    assert "[0].dialog[0].belief_states.类型.喜剧" in get_import_error(
        "iqiyi", write_files(build_corpus(build_dialogue({"类型": {"喜剧": "LOVE"}})))
    )
    assert "its name gives no split" in get_import_error(
        "iqiyi", write_files(build_corpus(build_dialogue()) | {"more.json": [build_dialogue()]})
    )
