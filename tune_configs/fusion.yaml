model: fusion
trials: 8
space:
  encoder_rate: {loguniform: [0.00005, 0.0003]}
  learning_rate: {loguniform: [0.0005, 0.003]}
  word_dropout: {uniform: [0.0, 0.1]}
  value_swap: {uniform: [0.1, 0.6]}
