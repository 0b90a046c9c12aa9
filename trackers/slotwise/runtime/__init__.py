"""The Ray session, and the resources of its cluster."""
