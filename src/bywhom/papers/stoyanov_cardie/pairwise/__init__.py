"""Coreference as in Stoyanov & Cardie 2006: classify pairs of phrases, then close the links."""

from bywhom.papers.stoyanov_cardie.pairwise.model import PairwiseModel

__all__ = ["PairwiseModel"]
