"""Fusion: EDST's enriched state and NMBT's images, read by one fine-tuned transformer."""
