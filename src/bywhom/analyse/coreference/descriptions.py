"""The words and the head of a description: "former Mayor" Holm, Holm, "a coach from Aarhus"."""

from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.mentions.head_words import noun_kind
from bywhom.language.names import bare, is_title, spelled_out
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups
from bywhom.records import Description

_TITLE_TAGS = ("NN", "JJ", "HYPH", "CD")
_LONGEST_TITLE = 7  # tokens
LONGEST_TAIL = 9  # tokens after the head
_LONGEST_NAMED_TAIL = 14  # if it ends in a name, such as an employer's
# The parser takes these for verbs, and without them a title claims too much.
_STANDINGS = frozenset({"acting", "retired", "outgoing", "incoming", "ousted"})
_CIVIL_GENERALS = frozenset({
    "attorney", "secretary", "director", "inspector", "solicitor", "surgeon", "governor", "auditor",
})  # fmt: skip
CLOSERS = frozenset({",", ".", ";", ":", ")", "--", "—", "–"})


def _head_word(parse: Parse, token: int) -> str:
    """The noun that names the job: "attorney" in "Attorney General"."""
    if parse.lower[token] in ("general", "elect") and token >= 2:
        before = token - 2 if parse.words[token - 1] == "-" else token - 1
        if parse.lower[token] == "elect" or parse.lower[before] in _CIVIL_GENERALS:
            token = before
    short = bare(parse.words[token])
    return spelled_out(short) or (short if is_title(short) else bare(parse.lemmas[token]))


def titles_before(parse: Parse, name: range) -> list[str]:
    """The listed titles that stand directly before a name, as they are written."""
    start = name.start
    while start > 0 and is_title(parse.words[start - 1]):
        start -= 1
    return parse.words[start : name.start]


def title_description(parse: Parse, name: range) -> Description | None:
    """The job written before a name: "former Harbour master", "Secretary of State"."""
    stop = name.start
    limit = max(parse.paragraphs[parse.paragraph_of[stop]].start, stop - _LONGEST_TITLE - 4)
    while stop > limit and bare(parse.words[stop - 1]) in word_groups("titles")["address"]:
        stop -= 1
    if stop - 1 > limit and parse.words[stop - 1] == "." and spelled_out(parse.words[stop - 2]):
        stop -= 1
    head = _title_head(parse, range(limit, stop))
    if head is None:
        return None
    start = head
    while start > max(limit, head - _LONGEST_TITLE) and _modifies_title(parse, start - 1, name):
        start -= 1
    while parse.tags[start] == "HYPH" and start < head:
        start += 1
    start = min(start, _department_start(parse, head))
    if start > limit and parse.lower[start - 1] in _STANDINGS:
        start -= 1
    if start > limit and parse.lower[start - 1] == "former":
        start -= 1
    return Description(parse.span(range(start, stop)), _head_word(parse, head))


def _department_start(parse: Parse, title: int) -> int:
    """The parser takes "Ways and Means Committee Chairman" for two people."""
    start = title
    while start > max(title - _LONGEST_TITLE, 0) and parse.entity_labels[start - 1] == "ORG":
        start -= 1
    words = parse.words[start:title]
    is_department = "and" in words[1:-1] and all(w.istitle() or w == "and" for w in words)
    return start + (words[0] == "The") if is_department else title


def _title_head(parse: Parse, before: range) -> int | None:
    if not before:
        return None
    # Before a name, a listed title is a job whatever else the word means: "Justice Holm".
    is_listed = parse.tags[before[-1]] == "NNP" and is_title(parse.words[before[-1]])
    if is_listed or _is_job(parse, before[-1]):
        return before[-1]
    for token in reversed(before[1:]):  # "Secretary of Homeland Security"
        if parse.lower[token] in ("of", "for") and token < before[-1]:
            return token - 1 if _is_job(parse, token - 1) else None
        if not (parse.words[token].istitle() or parse.lower[token] in ("staff", "state", "the")):
            break
    return None


def _is_job(parse: Parse, token: int) -> bool:
    if parse.lower[token] == "elect" or spelled_out(parse.words[token]):
        return True
    if parse.tags[token] not in ("NN", "NNP") and not is_title(parse.words[token]):
        return False
    if parse.entity_labels[token] in ("GPE", "PERSON") and not is_title(parse.words[token]):
        return False
    return (
        parse.tags[token] not in ("JJ", "NNS", "NNPS")
        and noun_kind(parse.lemmas[token]) == "person"
    )


def _modifies_title(parse: Parse, token: int, name: range) -> bool:
    if parse.entity_labels[token] == "DATE" and parse.tags[token] != "CD":
        return False
    is_attached = token < parse.heads[token] < name.stop or parse.tags[token] == "HYPH"
    return is_attached and parse.tags[token].startswith(_TITLE_TAGS)


def noun_description(parse: Parse, nominal: Referent, name: range | None = None) -> Description:
    """A nominal with the phrases that complete it, short of the name that it describes."""
    head = nominal.head
    start = nominal.phrase.tokens.start
    if name and name.start < head:
        start = max(start, min(name.stop, head))
    return Description(
        parse.span(range(start, tail_end(parse, head, name))), _head_word(parse, head)
    )


def tail_end(parse: Parse, head: int, name: range | None = None) -> int:
    """Where the prepositional phrases after a noun end: "chairman of Brightcell|, who"."""
    stop = head + 1
    while stop < len(parse) and parse.deps[stop] == "prep" and head <= parse.heads[stop] < stop:
        end = parse.subtree(stop).stop
        breaks = (
            token
            for token in range(stop, end)
            if parse.words[token] in CLOSERS
            or parse.tags[token][0] == "W"
            or (name and token in name)
        )
        end = next(breaks, end)
        longest = _LONGEST_NAMED_TAIL if parse.pos[end - 1] == "PROPN" else LONGEST_TAIL
        is_short = stop < end <= head + longest
        if not is_short or parse.pos[end - 1] not in ("NOUN", "PROPN", "NUM"):
            break
        stop = end
    return stop
