"""What a later turn may refer to, beside the state and the images: the system's values, and the user's intents."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from slotwise.dialogue.turns import Act
from slotwise.dialogue.values import MAX_TEXT_CHARACTERS

MAX_OFFERS, MAX_OFFERS_PER_SLOT = 64, 6


class Offer(NamedTuple):
    """A value that the system named, in an act of any type."""

    slot: str  # a slot or a requestable slot
    value: str
    spoken: str  # empty if the words are the value, or are unknown
    turn: int
    act: str = "inform"


class DialogueMemory(NamedTuple):
    offers: tuple[Offer, ...] = ()  # oldest first
    intents: Mapping[str, str] = {}  # the last of each service, or ""; the most recently discussed service is last
    active: tuple[str, ...] = ()  # the services of the latest turn that was about any

    def add_offers(self, offers: Sequence[Offer]) -> "DialogueMemory":
        """Keeps each slot's latest set of offers whole, since the user may refer to one by its position."""
        if not offers:
            return self
        latest_first: dict[tuple[str, str], Offer] = {}
        counts: dict[str, int] = {}  # by slot
        latest_turns: dict[str, int] = {}  # by slot
        for offer in reversed((*self.offers, *offers)):
            count, latest_turn = counts.get(offer.slot, 0), latest_turns.setdefault(offer.slot, offer.turn)
            is_kept = count < MAX_OFFERS_PER_SLOT or offer.turn == latest_turn
            if is_kept and (offer.slot, offer.value) not in latest_first:
                latest_first[offer.slot, offer.value], counts[offer.slot] = offer, count + 1
        return self._replace(offers=tuple(reversed(latest_first.values()))[-MAX_OFFERS:])

    def add_intents(self, intents: Mapping[str, str]) -> "DialogueMemory":
        """`intents` has each service that a turn was about, with "" if it has no intent."""
        if not intents:
            return self
        earlier = {service: intent for service, intent in self.intents.items() if service not in intents}
        return self._replace(intents={**earlier, **intents}, active=tuple(intents))


EMPTY_MEMORY = DialogueMemory()


def list_offers(acts: Iterable[Act], turn: int) -> list[Offer]:
    return [
        Offer(act.slot, act.value, (act.spoken or "")[:MAX_TEXT_CHARACTERS], turn, act.act)
        for act in acts
        if act.value and act.act != "offer_intent" and len(act.value) <= MAX_TEXT_CHARACTERS
    ]
