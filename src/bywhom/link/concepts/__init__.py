"""Concept-instance pairs, and the features that Fleischman & Hovy 2004 compare them by.

`pairs.find_pairs` extracts them from a parse, with `patterns` and `filter`.
`features.pair_features` compares one name's records, with the tables in `statistics` and `words`.
"""
