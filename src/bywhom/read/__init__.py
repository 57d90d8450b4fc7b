"""Files, folders and Python records in; articles out, with an account of all that is not one."""

from bywhom.read.files import read_path
from bywhom.read.items import FileStarted, Item, Note
from bywhom.read.options import ReadOptions
from bywhom.read.rows import read_records

__all__ = ["FileStarted", "Item", "Note", "ReadOptions", "read_path", "read_records"]
