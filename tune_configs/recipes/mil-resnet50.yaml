# ResNet-50 in one dense pass at the paper's resolution.
backbone: timm/resnet50.a1_in1k
side: 480
stages: 1
