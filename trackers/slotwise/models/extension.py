"""A trained tracker with more values or synonyms, or with another ontology, without training."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.ontology import CaseInsensitiveIndex, Ontology, Slot, resolve_ontology
from slotwise.models.bundle import CONCEPTS, MODEL, WORDS, Bundle
from slotwise.models.registry import get_model_spec


def validate_extensible(bundle: Bundle) -> None:
    if not get_model_spec(bundle.kind).capabilities.new_values:
        raise SlotwiseError(
            f"a model of kind {bundle.kind} learns values only in training; extend a fusion or schema model"
        )


def extend_bundle(bundle: Bundle, additions: Ontology) -> Bundle:
    """`additions` is the whole new ontology, or only what is new. Nothing is removed, and the result has no scores."""
    validate_extensible(bundle)
    if (ontology := _merge_ontologies(bundle.ontology, additions)).model_dump() == bundle.ontology.model_dump():
        raise SlotwiseError("the model already has all of these values and synonyms; add the new ones to the file")
    extended = replace(get_model_spec(bundle.kind).model_class.set_ontology(bundle, ontology), scores={}, dev_digest="")
    if not bundle.classifies_images:
        return extended
    from slotwise.models.mil.model import MilModel  # imports torch

    return extended.with_parts({CONCEPTS: MilModel.set_ontology(bundle, ontology).parts[CONCEPTS]})


def replace_ontology(bundle: Bundle, ontology: Ontology) -> Bundle:
    """The result has no scores. It classifies images only if `ontology` has the same listed values."""
    if ontology.model_dump_json() == bundle.ontology.model_dump_json():
        return bundle
    spec = get_model_spec(bundle.kind)
    if not spec.capabilities.new_slots:
        raise SlotwiseError(
            f"a {bundle.kind} model tracks only the ontology that it was trained with; use a schema model"
        )
    listed_values = [[(name, slot.values) for name, slot in one.slots.items()] for one in (ontology, bundle.ontology)]
    if listed_values[0] != listed_values[1]:
        bundle = bundle.select_parts([MODEL, WORDS])
    return replace(spec.set_ontology(bundle, ontology), scores={}, dev_digest="")


def _merge_ontologies(old: Ontology, additions: Ontology) -> Ontology:
    """New values follow the old ones of their slot."""
    all_names = CaseInsensitiveIndex([*old.slots, *old.requestable])
    try:
        added = {old.slot_names.require(name, "slot"): slot for name, slot in additions.slots.items()}
        slot_synonyms = {all_names.require(name, "slot"): forms for name, forms in additions.slot_synonyms.items()}
        for name in additions.requestable:
            old.requestable_names.require(name, "requestable slot")
    except SlotwiseError as error:
        raise SlotwiseError(f"{error} (a new slot needs `slotwise train`)") from error
    fields = {
        "slots": {name: _merge_slots(name, slot, added.get(name, slot)) for name, slot in old.slots.items()},
        "slot_synonyms": _merge_synonyms(old.slot_synonyms, slot_synonyms),
        "dont_care_synonyms": list(dict.fromkeys(old.dont_care_synonyms + additions.dont_care_synonyms)),
    }
    return resolve_ontology(old.model_dump() | fields)


def _merge_slots(name: str, old: Slot, added: Slot) -> dict[str, Any]:
    for field in ("multi", "type", "range"):
        if field in added.model_fields_set and getattr(added, field) != getattr(old, field):
            raise SlotwiseError(
                f"slot {name!r}: `{field}` differs from the model's; only `slotwise train` can change it"
            )
    values = old.values + [value for value in added.values if not old.names.find(value)]
    value_names = CaseInsensitiveIndex(values)
    for value, forms in added.synonyms.items():
        for form in forms:
            is_other_value = value_names.find(form) not in (None, value_names.find(value))
            if is_other_value and form not in old.synonyms.get(value, ()):
                raise SlotwiseError(f"slot {name!r}: {form!r} is a value, so it cannot stand for {value!r}; remove it")
    synonyms = _merge_synonyms(old.synonyms, {old.names.find(v) or v: forms for v, forms in added.synonyms.items()})
    return old.model_dump() | {"values": values, "synonyms": synonyms}


def _merge_synonyms(old: Mapping[str, Sequence[str]], new: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    return {key: list(dict.fromkeys([*old.get(key, ()), *new.get(key, ())])) for key in [*old, *new]}
