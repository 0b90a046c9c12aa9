"""Reads the YAML files of a Rasa 2 or 3 project, and merges them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, model_validator

from slotwise.common.errors import SlotwiseError
from slotwise.common.files import read_text, read_yaml
from slotwise.formats.rasa.examples import Example, parse_example
from slotwise.formats.source import SourceModel, wrap_validation_errors

IGNORED_DIRECTORIES = ("models", "results", "node_modules", "site-packages")
# A project also has YAML for other tools, such as Helm templates, which need not parse.
_RASA_KEY = re.compile(
    rb"""(?:^|\r|\xef\xbb\xbf)["']?(?:nlu|slots|entities|intents|responses|forms|flows|language)["']?\s*:""",
    re.MULTILINE,
)

Names = Annotated[list[str], BeforeValidator(lambda raw: [raw] if isinstance(raw, str) else raw)]


class _YamlModel(SourceModel):
    @model_validator(mode="before")
    @classmethod
    def _resolve_yaml_types(cls, raw: Any) -> Any:
        """Scalars are read as text, so that `no` stays a word. That loader resolves neither nulls nor merge keys."""
        if isinstance(raw, dict):
            merged = raw.get("<<", {})
            for defaults in merged if isinstance(merged, list) else [merged]:
                raw = defaults | raw if isinstance(defaults, dict) else raw
            return {key: value for key, value in raw.items() if value not in ("", "null", "~")}
        return {} if raw == "" else raw


class SlotMapping(_YamlModel):
    type: str = ""
    entity: str = ""
    role: str = ""
    group: str = ""
    value: str = ""
    intent: Names = []
    not_intent: Names = []
    conditions: list[Any] = []

    def accepts_intent(self, intent: str) -> bool:
        return intent not in self.not_intent and (not self.intent or intent in self.intent)


class RasaSlot(_YamlModel):
    type: str = "any"
    values: list[str] = []
    mappings: list[SlotMapping] | None = None  # None in Rasa 2, where the entity of the same name fills a slot


class _Response(_YamlModel):
    text: str = ""


class _TextExample(_YamlModel):
    text: str


class _NluItem(_YamlModel):
    intent: str = ""
    synonym: str = ""
    lookup: str = ""
    regex: str = ""
    examples: str | list[str | _TextExample] = ""

    def list_examples(self) -> list[str]:
        if isinstance(self.examples, str):
            lines = [re.sub(r"^\s*-(?!\d)", "", line) for line in self.examples.splitlines()]
        else:
            lines = [example if isinstance(example, str) else example.text for example in self.examples]
        return [line.strip() for line in lines if line.strip() and not line.lstrip().startswith("# ")]


class _File(_YamlModel):
    language: str = ""
    intents: list[str | dict[str, Any]] = []
    entities: list[str | dict[str, Any]] = []
    slots: dict[str, RasaSlot] = {}
    responses: dict[str, list[_Response | str] | str] = {}
    forms: dict[str, Any] | list[str] = {}
    flows: dict[str, Any] = {}
    nlu: list[_NluItem] = []


class _Form(_YamlModel):
    required_slots: list[str] | dict[str, list[SlotMapping]] = []


@dataclass
class Project:
    language: str = ""
    intents: list[str] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)
    slots: dict[str, RasaSlot] = field(default_factory=dict)
    form_mappings: dict[str, list[SlotMapping]] = field(default_factory=dict)  # by slot; only Rasa 2 has them
    collected_slots: set[str] = field(default_factory=set)  # those that a form or a flow asks for
    descriptions: dict[str, str] = field(default_factory=dict)  # by slot, from flows
    questions: dict[str, str] = field(default_factory=dict)  # by the name of an `utter_ask_` response
    synonyms: dict[str, list[str]] = field(default_factory=dict)  # by value
    lookups: dict[str, list[str]] = field(default_factory=dict)  # by entity
    examples: list[Example] = field(default_factory=list)
    regex_count: int = 0


def read_project(directory: Path) -> Project:
    if not directory.is_dir():
        raise SlotwiseError(f"{directory}: not a directory; give the Rasa project's directory, which has domain.yml")
    project = Project()
    for path in _list_files(directory):
        with wrap_validation_errors(path):
            content = _File.model_validate(read_yaml(path, scalars_as_text=True))
            _add_domain(project, content)
        if path.stem.lower() == "config":
            project.language = project.language or content.language
        parts = path.relative_to(directory).parts
        _add_nlu(project, content, path, is_test=parts[0] == "tests" or path.name.lower().startswith("test_"))
    return project


def _list_files(directory: Path) -> Iterator[Path]:
    for parent, directories, names in directory.walk():
        directories[:] = sorted(name for name in directories if name[0] != "." and name not in IGNORED_DIRECTORIES)
        for path in (parent / name for name in sorted(names) if name[0] != "."):
            if path.suffix.lower() not in (".yml", ".yaml"):
                continue
            try:
                content = path.read_bytes()
            except OSError as error:
                raise SlotwiseError(f"{path}: {error.strerror}; check the file") from error
            if b"\0" in content or _RASA_KEY.search(content):  # UTF-16 has zero bytes, and `read_yaml` reports it
                yield path


def _add_domain(project: Project, content: _File) -> None:
    for names, items in ((project.intents, content.intents), (project.entities, content.entities)):
        names += [item if isinstance(item, str) else next(iter(item), "") for item in items]
    project.slots |= content.slots
    for name, variations in content.responses.items():
        if name.startswith("utter_ask_") and variations and isinstance(variations[0], _Response):
            project.questions[name] = " ".join(variations[0].text.split())
    for form in content.forms.values() if isinstance(content.forms, dict) else ():
        if isinstance(form, dict) and "required_slots" not in form:  # before Rasa 2.6, the slots are the form's keys
            form = {"required_slots": {name: slot for name, slot in form.items() if name != "ignored_intents"}}
        slots = _Form.model_validate(form).required_slots
        project.collected_slots.update(slots)
        for name, mappings in slots.items() if isinstance(slots, dict) else ():
            in_form = [mapping.model_copy(update={"conditions": ["active_loop"]}) for mapping in mappings]
            project.form_mappings.setdefault(name, []).extend(in_form)
    for step in _find_collect_steps(content.flows):
        project.collected_slots.add(step["collect"])
        if isinstance(description := step.get("description"), str):
            project.descriptions.setdefault(step["collect"], " ".join(description.split()))


def _find_collect_steps(node: Any) -> Iterator[dict[str, Any]]:
    """Steps nest in the branches of other steps."""
    if isinstance(node, dict) and isinstance(node.get("collect"), str):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from _find_collect_steps(child)


def _add_nlu(project: Project, content: _File, path: Path, *, is_test: bool) -> None:
    for item in content.nlu:
        lines = item.list_examples()
        project.regex_count += bool(item.regex)
        for name, table in ((item.synonym, project.synonyms), (item.lookup, project.lookups)):
            if name:
                table.setdefault(" ".join(name.split()), []).extend(" ".join(line.split()) for line in lines)
        for line in lines if item.intent else ():
            try:
                # "faq/hours" is the retrieval intent "faq" with a response key.
                project.examples.append(parse_example(line, item.intent.partition("/")[0], is_test=is_test))
            except SlotwiseError as error:
                preceding, found, _ = read_text(path).partition(line)
                location = f"{path}:{preceding.count(chr(10)) + 1}" if found else path
                raise SlotwiseError(f"{location}: {error}") from error
