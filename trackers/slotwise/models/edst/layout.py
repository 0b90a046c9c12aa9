"""Which network labels each entity. Networks of the same shape form a stack, which runs as one tensor axis.

Axes: E entities, in the order of `list_entities`.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from slotwise.dialogue.ontology import Ontology
from slotwise.models.edst.config import EdstConfig
from slotwise.text.matcher import list_group_starts

LIKE, DISLIKE, NOT_MENTIONED = range(3)  # for a slot's own entity: don't care, mentioned, not mentioned
REQUEST, CONFIRM, CONFIRM_DISLIKE, CONFIRM_OTHER, INFORM, NO_ACT = range(ACT_COUNT := 6)  # f2, equation 2
DOT, EXACT, FUZZY, ANY_VALUE = range(4)  # the value-specific channels of f3, equation 3


@dataclass(frozen=True)
class StackLayout:
    name: str
    entities: list[range]  # of each network
    own_entities: list[list[int]]  # of each network, those that have output weights of their own
    has_acts: bool  # a request lasts one turn, so its networks read the user's words alone
    is_recurrent: bool

    @property
    def output_count(self) -> int:
        """The number of sets of output weights. Set 0 is for all entities that have none of their own."""
        return 1 + max(map(len, self.own_entities))


def list_stacks(ontology: Ontology, config: EdstConfig, own_entities: Collection[int]) -> list[StackLayout]:
    starts = list_group_starts(ontology)
    requests = range(starts[-1], starts[-1] + len(ontology.requestable))
    if config.tied:
        ranges = {"slots": [range(start, stop) for start, stop in pairwise(starts)], "requests": [requests]}
    else:
        ranges = {
            "values": [range(start, stop - 1) for start, stop in pairwise(starts)],
            "dont_care": [range(stop - 1, stop) for stop in starts[1:]],
            "requests": [range(entity, entity + 1) for entity in requests],
        }
    if not requests:
        del ranges["requests"]
    return [
        StackLayout(
            name,
            networks,
            [[entity for entity in own_entities if entity in network and len(network) > 1] for network in networks],
            has_acts=name != "requests",
            is_recurrent=name != "requests" and config.is_recurrent(ontology),
        )
        for name, networks in ranges.items()
    ]
