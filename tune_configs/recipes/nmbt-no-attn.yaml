# NMBT w/o Attn: the sources of evidence are concatenated.
combine: concatenation
