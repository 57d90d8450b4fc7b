"""Which phrases of an article are about the same person, organisation or thing."""

from bywhom.analyse.coreference.model import SourcesModel, resolve

__all__ = ["SourcesModel", "resolve"]
