"""The template grammar: `(this|that)`, `[optional]`, `<rule>`, `{field}`, and a weight such as `3*` before a line."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.simulate.inflection import INFLECTIONS

MAX_EXPANSION_STEPS = 10_000
TOKEN = re.compile(r"<\w+>|\{\w+(?::\w+)?\}|[^()\[\]|<>{}]+|.")
WEIGHT = re.compile(r"([1-9]\d{0,2})\*\s*")
CLOSING_BRACKETS = {"(": ")", "[": "]"}


class RuleReference(NamedTuple):
    name: str


class Field(NamedTuple):
    name: str
    inflect: Callable[[str], str] = str


# A node of the syntax tree is a RuleReference, a Field, a str (literal text), a list (alternatives) or a tuple (a
# sequence, reversed so that it can be pushed onto a stack). Built-in types keep `expand_rule`, the hot loop, fast.
Node = Any
Rules = Mapping[str, Node]


def parse_templates(lines: Iterable[str]) -> list[Node]:
    """Returns the alternatives of a rule: the template on each line, repeated by its weight."""
    templates = []
    for line in lines:
        weight = WEIGHT.match(line)
        tokens = iter(TOKEN.findall(line[weight.end() :] if weight else line))
        try:
            templates += [_parse_group(tokens, closing_bracket=None)] * (int(weight[1]) if weight else 1)
        except ValueError as error:
            raise ValueError(f"in {line!r}, {error}") from error
    return templates


def _parse_group(tokens: Iterator[str], closing_bracket: str | None) -> Node:
    branches: list[list[Node]] = [[]]
    for token in tokens:
        if token == closing_bracket:
            break
        if token == "|":
            branches.append([])
        else:
            branches[-1].append(_parse_element(token, tokens))
    else:
        if closing_bracket:
            raise ValueError(f"a {closing_bracket!r} is missing; add it")
    alternatives = [elements[0] if len(elements) == 1 else tuple(reversed(elements)) for elements in branches]
    return alternatives[0] if len(alternatives) == 1 else alternatives


def _parse_element(token: str, tokens: Iterator[str]) -> Node:
    if token in CLOSING_BRACKETS:
        group = _parse_group(tokens, CLOSING_BRACKETS[token])
        return group if token == "(" else [group, ""]
    if token in ")]<>{}":
        raise ValueError(f"the {token!r} is unmatched; write (this|that), [optional], <rule> or {{field}}")
    if token[0] == "<":
        return RuleReference(token[1:-1])
    if token[0] != "{":
        return token
    name, _, inflection = token[1:-1].partition(":")
    if inflection and inflection not in INFLECTIONS:
        raise ValueError(f"{inflection!r} is not an inflection; {suggest_name(inflection, INFLECTIONS)}")
    return Field(name, INFLECTIONS.get(inflection, str))


def expand_rule(
    rule: str, rules: Rules, overrides: Rules, fields: Mapping[str, str], random: Callable[[], float]
) -> str:
    """Samples one expansion of `rule`. A rule in `overrides` takes precedence over the same one in `rules`."""
    output: list[str] = []
    stack: list[Node] = [overrides.get(rule) or rules[rule]]
    for _ in range(MAX_EXPANSION_STEPS):
        if not stack:
            return "".join(output)
        node = stack.pop()
        while (node_type := type(node)) is list:
            node = node[int(random() * len(node))]
        if node_type is str:
            output.append(node)
        elif node_type is tuple:
            stack += node
        elif node_type is RuleReference:
            stack.append(overrides.get(node.name) or rules[node.name])
        else:
            output.append(node.inflect(fields[node.name]))
    raise SlotwiseError(
        f"the rule {rule!r} does not terminate in {MAX_EXPANSION_STEPS} steps; "
        "add non-recursive phrases to its recursive rules"
    )


def find_references(node: Node) -> Iterator[RuleReference | Field]:
    """Yields the rule references and fields in `node`, without following the references."""
    if isinstance(node, RuleReference | Field):
        yield node
    elif not isinstance(node, str):
        for child in _deduplicate_nodes(node):
            yield from find_references(child)


def extract_literal_text(node: Node) -> str:
    """Concatenates the literals in `node`, in their stored order."""
    if isinstance(node, str):
        return node
    return "" if isinstance(node, RuleReference | Field) else "".join(map(extract_literal_text, node))


def can_terminate(
    node: Node, rules: Rules, excluded_field: str | None = None, ancestors: frozenset[str] = frozenset()
) -> bool:
    """Whether `node` has a finite expansion that does not use `excluded_field`."""
    if isinstance(node, str):
        return True
    if isinstance(node, Field):
        return node.name != excluded_field
    if isinstance(node, RuleReference):
        name = node.name
        return name not in ancestors and can_terminate(rules[name], rules, excluded_field, ancestors | {name})
    results = (can_terminate(child, rules, excluded_field, ancestors) for child in _deduplicate_nodes(node))
    return any(results) if isinstance(node, list) else all(results)


def _deduplicate_nodes(nodes: Iterable[Node]) -> Iterable[Node]:
    return {id(node): node for node in nodes}.values()
