"""EDST's inputs: the words of each hypothesis, and the rows of each stack of networks.

Axes: B turns, H hypotheses, T words, U distinct words, D vector size, W the widest window, E entities, Z logit rows.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from slotwise.data.examples import ExampleSequence
from slotwise.dialogue.inputs import TurnInput
from slotwise.models.base import Arrays, TurnFeaturizer, build_training_input
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.edst.config import EdstConfig
from slotwise.models.edst.labels import SLOT_SAMPLE_SIZE, VALUE_SAMPLE_SIZE, encode_labels, sample_pairs
from slotwise.models.edst.layout import CONFIRM, CONFIRM_DISLIKE, CONFIRM_OTHER, DOT, INFORM, REQUEST, list_stacks
from slotwise.models.edst.matches import EntityMatcher, Matches, apply_match_dropout
from slotwise.models.edst.rows import RowBuilder, StackInputs
from slotwise.text.matcher import list_group_starts

VALUE_ACTS = {"confirm": CONFIRM, "confirm_dislike": CONFIRM_DISLIKE, "inform": INFORM}
MASKED = np.float32(-1e4)


class EdstFeaturizer(TurnFeaturizer):
    max_batch_turns = 32  # the filter responses of a larger batch do not fit in a processor's cache

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self.config = config = EdstConfig(**bundle.config)
        self.matcher = EntityMatcher(bundle, config)
        ontology, entities = bundle.ontology, self.matcher.entities
        self._starts = dict(zip(ontology.slots, list_group_starts(ontology), strict=False))
        self._is_recurrent, self._is_soft = config.is_recurrent(ontology), config.carries_belief(ontology)
        self._has_context = config.get_context_size(ontology) > 0
        is_slot_entity = [not entity.is_value and entity.group < len(ontology.slots) for entity in entities]
        stacks = list_stacks(ontology, config, bundle.parts[MODEL].assets["own_entities"])
        self._builders = [RowBuilder(stack, config, is_slot_entity) for stack in stacks]
        self._stack_E, self._network_E, self._output_E = np.zeros((3, len(entities)), np.int64)
        for stack_index, stack in enumerate(stacks):
            for index, (network, own) in enumerate(zip(stack.entities, stack.own_entities, strict=True)):
                self._stack_E[network], self._network_E[network] = stack_index, index
                self._output_E[own] = np.arange(len(own)) + 1
        self._stack_of, self._output_of = self._stack_E.tolist(), self._output_E.tolist()
        self._output_count_E = np.array([stack.output_count for stack in stacks])[self._stack_E]

    def featurize(self, turns: Sequence[TurnInput]) -> Arrays:
        arrays, _ = self._featurize(turns, self._is_soft)
        return arrays

    def featurize_examples(
        self, items: Sequence[ExampleSequence], rng: np.random.Generator, pretraining: bool = False
    ) -> Arrays:
        """Entities that share a row of logits are counted in `label_counts`, Z × 3, and not computed separately."""
        examples = [example for item in items for example in item]
        labels_BE, weights_BE = encode_labels(examples, self.ontology, self._is_recurrent)
        if self.config.sampling:
            for entities, size in self._list_sampling_groups():
                columns = slice(entities.start, entities.stop)
                counts = sample_pairs(labels_BE[:, columns], weights_BE[:, columns], size, rng)
                weights_BE[:, columns] = counts * len(examples) / size
        turns = [build_training_input(example) for example in examples]
        arrays, logit_count = self._featurize(turns, False, rng, weights_BE > 0 if self.config.sampling else None)
        cells = arrays.pop("logit_indices") * 3 + labels_BE
        counts = np.bincount(cells.ravel(), weights_BE.ravel(), logit_count * 3)
        return arrays | {"label_counts": counts.reshape(-1, 3).astype(np.float32)}

    def _list_sampling_groups(self) -> list[tuple[range, int]]:
        groups = []
        for name, start in self._starts.items():
            stop = start + len(self.ontology.slots[name].values)
            groups += [(range(start, stop), VALUE_SAMPLE_SIZE), (range(stop, stop + 1), SLOT_SAMPLE_SIZE)]
        requests = [network for one in self._builders if not one.stack.has_acts for network in one.stack.entities]
        return groups + [(network, SLOT_SAMPLE_SIZE) for network in requests]

    def _featurize(
        self,
        turns: Sequence[TurnInput],
        soft: bool,
        rng: np.random.Generator | None = None,
        needed_HE: np.ndarray | None = None,
    ) -> tuple[Arrays, int]:
        """Also returns Z. `logit_indices`, H × E, has each entity's row among the logits of all stacks."""
        utterances = [self.matcher.tokenize(text) for turn in turns for text, _ in turn.hypotheses]
        matches = [self.matcher.find_matches(words) for words in utterances]
        if rng and self.config.match_dropout:
            matches = [apply_match_dropout(one, self.config.match_dropout, rng) for one in matches]
        length, count = max(1, *map(len, utterances)), len(utterances)
        arrays = self._featurize_words(utterances, matches, length, rng)
        if count > len(turns):
            arrays["hypothesis_weights"] = np.array([p for turn in turns for _, p in turn.hypotheses], np.float32)
            arrays["turn_starts"] = np.cumsum([0, *(len(turn.hypotheses) for turn in turns[:-1])])

        offsets, row_counts, cells, indices = [0], [], [], []
        entity_count = len(self._stack_of)
        for builder, inputs in zip(self._builders, self._collect_inputs(turns, matches, soft), strict=True):
            stack_arrays, rows = builder.build_rows(inputs, count, length, needed_HE)
            arrays |= stack_arrays
            network_count, row_count = stack_arrays[f"{builder.stack.name}_hypotheses"].shape
            output_count = builder.stack.output_count
            cells += [hypothesis * entity_count + entity for hypothesis, entity in rows]
            indices += [offsets[-1] + row * output_count + self._output_of[key[1]] for key, row in rows.items()]
            row_counts.append(row_count)
            offsets.append(offsets[-1] + network_count * row_count * output_count)
        offset_E, row_count_E = np.array([offsets[:-1], row_counts])[:, self._stack_E]
        background_E = offset_E + self._network_E * row_count_E * self._output_count_E + self._output_E
        arrays["logit_indices"] = background_E + np.arange(count)[:, None] * self._output_count_E
        if cells:
            arrays["logit_indices"].put(cells, indices)
        return arrays, offsets[-1]

    def _featurize_words(
        self, utterances: list[list[str]], matches: list[Matches], length: int, rng: np.random.Generator | None
    ) -> Arrays:
        span = max(self.config.windows)
        margin = (span - 1) // 2
        rows: dict[str, int] = {}  # row 0 of the vectors is the padding
        left, right = [0] * margin, [0] * (length + span - 1 - margin)
        numbered = [[rows.setdefault(word, len(rows) + 1) for word in words] for words in utterances]
        padded_HT = np.array([left + words + right[len(words) :] for words in numbered])
        if rng:
            padded_HT *= rng.random(padded_HT.shape) >= self.config.word_dropout
        lengths_H1, steps_T, taps_W = np.array([[len(w) or 1] for w in utterances]), np.arange(length), np.arange(span)
        padding = np.zeros(self.matcher.vectors.size, np.float32)
        arrays = {
            "word_vectors": np.array([padding, *[self.matcher.get_word_features(word).vector for word in rows]]),
            # For each position, the rows to add up from a table of every word under every tap of the filters.
            "taps": (padded_HT[:, steps_T[:, None] + taps_W] * span + taps_W).reshape(-1, span),
            "padding_bias": ((steps_T >= lengths_H1) * MASKED)[..., None],
        }
        if self._has_context:
            strengths_HT = [[0.0] * length for _ in matches]
            for strengths_T, of_utterance in zip(strengths_HT, matches, strict=True):
                for word, (entity, channel, strength) in of_utterance:
                    if channel != DOT and self.matcher.entities[entity].is_value:
                        strengths_T[word] = max(strengths_T[word], strength)
            arrays["word_indices"] = padded_HT[:, margin : margin + length]
            arrays["value_strengths"] = np.array(strengths_HT, np.float32)
            # Reversing each utterance within its own length keeps padding out of both directions.
            arrays["reversed_indices"] = (lengths_H1 - 1 - steps_T) % length + length * np.arange(len(matches))[:, None]
        return arrays

    def _collect_inputs(self, turns: Sequence[TurnInput], matches: list[Matches], soft: bool) -> list[StackInputs]:
        stacks = [StackInputs() for _ in self._builders]
        stack_of = self._stack_of
        for hypothesis, of_utterance in enumerate(matches):
            for word, (entity, channel, strength) in of_utterance:
                stacks[stack_of[entity]].matches.append((hypothesis, entity, word, channel, strength))
        for turn, end in zip(turns, accumulate(len(turn.hypotheses) for turn in turns), strict=True):
            if not (turn.acts or self._is_recurrent):
                continue
            priors = self._list_priors(turn, soft) if self._is_recurrent else []
            value_acts, slot_acts = self._list_acts(turn)
            for hypothesis in range(end - len(turn.hypotheses), end):
                for entity, like, dislike in priors:
                    stacks[stack_of[entity]].priors.append((hypothesis, entity, like, dislike))
                for entity, act in value_acts:
                    stacks[stack_of[entity]].value_acts.append((hypothesis, entity, act))
                for entity, act in slot_acts:
                    stacks[stack_of[entity]].slot_acts.append((hypothesis, entity, act))
        return stacks

    def _list_priors(self, turn: TurnInput, soft: bool) -> list[tuple[int, float, float]]:
        """Returns f1 as (entity, p(like), p(dislike)), from the previous probabilities if `soft`."""
        priors = []
        for name, belief in turn.beliefs.items():
            value = belief.value
            if not (soft or any(value)) or name not in self._starts:
                continue
            belief = belief if soft else belief.from_value(value)
            index, start = self.ontology.slots[name].index, self._starts[name]
            priors += [(start + index[v], like, dislike) for v, like, dislike in belief.values if v in index]
            if belief.values or belief.dont_care:
                mentioned = 1 - belief.dont_care if value.like or value.dislike else 0.0
                priors.append((start + len(index), belief.dont_care, mentioned))
        return priors

    def _list_acts(self, turn: TurnInput) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        """Returns f2 as (entity, act): for single values, and for whole slots through their first and last entity."""
        value_acts, slot_acts = [], []
        confirmed: dict[str, set[str | None]] = {}
        for act, name, value in turn.acts:
            if name not in self._starts:
                continue
            if act == "request":
                slot_acts.append((name, REQUEST))
                continue
            if value in (index := self.ontology.slots[name].index):
                value_acts.append((self._starts[name] + index[value], VALUE_ACTS[act]))
            if act != "inform":
                confirmed.setdefault(name, set()).add(value)
        for name, (value, *others) in confirmed.items():
            slot_acts.append((name, CONFIRM_OTHER))
            if not others and value in (index := self.ontology.slots[name].index):
                value_acts.append((self._starts[name] + index[value], CONFIRM_OTHER))
        return value_acts, [
            (self._starts[name] + offset, act)
            for name, act in slot_acts
            for offset in (0, len(self.ontology.slots[name].values))
        ]
