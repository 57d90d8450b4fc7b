"""In what capacity each named person appears: their role, organisation and party."""

from bywhom.analyse.roles.model import RolesModel, find_capacities

__all__ = ["RolesModel", "find_capacities"]
