"""Scores and evidence as short text, for the console, MLflow's pages and the report."""

from collections.abc import Mapping, Sequence
from typing import Any

from slotwise.dialogue.images import USER_IMAGE
from slotwise.dialogue.turns import Turn

SUMMARY_METRICS = ("joint_goal", "request", "slot_accuracy", "frame_joint_goal", "intent", "mean_accuracy")
SOURCE_DESCRIPTIONS = {
    "user_text": "the user's words",
    "system_text": "the system's words",
    "system_act": "the system's offer",
}


def format_summary(scores: Mapping[str, float]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {scores[name]:.1f}" for name in SUMMARY_METRICS if name in scores)


def format_table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def format_evidence(evidence: Mapping[str, Any], turn: Turn) -> str:
    """Describes the image, text, offer or other slot that a slot's value in `turn` came from."""
    if "index" in evidence:
        action = "uploaded" if evidence["source"] == USER_IMAGE else "shown"
        return f"{action} photo {evidence['index'] + 1} of turn {evidence['turn'] + 1}"
    if "slot" in evidence:
        return f"the value of {evidence['slot']}"
    if "turn" in evidence and evidence["source"] != "user_text":
        return f"{SOURCE_DESCRIPTIONS[evidence['source']]} in turn {evidence['turn'] + 1}"
    if "text" in evidence:
        return f"“{evidence['text']}”"
    if "span" in evidence and evidence["source"] == "user_text":
        user = turn.user
        utterance = max(user.nbest, key=lambda hypothesis: hypothesis.p).text if user.nbest else user.text
        return f"“{utterance[slice(*evidence['span'])]}”"
    return SOURCE_DESCRIPTIONS[evidence["source"]]
