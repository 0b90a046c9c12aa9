"""Generates varied English ontologies, on which the simulator writes pretraining dialogues."""

from slotwise.simulate.domains.generation import generate_ontology

__all__ = ["generate_ontology"]
