"""Stand-ins for the models, which read a few fixed sentences at once and can be made to differ.

    Ida Holm said "w1 w2 w3".     a statement
    Ida Holm blamed Bo Lund.      a statement, with an opinion in it
    Ida Holm reported Bo Lund blamed Ed Moss.     the same, as hearsay
    Ida Holm resents Bo Lund.     an opinion that is in no statement
    Ida Holm (politician/Senate/R) said "w1".     with a role, organisation and party, or some
    The engineer Ida Holm said "w1".     with a description

A profile is the article's first word, which says whom a name means.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from types import SimpleNamespace

from bywhom.link.sightings import Group
from bywhom.pipeline import job, tasks, versions
from bywhom.records import (
    Analysis,
    Attested,
    Capacity,
    Chain,
    Description,
    Mention,
    Opinion,
    Span,
    Statement,
)
from bywhom.store.analyses import Findings

NAME = r"[A-Z]\w+ [A-Z]\w+"


def titles(text, name):
    return tuple(
        Description(Span(*m.span(1)), m[1]) for m in re.finditer(rf"The ([a-z]+) {name}", text)
    )


@dataclass
class ToyModels:
    margin: int = 0  # characters that it leaves off the start of each quotation
    misses: str | None = None  # it finds no quotation with this word
    linker: str = "name"  # what one person's mentions share: a surname, a name, or a profile too

    def install(self, monkeypatch):
        def digest(folder, parts=(), without=()):
            return "reader" if parts == ["read"] else repr(self)

        monkeypatch.setattr(tasks, "analyse_article", lambda _, article: self.analyse(article))
        monkeypatch.setattr(tasks, "link_blocks", lambda _, blocks: list(map(self.link, blocks)))
        monkeypatch.setattr(tasks, "namesakes_model", lambda _: SimpleNamespace(counts_hits=False))
        monkeypatch.setattr(job, "default_jobs", lambda: 1)
        monkeypatch.setattr(versions, "fingerprint", digest)
        return self

    def analyse(self, article):
        text = article.text
        chains = {name: n for n, name in enumerate(dict.fromkeys(re.findall(NAME, text)))}
        statements, opinions = [], []

        def state(found, source, start, kind, **more):
            name, content = found[source], Span(start, found.end())
            where = {"source": Span(*found.span(source)), "chain": chains[name]}
            statements.append(
                Statement((content,), kind, **where, speaker=name, confidence=0.7, **more)
            )
            return len(statements) - 1

        sentence = (
            rf'(?:({NAME}) reported )?({NAME}) (?:\(.*?\) )?(?:said ("[^"]*")|blamed ({NAME}))'
        )
        for found in re.finditer(sentence, text):
            report = state(found, 1, found.start(2), "indirect") if found[1] else None
            if found[4]:
                own = state(found, 2, found.start(4), "indirect", parent=report)
                holder, target = Span(*found.span(2)), Span(*found.span(4))
                words = Span(holder.end + 1, target.end)
                parties = chains[found[2]], chains[found[4]], found[4]
                opinions.append(
                    Opinion(holder, target, "negative", 0.9, words, *parties, own, report)
                )
            elif not self.misses or self.misses not in found[3]:
                state(found, 2, found.start(3) + self.margin, "direct", parent=report)
        for found in re.finditer(rf"({NAME}) resents ({NAME})", text):
            holder, target, words = (Span(*found.span(group)) for group in (1, 2, 0))
            parties = chains[found[1]], chains[found[2]], found[2]
            opinions.append(Opinion(holder, target, "negative", 0.9, words, *parties))
        analysis = Analysis(
            tuple(Span(*found.span()) for found in re.finditer(r"\S[^.]*\.?", text)),
            tuple(Mention(Span(*m.span()), chains[m[0]], "name") for m in re.finditer(NAME, text)),
            tuple(Chain("person", name, name, titles(text, name)) for name in chains),
            tuple(statements),
            tuple(opinions),
            tuple(
                Capacity(chains[m[1]], *(attested(m, part) for part in (2, 3, 4)))
                for m in re.finditer(rf"({NAME}) \((\w*)/([^/]*)/([^)]*)\)", text)
            ),
        )
        return Findings(analysis, b"", dict.fromkeys(chains.values(), text.split()[0].encode()))

    def link(self, block):
        # Asked to choose between people whom the user has divided, it looks closer.
        linker = "profile" if any(person.fixed for person in block.known) else self.linker

        def key(sighting):
            keys = {"surname": (), "name": (sighting.name,)}
            return keys.get(linker, (sighting.name, sighting.profile))

        members, known = defaultdict(list), {}
        for sighting in block.sightings:
            members[key(sighting)].append(sighting.place)
        for person in block.known:
            known.setdefault(key(person.exemplars[0]), (person.id,))
        firsts = [places[0] for places in members.values()]
        return block.key, [
            Group(
                known.get(key, ()),
                dict.fromkeys(places, 0.8),
                frozenset(places[:2]),
                next(((first, 0.3) for first in firsts if first != places[0]), None),
            )
            for key, places in members.items()
        ]


def attested(found, part):
    return Attested(found[part], Span(*found.span(part)), 0.8) if found[part] else None


def article(id, text, subject="town", **details):
    return {"id": id, "text": f"{subject} news. {text}", **details}


def said(archive, words):
    [statement] = [each for each in archive.said(kinds="all") if words in each.text]
    return statement


def blames(archive):
    rows = archive.opinions(kinds="all")
    return sorted(
        (row.holder, row.target, each.reported_by or "") for row in rows for each in row.evidence
    )
