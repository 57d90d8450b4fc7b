"""Stoyanov & Cardie 2006: which of an article's opinion sources are one, learned by StRip.

`pairwise` runs a trained model, `training` makes one, and `experiments` tests the paper's claims.
A source here is a noun phrase labelled as holding an opinion. RIPPER's search, which StRip
shares, is in `learn.rules`.
"""
