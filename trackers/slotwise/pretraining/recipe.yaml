# The stages that built builtin:base. They are sized for one CPU core, and read a part of each corpus once.
stages:
  - corpora:
      sgd: {stop: 4000, unchanged_fraction: 0.35}
    settings: {epochs: 1, batch_size: 28}
  - corpora:
      sgd: {start: 4000, stop: 4750, unchanged_fraction: 0.25}
      multiwoz: {stop: 950, unchanged_fraction: 0.35}
      woz: {stop: 350, unchanged_fraction: 0.6}
      restaurants8k: {stop: 1200, unchanged_fraction: 0.4}
      nlupp-banking: {stop: 300, unchanged_fraction: 0.4}
      nlupp-hotels: {stop: 400, unchanged_fraction: 0.4}
    simulation: {ontologies: 400, dialogues: 9, unchanged_fraction: 0.8, human_text: [woz, restaurants8k, nlupp-banking]}
    settings: {epochs: 1, batch_size: 20, checkpoint_seconds: 45}
