"""Surface realization: expands the rules of a `TemplateSet` with the slots and values of an ontology."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from random import Random

from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.simulate.grammar import Field, Rules, expand_rule
from slotwise.simulate.lexicon import SlotValuePair, ValueLexicon
from slotwise.simulate.templates import TemplateSet, merge_rules

MAX_FILLER_ATTEMPTS = 8
NAMED_RULE_RATE = 0.45  # the probability of a rule's `_named` variant, which contains the slot's name itself
# Overrides for text that is already a complete noun phrase: an entity's name, or a realized phrase.
ENTITY_RULES = {"thing": Field("v"), "topic": Field("v")}
VERBATIM_RULES = ENTITY_RULES | {"trait": Field("v"), "slot": Field("name")}


class NotApplicableError(Exception):
    """The dialogue state, the ontology or the templates do not allow the sampled act. The caller samples another."""


class SurfaceRealizer:
    """The `realize_` methods raise NotApplicableError for an undefined rule. `fields` fill the rule's `{field}`s."""

    def __init__(self, ontology: Ontology, templates: TemplateSet, rng: Random, service: str = "") -> None:
        """The name of `service` is omitted from the names of its slots."""
        self._rng, self.has_spaces, self._separator = rng, templates.spaces, " " if templates.spaces else ""
        kind_names = infer_slot_kinds(ontology.requestable, templates)
        kind_names = {slot: kind for slot, kind in kind_names.items() if slot not in ontology.slots}
        kind_names |= infer_slot_kinds(ontology.slots, templates)
        kinds = {slot: templates.kinds[kind] for slot, kind in kind_names.items()}
        self.lexicon = ValueLexicon(ontology, kinds, templates.spaces)

        self._general_rules = templates.rules | merge_rules(kind.everywhere for kind in kinds.values())
        self._verbatim_rules = self._general_rules | VERBATIM_RULES
        self._later_rules = templates.later
        self._slot_rules: dict[str | None, Rules] = {
            slot: self._general_rules | kind.rules for slot, kind in kinds.items()
        }
        generic_entity_slots = [name for name, slot in ontology.slots.items() if slot.entity and name not in kinds]
        self._slot_rules |= dict.fromkeys(generic_entity_slots, self._general_rules | ENTITY_RULES)
        self._value_rules = {
            (slot, value): {**self._slot_rules[slot], **rules}
            for slot, kind in kinds.items()
            for form, rules in kind.values.items()
            if (value := self.lexicon.resolve_form(slot, form))
        }
        self._slot_names = {
            slot: [format_slot_name(slot, service), *ontology.slot_synonyms.get(slot, ())]
            for slot in (*ontology.slots, *ontology.requestable)
        }
        self._dont_care_synonyms = ontology.dont_care_synonyms

        # The slots that can describe an image: "the dress", "the red one".
        self.noun_slots = [slot for slot in ontology.slots if "head" in self._slot_rules.get(slot, ())]
        self.adjective_slots = [slot for slot in ontology.slots if "look" in self._slot_rules.get(slot, ())]
        gradable_words = set(templates.words.get("gradable", ()))
        self.gradable_values = [  # those that "too" can modify
            (name, value)
            for name, slot in ontology.slots.items()
            for value in slot.values
            if normalize_text(value) in gradable_words and (name, value) not in self.lexicon.ambiguous_values
        ]
        self.start_utterance()

    def start_utterance(self) -> None:
        self.is_first_clause = True  # once false, the templates' `later` rules apply
        self.lexicalized_forms: list[tuple[SlotValuePair, str]] = []  # includes the forms of rejected acts

    def has_rule(self, rule: str) -> bool:
        return rule in self._general_rules

    def realize_rule(self, rule: str, slot: str | None = None, **fields: str) -> str:
        """Realizes a rule that mentions no value."""
        return self._expand_rule(rule, self._slot_rules.get(slot, self._general_rules), slot, fields)

    def realize_values(self, rule: str, slot: str, *values: str, conjunction: str = "or", **fields: str) -> str:
        """Realizes a rule with `values` as `{v}`. If one of them is ambiguous, the text also names `slot`."""
        rules = self._slot_rules.get(slot, self._general_rules)
        text = self.lexicalize_values(slot, *values, conjunction=conjunction)
        if any((slot, value) in self.lexicon.ambiguous_values for value in values):
            if f"{rule}_named" in rules and self._rng.random() < NAMED_RULE_RATE:
                return self._expand_rule(f"{rule}_named", rules, slot, fields | {"v": text})
            return self.realize_phrase(rule, self._expand_rule("named", rules, slot, {"v": text}), slot, **fields)
        if len(values) == 1:
            rules = self._value_rules.get((slot, values[0]), rules)
        return self._expand_rule(rule, rules, slot, fields | {"v": text})

    def realize_phrase(self, rule: str, phrase: str, slot: str | None = None, **fields: str) -> str:
        """Realizes a rule with a complete noun phrase as `{v}`."""
        return self._expand_rule(rule, self._verbatim_rules, slot, {"v": phrase, "name": ""} | fields)

    def realize_slots(self, rule: str, slots: Sequence[str], conjunction: str, **fields: str) -> str:
        """Realizes a rule with the names of several slots as `{name}`."""
        names = self.join_parts(conjunction, [self.realize_rule("slot", slot) for slot in slots])
        return self._expand_rule(rule, self._verbatim_rules, None, fields | {"name": names})

    def realize_list(self, conjunction: str, rule: str, values: Mapping[str, str]) -> str:
        """Realizes `rule` for each slot's value, and joins the results."""
        return self.join_parts(conjunction, [self.realize_values(rule, slot, value) for slot, value in values.items()])

    def realize_noun_phrase(self, values: Mapping[str, str]) -> str:
        """Realizes the values of several slots as one phrase: "a cheap thai place in the north"."""
        fields = self.realize_constituents(values)
        return self.realize_rule("noun_phrase" if fields["head"] else "headless_phrase", **fields)

    def realize_constituents(self, values: Mapping[str, str]) -> dict[str, str]:
        """Returns the fields `before`, `head` and `after` of a noun phrase."""
        constituents: dict[str, list[str]] = {"before": [], "head": [], "after": []}  # by rule
        for slot, value in values.items():
            rules = self._slot_rules.get(slot, self._general_rules)
            overridden = [rule for rule in constituents if rules.get(rule) is not self._general_rules.get(rule)]
            candidates = overridden or [rule for rule in constituents if rule in rules]
            if not candidates or (slot, value) in self.lexicon.ambiguous_values:
                raise NotApplicableError
            rule = "head" if "head" in candidates and not constituents["head"] else self._rng.choice(candidates)
            constituents[rule].append(self.realize_values(rule, slot, value))
        return {rule: self._separator.join(parts) for rule, parts in constituents.items()}

    def realize_noun(self, attributes: Mapping[str, str]) -> str:
        """Returns a product's noun: the value of its first noun slot ("shirt"), or else the `item` rule."""
        for slot in self.noun_slots:
            if slot in attributes:
                return self.lexicalize_values(slot, attributes[slot])
        return self.realize_rule("item")

    def realize_filler(self, rule: str) -> str:
        """Realizes a rule so that the text contains no value of the ontology."""
        for _ in range(MAX_FILLER_ATTEMPTS):
            if not self.lexicon.contains_value(text := self.realize_rule(rule)):
                return text
        raise NotApplicableError

    def realize_unlisted_value(self, slot: str) -> str:
        """Realizes words that could be a value of `slot`, and that resemble no value of the ontology."""
        for _ in range(MAX_FILLER_ATTEMPTS):
            if not self.lexicon.resembles_value(text := self.realize_rule("unlisted_value", slot)):
                return text
        raise NotApplicableError

    def realize_separator(self, rule: str) -> str:
        """Returns what the conjunction `rule` puts between its two parts."""
        return self.realize_rule(rule, a="a", b="b").removeprefix("a").removesuffix("b")

    def realize_any(self) -> str:
        """Realizes a don't-care that names no slot."""
        if self._dont_care_synonyms and self._rng.random() < 0.2:
            return self._rng.choice(self._dont_care_synonyms)
        return self.realize_rule("any")

    def lexicalize_values(self, slot: str, *values: str, conjunction: str = "or") -> str:
        """Samples a surface form for each value, and joins them."""
        forms = []
        for value in values:
            forms.append(form := self.lexicon.sample_form(slot, value, self._rng))
            self.lexicalized_forms.append(((slot, value), form))
        return self.join_parts(conjunction, forms)

    def lexicalize_canonical(self, slot: str, value: str) -> str:
        self.lexicalized_forms.append(((slot, value), value))
        return value

    def join_parts(self, conjunction: str, parts: Sequence[str]) -> str:
        """Joins `parts` pairwise by the rule `conjunction`."""
        return reduce(lambda left, right: self.realize_rule(conjunction, a=left, b=right), parts)

    def append_text(self, text: str, suffix: str) -> str:
        """Continues the last sentence of `text` with `suffix`."""
        return text.rstrip("?？") + (suffix if suffix.startswith((",", "，")) else self._separator + suffix)

    def _expand_rule(self, rule: str, rules: Rules, slot: str | None, fields: dict[str, str]) -> str:
        if rule not in rules:
            raise NotApplicableError
        if slot is not None:
            fields["name"] = self._rng.choice(self._slot_names[slot])
        overrides = {} if self.is_first_clause else self._later_rules
        return expand_rule(rule, rules, overrides, fields, self._rng.random).strip()


def format_slot_name(name: str, service: str = "") -> str:
    """Converts "priceRange", "price_range" and "SERVICE-price_range" to "price range"."""
    if service and name.startswith((f"{service}-", f"{service}_", f"{service}.")):
        name = name[len(service) + 1 :] or name
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]+", " ", name).strip().lower() or name


def infer_slot_kinds(slots: Iterable[str], templates: TemplateSet) -> dict[str, str]:
    """Maps each slot to the name of its kind, by an exact match of its name or else by the longest matching suffix.

    Slots that match the same kind are omitted, because its templates ("how much is it?") would be ambiguous.
    """
    kind_by_name = {
        normalize_text(format_slot_name(name)): kind_name
        for kind_name, kind in templates.kinds.items()
        for name in kind.slots
    }
    exact_matches, suffix_matches = {}, {}
    for slot in slots:
        name = normalize_text(format_slot_name(slot))
        suffixes = (name[start:] for start in range(1, len(name)) if name[start - 1] == " " or not templates.spaces)
        if name in kind_by_name:
            exact_matches[slot] = kind_by_name[name]
        elif suffix := next((suffix for suffix in suffixes if suffix in kind_by_name), None):
            suffix_matches[slot] = kind_by_name[suffix]
    matches = exact_matches | {
        slot: kind for slot, kind in suffix_matches.items() if kind not in exact_matches.values()
    }
    slot_counts = Counter(matches.values())
    return {slot: kind for slot, kind in matches.items() if slot_counts[kind] == 1}
