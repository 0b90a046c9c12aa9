import pytest

from slotwise.data.catalog import SPLITS
from slotwise.simulate import dialogues, noise
from slotwise.simulate.dataset import simulate
from slotwise.simulate.grammar import parse_templates
from slotwise.simulate.templates import TemplateSet, merge_templates, select_split_templates
from tests.simulate.helpers import read_turns, write_source


def collect_templates(language, split):
    """Returns the distinct templates of every rule, including the rules of kinds and values."""
    templates = merge_templates(language, split=split)
    scopes = {"rules": templates.rules, "later": templates.later}
    for name, kind in templates.kinds.items():
        scopes |= {f"{name}.rules": kind.rules, f"{name}.everywhere": kind.everywhere}
        scopes |= {f"{name}.values.{value}": rules for value, rules in kind.values.items()}
    return {f"{scope}.{name}": set(map(repr, rule)) for scope, rules in scopes.items() for name, rule in rules.items()}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_large_rules_hold_out_disjoint_test_templates(language):
    full, train, dev, test = (collect_templates(language, split) for split in (None, *SPLITS))
    partitioned = [rule for rule in full if test[rule] != full[rule]]
    assert len(partitioned) > 0.8 * sum(len(templates) >= 6 for templates in full.values())
    assert any(dev[rule] - train[rule] for rule in partitioned)
    for rule in partitioned:
        assert test[rule] and not test[rule] & (train[rule] | dev[rule]), rule
    for rule in full:
        assert train[rule] | dev[rule] | test[rule] == full[rule]
        assert len(train[rule]) >= 0.75 * len(full[rule]), rule


def test_high_weight_and_literal_free_templates_are_not_held_out():
    templates = parse_templates([*(f"3* common {letter}" for letter in "abcdef"), "<other>", "{v}"])
    assert all(select_split_templates(templates, split) == templates for split in SPLITS)


def test_user_templates_are_not_held_out():
    user_templates = [f"custom {letter}" for letter in "abcdefghijklmnopqrstuvwx"]
    user_set = TemplateSet(language="en", rules={"chat": user_templates})
    train_templates = merge_templates("en", [user_set], "train").rules["chat"]
    assert all(template in train_templates for template in user_templates)


def test_test_utterances_rarely_occur_in_train(tmp_path, monkeypatch):
    monkeypatch.setattr(noise, "TYPO_RATE", 0)
    for rate in ("ASIDE_RATE", "RAMBLE_RATE", "OPENER_RATE", "CLOSER_RATE"):  # a filler makes any text unique
        monkeypatch.setattr(dialogues, rate, 0)
    ontology = {"slots": {"wine": {"values": ["merlot", "rioja", "syrah"], "multi": True}}}
    dataset = simulate(write_source(tmp_path, ontology), tmp_path / "out", 2000)
    train, dev, test = (
        [sample.text for sample in read_turns(dataset, [split]) if sample.turn.type in ("like", "dislike", "add")]
        for split in SPLITS
    )
    dev_overlap, test_overlap = (sum(text in train for text in texts) / len(texts) for texts in (dev, test))
    assert test_overlap < min(0.04, dev_overlap / 2)  # two rules can generate the same short text
