"""Which person a sentence is about, for quotations that have no speech verb."""

from bywhom.analyse.mentions.words import is_ordinary_word, noun_kind
from bywhom.analyse.statements.doubts import is_byline
from bywhom.analyse.statements.reading import FINITE, SUBJECTS, Reading
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_set

_LONGEST_SIGNATURE = 16


def is_person(parse: Parse, token: int) -> bool:
    if parse.pos[token] == "PRON":
        return parse.lower[token] in ("he", "she", "his", "her", "him")
    if parse.pos[token] == "NOUN" and noun_kind(parse.lemmas[token]) == "person":
        return True
    label = parse.entity_labels[token]
    # The entity recogniser takes many unfamiliar surnames for firms or places.
    unfamiliar = parse.pos[token] == "PROPN" and not is_ordinary_word(parse.lower[token])
    return label == "PERSON" or (unfamiliar and label != "DATE")


def person_in_focus(reading: Reading, passage: range) -> tuple[int, float] | None:
    """The head of the person whom the passage puts on stage, and how likely they are to speak."""
    parse = reading.parse
    if is_byline(reading, passage) or parse.words[passage.start] == "(":
        return None
    unquoted = [token for token in passage if not reading.depths[token]]
    subjects = [token for token in unquoted if parse.deps[token] in SUBJECTS]
    main = [t for t in subjects if parse.deps[parse.heads[t]] == "ROOT"] or subjects[:1]
    for subject in main[::-1]:
        if is_person(parse, subject):
            return subject, 0.85
        owner = reading.child(subject, "poss")
        if owner is not None and is_person(parse, owner):  # "Holm's verdict was blunt."
            is_group = noun_kind(parse.lemmas[subject]) == "organisation"
            return (subject if is_group else owner), 0.8
        if (author := _author(reading, subject)) is not None:
            return author, 0.8
    named = [t for t in unquoted if parse.entity_labels[t] == "PERSON" and _ends_name(parse, t)]
    if parse.lower[passage.start] in ("for", "to"):  # "For Ida Holm, the issue is simple."
        comma = next((token for token in passage[2:10] if parse.words[token] == ","), None)
        if comma is not None and is_person(parse, comma - 1):
            return comma - 1, 0.8
    if len(named) == 1 and parse.deps[named[0]] not in ("poss", "compound"):
        return named[0], 0.5
    return None


def _author(reading: Reading, noun: int) -> int | None:
    """The person in "the message from coach Ida Holm"."""
    parse = reading.parse
    link = reading.child(noun, "prep")
    if link is None or parse.lemmas[noun] not in word_set("utterances"):
        return None
    author = reading.child(link, "pobj") if parse.lower[link] in ("from", "of", "by") else None
    return author if author is not None and is_person(parse, author) else None


def signature(reading: Reading, passage: range) -> int | None:
    """The last word of the name in a line such as "— Ida Holm, harbour master"."""
    parse = reading.parse
    if len(passage) > _LONGEST_SIGNATURE or any(parse.tags[t] in FINITE for t in passage):
        return None
    ends = (t for t in passage if parse.entity_labels[t] == "PERSON" and _ends_name(parse, t))
    return next(ends, None)


def _ends_name(parse: Parse, token: int) -> bool:
    return token + 1 == len(parse) or parse.entity_labels[token + 1] != "PERSON"
