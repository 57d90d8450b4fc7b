"""Who praises or blames whom. docs/how-it-works.md describes the method."""

from bywhom.analyse.opinions.finding import find_opinions
from bywhom.analyse.opinions.model import AnyOpinionsModel, load_opinions_model

__all__ = ["AnyOpinionsModel", "find_opinions", "load_opinions_model"]
