"""Image decoding, region features and their store."""
