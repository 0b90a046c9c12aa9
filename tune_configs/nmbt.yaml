model: nmbt
trials: 4
space:
  learning_rate: {loguniform: [0.001, 0.008]}
  dropout: {uniform: [0.0, 0.3]}
  rnn_size: {choice: [64, 96, 128]}
