"""Speakers given by layout: "HOLM: ..." in a transcript, and "Q: ... A: ..." in an interview."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from bywhom.analyse.statements.document import Document
from bywhom.analyse.token_records import Attribution
from bywhom.language.names import is_particle
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups
from bywhom.records import Span

# "HOLM:", "Sen. Ida Holm (D-Ohio):", "IDA HOLM, HOST:", "Q." and "A -"
_LABEL = re.compile(
    r"(?P<name>[^\W\d][\w.'’-]*(?: [\w.'’-]+){0,4})"
    r"(?:, [^:.\n\"“]{1,60}| ?\([^)\n]{1,40}\))?:\s"
    r"|(?P<letter>[QA])(?:\.| [-–—])\s"
)
_MOST_UNLABELLED = 12  # paragraphs in one turn


class _Label(NamedTuple):
    name: range
    tokens: range  # with the role and the colon
    key: str


def find_turns(doc: Document) -> list[Attribution]:
    parse = doc.parse
    labels = _speaker_labels(doc)
    guest = _interviewee(doc, labels[0].tokens.start) if labels else None
    turns = []
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        if not (content := _turn(parse, label, following)):
            continue
        source: range | None = range(label.name.start, label.tokens.stop - 1) or label.name
        head: int | None = label.name[-1]
        basis, chance = "the label of a turn in a transcript", 0.97
        if _listed("question", label.key) or _listed("answer", label.key):
            source, head, basis = None, None, "a turn in an interview"
            if guest and _listed("answer", label.key):
                source, chance = guest
                head, basis = source[-1], "the person interviewed"
        turn = Attribution(content, "direct", content, source, head, basis=basis)
        turns.append(replace(turn, likelihood=chance, is_exact=True))
    return turns


def _listed(group: str, key: str) -> bool:
    return key in word_groups("transcripts")[group]


def _speaker_labels(doc: Document) -> list[_Label]:
    """None unless they look like an exchange: a headline's "Holm: I will win" is not one."""
    parse = doc.parse
    labels = [label for start in _possible_starts(doc) if (label := _label_at(parse, start))]
    counts = Counter(label.key for label in labels)
    asks = any(_listed("question", key) for key in counts)
    people = {parse.lower[name[-1]] for name in doc.people}

    def is_speaker(label: _Label) -> bool:
        if _listed("answer", label.key):
            return asks
        known = label.key in people or _listed("question", label.key) or _listed("role", label.key)
        return known or counts[label.key] > 1

    labels = [label for label in labels if is_speaker(label)]
    if labels and labels[0].tokens.start == 0 and counts[labels[0].key] == 1:
        del labels[0]
    return labels if _is_exchange(parse, labels) else []


def _is_exchange(parse: Parse, labels: list[_Label]) -> bool:
    """A list of candidates and their results has labels too, but nobody in it says "I" or asks."""
    keys = {label.key for label in labels}
    if len(keys) < 2:
        return False
    if any(_listed("answer", key) for key in keys):
        return True
    turns = [parse.paragraphs[parse.paragraph_of[label.tokens.start]] for label in labels]
    personal = sum(any(_listed("personal", parse.lower[t]) for t in turn[:80]) for turn in turns)
    capitals = all(parse.words[label.name[-1]].isupper() for label in labels)
    announced = "transcript" in parse.lower[: labels[0].tokens.start]
    return announced or (4 * personal >= len(turns) and (capitals or len(keys) < len(labels)))


def _possible_starts(doc: Document) -> list[int]:
    """Starts of paragraphs, and capitals after a sentence, in case the line ends were lost."""
    parse = doc.parse
    starts = {p.start + (p.start in doc.opening_at) for p in parse.paragraphs}
    return [
        token
        for token, word in enumerate(parse.words)
        if token in starts or (word.isupper() and parse.words[token - 1] in ".?!")
    ]


def _label_at(parse: Parse, start: int) -> _Label | None:
    match = _LABEL.match(parse.text, parse.starts[start])
    if not match:
        return None
    name = parse.tokens(Span(*match.span("name" if match["name"] else "letter")))
    words = (match["name"] or match["letter"]).lower().split()
    capitalised = all(
        word[0].isupper() or is_particle(word) for word in (match["name"] or "A").split()
    )
    if not capitalised or any(_listed("heading", word) for word in words):
        return None
    return _Label(name, parse.tokens(Span(*match.span())), words[-1])


def _turn(parse: Parse, label: _Label, following: _Label | None) -> tuple[range, ...]:
    """Up to the next label. The last turn is one paragraph, since the article may resume."""
    start = label.tokens.stop
    if start == len(parse):
        return ()
    first = parse.paragraph_of[start]
    stop = parse.paragraphs[first].stop
    if following and parse.paragraph_of[following.tokens.start] - first <= _MOST_UNLABELLED:
        stop = following.tokens.start
    paragraphs = parse.paragraphs[first : parse.paragraph_of[stop - 1] + 1]
    runs = (range(max(start, p.start), min(stop, p.stop)) for p in paragraphs if p.start + 1 < stop)
    return tuple(run for run in runs if run and not _is_stage_direction(parse, run))


def _is_stage_direction(parse: Parse, run: range) -> bool:
    return parse.words[run[-1]] in ")]" and any(parse.words[t] in "([" for t in run[:2])


def _interviewee(doc: Document, first_label: int) -> tuple[range, float] | None:
    """The person whom the introduction presents, and how sure that is."""
    parse = doc.parse
    names = [name for name in doc.people if name.stop <= first_label]
    journalists = {parse.lower[name[-1]] for name in names if _is_journalist(parse, name)}
    names = [name for name in names if parse.lower[name[-1]] not in journalists]
    if not names:
        return None
    if guest := next((name for name in names if _is_interviewed(doc, name)), None):
        return guest, 0.9
    counts = Counter(parse.lower[name[-1]] for name in names)
    guest = max(names, key=lambda name: (counts[parse.lower[name[-1]]], -name.start))
    margin = counts[parse.lower[guest[-1]]] / counts.total()
    return guest, 0.4 + margin / 2


def _is_journalist(parse: Parse, name: range) -> bool:
    """As in "By Ida Holm", "our reporter Ida Holm" and "the Post's Ida Holm"."""
    before = parse.lower[name.start - 1] if name.start else ""
    return before in ("by", "'s") or _listed("role", before)


def _is_interviewed(doc: Document, name: range) -> bool:
    """As in "We spoke with Ida Holm", but not "She spoke with Sam Okafor"."""
    parse = doc.parse
    above = [token for token in parse.ancestors(parse.root(name))[:3] if token < name.start]
    verb = next((t for t in above if _listed("interview", parse.lemmas[t].lower())), None)
    if verb is None:
        return False
    subject = doc.subject(verb)
    if subject is None or parse.pos[subject] == "PRON":
        return subject is None or parse.lower[subject] in ("we", "i")
    return subject not in doc.person_at or _is_journalist(parse, doc.person_at[subject])
