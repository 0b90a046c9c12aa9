"""The routes of the HTTP API, and its OpenAPI document, whose schemas are derived from slotwise.proto."""

from typing import Any, NamedTuple

from google.protobuf.descriptor import FieldDescriptor
from grpc import StatusCode

from slotwise.client import slotwise_pb2 as pb
from slotwise.client.messages import UNARY_METHODS


class Route(NamedTuple):
    verb: str
    path: str
    summary: str


ROUTES = {  # by the name of the gRPC method
    "Track": Route("POST", "/v1/track", "Tracks one turn. Send the reply's context with the dialogue's next turn."),
    "TrackBatch": Route("POST", "/v1/track-batch", "Tracks one turn each of many dialogues."),
    "Describe": Route("GET", "/v1/model", "Describes the model that new turns go to."),
}
HTTP_STATUSES = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.UNAUTHENTICATED: 401,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.RESOURCE_EXHAUSTED: 429,
    StatusCode.INTERNAL: 500,
    StatusCode.UNAVAILABLE: 503,
}
SCALAR_SCHEMAS = {
    FieldDescriptor.TYPE_STRING: {"type": "string"},
    FieldDescriptor.TYPE_BYTES: {"type": "string", "contentEncoding": "base64"},
    FieldDescriptor.TYPE_BOOL: {"type": "boolean"},
    FieldDescriptor.TYPE_DOUBLE: {"type": "number", "format": "double"},
    FieldDescriptor.TYPE_INT32: {"type": "integer", "format": "int32"},
}


def build_openapi_document() -> dict[str, Any]:
    schemas = {
        name: {"type": "object", "properties": {field.name: _build_field_schema(field) for field in message.fields}}
        for name, message in pb.DESCRIPTOR.message_types_by_name.items()
    }
    description = "The messages of slotwise.proto, which documents each field, in Protocol Buffers' JSON mapping."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Slotwise", "version": "1", "description": description},
        "paths": {route.path: {route.verb.lower(): _build_operation(name, route)} for name, route in ROUTES.items()},
        "components": {"schemas": schemas, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "security": [{"token": []}, {}],
    }


def _build_operation(method_name: str, route: Route) -> dict[str, Any]:
    def build_content(message: Any) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": _build_reference(message.DESCRIPTOR.name)}}}

    types = UNARY_METHODS[method_name]
    responses = {"200": {"description": "OK"} | build_content(types.reply)}
    for code, status in HTTP_STATUSES.items():
        responses[str(status)] = {"description": code.name} | build_content(pb.Failure)
    operation: dict[str, Any] = {"operationId": method_name, "summary": route.summary, "responses": responses}
    if route.verb == "POST":
        operation["requestBody"] = {"required": True} | build_content(types.request)
    return operation


def _build_field_schema(field: Any) -> dict[str, Any]:
    message = field.message_type
    if message and message.GetOptions().map_entry:
        return {"type": "object", "additionalProperties": _build_field_schema(message.fields_by_name["value"])}
    schema = _build_reference(message.name) if message else SCALAR_SCHEMAS[field.type]
    return {"type": "array", "items": schema} if field.is_repeated else schema


def _build_reference(message_name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{message_name}"}
