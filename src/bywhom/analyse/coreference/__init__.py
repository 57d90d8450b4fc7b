"""Which phrases of an article are about the same person, organisation or thing."""

from bywhom.analyse.coreference.model import CoreferenceModel, resolve
from bywhom.analyse.coreference.ranking import Ranker

__all__ = ["CoreferenceModel", "Ranker", "resolve"]
