"""Realizes the values and intents of one service."""

from collections.abc import Sequence
from random import Random

from slotwise.dialogue.ontology import Ontology
from slotwise.simulate.acts import SpokenValue
from slotwise.simulate.grammar import Node, Rules
from slotwise.simulate.inflection import pluralize
from slotwise.simulate.noise import ProtectedValues
from slotwise.simulate.realizer import NotApplicableError, SurfaceRealizer, format_slot_name
from slotwise.simulate.tasks.profiles import IntentProfile, ServiceProfile
from slotwise.simulate.templates import TemplateSet

# For a value with a `form`, the suffix of the rule that stands in for each rule: "upper_phrase" for "fragment".
FORM_RULES = {"fragment": "phrase", "option": "echo", "plain_change": "change", "slot_change": "change"}
NAMED_RULES = {  # for a slot that must be named
    "phrase": "named_phrase",
    "fragment": "named_phrase",
    "statement": "named_statement",
    "plain_change": "named_change",
    "slot_change": "named_change",
    "echo": "named_echo",
}
CLAUSE_RATE = 0.25  # the probability that a statement or question repeats the clause of the slot's description
PARAPHRASE_RATE = 0.25


class TaskRealizer(SurfaceRealizer):
    def __init__(
        self, service: ServiceProfile, view: Ontology, templates: TemplateSet, rng: Random, protected: ProtectedValues
    ) -> None:
        """`view` has the categorical slots of `service`. Open values are added to `protected`."""
        super().__init__(view, templates, rng, service.name)
        self._service, self._protected = service, protected
        shared: dict[str, list[str]] = {"service_noun": service.nouns} if service.nouns else {}
        # A value such as the size "m" is clear without its slot's name if it has synonyms that no other slot shares.
        self.lexicon.ambiguous_values -= {
            (name, value)
            for name, slot in view.slots.items()
            for value in slot.synonyms
            if value not in self.lexicon.shared_values[name]
        }
        self._kind_slots = set(self._slot_rules) & set(view.slots)
        for name, profile in service.slots.items():
            role_rules = templates.resolve_role_rules("kind" if name in self._kind_slots else profile.role_name)
            if name in self._kind_slots:
                added: Rules = {**role_rules, **shared}
                self._slot_rules[name] = {**self._slot_rules[name], **added}
                self._value_rules |= {
                    key: {**rules, **added} for key, rules in self._value_rules.items() if key[0] == name
                }
                continue
            names: list[Node] = [*profile.phrases["slot"], *view.slot_synonyms.get(name, ())]
            if "slot" in role_rules and (profile.has_role_names or profile.type == "boolean"):
                names = [names, role_rules["slot"], role_rules["slot"]]
            self._slot_rules[name] = {**self._general_rules, **role_rules, **shared, **profile.phrases, "slot": names}
            self._slot_names[name] = [format_slot_name(name, service.name)]
        self._intent_rules = {
            intent.name: {**self._general_rules, **templates.resolve_role_rules(intent.role_name), **intent.phrases}
            for intent in service.intents
        }

    def has_slot_rule(self, rule: str, slot: str) -> bool:
        return rule in self._slot_rules[slot]

    def has_intent_rule(self, rule: str, intent: IntentProfile) -> bool:
        return rule in self._intent_rules[intent.name]

    def realize_intent(self, rule: str, intent: IntentProfile, **fields: str) -> str:
        """Raises NotApplicableError if the sampled template omits one of `fields`, which may contain a value."""
        rules = self._intent_rules[intent.name]
        noun_phrase = fields.get("object") or self._expand_rule("intent_object", rules, None, {})
        text = self._expand_rule(rule, rules, None, {"subject": ""} | fields | {"object": noun_phrase})
        if any(words not in text for words in fields.values()):
            raise NotApplicableError
        return text

    def realize_question(self, slot: str) -> str:
        profile = self._service.slots[slot]
        if profile.is_ambiguous:
            return self.realize_rule("named_question", slot)
        return self.realize_rule(
            "clause_question" if self._sample_clause("clause_question", slot) else "question", slot
        )

    def realize_value(self, rule: str, value: SpokenValue, **fields: str) -> str:
        """Realizes `rule`, or its counterpart for the value's form, with the value as `{v}`."""
        slot, profile = value.slot, self._service.slots[value.slot]
        if profile.type == "categorical" and not value.form:
            if rule in ("phrase", "statement", "answer", "value_object") and (words := self._realize_paraphrase(value)):
                return self.realize_rule(f"paraphrased_{rule}", slot, v=words)
            return self.realize_values(rule, slot, value.value, **fields)
        if value.form == "same":
            fields["other"] = value.words
        elif value.words:
            fields.setdefault("v", self.protect_words(value))
        if value.high_words:
            fields["other"] = self._protected.protect_words(slot, value.value, value.high_words)
        if profile.is_ambiguous and rule in NAMED_RULES:
            if value.form == "same":
                raise NotApplicableError
            words = self.realize_rule(f"{value.form}_limit", slot, **fields) if value.form else fields["v"]
            return self.realize_rule(NAMED_RULES[rule], slot, v=words)
        if value.form:
            return self.realize_rule(f"{value.form}_{FORM_RULES.get(rule, rule)}", slot, **fields)
        if rule == "fragment" and value.is_bare_number and profile.type != "integer":
            rule = "phrase"
        elif rule == "statement" and self._sample_clause("clause_statement", slot):
            rule = "clause_statement"
        return self._expand_rule(rule, self._get_value_rules(value), slot, fields)

    def protect_words(self, value: SpokenValue) -> str:
        """Returns the bare words of a single value."""
        if value.form in ("true", "false", "same", "between"):
            raise NotApplicableError
        if not value.words:
            return self.lexicalize_values(value.slot, value.value)
        return self._protected.protect_words(value.slot, value.value, value.words)

    def attach_phrases(self, text: str, phrases: Sequence[str]) -> str:
        """Appends `phrases` to the last sentence of `text`. Those that start with a comma are clauses, and go last."""
        question_mark = text[-1:] if text.endswith(("?", "？")) else ""
        clauses = [phrase for phrase in phrases if phrase.startswith((",", "，"))]
        if adjuncts := [phrase for phrase in phrases if phrase not in clauses]:
            details = self.join_parts("join_phrases", adjuncts)
            text = self.realize_rule("attach_details", a=text.rstrip("?？"), b=details) + question_mark
        for clause in clauses:
            text = self.join_parts("join_clauses", [text, clause[1:].strip()])
        return text

    def realize_fragments(self, values: Sequence[SpokenValue]) -> str:
        fragments = [self.realize_value("fragment", value).lstrip(",， ") for value in values]
        return self.join_parts("join_fragments", fragments)

    def realize_keywords(self, values: Sequence[SpokenValue]) -> str:
        """Lists `values` as in a search box. A value that identifies its slot has no other words."""
        keywords = []
        for value in values:
            profile = self._service.slots[value.slot]
            is_clear = profile.type == "categorical" and (value.slot, value.value) not in self.lexicon.ambiguous_values
            keywords.append(
                self.protect_words(value) if is_clear else self.realize_value("fragment", value).lstrip(",， ")
            )
        return self.join_parts("join_keywords", keywords)

    def realize_product(self, values: list[SpokenValue]) -> str:
        """Removes a product type, its attributes and its quantity from `values`, and returns their noun phrase."""
        if not any(value.slot in self.noun_slots for value in values):
            return ""
        attributes = [
            value
            for value in values
            if value.slot in self.noun_slots
            or (
                (value.slot in self._kind_slots or self._is_attribute(value.slot))
                and (value.slot, value.value) not in self.lexicon.ambiguous_values
                and self._rng.random() < 0.9
            )
        ]
        fields = self.realize_constituents({value.slot: value.value for value in attributes})
        quantity = self._pop_value(values, "counted_phrase")
        values[:] = [value for value in values if value not in attributes]
        if not quantity:
            return self.realize_rule("uncounted_phrase", **fields)
        rule = "counted_one" if quantity.value == "1" else "counted_phrase"
        return self.realize_rule(rule, quantity.slot, v=self.protect_words(quantity), **fields)

    def realize_object(self, values: list[SpokenValue], intent: IntentProfile) -> str:
        """Removes a value that can be the object of an intent from `values`, and returns its noun phrase."""
        if not (value := self._pop_value(values, "value_object")):
            return ""
        noun = self._expand_rule("object_noun", self._intent_rules[intent.name], None, {})
        return self.realize_value("value_object", value, noun=noun)

    def realize_subject(self, values: list[SpokenValue]) -> tuple[str, list[SpokenValue]]:
        """Removes the values that say who or what a task is for ("my beagle Max") from `values`.

        Returns their noun phrase, and any value that the phrase has inflected.
        """
        kind = self._pop_value(values, "subject_pair")
        owners = {noun for profile in self._service.slots.values() for noun in profile.phrases.get("owner", ())}
        for count in values:
            if not count.form and owners & set(self._service.slots[count.slot].phrases.get("counted_singular", ())):
                if count.value == "1" or any(self.has_slot_rule("subject", value.slot) for value in values):
                    break
                values.remove(count)
                if not kind:
                    return self.realize_value("count_subject", count), []
                kind = kind._replace(value=pluralize(kind.value), words=pluralize(kind.value))
                return self.realize_rule("counted_subject", a=self.protect_words(count), b=self.protect_words(kind)), [
                    kind
                ]
        name = self._pop_value(values, "subject")
        if kind and name:
            return self.realize_rule(
                "subject_pair", kind.slot, a=self.protect_words(kind), b=self.protect_words(name)
            ), []
        value = kind or name
        return self.realize_value("subject", value) if value else "", []

    def _is_attribute(self, slot: str) -> bool:
        """Randomly, whether a categorical slot without a kind modifies the product's noun."""
        return self._service.slots[slot].role_name == "category" and self._rng.random() < 0.6

    def _pop_value(self, values: list[SpokenValue], rule: str) -> SpokenValue | None:
        """Removes and returns the first single value whose slot has `rule`."""
        for value in values:
            if not (value.form or self._service.slots[value.slot].is_ambiguous) and self.has_slot_rule(
                rule, value.slot
            ):
                if (value.slot, value.value) in self.lexicon.ambiguous_values:
                    continue
                values.remove(value)
                return value
        return None

    def _get_value_rules(self, value: SpokenValue) -> Rules:
        rules = self._slot_rules[value.slot]
        if value.value == "1" and "counted_singular" in rules:
            return {**rules, "counted": rules["counted_singular"]}
        return rules

    def _sample_clause(self, rule: str, slot: str) -> bool:
        has_clause = "predicate" in self._service.slots[slot].phrases and self.has_slot_rule(rule, slot)
        return has_clause and self._rng.random() < CLAUSE_RATE

    def _realize_paraphrase(self, value: SpokenValue) -> str:
        """Sometimes rewords the name of a job, "oil change" as "oil changed", if its first word identifies it."""
        words = value.value.split()
        if len(words) != 2 or not self.has_slot_rule("paraphrase", value.slot) or self._rng.random() > PARAPHRASE_RATE:
            return ""
        others = (other for other in self._service.slots[value.slot].slot.values if other != value.value)
        if any(words[0] in other for other in others):
            return ""
        return self.realize_rule("paraphrase", value.slot, a=words[0], b=words[1])
