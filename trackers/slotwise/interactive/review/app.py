"""The HTTP API of static/review.js."""

from contextlib import suppress
from dataclasses import dataclass

from fastapi import FastAPI
from pydantic import BaseModel

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import ImageInput
from slotwise.interactive.review.queue import ReviewQueue, ReviewTurn, TurnLabels
from slotwise.interactive.session import format_slot_value
from slotwise.interactive.web import THUMBNAIL_SIDE, create_app
from slotwise.vision.thumbnail import encode_thumbnail


@dataclass(frozen=True)
class ImageView:
    thumbnail: str  # a data URI; empty if the image has no readable pixels
    caption: str


@dataclass(frozen=True)
class MessageView:
    text: str
    notes: list[str]
    images: list[ImageView]


@dataclass(frozen=True)
class TurnView:
    id: str | None
    system: MessageView
    user: MessageView
    labels: TurnLabels
    summary: list[str]  # `labels` in words
    is_reviewed: bool
    confidence: float | None  # None if the log no longer has the turn
    unresolved: list[str]


@dataclass(frozen=True)
class ReviewView:
    reviewed_count: int
    remaining_count: int
    turns: list[TurnView]  # of one dialogue; empty if no turn remains
    turn_index: int = 0
    revision: str = ""


class SaveRequest(BaseModel):
    turn_id: str
    labels: TurnLabels
    revision: str


def build_app(queue: ReviewQueue) -> FastAPI:
    app = create_app("review.html")

    def build_view(turn_id: str | None) -> ReviewView:
        counts = queue.count_reviewed(), queue.count_remaining()
        if turn_id is None:
            return ReviewView(*counts, [])
        dialogue = queue.get_dialogue(turn_id)
        turns = [_build_turn_view(turn, queue.ontology) for turn in dialogue.turns]
        return ReviewView(*counts, turns, dialogue.find_turn_index(turn_id), dialogue.revision)

    @app.get("/ontology")
    def get_ontology() -> Ontology:
        return queue.ontology

    @app.get("/next")
    def get_next_turn(after: str | None = None) -> ReviewView:
        with queue.synchronize():
            return build_view(queue.find_next_turn(after))

    @app.get("/turn")
    def get_turn(turn_id: str) -> ReviewView:
        with queue.synchronize():
            return build_view(turn_id)

    @app.post("/turn")
    def save_turn(request: SaveRequest) -> ReviewView:
        with queue.synchronize():
            queue.save_labels(request.turn_id, request.labels, request.revision)
            return build_view(request.turn_id)

    return app


def _build_turn_view(item: ReviewTurn, ontology: Ontology) -> TurnView:
    system, user, labels = item.turn.system, item.turn.user, TurnLabels.from_turn(item.turn)
    acts = [f"{act.act}({act.slot}{f'={act.value}' if act.value else ''})" for act in system.acts]
    user_notes = [f"hypothesis “{hypothesis.text}”, {hypothesis.p:.2f}" for hypothesis in user.nbest]
    user_notes += [f"sets {slot}: {value.format_text()}" for slot, value in user.set_state.items()]
    if item.turn.now and "date" in ontology.slot_types.values():
        user_notes.append(f"said on {item.turn.now:%a %Y-%m-%d %H:%M}")
    return TurnView(
        id=item.id,
        system=MessageView(system.text, acts, [_build_image_view(image) for image in system.images]),
        user=MessageView(user.text, user_notes, [_build_image_view(image) for image in user.images]),
        labels=labels,
        summary=[
            *(f"intent: {intent} ({service})" for service, intent in labels.intents.items()),
            *(f"{slot}: {format_slot_value(value, ontology.slots[slot])}" for slot, value in labels.state.items()),
            *(f"asks about {name}" for name in labels.requested),
        ],
        is_reviewed=item.is_reviewed,
        confidence=item.prediction.confidence if item.prediction else None,
        unresolved=[str(entry.get("text", "an image")) for entry in item.prediction.unresolved]
        if item.prediction
        else [],
    )


def _build_image_view(image: ImageInput) -> ImageView:
    caption = ", ".join(image.attributes.values())
    with suppress(SlotwiseError):
        if image.has_pixels:
            return ImageView(encode_thumbnail(image.read(), THUMBNAIL_SIDE), caption)
    return ImageView("", caption or "no image")
