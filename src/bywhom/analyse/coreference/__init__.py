"""Which phrases of an article are about the same person, organisation or thing."""

from bywhom.analyse.coreference.model import CoreferenceModel, resolve

__all__ = ["CoreferenceModel", "resolve"]
