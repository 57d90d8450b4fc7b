"""Coreference as in Stoyanov & Cardie 2006: classify pairs of phrases, then close the links."""

from bywhom.analyse.coreference.pairwise.model import LEARNERS, PairwiseModel

__all__ = ["LEARNERS", "PairwiseModel"]
