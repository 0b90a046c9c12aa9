"""A template-based user simulator: generates labeled dialogues from an ontology and a catalog.

`dataset.simulate` runs a `dialogues.DialogueSimulator` for each split. In each turn, the simulator samples a system act
(`system_acts`) and up to three user acts from the other `_acts` modules, by `act_weights`. A user act carries both its
text, which `realizer` generates from `templates`, and its state updates. `noise` then perturbs the text, and `evidence`
labels the source of each update. For a format 2 ontology, `tasks` adds open values, services and intents.
"""
