"""Errors, files, storage, settings and devices: used by every other layer."""
