"""What `add` did, or would do."""

from collections.abc import Mapping
from dataclasses import dataclass

from bywhom.records import Skipped


@dataclass(frozen=True)
class Glimpse:
    title: str | None
    date: str | None
    outlet: str | None
    opening: str  # the first words of the text


@dataclass(frozen=True, kw_only=True)
class Preview:
    """What `add` would understand some files to hold."""

    articles: int
    new: int  # of those, the ones that the archive lacks
    first: tuple[Glimpse, ...]
    first_date: str | None
    last_date: str | None
    undated: int
    outlets: Mapping[str, int]  # largest first
    other_columns: tuple[str, ...]  # those that were not taken for the text, the title and so on
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    not_understood: tuple[str, ...]  # files that are probably misread, and why


@dataclass(frozen=True, kw_only=True)
class Account:
    """What `add` did. Each record is added, already present or skipped."""

    files: int
    added: int
    already_present: int
    updated: int = 0  # of those already present, the articles that were brought up to date
    superseded: int = 0  # of those added, the revised texts that replaced an earlier one
    not_english: int  # of those added
    skipped: tuple[Skipped, ...]
    not_analysed: tuple[Skipped, ...]  # stored, but the analysis failed on them
    notes: tuple[str, ...]
    seconds: Mapping[str, float]  # by stage
    not_understood: tuple[str, ...] = ()  # files that went in, but are probably misread, and why
    with_furniture: int = 0  # records with captions, links or the like, which are not analysed

    @property
    def complete(self) -> bool:
        """Whether everything that held an article was read and analysed."""
        failed = any(skip.failed for skip in self.skipped + self.not_analysed)
        return not failed and not self.not_understood
