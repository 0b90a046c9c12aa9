"""A three-way merge of ontologies: the previous import's draft, the user's edit of it, and the new draft."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from slotwise.common.errors import format_truncated_list
from slotwise.data.catalog import compute_value_key
from slotwise.dialogue.canonicalize import canonicalize_value
from slotwise.dialogue.ontology import Ontology, Slot
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.shop.items import Item


class DraftedSlot(NamedTuple):
    """What an import proposed for a slot of the export."""

    name: str  # in the ontology
    values: Sequence[str]  # also those that earlier imports proposed and the user removed


Draft = Mapping[str, DraftedSlot]  # by the slot's name in the export


class MergedOntology(NamedTuple):
    ontology: Ontology
    draft: Draft  # the base of the next merge
    changes: list[str]


def merge_ontology(edited: Ontology, base: Draft, slots: Mapping[str, Slot], *, keep_values: bool) -> MergedOntology:
    """Applies the difference between `base` and `slots` to `edited`. With `keep_values`, no value is removed."""
    ontology, draft, changes = edited.model_dump(), dict(base), []
    for source, name in _match_slots(edited, base, slots).items():
        base_values = base[source].values if source in base else ()
        new_values = slots[source].values if source in slots else []
        if name not in edited.slots:
            if source in slots and source not in base:
                ontology["slots"][name] = slots[source].model_dump()
                ontology["format"] = 2
                changes.append(f"Added the slot {name!r}.")
            draft[source] = DraftedSlot(name, new_values)
            continue
        slot, index = edited.slots[name], _index_values(edited.slots[name])
        base_keys, new_keys = (set(map(compute_value_key, values)) for values in (base_values, new_values))
        excluded = [value for value in base_values if compute_value_key(value) not in index]
        draft[source] = DraftedSlot(name, sorted({*new_values, *excluded}))
        if source not in slots:
            changes.append(f"The export has no values for the slot {name!r}, which is kept.")
        elif slot.type == "categorical" and new_values:
            added = [
                value for value in new_values if (key := compute_value_key(value)) not in base_keys and key not in index
            ]
            gone = [
                value for value in slot.values if (key := compute_value_key(value)) in base_keys and key not in new_keys
            ]
            removed = [value for value in gone if not (keep_values or value in slot.synonyms)]
            removed = removed if len(removed) < len(slot.values) + len(added) else []
            ontology["slots"][name]["values"] = [value for value in slot.values if value not in removed] + added
            kept = [value for value in gone if value not in removed]
            for verb, values in (("added", added), ("removed", removed), ("no longer in the export, but kept", kept)):
                if values:
                    changes.append(f"{name}: {verb}: {', '.join(values)}")
    return MergedOntology(Ontology.model_validate(ontology), draft, changes)


def _match_slots(edited: Ontology, base: Draft, slots: Mapping[str, Slot]) -> dict[str, str]:
    """Returns the ontology's name for each slot of the export. A renamed slot is recognized by its values or type."""
    names = {source: base[source].name if source in base else source for source in (*base, *slots)}
    names = {source: edited.slot_names.find(name) or name for source, name in names.items()}
    unmatched = [name for name in edited.slots if name not in names.values()]
    for source in [source for source in base if names[source] not in edited.slots]:
        keys = set(map(compute_value_key, base[source].values))
        for name in unmatched:
            index = _index_values(edited.slots[name])
            is_same_number = not keys and edited.slots[name].type in ("number", "integer")
            if is_same_number or 2 * len(keys & index.keys()) > min(len(keys), len(index)) > 0:
                names[source] = name
                unmatched.remove(name)
                break
    return names


def _index_values(slot: Slot) -> dict[str, str]:
    """Maps the key of each value and synonym to its value."""
    synonyms = {compute_value_key(form): value for value, forms in slot.synonyms.items() for form in forms}
    return synonyms | {compute_value_key(value): value for value in slot.values}


def convert_items(items: Sequence[Item], ontology: Ontology, draft: Draft, warnings: WarningCounts) -> list[Item]:
    """Returns the items in the ontology's slots and values. A synonym becomes its value."""
    names = {source: slot.name for source, slot in draft.items() if slot.name in ontology.slots}
    indices = {name: _index_values(ontology.slots[name]) for name in names.values()}
    unknown_values: Counter[tuple[str, str]] = Counter()

    @cache
    def convert_value(slot: str, value: str) -> str | None:
        converted = indices[slot].get(compute_value_key(value)) or canonicalize_value(value, slot, ontology)
        unknown_values[slot, value] += not converted
        return converted

    def convert_item(item: Item) -> Item:
        attributes = {
            names[source]: tuple(dict.fromkeys(filter(None, (convert_value(names[source], v) for v in values))))
            for source, values in item.attributes.items()
            if source in names
        }
        return replace(item, attributes={slot: values for slot, values in attributes.items() if values})

    converted_items = list(map(convert_item, items))
    for name in names.values():
        if values := [value for slot, value in +unknown_values if slot == name]:
            listing = format_truncated_list(values)
            warnings[
                f"values that {name!r} lacks in your ontology ({listing}), left unknown unless you add them as synonyms"
            ] += len(values)
    return converted_items
