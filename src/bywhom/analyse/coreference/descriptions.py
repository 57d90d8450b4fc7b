"""What the wording itself calls someone: "Mayor X", "X, a coach from Aarhus", "X is a nurse"."""

import re
from collections.abc import Iterator, Sequence

from bywhom.analyse.coreference.own_voice import COPULAS
from bywhom.analyse.coreference.referents import Referent, referent_at
from bywhom.analyse.mentions.head_words import noun_kind
from bywhom.language.names import bare, is_title, spelled_out
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups
from bywhom.records import Description

_TITLE_TAGS = ("NN", "JJ", "HYPH", "CD")
_LONGEST_TITLE = 7  # tokens
_LONGEST_TAIL = 9  # tokens after the head
_LONGEST_NAMED_TAIL = 14  # if it ends in a name, such as an employer's
# The parser takes these for verbs, and without them a title claims too much.
_STANDINGS = frozenset({"acting", "retired", "outgoing", "incoming", "ousted"})
_CIVIL_GENERALS = frozenset(
    {
        "attorney",
        "secretary",
        "director",
        "inspector",
        "solicitor",
        "surgeon",
        "governor",
        "auditor",
    }
)
_PREFIXES = frozenset({"anti", "ex", "pro", "non", "co", "vice", "neo"})
_PARTY_LETTER = re.compile(r"\b[A-Z]\.?-$")
_OPENERS = frozenset({",", "(", "--", "—", "–"})
_CLOSERS = frozenset({",", ".", ";", ":", ")", "--", "—", "–"})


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
    if start > 1 and parse.words[start - 1] == "." and len(parse.words[start - 2]) <= 4:
        start -= 1  # "Sen" "." "Holm"
    stop = start
    while start > 0 and is_title(parse.words[start - 1]):
        start -= 1
    return parse.words[start:stop]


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
    while stop < len(parse) and _completes(parse, stop, head):
        end = parse.subtree(stop).stop
        breaks = (
            token
            for token in range(stop, end)
            if parse.words[token] in _CLOSERS
            or parse.tags[token][0] == "W"
            or (name and token in name)
        )
        end = next(breaks, end)
        longest = _LONGEST_NAMED_TAIL if parse.pos[end - 1] == "PROPN" else _LONGEST_TAIL
        is_short = stop < end <= head + longest
        if not is_short or parse.pos[end - 1] not in ("NOUN", "PROPN", "NUM"):
            break
        stop = end
    return stop


def _completes(parse: Parse, preposition: int, head: int) -> bool:
    if parse.deps[preposition] != "prep":
        return False
    # In "a fellow at the Holm Institute" the parser often gives "at" to the verb.
    is_usual = preposition == head + 1 and parse.lower[preposition] in ("of", "at", "for")
    return head <= parse.heads[preposition] < preposition or (
        is_usual and parse.deps[head] == "appos"
    )


def find_appositions(
    parse: Parse, referents: Sequence[Referent]
) -> list[tuple[Referent, Referent]]:
    """Pairs that the grammar says are one: a thing, and the nominal that describes it."""
    at = referent_at(referents)
    starting: dict[int, list[Referent]] = {}
    for referent in referents:
        starting.setdefault(referent.phrase.tokens.start, []).append(referent)
    pairs: dict[Referent, Referent] = {}  # a nominal describes one thing
    for name in referents:
        if name.is_named_person:
            for nominal in _beside(parse, name, at, starting):
                pairs.setdefault(nominal, name)
    described = set(pairs.values())
    for referent in referents:
        for thing, nominal in _attached(parse, referent, at):
            is_settled = thing in described and parse.deps[nominal.head] not in ("attr", "conj")
            if _can_describe(nominal, thing) and not (
                is_settled and nominal.head > thing.head + 12
            ):
                pairs.setdefault(nominal, thing)
    for nominal, thing in list(pairs.items()):  # "X, a coach and former player"
        for child in parse.children[nominal.head]:
            other = at.get(child)
            if other and _is_second_role(parse, nominal, other) and other.head > thing.head:
                pairs.setdefault(other, thing)
    return [
        (thing, nominal)
        for nominal, thing in pairs.items()
        if not (_opens_clause(parse, nominal, thing) or _is_fragment(parse, nominal))
        and not _is_label_and_speech(parse, *sorted((nominal.head, thing.head)))
    ]


def _is_label_and_speech(parse: Parse, first: int, second: int) -> bool:
    """A host who says "IDA HOLM: Author of three books" is describing her guest."""
    return first < second and parse.words[first].isupper() and parse.words[first + 1] == ":"


def _is_fragment(parse: Parse, nominal: Referent) -> bool:
    """Half of a hyphenated word, or a party and a state: "the anti-", "R-Iowa"."""
    head = nominal.head
    start, end = parse.starts[head], parse.ends[head]
    is_party = bool(_PARTY_LETTER.search(parse.text, max(start - 3, 0), start))
    return is_party or (parse.lower[head] in _PREFIXES and parse.text.startswith("-", end))


def _opens_clause(parse: Parse, nominal: Referent, thing: Referent) -> bool:
    """In "After meeting Holm, the minister said", no comma closes "the minister"."""
    follows_comma = (
        parse.words[nominal.phrase.tokens.start - 1] == "," and thing.head < nominal.head
    )
    return follows_comma and parse.tags[nominal.head + 1 : nominal.head + 2] in (["VBD"], ["VBZ"])


def _is_role(referent: Referent) -> bool:
    return referent.is_nominal and referent.is_person


def _is_second_role(parse: Parse, first: Referent, other: Referent) -> bool:
    between = parse.words[first.head : other.head]
    is_bare = not any(parse.deps[c] == "poss" for c in parse.children[other.head])
    return parse.deps[other.head] == "conj" and _is_role(other) and is_bare and "," not in between


def _can_describe(nominal: Referent, thing: Referent) -> bool:
    if not nominal.is_nominal or nominal.is_plural != thing.is_plural:
        return False
    if thing.is_person:
        return nominal.phrase.personhood >= 0.25
    return nominal.phrase.kind != "person" and thing.is_name and not nominal.is_plural


def _beside(
    parse: Parse, name: Referent, at: dict[int, Referent], starting: dict[int, list[Referent]]
) -> Iterator[Referent]:
    """Roles next to a person's name. The parser attaches these wrongly too often to be trusted."""
    words, tokens = parse.words, name.phrase.tokens
    before = at.get(tokens.start - 1)
    if before and _is_role(before):  # "her lawyer Ida Holm"
        yield before
    after = tokens.stop
    if (
        after + 3 < len(parse)
        and words[after] == "," == words[after + 2]
        and words[after + 1].isdigit()
    ):
        after += 2
    is_closed = after >= len(parse) or words[after] in _CLOSERS
    if is_closed and tokens.start > 1 and words[tokens.start - 1] == ",":
        role = _role_ending(parse, tokens.start - 1, at)
        if role and not _follows_name(parse, role, at):  # "her lawyer, Ida Holm,"
            yield role
    if after < len(parse) and words[after] in _OPENERS:  # "Ida Holm, 58, a lawyer"
        for role in filter(_is_role, starting.get(after + 1, ())):
            if parse.deps[role.head] not in ("nsubj", "nsubjpass", "poss") and not _precedes_name(
                parse, role, at, name
            ):
                yield role


def _role_ending(parse: Parse, comma: int, at: dict[int, Referent]) -> Referent | None:
    """The role whose phrase runs up to the comma: "the head of the port,"."""
    for token in range(comma - 1, max(comma - _LONGEST_TAIL, -1), -1):
        role = at.get(token)
        if role and _is_role(role) and tail_end(parse, token) == comma:
            # In "As mayor, Holm, who" the name opens a clause of its own.
            opening = role.phrase.tokens.start - 1
            return (
                None if opening >= 0 and parse.words[opening] in ("As", "Like", "Unlike") else role
            )
    return None


def _follows_name(parse: Parse, role: Referent, at: dict[int, Referent]) -> bool:
    """In a list, "Holm, the mayor, Lind, the coach", a role belongs to the name before it."""
    comma = role.phrase.tokens.start - 1
    owner = at.get(comma - 1)
    is_kin = parse.tags[comma + 1] == "PRP$"
    return bool(owner and owner.is_named_person and parse.words[comma] == "," and not is_kin)


def _precedes_name(parse: Parse, role: Referent, at: dict[int, Referent], name: Referent) -> bool:
    """The role has a name of its own after it: "Holm, her lawyer Erik Lind and"."""
    following = at.get(role.head + 1)
    if parse.tags[role.phrase.tokens.start] == "PRP$" and parse.words[
        role.head + 1 : role.head + 2
    ] == [","]:
        following = at.get(role.head + 2)
    return bool(following and following is not name and following.is_named_person)


def _attached(
    parse: Parse, referent: Referent, at: dict[int, Referent]
) -> Iterator[tuple[Referent, Referent]]:
    """Appositions and predicates as the parser has them."""
    dep, governor = parse.deps[referent.head], parse.heads[referent.head]
    if dep == "appos" and (other := at.get(governor)) and other is not referent:
        if referent.head - governor > 2 * _LONGEST_TAIL:
            return
        if other.is_name:
            if not _precedes_name(parse, referent, at, other):
                yield other, referent
        elif referent.is_name and not _follows_name(parse, other, at):
            yield referent, other
    elif dep == "attr" and parse.lemmas[governor] in COPULAS:
        clause = {parse.deps[child]: child for child in parse.children[governor]}
        subject = at.get(clause.get("nsubj", -1))
        is_asserted = "neg" not in clause and parse.tags[clause.get("aux", governor)] != "MD"
        if subject and is_asserted and parse.lower[referent.phrase.tokens.start] != "no":
            if subject.is_person and not subject.is_nominal and _is_role(referent):
                yield subject, referent
            elif referent.is_named_person and _is_role(subject):
                yield referent, subject
