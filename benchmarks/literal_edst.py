"""EDST as the paper writes it: equations 2 to 5 and 7 for every value in turn, with a trained model's weights.

It is the baseline of edst_speed.py and the oracle of the tests, so it shares none of the fast form's arithmetic.
"""

import numpy as np
import torch
import torch.nn.functional as F

from slotwise.common.device import move_to_device
from slotwise.dialogue.state import EMPTY_BELIEF
from slotwise.models.edst.layout import ANY_VALUE, DOT


def compute_f1(entity, slot_value):
    if not entity.is_value:
        is_mentioned = bool(slot_value.like or slot_value.dislike)
        return [slot_value.dont_care, is_mentioned, not (slot_value.dont_care or is_mentioned)]
    name = entity.forms[0]
    return [name in slot_value.like, name in slot_value.dislike, name not in slot_value.like + slot_value.dislike]


def compute_f2(entity, slot_name, acts):
    name = entity.forms[0] if entity.is_value else None
    slot_acts = [(act, value) for act, slot, value in acts if slot == slot_name]
    indicators = [
        any(act == "request" for act, _ in slot_acts),
        ("confirm", name) in slot_acts,
        ("confirm_dislike", name) in slot_acts,
        any(act.startswith("confirm") and value != name for act, value in slot_acts),
        ("inform", name) in slot_acts,
    ]
    return [*indicators, not any(indicators)]


class LiteralNetwork:
    """Network `index` of a stack."""

    def __init__(self, runner, stack, index):
        self.model, self.matcher, self.config = (
            runner.forward.model,
            runner.featurizer.matcher,
            runner.forward.model.config,
        )
        self.stack, self.index, self.layout, self.span = stack, index, stack.layout, max(self.config.windows)
        self.entity_indices = self.layout.entities[index]
        self.entities = [self.matcher.entities[entity] for entity in self.entity_indices]
        self.slot_name = [*runner.featurizer.ontology.slots, None][self.entities[0].group]

    def get_weight(self, name):
        weight = getattr(self.stack, name)
        return weight[self.index if len(weight) > 1 else 0]

    def compute_f3(self, utterances, context_columns):
        """Returns hypotheses × entities × words × (D + channels), with the margins that the widest window needs."""
        margin, length = (self.span - 1) // 2, max(1, *map(len, utterances)) + self.span - 1
        words = np.zeros((len(utterances), length, self.matcher.vectors.size), np.float32)
        channels = np.zeros((len(utterances), len(self.entities), length, self.config.channel_count), np.float32)
        for row, utterance in enumerate(utterances):
            for position, word in enumerate(utterance):
                words[row, margin + position] = self.matcher.get_word_features(word).vector
            for position, (entity, channel, strength) in self.matcher.find_matches(utterance):
                if entity not in self.entity_indices:
                    continue
                channels[row, entity - self.entity_indices.start, margin + position, channel] = strength
                is_value_or_request = self.matcher.entities[entity].is_value or not self.layout.has_acts
                if self.config.channel_count > ANY_VALUE and channel != DOT and is_value_or_request:
                    others = channels[row, :, margin + position, ANY_VALUE]
                    np.maximum(others, strength, out=others)
        x, channels = torch.from_numpy(words), torch.from_numpy(channels)
        x = torch.tanh(self.model.projection(x)) if self.model.projection else x
        if context_columns is not None:
            x = torch.cat([x, F.pad(context_columns, (0, 0, margin, self.span // 2))], 2)
        channels[..., DOT] = torch.sigmoid(
            self.get_weight("dot_scale") * channels[..., DOT] + self.get_weight("dot_bias")
        )
        return torch.cat([x[:, None].expand(-1, len(self.entities), -1, -1), channels], 3)

    def run_cnn(self, matrices, lengths):
        """One convolution for each window size, then ReLU and max-pooling over the utterance's own words."""
        config, length = self.config, matrices.shape[1] - self.span + 1
        own = self.stack.word_filters
        filters = [own.weight[:, :, self.index] if own else self.model.word_filters.weight[:, :, 0]]
        if self.model.context:
            margins = (0, 0, (self.span - 1) // 2, self.span // 2)
            filters.append(F.pad(self.model.context.filters.weight.T[:, None], margins))
        filters = torch.cat([*filters, self.get_weight("channel_filters")]).permute(2, 0, 1)
        mask, summaries = torch.arange(length) < lengths[:, None, None], []
        biases = self.get_weight("filter_bias").split(config.filters)
        for window, weights, bias in zip(config.windows, filters.split(config.filters), biases, strict=True):
            first = (self.span - 1) // 2 - (window - 1) // 2
            inputs = matrices[:, first : first + length + window - 1].transpose(1, 2)
            summaries.append((F.conv1d(inputs, weights[..., first : first + window], bias).relu() * mask).amax(2))
        return torch.cat(summaries, 1)

    def predict(self, turns, utterances, context_columns):
        """Returns hypotheses × entities × 3. `turns` has the turn of each hypothesis."""
        get = self.get_weight
        lengths = torch.tensor([max(1, len(words)) for words in utterances]).repeat_interleave(len(self.entities))
        summary = self.run_cnn(self.compute_f3(utterances, context_columns).flatten(0, 1), lengths)
        pairs = [(turn, entity) for turn in turns for entity in self.entities]
        features, weights = summary, get("act_weight").flatten(0, 1)
        if self.layout.has_acts:
            gates = torch.tensor([compute_f2(entity, self.slot_name, turn.acts) for turn, entity in pairs]).float()
            if self.config.residual_acts:
                gates[:, 5] = 1
            features = (gates[:, :, None] * summary[:, None]).flatten(1)
        if self.stack.slot_weight is not None:
            features, weights = torch.cat([features, summary], 1), torch.cat([weights, get("slot_weight")])
        if self.layout.is_recurrent:
            priors = [
                compute_f1(entity, turn.beliefs.get(self.slot_name, EMPTY_BELIEF).value) for turn, entity in pairs
            ]
            gate = (summary @ get("gate_input_weight") + get("gate_input_bias")).relu()
            gate = (gate @ get("gate_output_weight") + get("gate_output_bias")).sigmoid()
            features = torch.cat([torch.tensor(priors).float() * gate, features], 1)
            weights = torch.cat([get("prior_weight"), weights])
        hidden = (features @ weights + get("hidden_bias")).relu().view(len(turns), len(self.entities), -1)
        own_entities = self.layout.own_entities[self.index]
        outputs = [own_entities.index(entity) + 1 if entity in own_entities else 0 for entity in self.entity_indices]
        own = torch.einsum("hek,kel->hel", hidden, F.pad(get("own_output_weight"), (0, 0, 1, 0))[:, outputs])
        return (hidden @ get("output_weight") + get("output_bias") + own).softmax(2)


@torch.inference_mode()
def compute_literal_probabilities(runner, turns):
    """Returns p(like) and p(dislike), turns × entities × 2, for the `ModelRunner` of an EDST bundle."""
    model, matcher = runner.forward.model, runner.featurizer.matcher
    hypotheses = [(index, matcher.tokenize(text), p) for index, turn in enumerate(turns) for text, p in turn.hypotheses]
    context_columns = None
    if model.context:  # not in the paper
        batch = move_to_device(runner.featurizer.featurize(turns), "cpu")
        context_columns = model.context.compute_columns(model.project_words(batch), batch)
    probabilities = torch.zeros(len(hypotheses), len(matcher.entities), 3)
    for stack in model.stacks.values():
        for index, entities in enumerate(stack.layout.entities):
            probabilities[:, entities.start : entities.stop] = LiteralNetwork(runner, stack, index).predict(
                [turns[turn] for turn, _, _ in hypotheses], [words for _, words, _ in hypotheses], context_columns
            )
    mixture = torch.zeros(len(turns), len(hypotheses))
    for column, (turn, _, p) in enumerate(hypotheses):
        mixture[turn, column] = p
    return torch.einsum("th,hel->tel", mixture, probabilities)[..., :2].numpy()
