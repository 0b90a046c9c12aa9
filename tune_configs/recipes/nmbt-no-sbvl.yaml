# NMBT w/o SBVL: the backbone's features of the whole image in place of its concepts.
sight: features
