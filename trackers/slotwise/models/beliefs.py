"""Converts a slot's value probabilities to its belief (EDST sections 3.3 and 4.1)."""

from collections.abc import Sequence

from slotwise.dialogue.state import DONT_CARE, NOT_MENTIONED, SlotBelief, SlotValue, ValueProbability
from slotwise.dialogue.updates import Operation, apply_operation

Scores = Sequence[tuple[str, float, float]]  # value, p(like), p(dislike); a value that is omitted has neither
MIN_PROBABILITY = 0.02
MAX_ALTERNATIVES = 5


def decode_state(scores: Scores, dont_care: float, multi: bool) -> SlotBelief:
    """Returns the belief for probabilities of the whole state."""
    return _build_belief(decode_map(scores, dont_care, multi), scores, dont_care)


def accumulate_belief(
    prior: SlotBelief, scores: Scores, dont_care: float, multi: bool, soft: bool, mention: SlotValue | None = None
) -> SlotBelief:
    """Returns the belief for probabilities of this turn alone.

    With `soft`, the value is decoded from the accumulated probabilities. Otherwise the state rules apply `mention`,
    by default the turn's most probable labels, to the prior value.
    """
    like_total = sum([like for _, like, _ in scores])
    if not multi and like_total > 1:
        scores, like_total = [(value, like / like_total, dislike) for value, like, dislike in scores], 1.0
    cleared = dont_care * max(0.0, 1 - like_total)
    merged = {value: (like, dislike) for value, like, dislike in scores}
    for value, prior_like, prior_dislike in prior.values:
        like, dislike = merged.get(value, (0.0, 0.0))
        unchanged = max(0.0, 1 - like - dislike - cleared)
        replaced = 0.0 if multi else like_total - like
        merged[value] = (like + max(0.0, unchanged - replaced) * prior_like, dislike + unchanged * prior_dislike)
    totals = [(value, like, dislike) for value, (like, dislike) in merged.items()]
    mentioned = min(1.0, like_total + sum([dislike for _, _, dislike in scores]))
    total_dont_care = (1 - mentioned) * (dont_care + (1 - dont_care) * prior.dont_care)
    if soft:
        return decode_state(totals, total_dont_care, multi)
    mention = mention or decode_map(scores, dont_care, multi)
    slot_value = apply_operation(prior.value, Operation.DONT_CARE) if mention.dont_care else prior.value
    for operation, values in ((Operation.DISLIKE, mention.dislike), (Operation.LIKE, mention.like)):
        for value in values:
            slot_value = apply_operation(slot_value, operation, value, multi=multi)
    return _build_belief(slot_value, totals, total_dont_care)


def decode_map(scores: Scores, dont_care: float, multi: bool) -> SlotValue:
    """Returns each value's MAP label. By EDST's equation 6, a slot is don't care only if no value is mentioned."""
    likes = [value for value, like, dislike in scores if like >= dislike and 2 * like + dislike > 1]
    dislikes = tuple([value for value, like, dislike in scores if dislike > like and 2 * dislike + like > 1])
    if not multi and scores:
        # At most one value is liked, so values that divide the probability still outweigh "none of them".
        like, value = max([(like, value) for value, like, _ in scores])
        outweighs_none = like > max(dont_care, 1 - dont_care - sum([like for _, like, _ in scores]))
        likes = [value] if likes or (outweighs_none and value not in dislikes) else []
    if likes or dislikes:
        return SlotValue(tuple([value for value in likes if value not in dislikes]), dislikes)
    return DONT_CARE if dont_care > 0.5 else NOT_MENTIONED


def _build_belief(slot_value: SlotValue, scores: Scores, dont_care: float) -> SlotBelief:
    """The confidence is the probability of the least certain label, since the labels of a slot are correlated."""
    confidence = dont_care if slot_value.dont_care else 1 - dont_care
    ranking = []
    alternative_count = 0
    for value, like, dislike in sorted(scores, key=lambda entry: -entry[1] - entry[2]) if len(scores) > 1 else scores:
        if value in slot_value.like or value in slot_value.dislike:
            confidence = min(confidence, like if value in slot_value.like else dislike)
        elif like + dislike >= MIN_PROBABILITY and alternative_count < MAX_ALTERNATIVES:
            confidence = min(confidence, 1 - like - dislike)
            alternative_count += 1
        else:
            continue
        ranking.append(ValueProbability(value, like, dislike))
    return SlotBelief(slot_value, max(confidence, 0.0), dont_care, tuple(ranking))
