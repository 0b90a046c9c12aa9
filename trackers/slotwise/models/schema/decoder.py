"""Converts the schema tracker's scores to beliefs by the state rules, and to intents and the next memory."""

from collections.abc import Iterable, Sequence

from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.memory import EMPTY_MEMORY
from slotwise.dialogue.ontology import Slot, fold_name
from slotwise.dialogue.pipeline import TurnPrediction
from slotwise.dialogue.state import EMPTY_BELIEF, NOT_MENTIONED, SlotBelief, ValueProbability
from slotwise.dialogue.updates import Operation, apply_operation, resolve_value
from slotwise.models.base import Arrays, SlotDecoder
from slotwise.models.beliefs import accumulate_belief, decode_map
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.calibration import apply_calibration
from slotwise.models.schema.features import DISLIKE, LIKE, REMOVE
from slotwise.models.schema.scores import SlotScores, TurnScores, ValueScore


def _remove_values(prior: SlotBelief, clear: float, scores: dict[str, ValueScore]) -> SlotBelief:
    """Returns the belief after clearing the slot or removing values, before anything is added."""
    slot_value, values = NOT_MENTIONED if clear > 0.5 else prior.value, []
    for value, like, dislike in prior.values:
        removal = scores[value].get_probability(REMOVE) if value in scores else 0.0
        kept = (1 - clear) * (1 - removal)
        values.append(ValueProbability(value, like * kept, dislike * kept))
        if removal > 0.5:
            slot_value = apply_operation(slot_value, Operation.REMOVE, value)
    return prior._replace(value=slot_value, values=tuple(values), dont_care=prior.dont_care * (1 - clear))


def _respell_alternatives(prior: SlotBelief, values: Iterable[str]) -> SlotBelief:
    """Gives each text in `prior.values` its spelling in `values`, so that one text has only one entry."""
    spellings = {fold_name(value): value for value in values}
    entries = tuple(entry._replace(value=spellings.get(fold_name(entry.value), entry.value)) for entry in prior.values)
    return prior._replace(values=entries)


def _get_spoken(slot: Slot, prior: SlotBelief, like: tuple[str, ...], scores: dict[str, ValueScore]) -> str:
    """Returns the words of the last value in `like`."""
    if not like or slot.type == "categorical":
        return ""
    if like[-1:] == prior.value.like[-1:]:
        return prior.spoken
    return scores[like[-1]].spoken if like[-1] in scores else ""


def _decode_slot(slot: Slot, prior: SlotBelief, scores: SlotScores, is_soft: bool) -> SlotBelief:
    if not (scores.values or prior.values or any(prior.value) or scores.dont_care > 0.5):
        return SlotBelief(NOT_MENTIONED, 1 - scores.dont_care, scores.dont_care)
    by_value = {resolve_value(prior.value, Operation.DISLIKE, one.value, slot): one for one in scores.values.values()}
    if slot.type == "text" and prior.values and by_value:
        prior = _respell_alternatives(prior, by_value)
    decisions = []
    for value, score in by_value.items():
        like, dislike = score.get_probability(LIKE), score.get_probability(DISLIKE)
        total = max(1.0, like + dislike)
        decisions.append(ValueProbability(value, like / total, dislike / total))
    if not slot.multi and any(one.like > 0.5 and one.value not in prior.value.like for one in decisions):
        # Liking the held value again has no training label, so its score must not outweigh a new value.
        decisions = [one._replace(like=0.0) if one.value in prior.value.like else one for one in decisions]
    # An image's `certainty` lowers its value's probability, but does not change whether the value is selected.
    mention = decode_map(decisions, scores.dont_care, slot.multi)
    probabilities = [
        (value, by_value[value].certainty * like, by_value[value].certainty * dislike)
        for value, like, dislike in decisions
    ]
    kept = _remove_values(prior, scores.clear, by_value)
    belief = accumulate_belief(kept, probabilities, scores.dont_care, slot.multi, is_soft, mention)
    before, after = prior.value, belief.value
    spoken = _get_spoken(slot, prior, after.like, by_value)
    if after.is_equivalent(before):
        return belief._replace(spoken=spoken)
    added = [v for v in after.like if v not in before.like] + [v for v in after.dislike if v not in before.dislike]
    evidence = by_value[added[0]].evidence if added and added[0] in by_value else None
    return belief._replace(spoken=spoken, evidence=evidence or {"source": "user_text"})


class SchemaDecoder(SlotDecoder):
    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self._calibration: list[list[float]] | None = bundle.parts[MODEL].assets.get("calibration")

    def _calibrate_belief(self, belief: SlotBelief) -> SlotBelief:
        if self._calibration is None:
            return belief
        return belief._replace(confidence=apply_calibration(belief.confidence, self._calibration[0]))

    def decode_slots(self, outputs: Arrays, turns: Sequence[TurnInput], slots: range) -> list[list[SlotBelief]]:
        names, beliefs = self.slot_names[slots.start : slots.stop], []
        for turn, row in zip(turns, outputs["slot_scores"].tolist(), strict=True):
            # Uncertain speech hypotheses accumulate over turns.
            is_silent, is_soft = turn.is_silent, len(turn.hypotheses) > 1 and not turn.image_history.images
            beliefs.append(of_turn := [turn.beliefs.get(name, EMPTY_BELIEF) for name in names])
            for column, (prior, scores) in enumerate(zip(of_turn, row, strict=True)):
                if scores is not None and not is_silent:
                    belief = _decode_slot(self.slots[slots[column]], prior, scores, is_soft)
                    of_turn[column] = self._calibrate_belief(belief)
                elif prior.evidence:
                    of_turn[column] = prior._replace(evidence=None)
        return beliefs

    def decode_turns(self, outputs: Arrays, turns: Sequence[TurnInput]) -> list[TurnPrediction]:
        return [self._decode_turn(scores, turn) for scores, turn in zip(outputs["turn_scores"], turns, strict=True)]

    def _decode_turn(self, scores: TurnScores, turn: TurnInput) -> TurnPrediction:
        memory = turn.memory.add_offers(scores.offers)
        if turn.is_silent:
            return TurnPrediction({}, memory=memory)
        intents = {}
        for service, probabilities in scores.intents.items():
            if sum(probabilities.values()) > 0.5:
                intents[service] = max(probabilities, key=probabilities.__getitem__)
        discussed = {service: "" for service, probability in scores.services.items() if probability > 0.5} | intents
        memory = (EMPTY_MEMORY if scores.reset > 0.5 else memory).add_intents(dict(sorted(discussed.items())))
        requested = [name for name in self.ontology.requestable if name in scores.requested] if scores.requested else []
        unresolved = sorted(scores.unresolved, key=lambda evidence: evidence["span"])
        return TurnPrediction({}, requested, scores.referenced, intents=intents, memory=memory, unresolved=unresolved)
