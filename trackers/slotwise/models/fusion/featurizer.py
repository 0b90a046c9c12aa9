"""Fusion's inputs: tokens with their features, string matches, the previous state, and the images.

Axes: N turns, R sequences, L tokens of a sequence with padding, T the tokens of all sequences, S slots, M matches.
"""

from collections.abc import Sequence

import numpy as np

from slotwise.data.examples import ExampleSequence
from slotwise.dialogue.images import IMAGE_SOURCES, ImageHistory
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.ontology import Ontology
from slotwise.models.augmentation import augment_example
from slotwise.models.base import Arrays, TurnFeaturizer, build_training_input
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.fusion.config import FusionConfig
from slotwise.models.fusion.labels import encode_labels
from slotwise.models.fusion.tokens import SEGMENTS, USER, TokenSequence, TurnTokenizer
from slotwise.models.image_features import featurize_images
from slotwise.text.matcher import list_entities
from slotwise.text.packing import pack_sequences
from slotwise.text.subwords import FUZZY

# A long utterance is read in windows, as training has few long ones. Their overlap preserves a "not" before a cut.
WINDOW_TOKENS, WINDOW_OVERLAP = 64, 16
# A token's features, in order: its segment, two measures of its ASR uncertainty, whether each source of images has any
# in this turn and earlier, and its exact and fuzzy matches of each slot's values, each slot's name and any requestable.
UNCERTAINTY_OFFSET = len(SEGMENTS)
IMAGE_OFFSET = UNCERTAINTY_OFFSET + 2
MATCH_OFFSET = IMAGE_OFFSET + 2 * len(IMAGE_SOURCES)
PRIOR_FEATURE_COUNT = 4


def count_token_features(ontology: Ontology) -> int:
    return MATCH_OFFSET + 2 * (2 * len(ontology.slots) + 1)


def _list_image_features(history: ImageHistory) -> list[bool]:
    present = {(image.source, image.turn == history.turn) for image in history.images}
    return [(source, is_current) in present for source in IMAGE_SOURCES for is_current in (True, False)]


def _split_windows(sequence: TokenSequence) -> list[tuple[np.ndarray, int]]:
    """Returns each window's tokens, and how many of its first tokens an earlier window has too."""
    context, length = sequence.context_length, len(sequence.token_ids)
    windows, end = [(np.arange(min(length, context + WINDOW_TOKENS)), 0)], context + WINDOW_TOKENS
    while end < length:
        start = end - WINDOW_OVERLAP
        end = start + WINDOW_TOKENS
        windows.append((np.r_[:context, start : min(end, length)], context + WINDOW_OVERLAP))
    return windows


class FusionFeaturizer(TurnFeaturizer):
    max_batch_turns = 32

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self.config, self._assets = FusionConfig(**bundle.config), bundle.parts[MODEL].assets
        ontology, words = bundle.ontology, bundle.parts[WORDS]
        self.tokenize = TurnTokenizer(
            ontology, words.assets["tokenizer"], self._assets["acts"], self._assets["reads_nbest"]
        )
        self._vocabulary_size = len(words.tensors["vectors"])
        self._slot_indices = {name: index for index, name in enumerate(ontology.slots)}
        entities, slot_count = list_entities(ontology), len(ontology.slots)
        # The encoder learns that a token names a value of some slot, never which value, so new ones need no training.
        self._match_features = np.array(
            [MATCH_OFFSET + 2 * (e.group + (0 if e.is_value else slot_count)) for e in entities]
        )
        self._groups = np.array([entity.group for entity in entities])
        self._is_value = np.array([entity.is_value for entity in entities])
        self._request_start = len(entities) - len(ontology.requestable)

    def augment(self, item: ExampleSequence, rng: np.random.Generator) -> ExampleSequence:
        return [augment_example(example, self.ontology, self.config, rng) for example in item]

    def featurize(self, turns: Sequence[TurnInput]) -> Arrays:
        return self._featurize(turns, None)

    def featurize_examples(
        self, items: Sequence[ExampleSequence], rng: np.random.Generator, pretraining: bool = False
    ) -> Arrays:
        examples = [example for item in items for example in item]
        arrays = self._featurize([build_training_input(example) for example in examples], rng)
        return arrays | encode_labels(
            examples, self.ontology, arrays["image_mask"].shape[1] if "image_mask" in arrays else 0
        )

    def _featurize(self, turns: Sequence[TurnInput], rng: np.random.Generator | None) -> Arrays:
        by_turn = [self.tokenize(turn) for turn in turns]
        sequences = [sequence for of_turn in by_turn for sequence in of_turn]
        turns_R = np.repeat(np.arange(len(turns)), [len(of_turn) for of_turn in by_turn])
        lengths_R = np.array([len(sequence.token_ids) for sequence in sequences])
        mask_RL = np.arange(lengths_R.max()) < lengths_R[:, None]
        token_ids_T = np.array([token for sequence in sequences for token in sequence.token_ids])
        segments_T = np.array([segment for sequence in sequences for segment in sequence.segment_ids])
        if rng:
            for sequence in sequences:
                if rng.random() < self.config.match_dropout:
                    sequence.matches = []
            is_replaced_T = (rng.random(len(token_ids_T)) < self.config.word_dropout) & (segments_T == USER)
            token_ids_T[is_replaced_T] = rng.integers(self._vocabulary_size, size=is_replaced_T.sum())
        matches = [(row, *match) for row, sequence in enumerate(sequences) for match in sequence.matches]
        matches_M5 = np.array(matches, np.float32).reshape(-1, 5)
        segments_RL, mixture_NR = np.full(mask_RL.shape, -1), np.zeros((len(turns), len(sequences)), np.float32)
        segments_RL[mask_RL] = segments_T
        mixture_NR[turns_R, np.arange(len(sequences))] = [sequence.weight for sequence in sequences]
        histories = [turn.image_history for turn in turns]
        arrays = {
            "token_ids": token_ids_T,
            "segment_ids": segments_RL,  # -1 is padding
            "mixture": mixture_NR,  # EDST's equation 7: a turn's probabilities are a weighted sum of its sequences'
            "priors": self._featurize_priors(turns)[turns_R],
            **self._featurize_tokens(sequences, [histories[turn] for turn in turns_R], segments_T, matches_M5),
            **self._featurize_matches(matches_M5, mask_RL.shape),
            **self._arrange_windows(sequences, mask_RL),
        }
        if self._assets["has_pointer"] and (rng or any(history.images for history in histories)):
            arrays |= featurize_images(histories, self.ontology.value_count)
        if not rng:
            best = [of_turn[0] for of_turn in by_turn]
            spans_NL2 = np.zeros((len(turns), mask_RL.shape[1], 2), np.int32)
            for row, sequence in enumerate(best):
                spans_NL2[row, : len(sequence.spans)] = sequence.spans
            arrays |= {"token_spans": spans_NL2, "best_sequences": np.searchsorted(turns_R, np.arange(len(turns)))}
        return arrays

    def _featurize_priors(self, turns: Sequence[TurnInput]) -> np.ndarray:
        priors_NS4 = np.zeros((len(turns), len(self._slot_indices), PRIOR_FEATURE_COUNT), np.float32)
        for priors_S4, turn in zip(priors_NS4, turns, strict=True):
            for name, belief in turn.beliefs.items():
                if any(value := belief.value) and name in self._slot_indices:
                    like_count = len(value.like)
                    priors_S4[self._slot_indices[name]] = (
                        like_count == 1,
                        like_count > 1,
                        bool(value.dislike),
                        value.dont_care,
                    )
        return priors_NS4

    def _featurize_tokens(
        self,
        sequences: Sequence[TokenSequence],
        histories: Sequence[ImageHistory],
        segments_T: np.ndarray,
        matches_M5: np.ndarray,
    ) -> Arrays:
        """Returns each token's nonzero features as a bag. A matrix product's rounding would depend on the batch."""
        lengths_R = np.array([len(sequence.token_ids) for sequence in sequences])
        features_TF = np.zeros((len(segments_T), count_token_features(self.ontology)), np.float32)
        features_TF[np.arange(len(segments_T)), segments_T] = 1
        uncertainty_T = np.array([value for sequence in sequences for value in sequence.asr_uncertainty])
        features_TF[:, UNCERTAINTY_OFFSET] = 2 * uncertainty_T
        features_TF[:, UNCERTAINTY_OFFSET + 1] = -np.log(1.001 - uncertainty_T) / 3
        features_TF[:, IMAGE_OFFSET:MATCH_OFFSET] = np.repeat(
            [_list_image_features(one) for one in histories], lengths_R, 0
        )
        rows, tokens, entities, kinds = matches_M5[:, :4].astype(np.int64).T
        strengths = matches_M5[:, 4]
        # A don't-care phrase has a negative strength, and takes the feature of a fuzzy match of the slot's name.
        columns = self._match_features[entities] + np.where(strengths < 0, FUZZY, kinds)
        np.maximum.at(features_TF, ((lengths_R.cumsum() - lengths_R)[rows] + tokens, columns), np.abs(strengths))
        token_indices, feature_ids = (features_TF != 0).nonzero()
        return {
            "feature_ids": np.ascontiguousarray(feature_ids),
            "feature_offsets": np.searchsorted(token_indices, np.arange(len(segments_T))),
            "feature_weights": features_TF[token_indices, feature_ids],
        }

    def _featurize_matches(self, matches_M5: np.ndarray, shape: tuple[int, ...]) -> Arrays:
        """Lists the matches of values, and gives dense strengths for each slot and each requestable slot."""
        rows, tokens, entities, kinds = matches_M5[:, :4].astype(np.int64).T
        strengths, cells = matches_M5[:, 4], rows * shape[1] + tokens
        is_value, is_request = self._is_value[entities], entities >= self._request_start
        slots = self._groups[entities[is_value]]
        slots_S2X = np.zeros((len(self._slot_indices), 2, shape[0] * shape[1]), np.float32)
        np.maximum.at(slots_S2X, (slots, kinds[is_value], cells[is_value]), strengths[is_value])
        requests_Q2X = np.zeros((len(self.ontology.requestable), *slots_S2X.shape[1:]), np.float32)
        requests_Q2X[entities[is_request] - self._request_start, kinds[is_request], cells[is_request]] = strengths[
            is_request
        ]
        return {
            "match_indices": np.stack([entities[is_value] - slots, slots, kinds[is_value], cells[is_value]]),
            "match_strengths": strengths[is_value],
            "slot_matches": slots_S2X.reshape(len(slots_S2X), 2, *shape),
            "request_matches": requests_Q2X.reshape(len(requests_Q2X), 2, *shape),
        }

    def _arrange_windows(self, sequences: Sequence[TokenSequence], mask_RL: np.ndarray) -> Arrays:
        """Returns the tokens of all windows, sorted by length, and the index of each token's output among them."""
        windows, start = [], 0
        for sequence in sequences:
            windows += [(start + tokens, overlap) for tokens, overlap in _split_windows(sequence)]
            start += len(sequence.token_ids)
        windows.sort(key=lambda window: len(window[0]))
        outputs_T, start = np.zeros(start, np.int64), 0
        for tokens, overlap in windows:
            outputs_T[tokens[overlap:]] = np.arange(start + overlap, start := start + len(tokens))
        outputs_RL = np.zeros(mask_RL.shape, np.int64)
        outputs_RL[mask_RL] = outputs_T
        layout = pack_sequences([len(tokens) for tokens, _ in windows], self._assets["encoder_config"])
        return layout | {
            "window_tokens": np.concatenate([tokens for tokens, _ in windows]),
            "token_outputs": outputs_RL,
        }
