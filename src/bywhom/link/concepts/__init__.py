"""The features that Fleischman & Hovy 2004 compare a name's records by.

`features.pair_features` computes them, with the tables in `statistics` and `words`.
"""
