"""What an export takes: every row of every kind, of the whole archive or of a subset."""

from dataclasses import replace
from functools import cached_property
from sqlite3 import Connection

from bywhom.filters import StatementFilters, Values
from bywhom.results import Listing, Person
from bywhom.store.annotated import Record
from bywhom.store.listings import list_people
from bywhom.store.selection import OPINIONS, STATEMENTS, Selection


class Extract(Selection):
    def __init__(self, db: Connection, subset: Values = None) -> None:
        self._filters = StatementFilters(subset=subset, kinds="all")
        super().__init__(db, self._filters)
        self.subset = subset

    def articles(self) -> str:
        """An opinion's article comes with it, even if none of its statements does."""
        if not self.narrows_speakers:
            return super().articles()
        holding = f"SELECT a.key FROM {OPINIONS} WHERE {self.opinions()}"
        return f"({super().articles()} OR a.key IN ({holding}))"

    def article_keys(self) -> list[int]:
        rows = self.run(f"SELECT a.key FROM articles a WHERE {self.articles()} ORDER BY a.id")
        return [key for (key,) in rows]

    def quoted(self) -> Listing[Person]:
        """With the counts of `people`, and also those who have only a belief or hearsay."""
        counted = list_people(self.db, None, False, (), None, {"subset": self.subset})
        if self.narrows_statements:
            everyone = list_people(self.db, None, False, (), None, self._filters)
            listed = {person.id for person in counted}
            counted += [replace(each, statements=0) for each in everyone if each.id not in listed]
        return counted

    def narrowed(self, article: Record) -> Record:
        """With only the statements and opinions that pass."""
        if not self.narrows_speakers:
            return article
        return article | {
            layer: [each for each in article[layer] if each["id"] in self._ids]
            for layer in ("statements", "opinions")
        }

    @cached_property
    def _ids(self) -> set[str]:
        rows = self.run(f"""SELECT s.id FROM {STATEMENTS} WHERE {self.statements()}
                            UNION ALL SELECT o.id FROM {OPINIONS} WHERE {self.opinions()}""")
        return {each for (each,) in rows}
