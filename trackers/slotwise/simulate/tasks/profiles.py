"""Infers the role of each slot and intent, and the words for it, from the ontology's names and descriptions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from slotwise.dialogue.ontology import Ontology, Service, Slot
from slotwise.simulate.inflection import form_participle, pluralize, singularize
from slotwise.simulate.realizer import format_slot_name
from slotwise.simulate.templates import Role, TemplateSet

BOOLEAN_WORDS = {"true": "true", "yes": "true", "false": "false", "no": "false"}
CLOCK_TIME = r"(\d{1,2})(?:[:.](\d\d))? ?([ap]m|点)?"
OPENING_HOURS = re.compile(rf"\b{CLOCK_TIME} ?(?:to|and|until|till|-|–|到|至) ?(?:下午|晚上)?{CLOCK_TIME}", re.ASCII)


@dataclass(frozen=True)
class SlotProfile:
    name: str
    slot: Slot
    type: str  # "integer" or "boolean" also for a categorical slot that lists only such values
    role_name: str
    role: Role
    phrases: dict[str, list[str]]  # from the description, by the rule that they replace
    hours: range | None  # the opening hours
    has_role_names: bool = True  # whether the role's names, such as "day", identify the slot in its service
    is_ambiguous: bool = False  # whether another slot of the service has the same role, so that it must be named


@dataclass(frozen=True)
class IntentProfile:
    name: str  # empty for a service without intents
    role_name: str
    slots: list[str]
    phrases: dict[str, list[str]]


@dataclass
class ServiceProfile:
    name: str  # empty for the slots without a service
    slots: dict[str, SlotProfile]
    intents: list[IntentProfile]
    nouns: list[str] = field(default_factory=list)  # which identify the service: "the van", "the appointment"


def infer_services(ontology: Ontology, templates: TemplateSet) -> list[ServiceProfile]:
    """Slots without a service belong to every service."""
    services = [
        _infer_service(name, service, ontology, templates)
        for name, service in (ontology.services or {"": Service()}).items()
    ]
    noun_counts = Counter(noun for service in services for noun in set(service.nouns))
    for service in services:
        service.nouns = [noun for noun in service.nouns if noun_counts[noun] == 1] or service.nouns[:1]
        for intent in service.intents:
            if nouns := intent.phrases.get("object_noun"):
                intent.phrases["object_noun"] = [noun for noun in nouns if noun_counts[noun] <= 1] or nouns[:1]
    return services


def parse_opening_hours(description: str) -> range | None:
    """Returns the hours in which something can start, for a text such as "open from 9 am to 17:30"."""
    for match in OPENING_HOURS.finditer(description.lower()):
        start, start_minutes, start_suffix, end, end_minutes, end_suffix = match.groups()
        if start_minutes or start_suffix or end_minutes or end_suffix:
            first = int(start) % 12 + 12 if start_suffix == "pm" else int(start)
            last = int(end) % 12 + 12 if end_suffix == "pm" or int(end) <= first else int(end)
            if hours := range(first + bool(int(start_minutes or 0)), min(last if last > first else 24, 24)):
                return hours
    return None


def _infer_service(name: str, service: Service, ontology: Ontology, templates: TemplateSet) -> ServiceProfile:
    slots = {
        slot_name: _infer_slot(slot_name, slot, service, templates)
        for slot_name, slot in ontology.slots.items()
        if slot.service in (name, "")
    }
    _assign_owned_roles(slots, templates)
    _resolve_conflicts(slots, templates)
    service_noun = re.sub(r"[ \d]+$", "", format_slot_name(name))
    intents = []
    for intent_name, intent in service.intents.items():
        texts = [intent.description.lower(), format_slot_name(intent_name)]
        phrases = _extract_phrases(templates, ("verb", "object_noun", "purpose_verb", "purpose_noun"), texts)
        phrases["verb"] = phrases.get("verb", texts[1:])[:1]
        phrases["object_noun"] = phrases.get("object_noun", [service_noun])
        if verbs := phrases.get("purpose_verb"):
            synonyms = templates.thesaurus.get(verbs[0], [])[:1]
            phrases["purpose_participle"] = [form_participle(verb) for verb in (verbs[0], *synonyms)]
        role_name = _match_role(templates, "intent", [*phrases["verb"], texts[1], texts[0]])
        intent_slots = [slot for slot in intent.required + intent.optional if slot in slots] or list(slots)
        intents.append(IntentProfile(intent_name, role_name, intent_slots, _add_synonyms(phrases, templates)))
    nouns = [noun for intent in intents for noun in intent.phrases["object_noun"]] + [service_noun]
    default_phrases = {"object_noun": [service_noun]} if name else {}
    intents = intents or [IntentProfile("", "want", list(slots), default_phrases)]
    return ServiceProfile(name, slots, intents, _remove_foreign_words([noun for noun in nouns if noun], templates))


def _infer_slot(name: str, slot: Slot, service: Service, templates: TemplateSet) -> SlotProfile:
    slot_type = slot.type
    if slot_type == "categorical" and all(re.fullmatch(r"0|[1-9][0-9]*", value) for value in slot.values):
        slot_type = "integer"
    elif slot_type == "categorical" and all(value.lower() in BOOLEAN_WORDS for value in slot.values):
        slot_type = "boolean"
    short_name, description = format_slot_name(name, slot.service), slot.description.lower().replace("’", "'")
    phrases = _extract_phrases(templates, ("slot", "agent", "predicate"), [description])
    phrases |= _extract_phrases(templates, ("owner", "counted"), [description, short_name])
    head = " ; ".join([short_name, *phrases.get("slot", ())[:1], slot.unit.lower()])
    role_name = _match_role(templates, slot_type, [head, description])
    phrases["slot"] = [short_name, *phrases.get("slot", ())]
    phrases = _add_synonyms(phrases, templates)
    if slot_type == "boolean":
        named = _extract_phrases(templates, ["feature"], [short_name]).get("feature", [short_name])
        features = _extract_phrases(templates, ["feature"], [description]).get("feature", [])
        phrases["feature"] = _remove_foreign_words(features + named, templates)
    if slot.unit and not re.fullmatch("[A-Z]{3}", slot.unit):
        phrases["counted"] = [slot.unit]
    if counted := phrases.get("counted"):
        phrases["counted_singular"] = [singularize(noun) for noun in counted]
        is_plural = slot.unit or not short_name.endswith(" count")
        phrases["counted"] = counted if is_plural else [pluralize(noun) for noun in counted]
    hours = parse_opening_hours(slot.description) or parse_opening_hours(service.description)
    return SlotProfile(name, slot, slot_type, role_name, templates.roles[role_name], phrases, hours)


def _resolve_conflicts(slots: dict[str, SlotProfile], templates: TemplateSet) -> None:
    """Replaces roles that lack their counterpart, marks shared roles, and removes shared names."""

    def get_signature(profile: SlotProfile) -> tuple[str, ...]:
        return (profile.role_name, *profile.phrases.get("counted", ())[:1])

    def get_role_names_id(profile: SlotProfile) -> int:
        return id(templates.resolve_role_rules(profile.role_name).get("slot"))

    role_names = {profile.role_name for profile in slots.values()}
    for name, profile in slots.items():
        if profile.role.counterpart and profile.role.counterpart not in role_names:
            parent = profile.role.extends
            slots[name] = replace(profile, role_name=parent, role=templates.roles[parent])
    signature_counts = Counter(map(get_signature, slots.values()))
    role_name_counts = Counter(map(get_role_names_id, slots.values()))
    name_counts = Counter(noun for profile in slots.values() for noun in set(profile.phrases["slot"]))
    for name, profile in slots.items():
        short_name, *others = profile.phrases["slot"]
        others = [noun for noun in others if name_counts[noun] == 1]
        is_suffix = any(noun.endswith(f" {short_name}") for noun in name_counts if noun not in profile.phrases["slot"])
        names = others if others and is_suffix else [short_name, *others]
        profile.phrases["slot"] = _remove_foreign_words(names, templates)
        is_open = profile.type not in ("categorical", "boolean")
        slots[name] = replace(
            profile,
            has_role_names=role_name_counts[get_role_names_id(profile)] == 1,
            is_ambiguous=is_open and signature_counts[get_signature(profile)] > 1,
        )


def _remove_foreign_words(phrases: list[str], templates: TemplateSet) -> list[str]:
    """In a language without spaces, identifiers in ASCII are used only if there is no other phrase."""
    return phrases if templates.spaces else [phrase for phrase in phrases if not phrase.isascii()] or phrases


def _match_role(templates: TemplateSet, slot_type: str, texts: Sequence[str]) -> str:
    """Returns the first role with a keyword in the first of `texts` that has any, or else the type's default.

    A later text can refine the match to a role that extends it and has precedence.
    """
    roles = {name: role for name, role in templates.roles.items() if slot_type in role.types}
    match = ""
    for text in texts:
        for name, role in roles.items():
            if name == match:
                break
            is_eligible = not match or _extends_role(templates, name, match)
            if is_eligible and any(re.search(pattern, text) for pattern in role.keywords):
                match = name
                break
    return match or next(name for name, role in roles.items() if not role.keywords)


def _extends_role(templates: TemplateSet, name: str, ancestor: str) -> bool:
    parent = templates.roles[name].extends
    return bool(parent) and (parent == ancestor or _extends_role(templates, parent, ancestor))


def _assign_owned_roles(slots: dict[str, SlotProfile], templates: TemplateSet) -> None:
    """Detects the slots that describe something of the user's: "the boat's name" and "the class of the boat"."""
    text_slots = [profile for profile in slots.values() if profile.type == "text" and "owner" in profile.phrases]
    named = [profile for profile in text_slots if profile.role_name in ("name", "dependent")]
    owners = {profile.phrases["owner"][0] for profile in named}
    for profile in text_slots:
        if profile.role_name == "name" and len(named) == 1:
            role_name = "possession"
        elif profile.role_name == "text" and profile.phrases["owner"][0] in owners:
            role_name = "subject_kind"
        else:
            continue
        slots[profile.name] = replace(profile, role_name=role_name, role=templates.roles[role_name])


def _extract_phrases(templates: TemplateSet, rules: Iterable[str], texts: Sequence[str]) -> dict[str, list[str]]:
    """Returns the matches of each rule's patterns in the first of `texts` that has any."""
    phrases = {}
    for rule in rules:
        for text in reversed(texts):
            matches = (re.search(pattern, text) for pattern in templates.patterns.get(rule, ()))
            if extracted := [phrase for match in matches if match and (phrase := "".join(match.groups("")).strip())]:
                phrases[rule] = list(dict.fromkeys(extracted))
    return phrases


def _add_synonyms(phrases: dict[str, list[str]], templates: TemplateSet) -> dict[str, list[str]]:
    """The original phrases keep at least half of the probability."""
    result = {}
    for rule, originals in phrases.items():
        synonyms = [synonym for phrase in originals for synonym in templates.thesaurus.get(phrase, ())]
        result[rule] = originals * max(len(synonyms) // len(originals), 1) + synonyms
    return result
