# The published settings (Dai et al. 2018, section 4). For its word vectors, add --set vectors=glove.300d.txt.
windows: [1, 2, 3]
filters: 50
hidden: 0
dropout: 0.5
clip: 5
sampling: true
carry: state  # as on WOZ; for enriched states the paper has `belief`

# Slotwise's additions, switched off.
near_matches: false
similarity_floor: -1
neighbours: null
most_linked: null
projection: 0
tied: false
shared_slots: false
shared_filters: false
own_weights: 0
residual_acts: false
word_dropout: 0
match_dropout: 0
weight_decay: 0
decay: false

# Not in the paper: Adam's usual rate, and enough turns to draw footnote 6's minibatches from.
learning_rate: 0.001
batch_size: 128
epochs: 30
patience: 8
