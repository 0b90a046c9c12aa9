"""Converts a Rasa project to an ontology with one service, and to dialogues of one turn."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from slotwise.common.errors import SlotwiseError, format_truncated_list
from slotwise.data.catalog import SPLITS
from slotwise.data.splits import split_groups
from slotwise.dialogue.canonicalize import canonicalize_value
from slotwise.dialogue.ontology import Ontology, fold_name
from slotwise.dialogue.parsing import find_mentions
from slotwise.dialogue.turns import Dialogue
from slotwise.formats.corpus import Corpus, WarningCounts
from slotwise.formats.rasa.examples import Example
from slotwise.formats.rasa.project import read_project
from slotwise.formats.rasa.slots import TrackedSlot, build_slot_fields, index_synonyms, resolve_value, select_slots
from slotwise.formats.source import wrap_validation_errors
from slotwise.formats.utterances import SpanLabel, create_dialogue

SERVICE = "assistant"
NOW = datetime(2027, 1, 4, 9)  # a constant, so that an import is reproducible
MENTION_TYPES = {"integer": "number", "number": "number", "date": "date", "time": "time"}


def read_rasa(path: Path, language: str | None, warnings: WarningCounts) -> Corpus:
    project = read_project(path)
    if not (slots := select_slots(project, warnings)):
        fix = "give the directory with domain.yml and data, in the YAML format of Rasa 2 or 3"
        raise SlotwiseError(f"{path}: holds no slot that users fill and no annotated entity; {fix}")
    warnings["regular expressions, dropped"] += project.regex_count
    splits = _split_examples(project.examples, warnings)
    training_examples = splits.get("train", [])
    synonyms = index_synonyms(project, training_examples)
    intents = dict.fromkeys([*project.intents, *(example.intent for example in project.examples)])
    service = SERVICE if intents else ""
    fields = {
        "format": 2,
        "language": language or project.language or "en",
        "services": {service: {"intents": {name: {} for name in intents}}} if service else {},
        "slots": {
            slot.name: build_slot_fields(slot, project, training_examples, synonyms) | {"service": service}
            for slot in slots
        },
    }
    with wrap_validation_errors(path):
        ontology = Ontology.model_validate(fields)
    converter = _ExampleConverter(
        slots, ontology, project.examples, index_synonyms(project, project.examples), warnings
    )
    dialogues = {
        split: [converter.convert(f"{split}-{index}", example) for index, example in enumerate(examples)]
        for split, examples in splits.items()
    }
    messages = []
    if not project.examples:
        messages.append("The project has no NLU examples in YAML, so only the ontology was written.")
    elif names := [slot.name for slot in converter.unannotated_slots]:
        messages.append(f"No example is annotated for these slots: {format_truncated_list(names)}.")
    return Corpus(ontology, dialogues, messages=messages)


def _split_examples(examples: Sequence[Example], warnings: WarningCounts) -> dict[str, list[Example]]:
    """The project's test files are the test split, if it has any. Each text is kept once."""
    unique: dict[str, Example] = {}
    for example in sorted(examples, key=lambda example: not example.is_test):
        unique.setdefault(fold_name(example.text), example)
    warnings["repeated examples, dropped"] += len(examples) - len(unique)
    hashed = split_groups([[text] for text, example in unique.items() if not example.is_test], str)
    if len(hashed) < len(unique):
        hashed = {text: "train" if split == "test" else split for text, split in hashed.items()}
    splits = {split: [one for text, one in unique.items() if hashed.get(text, "test") == split] for split in SPLITS}
    return {split: members for split, members in splits.items() if members}


class _ExampleConverter:
    def __init__(
        self,
        slots: Sequence[TrackedSlot],
        ontology: Ontology,
        examples: Sequence[Example],
        synonyms: dict[str, str],
        warnings: WarningCounts,
    ) -> None:
        self._slots, self._ontology, self._synonyms, self._warnings = slots, ontology, synonyms, warnings
        annotated_entities = {annotation.entity for example in examples for annotation in example.annotations}
        self.unannotated_slots = [slot for slot in slots if annotated_entities.isdisjoint(slot.entities)]
        self._unannotated_types = {MENTION_TYPES.get(slot.type) for slot in self.unannotated_slots} - {None}

    def convert(self, dialogue_id: str, example: Example) -> Dialogue:
        labels = list(self._find_labels(example))
        dialogue = create_dialogue(dialogue_id, example.text, labels, self._ontology, self._warnings, now=NOW)
        [turn] = dialogue.turns
        if turn.state is not None and (cause := self._find_ambiguity(example)):
            self._warnings[f"turns left unlabelled, as {cause}"] += 1
            turn.state, turn.spoken = None, {}
        if turn.state is not None:
            turn.intents = {SERVICE: example.intent}
            for slot, text, value in labels:  # a text slot may hold a synonym as it was typed
                if self._ontology.slots[slot].type == "text" and turn.state[slot].like == (value,) != (text,):
                    turn.spellings[slot] = [turn.state[slot].like[0], text]
        return dialogue

    def _find_labels(self, example: Example) -> Iterator[SpanLabel]:
        for annotation in example.annotations:
            slots = [slot for slot in self._slots if slot.accepts(annotation, example.intent)]
            self._warnings["annotations that no slot mapping accepts, dropped"] += not slots
            for slot in slots:
                value = self._canonicalize(resolve_value(annotation, self._synonyms), slot)
                yield SpanLabel(slot.name, annotation.text, value)
        for slot in self._slots:
            for mapping in slot.mappings:
                if mapping.type == "from_intent" and not mapping.conditions and mapping.accepts_intent(example.intent):
                    yield SpanLabel(slot.name, example.text, self._canonicalize(mapping.value, slot))

    def _canonicalize(self, value: str, slot: TrackedSlot) -> str | None:
        canonical = canonicalize_value(value, slot.name, self._ontology, NOW)
        return canonical or (value if slot.type == "categorical" and value else None)

    def _find_ambiguity(self, example: Example) -> str | None:
        """Returns why the annotations do not determine the state, if they do not."""
        for annotation in example.annotations:
            if sum(slot.accepts(annotation, example.intent) for slot in self._slots) > 1:
                return f"the entity {annotation.entity!r} fits several slots"
        # A pretrained extractor such as Duckling needs no annotations, so their absence is no label.
        for mention in find_mentions(example.text, self._ontology.language, NOW) if self._unannotated_types else ():
            is_annotated = any(a.start < mention.end and mention.start < a.end for a in example.annotations)
            if mention.type in self._unannotated_types and not is_annotated:
                return "they have a number, date or time without an annotation"
        return None
