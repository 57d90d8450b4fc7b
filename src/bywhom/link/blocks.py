"""Blocks: the names that could be variants of one another, which are linked together."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from bywhom.language.names import PersonName, parse_name
from bywhom.language.wordlists import word_groups

_PINYIN = (
    "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?"
    "(?:[iu]?ang?|iong|[eio]ng|[eiu]n|i?ao|u?ai|ei|ou|i[aeu]|u[aeio]|[aeiou])"
)
_KOREAN = "(?:[cst]h|hs|ts|[bdfghjklmnprstw])?[yw]?[aeiou]{1,3}(?:ng|[hklmnp])?"
_KANA = "(?:(?:[sc]h|ts|[kgnhbpmr]y|[kgsztdnhfbpmyrwj])?[aeiou]n?)"
# What the given names of each language look like, and whose family names may stand before them.
_GIVEN_NAMES = (
    (re.compile(f"{_PINYIN}(?: ?{_PINYIN})?"), ("chinese",)),
    (re.compile(f"{_KOREAN} {_KOREAN}"), ("korean", "chinese")),
    (re.compile(r"\w{1,6} \w{1,6}"), ("vietnamese",)),
    (re.compile(f"{_KANA}{{2,5}}"), ("japanese",)),
)
_CAPITALS_FIRST = re.compile(r"([^\W\d_]{3,}) (.+)")
_JOINED_PARTICLES = re.compile(r"^(?:al|el|de|di|da|du|la|le|van|von|der|bin)+(?=.{4})")

# Applied in order, these leave what the usual ways of writing a name in Latin letters agree on.
_RESPELLINGS = tuple(
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"^ma?c(?=.{3})", "M"),
        (r"ph", "f"),
        (r"t?sch|tch|sh|ch", "S"),  # Tchaikovsky, Chaikovsky
        (r"c(?=[eiy])|z", "s"),
        (r"ck|kh|[cq]|^gh?(?=a)", "k"),  # Qaddafi, Gaddafi
        (r"x", "ks"),
        (r"(?<=[dtg])h|(?<=[aeiou])h(?![aeiouy])", ""),
        (r"(?<=[oe])(?:ff|w)$", "v"),  # Romanoff, Romanov
        (r"^ye", "e"),
        (r"ee|ie|y|(?<=i)j$", "i"),
        (r"o[oue]?|ue", "u"),
        (r"ei", "ai"),
        (r"(.)\1+", r"\1"),
        (r"(?<=[^aeiu])ai$", "i"),  # Kelley, Kelly
    )
)
_USUAL_BEARER, _FEWEST_BEARERS = 0.9, 5  # a share, and a number, of a word's sightings
_FIRST_SYLLABLE = re.compile(r"[^aeiu]*[aeiu]*")
_INNER_VOWELS = re.compile(r"[aeiu]+(?=[^aeiu])")


def block_key(name: str) -> str:
    """Equal for all names that could be one person's: it is the family name, as it sounds."""
    family = family_last(name).last
    return spelling(_JOINED_PARTICLES.sub("", family)).lower() or name.casefold()


def blocks_of_lone_names(uses: Sequence[tuple[str, str, int]]) -> dict[str, str]:
    """From names, with their blocks and numbers of sightings, to the block of each lone word.

    "Maja" goes to the Linds if nearly all whose full names hold that word are Maja Lind.
    """
    lone = {name for name, *_ in uses if " " not in name}
    bearers: dict[str, Counter[str]] = defaultdict(Counter)
    for name, block, sightings in uses:
        if len(words := name.split()) > 1:
            for word in lone.intersection((words[0], words[-1])):
                bearers[word][block] += sightings
    blocks = {word: block_key(word) for word in lone}
    for word, counts in bearers.items():
        [(block, most)] = counts.most_common(1)
        if most >= max(_FEWEST_BEARERS, _USUAL_BEARER * counts.total()):
            blocks[word] = block
    return blocks


@lru_cache(maxsize=50_000)
def spelling(word: str) -> str:
    """Equal for two transliterations of a folded word, such as "mohammed" and "muhammad".

    The first and the last vowel are kept, since they tell Hassan from Hussein and Maria from Mario.
    """
    for pattern, plain in _RESPELLINGS:
        word = pattern.sub(plain, word)
    rest = _FIRST_SYLLABLE.sub("", word, count=1)
    return word.removesuffix(rest) + _INNER_VOWELS.sub("a", rest)


@lru_cache(maxsize=50_000)
def family_last(name: str) -> PersonName:
    """The name taken apart, with the family name moved to the end if it was written first."""
    parsed = parse_name(name)
    if not parsed.is_full:
        return parsed
    # A link's text run into the name: "Maja Lind Maja Lind". Li Li and A. A. Lind are as written.
    if len(parsed.words) > 2 and parsed.last in parsed.given[1:] and len(parsed.last) > 2:
        parsed = replace(parsed, words=parsed.words[: parsed.words.index(parsed.last, 1) + 1])
    first, *rest = parsed.words
    if _leads(first, rest) or _is_marked_by_capitals(name):
        return replace(parsed, words=(*rest, first))
    return parsed


def is_east_asian(name: PersonName) -> bool:
    """Whether a name in family-last order is one of those whose order varies."""
    return name.is_full and _fits(name.last, list(name.given))


def _leads(first: str, rest: list[str]) -> bool:
    # Either word of "Hao Zhang" can be a family name. The commoner is taken, in both orders.
    ranks = _ranks()
    swaps = len(rest) == 1 and _fits(rest[0], [first])
    return _fits(first, rest) and not (swaps and ranks[rest[0]] < ranks[first])


def _fits(family: str, given: list[str]) -> bool:
    lists = word_groups("family_first_names")
    return family in _ranks() and any(
        pattern.fullmatch(" ".join(given)) and any(family in lists[key] for key in languages)
        for pattern, languages in _GIVEN_NAMES
    )


def _is_marked_by_capitals(name: str) -> bool:
    """As in "LIND Maja". A word without vowels is initials: "JRR Lind"."""
    match = _CAPITALS_FIRST.fullmatch(name)
    if not match or not match[1].isupper() or not re.search("[AEIOUY]", match[1]):
        return False
    return match[2].istitle() and len(parse_name(name).words) == 2 == len(name.split())


@cache
def _ranks() -> dict[str, int]:
    names = [name for names in word_groups("family_first_names").values() for name in names]
    return {name: rank for rank, name in enumerate(names)}
