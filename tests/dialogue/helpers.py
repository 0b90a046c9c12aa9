from slotwise.dialogue.canonicalize import canonicalize_turn
from slotwise.dialogue.context import EMPTY_CONTEXT, deserialize_context, serialize_context
from slotwise.dialogue.conversation import BaseTracker
from slotwise.dialogue.pipeline import TurnPrediction, finish_turn, prepare_turn
from slotwise.dialogue.state import EMPTY_BELIEF


class PassiveTracker(BaseTracker):
    """Runs every step around a model that predicts no change, and records the model's inputs."""

    def __init__(self, ontology):
        self.ontology, self.inputs = ontology, []

    def advance(self, turns, contexts):
        return list(map(self._track_turn, turns, contexts))

    def serialize_context(self, context):
        return serialize_context(context, self.ontology, "passive")

    def _track_turn(self, turn, context):
        if isinstance(context, bytes):
            context = deserialize_context(context, self.ontology, "passive")
        turn, context = canonicalize_turn(turn, self.ontology), context or EMPTY_CONTEXT
        turn_input = prepare_turn(turn, context, self.ontology)
        self.inputs.append(turn_input)
        beliefs = {slot: turn_input.beliefs.get(slot, EMPTY_BELIEF) for slot in self.ontology.slots}
        return finish_turn(turn, context, self.ontology, turn_input, TurnPrediction(beliefs, memory=turn_input.memory))
