"""The multiple-instance concept learner."""
