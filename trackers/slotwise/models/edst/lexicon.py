"""A small semantic dictionary that is learned from the training data, such as "bbq" for the value "barbeque"."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from slotwise.data.examples import Example
from slotwise.dialogue.ontology import Ontology
from slotwise.models.labels import enumerate_dialogues, list_slot_changes
from slotwise.text.matcher import Matcher, list_entities, list_group_starts
from slotwise.text.tokenizer import Tokenizer

MIN_DIALOGUES = 2
MIN_PRECISION = 0.5


def learn_lexicon(
    ontology: Ontology, examples: Sequence[Example], dictionary: bool, vocabulary: Collection[str]
) -> list[tuple[str, int, float]]:
    """Returns (word, entity, precision), from turns that add a value which was neither spelled nor offered.

    Only words of `vocabulary` are listed, since the result is stored.
    """
    tokenize = Tokenizer(ontology)
    matcher = Matcher(list_entities(ontology, dictionary=dictionary), tokenize)
    starts = dict(zip(ontology.slots, list_group_starts(ontology), strict=False))
    states_by_word: dict[str, list[set[int]]] = defaultdict(list)
    turn_counts: Counter[tuple[str, int]] = Counter()
    dialogues: dict[tuple[str, int], set[int]] = defaultdict(set)
    for dialogue_index, example in enumerate_dialogues(examples):
        state, added = set(), set()
        offered = {(slot, value) for _, slot, value in example.turn_input.acts}
        for name, change in list_slot_changes(example, ontology).items():
            for value in ontology.slots[name].index.keys() & (change.after.like + change.after.dislike):
                state.add(entity := starts[name] + ontology.slots[name].index[value])
                if value not in change.before.like + change.before.dislike and (name, value) not in offered:
                    added.add(entity)
        words = tokenize(example.turn_input.text)
        spans = matcher.find_spans(words)
        matched = {index for span in spans for index in range(span.first_word, span.last_word + 1)}
        unexplained = added - {span.entity for span in spans}
        for word in {w for index, w in enumerate(words) if index not in matched and w.isalnum() and w in vocabulary}:
            states_by_word[word].append(state)
            for entity in unexplained:
                turn_counts[word, entity] += 1
                dialogues[word, entity].add(dialogue_index)
    lexicon = []
    for (word, entity), count in sorted(turn_counts.items()):
        states = states_by_word[word]
        if len(dialogues[word, entity]) >= MIN_DIALOGUES and count >= len(states) / 4:
            precision = sum(entity in state for state in states) / (len(states) + 1)
            if precision >= MIN_PRECISION:
                lexicon.append((word, entity, round(precision, 3)))
    return lexicon
