"""Metrics and reports of trackers and concept learners."""
