"""The first stage: reading every input, and keeping count."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from bywhom.errors import InputError
from bywhom.language.furniture import find_furniture
from bywhom.pipeline.progress import Progress
from bywhom.read import FileStarted, Item, Note, ReadOptions, read_path, read_records
from bywhom.read.english import is_english
from bywhom.read.files import NamedFile
from bywhom.records import IN_MEMORY, Article, Skipped
from bywhom.results.adding import Account
from bywhom.store.fields import is_built_in
from bywhom.store.intake import Intake

# A file, folder or ZIP; an iterable of those, or of records as dicts; or a pandas DataFrame.
Source = str | os.PathLike[str] | NamedFile | Iterable[Any]

_SKIPS_SHOWN = 20


class NothingFound(InputError):
    pass


@dataclass
class Reading:
    files: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)
    with_furniture: int = 0

    def account(self, intake: Intake) -> Account:
        """What storing it will do, once the intake has compared it with the archive."""
        added, foreign = intake.count("new", "revised"), intake.not_english()
        unanalysed = [
            f"{file}: {name} is not in English, so it is stored but not analysed."
            for file, name in foreign
        ]
        return Account(
            files=len(self.files),
            added=added,
            already_present=intake.records - added,
            updated=intake.count("reread", "updated"),
            superseded=intake.count("revised"),
            not_english=len(foreign),
            skipped=tuple(self.skipped),
            not_analysed=(),
            notes=(*self.notes, *unanalysed, *intake.notes()),
            seconds={},
            not_understood=tuple(self.not_understood),
            with_furniture=self.with_furniture,
        )


def read_sources(
    sources: Sequence[Source],
    options: ReadOptions,
    keep_mentions: bool,
    intake: Intake,
    progress: Progress,
    watch: Callable[[Item], None],
) -> Reading:
    reading, file = Reading(), IN_MEMORY
    columns: dict[str, str] = {}  # each with the first file that has it
    with progress.stage("Reading") as advance:
        for item in _items(sources, options):
            watch(item)
            match item:
                case FileStarted():
                    # A name from an old system may not be valid Unicode, which SQLite needs.
                    file = item.file.encode(errors="backslashreplace").decode()
                    reading.files.append(item.file)
                    intake.start_file()
                case Article():
                    article = item if keep_mentions else replace(item, given_mentions=())
                    intake.stage(article, file, is_english(article.text))
                    reading.with_furniture += bool(find_furniture(article.text))
                    columns |= dict.fromkeys(article.fields.keys() - columns.keys(), file)
                    advance(1)
                case Skipped():
                    reading.skipped.append(item)
                case Note():
                    notes = reading.not_understood if item.misread else reading.notes
                    notes.append(f"{item.file}: {item.message}")
    if not intake.records:
        raise NothingFound(_nothing_found(reading.skipped))
    reading.notes += [
        f'{file}: bywhom has a field "{name}" of its own, so ask for yours as original_{name}'
        for name, file in sorted(columns.items())
        if is_built_in(name) and name.casefold() != "year"  # which means the same in both
    ]
    return reading


def _items(sources: Sequence[Source], options: ReadOptions) -> Iterator[Item]:
    flat = [part for source in sources for part in _parts(source)]
    for source in flat:  # a mistyped name should not come to light after an hour of reading
        if isinstance(source, Path) and not source.exists():
            raise InputError(f"There is no file or folder {source}. Check the name.")
    for source in flat:
        yield from (
            read_path(source, options)
            if isinstance(source, Path | NamedFile)
            else read_records(source, options)
        )


def _parts(source: Source) -> list[Path | NamedFile | Iterable[Any]]:
    if isinstance(source, NamedFile):
        return [source]
    if isinstance(source, str | os.PathLike):
        return [Path(source)]
    if isinstance(source, Mapping):
        return [[source]]
    if hasattr(source, "columns"):  # a DataFrame iterates over its column names
        return [source]
    rest = iter(source)
    first = list(islice(rest, 1))
    if first and isinstance(first[0], str | os.PathLike):
        return [Path(path) for path in chain(first, rest)]
    return [chain(first, rest)]


def _nothing_found(skipped: Sequence[Skipped]) -> str:
    lines = [str(skip) for skip in skipped[:_SKIPS_SHOWN]]
    if more := len(skipped) - len(lines):
        lines.append(f"and {more} more")
    return "\n  ".join([
        "The input holds no articles, so nothing was added. "
        "Give files with the articles' text, or a folder of them.",
        *lines,
    ])  # fmt: skip
