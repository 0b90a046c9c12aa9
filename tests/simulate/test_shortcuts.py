"""Searches simulated turns for shortcuts: frequent tokens that predict the label although their meaning does not."""

import re
from collections import Counter, defaultdict

import pytest

from slotwise.simulate.dataset import simulate
from tests.simulate.helpers import read_turns, write_source

ONTOLOGY = {
    "slots": {slot: {"values": [f"zo{slot[0]}{letter}q" for letter in "abcdefgh"]} for slot in ("mood", "tier")}
}
MIN_TURN_COUNT, MAX_LABEL_FRACTION = 40, 0.97
# Punctuation marks and function words, none of which implies a label.
NEUTRAL_TOKENS = """, . ? ! / - : ; & + ' a an the i we my me you it that this is are was be do have to of for in on
    with about and or but so if than too no not don't nothing anything something please thanks sorry actually ok just
    what how can would like want any all other"""


def label_turn(sample):
    """Returns the kinds of change of a turn."""
    labels = set()
    for change in sample.changes.values():
        before, after = change.before, change.after
        labels |= {"like"} if set(after.like) - set(before.like) else set()
        labels |= {"dislike"} if set(after.dislike) - set(before.dislike) else set()
        labels |= {"dont_care"} if after.dont_care else set()
    return frozenset(labels or ({"removal"} if sample.changes else ()))


def find_shortcuts(labeled_texts):
    """Returns each frequent token of which nearly all turns have one label, with that label."""
    counts = defaultdict(Counter)
    for text, label in labeled_texts:
        for token in set(re.findall(r"\w+(?:'\w+)?|\S", text)):
            counts[token][label] += 1
    return {
        token: label
        for token, labels in counts.items()
        for label, count in labels.most_common(1)
        if labels.total() >= MIN_TURN_COUNT and count > MAX_LABEL_FRACTION * labels.total()
    }


@pytest.fixture(scope="module")
def labeled_texts(tmp_path_factory):
    directory = tmp_path_factory.mktemp("shortcuts")
    dataset = simulate(write_source(directory, ONTOLOGY), directory / "out", 2000, seed=3)
    return [(sample.text, label_turn(sample)) for sample in read_turns(dataset, ["train"])]


def test_no_neutral_token_predicts_the_label(labeled_texts):
    shortcuts = find_shortcuts(labeled_texts)
    assert not {token: shortcuts[token] for token in NEUTRAL_TOKENS.split() if token in shortcuts}


def test_search_finds_an_injected_shortcut(labeled_texts):
    injected = [(text + " ~" * (label == {"dislike"}), label) for text, label in labeled_texts]
    assert find_shortcuts(injected)["~"] == {"dislike"}
