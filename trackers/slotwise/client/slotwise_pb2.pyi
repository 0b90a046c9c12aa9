from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TrackRequest(_message.Message):
    __slots__ = ("system", "user", "context", "now", "services")
    SYSTEM_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    NOW_FIELD_NUMBER: _ClassVar[int]
    SERVICES_FIELD_NUMBER: _ClassVar[int]
    system: System
    user: User
    context: bytes
    now: str
    services: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, system: _Optional[_Union[System, _Mapping]] = ..., user: _Optional[_Union[User, _Mapping]] = ..., context: _Optional[bytes] = ..., now: _Optional[str] = ..., services: _Optional[_Iterable[str]] = ...) -> None: ...

class System(_message.Message):
    __slots__ = ("text", "acts", "images")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ACTS_FIELD_NUMBER: _ClassVar[int]
    IMAGES_FIELD_NUMBER: _ClassVar[int]
    text: str
    acts: _containers.RepeatedCompositeFieldContainer[Act]
    images: _containers.RepeatedCompositeFieldContainer[Photo]
    def __init__(self, text: _Optional[str] = ..., acts: _Optional[_Iterable[_Union[Act, _Mapping]]] = ..., images: _Optional[_Iterable[_Union[Photo, _Mapping]]] = ...) -> None: ...

class User(_message.Message):
    __slots__ = ("text", "nbest", "images", "set_state")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    NBEST_FIELD_NUMBER: _ClassVar[int]
    IMAGES_FIELD_NUMBER: _ClassVar[int]
    SET_STATE_FIELD_NUMBER: _ClassVar[int]
    text: str
    nbest: _containers.RepeatedCompositeFieldContainer[Hypothesis]
    images: _containers.RepeatedCompositeFieldContainer[Photo]
    set_state: _containers.RepeatedCompositeFieldContainer[Wish]
    def __init__(self, text: _Optional[str] = ..., nbest: _Optional[_Iterable[_Union[Hypothesis, _Mapping]]] = ..., images: _Optional[_Iterable[_Union[Photo, _Mapping]]] = ..., set_state: _Optional[_Iterable[_Union[Wish, _Mapping]]] = ...) -> None: ...

class Wish(_message.Message):
    __slots__ = ("slot", "like", "dislike", "dont_care")
    SLOT_FIELD_NUMBER: _ClassVar[int]
    LIKE_FIELD_NUMBER: _ClassVar[int]
    DISLIKE_FIELD_NUMBER: _ClassVar[int]
    DONT_CARE_FIELD_NUMBER: _ClassVar[int]
    slot: str
    like: _containers.RepeatedScalarFieldContainer[str]
    dislike: _containers.RepeatedScalarFieldContainer[str]
    dont_care: bool
    def __init__(self, slot: _Optional[str] = ..., like: _Optional[_Iterable[str]] = ..., dislike: _Optional[_Iterable[str]] = ..., dont_care: _Optional[bool] = ...) -> None: ...

class Act(_message.Message):
    __slots__ = ("act", "slot", "value", "spoken")
    ACT_FIELD_NUMBER: _ClassVar[int]
    SLOT_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    SPOKEN_FIELD_NUMBER: _ClassVar[int]
    act: str
    slot: str
    value: str
    spoken: str
    def __init__(self, act: _Optional[str] = ..., slot: _Optional[str] = ..., value: _Optional[str] = ..., spoken: _Optional[str] = ...) -> None: ...

class Hypothesis(_message.Message):
    __slots__ = ("text", "p")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    P_FIELD_NUMBER: _ClassVar[int]
    text: str
    p: float
    def __init__(self, text: _Optional[str] = ..., p: _Optional[float] = ...) -> None: ...

class Photo(_message.Message):
    __slots__ = ("content", "attributes", "product_id")
    class AttributesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    ATTRIBUTES_FIELD_NUMBER: _ClassVar[int]
    PRODUCT_ID_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    attributes: _containers.ScalarMap[str, str]
    product_id: str
    def __init__(self, content: _Optional[bytes] = ..., attributes: _Optional[_Mapping[str, str]] = ..., product_id: _Optional[str] = ...) -> None: ...

class TrackReply(_message.Message):
    __slots__ = ("slots", "requested", "confidence", "context", "referenced", "version", "intents", "unresolved")
    SLOTS_FIELD_NUMBER: _ClassVar[int]
    REQUESTED_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    REFERENCED_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    INTENTS_FIELD_NUMBER: _ClassVar[int]
    UNRESOLVED_FIELD_NUMBER: _ClassVar[int]
    slots: _containers.RepeatedCompositeFieldContainer[SlotState]
    requested: _containers.RepeatedScalarFieldContainer[str]
    confidence: float
    context: bytes
    referenced: _containers.RepeatedCompositeFieldContainer[Evidence]
    version: str
    intents: _containers.RepeatedCompositeFieldContainer[ActiveIntent]
    unresolved: _containers.RepeatedCompositeFieldContainer[Evidence]
    def __init__(self, slots: _Optional[_Iterable[_Union[SlotState, _Mapping]]] = ..., requested: _Optional[_Iterable[str]] = ..., confidence: _Optional[float] = ..., context: _Optional[bytes] = ..., referenced: _Optional[_Iterable[_Union[Evidence, _Mapping]]] = ..., version: _Optional[str] = ..., intents: _Optional[_Iterable[_Union[ActiveIntent, _Mapping]]] = ..., unresolved: _Optional[_Iterable[_Union[Evidence, _Mapping]]] = ...) -> None: ...

class ActiveIntent(_message.Message):
    __slots__ = ("service", "intent")
    SERVICE_FIELD_NUMBER: _ClassVar[int]
    INTENT_FIELD_NUMBER: _ClassVar[int]
    service: str
    intent: str
    def __init__(self, service: _Optional[str] = ..., intent: _Optional[str] = ...) -> None: ...

class SlotState(_message.Message):
    __slots__ = ("slot", "like", "dislike", "dont_care", "confidence", "dont_care_probability", "values", "evidence", "attention", "type", "spoken")
    class AttentionEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    SLOT_FIELD_NUMBER: _ClassVar[int]
    LIKE_FIELD_NUMBER: _ClassVar[int]
    DISLIKE_FIELD_NUMBER: _ClassVar[int]
    DONT_CARE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    DONT_CARE_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    ATTENTION_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    SPOKEN_FIELD_NUMBER: _ClassVar[int]
    slot: str
    like: _containers.RepeatedScalarFieldContainer[str]
    dislike: _containers.RepeatedScalarFieldContainer[str]
    dont_care: bool
    confidence: float
    dont_care_probability: float
    values: _containers.RepeatedCompositeFieldContainer[ValueBelief]
    evidence: Evidence
    attention: _containers.ScalarMap[str, float]
    type: str
    spoken: str
    def __init__(self, slot: _Optional[str] = ..., like: _Optional[_Iterable[str]] = ..., dislike: _Optional[_Iterable[str]] = ..., dont_care: _Optional[bool] = ..., confidence: _Optional[float] = ..., dont_care_probability: _Optional[float] = ..., values: _Optional[_Iterable[_Union[ValueBelief, _Mapping]]] = ..., evidence: _Optional[_Union[Evidence, _Mapping]] = ..., attention: _Optional[_Mapping[str, float]] = ..., type: _Optional[str] = ..., spoken: _Optional[str] = ...) -> None: ...

class ValueBelief(_message.Message):
    __slots__ = ("value", "like", "dislike")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    LIKE_FIELD_NUMBER: _ClassVar[int]
    DISLIKE_FIELD_NUMBER: _ClassVar[int]
    value: str
    like: float
    dislike: float
    def __init__(self, value: _Optional[str] = ..., like: _Optional[float] = ..., dislike: _Optional[float] = ...) -> None: ...

class Evidence(_message.Message):
    __slots__ = ("source", "turn", "index", "span", "slot", "text", "product_id")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    SPAN_FIELD_NUMBER: _ClassVar[int]
    SLOT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PRODUCT_ID_FIELD_NUMBER: _ClassVar[int]
    source: str
    turn: int
    index: int
    span: _containers.RepeatedScalarFieldContainer[int]
    slot: str
    text: str
    product_id: str
    def __init__(self, source: _Optional[str] = ..., turn: _Optional[int] = ..., index: _Optional[int] = ..., span: _Optional[_Iterable[int]] = ..., slot: _Optional[str] = ..., text: _Optional[str] = ..., product_id: _Optional[str] = ...) -> None: ...

class TrackBatchRequest(_message.Message):
    __slots__ = ("turns",)
    TURNS_FIELD_NUMBER: _ClassVar[int]
    turns: _containers.RepeatedCompositeFieldContainer[TrackRequest]
    def __init__(self, turns: _Optional[_Iterable[_Union[TrackRequest, _Mapping]]] = ...) -> None: ...

class TrackBatchReply(_message.Message):
    __slots__ = ("outcomes",)
    OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    outcomes: _containers.RepeatedCompositeFieldContainer[Outcome]
    def __init__(self, outcomes: _Optional[_Iterable[_Union[Outcome, _Mapping]]] = ...) -> None: ...

class Outcome(_message.Message):
    __slots__ = ("reply", "failure")
    REPLY_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    reply: TrackReply
    failure: Failure
    def __init__(self, reply: _Optional[_Union[TrackReply, _Mapping]] = ..., failure: _Optional[_Union[Failure, _Mapping]] = ...) -> None: ...

class Failure(_message.Message):
    __slots__ = ("code", "message")
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    code: int
    message: str
    def __init__(self, code: _Optional[int] = ..., message: _Optional[str] = ...) -> None: ...

class DescribeRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Description(_message.Message):
    __slots__ = ("model", "kind", "ontology_json", "sees_photos", "version")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    ONTOLOGY_JSON_FIELD_NUMBER: _ClassVar[int]
    SEES_PHOTOS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    model: str
    kind: str
    ontology_json: str
    sees_photos: bool
    version: str
    def __init__(self, model: _Optional[str] = ..., kind: _Optional[str] = ..., ontology_json: _Optional[str] = ..., sees_photos: _Optional[bool] = ..., version: _Optional[str] = ...) -> None: ...
