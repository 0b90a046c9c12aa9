"""The schema tracker: it reads the names and descriptions of services, intents and slots, and has no weight for any."""
