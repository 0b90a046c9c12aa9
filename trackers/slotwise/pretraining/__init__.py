"""Builds `builtin:base`: one schema tracker, trained on many ontologies at once."""
