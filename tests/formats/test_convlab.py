from slotwise.dialogue.state import DONT_CARE, SlotValue
from tests.formats.helpers import list_acts

HOTEL = {"slots": {"area": {"is_categorical": True, "possible_values": ["east", "west"]}, "name": {}, "phone": {}}}


def build_act(intent, slot, **value):
    return {"intent": intent, "domain": "hotel", "slot": slot, **value}


def build_user_entry(*acts, **state):
    return {"speaker": "user", "utterance": "hi", "state": {"hotel": state}, "dialogue_acts": {"binary": acts}}


def build_system_entry(text, *acts):
    return {"speaker": "system", "utterance": text, "dialogue_acts": {"categorical": acts}}


def build_corpus(domains=None, state=None, **splits):
    dialogues = [{"dialogue_id": split, "data_split": split, "turns": turns} for split, turns in splits.items()]
    ontology = {"domains": domains or {"hotel": HOTEL, "general": {"slots": {}}}, "state": state}
    return {"data/ontology.json": ontology, "data/dialogues.json": dialogues}


def test_entries_are_merged_into_turns(write_files, run_import):
    turns = [
        build_user_entry(area="dontcare", name=""),
        build_system_entry("Try Elm.", build_act("recommend", "name", value="Elm")),
        build_system_entry("Where?", build_act("request", "area")),
        build_user_entry(build_act("request", "phone"), area="east", name="Elm"),
        build_system_entry("Bye."),
    ]
    report, ontology, splits = run_import("convlab", write_files(build_corpus(train=turns)), language="nl")
    first, second = splits["train"][0].turns
    assert (first.state, first.system.text) == ({"area": DONT_CARE}, "")
    assert (second.state, second.requested) == ({"area": SlotValue(("east",)), "name": SlotValue(("Elm",))}, ["phone"])
    assert second.system.text == "Try Elm. Where?"
    assert list_acts(second) == [("offer", "name", "Elm"), ("request", "area", None)]
    assert (list(ontology.slots), ontology.requestable) == (["area", "name"], ["area", "name", "phone"])
    assert ontology.language == "nl"
    assert report.warnings["closing system utterances that no user answered, dropped"] == 1


def test_only_text_slots_take_values_and_only_from_train(write_files, run_import):
    files = build_corpus(
        train=[build_user_entry(name="Elm", area="up"), build_user_entry(name="elm")],
        validation=[build_user_entry(name="Oak", phone="1")],
    )
    report, ontology, splits = run_import("convlab", write_files(files))
    assert {name: (slot.type, slot.values) for name, slot in ontology.slots.items()} == {
        "area": ("categorical", ["east", "west"]),
        "name": ("text", ["Elm"]),
        "phone": ("text", []),
    }
    assert splits["dev"][0].turns[0].state == {"name": SlotValue(("Oak",)), "phone": SlotValue(("1",))}
    assert report.warnings == {"gold values outside the ontology, kept (they score as wrong)": 1}


def test_alternatives_are_spellings_of_one_like(write_files, run_import):
    files = build_corpus(train=[build_user_entry(name="Elm"), build_user_entry(name="Elm Inn|Elm", area="up|east")])
    _, ontology, splits = run_import("convlab", write_files(files))
    turn = splits["train"][0].turns[1]
    assert turn.state == {"name": SlotValue(("Elm",)), "area": SlotValue(("east",))}
    assert turn.spellings == {"name": ["Elm Inn", "Elm"], "area": ["up", "east"]}
    assert not any(slot.multi for slot in ontology.slots.values())


def test_multiple_domains_prefix_slot_names(write_files, run_import):
    source = write_files(
        build_corpus({"hotel": HOTEL, "pub": HOTEL}, train=[build_user_entry(area="east")])
        | {"d.json": {"area": ["side"]}}
    )
    _, ontology, splits = run_import("convlab", source, synonyms=source / "d.json")
    assert splits["train"][0].turns[0].state == {"hotel-area": SlotValue(("east",))}
    assert ontology.slot_synonyms == {"hotel-area": ["side"], "pub-area": ["side"]}


def test_intents_and_services_are_imported(write_files, run_import):
    domain = HOTEL | {"active_intents": [{"name": "Find", "required_slots": ["name"]}]}
    turns = [
        build_user_entry(name="Elm") | {"active_intent": {"hotel": "Find"}},
        build_system_entry("Again?", build_act("offer_intent", "Find")),
        build_user_entry(name="") | {"active_intent": {"pub": "NONE"}},
    ]
    _, ontology, splits = run_import(
        "convlab", write_files(build_corpus({"hotel": domain, "pub": domain}, train=turns))
    )
    first, second = splits["train"][0].turns
    assert list(ontology.slots) == ["hotel-name", "pub-name"]
    assert (first.services, first.intents, second.services, second.intents) == (
        ["hotel"],
        {"hotel": "Find"},
        ["pub"],
        {},
    )
    assert (list_acts(second), second.state) == ([("offer_intent", "hotel", "Find")], first.state)


def test_chinese_corpus_has_its_language_and_lists(write_files, run_import):
    turns = [
        build_system_entry(
            "有泳池。", build_act("Inform", "酒店设施-泳池-是"), build_act("Inform", "酒店设施-酒吧-否")
        ),
        build_user_entry(**{"酒店设施": "泳池 健身房", "名称": "榆树 Inn"}) | {"utterance": "还要健身房"},
    ]
    files = build_corpus({"hotel": {"slots": {"酒店设施": {}, "名称": {}}}}, train=turns)
    report, ontology, splits = run_import("convlab", write_files(files))
    [turn] = splits["train"][0].turns
    assert (ontology.language, [slot.multi for slot in ontology.slots.values()]) == ("zh", [True, False])
    assert turn.state == {"酒店设施": SlotValue(("泳池", "健身房")), "名称": SlotValue(("榆树 Inn",))}
    assert list_acts(turn) == [("inform", "酒店设施", "泳池")]
    assert report.warnings == {"system acts 'inform' with no counterpart, dropped": 1}


def test_corpus_without_states_keeps_or_counts_every_act(write_files, run_import):
    """Frames names the field `dialogue_act`, and has an empty state in every turn."""
    system_acts = [build_act("suggest", "name", value="Elm"), build_act("sorry", "")]
    turns = [
        {"speaker": "system", "utterance": "Elm?", "dialogue_act": {"binary": system_acts}},
        {"speaker": "user", "utterance": "No", "dialogue_act": {"binary": [build_act("negate", "")]}, "state": {}},
    ]
    report, _, splits = run_import("convlab", write_files(build_corpus(state={}, train=turns)))
    [turn] = splits["train"][0].turns
    assert (list_acts(turn), turn.state) == ([("offer", "name", "Elm")], None)
    assert report.warnings == {
        "system acts 'sorry' with no counterpart, dropped": 1,
        "user acts other than requests, dropped": 1,
        "user turns without a state, left unlabelled": 1,
    }


def test_corpus_without_slots_is_rejected(write_files, get_import_error):
    files = build_corpus({"chat": {"slots": {}}}, train=[build_user_entry()])
    assert "no slot to track" in get_import_error("convlab", write_files(files))
