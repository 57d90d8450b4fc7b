"""The two part-of-speech patterns of Fleischman, Hovy & Echihabi 2003.

A sentence is rewritten with one letter for each word, so that a pattern is a regular expression:

    P  proper noun                      N  common noun            J  adjective
    C  ... that is a dictionary word    n  ... for a person       G  -ing form
    T  ... that is a title ("Mayor")    s  plural noun            D  determiner
    A  form of address ("Mr.")          o  "of"                   I  other preposition
    X  suffix ("Jr.")                   v  particle ("van")       '  possessive, or "&"
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from bywhom.language import census, wordnet
from bywhom.language.names import SUFFIXES, bare, is_particle, is_title
from bywhom.language.wordlists import WORDS_REMEMBERED, group_of, word_groups

Pattern = Literal["noun", "apposition"]
PATTERNS: tuple[Pattern, ...] = ("noun", "apposition")

# A dictionary word opens only a name of two words: "Rand Okafor", but not "State Ida Holm".
_NAME = r"(?P<name>(?:P[PC]{0,3}|C)v{0,2}[PCT]X?)(?![PCTX])"
_EXPRESSIONS: dict[Pattern, re.Pattern[str]] = {
    # "Danish chess coach Ida Holm", "Secretary of State Ida Holm"
    "noun": re.compile(
        r"(?P<concept>[PCT]{0,6}G?J{0,3}[NnT]{0,3}(?:(?P<office>[nT])o[CN]{1,3}|(?P<head>[NnT])))"
        rf"A?{_NAME}"
    ),
    # "Ida Holm, a coach from Aarhus,"
    "apposition": re.compile(
        rf"{_NAME},(?P<concept>D?[JPCTNn']{{0,7}}(?P<head>[NnT])(?:[oI][oIDJPCTNns']{{1,14}})?)"
        r"(?=[,.])"
    ),
}
_TAG_LETTERS = {
    "NNS": "s", "JJ": "J", "JJR": "J", "JJS": "J", "VBG": "G", "DT": "D", "PRP$": "D", "IN": "I",
    "POS": "'", ".": ".",
}  # fmt: skip
_WORD_LETTERS = {"of": "o", ",": ",", "&": "'"}


class Match(NamedTuple):
    """A possible concept-instance pair. Its ranges index `words` and `tags`."""

    pattern: Pattern
    words: Sequence[str]
    tags: Sequence[str]
    name: range
    concept: range
    head: str  # the concept's main noun, in lower case and spelled out: "senator" for "Sen."


def find_matches(words: Sequence[str], tags: Sequence[str]) -> Iterator[Match]:
    """Both patterns' matches in a sentence. A name has at least two words."""
    units = _whole_words(words, tags)
    letters = "".join(_unit_letter(words, tags, unit) for unit in units)
    for pattern, expression in _EXPRESSIONS.items():
        for found in expression.finditer(letters):
            name, concept = (
                range(units[found.start(part)].start, units[found.end(part) - 1].stop)
                for part in ("name", "concept")
            )
            unit = units[found.start("head" if found["head"] else "office")]
            yield Match(pattern, words, tags, name, concept, _head(words, _main_word(words, unit)))


def _head(words: Sequence[str], at: int) -> str:
    head = bare(words[at])
    if head == "general" and at > 0:  # an attorney general is no soldier
        compound = f"{words[at - 1]} general"
        if wordnet.senses(compound) and not wordnet.can_be_a(compound, "military officer"):
            return bare(words[at - 1])
    if head.endswith("s") and is_title(head[:-1]):  # "Senators Ida Holm and ..."
        head = head[:-1]
    return group_of("title_abbreviations").get(head, head)


def _whole_words(words: Sequence[str], tags: Sequence[str]) -> list[range]:
    """The tokens of each word: spaCy splits "co-founder" in three and "Lt." in two."""
    units: list[range] = []
    for at, tag in enumerate(tags):
        if units and (
            "HYPH" in (tag, tags[at - 1])
            or (words[at] == "." and words[at - 1].lower() in group_of("title_abbreviations"))
        ):
            units[-1] = range(units[-1].start, at + 1)
        else:
            units.append(range(at, at + 1))
    return units


def _main_word(words: Sequence[str], unit: range) -> int:
    """The last part of "co-founder", but the first of "President-elect"."""
    return unit[0] if is_title(words[unit[0]]) and not is_title(words[unit[-1]]) else unit[-1]


def _unit_letter(words: Sequence[str], tags: Sequence[str], unit: range) -> str:
    main = _main_word(words, unit)
    if len(unit) > 1 and tags[unit[0]] == "NNP" == tags[main] and words[main].islower():
        return "P"  # "Park Min-seo"
    return _letter(words[main], tags[main])


@lru_cache(WORDS_REMEMBERED)
def _letter(word: str, tag: str) -> str:
    if word in _WORD_LETTERS:
        return _WORD_LETTERS[word]
    if tag in ("NNP", "NNPS", "FW") and word.islower() and is_particle(word):
        return "v"
    if tag in ("NNP", "NNPS") and word[0].isupper():
        return _proper_noun_letter(word)
    if tag in ("NN", "NNP"):
        return "n" if is_title(word) or wordnet.is_a(word, "person") else "N"
    return _TAG_LETTERS.get(tag, "-")


def _proper_noun_letter(word: str) -> str:
    if bare(word) in word_groups("titles")["address"]:
        return "A"
    if is_title(word):
        return "T"
    if bare(word) in SUFFIXES and not word.endswith("ior"):  # "Senior Adviser"
        return "X"
    if census.given_name_frequency(word) or not wordnet.is_common_noun(word):
        return "P"
    return "T" if wordnet.is_a(word, "person") else "C"
