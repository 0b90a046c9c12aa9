"""A small corpus in WOZ's format, for testing the behavior that all importers share."""

WOZ_ONTOLOGY = {
    "informable": {"request": ["phone"], "food": ["thai", "greek"], "price range": ["cheap", "expensive"]},
    "requestable": ["phone", "food"],
}


def build_woz_turn(text="hello", informs=(), requests=(), acts=(), system=""):
    labels = [{"act": "inform", "slots": [pair]} for pair in informs]
    labels += [{"act": "request", "slots": [["slot", name]]} for name in requests]
    return {"system_transcript": system, "system_acts": acts, "transcript": text, "belief_state": labels}


def build_woz_files(*turns):
    dialogues = [{"dialogue_idx": 7, "dialogue": turns or [build_woz_turn()]}]
    return {"ontology_dstc2_en.json": WOZ_ONTOLOGY, "woz_train_en.json": dialogues}


def list_acts(turn):
    return [(act.act, act.slot, act.value) for act in turn.system.acts]


def build_user_frame(service, *actions, intent="NONE", requested=(), **values):
    """A frame in SGD's format. Each of `actions` is (act, slot, *values); a value may be (spelling, canonical)."""
    state = {"active_intent": intent, "requested_slots": requested, "slot_values": values}
    return {"service": service, "actions": [_build_action(*action) for action in actions], "state": state}


def build_user_entry(*frames, text="hi"):
    return {"speaker": "USER", "utterance": text, "frames": frames}


def build_system_entry(service=None, *actions):
    frames = [{"service": service, "actions": [_build_action(*action) for action in actions]}] if service else []
    return {"speaker": "SYSTEM", "utterance": "Well?", "frames": frames}


def _build_action(act, slot, *values):
    pairs = [value if isinstance(value, tuple) else (value, value) for value in values]
    spellings, canonical_values = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return {"act": act, "slot": slot, "values": spellings, "canonical_values": canonical_values}
