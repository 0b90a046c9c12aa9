"""The state rules: the only code that changes a state, and its inverse."""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from slotwise.dialogue.ontology import Ontology, Slot, fold_name
from slotwise.dialogue.state import DONT_CARE, NOT_MENTIONED, SlotValue
from slotwise.dialogue.values import merge_range


class Operation(StrEnum):
    LIKE = auto()  # replaces the previous like or, in a `multi` slot, is added to it
    DISLIKE = auto()
    DONT_CARE = auto()
    REMOVE = auto()  # the value is neither liked nor disliked any more
    CLEAR_LIKES = auto()  # before a LIKE, this makes a `multi` slot replace its likes
    CLEAR = auto()  # the slot is not mentioned any more


class StateUpdate(NamedTuple):
    slot: str
    operation: Operation
    value: str = ""  # for LIKE, DISLIKE and REMOVE


def apply_operation(current: SlotValue, operation: Operation, value: str = "", *, multi: bool = False) -> SlotValue:
    """Returns one slot's value after one operation. `multi` is the slot's attribute of that name."""
    match operation:
        case Operation.LIKE:
            return SlotValue(_append(current.like if multi else (), value), _remove(current.dislike, value))
        case Operation.DISLIKE:
            return SlotValue(_remove(current.like, value), _append(current.dislike, value))
        case Operation.DONT_CARE:
            return DONT_CARE
        case Operation.REMOVE:
            return SlotValue(_remove(current.like, value), _remove(current.dislike, value), current.dont_care)
        case Operation.CLEAR_LIKES:
            return current._replace(like=())
        case Operation.CLEAR:
            return NOT_MENTIONED


def resolve_value(current: SlotValue, operation: Operation, value: str, slot: Slot) -> str:
    """Returns the value that `operation` takes effect with: a limit joins the liked range, and text keeps its case."""
    if slot.range and not slot.multi and operation == Operation.LIKE and current.like:
        return merge_range(current.like[0], value, slot.type)
    if slot.type == "text":
        folded = fold_name(value)
        return next((known for known in current.like + current.dislike if fold_name(known) == folded), value)
    return value


def apply_updates(
    state: Mapping[str, SlotValue], updates: Iterable[StateUpdate], ontology: Ontology
) -> dict[str, SlotValue]:
    """Returns the state after `updates`, in their order. Slots that are not mentioned are omitted."""
    values = dict(state)
    for name, operation, value in updates:
        slot, current = ontology.slots[name], values.get(name, NOT_MENTIONED)
        value = resolve_value(current, operation, value, slot)
        values[name] = apply_operation(current, operation, value, multi=slot.multi)
    return {slot: value for slot, value in values.items() if value != NOT_MENTIONED}


def compute_updates(
    before: Mapping[str, SlotValue], after: Mapping[str, SlotValue], ontology: Ontology
) -> list[StateUpdate]:
    """Returns updates that `apply_updates` turns `before` into `after` with, up to the order of values.

    A like that was replaced is an explicit REMOVE, also in a single-valued slot. Slots outside `ontology` are skipped.
    """
    updates = []
    for slot in {**before, **after}:
        old, new = before.get(slot, NOT_MENTIONED), after.get(slot, NOT_MENTIONED)
        if old == new or slot not in ontology.slots:
            continue
        if new.dont_care or new == NOT_MENTIONED:
            updates.append(StateUpdate(slot, Operation.DONT_CARE if new.dont_care else Operation.CLEAR))
            continue
        kept = new.like + new.dislike
        kept_likes = new.like if ontology.slots[slot].range else kept  # a new limit would join a range that is left
        updates += [StateUpdate(slot, Operation.REMOVE, value) for value in old.like if value not in kept_likes]
        updates += [StateUpdate(slot, Operation.REMOVE, value) for value in old.dislike if value not in kept]
        updates += [StateUpdate(slot, Operation.LIKE, value) for value in new.like if value not in old.like]
        updates += [StateUpdate(slot, Operation.DISLIKE, value) for value in new.dislike if value not in old.dislike]
    return updates


def _append(values: tuple[str, ...], value: str) -> tuple[str, ...]:
    return values if value in values else (*values, value)


def _remove(values: tuple[str, ...], value: str) -> tuple[str, ...]:
    return tuple(kept for kept in values if kept != value) if value in values else values
