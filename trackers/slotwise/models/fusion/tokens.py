"""A turn as the token sequences that the encoder reads: the system's acts and text, and then the user's words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.ontology import Ontology
from slotwise.text.matcher import list_entities
from slotwise.text.subwords import SubwordTokenizer, TokenizedText, TokenMatch

SEGMENTS = ("user", "alternative", "system", "request", "confirm", "confirm_dislike", "inform", "separator")
USER, ALTERNATIVE, SYSTEM, *_, SEPARATOR = range(len(SEGMENTS))
MAX_ACT_TOKENS, MAX_ALTERNATIVE_TOKENS = 64, 40
MAX_SYSTEM_TOKENS, MAX_SYSTEM_CHARACTERS = 32, 400  # the system's question comes last, so the end is kept
NO_SPAN = (0, 0)


@dataclass
class TokenSequence:
    """One hypothesis of a turn with its context, or a whole N-best list."""

    weight: float
    context_length: int = 0  # the number of tokens before the user's
    token_ids: list[int] = field(default_factory=list)
    segment_ids: list[int] = field(default_factory=list)
    asr_uncertainty: list[float] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    matches: list[TokenMatch] = field(default_factory=list)

    def append(self, text: TokenizedText, segment_id: int, asr_uncertainty: Sequence[float] = ()) -> None:
        start = len(self.token_ids)
        self.matches += [
            TokenMatch(start + token, entity, kind, strength) for token, entity, kind, strength in text.matches
        ]
        self.token_ids += text.token_ids
        self.spans += text.spans
        self.segment_ids += [segment_id] * len(text.token_ids)
        self.asr_uncertainty += asr_uncertainty or [0.0] * len(text.token_ids)


class TurnTokenizer:
    def __init__(self, ontology: Ontology, tokenizer_json: str, acts: Sequence[str], reads_nbest: bool) -> None:
        """`acts` are the kinds that training had. A model that `reads_nbest` was trained on whole N-best lists."""
        self._tokenize = SubwordTokenizer(ontology, tokenizer_json, list_entities(ontology))
        self._start, self._end = (TokenizedText([token], [NO_SPAN], []) for token in self._tokenize.special_ids)
        self._tokenize_act = lru_cache(4096)(self._tokenize)
        self._acts, self._reads_nbest = acts, reads_nbest

    def __call__(self, turn: TurnInput) -> list[TokenSequence]:
        context = self._tokenize_context(turn)
        is_one_sequence = self._reads_nbest and len(turn.hypotheses) > 1
        sequences = []
        for utterance, weight in [(turn.text, 1.0)] if is_one_sequence else turn.hypotheses:
            sequences.append(sequence := TokenSequence(weight))
            for text, segment_id in context:
                sequence.append(text, segment_id)
            sequence.context_length = len(sequence.token_ids)
            if is_one_sequence:
                self._append_nbest(sequence, turn.hypotheses)
            else:
                sequence.append(self._tokenize(utterance, fuzzy=True), USER)
            sequence.append(self._end, SEPARATOR)
        return sequences

    def _tokenize_context(self, turn: TurnInput) -> list[tuple[TokenizedText, int]]:
        context, remaining = [(self._start, SEPARATOR)], MAX_ACT_TOKENS
        known_acts = [act for act in turn.acts if act[0] in self._acts]
        for act, slot, value in sorted(known_acts, key=lambda act: act[0] == "inform"):  # questions must not be cut
            text = self._tokenize_act(f"{slot} {value or ''}"[:MAX_SYSTEM_CHARACTERS])
            if len(text.token_ids) <= remaining:
                context.insert(1, (text, SEGMENTS.index(act)))
                remaining -= len(text.token_ids)
        system_text = self._tokenize(turn.system_text[-MAX_SYSTEM_CHARACTERS:]).keep_last(MAX_SYSTEM_TOKENS)
        return [*context, (system_text, SYSTEM), (self._end, SEPARATOR)]

    def _append_nbest(self, sequence: TokenSequence, hypotheses: Sequence[tuple[str, float]]) -> None:
        """Appends the best hypothesis, and then those with a new token.

        A token's uncertainty is the probability of the hypotheses that lack it.
        """
        texts = [self._tokenize(utterance, fuzzy=True) for utterance, _ in hypotheses]
        support: Counter[int] = Counter()
        for text, (_, weight) in zip(texts, hypotheses, strict=True):
            support.update(dict.fromkeys(text.token_ids, weight))
        best, *others = texts
        sequence.append(best, USER, [1 - support[token] for token in best.token_ids])
        included, remaining = set(best.token_ids), MAX_ALTERNATIVE_TOKENS
        for text in others:
            if len(text.token_ids) < remaining and not included.issuperset(text.token_ids):
                sequence.append(self._end, SEPARATOR)
                sequence.append(text, ALTERNATIVE, [1 - support[token] for token in text.token_ids])
                included.update(text.token_ids)
                remaining -= len(text.token_ids) + 1
