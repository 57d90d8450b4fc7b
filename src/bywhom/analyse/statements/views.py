"""Views that the parse shows plainly: Holm opposes the plan; Holm's opposition to the plan.

The models pass these by inside another statement, and often elsewhere, because corpora do.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import get_args

from bywhom.analyse.mentions import SUBJECTS
from bywhom.analyse.mentions.head_words import noun_kind, pronoun_class
from bywhom.analyse.statements.contents import with_whole_quotations
from bywhom.analyse.statements.cues import cue_span
from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.factuality import is_unreal
from bywhom.analyse.statements.kinds import with_content
from bywhom.analyse.statements.sources import source_span
from bywhom.analyse.token_records import Attribution
from bywhom.language.names import GENDERS
from bywhom.language.parse import FINITE
from bywhom.language.wordlists import word_groups
from bywhom.records import StatementKind

_LIKELIHOOD = 0.7
_GENERIC = frozenset(("any", "every", "people"))


def find_views(doc: Document, found: list[Attribution]) -> list[Attribution]:
    """Those in the article's own words that no statement has yet."""
    taken = {token for f in found for run in (f.cue or (), *f.content) for token in run}
    views = []
    for word in view_words(doc, range(len(doc.parse))):
        if doc.depths[word] or word in taken:
            continue
        view = view_at(doc, word, doc.passage_at(word))
        if view and taken.isdisjoint(view.content[0]):
            views.append(view)
            taken.update(view.content[0])
    return views


def view_words(doc: Document, tokens: range) -> list[int]:
    """Those that are listed as reporting a view."""
    lemmas, lower, listed = doc.parse.lemmas, doc.parse.lower, _listed()
    return [token for token in tokens if lower[token] in listed or lemmas[token].lower() in listed]


def view_at(doc: Document, word: int, within: range) -> Attribution | None:
    """The view that this word reports, if its holder and content both lie `within`."""
    parse = doc.parse
    views = _views(nouns=parse.pos[word] == "NOUN")
    kinds = views.get(parse.lemmas[word].lower()) or views.get(parse.lower[word])
    if not kinds:
        return None
    marker, top = next((c for c in _complements(doc, word) if c[0] in kinds), ("", None))
    verb = parse.heads[word] if parse.deps[word] == "acomp" else word  # "is proud of"
    holder = _holder(doc, verb)
    if top is None or holder is None or not _is_asserted(doc, verb, kinds[marker]):
        return None
    source, content = source_span(doc, holder, verb), complement_words(doc, word, top, within)
    if not content or not within.start <= source.start < source.stop <= verb <= word:
        return None
    start = cue_span(doc, verb, [source, content]).start
    cue = range(start, cue_span(doc, word, [source, content]).stop)
    said = Attribution(source=source, source_head=holder, cue=cue, cue_head=word)
    said = with_content(doc, replace(said, likelihood=_LIKELIHOOD), [content])
    return said if said.quoted else replace(said, kind=kinds[marker])


def _holder(doc: Document, word: int) -> int | None:
    parse = doc.parse
    holder = None
    if parse.pos[word] == "NOUN":
        holder = doc.child(word, "poss")
    elif parse.tags[word] in FINITE or doc.child(word, "aux") is not None:
        holder = doc.subject(word)
        if parse.tags[word - 1 : word + 1] == ["NNS", "VBP"]:  # "Holm signed a plan critics oppose"
            holder = word - 1
        if doc.child(word, "auxpass") is not None or parse.lower[word - 1] == "to":
            return None
    if holder is not None and parse.lower[holder] == "who" and parse.deps[word] == "relcl":
        holder = parse.heads[word]
    return holder if holder is not None and _can_hold_views(doc, holder) else None


def _can_hold_views(doc: Document, token: int) -> bool:
    """Not "the beam supports the roof", and not "every voter wants it", which is nobody's view."""
    parse = doc.parse
    if parse.lower[parse.subtree(token).start] in _GENERIC:
        return False
    if parse.pos[token] == "NOUN" and token not in doc.person_at:
        return noun_kind(parse.lemmas[token]) in ("person", "organisation")
    return parse.pos[token] in ("NOUN", "PROPN") or pronoun_class(parse.words[token]) in GENDERS


def _is_asserted(doc: Document, verb: int, kind: StatementKind) -> bool:
    """Not "might support", "no longer supports" or "does not think that Lind supports". But "does
    not believe" reports a belief, where "did not praise" reports no praise."""
    parse = doc.parse
    if is_unreal(doc, verb, may_be_negated=kind != "indirect") or parse.lower[verb - 1] == "longer":
        return False
    doubting = word_groups("unsaid")["doubting"]
    return not any(
        parse.lemmas[above] in doubting or doc.child(above, "neg") is not None
        for above in parse.ancestors(verb)
    )


def _complements(doc: Document, word: int) -> Iterator[tuple[str, int]]:
    """What leads to each, as the word list writes it, and its head."""
    parse = doc.parse
    for child in (child for child in parse.children[word] if child > word):
        dep = parse.deps[child]
        if dep == "dobj":
            yield "", child
        elif dep in ("ccomp", "xcomp", "acl"):
            yield "to" if doc.child(child, *SUBJECTS, "expl") is None else "that", child
        elif dep == "prep" and (noun := doc.child(child, "pobj", "pcomp")) is not None:
            yield parse.lower[child], noun


def complement_words(doc: Document, word: int, top: int, within: range) -> range:
    """The complement, with what completes it: "urged Holm to go", "blamed Holm for the delay"."""
    parse = doc.parse
    completions = [
        child
        for child in parse.children[word]
        if child > top
        and (parse.deps[child] in ("xcomp", "ccomp") or parse.lower[child] in ("of", "for", "as"))
    ]
    start = max(parse.subtree(top).start, word + 1)
    stop = min(parse.subtree(completions[0] if completions else top).stop, within.stop)
    content = doc.trim(with_whole_quotations(doc, range(start, stop), word))
    return content if word < content.start and content.stop <= within.stop else range(0)


@cache
def _listed() -> frozenset[str]:
    return frozenset((*_views(nouns=True), *_views(nouns=False)))


@cache
def _views(*, nouns: bool) -> dict[str, dict[str, StatementKind]]:
    """The kind of statement, by lemma and then by what leads to the content."""
    groups = word_groups("views")
    views: dict[str, dict[str, StatementKind]] = {}
    for kind in get_args(StatementKind):
        for entry in groups.get(f"{kind} noun" if nouns else kind, ()):
            lemma, _, marker = entry.partition(" ")
            views.setdefault(lemma, {})[marker] = kind
    return views
