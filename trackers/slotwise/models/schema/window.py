"""The dialogue part of a sequence: the system's text, a window of the user's, and other speech hypotheses."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from slotwise.dialogue.inputs import TurnInput, normalize_utterance
from slotwise.dialogue.parsing import Mention, find_mentions
from slotwise.models.schema.features import Features, TokenFeature
from slotwise.models.schema.index import SchemaIndex
from slotwise.text.subwords import TokenizedText, map_span_to_original

WINDOW_TOKENS, WINDOW_OVERLAP = 80, 24
MAX_SYSTEM_TOKENS, MAX_SYSTEM_CHARACTERS = 56, 400  # the system's question comes last, so the end is kept
MAX_ALTERNATIVE_TOKENS = 40
MAX_MENTIONS = 24  # of each speaker in a window
MAX_UTTERANCE_MENTIONS = 96  # the first and the last half are kept; each one is a candidate of many slots
USER, SYSTEM, ALTERNATIVE, SEPARATOR = TokenFeature.USER, TokenFeature.SYSTEM, TokenFeature.ALTERNATIVE, -1
MENTION_FEATURES = {
    "number": TokenFeature.NUMBER_MENTION,
    "date": TokenFeature.DATE_MENTION,
    "time": TokenFeature.TIME_MENTION,
}
INSIDE_WORD = re.compile(r"[^\W\d_\u2e80-\U0010ffff]{2}|\d\d")  # scripts from U+2E80 are written without spaces


class Match(NamedTuple):
    token: int
    kind: int
    strength: float


class Utterance(NamedTuple):
    original: str
    normalized: str
    tokens: TokenizedText
    mentions: Sequence[Mention]
    map_span: Callable[[tuple[int, int]], list[int]]  # from `normalized` to `original`; cached, as slots share spans


class TokenMention(NamedTuple):
    mention: Mention
    tokens: range


def parse_utterance(text: str, turn: TurnInput, index: SchemaIndex, fuzzy: bool = True) -> Utterance:
    normalized = normalize_utterance(text)
    mentions = find_mentions(normalized, index.ontology.language, turn.now)
    if len(mentions) > MAX_UTTERANCE_MENTIONS:
        del mentions[MAX_UTTERANCE_MENTIONS // 2 : -MAX_UTTERANCE_MENTIONS // 2]
    map_span = cache(partial(map_span_to_original, text))
    return Utterance(text, normalized, index.tokenize(text, fuzzy), mentions, map_span)


class Window:
    def __init__(self, index: SchemaIndex) -> None:
        self.index = index
        self._start_id, self._end_id = index.tokenize.special_ids
        self.token_ids: list[int] = [self._start_id]
        self.segments: list[int] = [SEPARATOR]
        self.offsets: list[tuple[int, int]] = [(0, 0)]
        self.features: list[Features] = [{}]
        self.utterances: dict[int, Utterance] = {}  # by segment
        self.entity_matches: dict[int, list[Match]] = defaultdict(list)
        self.mentions: list[TokenMention] = []

    def append(self, utterance: Utterance, segment: int, tokens: range, uncertainty: Sequence[float] = ()) -> None:
        """Appends `tokens` of the utterance, and a separator."""
        shift, text = len(self.token_ids) - tokens.start, utterance.tokens
        offsets = text.offsets[tokens.start : tokens.stop]
        self.utterances.setdefault(segment, utterance)
        self.token_ids += [*text.token_ids[tokens.start : tokens.stop], self._end_id]
        self.segments += [*[segment] * len(tokens), SEPARATOR]
        self.offsets += [*offsets, (0, 0)]
        self.features += [*({segment: 1.0} for _ in tokens), {}]
        has_case = utterance.original != utterance.normalized and len(utterance.original) == len(utterance.normalized)
        for token, (start, end) in zip(tokens, offsets, strict=True):
            if has_case and utterance.original[start:end].lstrip()[:1].isupper():
                self.features[token + shift][TokenFeature.CAPITALIZED] = 1.0
            if uncertainty and uncertainty[token] > 0:
                self.features[token + shift][TokenFeature.UNCERTAINTY] = 2 * uncertainty[token]
        for token, entity, kind, strength in text.matches:
            if token in tokens and strength < 0:
                self.features[token + shift][TokenFeature.DONT_CARE_PHRASE] = 1.0
            elif token in tokens:
                self.entity_matches[entity].append(Match(token + shift, kind, strength))
        if utterance.mentions and offsets:
            self._append_mentions(utterance.mentions, offsets, tokens.start + shift)

    def _append_mentions(self, mentions: Sequence[Mention], offsets: Sequence[tuple[int, int]], first: int) -> None:
        starts, ends = zip(*offsets, strict=True)
        inside = [mention for mention in mentions if starts[0] <= mention.start and mention.end <= ends[-1]]
        for mention in inside[:MAX_MENTIONS]:
            if tokens := range(first + bisect_right(ends, mention.start), first + bisect_left(starts, mention.end)):
                self.mentions.append(TokenMention(mention, tokens))
                for token in tokens:
                    self.features[token][MENTION_FEATURES[mention.type]] = 1.0

    @cached_property
    def token_positions(self) -> dict[int, list[int]]:
        """The positions of each token id in the system's text, and then in the user's."""
        positions = defaultdict(list)
        for position, token_id in enumerate(self.token_ids):
            if self.segments[position] in (USER, SYSTEM):
                positions[token_id].append(position)
        return dict(positions)

    @cached_property
    def boundaries(self) -> list[tuple[bool, bool]]:
        """Whether a text value may start at each token, and whether one may end there."""
        boundaries = []
        for segment, (start, end) in zip(self.segments, self.offsets, strict=True):
            text = self.utterances[segment].normalized if segment in (USER, SYSTEM) else ""
            is_word = bool(text[start:end].strip())
            starts_inside_word = start > 0 and INSIDE_WORD.match(text, start - 1)
            ends_inside_word = INSIDE_WORD.match(text, max(end - 1, 0))
            boundaries.append((is_word and not starts_inside_word, is_word and not ends_inside_word))
        return boundaries

    def read_characters(self, segment: int, start: int, end: int) -> tuple[str, list[int]]:
        """Returns a span of the normalized text as it was typed, with its span in the original text."""
        utterance = self.utterances[segment]
        start, end = utterance.map_span((start, end))
        text = utterance.original[start:end]
        return " ".join(text.split()), [end - len(text.lstrip()), end]

    def find_text(self, text: str) -> Iterator[tuple[int, int]]:
        """Yields the first and last token of each occurrence of a normalized text."""
        for segment in (USER, SYSTEM):
            normalized, start = self.utterances[segment].normalized, -1
            while text and (start := normalized.find(text, start + 1)) >= 0:
                spans = enumerate(zip(self.segments, self.offsets, strict=True))
                tokens = [
                    t for t, (of, span) in spans if of == segment and span[1] > start and span[0] < start + len(text)
                ]
                if tokens and normalized[self.offsets[tokens[0]][0] : self.offsets[tokens[-1]][1]].strip() == text:
                    yield tokens[0], tokens[-1]


def split_windows(turn: TurnInput, index: SchemaIndex, reads_nbest: bool) -> list[Window]:
    """A long utterance is read in overlapping windows, as training has few long ones."""
    system = parse_utterance(turn.system_text[-MAX_SYSTEM_CHARACTERS:], turn, index, fuzzy=False)
    hypotheses = turn.hypotheses if reads_nbest else ((turn.text, 1.0),)
    utterances = [parse_utterance(text, turn, index) for text, _ in hypotheses]
    support: Counter[int] = Counter()
    for utterance, (_, weight) in zip(utterances, hypotheses, strict=True):
        support.update(dict.fromkeys(utterance.tokens.token_ids, weight))

    def append_hypothesis(window: Window, utterance: Utterance, segment: int, tokens: range) -> None:
        """A token's uncertainty is the probability of the hypotheses that lack it."""
        uncertainty = [1 - support[token] for token in utterance.tokens.token_ids] if len(utterances) > 1 else ()
        window.append(utterance, segment, tokens, uncertainty)

    system_length, length, windows = len(system.tokens.token_ids), len(utterances[0].tokens.token_ids), []
    for start in range(0, max(length - WINDOW_OVERLAP, 1), WINDOW_TOKENS - WINDOW_OVERLAP):
        windows.append(window := Window(index))
        window.append(system, SYSTEM, range(max(system_length - MAX_SYSTEM_TOKENS, 0), system_length))
        append_hypothesis(window, utterances[0], USER, range(start, min(start + WINDOW_TOKENS, length)))
    included, remaining = set(utterances[0].tokens.token_ids), MAX_ALTERNATIVE_TOKENS
    for utterance in utterances[1:]:
        token_ids = utterance.tokens.token_ids
        if len(token_ids) < remaining and not included.issuperset(token_ids):
            append_hypothesis(windows[0], utterance._replace(mentions=()), ALTERNATIVE, range(len(token_ids)))
            included.update(token_ids)
            remaining -= len(token_ids) + 1
    return windows
