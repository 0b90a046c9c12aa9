"""Phrase files: their schema, the merging of built-in and user files, and the partition of templates into splits."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, get_args
from zlib import crc32

from pydantic import AfterValidator, BeforeValidator, PlainValidator, ValidationError

from slotwise.common.errors import SlotwiseError, format_validation_error, suggest_name
from slotwise.common.files import read_yaml
from slotwise.common.settings import Settings
from slotwise.data.catalog import SPLITS
from slotwise.dialogue.values import SlotType
from slotwise.simulate.grammar import Node, Rules, extract_literal_text, parse_templates
from slotwise.simulate.template_validation import REQUIRED_RULES, REQUIRED_TASK_RULES, RuleValidator

BUILT_IN_DIRECTORY = Path(__file__).parent / "phrases"
ROLE_TYPES = (*get_args(SlotType), "intent")
TEMPLATES_PER_TEST_TEMPLATE, TEMPLATES_PER_DEV_TEMPLATE = 6, 12  # train keeps at least three quarters
MAX_HELD_OUT_WEIGHT = 2  # a template of higher weight is a common wording, which every tracker must be trained on
DEV_TEMPLATE_RATE = 0.2  # the probability that dev samples one of its held-out templates, if the rule has any


def _parse_lines(raw: Any) -> list[str]:
    lines = raw.splitlines() if isinstance(raw, str) else raw
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise ValueError("write `|` after the colon and one phrase a line below it, or quote each phrase of a list")
    lines = [line.strip() for line in lines if line.strip() and not line.lstrip().startswith("#")]
    if not lines:
        raise ValueError("it is empty; add a line or remove it")
    return lines


def _parse_comma_list(raw: Any) -> list[str]:
    return [word.strip() for line in _parse_lines(raw) for word in line.split(",") if word.strip()]


def _validate_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression ({error}); correct it") from error
    return pattern


Templates = Annotated[list[Node], PlainValidator(lambda raw: parse_templates(_parse_lines(raw)))]
CommaList = Annotated[list[str], BeforeValidator(_parse_comma_list)]
Patterns = Annotated[list[Annotated[str, AfterValidator(_validate_pattern)]], BeforeValidator(_parse_lines)]
CommaListLines = Annotated[list[CommaList], BeforeValidator(_parse_lines)]


class SlotKind(Settings):
    """The templates and synonyms for one kind of slot, such as a price."""

    slots: CommaList = []  # the slot names that have this kind
    people: bool = False  # whether a value can be abbreviated to a surname
    rules: dict[str, Templates] = {}  # override the general rules for the slot of this kind
    everywhere: dict[str, Templates] = {}  # override them for all slots, if the ontology has a slot of this kind
    synonyms: CommaListLines = []
    alike: CommaListLines = []  # groups of values that a description of an image cannot distinguish
    values: dict[str, dict[str, Templates]] = {}  # override `rules` for one value


class Role(Settings):
    """The templates for one role of a slot or an intent of a format 2 ontology, such as a deadline."""

    types: CommaList = []  # the slot types that can have this role, or "intent"
    keywords: Patterns = []  # searched for in the name and the description; a role without any is its types' default
    extends: str = ""  # the role whose rules this one overrides
    counterpart: str = ""  # if no slot of the service has that role, a slot gets the role `extends` instead
    copies: CommaList = []  # the roles of the slots that a value can be taken from
    offered: bool = False  # whether the system offers values
    persistent: bool = False  # whether the value is kept for a new item
    minimum: int = 1  # of sampled numbers
    maximum: int = 9
    rules: dict[str, Templates] = {}


class TemplateSet(Settings):
    """The content of one phrase file, or of several merged files."""

    language: str
    spaces: bool = True  # whether the language separates words with spaces
    rules: dict[str, Templates] = {}
    later: dict[str, Templates] = {}  # override `rules` after the first clause, which "scratch that" would retract
    kinds: dict[str, SlotKind] = {}
    tidy: dict[Annotated[str, AfterValidator(_validate_pattern)], str] = {}  # substitutions on the realized text
    slips: dict[str, CommaList] = {}  # the informal spellings of a word
    roles: dict[str, Role] = {}  # in order of precedence
    patterns: dict[str, Patterns] = {}  # extract phrases from descriptions: the groups of each match, concatenated
    words: dict[str, CommaList] = {}  # the names of numbers, months, weekdays and units
    thesaurus: dict[str, CommaList] = {}  # other words for a word of a description

    def resolve_role_rules(self, name: str) -> dict[str, Templates]:
        """Returns the rules of the role `name`, including the inherited ones."""
        role = self.roles[name]
        return self.resolve_role_rules(role.extends) | role.rules if role.extends else role.rules


def load_split_templates(language: str, files: Sequence[Path] = (), tasks: bool = False) -> dict[str, TemplateSet]:
    """Returns each split's part of the built-in templates of `language`, merged with all templates of `files`.

    `tasks` includes the templates that a format 2 ontology needs.
    """
    file_names = ", ".join(map(str, files))
    if not _load_built_in_templates(language, False).rules and not files:
        languages = " and ".join(sorted(path.name for path in BUILT_IN_DIRECTORY.iterdir() if path.is_dir()))
        raise SlotwiseError(
            f"no phrases for the language {language!r}, only for {languages}; supply some with --phrases"
        )
    user_sets = [_read_phrase_file(file) for file in files]
    for file, user_set in zip(files, user_sets, strict=True):
        if user_set.language != language:
            raise SlotwiseError(f"{file}: its language is {user_set.language!r}, not {language!r}; set --language")
    templates = merge_templates(language, user_sets, tasks=tasks)
    required_rules = REQUIRED_RULES + REQUIRED_TASK_RULES if tasks else REQUIRED_RULES
    if missing := [rule for rule in required_rules if rule not in templates.rules]:
        raise SlotwiseError(f"{file_names}: a new language needs the rules {', '.join(missing)}; add them")
    if files:
        try:
            validate_templates(templates)
        except ValueError as error:
            raise SlotwiseError(f"{file_names}: {error}") from error
    return {split: merge_templates(language, user_sets, split, tasks) for split in SPLITS}


def merge_templates(
    language: str, user_sets: Iterable[TemplateSet] = (), split: str | None = None, tasks: bool = False
) -> TemplateSet:
    """Merges the default rules, the built-in templates of `language` (those of `split`, if set) and `user_sets`."""
    built_in = _load_built_in_split(language, split, tasks) if split else _load_built_in_templates(language, tasks)
    templates = reduce(_merge_values, user_sets, built_in)
    return templates.model_copy(update={"rules": _load_default_rules() | templates.rules})


def validate_templates(templates: TemplateSet) -> None:
    """Raises ValueError for a rule that cannot be expanded, could mislabel a turn, or is unreachable."""
    validator, defined = RuleValidator(), [*templates.rules, *templates.later]
    validator.validate_rules({}, templates.rules)
    validator.validate_rules(templates.rules, templates.later)
    for name, kind in templates.kinds.items():
        try:
            if not kind.slots:
                raise ValueError("it names no slots; list their names under `slots`")
            validator.validate_rules(templates.rules, kind.everywhere)
            validator.validate_rules(templates.rules | kind.everywhere, kind.rules)
            defined += kind.everywhere | kind.rules
            for rules in kind.values.values():
                validator.validate_rules(templates.rules | kind.everywhere | kind.rules, rules, implies_value=True)
                defined += rules
        except ValueError as error:
            raise ValueError(f"kinds.{name}: {error}") from error
    for name, role in templates.roles.items():
        try:
            _validate_role(name, templates.roles)
            validator.validate_rules(templates.rules, templates.resolve_role_rules(name))
            defined += role.rules
        except ValueError as error:
            raise ValueError(f"roles.{name}: {error}") from error
    used = validator.reachable_rules.union(_load_default_rules())
    for rule in defined:
        if rule not in used:
            raise ValueError(f"nothing uses the rule {rule!r}; {suggest_name(rule, sorted(used))}")


def _validate_role(name: str, roles: dict[str, Role]) -> None:
    role = roles[name]
    if not 0 < role.minimum <= role.maximum:
        raise ValueError(f"minimum is {role.minimum} and maximum is {role.maximum}; use 0 < minimum <= maximum")
    for slot_type in role.types:
        if slot_type not in ROLE_TYPES:
            raise ValueError(f"unknown type {slot_type!r}; {suggest_name(slot_type, ROLE_TYPES)}")
    ancestors = [name]
    while (parent := roles[ancestors[-1]].extends) in roles:
        if parent in ancestors:
            raise ValueError(f"`extends` has a cycle through {parent!r}; remove it")
        ancestors.append(parent)
    for other in (parent, role.counterpart, *role.copies):
        if other and other not in roles:
            raise ValueError(f"unknown role {other!r}; {suggest_name(other, roles)}")


def merge_rules(rule_sets: Iterable[Rules]) -> dict[str, Node]:
    """Returns each rule with its templates from all `rule_sets`."""
    return reduce(_merge_values, rule_sets, {})


def select_split_templates(templates: list[Node], split: str) -> list[Node]:
    """Returns the templates of one rule for `split`, so that dev and test measure accuracy on unseen wording.

    Test gets only its held-out templates, and dev gets its held-out templates in addition to those of train.
    """
    groups = [list(copies) for _, copies in groupby(templates, id)]  # a template is repeated by its weight
    # A template without literal words only refers to other rules, so every split needs it.
    candidates = [
        group
        for group in groups
        if len(group) <= MAX_HELD_OUT_WEIGHT and any(map(str.isalpha, extract_literal_text(group[0])))
    ]
    # Ordering by a checksum keeps most templates in their split when others are added.
    candidates.sort(key=lambda group: (len(group), crc32(extract_literal_text(group[0]).encode())))
    test_count, dev_count = len(groups) // TEMPLATES_PER_TEST_TEMPLATE, len(groups) // TEMPLATES_PER_DEV_TEMPLATE
    held_out = [group[0] for group in candidates[: test_count + dev_count]]
    test, dev = held_out[:test_count], held_out[test_count:]
    train = [template for template in templates if not any(template is other for other in held_out)]
    if split == "test" and test:
        return test
    if split == "dev" and dev:
        return train + dev * max(round(len(train) * DEV_TEMPLATE_RATE / (1 - DEV_TEMPLATE_RATE) / len(dev)), 1)
    return train


@cache
def _load_built_in_split(language: str, split: str, tasks: bool) -> TemplateSet:
    def restrict_rules(rules: dict[str, Templates]) -> dict[str, Templates]:
        return {name: select_split_templates(rule, split) for name, rule in rules.items()}

    templates = _load_built_in_templates(language, tasks)
    roles = {n: role.model_copy(update={"rules": restrict_rules(role.rules)}) for n, role in templates.roles.items()}
    kinds = {
        name: kind.model_copy(
            update={
                "rules": restrict_rules(kind.rules),
                "everywhere": restrict_rules(kind.everywhere),
                "values": {value: restrict_rules(rules) for value, rules in kind.values.items()},
            }
        )
        for name, kind in templates.kinds.items()
    }
    rules, later = restrict_rules(templates.rules), restrict_rules(templates.later)
    return templates.model_copy(update={"rules": rules, "later": later, "kinds": kinds, "roles": roles})


@cache
def _load_built_in_templates(language: str, tasks: bool) -> TemplateSet:
    """With `tasks`, a rule in the language's `tasks` directory replaces the general rule of the same name."""
    if not tasks:
        files = [file for file in sorted(BUILT_IN_DIRECTORY.glob("*/*.yaml")) if file.parent.name == language]
        return reduce(_merge_values, map(_read_phrase_file, files), TemplateSet(language=language))
    general = _load_built_in_templates(language, False)
    files = [BUILT_IN_DIRECTORY / "roles.yaml", *sorted(BUILT_IN_DIRECTORY.glob(f"{language}/tasks/*.yaml"))]
    added = reduce(_merge_values, map(_read_phrase_file, files))
    update = {"language": language, "rules": general.rules | added.rules}
    return _merge_values(general, added).model_copy(update=update)


@cache
def _load_default_rules() -> dict[str, Templates]:
    return _read_phrase_file(BUILT_IN_DIRECTORY / "defaults.yaml").rules


def _read_phrase_file(file: Path) -> TemplateSet:
    try:
        # YAML would parse the templates `yes` and `no` as booleans.
        return TemplateSet.model_validate(read_yaml(file, scalars_as_text=True) or {})
    except ValidationError as error:
        raise SlotwiseError(f"{file}: {format_validation_error(error)}") from error


def _merge_values(old: Any, new: Any) -> Any:
    """Concatenates lists, merges models and dictionaries recursively, and replaces scalars."""
    if isinstance(new, Settings):
        fields = {key: _merge_values(getattr(old, key), getattr(new, key)) for key in new.model_fields_set}
        return old.model_copy(update=fields)
    if isinstance(new, dict):
        return old | {key: _merge_values(old[key], value) if key in old else value for key, value in new.items()}
    return old + new if isinstance(new, list) else new
