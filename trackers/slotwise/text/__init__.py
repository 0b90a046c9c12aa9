"""Words, their vectors, and where they name a value."""
