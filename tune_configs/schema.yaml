model: schema
trials: 8
space:
  encoder_rate: {loguniform: [0.00005, 0.0003]}
  learning_rate: {loguniform: [0.0005, 0.002]}
  word_dropout: {uniform: [0.0, 0.08]}
  description_dropout: {uniform: [0.0, 0.4]}
