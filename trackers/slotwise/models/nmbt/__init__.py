"""The neural multimodal belief tracker of Zhang, Liao, Huang, Zhu and Chua (2019), with its baselines."""
