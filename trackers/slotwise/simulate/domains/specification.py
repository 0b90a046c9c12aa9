"""Reads the domains from which ontologies are sampled.

Each file in `data` holds related domains. In names, descriptions and categorical values, "/" separates alternatives.
The first name of a shared slot is its key, and the further forms of a value are its synonyms.
"""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

from slotwise.common.files import read_yaml
from slotwise.dialogue.values import SlotType

DIRECTORY = Path(__file__).parent

Alternatives = Annotated[tuple[str, ...], BeforeValidator(lambda text: text.split("/"))]


class _Specification(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    names: Alternatives
    about: Alternatives  # descriptions


class SlotSpecification(_Specification):
    type: SlotType = "categorical"
    values: tuple[str, ...] = ()  # examples for a text slot, and the lowest and highest example for a number
    unit: str = ""  # "currency" stands for the currency of the ontology
    multi: bool = False  # whether a sampled slot may be `multi`
    range: bool = False  # whether a sampled slot may have `range`
    entity: bool = False
    replaced_by: SlotType | None = None  # beside a slot of this type, its values would be ambiguous
    identifier: bool = False  # whether it identifies an existing booking or order


class IntentSpecification(_Specification):
    pass


class Domain(_Specification):
    topic: str  # the stem of its file
    shop: bool = False
    slots: tuple[SlotSpecification, ...]
    shared: tuple[SlotSpecification, ...]
    intents: tuple[IntentSpecification, ...]
    follow_ups: tuple[IntentSpecification, ...]  # intents that take only `identifier` slots
    requestable: tuple[str, ...]


@cache
def load_shared_slots() -> dict[str, SlotSpecification]:
    slots = _parse_slots(read_yaml(DIRECTORY / "shared_slots.yaml", scalars_as_text=True))
    return {slot.names[0]: slot for slot in slots}


@cache
def load_domains() -> tuple[Domain, ...]:
    return tuple(
        _parse_domain(names, path.stem, fields)
        for path in sorted(DIRECTORY.glob("data/*.yaml"))
        for names, fields in read_yaml(path, scalars_as_text=True).items()
    )


def _parse_slots(slots: dict[str, dict[str, Any]]) -> list[SlotSpecification]:
    return [SlotSpecification.model_validate({"names": names, **fields}) for names, fields in slots.items()]


def _parse_domain(names: str, topic: str, fields: dict[str, Any]) -> Domain:
    parsed = {
        "names": names,
        "topic": topic,
        "slots": _parse_slots(fields["slots"]),
        "shared": [load_shared_slots()[key] for key in fields["shared"]],
    }
    for field in ("intents", "follow_ups"):
        parsed[field] = [{"names": names, "about": about} for names, about in fields.get(field, {}).items()]
    return Domain.model_validate(fields | parsed)
