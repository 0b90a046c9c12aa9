# The concept learner as published (sections 3.3 and 4.3). Its 81 crops take far longer than the default.
backbone: timm/resnet50.a1_in1k
regions: crops
stages: 1
copies: 0
hidden: 0
dropout: 0
sampled_regions: 81
colour_weight: 0
ranking_weight: 0
learning_rate: 0.001
decay: false
weight_decay: 0
