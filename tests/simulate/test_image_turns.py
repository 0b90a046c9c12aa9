import re
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

import pytest

from slotwise.data.catalog import SPLITS, Product
from slotwise.dialogue.state import DONT_CARE, NOT_MENTIONED
from slotwise.simulate.dataset import simulate
from tests.simulate.helpers import TEXT_TURN_TYPES, SimulatedTurn, read_turns, write_source

# These values have no synonyms, so a test can search for them in the text.
SLOTS = {
    "type": {"values": ["poncho", "kimono", "sarong"]},
    "colour": {"values": ["teal", "dark teal", "mauve", "ochre", "lilac"], "multi": True},
}
SOURCES = ("upload", "shown", "described", "earlier")
IMAGE_TURN_TYPES = {
    f"{source}_{intent}" for source in SOURCES for intent in ("like", "like_but", "slot", "dislike", "ask", "comment")
}


@dataclass
class ImageTurn(SimulatedTurn):
    attributes_by_name: dict[str, dict[str, str]]

    def get_row_attributes(self, label):
        turn = self.dialogue_turns[label.turn]
        images = turn.user.images if label.source == "user_image" else turn.system.images
        return [self.attributes_by_name[image.path.name] for image in images]

    def get_attributes(self, label):
        return self.get_row_attributes(label)[label.index]


@pytest.fixture(scope="module", params=["en", "zh"])
def samples(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("images")
    products = []
    for split, copy, kind, color in product(SPLITS, range(4), SLOTS["type"]["values"], SLOTS["colour"]["values"]):
        attributes = {"type": kind, "colour": color} if copy else {"type": kind}  # a quarter have an empty cell
        products.append(Product(directory / f"{len(products)}.jpg", attributes, split))
    source = write_source(directory, {"slots": SLOTS, "requestable": ["price"]}, products)
    dataset = simulate(source, directory / "out", 800, request.param)
    attributes_by_name = {item.path.name: item.attributes for item in products}
    return [ImageTurn(**vars(sample), attributes_by_name=attributes_by_name) for sample in read_turns(dataset)]


def test_every_change_has_consistent_evidence(samples):
    for sample in samples:
        turn = sample.turn
        assert sample.changes.keys() <= turn.evidence.keys(), turn
        for slot, label in turn.evidence.items():
            current = turn.state.get(slot, NOT_MENTIONED)
            values = current.like + current.dislike
            if label.source == "system_act":
                assert any(act.slot == slot and act.value in values for act in turn.system.acts), turn
            elif label.source != "user_text":
                assert label in turn.referenced and sample.get_attributes(label)[slot] in values, turn
            elif label.span:
                mention = sample.text[slice(*label.span)]
                assert any(SequenceMatcher(None, mention, value).ratio() > 0.7 for value in values), turn


def test_text_evidence_usually_has_span(samples):
    labels = [
        label
        for sample in samples
        for slot, label in sample.turn.evidence.items()
        if label.source == "user_text"
        and sample.turn.state.get(slot, DONT_CARE) != DONT_CARE
        and sample.turn.type != "remove"
    ]
    assert sum(label.span is not None for label in labels) > 0.95 * len(labels)


def test_turn_type_matches_source_of_referenced_images(samples):
    for sample in samples:
        source, labels = sample.turn.type.split("_")[0], sample.turn.referenced
        assert bool(labels) == (source in SOURCES), sample.turn
        for label in labels:
            assert sample.get_attributes(label) and label.turn <= sample.index
            if source != "described":
                assert (label.turn < sample.index) == (source == "earlier")
            if source != "earlier":
                assert (label.source == "user_image") == (source == "upload")


def test_every_source_occurs_with_every_intent(samples):
    type_counts = Counter(sample.turn.type for sample in samples)
    assert type_counts.keys() <= IMAGE_TURN_TYPES | {
        *TEXT_TURN_TYPES.split(),
        "missing_photo",
        "new_item",
    }
    for source in SOURCES:
        assert all(type_counts[f"{source}_{intent}"] for intent in ("like", "like_but", "slot", "dislike", "ask"))
    assert type_counts["shown_comment"] and any(len(sample.turn.user.images) > 1 for sample in samples)


def test_about_half_of_turns_reference_an_image(samples):
    turns = [sample.turn for sample in samples]
    assert 0.42 < sum(bool(turn.referenced) for turn in turns) / len(turns) < 0.62
    assert sum(any(label.turn is not None for label in turn.evidence.values()) for turn in turns) / len(turns) > 0.35
    assert sum(bool(turn.system.images) and turn.type not in IMAGE_TURN_TYPES for turn in turns) > 0.1 * len(turns)


def test_liking_an_image_replaces_likes_with_its_attributes(samples):
    likes = [sample for sample in samples if sample.turn.type in ("upload_like", "shown_like")]
    assert likes
    for sample in likes:
        turn = sample.turn
        attributes = sample.get_attributes(turn.referenced[0])
        assert attributes.keys() == SLOTS.keys()  # an image with an empty cell is never liked as a whole
        assert turn.evidence["type"] == turn.referenced[0]
        for slot, label in turn.evidence.items():
            if label.source != "user_text":  # a later clause can override a slot
                assert turn.state[slot].like == (attributes[slot],), turn


def test_request_about_an_image_takes_no_value_from_it(samples):
    requests = [sample.turn for sample in samples if sample.turn.type in ("upload_ask", "shown_ask")]
    assert requests
    for turn in requests:
        assert turn.requested and all(label.turn is None for label in turn.evidence.values()), turn


def test_ordinal_is_one_based(samples):
    dismissal = re.compile(r"forget|ignore|never mind|skip|not |so-so|meh|nothing|一般|先|差点|不是")
    comparison = re.compile(r"prefer|than|over|instead|beats|as nice|as good|compared|比|不如|不要")
    indices = [
        sample.turn.referenced[0].index
        for sample in samples
        if sample.turn.type in ("shown_ask", "shown_like")
        and len(sample.turn.referenced) == 1
        and re.search(r"third|3rd|#3|第三", sample.text)
        and not (dismissal.search(sample.text) or comparison.search(sample.text))
    ]
    assert set(indices) == {2}


def test_description_matches_one_image_of_its_row(samples):
    for sample in samples:
        if sample.turn.type.startswith("described_"):
            [label] = sample.turn.referenced
            target, row = sample.get_attributes(label), sample.get_row_attributes(label)
            # An empty cell matches any description.
            match_counts = [
                sum(all(target[slot] in image.get(slot, target[slot]) for slot in slots) for image in row)
                for slots in ([*target], *([slot] for slot in target))
            ]
            assert 1 in match_counts, sample.turn


def test_missing_image_turn_keeps_state(samples):
    missing = [sample for sample in samples if sample.turn.type == "missing_photo"]
    assert 0.005 < len(missing) / len(samples) < 0.02
    for sample in missing:
        assert not any(turn.images for turn in sample.dialogue_turns[: sample.index + 1])
        assert sample.turn.state == sample.previous_state and not sample.turn.evidence
