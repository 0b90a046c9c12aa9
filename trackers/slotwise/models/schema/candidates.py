"""The values that a turn could give a slot: listed, offered, held, mentioned, of another slot, or of an image.

The spans of a text slot are not listed here; the model scores all of them at once.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.memory import Offer
from slotwise.dialogue.ontology import Slot, normalize_text
from slotwise.dialogue.parsing import parse_value
from slotwise.dialogue.state import EMPTY_BELIEF, Evidence, SlotValue
from slotwise.dialogue.updates import Operation, resolve_value
from slotwise.dialogue.values import ORDERED_TYPES, RANGE_SEPARATOR, convert_value, is_canonical
from slotwise.models.image_features import FEATURE_OFFSETS, list_position_features
from slotwise.models.schema.features import CUE, LIKE, PARSED, REMOVE, SHARED, Features
from slotwise.models.schema.features import CandidateFeature as Feature
from slotwise.models.schema.index import NO_PHRASE, Item, SchemaIndex, list_values
from slotwise.models.schema.mentions import list_mention_readings
from slotwise.models.schema.window import SYSTEM, USER, Match, Window

MAX_LISTED_VALUES = 128  # of a longer list, only the values that match a word are candidates
MAX_COPY_SOURCES = 24
TRUTH_FEATURES = {"true": Feature.TRUE, "yes": Feature.TRUE, "false": Feature.FALSE, "no": Feature.FALSE}
ACT_FEATURES = {act: Feature[act.upper()] for act in ("confirm", "confirm_dislike", "inform", "offer")}


@dataclass(slots=True)
class Candidate:
    value: str  # a limit is not yet merged with the liked range; see `merge_limit`
    features: Features
    phrase: int = NO_PHRASE
    matches: list[Match] = field(default_factory=list)
    spoken: str = ""
    evidence: Evidence | None = None  # unless the user's words match it
    certainty: float = 1.0  # the probability that an image shows `value`


class CopySource(NamedTuple):
    slot: Item
    value: str
    spoken: str
    features: Features


def merge_limit(value: str, operation: int, prior: SlotValue, slot: Slot) -> str:
    """Returns the value that `operation` applies to. A limit is merged with the liked range, unless it is disliked."""
    if slot.range and (operation == LIKE or (operation == REMOVE and value not in prior.dislike)):
        return resolve_value(prior, Operation.LIKE, value, slot)
    return value


@lru_cache(20_000)
def _convert_copied_value(value: str, source_type: str, target_type: str, language: str) -> str | None:
    """Returns another slot's value as one of `target_type`, or None. A requestable slot's `source_type` is ""."""
    if target_type == "text":
        is_name = source_type in ("text", "") or (source_type == "categorical" and value.lower() not in TRUTH_FEATURES)
        return value if is_name and any(map(str.isalpha, value)) and is_canonical(value, "text") else None
    if is_canonical(value, target_type, allow_range=True):
        return value
    return None if source_type else parse_value(value, target_type, language, None)


class CandidateGenerator:
    """Generates the candidates of any slot for one window of a turn."""

    def __init__(self, index: SchemaIndex, turn: TurnInput, window: Window) -> None:
        self._index, self._turn, self._window = index, turn, window
        self.offers: dict[str, list[Offer]] = defaultdict(list)
        self._latest_offer_turns: dict[str, int] = {}  # by service
        for offer in turn.memory.offers:
            if item := index.slots.get(offer.slot):
                self.offers[offer.slot].append(offer)
                self._latest_offer_turns[item.service] = offer.turn
        self._parsed: dict[str, list[Match]] = defaultdict(list)
        for mention, tokens in window.mentions:
            for value in mention.values:
                self._parsed[value] += [Match(token, PARSED, 1.0) for token in tokens]

    def list_slot_candidates(self, item: Item) -> list[Candidate]:
        slot, prior = self._index.ontology.slots[item.name], self._turn.beliefs.get(item.name, EMPTY_BELIEF).value
        known = self._list_known_values(item, slot, prior)
        candidates = [*known.values(), *self._list_copies(item, slot, prior)]
        if slot.type in ORDERED_TYPES:
            hours = self._index.find_hours(item.name) if slot.type == "time" else None
            for reading in list_mention_readings(self._window, slot, list(known), hours):
                value, features, matches, spoken, evidence = reading
                if merge_limit(value, LIKE, prior, slot) in prior.like:
                    features = features | {Feature.LIKED: 1.0}
                candidates.append(Candidate(value, features, NO_PHRASE, matches, spoken, evidence))
        if self._turn.image_history.images and slot.values:
            candidates += self._list_image_values(item, slot)
        return candidates

    def list_requests(self, items: Sequence[Item]) -> list[Candidate]:
        return [
            Candidate(
                item.name,
                {Feature.REQUESTABLE: 1.0},
                item.phrase,
                [*self._window.entity_matches.get(item.entity, ()), *self._match_tokens(item.name_ids, SHARED)],
            )
            for item in items
        ]

    @cached_property
    def images(self) -> list[Candidate]:
        """A candidate without a value for each image. The user's words for what it shows are its cues."""
        index, history = self._index, self._turn.image_history
        cues = [
            (index.ontology.spans[name].start + slot.index[value], match)
            for name, slot in index.ontology.slots.items()
            for entity, matches in self._window.entity_matches.items()
            if (value := index.entity_values[name].get(entity)) in slot.index
            for match in matches
        ]
        candidates = []
        for image, positions in zip(history.images, list_position_features(history), strict=True):
            features = dict.fromkeys([Feature.IMAGE, *(Feature.IMAGE_POSITION + FEATURE_OFFSETS[:-1] + positions)], 1.0)
            shown = [Match(match.token, CUE, match.strength * float(image.concepts[value])) for value, match in cues]
            matches = [match for match in shown if match.strength]
            candidates.append(Candidate("", features, matches=matches, evidence=image.to_evidence()))
        return candidates

    def _list_image_values(self, item: Item, slot: Slot) -> Iterator[Candidate]:
        span = self._index.ontology.spans[item.name]
        for image, base in zip(self._turn.image_history.images, self.images, strict=True):
            best = int(image.concepts[span].argmax())
            if probability := float(image.concepts[span][best]):
                features = base.features | {Feature.IMAGE_PROBABILITY: probability}
                yield Candidate(slot.values[best], features, NO_PHRASE, base.matches, "", base.evidence, probability)

    def _match_tokens(self, token_ids: Sequence[int], kind: int) -> list[Match]:
        """A match's strength is the fraction of `token_ids` that its segment has."""
        positions, segments = self._window.token_positions, self._window.segments
        if positions.keys().isdisjoint(token_ids):
            return []
        found = [positions[token] for token in token_ids if token in positions]
        counts = [0, 0]  # by segment
        for of_token in found:
            counts[USER] += USER in (segments[of_token[0]], segments[of_token[-1]])
            counts[SYSTEM] += segments[of_token[0]] == SYSTEM
        return [Match(p, kind, counts[segments[p]] / len(token_ids)) for of_token in found for p in of_token]

    def _match_value(self, value: str, spoken: str, slot: Slot) -> list[Match]:
        if slot.type in ORDERED_TYPES or value in self._parsed:
            return list(self._parsed.get(value, ()))
        return self._match_tokens(self._index.encode(spoken or value), SHARED)

    def _list_known_values(self, item: Item, slot: Slot, prior: SlotValue) -> dict[str, Candidate]:
        """Returns one candidate for each value that is listed, held or offered."""
        index, entity_matches, known = self._index, self._window.entity_matches, dict[str, Candidate]()
        entities = index.value_entities[item.name]
        if slot.type == "boolean" or (slot.type == "categorical" and len(entities) <= MAX_LISTED_VALUES):
            listed = list_values(slot)
        else:
            listed = [value for entity in entity_matches if (value := index.entity_values[item.name].get(entity))]

        def get_candidate(value: str, spoken: str = "") -> Candidate:
            if value not in known and value in entities:
                matches = [*entity_matches.get(entities[value], ()), *self._parsed.get(value, ())]
                features: Features = {Feature.LISTED: 1.0}
                if truth := TRUTH_FEATURES.get(folded := normalize_text(value)):
                    # A bare "yes" or "no" does not say which slot it answers, but a synonym does.
                    features[truth] = 1.0
                    matches = (matches if slot.synonyms.get(value) else []) + self._match_tokens(item.name_ids, CUE)
                known[value] = Candidate(value, features, index.phrases[folded], matches)
            elif value not in known:
                known[value] = Candidate(value, {}, NO_PHRASE, self._match_value(value, spoken, slot))
            return known[value]

        for value in listed:
            get_candidate(value)
        for feature, values in ((Feature.LIKED, prior.like), (Feature.DISLIKED, prior.dislike)):
            for value in values:
                get_candidate(value).features[feature] = 1.0
        offers = [
            offer._replace(value=resolve_value(prior, Operation.DISLIKE, offer.value, slot))
            for offer in self.offers.get(item.name, ())
            if offer.value in entities
            or (slot.type != "categorical" and is_canonical(offer.value, slot.type, slot.range))
        ]
        for offer, features in zip(offers, self._describe_offers(offers, item, slot), strict=True):
            candidate = get_candidate(offer.value, offer.spoken)
            candidate.features |= features
            candidate.spoken, candidate.evidence = offer.spoken, self._build_offer_evidence(offer)
        return known

    def _build_offer_evidence(self, offer: Offer) -> Evidence:
        evidence: Evidence = {"source": "system_text" if offer.act == "text" else "system_act"}
        if offer.turn != self._turn.image_history.turn:
            evidence["turn"] = offer.turn
        return evidence

    def _describe_offers(self, offers: Sequence[Offer], item: Item, slot: Slot) -> Iterator[Features]:
        latest = [offer.value for offer in offers if offer.turn == offers[-1].turn]
        points = [value for value in latest if slot.type in ORDERED_TYPES and RANGE_SEPARATOR not in value]
        ranked = sorted(points, key=lambda value: convert_value(value, slot.type))
        for offer in offers:
            is_current = offer.turn == self._turn.image_history.turn
            flags = {
                ACT_FEATURES.get(offer.act, Feature.INFORM) if is_current else Feature.EARLIER_OFFER: True,
                Feature.LATEST_OFFER: offer.value in latest,
                Feature.LATEST_OF_SERVICE: offer.turn == self._latest_offer_turns[item.service],
                Feature.ONLY: latest == [offer.value],
            }
            if len(latest) > 1 and offer.value in latest:
                flags[Feature(Feature.FIRST + min(latest.index(offer.value), 2))] = True
                flags[Feature.LAST] = offer.value == latest[-1]
                flags[Feature.LOWEST] = offer.value in ranked[:1]
                flags[Feature.HIGHEST] = offer.value in ranked[-1:]
            yield {feature: 1.0 for feature, is_set in flags.items() if is_set}

    @cached_property
    def _copy_sources(self) -> list[CopySource]:
        """Each slot's like and its latest offer, those of the most recently discussed service first."""
        sources: dict[tuple[str, str], CopySource] = {}
        for name, belief in self._turn.beliefs.items():
            if belief.value.like and name in self._index.slots:
                value = belief.value.like[-1]
                sources[name, value] = CopySource(
                    self._index.slots[name], value, belief.spoken, {Feature.OTHER_STATE: 1.0}
                )
        for name, offers in self.offers.items():
            source = CopySource(self._index.slots[name], offers[-1].value, offers[-1].spoken, {})
            sources.setdefault((name, source.value), source).features[Feature.OTHER_OFFER] = 1.0
        recency = {service: rank for rank, service in enumerate(self._turn.memory.intents)}
        return sorted(sources.values(), key=lambda source: (-recency.get(source.slot.service, -1), source.slot.name))

    def _list_copies(self, item: Item, slot: Slot, prior: SlotValue) -> list[Candidate]:
        index, ontology = self._index, self._index.ontology
        if not ontology.slot_types and not ontology.services:
            return []
        other_services = [service for service in self._turn.memory.intents if service != item.service]
        candidates = []
        for source in self._copy_sources:
            source_slot, is_same_service = ontology.slots.get(source.slot.name), source.slot.service == item.service
            source_type = source_slot.type if source_slot else ""
            if source.slot is item or (is_same_service and (source_type != slot.type or slot.type == "categorical")):
                continue
            if slot.type == "categorical":
                value = slot.names.find(source.value)
            else:
                value = _convert_copied_value(source.value, source_type, slot.type, ontology.language)
            if not value or (RANGE_SEPARATOR in value and slot.type in ORDERED_TYPES and not slot.range):
                continue
            value = resolve_value(prior, Operation.DISLIKE, slot.names.find(value) or value, slot)
            name_similarity, description_similarity = index.compare_slots(item, source.slot)
            flags = {
                Feature.SAME_SERVICE: is_same_service,
                Feature.PREVIOUS_SERVICE: source.slot.service in other_services[-1:],
                Feature.SAME_NAME: source.slot.words == item.words,
                Feature.SAME_TYPE: source_type == slot.type,
                Feature.LIKED: value in prior.like,
                Feature.NAME_SIMILARITY: 2 * name_similarity,
                Feature.DESCRIPTION_SIMILARITY: 2 * description_similarity,
            }
            features = source.features | {feature: float(weight) for feature, weight in flags.items() if weight}
            matches = self._match_value(value, source.spoken, slot)
            if service := index.services[source.slot.service].item:
                matches += self._match_tokens(service.name_ids, CUE)
            spoken = source.spoken or (source.value if source.value != value and slot.type in ORDERED_TYPES else "")
            evidence: Evidence = {"source": "slot", "slot": source.slot.name}
            candidates.append(Candidate(value, features, source.slot.phrase, matches, spoken, evidence))
            if len(candidates) == MAX_COPY_SOURCES:
                break
        if candidates:
            most_similar = max(candidates, key=lambda one: one.features.get(Feature.DESCRIPTION_SIMILARITY, 0))
            most_similar.features[Feature.MOST_SIMILAR] = 1.0
        return candidates
