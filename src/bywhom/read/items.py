"""What a reader yields."""

from dataclasses import dataclass

from bywhom.records import Article, Skipped


@dataclass(frozen=True, slots=True)
class FileStarted:
    """The items that follow come from this file. A member of a ZIP is named "a.zip/b.docx"."""

    file: str


@dataclass(frozen=True, slots=True)
class Note:
    """A warning about a file, such as a guessed encoding."""

    file: str
    message: str
    misread: bool = False  # its articles are probably not whole, or not apart


Item = FileStarted | Article | Skipped | Note
