"""The records of the dataset format."""

from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    model_serializer,
    model_validator,
)

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.common.settings import ExtensibleModel, declare_optional
from slotwise.dialogue.state import SlotValue
from slotwise.dialogue.values import MAX_TEXT_CHARACTERS, Range, format_number, format_range

MAX_CHARACTERS = 4_000
MAX_HYPOTHESES = 20
MAX_IMAGES = 16
MAX_IMAGE_BYTES = 20_000_000


def _convert_null(text: Any) -> Any:
    return "" if text is None else text


Text = Annotated[str, Field(max_length=MAX_CHARACTERS), BeforeValidator(_convert_null)]


def _parse_local_time(raw: Any) -> datetime:
    """Returns the time that the user's clock shows. pydantic alone would read "20270304" as a Unix timestamp."""
    try:
        return datetime.fromisoformat(str(raw).strip()).replace(tzinfo=None)
    except ValueError:
        raise ValueError("not an ISO 8601 time; write it as 2027-03-01T10:00") from None


LocalTime = Annotated[datetime, BeforeValidator(_parse_local_time)]


def _format_python_value(raw: Any) -> Any:
    """Converts a number, a boolean, a date or a time to text. Anything else is returned unchanged."""
    if isinstance(raw, Range):
        return format_range(*("" if end is None else _format_python_value(end) for end in raw))
    if isinstance(raw, str):
        return raw
    if isinstance(raw, time):
        return raw.strftime("%H:%M")
    if isinstance(raw, float):
        return format(Decimal(str(raw)), "f")  # without an exponent; 8.0 stays "8.0", which may be a categorical value
    if isinstance(raw, Decimal) and raw.is_finite():
        return format_number(raw)  # in German, "1.500" would be read as 1500
    return str(raw).lower() if isinstance(raw, bool | int | date) else raw


def read_image(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_IMAGE_BYTES + 1)
    except OSError as error:
        raise SlotwiseError(f"{path}: cannot read the image ({error.strerror}); check the path") from error
    if len(content) > MAX_IMAGE_BYTES:
        raise SlotwiseError(f"{path}: the image is over {MAX_IMAGE_BYTES // 10**6} MB; save a smaller copy")
    return content


class ImageInput(ExtensibleModel):
    """A path, the file's bytes, a product's known attributes, or one of the first two with the third."""

    format_2_fields = ("product_id",)

    image: str = ""
    product_id: Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS), BeforeValidator(_convert_null)] = ""
    attributes: dict[str, Annotated[str, BeforeValidator(_convert_null), BeforeValidator(_format_python_value)]] = {}
    content: bytes | None = Field(None, repr=False, max_length=MAX_IMAGE_BYTES)
    relative_to: str = ""

    @model_validator(mode="before")
    @classmethod
    def _parse_shorthand(cls, raw: Any, info: ValidationInfo) -> Any:
        if isinstance(raw, bytes):
            return {"content": raw}
        if isinstance(raw, str | Path):
            raw = {"image": raw}
        if isinstance(raw, dict) and isinstance(raw.get("image"), Path):
            raw = raw | {"image": str(raw["image"])}
        return raw | {"relative_to": info.context["directory"]} if info.context and isinstance(raw, dict) else raw

    @model_serializer
    def _serialize_shorthand(self) -> Any:
        fields: dict[str, Any] = {"attributes": self.attributes} if self.attributes or not self.image else {}
        if self.product_id:
            fields["product_id"] = self.product_id
        if not self.image:
            return fields
        return {"image": self.image} | fields if fields else self.image

    @property
    def path(self) -> Path:
        return Path(self.relative_to, self.image.replace("\\", "/"))

    @property
    def has_pixels(self) -> bool:
        return bool(self.image) or self.content is not None

    def read(self) -> bytes:
        return read_image(self.path) if self.content is None else self.content


class Act(ExtensibleModel):
    """For `offer_intent`, `slot` is a service and `value` is one of its intents."""

    format_2_fields = ("spoken",)

    act: Annotated[
        Literal["request", "confirm", "confirm_dislike", "inform", "offer", "offer_intent"],
        BeforeValidator(lambda act: act.lower() if isinstance(act, str) else act),
    ]
    slot: str
    value: Annotated[str | None, BeforeValidator(_format_python_value)] = None
    spoken: str | None = declare_optional(None)  # the words of `value` in the system's text

    @model_validator(mode="after")
    def _validate_value(self) -> Self:
        if self.act != "request" and self.value is None:
            raise ValueError(f"a {self.act} act needs a value; add one")
        return self


class Hypothesis(ExtensibleModel):
    text: Text
    p: float = Field(ge=0, allow_inf_nan=False)


class System(ExtensibleModel):
    text: Text = ""
    acts: list[Act] = Field(default_factory=list)
    images: list[ImageInput] = Field(default_factory=list, max_length=MAX_IMAGES)


def _parse_slot_value(raw: Any) -> SlotValue:
    if isinstance(raw, SlotValue):
        return raw
    if not isinstance(raw, dict):
        raise ValueError('write it as {"like": [...], "dislike": [...]} or {"dont_care": true}')
    if len(raw) == 1 and type(like := raw.get("like")) is list and len(like) == 1 and isinstance(like[0], str):
        return SlotValue((like[0],))  # most values of a dataset, at a fifth of the cost
    for key, content in raw.items():
        if key not in SlotValue._fields:
            raise ValueError(f"unknown field {key!r}; {suggest_name(key, SlotValue._fields)}")
        if key == "dont_care" and not isinstance(content, bool):
            raise ValueError("dont_care must be true or false, without quotes")
        if key != "dont_care" and not (
            isinstance(content, list | tuple) and all(isinstance(_format_python_value(v), str) for v in content)
        ):
            raise ValueError(f'{key} must be a list of values, such as ["red"]')
    like, dislike = (tuple(dict.fromkeys(map(_format_python_value, raw.get(key, ())))) for key in ("like", "dislike"))
    if both := set(like) & set(dislike):
        raise ValueError(f"{min(both)!r} is both liked and disliked; keep one")
    if raw.get("dont_care") and (like or dislike):
        raise ValueError("dont_care stands beside a like or dislike; keep one")
    return SlotValue(like, dislike, raw.get("dont_care", False))


LabelledSlotValue = Annotated[SlotValue, PlainValidator(_parse_slot_value), PlainSerializer(SlotValue.to_dict)]


class User(ExtensibleModel):
    text: Text = ""
    nbest: list[Hypothesis] = Field(default_factory=list, max_length=MAX_HYPOTHESES)
    images: list[ImageInput] = Field(default_factory=list, max_length=MAX_IMAGES)
    set_state: dict[str, LabelledSlotValue] = Field(default_factory=dict)  # for example by a click on a filter


class EvidenceLabel(ExtensibleModel):
    """The words or the image that a change came from."""

    format_2_fields = ("slot",)

    source: Literal["user_text", "system_act", "system_text", "user_image", "system_image", "slot"]
    turn: int | None = None
    index: int | None = None
    span: list[int] | None = None
    slot: str | None = declare_optional(None)  # the other slot that the value was taken from


class Turn(ExtensibleModel):
    """What the system said, what the user answered and, where labelled, the state after that answer."""

    format_2_fields = ("now", "services", "intents", "spoken", "spellings")

    system: Annotated[System, BeforeValidator(lambda system: system or {})] = Field(default_factory=System)
    user: User
    type: str | None = None
    state: dict[str, LabelledSlotValue] | None = None
    requested: list[str] = Field(default_factory=list)
    evidence: dict[str, EvidenceLabel] | None = None
    referenced: list[EvidenceLabel] | None = None
    now: LocalTime | None = declare_optional(None)  # what relative dates count from
    services: list[str] | None = declare_optional(None)  # those that the turn may be about; by default, any
    intents: dict[str, str] | None = declare_optional(None)  # of the services that the turn is about
    spoken: dict[str, str] = declare_optional({})  # the words of each open value in `state`
    spellings: dict[str, list[str]] = declare_optional({})  # every form of a slot's like that counts as correct

    @property
    def images(self) -> list[ImageInput]:
        return self.system.images + self.user.images


class Dialogue(ExtensibleModel):
    format_2_fields = ("now",)

    id: str
    now: LocalTime | None = declare_optional(None)
    turns: list[Turn]

    @classmethod
    def convert_format_1(cls, raw: Any) -> Any:
        if isinstance(raw, dict) and isinstance(raw.get("turns"), list):
            raw = raw | {"turns": [_convert_format_1_turn(turn) for turn in raw["turns"]]}
        return super().convert_format_1(raw)

    def resolve_turns(self) -> list[Turn]:
        """Returns the turns, in which a missing `now` is that of the latest turn that has one, or the dialogue's."""
        turns, now = [], self.now
        for turn in self.turns:
            now = turn.now or now
            turns.append(turn if turn.now == now else turn.model_copy(update={"now": now}))
        return turns


def _convert_format_1_turn(raw: Any) -> Any:
    system = raw.get("system") if isinstance(raw, dict) else None
    if isinstance(system, dict) and isinstance(system.get("acts"), list):
        raw = raw | {"system": system | {"acts": [Act.convert_format_1(act) for act in system["acts"]]}}
    for speaker in ("system", "user") if isinstance(raw, dict) else ():
        if isinstance(side := raw.get(speaker), dict) and isinstance(side.get("images"), list):
            raw = raw | {speaker: side | {"images": [ImageInput.convert_format_1(image) for image in side["images"]]}}
    if isinstance(raw, dict) and isinstance(evidence := raw.get("evidence"), dict):
        raw = raw | {"evidence": {slot: EvidenceLabel.convert_format_1(label) for slot, label in evidence.items()}}
    return Turn.convert_format_1(raw)
