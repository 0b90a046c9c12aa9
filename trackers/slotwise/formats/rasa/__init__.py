"""Imports a Rasa project: its domain becomes an ontology, and its NLU examples become labelled turns."""
