"""Nouns that the grammar says are someone: "Holm, a coach", "Holm is a nurse"."""

from collections.abc import Iterator, Sequence

from bywhom.analyse.coreference.descriptions import CLOSERS, LONGEST_TAIL, tail_end
from bywhom.analyse.coreference.own_voice import COPULAS
from bywhom.analyse.coreference.referents import Referent, referent_at
from bywhom.language.parse import Parse

_OPENERS = frozenset({",", "(", "--", "—", "–"})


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
    for referent in referents:
        for thing, nominal in _attached(parse, referent, at):
            if _can_describe(nominal, thing):
                pairs.setdefault(nominal, thing)
    for nominal, thing in list(pairs.items()):  # "X, a coach and former player"
        for child in parse.children[nominal.head]:
            other = at.get(child)
            if other and _is_second_role(parse, nominal, other) and other.head > thing.head:
                pairs.setdefault(other, thing)
    return [
        (thing, nominal)
        for nominal, thing in pairs.items()
        if not _opens_clause(parse, nominal, thing)
        and not parse.text.startswith("ex-", parse.starts[nominal.head])  # half a word
        and not _is_label_and_speech(parse, *sorted((nominal.head, thing.head)))
    ]


def _is_label_and_speech(parse: Parse, first: int, second: int) -> bool:
    """A host who says "IDA HOLM: Author of three books" is describing her guest."""
    return first < second and parse.words[first].isupper() and parse.words[first + 1] == ":"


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
    is_closed = after >= len(parse) or words[after] in CLOSERS
    if is_closed and tokens.start > 1 and words[tokens.start - 1] == ",":
        role = _role_ending(parse, tokens.start - 1, at)
        if role:  # "her lawyer, Ida Holm,"
            yield role
    if after < len(parse) and words[after] in _OPENERS:  # "Ida Holm, a lawyer"
        for role in filter(_is_role, starting.get(after + 1, ())):
            if parse.deps[role.head] not in ("nsubj", "nsubjpass", "poss") and not _precedes_name(
                parse, role, at, name
            ):
                yield role


def _role_ending(parse: Parse, comma: int, at: dict[int, Referent]) -> Referent | None:
    """The role whose phrase runs up to the comma: "the head of the port,"."""
    for token in range(comma - 1, max(comma - LONGEST_TAIL, -1), -1):
        role = at.get(token)
        if role and _is_role(role) and tail_end(parse, token) == comma:
            return role
    return None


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
        if referent.head - governor > 2 * LONGEST_TAIL:
            return
        if other.is_name:
            if not _precedes_name(parse, referent, at, other):
                yield other, referent
        elif referent.is_name:
            yield referent, other
    elif dep == "attr" and parse.lemmas[governor] in COPULAS:
        clause = {parse.deps[child]: child for child in parse.children[governor]}
        subject = at.get(clause.get("nsubj", -1))
        is_asserted = "neg" not in clause and parse.tags[clause.get("aux", governor)] != "MD"
        is_described = subject and subject.is_person and not subject.is_nominal
        is_role = _is_role(referent) and parse.lower[referent.phrase.tokens.start] != "no"
        if subject and is_described and is_asserted and is_role:
            yield subject, referent
