"""Ontologies, states, dialogues and datasets."""
