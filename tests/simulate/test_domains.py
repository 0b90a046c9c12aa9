import re
from collections import Counter
from random import Random

import pytest

from slotwise.data.dataset import write_dataset
from slotwise.data.validation import validate_dataset
from slotwise.simulate.dataset import simulate
from slotwise.simulate.domains import generate_ontology
from slotwise.simulate.domains.specification import load_domains

HELD_OUT_WORDS = re.compile(r"\b(pets?|dogs?|cats?|animals?|groom\w*|vets?|alarms?|messag\w+|payments?|trains?)\b")


@pytest.fixture(scope="module")
def ontologies():
    return [generate_ontology(Random(seed)) for seed in range(400)]


def test_ontology_depends_only_on_seed(ontologies):
    assert generate_ontology(Random(7)).model_dump() == ontologies[7].model_dump()
    assert len({ontology.model_dump_json() for ontology in ontologies}) == len(ontologies)


def test_formats_have_expected_proportions(ontologies):
    counts = Counter((ontology.format, bool(ontology.services)) for ontology in ontologies)
    proportions = {kind: count / len(ontologies) for kind, count in counts.items()}
    assert proportions == pytest.approx({(1, False): 0.4, (2, False): 0.25, (2, True): 0.35}, abs=0.06)


def test_format_1_ontologies_have_3_to_7_categorical_slots(ontologies):
    for ontology in ontologies:
        assert ontology.needs_format_2 == (ontology.format == 2)
        assert ontology.format == 2 or 3 <= len(ontology.slots) <= 7


def test_intents_and_requestable_slots_belong_to_their_service(ontologies):
    for ontology in (ontology for ontology in ontologies if ontology.services):
        assert all(ontology.slot_services.values())
        for name, service in ontology.services.items():
            for intent in service.intents.values():
                assert {ontology.slots[slot].service for slot in intent.required + intent.optional} == {name}


def test_service_names_and_slot_names_are_unique():
    assert max(Counter(name for domain in load_domains() for name in domain.names).values()) == 1
    for domain in load_domains():
        slots = domain.slots + domain.shared
        counts = Counter(name for slot in slots for name in slot.names)
        fallback_names = [slot.names[0] for slot in slots if all(counts[name] > 1 for name in slot.names)]
        assert len(fallback_names) == len(set(fallback_names)), domain.names


def test_domains_exclude_held_out_topics():
    assert [domain.names for domain in load_domains() if HELD_OUT_WORDS.search(domain.model_dump_json().lower())] == []


@pytest.mark.parametrize("seed", range(6))
def test_simulated_dialogues_are_valid(ontologies, seed, tmp_path):
    write_dataset(tmp_path / "source", ontologies[seed], {}, [])
    report = validate_dataset(simulate(tmp_path / "source", tmp_path / "simulated", dialogues=12), ["train"])
    assert [diagnostic for diagnostic in report.diagnostics if diagnostic.is_error] == []
