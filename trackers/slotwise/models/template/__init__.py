"""EDST's baseline (section 4.3): delexicalized training utterances, retrieved by fuzzy string matching."""
