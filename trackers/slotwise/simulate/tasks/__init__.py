"""Extends the simulator to format 2 ontologies: open values, ranges, services and intents.

`profiles` infers the role of each slot and intent from its name and description. `values` samples canonical values with
their words, and `realizer` and `clauses` combine them into text. The `*_acts` modules generate the acts, and
`dialogues` interleaves them with the parent package's acts on the categorical slots of the active service.
"""
