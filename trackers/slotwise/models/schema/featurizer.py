"""The schema tracker's inputs: it selects a turn's services, and builds their sequences."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from slotwise.data.examples import Example, ExampleSequence, list_discussed_services
from slotwise.dialogue.inputs import TurnInput
from slotwise.models.augmentation import augment_example
from slotwise.models.base import Arrays, TurnFeaturizer, build_training_input
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.schema.arrays import build_arrays, count_tokens
from slotwise.models.schema.config import SchemaConfig
from slotwise.models.schema.index import MAX_NAME_TOKENS, NO_PHRASE, Item, SchemaIndex, ServiceItems
from slotwise.models.schema.labels import LabeledTurn, encode_labels
from slotwise.models.schema.routing import ServiceRouter
from slotwise.models.schema.scores import collect_scores
from slotwise.models.schema.sequences import TokenSequence, build_sequences
from slotwise.models.schema.unresolved import hide_value
from slotwise.models.schema.window import SYSTEM, USER, Window, split_windows

LOWER_CASE_FRACTION = 0.2


def _shuffle[Element](elements: Sequence[Element], rng: np.random.Generator) -> list[Element]:
    return [elements[index] for index in rng.permutation(len(elements)).tolist()]


class SchemaFeaturizer(TurnFeaturizer):
    max_batch_turns = 32

    def __init__(self, bundle: Bundle, phrases: Mapping[str, int] | None = None) -> None:
        super().__init__(bundle)
        self.config, self._assets = SchemaConfig(**bundle.config), bundle.parts[MODEL].assets
        self.index = SchemaIndex(bundle.ontology, bundle.parts[WORDS], phrases)
        self._token_embeddings = bundle.parts[WORDS].tensors["vectors"]
        # A service that has no training dialogues is not a distractor either, so that it stays unseen.
        self._training_services = [
            name for name in self._assets["trained_services"] if name in bundle.ontology.services
        ]

    @cached_property
    def router(self) -> ServiceRouter:
        return ServiceRouter(self.index, self._token_embeddings)

    def select_services(self, turn: TurnInput, window: Window, allowed: Sequence[str]) -> list[str]:
        if len(allowed) <= self.config.max_services:
            return list(allowed)
        user, system = window.utterances[USER].tokens, window.utterances[SYSTEM].tokens
        return self.router.select_services(turn, user, system, allowed, self.config.max_services)

    def _tokenize_name(self, item: Item, rng: np.random.Generator | None = None) -> tuple[list[int], list[int]]:
        if rng and item.description_ids and rng.random() < self.config.name_dropout:
            return item.description_ids[:MAX_NAME_TOKENS], []
        return item.name_ids, item.description_ids[: self.config.description_tokens]

    def featurize(self, turns: Sequence[TurnInput]) -> Arrays:
        sequences: list[TokenSequence] = []
        for row, turn in enumerate(turns):
            windows = split_windows(turn, self.index, self._assets["reads_nbest"])
            allowed = turn.services or list(self.ontology.services)
            services = [self.index.services[name] for name in (*self.select_services(turn, windows[0], allowed), "")]
            for window in windows:
                sequences += build_sequences(self.index, turn, row, window, services, self._tokenize_name)
        sequences.sort(key=count_tokens)
        arrays = build_arrays(sequences, self._assets["encoder_config"])
        return arrays | {"sequences": np.fromiter(sequences, object), "turns": np.fromiter(turns, object)}

    def arrange_outputs(self, inputs: Arrays, outputs: Arrays) -> Arrays:
        return collect_scores(inputs["sequences"].tolist(), inputs["turns"].tolist(), outputs, self.ontology)

    def augment(self, item: ExampleSequence, rng: np.random.Generator) -> ExampleSequence:
        return [self._augment_example(example, rng) for example in item]

    def _augment_example(self, example: Example, rng: np.random.Generator) -> Example:
        varied = augment_example(example, self.ontology, self.config, rng)
        # `_hide_acts` drops the acts instead, together with their offers.
        turn = varied.turn_input._replace(acts=varied.turn_input.acts or example.turn_input.acts)
        if rng.random() < LOWER_CASE_FRACTION:
            turn = turn._replace(hypotheses=tuple((text.lower(), weight) for text, weight in turn.hypotheses))
        return varied._replace(turn_input=turn)

    def featurize_examples(
        self, items: Sequence[ExampleSequence], rng: np.random.Generator, pretraining: bool = False
    ) -> Arrays:
        examples = [example for item in items for example in item]
        sampled = [example for example in examples if self.sample_example(example, rng)] or examples[:1]
        turns, sequences = list[LabeledTurn](), list[TokenSequence]()
        for row, example in enumerate(sampled):
            turn, turn_sequences = self.build_training_sequences(example, row, rng)
            turns.append(turn)
            sequences += turn_sequences
        arrays = build_arrays(sequences, self._assets["encoder_config"])
        user_tokens = arrays["window_tokens"][arrays["segments"] == USER]
        replaced = user_tokens[rng.random(len(user_tokens)) < self.config.word_dropout]
        arrays["token_ids"][replaced] = rng.integers(len(self._token_embeddings), size=len(replaced))
        for name in ("query_phrases", "service_phrases"):
            arrays[name][rng.random(len(arrays[name])) < self.config.description_dropout] = NO_PHRASE
        return arrays | encode_labels(sequences, turns)

    def sample_example(self, example: Example, rng: np.random.Generator) -> bool:
        """Returns whether to train on the example in this epoch."""
        return example.before != example.after or rng.random() < self.config.unchanged_fraction

    def build_training_sequences(
        self, example: Example, row: int, rng: np.random.Generator
    ) -> tuple[LabeledTurn, list[TokenSequence]]:
        labeled = self._hide_acts(example, rng)
        turn = build_training_input(labeled.example)
        window = split_windows(turn, self.index, self._assets["reads_nbest"])[0]
        services = self._select_training_services(labeled.example, window, rng)
        hidden = hide_value(labeled.example, window, rng) if rng.random() < self.config.value_dropout else None
        if hidden:
            labeled = LabeledTurn(hidden.example, labeled.hidden_offers, hidden.tokens)
            services = [replace(one, slots=[s for s in one.slots if s.name != hidden.slot]) for one in services]
        elif rng.random() < self.config.match_dropout:
            window.entity_matches.clear()
        sequences = build_sequences(self.index, turn, row, window, services, partial(self._tokenize_name, rng=rng))
        for query in [query for sequence in sequences for query in sequence.queries] if hidden else ():
            query.candidates = [one for one in query.candidates if hidden and one.value != hidden.value]
        return labeled, sequences

    def _hide_acts(self, example: Example, rng: np.random.Generator) -> LabeledTurn:
        """Sometimes gives the example the input that it would have if the system sent only text."""
        turn = example.turn_input
        if not turn.acts:  # earlier offers show that the dataset has acts, so this turn offers nothing
            return LabeledTurn(example, [] if turn.memory.offers else None)
        if not turn.system_text or rng.random() >= self.config.act_dropout:
            return LabeledTurn(example, None)
        offers = [offer for offer in turn.memory.offers if offer.slot in self.ontology.slots]
        memory = turn.memory._replace(offers=tuple(offer for offer in offers if offer.turn < turn.image_history.turn))
        hidden = [offer for offer in offers if offer.turn == turn.image_history.turn]
        return LabeledTurn(
            example._replace(turn_input=turn._replace(acts=(), offered_intents=(), memory=memory)), hidden
        )

    def _select_training_services(
        self, example: Example, window: Window, rng: np.random.Generator
    ) -> list[ServiceItems]:
        """Returns the router's services and the labeled ones. Services, intents and slots are shuffled."""
        turn = example.turn_input
        if not turn.services or rng.random() < self.config.service_dropout:
            selected = self.select_services(turn, window, self._training_services)
            selected = list(dict.fromkeys([*list_discussed_services(example, self.ontology), *selected]))
            selected = selected[: max(self.config.max_services, len(example.intents or ()))]
        else:
            selected = list(turn.services)
        services = [self.index.services[name] for name in (*_shuffle(selected, rng), "")]
        return [replace(one, intents=_shuffle(one.intents, rng), slots=_shuffle(one.slots, rng)) for one in services]
