"""The steps before and after a model, which in-process tracking and the server share.

canonicalize_turn → prepare_turn → featurize → forward → decode → finish_turn
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np

from slotwise.dialogue.context import DialogueContext
from slotwise.dialogue.images import ImageHistory
from slotwise.dialogue.inputs import HiddenState, TurnInput, build_turn_input
from slotwise.dialogue.memory import EMPTY_MEMORY, DialogueMemory
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import EMPTY_BELIEF, Evidence, SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Turn
from slotwise.dialogue.updates import apply_updates, compute_updates


class TurnPrediction(NamedTuple):
    beliefs: dict[str, SlotBelief]  # of every slot, in the ontology's order
    requested: Sequence[str] = ()
    referenced: Sequence[Evidence] = ()
    hidden_state: HiddenState = {}
    intents: Mapping[str, str] = {}
    memory: DialogueMemory = EMPTY_MEMORY  # for the next turn; only a model that reads it returns it
    unresolved: Sequence[Evidence] = ()  # spans of the user's text


def prepare_turn(
    turn: Turn, context: DialogueContext, ontology: Ontology, image_probabilities: Sequence[np.ndarray] = ()
) -> TurnInput:
    """Returns the model's input for a canonical turn. Its `set_state` is applied before its words are read."""
    beliefs, hidden_state = context.beliefs, context.hidden_state
    if overrides := turn.user.set_state:
        beliefs = {**beliefs, **{slot: SlotBelief.from_value(value) for slot, value in overrides.items()}}
        hidden_state = {slot: vector for slot, vector in hidden_state.items() if slot not in overrides}
    base = build_turn_input(turn, ontology, context.image_history, image_probabilities, context.memory)
    return base._replace(beliefs=beliefs, hidden_state=hidden_state, now=turn.now or datetime.now())


def finish_turn(
    turn: Turn, context: DialogueContext, ontology: Ontology, turn_input: TurnInput, prediction: TurnPrediction
) -> tuple[State, DialogueContext]:
    """Returns the state and the next context. For a turn with nothing but `set_state`, `prediction` is ignored."""
    user = turn.user
    if user.set_state and not (user.text.strip() or user.nbest or user.images):
        priors = {slot: turn_input.beliefs.get(slot, EMPTY_BELIEF) for slot in ontology.slots}
        beliefs = {
            slot: prior._replace(evidence=None, attention=None) if prior.evidence or prior.attention else prior
            for slot, prior in priors.items()
        }
        prediction = TurnPrediction(beliefs, hidden_state=turn_input.hidden_state, memory=prediction.memory)
    if any(image.product_id for image in turn_input.image_history.images):
        prediction = _add_product_ids(prediction, turn_input.image_history)
    retained = context.retained and _update_retained(turn, context, ontology, prediction.beliefs)
    beliefs, requested, referenced, hidden_state, intents, memory, spans = prediction
    unresolved = [*spans, *turn_input.image_history.list_unrecognized_uploads()]
    return (
        State(beliefs, requested, referenced, intents=intents, slot_types=ontology.slot_types, unresolved=unresolved),
        DialogueContext(beliefs, turn_input.image_history, hidden_state, retained, memory),
    )


def _add_product_ids(prediction: TurnPrediction, history: ImageHistory) -> TurnPrediction:
    beliefs = {
        slot: belief._replace(evidence=history.add_product_id(belief.evidence)) if belief.evidence else belief
        for slot, belief in prediction.beliefs.items()
    }
    return prediction._replace(beliefs=beliefs, referenced=list(map(history.add_product_id, prediction.referenced)))


def _update_retained(
    turn: Turn, context: DialogueContext, ontology: Ontology, beliefs: Mapping[str, SlotBelief]
) -> dict[str, SlotValue]:
    """Applies the turn's changes also to the values that this ontology cannot express."""
    retained = {slot: value for slot, value in context.retained.items() if slot not in turn.user.set_state}
    before, after = (State(one) for one in (context.beliefs, beliefs))
    updates = [update for update in compute_updates(before, after, ontology) if update.slot in retained]
    return apply_updates(retained, updates, ontology)
