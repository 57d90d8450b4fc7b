"""Who praises or blames whom. docs/how-it-works.md describes the method."""

from bywhom.analyse.opinions.finding import find_opinions
from bywhom.analyse.opinions.model import OpinionsModel

__all__ = ["OpinionsModel", "find_opinions"]
