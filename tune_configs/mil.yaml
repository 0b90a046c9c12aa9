model: mil
trials: 6
space:
  learning_rate: {loguniform: [0.0003, 0.003]}
  dropout: {uniform: [0.1, 0.6]}
  colour_weight: {uniform: [1.0, 4.0]}
