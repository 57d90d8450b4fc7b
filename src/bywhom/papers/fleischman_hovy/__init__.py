"""Fleischman & Hovy 2004: telling namesakes apart by the concepts that describe them.

`extraction` finds the concepts, `data` pairs them, `pair_model` judges a pair, `clustering` groups
a name's records, and `experiments` runs it all. The features are in `link.concepts`, because stored
models of the linker name them.
"""
