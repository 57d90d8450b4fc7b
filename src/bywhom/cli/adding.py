"""The commands that run the models: putting articles in, and taking them out."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, Typer

import bywhom
from bywhom.cli import options as opt
from bywhom.cli import table_columns
from bywhom.cli.output import Output, print_json, say, warn
from bywhom.records import Skipped
from bywhom.results.adding import Account
from bywhom.wording import counted

commands = Typer()

_MOST_QUOTED = 10
_DEMO_ARTICLES = Path(__file__).parent.parent / "data" / "demo"


@commands.command()
def add(
    archive: opt.ArchivePath,
    inputs: opt.Inputs,
    *,
    job: opt.Job,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only read the files, and say what would be added.")
    ] = False,
    options: opt.Reading,
    json: opt.Json = False,
) -> None:
    """Read articles into an archive, which is created if needed."""
    opened = bywhom.Archive(archive)
    with _resumable():
        account = opened.add(*inputs, options=options, dry_run=dry_run, **job)
    _report_problems(account)
    if json:
        print_json(asdict(account))
    else:
        say(_summary(account, dry_run))
        if not dry_run:
            say("\nMost quoted:")
            Output().show(_top(opened), table_columns.PEOPLE, "people")
    raise Exit(0 if account.complete else 1)


@commands.command()
def annotate(
    inputs: opt.Inputs,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT", help="By default, standard output.")
    ] = None,
    keep_mentions: Annotated[
        bool, Option("--keep-mentions", help="Keep and resolve the input's mention spans.")
    ] = False,
    *,
    job: opt.Job,
    options: opt.Reading,
) -> None:
    """Analyse articles and write them as annotated JSON Lines, keeping no archive."""
    from bywhom.archive import scratch_archive
    from bywhom.export.formats import check_output

    if output:
        check_output(output, "jsonl", inputs)
    with scratch_archive() as archive:
        account = archive.add(*inputs, options=options, keep_mentions=keep_mentions, **job)
        archive.export(output or sys.stdout)
    _report_problems(account)
    warn(_summary(account, dry_run=False))
    raise Exit(0 if account.complete else 1)


@commands.command()
def reanalyse(
    archive: opt.ArchivePath,
    everything: Annotated[
        bool, Option("--everything", help="Also the articles that these same models analysed.")
    ] = False,
    *,
    job: opt.Job,
    shipped_models: Annotated[
        bool, Option("--shipped-models", help="Forget the archive's --model.")
    ] = False,
    no_background: Annotated[
        bool, Option("--no-background", help="Forget the archive's --background.")
    ] = False,
) -> None:
    """Apply new models and link all names afresh. Ids and corrections stay."""
    if (job["model"] and shipped_models) or (job["background"] and no_background):
        raise BadParameter("give either a --model or --background, or the flag that forgets it")
    if shipped_models:
        job["model"] = False
    if no_background:
        job["background"] = False
    with _resumable():
        failures = bywhom.Archive(archive).reanalyse(everything=everything, **job)
    _report_skips("Not analysed", failures)
    say(f"{archive} is up to date with the models.")
    raise Exit(1 if failures else 0)


@commands.command()
def remove(
    archive: opt.ArchivePath,
    articles: opt.ArticleIds,
    model: opt.Model = None,
    background: opt.Background = None,
) -> None:
    """Take articles out, with everything derived from them."""
    opened = bywhom.Archive(archive)
    with _resumable():
        removed = opened.remove(articles, model=model, background=background, progress=True)
    say(f"Removed {counted(removed, 'article')}.")


@commands.command()
def demo(
    archive: Annotated[
        Path, Argument(metavar="[ARCHIVE]", help="Where to keep the demo archive.")
    ] = Path("demo.db"),
) -> None:
    """Analyse some invented articles that come with bywhom, and show the result."""
    opened = bywhom.Archive(archive)
    held = opened.info()["articles"] if archive.exists() else 0
    if held > opened.add(_DEMO_ARTICLES, dry_run=True).already_present:
        raise bywhom.InputError(f"{archive} holds your own articles. Name a new file for the demo.")
    say(_summary(opened.add(_DEMO_ARTICLES, progress=True), dry_run=False))
    top = _top(opened)
    say(f"\n$ bywhom people {archive}")
    Output().show(top, table_columns.PEOPLE, "people")
    say(f"\n$ bywhom people {archive} --namesakes")
    Output().show(opened.people(namesakes=True), table_columns.PEOPLE, "people")
    say(f"\n$ bywhom said {archive} {top[0].id} --limit 5")
    Output().show(opened.said(top[0].id, limit=5), table_columns.SAID, "statements")
    say(f"\n$ bywhom opinions {archive} --limit 5")
    opinions = opened.opinions(limit=5, evidence=2)
    Output().show(opinions, table_columns.opinions(opinions), "opinions")
    say(f"\nTo look around in a browser: bywhom serve {archive}")


def _top(archive: "bywhom.Archive") -> "bywhom.Listing[bywhom.Person]":
    people = archive.people(limit=_MOST_QUOTED)
    people.total = len(people)
    return people


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        warn("Stopped. What was stored is safe: run the same command to go on.")
        raise Exit(130) from None


def _report_problems(account: Account) -> None:
    for note in account.notes:
        warn(f"Note: {note}")
    if account.with_furniture:
        articles = counted(account.with_furniture, "article")
        warn(f"Note: captions, links and other page furniture in {articles} are not analysed.")
    _report_skips("Not understood", account.not_understood)
    _report_skips("Skipped", account.skipped)
    _report_skips("Not analysed", account.not_analysed)


def _report_skips(label: str, skips: Iterable[Skipped | str]) -> None:
    for skip in skips:
        warn(f"{label}: {skip}")


def _summary(account: Account, dry_run: bool) -> str:
    added = f"{counted(account.added, 'article')} {'would be added' if dry_run else 'added'}"
    if account.not_english:
        added += f" ({account.not_english:,} not in English)"
    if account.superseded:
        added += f" ({account.superseded:,} superseding an earlier text)"
    present = f"{account.already_present:,} already present"
    if account.updated:
        present += f" ({account.updated:,} {'would be ' * dry_run}brought up to date)"
    doubt = " Not all was understood, so check these counts." * bool(account.not_understood)
    return (
        f"Read {counted(account.files, 'file')}: {added}, "
        f"{present}, {len(account.skipped):,} skipped.{doubt}"
    )
