"""Which words are names, and whose or what's. This is decided here, once, and nowhere else."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.mentions.head_words import countries
from bywhom.analyse.token_records import Phrase
from bywhom.language.census import given_name_frequency, is_given_name, surname_frequency
from bywhom.language.encoder import encode
from bywhom.language.encoding import NAME_KINDS
from bywhom.language.names import DEGREES, SUFFIXES, bare, is_particle, is_title
from bywhom.language.parse import Parse, once_per_parse
from bywhom.language.wordnet import is_common_noun
from bywhom.records import EntityKind

Chances = NDArray[np.float32]

_LONGEST = 12  # tokens
_INITIAL = re.compile(r"[A-Z]\.")
_WORD = re.compile(r"[^\W_][^@]*")  # an address is no part of a name
_TICKER = re.compile(r" ?(?:<[A-Z]{1,6}(?:\.[A-Z]{1,2})?>|\((?i:NYSE|NASDAQ|AMEX|LSE|TSX) ?:)")
_ABBREVIATION = re.compile(r"[A-Z][a-z]{2,4}\. ")  # of a title: "Del. Ida Holm"
_PARTY_TAG = re.compile(r"[DRI][-–][A-Z]")  # "Ida Holm D-Ga."
_MAY_OPEN = 0.1  # the chance that a word opens a name, above which the census is asked
_UNBACKED = 2.0  # the power to which the chance of a lone word is raised
_LISTED_NAME = 100  # times the odds that it is a person's
_OWN_SAY = 0.25  # of a name's own sentence, against all of its uses in the article


@once_per_parse
def find_names(parse: Parse) -> list[Phrase]:
    """In text order. None overlaps another."""
    tags = _with_known_names(parse, encode(parse).names)
    kinds = tags[:, 1::2] + tags[:, 2::2]
    spans = [
        _without_run_on(parse, name) if kinds[name[-1], 0] > 0.5 else name
        for run in _mended(parse, _runs(parse, tags), kinds)
        if (name := _trimmed(parse, run))
    ]
    own = [_own_chances(parse, span, kinds) for span in spans]
    return [
        Phrase(span, parse.root(span), "name", _kind(chances), float(chances[0]))
        for span, chances in zip(spans, _voted(parse, spans, own), strict=True)
    ]


def _with_known_names(parse: Parse, tags: Chances) -> Chances:
    """A word is read as it is elsewhere, if it is surely in a person's name there, and here is
    either in capitals ("HOLM WARNS") or a proper noun that was passed over."""
    words = parse.words
    sure = [t for t in np.flatnonzero(tags[:, 1:3].sum(1) > 0.9).tolist() if len(words[t]) > 2]
    loud = {words[token].upper(): token for token in sure if tags[token, 2] > 0.9}
    known = {words[token]: token for token in sure}
    rows = list(map(loud.get, words, range(len(words))))
    for token in np.flatnonzero(tags[rows, 0] > 0.5).tolist():
        if parse.pos[token] == "PROPN" and not is_title(words[token]):
            rows[token] = known.get(words[token], token)
    return tags[rows]


def _own_chances(parse: Parse, span: range, kinds: Chances) -> Chances:
    if _TICKER.match(parse.text, parse.ends[span[-1]]):
        return np.array([kind == "organisation" for kind in NAME_KINDS], np.float32)
    own = kinds[span.start : span.stop].sum(0)
    if _is_listed_name(parse, span):
        own[0] *= _LISTED_NAME
    return own / own.sum()


def _is_listed_name(parse: Parse, span: range) -> bool:
    """A usual name, by the census, in a byline or a list, where there is nothing else to go by."""
    if any(word.islower() for word in parse.words[max(span.start - 1, 0) : span.stop + 1]):
        return False
    words = parse.words[span.start : span.stop]
    given, *rest = [word for word in words if not _INITIAL.fullmatch(word)] or [""]
    return is_given_name(given) and len(rest) == 1 and surname_frequency(rest[0]) > 0


def _kind(chances: Chances) -> EntityKind:
    """A person only if that is likelier than all the rest together."""
    return "person" if chances[0] > 0.5 else NAME_KINDS[1 + int(chances[1:].argmax())]


def _runs(parse: Parse, tags: Chances) -> Iterator[range]:
    inside = (tags[:, 0] < 0.5).tolist()
    continues = (tags[:, 2::2].sum(1) > tags[:, 1::2].sum(1)).tolist()
    for paragraph in parse.paragraphs:
        start = None
        for token in paragraph:
            if start is not None and not (
                inside[token]
                and continues[token]
                and token - start < _LONGEST
                and not (tags[token, 1] > _MAY_OPEN and _is_next_in_list(parse, start, token))
            ):
                yield range(start, token)
                start = None
            if start is None and inside[token]:
                start = token
        if start is not None:
            yield range(start, paragraph.stop)


def _is_next_in_list(parse: Parse, start: int, token: int) -> bool:
    """The "Erik" of "Laura Holm Erik Lind"."""
    goes_on = "".join(parse.words[token + 1 : token + 2]).istitle()
    return (
        goes_on
        and is_given_name(parse.words[token])
        and _is_listed_name(parse, range(start, token))
    )


def _mended(parse: Parse, runs: Iterable[range], kinds: Chances) -> list[range]:
    """Join the pieces of a person's name across an initial, a particle, a nickname or a comma."""
    joined: list[range] = []
    for run in runs:
        before = parse.word_before(run.start)
        if parse.words[run.start].islower() and before.istitle() and not is_title(before):
            is_free = not (joined and run.start - 1 in joined[-1])  # the "Inés" of "de la Peña"
            run = range(run.start - (is_free and parse.pos[run.start - 1] == "PROPN"), run.stop)
        if (
            joined
            and _is_one(parse, last := joined[-1], run)
            and kinds[[*last, *run], 0].max() > 0.5
        ):
            run = range(joined.pop().start, run.stop)
        joined.append(run)
    return joined


def _is_one(parse: Parse, first: range, second: range) -> bool:
    if second.stop - first.start > _LONGEST or second.start - first.stop > 3:
        return False
    if parse.paragraph_of[first.start] != parse.paragraph_of[second.start]:
        return False
    between = parse.words[first.stop : second.start]
    last, following = parse.words[first[-1]], parse.words[second.start]
    if between == [","] and len(first) == 1 and not given_name_frequency(last):  # Holm, Ida M.
        ends_in_initial = len(bare(parse.words[second[-1]])) == 1 < len(second)
        return ends_in_initial and given_name_frequency(following) > 0
    if all(word.islower() and is_particle(word) for word in between):
        goes_on = following.islower() and is_particle(following)
        return bool(between or goes_on or is_particle(last) or _INITIAL.fullmatch(last))
    nickname = [*between, following, *parse.words[second.start + 1 : second.start + 2]][:3]
    return nickname[0::2] in (['"', '"'], ["'", "'"]) and len(second) + len(between) > 3


def _trimmed(parse: Parse, run: range) -> range | None:
    """Without punctuation, a "Del." or an "MP". A name has a capital, and is more than a "Jr."."""
    words = [token for token in run if _WORD.fullmatch(parse.words[token])]
    if tagged := [t for t in words[2:] if _PARTY_TAG.match(parse.text, parse.starts[t])]:
        del words[words.index(tagged[0]) :]
    if len(words) > 2 and _ABBREVIATION.fullmatch(
        parse.text, parse.starts[words[0]], parse.starts[words[1]]
    ):
        del words[0]
    while len(words) > 2 and bare(last := parse.words[words[-1]]) in DEGREES and not last.istitle():
        words.pop()
    if all(parse.words[t].islower() or bare(parse.words[t]) in SUFFIXES for t in words):
        return None
    return range(words[0], words[-1] + 1)


def _without_run_on(parse: Parse, name: range) -> range:
    """Headings and lists set nothing between a name and the next word: "Ida Holm Biography"."""
    following = [word for word in parse.words[name.stop : name.stop + 2] if word != ","]
    is_in_prose = bool(following) and following[0].islower()  # "Ida Holm Sari, who"
    if is_in_prose or not given_name_frequency(parse.words[name.start]):
        return name
    for last in name[1:-1]:
        word, rest = parse.words[last], parse.lower[last + 1 : name.stop]
        is_surname = len(bare(word)) > 1 and surname_frequency(word) > given_name_frequency(word)
        if is_surname and all(map(_is_plain_word, rest)):
            return range(name.start, last + 1)
    return name


def _is_plain_word(word: str) -> bool:
    if not word.isalpha() or len(word) < 4 or bare(word) in SUFFIXES or surname_frequency(word):
        return False
    return word.endswith("ing") or is_common_noun(word) or is_common_noun(word.removesuffix("s"))


def _is_full(words: Sequence[str]) -> bool:
    """Not a surname alone, as "Le Guin" would be if it were not "Le Monde"."""
    is_surname = len(words) == 2 and is_particle(words[0]) and not given_name_frequency(words[0])
    return len(words) > 1 and not is_surname


def _voted(parse: Parse, spans: Sequence[range], own: Sequence[Chances]) -> Iterator[Chances]:
    """ "Holm" is judged with every other "Holm", and with "Ida Holm" if that is a person."""
    keys = [tuple(parse.lower[span.start : span.stop]) for span in spans]
    uses: dict[tuple[str, ...], list[Chances]] = defaultdict(list)
    for key, chances in zip(keys, own, strict=True):
        uses[key].append(chances)
        if len(key) > 1 and chances[0] > 0.5:
            for word in key:
                uses[word,].append(chances)
    backed = {
        word
        for span, key in zip(spans, keys, strict=True)
        if _is_full(key) or is_title(parse.word_before(span.start))
        for word in key
    }
    usual = {key: found[0] if len(found) == 1 else np.mean(found, 0) for key, found in uses.items()}
    for key, chances in zip(keys, own, strict=True):
        voted = _OWN_SAY * chances + (1 - _OWN_SAY) * usual[key]
        if key[-1] not in backed:  # news gives people a full name or a title
            is_place = key[0] in countries() or f"*{key[0]}" in countries()
            voted[0] = min(voted[0], 0.5) if is_place or len(key) > 1 else voted[0] ** _UNBACKED
        yield voted
