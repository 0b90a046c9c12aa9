"""A turn as the sequences that the encoder reads: a window of the dialogue, and then the names of its queries.

A query is the turn itself, a service, an intent or a slot. The model gives each its gates, and scores its candidates.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from slotwise.dialogue.images import USER_IMAGE
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.state import EMPTY_BELIEF
from slotwise.models.schema.candidates import Candidate, CandidateGenerator
from slotwise.models.schema.features import MAX_SERVICE_RANK, CandidateFeature, Features
from slotwise.models.schema.features import TokenFeature as Feature
from slotwise.models.schema.index import Item, SchemaIndex, ServiceItems
from slotwise.models.schema.window import ALTERNATIVE, USER, Window
from slotwise.text.subwords import EXACT, FUZZY

MAX_SCHEMA_TOKENS = 200  # in a sequence; further queries go into another


class Role(Enum):
    TURN = auto()
    SERVICE = auto()
    INTENT = auto()
    SLOT = auto()


@dataclass(slots=True, eq=False)
class Query:
    role: Role
    item: Item | None
    features: Features
    candidates: Sequence[Candidate] = ()
    is_text: bool = False
    token_ids: Sequence[int] = ()  # of its name, and of a part of its description after `name_length`
    name_length: int = 0

    @property
    def name(self) -> str:
        return self.item.name if self.item else ""

    @property
    def service(self) -> str:
        return self.item.service if self.item else ""


@dataclass(slots=True)
class TokenSequence:
    turn_index: int
    window: Window
    queries: list[Query] = field(default_factory=list)


NameTokenizer = Callable[[Item], tuple[Sequence[int], Sequence[int]]]  # returns the name's and description's tokens


def _select_flags(flags: Mapping[Feature, object]) -> Features:
    return {feature: 1.0 for feature, is_set in flags.items() if is_set}


class QueryBuilder:
    """Builds the queries of one window."""

    def __init__(self, index: SchemaIndex, turn: TurnInput, window: Window) -> None:
        self._index, self._turn, self._window = index, turn, window
        self._generator = CandidateGenerator(index, turn, window)

    def build_turn_query(self) -> Query:
        history = self._turn.image_history
        current = {image.source for image in history.images if image.turn == history.turn}
        flags = {
            Feature.TURN: True,
            Feature.HAS_ACTS: self._turn.acts or self._turn.offered_intents,
            Feature.HAS_USER_IMAGE: USER_IMAGE in current,
            Feature.HAS_SYSTEM_IMAGE: current - {USER_IMAGE},
            Feature.HAS_EARLIER_IMAGE: history.images and history.images[0].turn < history.turn,
        }
        candidates = self._generator.list_requests(self._index.services[""].requestables)
        candidates += self._generator.images if history.images else []
        return Query(Role.TURN, None, _select_flags(flags), self._add_match_features(candidates))

    def build_service_queries(self, service: ServiceItems, rank: int) -> Iterator[Query]:
        turn, item, shared = self._turn, service.item, Features()
        if item:
            flags = {
                Feature.WAS_ACTIVE: item.name in turn.memory.active,
                Feature.WAS_DISCUSSED: item.name in turn.memory.intents,
                Feature.IS_IN_ACTS: any(
                    self._index.ontology.slot_services.get(s) == item.name for _, s, _ in turn.acts
                ),
            }
            shared = _select_flags(flags) | {Feature.SERVICE_RANK + rank % MAX_SERVICE_RANK: 1.0}
            requests = self._add_match_features(self._generator.list_requests(service.requestables))
            yield Query(Role.SERVICE, item, shared | {Feature.SERVICE: 1.0}, requests)
        for intent in service.intents:
            flags = {
                Feature.INTENT: True,
                Feature.WAS_LAST_INTENT: turn.memory.intents.get(intent.service) == intent.name,
                Feature.IS_OFFERED_INTENT: (intent.service, intent.name) in turn.offered_intents,
            }
            yield Query(Role.INTENT, intent, shared | _select_flags(flags))
        for slot in service.slots:
            candidates = self._add_match_features(self._generator.list_slot_candidates(slot))
            is_text = self._index.ontology.slots[slot.name].type == "text"
            yield Query(Role.SLOT, slot, shared | self._describe_slot(slot, candidates), candidates, is_text)

    def _describe_slot(self, item: Item, candidates: Sequence[Candidate]) -> Features:
        turn, ontology = self._turn, self._index.ontology
        slot, prior = ontology.slots[item.name], turn.beliefs.get(item.name, EMPTY_BELIEF).value
        intents = ontology.services[item.service].intents if item.service else {}
        intent = intents.get(turn.memory.intents.get(item.service, ""))
        offers = self._generator.offers.get(item.name, [])
        acts = [offer.act for offer in offers if offer.turn == turn.image_history.turn]
        acts += [act for act, name, _ in turn.acts if name == item.name and act == "request"]
        name_matches = self._window.entity_matches.get(item.entity, ())
        flags: dict[Feature, object] = {
            Feature[slot.type.upper()]: True,
            Feature.RANGE: slot.range,
            Feature.MULTI: slot.multi,
            Feature.HAS_LIKE: prior.like,
            Feature.HAS_DISLIKE: prior.dislike,
            Feature.IS_DONT_CARE: prior.dont_care,
            Feature.HAS_NEW_OFFER: offers and offers[-1].value not in prior.like,
            Feature.WAS_REQUIRED: intent and item.name in intent.required,
            Feature.WAS_OPTIONAL: intent and item.name in intent.optional,
            Feature.IS_MATCHED: any(CandidateFeature.USER_EXACT in one.features for one in candidates),
            Feature.IS_NAMED: any(self._window.segments[match.token] == USER for match in name_matches),
        }
        return _select_flags(flags | {Feature.__members__.get(act.upper(), Feature.INFORM): True for act in acts})

    def _add_match_features(self, candidates: list[Candidate]) -> list[Candidate]:
        """Gives each candidate the strength of its matches, and marks the tokens that match a listed value."""
        window = self._window
        for candidate in candidates:
            features = candidate.features
            for token, kind, strength in candidate.matches:
                feature: int = CandidateFeature.SYSTEM_MATCH
                if window.segments[token] == USER:
                    feature = CandidateFeature.USER_EXACT + kind
                elif window.segments[token] == ALTERNATIVE:
                    feature = CandidateFeature.ALTERNATIVE_MATCH
                features[feature] = max(strength, features.get(feature, 0))
                if kind in (EXACT, FUZZY) and CandidateFeature.LISTED in features:
                    marked = window.features[token]
                    marked[Feature.EXACT_MATCH + kind] = max(strength, marked.get(Feature.EXACT_MATCH + kind, 0))
        return candidates


def build_sequences(
    index: SchemaIndex,
    turn: TurnInput,
    turn_index: int,
    window: Window,
    services: Sequence[ServiceItems],
    tokenize_name: NameTokenizer,
) -> list[TokenSequence]:
    builder, sequences = QueryBuilder(index, turn, window), [TokenSequence(turn_index, window)]
    sequences[0].queries.append(turn_query := builder.build_turn_query())
    window.features[0] = turn_query.features
    token_count = 0
    for rank, service in enumerate(services):
        for query in builder.build_service_queries(service, rank):
            assert query.item
            name_ids, description_ids = tokenize_name(query.item)
            query.token_ids, query.name_length = [*name_ids, *description_ids], len(name_ids)
            if (token_count := token_count + len(query.token_ids)) > MAX_SCHEMA_TOKENS:
                sequences.append(TokenSequence(turn_index, window))
                token_count = len(query.token_ids)
            sequences[-1].queries.append(query)
    return sequences
