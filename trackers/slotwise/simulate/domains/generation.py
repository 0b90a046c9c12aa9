"""Samples an ontology from the domains: its slots, values, names and descriptions."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from slotwise.dialogue.ontology import Ontology
from slotwise.simulate.domains.specification import Domain, SlotSpecification, load_domains, load_shared_slots

CATEGORICAL_RATE = 0.4  # the probability of format 1
SHOP_RATE = 0.25  # the probability of typed slots without services; all other ontologies have services
CURRENCIES = ("USD", "USD", "EUR", "GBP", "")
NAMING_STYLES: dict[Callable[[str], str], int] = {  # with their weights
    lambda name: name.replace(" ", "_"): 11,
    lambda name: name: 6,
    lambda name: name[0] + name.title().replace(" ", "")[1:]: 2,
    str.capitalize: 1,
}

Fields = dict[str, Any]


def generate_ontology(rng: Random) -> Ontology:
    """Returns an English ontology that depends only on the state of `rng`."""
    builder, domains, draw = _OntologyBuilder(rng), load_domains(), rng.random()
    if draw < CATEGORICAL_RATE:
        return builder.build_categorical(rng.choice(domains))
    if draw < CATEGORICAL_RATE + SHOP_RATE:
        return builder.build_shop(rng.choice([domain for domain in domains if domain.shop]))
    first = rng.choices(domains, [1 if domain.shop else 3 for domain in domains])[0]
    is_related = rng.random() < 0.75
    others = [domain for domain in domains if domain is not first and (domain.topic == first.topic or not is_related)]
    return builder.build_services([first, *rng.sample(others, rng.choice((0, 0, 1, 1, 1, 2)))])


class _OntologyBuilder:
    """Builds one ontology, in which the naming style and the use of descriptions and synonyms are consistent."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._format_name = rng.choices(list(NAMING_STYLES), list(NAMING_STYLES.values()))[0]
        self._format_value: Callable[[str], str] = str.title if rng.random() < 0.12 else str
        self._description_rate = rng.choice((0, 0.7, 1, 1, 1))
        self._synonym_rate = rng.choice((0, 0.5, 1))
        self._multi_rate = rng.choice((0, 0.4, 0.9))
        self._currency = rng.choice(CURRENCIES)
        self._slots: dict[str, Fields] = {}
        self._services: dict[str, Fields] = {}
        self._requestable: list[str] = []
        self._slot_synonyms: dict[str, list[str]] = {}

    def build_categorical(self, domain: Domain) -> Ontology:
        self._description_rate = 0
        self._add_slots(self._sample_slots(domain, self._rng.randint(3, 7), 0))
        self._add_requestable(domain, list(self._slots))
        return self._build(1)

    def build_shop(self, domain: Domain) -> Ontology:
        self._add_slots(self._sample_slots(domain, self._rng.randint(2, 4), self._rng.randint(2, 4)))
        self._add_requestable(domain, list(self._slots))
        return self._build(2)

    def build_services(self, domains: Sequence[Domain]) -> Ontology:
        rng = self._rng
        separator = rng.choice(("-", "-", "_", ""))  # without one, only a repeated name has the service as a prefix
        for domain in domains:
            service = self._format_name(rng.choice(domain.names))
            specifications = self._sample_slots(domain, rng.randint(1, 3), rng.randint(2, 5))
            follow_ups = [intent for intent in domain.follow_ups if rng.random() < 0.5]
            if follow_ups and not any(specification.identifier for specification in specifications):
                specifications.append(load_shared_slots()["order number" if domain.shop else "reference"])
            slots = self._add_slots(specifications, service, separator)
            identifiers = [name for name, specification in slots.items() if specification.identifier]
            intents = {}
            for intent in [*self._sample_subset(domain.intents, rng.randint(1, 3)), *follow_ups]:
                names = identifiers if intent in follow_ups else list(slots)
                required = self._sample_subset(names, rng.randint(1, 4))
                fields = {"required": required, "optional": [name for name in names if name not in required]}
                intents[self._format_name(rng.choice(intent.names))] = self._sample_description(intent.about) | fields
            self._services[service] = self._sample_description(domain.about) | {"intents": intents}
            self._add_requestable(domain, list(slots), f"{service}-")
        return self._build(2)

    def _build(self, dataset_format: int) -> Ontology:
        fields = {"slots": self._slots, "requestable": self._requestable, "slot_synonyms": self._slot_synonyms}
        services = {"services": self._services} if self._services else {}
        return Ontology.model_validate({"format": dataset_format, **fields, **services})

    def _sample_subset[Item](self, items: Sequence[Item], count: int) -> list[Item]:
        """Returns at most `count` of `items`, in their order."""
        return [items[index] for index in sorted(self._rng.sample(range(len(items)), min(count, len(items))))]

    def _sample_description(self, alternatives: Sequence[str]) -> Fields:
        return {"description": self._rng.choice(alternatives)} if self._rng.random() < self._description_rate else {}

    def _sample_slots(self, domain: Domain, categorical_count: int, typed_count: int) -> list[SlotSpecification]:
        """The domain's first slot, which says what is on offer, is always included."""
        first, *others = *domain.slots, *domain.shared
        typed = self._sample_subset([slot for slot in others if slot.type != "categorical"], typed_count)
        types = {slot.type for slot in typed}
        categorical = [slot for slot in others if slot.type == "categorical" and slot.replaced_by not in types]
        slots = [first, *self._sample_subset(categorical, categorical_count - 1), *typed]
        if self._rng.random() < 0.5:
            self._rng.shuffle(slots)
        return slots

    def _add_slots(
        self, specifications: Sequence[SlotSpecification], service: str = "", separator: str = ""
    ) -> dict[str, SlotSpecification]:
        added = {}
        for specification in specifications:
            # A name that two of the slots could have would be ambiguous.
            taken = {name for other in specifications if other is not specification for name in other.names}
            names = [name for name in specification.names if name not in taken] or [specification.names[0]]
            short_name = self._rng.choice(names)
            name = self._format_name(short_name)
            if separator or name in self._slots or name in self._requestable:
                name = f"{service}{separator or '-'}{name}"
            self._slots[name] = self._sample_slot_fields(specification) | ({"service": service} if service else {})
            if len(names) > 1 and self._rng.random() < self._synonym_rate / 2:
                self._slot_synonyms[name] = [other for other in names if other != short_name]
            added[name] = specification
        return added

    def _sample_slot_fields(self, specification: SlotSpecification) -> Fields:
        rng, fields = self._rng, self._sample_description(specification.about)
        if specification.type == "categorical":
            return fields | self._sample_categorical_fields(specification)
        if specification.type == "boolean" and rng.random() < 0.2:
            return fields | {"values": ["yes", "no"]}
        has_examples = rng.random() < 0.6
        return fields | {
            "type": specification.type,
            "range": specification.range and rng.random() < 0.85,
            "unit": self._currency if specification.unit == "currency" else specification.unit,
            "values": list(specification.values) if has_examples else [],
        }

    def _sample_categorical_fields(self, specification: SlotSpecification) -> Fields:
        rng, value_count = self._rng, len(specification.values)
        values, synonyms = [], {}
        count = rng.randint(min(max(value_count // 2, 3), value_count), value_count)
        for alternatives in self._sample_subset(specification.values, count):
            forms = alternatives.split("/")
            values.append(self._format_value(forms.pop(rng.randrange(len(forms)) if rng.random() < 0.25 else 0)))
            if forms and rng.random() < self._synonym_rate:
                synonyms[values[-1]] = forms
        is_multi = specification.multi and rng.random() < self._multi_rate
        return {"values": values, "synonyms": synonyms, "multi": is_multi, "entity": specification.entity}

    def _add_requestable(self, domain: Domain, slot_names: Sequence[str], prefix: str = "") -> None:
        if self._rng.random() < 0.2:
            return
        # "price" would be ambiguous beside a slot that is named "budget" but could be named "price".
        slot_aliases = {name for slot in (*domain.slots, *domain.shared) for name in slot.names}
        is_typed = any("type" in self._slots[name] for name in slot_names)
        names = [name for name in domain.requestable if not (is_typed and name in slot_aliases)]
        self._requestable += [prefix + self._format_name(name) for name in self._sample_subset(names, 4)]
        self._requestable += self._sample_subset(slot_names, self._rng.choice((0, 2, len(slot_names))))
