"""What each kind of audit samples, and what it asks.

A sample is of what the models said, or correcting their errors would flatter them. Each item draws
a lot from the seed and its id, so a larger sample holds the smaller one.
"""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import log
from random import Random
from typing import NamedTuple, get_args

from bywhom.errors import InputError
from bywhom.filters import OPINION_CONFIDENCE, SPEECH
from bywhom.language.paragraphs import find_paragraphs
from bywhom.records import Span
from bywhom.results import TOPIC
from bywhom.results.auditing import Audited, Question
from bywhom.store.articles import FIRST_PRINTED, STORY, sentences_around, spans_from, text_of
from bywhom.store.ids import digest, is_low_digest
from bywhom.store.listings import load_statements
from bywhom.store.selection import Selection, checked_confidence
from bywhom.store.sql import page
from bywhom.store.statement_ids import find_opinion, find_statement, is_opinion_id
from bywhom.wording import one_line

_FIELDS: dict[Audited, str] = {"roles": "role", "organisations": "organisation", "parties": "party"}


class Claim(NamedTuple):
    item: str  # the id that a verdict is given on
    says: str
    key: int
    article: int
    outlet: str | None
    is_found: bool = True


class Claims(ABC):
    def __init__(self, selection: Selection, least: float) -> None:
        self.selection, self.db, self.least = selection, selection.db, least

    @abstractmethod
    def sample(self, size: int, seed: int) -> list[Claim]: ...

    @abstractmethod
    def among(self, items: list[str]) -> list[Claim]: ...

    @abstractmethod
    def ask(self, claim: Claim) -> tuple[str, list[Span]]:
        """The question, and the places in the article that it is about."""

    def find(self, item: str) -> Claim | None:
        return next(iter(self.among([item])), None)

    def judged(self) -> list[Claim]:
        items = [item for (item,) in self.db.execute("SELECT DISTINCT item FROM judgements")]
        return self.among(items) if items else []

    def question(self, claim: Claim) -> Question:
        question, places = self.ask(claim)
        row = self.db.execute(
            """SELECT id, date, title, sentences FROM articles JOIN analyses ON article = key
               WHERE key = ?""",
            (claim.article,),
        ).fetchone()
        text, sentences = text_of(self.db, claim.article), spans_from(row["sentences"])
        around = {sentences_around(sentences, [place]) for place in places}
        shown = [one for one in around if not any(o != one and o.contains(one) for o in around)]
        return Question(
            id=claim.item,
            question=question,
            passage=" … ".join(one_line(span.of(text)) for span in sorted(shown)),
            article=row["id"],
            date=row["date"],
            outlet=claim.outlet,
            title=row["title"],
        )


class _Rows(Claims):
    """Claims that have a row each. Of a story's printings, the first stands for all."""

    item: str

    @abstractmethod
    def query(self, condition: str) -> str:
        """Selects the first five fields of a Claim."""

    def sample(self, size: int, seed: int) -> list[Claim]:
        return self._lowest(size, seed, f"({self.query('1')})")

    def _lowest(self, size: int, seed: int, rows: str) -> list[Claim]:
        lot = self.selection.function(lambda item: digest(seed, item, length=10))
        query = f"SELECT * FROM {rows} ORDER BY {lot}(item) {page(size)}"
        return [Claim(*row[:5]) for row in self.selection.run(query)]

    def among(self, items: list[str]) -> list[Claim]:
        query = self.query(f"{self.item} IN {self.selection.listed(items)}")
        return [Claim(*row[:5]) for row in self.selection.run(query)]


class _Speakers(_Rows):
    item = "s.id"

    def query(self, condition: str) -> str:
        return f"""
            SELECT s.id AS item, s.model_speaker, s.key, a.key, a.outlet, min({FIRST_PRINTED})
            FROM statements s JOIN articles a ON a.key = s.article
            JOIN found_statements found ON found.key = s.key
            WHERE {condition} AND s.model_speaker IS NOT NULL AND {self.selection.statements()}
                AND round(s.model_confidence, 2) >= {self.selection.bind(self.least)}
            GROUP BY found.original"""

    def sample(self, size: int, seed: int) -> list[Claim]:
        """In a large archive the lowest 32nd of the lots is enough, and far quicker to sift."""
        low = self.selection.function(lambda id: is_low_digest(f'[{seed}, "{id}"]'))
        drawn = f"SELECT original FROM found_statements WHERE model_speaker NOT NULL AND {low}(id)"
        rows = f"({self.query(f'found.original IN ({drawn})')}) WHERE {low}(item)"
        few = self._lowest(size, seed, rows)
        return few if len(few) == size else super().sample(size, seed)

    def find(self, item: str) -> Claim | None:
        find_statement(self.db, item)
        return super().find(item)

    def ask(self, claim: Claim) -> tuple[str, list[Span]]:
        [said] = load_statements(self.db, {claim.key: 1}, table="statements")
        query = "SELECT source_start, source_end FROM found_statements WHERE key = ?"
        source = Span(*self.db.execute(query, (claim.key,)).fetchone())
        places = [*said.content, *[source] * (source.start is not None)]
        return f"Is {claim.says} the source of: {said.text}", places


def _party(role: str, column: str, otherwise: str) -> str:
    own = f"SELECT {column} FROM sightings WHERE key = f.{role}_sighting"
    return f"coalesce(({own}), {otherwise})"


_FOUND_OPINIONS = f"""(
    SELECT f.key, f.id, f.article, f.start, f.end, f.polarity, f.reported_in,
        f.holder_start, f.holder_end, f.target_start, f.target_end,
        round(f.confidence, 2) AS confidence,
        (SELECT key FROM found_statements WHERE article = f.article AND number = f.statement)
            AS statement,
        {_party("holder", "person", f"'{TOPIC}' || holder_topic")} AS holder_id,
        {_party("target", "person", f"'{TOPIC}' || target_topic")} AS target_id,
        printf('%s %s %s', {_party("holder", "name", "holder_label")},
            iif(f.polarity = 'positive', 'for', 'against'),
            {_party("target", "name", "target_label")}) AS says
    FROM found_opinions f)"""


class _Opinions(_Rows):
    item = "o.id"

    def query(self, condition: str) -> str:
        return f"""
            SELECT o.id AS item, o.says, o.key, a.key, a.outlet,
                min(printf('%.2f %s %09d', 1 - o.confidence, {FIRST_PRINTED}, o.start))
            FROM {_FOUND_OPINIONS} o JOIN articles a ON a.key = o.article
            WHERE {condition} AND o.confidence >= {self.selection.bind(self.least)}
                AND {self.selection.opinions()}
            GROUP BY o.says, {STORY}"""

    def find(self, item: str) -> Claim | None:
        find_opinion(self.db, item)
        return super().find(item)

    def ask(self, claim: Claim) -> tuple[str, list[Span]]:
        row = self.db.execute("SELECT * FROM found_opinions WHERE key = ?", (claim.key,)).fetchone()
        places = [Span(row[f"{of}start"], row[f"{of}end"]) for of in ("", "holder_", "target_")]
        return f"Is {claim.says}?", places


class _Capacities(_Rows):
    """Only those of people who are quoted in the article, since the tables count no others."""

    def __init__(self, selection: Selection, least: float, field: str) -> None:
        super().__init__(selection, least)
        self.field = field
        self.item = f"printf('{field}:%s:%d', a.id, g.start)"

    def query(self, condition: str) -> str:
        return f"""
            SELECT {self.item} AS item, f.words, g.key, a.key, a.outlet, min({FIRST_PRINTED})
            FROM found_capacities f JOIN found_sightings g ON g.key = f.sighting
            JOIN articles a ON a.key = g.article
            WHERE f.field = '{self.field}' AND {condition} AND EXISTS (
                SELECT 1 FROM statements s WHERE s.article = a.key AND s.chain = g.chain
                    AND round(s.model_confidence, 2) >= {self.selection.bind(self.least)}
                    AND {self.selection.statements()})
            GROUP BY g.name, {STORY}"""

    def among(self, items: list[str]) -> list[Claim]:
        own = [item for item in items if item.startswith(f"{self.field}:")]
        return super().among(own) if own else []

    def ask(self, claim: Claim) -> tuple[str, list[Span]]:
        name, *places = self.db.execute(
            """SELECT g.name, g.start, g.end, f.start, f.end FROM found_sightings g
               JOIN found_capacities f ON f.sighting = g.key WHERE g.key = ? AND field = ?""",
            (claim.key, self.field),
        ).fetchone()
        question = f"Is the {self.field} of {name}: {claim.says}?"
        return question, [Span(*places[:2]), Span(*places[2:])]


class _Paragraphs(Claims):
    """The coder is not told what the models found in them."""

    def _articles(self, condition: str) -> str:
        return f"""
            SELECT a.key, a.id, json_array_length(sentences), min({FIRST_PRINTED})
            FROM articles a JOIN analyses n ON n.article = a.key
            WHERE {condition} AND {self.selection.searched_articles()} GROUP BY {STORY}"""

    def sample(self, size: int, seed: int) -> list[Claim]:
        """Sentences are drawn, since their number is stored, and kept if they open a paragraph."""
        articles = self.selection.run(self._articles("1")).fetchall()
        lots = heapq.merge(*(_lots(f"{seed} {id}", key, n) for key, id, n, _ in articles))
        sizes = {key: n for key, _, n, _ in articles}
        drawn = (
            self._claim(key, sentence=Random(own).sample(range(sizes[key]), sizes[key])[place])
            for _, key, own, place in lots
        )
        return list(islice(filter(None, drawn), min(size, 2**31)))

    def among(self, items: list[str]) -> list[Claim]:
        wanted = [item.removeprefix("paragraph:").rpartition(":") for item in items]
        ids = self.selection.listed(id for id, _, _ in wanted)
        keys = {id: key for key, id, *_ in self.selection.run(self._articles(f"a.id IN {ids}"))}
        claims = (
            self._claim(keys[id], start=int(start))
            for id, _, start in wanted
            if id in keys and start.isdecimal()
        )
        return list(filter(None, claims))

    def _claim(self, article: int, sentence: int | None = None, start: int = 0) -> Claim | None:
        id, outlet, packed = self.db.execute(
            """SELECT id, outlet, sentences FROM articles JOIN analyses ON article = key
               WHERE key = ?""",
            (article,),
        ).fetchone()
        sentences, text = spans_from(packed), text_of(self.db, article)
        at = start if sentence is None else sentences[sentence].start
        span = next((each for each in find_paragraphs(text) if each.start <= at < each.end), None)
        if span is None or not self.selection.is_near(article, span):
            return None
        if sentence and sentences[sentence - 1].start >= span.start:
            return None
        found = self.db.execute(
            f"""SELECT 1 FROM found_statements WHERE article = ? AND end > ? AND start < ?
                AND kind IN {SPEECH} AND parent IS NULL AND model_speaker IS NOT NULL
                AND round(model_confidence, 2) >= ?""",
            (article, *span, self.least),
        ).fetchone()
        says = digest(span.of(text), length=10)
        return Claim(f"paragraph:{id}:{span.start}", says, span.start, article, outlet, bool(found))

    def ask(self, claim: Claim) -> tuple[str, list[Span]]:
        return "Does the paragraph in «» quote or paraphrase a named person?", []

    def question(self, claim: Claim) -> Question:
        """With the paragraph before, which often says who is speaking."""
        text = text_of(self.db, claim.article)
        *before, own = (one_line(p.of(text)) for p in find_paragraphs(text) if p.start <= claim.key)
        return replace(super().question(claim), passage=" ".join([*before[-1:], f"«{own}»"]))


def _lots(seed: str, article: int, sentences: int) -> Iterator[tuple[float, int, str, int]]:
    """The lots of an article's sentences, lowest first, with places in their shuffled order."""
    lot = 0.0
    for left in range(sentences, 0, -1):
        lot -= log(1 - Random(f"{seed} {left}").random()) / left
        yield lot, article, seed, left - 1


def claims_of(of: Audited, selection: Selection, min_confidence: float | None) -> Claims:
    """With no least confidence, opinions have that of the listings; with None, none at all."""
    least = checked_confidence(min_confidence)
    if of in _FIELDS:
        return _Capacities(selection, least, _FIELDS[of])
    if of == "opinions":
        return _Opinions(selection, 0 if min_confidence is None else least or OPINION_CONFIDENCE)
    if of not in get_args(Audited):
        raise InputError(f"There is no audit of {of!r}. Choose: {', '.join(get_args(Audited))}.")
    return (_Speakers if of == "speakers" else _Paragraphs)(selection, least)


def kind_of(item: str) -> Audited:
    kinds: dict[str, Audited] = {"paragraph": "recall", **{f: of for of, f in _FIELDS.items()}}
    return "opinions" if is_opinion_id(item) else kinds.get(item.partition(":")[0], "speakers")
