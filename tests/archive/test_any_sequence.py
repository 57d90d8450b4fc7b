"""Whatever is done to an archive, in whatever order, and wherever it is stopped."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from demo_archive import exported
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from toy_models import ToyModels, article
from visitor import Visitor

import bywhom
from bywhom.store import database, pending, projection

NAMES = ["Ida Holm", "Ed Moss", "Al Moss", "Ed Moss", "Bo Lund"]
RESULTS = ["found_sightings", "found_statements", "found_opinions", "rivals", "joined_clusters"]
PROJECTION = ["identities", "attributions", "speaker_totals", "stances", "people", "codes"]
REFUSALS = bywhom.CorrectionError, bywhom.NotFoundError
SEEN = {}  # by the digest of an archive's file

picks = st.integers(0, 29)
stops = st.none() | st.integers(1, 400)  # in hundreds of SQLite's steps


def story(n, id=None, more=""):
    a, b, c = (NAMES[(n + step) % len(NAMES)] for step in (0, 1, 4))
    text = f'{a} said "w{n} x{n} y{n}". {b} said "z{n} v{n}". {c} reported {a} blamed {b}. '
    text += f"{b} blamed {c}. {' '.join(f'f{n}g{k}' for k in range(40))}.{more}"
    return article(id or f"n{n}", text, ["town", "sport"][n % 2], title=f"t{n}", outlet=f"o{n % 3}")


def pick(rows, n):
    return rows[n % len(rows)] if rows else "nothing"


def seen(archive):
    """Most steps look at one state of the file several times, and many change nothing."""
    assert not Path(f"{archive.path}-wal").exists()  # so the file is the whole state
    if (state := sha256(archive.path.read_bytes()).digest()) not in SEEN:
        listings = archive.people(), archive.said(kinds="all"), archive.opinions(kinds="all")
        SEEN[state] = *listings, archive.articles(), archive.review(), exported(archive)
    return SEEN[state]


def dump(archive, tables):
    with closing(sqlite3.connect(archive.path)) as db:
        return [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


class Sequences(RuleBasedStateMachine):
    def __init__(self, start, patch, visitor, shown):
        super().__init__()
        self.visitor, self.shown = visitor, shown
        self.folder, self.patch = TemporaryDirectory(), patch
        self.toy = ToyModels().install(patch)
        self.archive = self.copy(start, "news.db")
        self.checked = None

    def teardown(self):
        self.folder.cleanup()

    def copy(self, archive, name="copy.db"):
        return bywhom.Archive(shutil.copy(archive.path, Path(self.folder.name, name)))

    def write(self, command, stop):
        """Stopped and run again, a command must end where it would have ended."""
        if stop:
            with suppress(*REFUSALS):
                command(unstopped := self.copy(self.archive))
            countdown = iter(range(stop, -(10**9), -1))

            def connect(path, real=database.connect, **options):
                db = real(path, **options)
                db.set_progress_handler(lambda: next(countdown) == 0, 100)
                return db

            with self.patch.context() as patch:
                patch.setattr(database, "connect", connect)
                try:
                    with suppress(*REFUSALS):
                        command(self.archive)
                    return
                except sqlite3.DatabaseError:
                    assert next(countdown) < 0
        with suppress(*REFUSALS):
            command(self.archive)
        assert not stop or seen(self.archive) == seen(unstopped)

    def correct(self, command, people=(), statement=None, stop=None):
        """It changes only what it names, and no result; and its undo changes that back."""
        archive = self.archive
        before, results, entries = seen(archive), dump(archive, RESULTS), archive.history()
        self.write(command, stop)
        assert dump(archive, RESULTS) == results
        after = seen(archive)
        if new := archive.history()[len(entries) :]:
            (undone := self.copy(archive)).undo()
            assert seen(undone) == before
        else:
            assert after == before
        named = {*people, *(entry.value for entry in new)}
        if statement:  # and whoever had any printing of it
            words = next((each.text for each in before[1] if each.id == statement), None)
            named |= {each.person for each in before[1] if each.text == words}
        for listing, key in ((0, "id"), (1, "person")):
            old, now = (
                sorted(
                    repr(row) for row in state[listing] if getattr(row, key) not in {None, *named}
                )
                for state in (before, after)
            )
            assert now == old

    def person(self, n):
        return pick([person.id for person in self.archive.people()], n)

    def statement(self, n):
        return pick([each.id for each in self.archive.said(kinds="all")], n)

    @rule(how=st.sampled_from(["merge", "separate"]), a=picks, b=picks, stop=stops)
    def pair(self, how, a, b, stop):
        people = self.person(a), self.person(b)
        self.correct(lambda archive: getattr(archive, how)(*people), people, stop=stop)

    @rule(how=st.sampled_from(["split", "split", "confirm"]), a=picks, n=picks)
    def in_article(self, how, a, n):
        with suppress(bywhom.NotFoundError):
            where = pick(self.archive.articles(person := self.person(a)), n).id
            self.correct(lambda archive: getattr(archive, how)(person, where), [person])

    @rule(how=st.sampled_from(["rename", "code", "dismiss"]), a=picks, n=st.integers(0, 2))
    def describe(self, how, a, n):
        person = self.person(a)
        commands = {
            "rename": lambda archive: archive.rename(person, f"Typed Name{n}"),
            "code": lambda archive: archive.import_codes([{"id": person, "party": "x" * n}]),
            "dismiss": lambda archive: archive.dismiss(person),
        }
        self.correct(commands[how], [person])

    @rule(n=picks, to=picks | st.sampled_from([None, "dismiss"]), stop=stops)
    def reassign(self, n, to, stop):
        statement, person = self.statement(n), self.person(to) if isinstance(to, int) else None

        def command(archive):
            archive.dismiss(statement) if to == "dismiss" else archive.reassign(statement, person)

        self.correct(command, [person], statement, stop)

    @rule(n=picks, field=st.sampled_from(["holder", "target", "polarity", None]), a=picks)
    def amend(self, n, field, a):
        rows = self.archive.opinions(kinds="all")
        opinion = pick([each.id for row in rows for each in row.evidence], n)
        change = {field: "positive" if field == "polarity" else self.person(a)}
        self.correct(lambda db: db.amend(opinion, **change) if field else db.dismiss(opinion))

    @rule(n=st.integers(0, 4), a=picks)
    def add_statement(self, n, a):
        person = self.person(a)
        self.write(lambda archive: archive.add_statement(f"n{n}", f"f{n}g1 f{n}g2", person), None)

    @rule(a=st.integers(0, 2), b=st.integers(0, 2))
    def merge_outlets(self, a, b):
        people = [person.id for person in self.archive.people()]
        self.correct(lambda archive: archive.merge_outlets(f"o{a}", f"o{b}"), people)

    @rule(n=picks, stop=stops)
    def undo(self, n, stop):
        if in_force := [entry.id for entry in self.archive.history() if not entry.undone]:
            self.write(lambda archive: archive.undo(pick(in_force, n)), stop)

    @rule(n=st.integers(0, 8), form=st.sampled_from(["as it is", "reprint", "revised"]), stop=stops)
    def add(self, n, form, stop):
        record = story(
            n, f"r{n}" * (form == "reprint"), ' Bo Lund said "more".' * (form == "revised")
        )
        self.write(lambda archive: archive.add([record]), stop)

    @rule(n=picks, stop=stops)
    def remove(self, n, stop):
        ids = [each.id for each in self.archive.articles()]
        self.write(lambda archive: archive.remove([pick(ids, n), pick(ids, n + 1)]), stop)

    @rule(
        model=st.builds(
            ToyModels,
            st.integers(0, 2),
            st.sampled_from([None, "w1", "z2"]),
            st.sampled_from(["surname", "name", "profile"]),
        ),
        stop=stops,
    )
    def reanalyse(self, model, stop):
        vars(self.toy).update(vars(model))
        self.write(lambda archive: archive.reanalyse(), stop)

    @rule()
    def the_pages_agree(self):
        shutil.copy(self.archive.path, self.shown)
        if (info := self.archive.info())["people"]:
            assert len(self.visitor.download(self.visitor.open("/people"))) == info["people"]
            overview = self.visitor.open("/")
            for name in ("Articles", "Statements", "Opinions"):
                shown = overview.texts(f"//dt[. = '{name}']/../dd")
                assert shown == [str(info[name.lower()])]

    @invariant()
    def each_new_state_is_sound(self):
        if (state := self.archive.path.read_bytes()) != self.checked:
            self.what_is_seen_is_a_function_of_the_results_and_the_entries()
            self.every_total_agrees()
            self.checked = state

    def what_is_seen_is_a_function_of_the_results_and_the_entries(self):
        afresh = self.copy(self.archive)
        with closing(database.connect(afresh.path)) as db, database.transaction(db):
            for table in PROJECTION:
                db.execute(f"DELETE FROM {table}")
            pending.mark_all_unprojected(db)
            projection.project(db)
        assert seen(afresh) == seen(self.archive)

    def every_total_agrees(self):
        archive = self.archive
        info, people, said = archive.info(), archive.people(), archive.said()
        [tally] = archive.count() or [bywhom.Tally()]
        assert not archive.unfinished
        assert info["statements"] == tally.statements == len(said)
        assert info["named_statements"] == tally.named == sum(p.statements for p in people)
        assert all(p.statements == [s.person for s in said].count(p.id) for p in people)
        assert info["people"] == len(people)
        assert info["opinions"] == sum(row.positive + row.negative for row in archive.opinions())

        records = list(map(json.loads, exported(archive).splitlines()))
        printings = [each for record in records for each in record["statements"]]
        assert sum(not each["hearsay"] for each in printings) == sum(each.printed for each in said)
        assert {m["entity"] for r in records for m in r["mentions"]} - {None} == {
            p.id for p in people
        }
        archive.export(folder := Path(self.folder.name, "tables"), format="csv")
        for name in ("statements", "opinions"):
            with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
                ids = {row["id"] for row in csv.DictReader(file)}
            assert ids == {each["id"] for record in records for each in record[name]}
        shutil.rmtree(folder)


@pytest.fixture
def start(archive, toy):
    archive.add([*map(story, range(5)), story(0, "r0")])
    return archive


def test_any_sequence_of_commands(start, monkeypatch):
    visitor = Visitor(bywhom.Archive(shutil.copy(start.path, start.path.with_name("shown.db"))))
    run_state_machine_as_test(
        lambda: Sequences(start, monkeypatch, visitor, start.path.with_name("shown.db")),
        settings=settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate]),
    )
