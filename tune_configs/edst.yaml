model: edst
trials: 8
space:
  learning_rate: {loguniform: [0.003, 0.02]}
  dropout: {uniform: [0.05, 0.4]}
  word_dropout: {uniform: [0.0, 0.12]}
  windows: {choice: [[3], [5], [7]]}
