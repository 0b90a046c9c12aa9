"""`slotwise playground`: the HTTP API of static/playground.js. The page holds the dialogue, and the server nothing."""

import base64
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from fastapi import FastAPI
from pydantic import Base64Bytes, BaseModel, Field

from slotwise.common.errors import SlotwiseError
from slotwise.data.search import Catalog
from slotwise.dialogue.conversation import BaseTracker, TurnFields
from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.dialogue.turns import MAX_IMAGE_BYTES, MAX_IMAGES, read_image
from slotwise.dialogue.updates import Operation, apply_operation
from slotwise.interactive.assistant import Option, Reply, ShopAssistant, SystemTurn
from slotwise.interactive.session import StateView, list_topics, run_turn
from slotwise.interactive.web import THUMBNAIL_SIDE, create_app
from slotwise.vision.thumbnail import encode_thumbnail


class Selection(BaseModel):
    slot: str
    value: str | None  # None is don't care


class TurnRequest(BaseModel):
    context: Base64Bytes = b""
    system_turn: SystemTurn = SystemTurn()
    system: str = ""  # the system's words, if there is no catalog
    text: str = ""
    uploads: list[Base64Bytes] = Field([], max_length=MAX_IMAGES)
    selection: Selection | None = None


class UploadRequest(BaseModel):
    name: str
    content: Base64Bytes


@dataclass(frozen=True)
class ProductView:
    name: str
    caption: str
    thumbnail: str  # a data URI; empty if the product has no readable image


@dataclass(frozen=True)
class ReplyView:
    text: str
    products: list[ProductView]
    options: Sequence[Option]
    system_turn: SystemTurn


@dataclass(frozen=True)
class ModelView:
    name: str
    topics: dict[str, str]  # a hint for each slot or service
    classifies_images: bool
    greeting: ReplyView | None  # None without a catalog
    max_images: int = MAX_IMAGES
    max_image_bytes: int = MAX_IMAGE_BYTES


@dataclass(frozen=True)
class TurnResponse:
    context: str  # base 64
    state: StateView
    reply: ReplyView | None


def build_app(tracker: BaseTracker, model_name: str, catalog: Catalog | None) -> FastAPI:
    app, tracker_lock = create_app("playground.html"), threading.Lock()

    def create_assistant() -> ShopAssistant | None:
        """A server's ontology changes when another model is promoted."""
        return None if catalog is None else ShopAssistant(catalog, tracker.ontology)

    @app.get("/model")
    def describe_model() -> ModelView:
        assistant = create_assistant()
        greeting = _build_reply_view(assistant.start_dialogue(), assistant) if assistant else None
        return ModelView(model_name, list_topics(tracker.ontology), tracker.classifies_images, greeting)

    @app.post("/thumbnail")
    def create_thumbnail(upload: UploadRequest) -> str:
        return encode_thumbnail(upload.content, THUMBNAIL_SIDE, upload.name)

    @app.post("/turn")
    def post_turn(request: TurnRequest) -> TurnResponse:
        if not (request.text.strip() or request.uploads or request.selection):
            raise SlotwiseError("the turn is empty; type a message or add an image")
        with tracker_lock:
            assistant, conversation = create_assistant(), tracker.dialogue(request.context)
            previous_state = conversation.state
            fields = (
                assistant.build_turn_fields(request.system_turn) if assistant else TurnFields(system=request.system)
            )
            fields["images"] = request.uploads
            if selection := request.selection:
                operation = Operation.DONT_CARE if selection.value is None else Operation.LIKE
                current = previous_state.get(selection.slot, NOT_MENTIONED)
                fields["set_state"] = {selection.slot: apply_operation(current, operation, selection.value or "")}
            view = run_turn(tracker, conversation, request.text, **fields)
        reply = None
        if assistant := create_assistant():
            reply = _build_reply_view(
                assistant.compose_reply(conversation.state, previous_state, request.system_turn), assistant
            )
        return TurnResponse(base64.b64encode(conversation.context).decode(), view, reply)

    return app


def _build_reply_view(reply: Reply, assistant: ShopAssistant) -> ReplyView:
    products = []
    for product, path in zip(reply.system_turn.products, reply.images, strict=False):
        thumbnail = ""
        with suppress(SlotwiseError):
            thumbnail = encode_thumbnail(read_image(path), THUMBNAIL_SIDE) if path else ""
        products.append(ProductView(product.name, assistant.format_attributes(product), thumbnail))
    return ReplyView(reply.text, products, reply.options, reply.system_turn)
