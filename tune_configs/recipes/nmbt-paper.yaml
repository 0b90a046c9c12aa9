# NMBT as published (sections 3.2, 3.4 and 4.3). For the paper's word vectors add --set vectors=glove.300d.txt, and for
# its concept learner --set concept_learner=MODEL, trained with `--model mil --config paper`.
layers: 3
rnn_size: 512
evidence_size: 100
projection: 0
max_pooling: false
pointer: false
previous_belief: false
text_stage: 0.3
learning_rate: 0.001
decay: false
weight_decay: 0
dropout: 0
word_dropout: 0
threads: null
