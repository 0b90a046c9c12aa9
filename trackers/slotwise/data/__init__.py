"""Datasets on disk: reading, validation, splits and training examples."""
