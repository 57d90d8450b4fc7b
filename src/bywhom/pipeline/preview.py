"""What some files hold, seen before the long work of adding them."""

from collections import Counter
from dataclasses import dataclass, field

from bywhom.read import Item, Note
from bywhom.records import Article, Skipped
from bywhom.results.adding import Glimpse, Preview
from bywhom.wording import one_line

_FIRST = 8
_OPENING = 240  # characters
_MOST_COLUMNS = 200


@dataclass
class Previewer:
    """Is shown each item that is read, and keeps little of it."""

    articles: int = 0
    first: list[Glimpse] = field(default_factory=list)
    dates: Counter[str | None] = field(default_factory=Counter)
    outlets: Counter[str] = field(default_factory=Counter)
    columns: dict[str, None] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)

    def see(self, item: Item) -> None:
        if isinstance(item, Article):
            self.articles += 1
            self.dates[item.date] += 1
            self.outlets.update([item.outlet] if item.outlet else [])
            if len(self.columns) < _MOST_COLUMNS:
                self.columns |= dict.fromkeys(
                    name.removeprefix("original_") for name in item.fields
                )
            if len(self.first) < _FIRST:
                opening = one_line(item.text[:_OPENING])
                self.first.append(Glimpse(item.title, item.date, item.outlet, opening))
        elif isinstance(item, Skipped):
            self.skipped.append(item)
            self.columns |= dict.fromkeys(item.columns)
        elif isinstance(item, Note):
            notes = self.not_understood if item.misread else self.notes
            notes.append(f"{item.file}: {item.message}")

    def preview(self, new: int, notes: tuple[str, ...] | None = None) -> Preview:
        dates = sorted(filter(None, self.dates))
        return Preview(
            articles=self.articles,
            new=new,
            first=tuple(self.first),
            first_date=dates[0] if dates else None,
            last_date=dates[-1] if dates else None,
            undated=self.dates[None],
            outlets=dict(self.outlets.most_common()),
            other_columns=tuple(self.columns),
            skipped=tuple(self.skipped),
            notes=tuple(self.notes) if notes is None else notes,
            not_understood=tuple(self.not_understood),
        )
