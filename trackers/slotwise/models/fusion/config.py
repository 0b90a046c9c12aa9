"""Fusion's settings."""

from slotwise.models.encoder_config import EncoderTrackerConfig


class FusionConfig(EncoderTrackerConfig):
    pass
