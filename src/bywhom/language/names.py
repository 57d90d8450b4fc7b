"""People's names: taking one apart, and telling whether two forms can be one person."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

from bywhom.language.wordlists import WORDS_REMEMBERED, group_of, word_groups, word_set
from bywhom.wording import without_accents

Gender = Literal["he", "she"]
SameWord = Callable[[str, str], bool]

GENDERS: tuple[Gender, ...] = ("he", "she")
SUFFIXES = {"jr": "jr", "jnr": "jr", "junior": "jr", "sr": "sr", "snr": "sr", "senior": "sr"} | {
    numeral: numeral for numeral in ("ii", "iii", "iv")
}
DEGREES = frozenset({"phd", "md", "esq", "mp", "mep", "msp", "td", "qc", "kc", "obe", "mbe", "cbe"})
_SHORTEST_CLIPPING = 4  # "Chris" for Christopher, but not "Ann" for Annika
_NICKNAME = re.compile(r"""(?<=\s)["“‘'(]([^"”’'()]+)["”’')](?=\s)""")
_SMALL_WORDS = frozenset({"of", "for", "and", "the", "on", "in", "to"})
_POSSESSIVE = re.compile(r"\s?['’][sS]?$")
_INITIALS = re.compile(r"[B-DF-HJ-NP-TV-XZ]{2}|[A-Z]J")  # "JK", "AJ"
_IN_WAITING = re.compile(r"-(?:elect|designate)$")
_WORD = re.compile(r"[^\W\d_]+")
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'’‘ʼ`")
)


@dataclass(frozen=True, slots=True)
class PersonName:
    """A name in folded words. Nothing here says which word is the family name: in "Luo Wenhai"
    it is the first."""

    words: tuple[str, ...]  # given names, initials and surnames, split at hyphens
    particles: tuple[str, ...] = ()  # "van", "al"
    nickname: str | None = None  # as in: Margaret "Peggy" Lind
    suffix: str | None = None  # "jr", "sr", "ii", "iii" or "iv"
    titles: tuple[str, ...] = ()

    @property
    def last(self) -> str:
        return self.words[-1] if self.words else ""

    @property
    def given(self) -> tuple[str, ...]:
        """Every word but the last."""
        return self.words[:-1]

    @property
    def is_full(self) -> bool:
        return len(self.words) > 1

    @property
    def gender(self) -> Gender | None:
        """The pronoun that a title implies. A given name is never taken as evidence."""
        return next(filter(None, map(title_gender, self.titles)), None)


def fold(text: str) -> str:
    """Lower case, without accents or apostrophes: "Núñez" and "NUNEZ" fold alike."""
    return without_accents(text).casefold().translate(_PLAIN)


@cache
def _titles() -> dict[str, Gender | None]:
    groups = word_groups("titles")
    titles: dict[str, Gender | None] = dict.fromkeys(groups["address"] + groups["office"])
    titles.update(dict.fromkeys(groups["he"], "he"))
    titles.update(dict.fromkeys(groups["she"], "she"))
    return titles


@lru_cache(WORDS_REMEMBERED)
def bare(word: str) -> str:
    """A word as the lists hold it: folded, and without full stops."""
    return fold(word).replace(".", "")


@lru_cache(WORDS_REMEMBERED)
def is_title(word: str) -> bool:
    return _IN_WAITING.sub("", bare(word)) in _titles() or word.lower() in _titles()


def reigns(titles: Iterable[str]) -> bool:
    """Whether one of these folded titles is of someone who has no surname to go by."""
    return any(title in word_groups("titles")["reigning"] for title in titles)


def title_gender(word: str) -> Gender | None:
    return _titles().get(bare(word))


def spelled_out(word: str) -> str | None:
    """The title that a word is short for: "senator" for "Sen."."""
    return group_of("title_abbreviations").get(bare(word))


def is_particle(word: str) -> bool:
    return bare(word) in word_set("name_particles")


@lru_cache(WORDS_REMEMBERED)
def parse_name(text: str) -> PersonName:
    """Take apart a name as it is written: "Dr. Inés de la Cruz's", or "LIND, Maja"."""
    text = _POSSESSIVE.sub("", text.strip())
    quoted = _NICKNAME.search(text)
    pieces, suffix = _without_suffix(_NICKNAME.sub(" ", text))
    titles = []
    while len(pieces) > 1 and is_title(pieces[0]):  # the last word stays: "Mr. King"
        titles.append(bare(pieces.pop(0)))
    written = [word for piece in pieces for word in _split(piece)]
    # A capitalised first word is a given name (Ben Okafor, Al Lind), unless a title or a second
    # particle shows that the surname has begun (Mr. Van Dyke, De la Cruz).
    opens_surname = bool(titles) or not written or not written[0][0].isupper()
    opens_surname = opens_surname or (len(written) > 2 and is_particle(written[1]))
    opens_surname = opens_surname or bool(re.match(r"\w+-", pieces[0]))
    words, particles = [], []
    for at, word in enumerate(written):
        inside = at < len(written) - 1 and (at > 0 or opens_surname)
        is_initial = len(word) == 1 and word.isupper()
        if inside and not is_initial and is_particle(word):
            particles.append(fold(word))
        else:
            words.append(fold(word))
    nickname = fold(quoted[1]) if quoted else None
    return PersonName(tuple(words), tuple(particles), nickname, suffix, tuple(titles))


def _without_suffix(text: str) -> tuple[list[str], str | None]:
    """The name's pieces in speaking order, and its Jr. or Sr."""
    pieces, suffix = re.sub(r"\s*,\s*", ", ", text).split(), None
    while len(pieces) > 1 and ((end := bare(pieces[-1]).strip(",")) in SUFFIXES or end in DEGREES):
        if end in ("junior", "senior") and len(pieces) == 2 and is_title(pieces[0]):
            break
        suffix = SUFFIXES.get(end, suffix)
        pieces.pop()
    surname, _, given = " ".join(pieces).partition(",")
    return [*given.replace(",", " ").split(), *surname.split()], suffix


def _split(piece: str) -> list[str]:
    if _INITIALS.fullmatch(piece):
        return list(piece)
    return _WORD.findall(re.sub("['’‘ʼ`]", "", unicodedata.normalize("NFC", piece)))


@cache
def _formal_names() -> dict[str, frozenset[str]]:
    formal: dict[str, set[str]] = {}
    for name, familiar in word_groups("nicknames").items():
        for form in (name, *familiar):
            formal.setdefault(form, set()).add(name)
    return {form: frozenset(names) for form, names in formal.items()}


def formal_names(given: str) -> frozenset[str]:
    """The given names that a folded word can stand for, itself among them."""
    return _formal_names().get(given, frozenset()) | {given}


def same_given(a: str, b: str) -> bool:
    """Whether two folded given names can be one: equal, an initial, a nickname or a clipping."""
    short, long = sorted((a, b), key=len)
    if len(short) == 1 or short == long:
        return long.startswith(short)
    if not formal_names(a).isdisjoint(formal_names(b)):
        return True
    # A listed name is whole, so Daniel is not short for Danielle; nor is Paul for Paula.
    is_whole = short in word_groups("nicknames") or len(long) - len(short) < 3
    return len(short) >= _SHORTEST_CLIPPING and not is_whole and long.startswith(short)


def compatible(a: PersonName, b: PersonName, same_word: SameWord = str.__eq__) -> bool:
    """Whether two forms can name one person. `same_word` may allow for variant spellings.

    The relation is not transitive: "Lind" fits both "Maja Lind" and "Erik Lind".
    """
    if not (a.words and b.words) or _clash(a.suffix, b.suffix) or _clash(a.gender, b.gender):
        return False
    if "".join(a.particles + a.words) == "".join(b.particles + b.words):  # Jun-mok, Junmok
        return True
    a, b = _beside(a, b), _beside(b, a)
    short, long = sorted((a, b), key=lambda name: (len(name.words), name.words))
    if not short.is_full:
        return _is_part(short.last, long, same_word)
    if sorted(a.words) == sorted(b.words):  # the family name first or last
        return True
    if short.words[0] == long.nickname or long.words[0] == short.nickname:
        return same_word(short.last, long.last)
    return _abridges(short.words, long.words, same_word)


def _clash(a: str | None, b: str | None) -> bool:
    return bool(a and b and a != b)


def _is_part(word: str, name: PersonName, same_word: SameWord) -> bool:
    if word == name.nickname or any(same_word(word, own) for own in name.words):
        return True
    first = name.words[0]
    return min(len(word), len(first)) > 1 and name.is_full and same_given(word, first)


def _beside(name: PersonName, other: PersonName) -> PersonName:
    """By itself "Van Dyke" looks like a full name. Beside "Rita Van Dyke" it is a surname."""
    if name.is_full and name.words[0] in other.particles:
        return replace(name, words=name.words[1:])
    return name


def _abridges(short: Sequence[str], long: Sequence[str], same_word: SameWord) -> bool:
    """The short form keeps some of the long one's words, in order."""

    def fits(own: str, other: str) -> bool:
        return same_word(own, other) or same_given(own, other)

    if all(map(same_word, reversed(short), reversed(long))):  # López Obrador
        return True
    if len(short[-1]) == 1:  # "Maja L." is not enough to go on
        return False
    # Some people go by their middle name: F. Scott Lind is also Scott Lind.
    opens_with_initial = len(long) > len(short) and len(long[0]) == 1 < len(long[1])
    start = int(opens_with_initial and not fits(short[0], long[0]))
    if not fits(short[0], long[start]):
        return False
    rest = long[start + 1 :]
    end = next((at for at in reversed(range(len(rest))) if same_word(short[-1], rest[at])), None)
    if end is None:
        return False
    # Middle names may be left out, but those that both give must agree from the first:
    # George W. is not George H. W.
    own, others = short[1:-1], rest[:end]
    return all(map(fits, own, others)) or all(len(word) > 1 and word in others for word in own)


def normal_case(name: str) -> str:
    """Write "MAJA MCLIND III" as "Maja McLind III". A name with lower-case letters is kept."""
    if not name.isupper() or not re.search("[AEIOUY]|[^A-Z]", name):  # "JFK"
        return name
    cased = re.sub(r"\bMc(\w)", lambda match: "Mc" + match[1].upper(), name.title())
    return re.sub(r"\b(Ii|Iii|Iv)$", lambda match: match[0].upper(), cased)


def acronyms(words: Sequence[str]) -> set[str]:
    """With and without the small words: the Department of Justice is the DOJ."""
    spellings = words, [word for word in words if word not in _SMALL_WORDS]
    return {"".join(word[:1] for word in own) for own in spellings if len(own) > 1}
