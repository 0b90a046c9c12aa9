"""Maps the system acts of public corpora to the act types of the dataset format."""

from collections.abc import Sequence
from typing import Literal

from slotwise.dialogue.turns import Act
from slotwise.formats.corpus import WarningCounts

# A `select` ("Thai or Indian?") requests the slot and names its values. It is no confirm: "yes" would not answer it.
REQUEST_ACTS = ("request", "select")
OFFER_ACTS = ("offer", "recommend", "suggest")
VALUE_ACTS: dict[str, Literal["confirm", "inform"]] = {
    **dict.fromkeys(("confirm", "expl-conf", "impl-conf"), "confirm"),
    **dict.fromkeys(("inform", *OFFER_ACTS, *REQUEST_ACTS), "inform"),
}


def convert_system_act(
    act_type: str, slot: str, values: Sequence[str], warnings: WarningCounts, *, keep_offers: bool = False
) -> list[Act]:
    """Without `keep_offers`, an offer becomes `inform`, as dataset format 1 has no `offer`."""
    act_type, acts = act_type.lower(), []
    if slot and act_type in REQUEST_ACTS:
        acts.append(Act(act="request", slot=slot))
    if slot and act_type in VALUE_ACTS:
        is_offer = keep_offers and act_type in OFFER_ACTS
        acts += [Act(act="offer" if is_offer else VALUE_ACTS[act_type], slot=slot, value=v) for v in values if v]
    if not acts:
        count_dropped_act(act_type, warnings)
    return acts


def count_dropped_act(act_type: str, warnings: WarningCounts) -> None:
    warnings[f"system acts {act_type!r} with no counterpart, dropped"] += 1
