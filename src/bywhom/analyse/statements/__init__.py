"""What was said, and by whom."""

from bywhom.analyse.statements.attributions import find_attributions
from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.model import StatementsModel
from bywhom.analyse.statements.speakers import name_speakers

__all__ = ["Document", "StatementsModel", "find_attributions", "name_speakers"]
