"""Learns templates, and retrieves the nearest one for a turn.

Axes: N turns, U updates.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from slotwise.data.examples import Example, ExampleSequence
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.updates import Operation
from slotwise.models.base import Arrays, TurnFeaturizer
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.labels import find_frequent_words, list_slot_changes
from slotwise.text.matcher import Matcher, list_entities
from slotwise.text.tokenizer import Tokenizer

PLACEHOLDER = 0xF0000  # a private-use character for each slot replaces its values
USER_TEXT, SYSTEM_ACT = "user_text", "system_act"
REQUEST = "request"
OPERATIONS = list(Operation)
OPERATION_INDICES: dict[str, int] = {operation: index for index, operation in enumerate(OPERATIONS)}


class Rule(NamedTuple):
    slot: int
    operation: str  # an `Operation`, or REQUEST
    source: str = ""  # of the value: USER_TEXT or SYSTEM_ACT
    position: int = 0  # among the slot's values in that source, or among the requestable slots


class Delexicalized(NamedTuple):
    signature: str  # the number of values of each slot
    words: list[str]
    acts: list[str]
    values: dict[str, list[list[str]]]  # by source and slot

    @property
    def template(self) -> str:
        return " ".join(self.acts + self.words)


class Delexicalizer:
    def __init__(self, ontology: Ontology, dictionary: bool) -> None:
        self._slot_indices = {name: index for index, name in enumerate(ontology.slots)}
        self._entities = list_entities(ontology, dictionary=dictionary)
        self.tokenize = Tokenizer(ontology)
        self._matcher = Matcher(self._entities, self.tokenize)

    def __call__(self, turn: TurnInput) -> Delexicalized:
        words = self.tokenize(turn.text)
        values: dict[str, list[list[str]]] = {key: [[] for _ in self._slot_indices] for key in (USER_TEXT, SYSTEM_ACT)}
        for first, last, index, _ in self._matcher.find_spans(words):
            if (entity := self._entities[index]).is_value:
                values[USER_TEXT][entity.group].append(entity.forms[0])
                words[first : last + 1] = [chr(PLACEHOLDER + entity.group)] + [""] * (last - first)
        acts = []
        for act, name, value in turn.acts:
            if (slot := self._slot_indices.get(name)) is not None:
                if act != "inform":
                    acts.append(f"{act[-1]}{chr(PLACEHOLDER + slot) * 2}")
                if value:
                    values[SYSTEM_ACT][slot].append(value)
        signature = ",".join(str(len(slot_values)) for slot_values in values[USER_TEXT])
        return Delexicalized(signature, list(filter(None, words)), sorted(acts), values)


def _derive_rules(example: Example, ontology: Ontology, values: dict[str, list[list[str]]]) -> tuple[Rule, ...]:
    rules, changes = [], list_slot_changes(example, ontology)
    for slot, name in enumerate(ontology.slots):
        if not (change := changes.get(name)):
            continue
        if change.after.dont_care and not change.before.dont_care:
            rules.append(Rule(slot, Operation.DONT_CARE))
        if change.removed_likes and change.after.like and example.source.slots[name].multi:
            rules.append(Rule(slot, Operation.CLEAR_LIKES))
        in_text, in_acts = values[USER_TEXT][slot], values[SYSTEM_ACT][slot]
        for operation, current, added in (
            (Operation.LIKE, change.after.like, change.liked),
            (Operation.DISLIKE, change.after.dislike, change.disliked),
        ):
            for value in current:
                if value in in_text:
                    rules.append(Rule(slot, operation, USER_TEXT, in_text.index(value)))
                elif value in in_acts and value in added:
                    rules.append(Rule(slot, operation, SYSTEM_ACT, in_acts.index(value)))
    requested = [index for index, name in enumerate(ontology.requestable) if example.is_requested(name)]
    return (*rules, *(Rule(len(ontology.slots), REQUEST, position=index) for index in requested))


def learn_templates(
    ontology: Ontology, examples: Sequence[Example], dictionary: bool
) -> dict[str, dict[str, tuple[Rule, ...]]]:
    """Returns each template's most frequent rules, by signature. Rare words are omitted from the templates."""
    delexicalize = Delexicalizer(ontology, dictionary)
    vocabulary = find_frequent_words(examples, lambda example: delexicalize.tokenize(example.turn_input.text))
    vocabulary |= {chr(PLACEHOLDER + slot) for slot in range(len(ontology.slots))}
    vocabulary |= {word for name in (*ontology.slots, *ontology.requestable) for word in delexicalize.tokenize(name)}
    counts: dict[str, dict[str, Counter[tuple[Rule, ...]]]] = defaultdict(lambda: defaultdict(Counter))
    for example in examples:
        turn = delexicalize(example.turn_input)
        template = turn._replace(words=[word for word in turn.words if word in vocabulary]).template
        counts[turn.signature][template][_derive_rules(example, ontology, turn.values)] += 1
    return {
        signature: {template: rules.most_common(1)[0][0] for template, rules in templates.items()}
        for signature, templates in counts.items()
    }


class TemplateFeaturizer(TurnFeaturizer):
    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self._delexicalize = Delexicalizer(bundle.ontology, bundle.config["dictionary"])
        self._slots = list(bundle.ontology.slots.values())
        self._templates: dict[str, dict[str, list[Rule]]] = bundle.parts[MODEL].assets["templates"]
        self._all_templates = {key: rules for group in self._templates.values() for key, rules in group.items()}

    def _find_rules(self, turn: Delexicalized) -> list[Rule]:
        templates, template = self._templates.get(turn.signature, self._all_templates), turn.template
        if template in templates:
            return templates[template]
        nearest = process.extractOne(template, list(templates), scorer=fuzz.ratio)
        return templates[nearest[0]] if nearest else []

    def featurize(self, turns: Sequence[TurnInput]) -> Arrays:
        """Returns `updates`, N × U rows of (slot, operation, value) that are padded with -1, and `requested`."""
        requested = np.zeros((len(turns), len(self.ontology.requestable)), np.float32)
        updates: list[list[tuple[int, int, int]]] = [[] for _ in turns]
        for row, turn in enumerate(map(self._delexicalize, turns)):
            for slot, operation, source, position in self._find_rules(turn):
                if operation == REQUEST:
                    requested[row, position] = 1
                elif not source:
                    updates[row].append((slot, OPERATION_INDICES[operation], 0))
                elif (
                    position < len(values := turn.values[source][slot]) and values[position] in self._slots[slot].index
                ):
                    value = self._slots[slot].index[values[position]]
                    updates[row].append((slot, OPERATION_INDICES[operation], value))
        length = max(1, *map(len, updates))
        padded = [row + [(-1, -1, -1)] * (length - len(row)) for row in updates]
        return {"updates": np.array(padded), "requested": requested}

    def featurize_examples(
        self, items: Sequence[ExampleSequence], rng: np.random.Generator, pretraining: bool = False
    ) -> Arrays:
        return self.featurize([example.turn_input for item in items for example in item])
