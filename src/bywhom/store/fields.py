"""The fields that listings are filtered and grouped by, and the values that each can have.

In a field's SQL, `a` is the article, `s` the statement and `o` the opinion. `{person}` stands for
the id of the speaker, holder or target, so that one definition serves them all.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial
from sqlite3 import Connection
from typing import get_args

from bywhom.errors import InputError
from bywhom.filters import SPEECH
from bywhom.language.terms import plain
from bywhom.link.spellings import spelling_key
from bywhom.records import CAPACITY_FIELDS, ROLES, Polarity, StatementKind
from bywhom.results import TOPIC
from bywhom.store.capacities import value_sql
from bywhom.store.people import find_person
from bywhom.store.periods import read_period
from bywhom.store.sql import Sql
from bywhom.wording import one_line, spelled_alike

# Takes the field's name and a value as given. Returns the stored values that it stands for.
Reader = Callable[[Sql, str, str], Iterable[str]]

KINDS: tuple[str, ...] = get_args(StatementKind)
IS_SPEECH = f"s.kind IN {SPEECH}"
IS_REPORTED_SPEECH = f"{IS_SPEECH} AND NOT s.hearsay"  # what is listed and counted by default
PRONOUNS = ("he", "she", "they")
_NEAREST = 5
_MOST_COMPARED = 20_000  # values, when looking for a misspelling
_TRUTH = {"1": "true", "yes": "true", "0": "false", "no": "false"}


class Of(Enum):
    ARTICLE = "article"
    PERSON = "person"
    STATEMENT = "statement"
    OPINION = "opinion"


@dataclass(frozen=True)
class Field:
    of: Of
    sql: str
    read: Reader


def _loose(value: object) -> str:
    return one_line(plain(str(value)).casefold()).replace("’", "'")


def _refuse(name: str, value: str, known: Iterable[str]) -> InputError:
    """With the nearest values: those that hold the words, and then those that are spelled alike."""
    spellings = {_loose(each): each for each in sorted(known, reverse=True)}
    wanted = _loose(value)
    nearest = sorted(spellings)
    if len(spellings) > 2 * _NEAREST:
        holding = sorted((each for each in spellings if wanted in each), key=len)
        alike = spelled_alike(wanted, nearest[:_MOST_COMPARED], _NEAREST, least=60)
        nearest = list(dict.fromkeys(holding + alike))[:_NEAREST]
    listed = ", ".join(repr(spellings[each]) for each in nearest)
    if len(nearest) == len(spellings) and nearest:
        return InputError(f"There is no {name} {value!r}. The values are: {listed}.")
    advice = f"The nearest are: {listed}. " * bool(nearest)
    return InputError(
        f"There is no {name} {value!r} in this archive. {advice}"
        f"To see them all: bywhom count ARCHIVE --by {name!r}"
    )


def one_of(values: Iterable[str], aliases: Mapping[str, str | Iterable[str]] = {}) -> Reader:
    """For a field with a fixed set of values."""
    meanings = {_loose(value): value for value in values}

    def read(sql: Sql, name: str, value: str) -> Iterable[str]:
        if (meant := {**aliases, **meanings}.get(_loose(value))) is None:
            raise _refuse(name, value, filter(None, meanings.values()))
        return [meant] if isinstance(meant, str) else meant

    return read


def stored(query: str) -> Reader:
    """For a field with any values. The query gives each spelling, and last the value it means."""

    def read(sql: Sql, name: str, value: str) -> Iterable[str]:
        if not value:
            return [""]
        meanings = defaultdict(set)
        for row in sql.run(query):
            if row[0] is not None:
                meanings[_loose(row[0])].add(str(row[-1]))
        wanted = _loose(value)
        spellings = (wanted, _TRUTH.get(wanted, wanted), f"{wanted}.0", wanted.removesuffix(".0"))
        for spelling in spellings:
            if spelling in meanings:
                return meanings[spelling]
        raise _refuse(name, value, set().union(*meanings.values()))

    return read


def _period(example: str, sql: Sql, name: str, value: str) -> Iterable[str]:
    if not value:
        return [""]
    if period := read_period(value):
        is_stored = sql.db.execute("SELECT 1 FROM articles WHERE date = ?", (period.text,))
        is_vaguer = len(period.text) < len(example) and is_stored.fetchone()
        if len(period.text) == len(example) or is_vaguer:
            return [period.text]
    raise InputError(
        f"{value!r} is not a {name}. Write it as {example}, or give a period with --since and "
        "--until."
    )


def _person(sql: Sql, name: str, value: str) -> Iterable[str]:
    return [value and find_person(sql.db, value).id]


def _party(sql: Sql, name: str, value: str) -> Iterable[str]:
    if not value.startswith(TOPIC):
        return [find_person(sql.db, value).id]
    if sql.db.execute(f"SELECT 1 FROM standing_opinions WHERE {name} = ?", (value,)).fetchone():
        return [value]
    return stored(f"SELECT DISTINCT {name} FROM standing_opinions")(sql, name, value)


def _capacity(field: str, sql: Sql, name: str, value: str) -> Iterable[str]:
    """Any spelling finds a value: "GOP" finds "Republican"."""
    meanings = defaultdict(set)
    rows = sql.run(f"""SELECT DISTINCT key, words, value FROM capacities WHERE field = '{field}'
        UNION SELECT NULL, value, value FROM codes WHERE lower(field) = '{field}'""").fetchall()
    rows += [(role, role, role) for role in ROLES if field == "role"]
    for key, words, shown in rows:
        meanings[key or spelling_key(field, words)].add(shown)
        meanings[f"={_loose(words)}"].add(shown)
    for spelling in (f"={_loose(value)}", spelling_key(field, value)):
        if spelling in meanings:
            return meanings[spelling]
    if value.casefold() in ("", "unknown"):
        return [""]
    raise _refuse(name, value, {shown for *_, shown in rows})


def _column(sql: str) -> Field:
    return Field(Of.ARTICLE, sql, stored(f"SELECT DISTINCT CAST({sql} AS TEXT) FROM articles a"))


def _flag(of: Of, condition: str) -> Field:
    return Field(of, f"iif({condition}, 'true', 'false')", one_of(["true", "false"], _TRUTH))


_SIDES = {"for": "positive", "against": "negative"}
_STATUSES = ("analysed", "waiting", "not English", "failed")
_SOURCE_TYPES = ("person", "organisation", "unnamed", "none")
# An outlet that was merged away still leads to the one that it is listed under.
_OUTLETS = "SELECT outlet, outlet FROM articles UNION SELECT given_outlet, outlet FROM articles"

_CODES = (
    (Of.PERSON, "codes", "person = {person}"),
    (Of.ARTICLE, "outlet_codes", "outlet = a.outlet"),
)

FIELDS = {
    Of.ARTICLE: {
        "outlet": Field(Of.ARTICLE, "a.outlet", stored(_OUTLETS)),
        "year": Field(Of.ARTICLE, "substr(a.date, 1, 4)", partial(_period, "2021")),
        "month": Field(Of.ARTICLE, "substr(a.date, 1, 7)", partial(_period, "2021-03")),
        "date": Field(Of.ARTICLE, "a.date", partial(_period, "2021-03-04")),
        **{name: _column(f"a.{name}") for name in ("author", "section", "title", "url")},
        "article": _column("a.id"),
        **{name: _column(f"a.{name}") for name in ("story", "file")},
        "status": Field(Of.ARTICLE, "a.status", one_of(_STATUSES, {"analyzed": "analysed"})),
    },
    Of.PERSON: {
        "person": Field(Of.PERSON, "(SELECT id FROM standing_people WHERE id = {person})", _person),
        "pronoun": Field(
            Of.PERSON,
            """coalesce((SELECT value FROM codes WHERE (person, field) = ({person}, 'pronoun')),
                        (SELECT pronoun FROM standing_people WHERE id = {person}))""",
            one_of([*PRONOUNS, ""], {"him": "he", "her": "she", "them": "they", "unknown": ""}),
        ),
        **{
            name: Field(Of.PERSON, value_sql(name), partial(_capacity, name))
            for name in CAPACITY_FIELDS
        },
    },
    Of.STATEMENT: {
        "kind": Field(Of.STATEMENT, "s.kind", one_of(KINDS, {"speech": SPEECH, "all": KINDS})),
        "polarity": Field(Of.STATEMENT, "s.polarity", one_of(get_args(Polarity), _SIDES)),
        "hearsay": _flag(Of.STATEMENT, "s.hearsay"),
        "denied": _flag(Of.STATEMENT, "s.denial_start IS NOT NULL"),
        "source": Field(
            Of.STATEMENT, "s.source", stored("SELECT DISTINCT source FROM standing_statements")
        ),
        "source_type": Field(
            Of.STATEMENT,
            "s.source_type",
            one_of(_SOURCE_TYPES, {"organization": "organisation", "named": "person"}),
        ),
    },
    Of.OPINION: {
        "polarity": Field(Of.OPINION, "o.polarity", one_of(_SIDES.values(), _SIDES)),
        "hearsay": _flag(Of.OPINION, "o.reported_in IS NOT NULL"),
        "holder_id": Field(Of.OPINION, "o.holder_id", _party),
        "target_id": Field(Of.OPINION, "o.target_id", _party),
    },
}


def find_field(sql: Sql, asked: str, rows: Of) -> Field:
    """For a listing of statements or of opinions.

    Case does not matter, since two exports often spell one column differently.
    """
    name = asked.strip().casefold()
    built_in = FIELDS[Of.ARTICLE] | FIELDS[Of.PERSON] | FIELDS[rows]
    built_in |= {f"speaker_{each}": built_in[each] for each in CAPACITY_FIELDS}
    if name in built_in and name not in CAPACITY_FIELDS:
        return built_in[name]
    for of, table, owner in _CODES:
        for field in code_fields(sql.db, table):
            if field.casefold() == name:
                values = f"SELECT value FROM {table} WHERE field = {sql.bind(field)}"
                return built_in.get(name) or Field(of, f"({values} AND {owner})", stored(values))
    own = own_fields(sql.db)
    if spellings := [sql.bind(field) for field in own if name in _names_of(field)]:
        return _column(
            f"""(SELECT iif(type IN ('true', 'false'), type, value) FROM json_each(a.fields)
                 WHERE key IN ({", ".join(spellings)}))"""
        )
    if found := built_in.get(name.replace("organization", "organisation")):
        return found
    names = field_names(sql.db)
    known = ", ".join(each for of in (Of.ARTICLE, Of.PERSON, rows) for each in names[of.value])
    raise InputError(f"This listing has no field {asked!r}. It has: {known}.")


def field_names(db: Connection) -> dict[str, list[str]]:
    users = {
        Of.ARTICLE: [*_reachable(own_fields(db)), *code_fields(db, "outlet_codes")],
        Of.PERSON: [code for code in code_fields(db) if code.casefold() not in CAPACITY_FIELDS],
    }
    return {of.value: list(dict.fromkeys([*FIELDS[of], *users.get(of, ())])) for of in FIELDS}


def is_built_in(name: str) -> bool:
    """Whether it hides a user's column. A role, organisation or party gives way to one."""
    name = name.casefold()
    return name not in CAPACITY_FIELDS and any(name in fields for fields in FIELDS.values())


def _reachable(columns: list[str]) -> list[str]:
    return [f"original_{column}" if is_built_in(column) else column for column in columns]


def _names_of(column: str) -> list[str]:
    """A user's column that a built-in field hides is reached as `original_NAME`."""
    return [column.casefold(), *[f"original_{column.casefold()}"] * is_built_in(column)]


def code_fields(db: Connection, table: str = "codes") -> list[str]:
    return [row[0] for row in db.execute(f"SELECT DISTINCT field FROM {table} ORDER BY 1")]


def own_fields(db: Connection) -> list[str]:
    query = "SELECT DISTINCT f.key FROM articles a, json_each(a.fields) f ORDER BY 1"
    return [row[0] for row in db.execute(query)]
