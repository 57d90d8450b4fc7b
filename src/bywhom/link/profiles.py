"""What an article says of each person in it, packed to be kept in the archive.

A profile holds words and no weights, so it stays good for any later model.
"""

import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple

from bywhom.errors import ArchiveError
from bywhom.filters import SPEECH
from bywhom.language.names import PersonName, fold, parse_name, title_gender
from bywhom.language.parse import FINITE, Parse
from bywhom.language.wordlists import WORDS_REMEMBERED
from bywhom.link.ages import birth_year
from bywhom.records import CAPACITY_FIELDS, Analysis, Article, Chain, Mention

VERSION = 3

MOST_WORDS, MOST_NAMES = 320, 60  # of an article
MOST_NEAR_WORDS, _MOST_NEAR_NAMES, _MOST_DESCRIPTIONS = 50, 10, 5  # of a person
_MOST_MENTIONS = 30
_REACH = 30  # tokens on each side of a mention
_LONGEST_NAME, _LONGEST_DESCRIPTION = 5, 14  # tokens
_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "VERB", "X", "NUM"})
_NAMED = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "EVENT", "WORK_OF_ART", "PRODUCT"})
_FAMILY = frozenset({"family", "brothers", "sisters", "clan", "dynasty"})
_TERM = re.compile(r"[^\W\d_]{2,24}|(?<!\d)(?:1[6-9]|20)\d\d(?!\d)")
_PLURAL = re.compile(r"(?<=\w\w[^sui])s$")


class Context(NamedTuple):
    """An article as a whole."""

    words: dict[str, int]  # the most frequent terms, with their counts
    names: list[str]  # people, organisations and places, the most frequent first
    length: int  # in tokens
    prose: int  # the percentage of tokens that are in whole sentences, not in lists or headings
    outlet: str  # no shipped feature reads it, but a later one could not recover it


class Profile(NamedTuple):
    """One person in an article."""

    words: list[str]  # the terms around their mentions, the closest first
    names: list[str]  # likewise
    descriptions: list[str]
    heads: list[str]  # of each description
    sentence: list[str]  # the terms of the sentence with the first description, or first mention
    mentions: int
    gender: str  # "he" or "she", by the text's pronouns and titles; or empty
    born: int | None
    not_suffix: str  # "jr" if a Jr. of the same name is someone else in this article
    tentative: bool = False  # see `Chain.tentative`; version 1 lacks it
    # Versions 1 and 2 lack the rest.
    role: str = ""
    organisation: str = ""
    party: str = ""
    speaks: bool | None = None
    personhood: int = 100  # the percentage chance that the name is one person's


def describe(article: Article, parse: Parse, analysis: Analysis) -> tuple[bytes, dict[int, bytes]]:
    """The article's packed context, and a packed profile for each chain that has a name."""
    page = _Page(parse)
    mentions: dict[int, list[Mention]] = defaultdict(list)
    for mention in analysis.mentions:
        mentions[mention.chain].append(mention)
    named = {at: chain for at, chain in enumerate(analysis.chains) if chain.name}
    suffixes = _suffixes(chain.name or "" for chain in named.values())
    capacities = {capacity.chain: capacity for capacity in analysis.capacities}
    speech = (s for s in analysis.statements if s.kind in SPEECH and s.parent is None)
    speakers = {statement.chain for statement in speech if statement.speaker}
    profiles = {}
    for at, chain in named.items():
        profile = page.profile(chain, mentions[at], article.date, suffixes)
        attested = {field: getattr(capacities.get(at), field, None) for field in CAPACITY_FIELDS}
        values: dict[str, Any] = {field: each.value for field, each in attested.items() if each}
        profiles[at] = pack(profile._replace(speaks=at in speakers, **values))
    return pack(page.context(article)), profiles


def terms(text: str) -> list[str]:
    """The words and years in a text, folded and without a plural ending. It needs no parse."""
    return [term for word in text.split() for term in _terms_of_word(word)]


@lru_cache(WORDS_REMEMBERED)
def _terms_of_word(word: str) -> tuple[str, ...]:
    return tuple(_PLURAL.sub("", term) for term in _TERM.findall(fold(word)))


def pack(record: Context | Profile) -> bytes:
    fields: list[Any] = list(record)
    if isinstance(record, Context):  # most counts are 1 or 2, so terms are listed under each
        by_count = defaultdict(list)
        for term, count in sorted(record.words.items()):
            by_count[count].append(term)
        fields[0] = [(count, " ".join(words)) for count, words in sorted(by_count.items())]
    text = json.dumps(fields, separators=(",", ":"))
    return bytes([VERSION]) + zlib.compress(text.encode(), wbits=-15)


def unpack_context(packed: bytes) -> Context:
    by_count, *rest = _fields(packed)
    return Context({term: count for count, words in by_count for term in words.split()}, *rest)


def unpack_profile(packed: bytes) -> Profile:
    return Profile(*_fields(packed))


def _fields(packed: bytes) -> list[Any]:
    if packed[:1] > bytes([VERSION]):
        raise ArchiveError("A later bywhom wrote this archive's profiles. Upgrade bywhom.")
    try:
        return json.loads(zlib.decompress(packed[1:], wbits=-15))
    except (zlib.error, ValueError) as error:
        raise ArchiveError(
            f"A profile in the archive is damaged ({error}). Mend it with: bywhom reanalyse ARCHIVE"
        ) from error


class _Page:
    """A parse, with the terms and the name at each token."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.terms = [
            _terms_of_word(word) if pos in _CONTENT else ()
            for word, pos in zip(parse.words, parse.pos, strict=True)
        ]
        self.names: list[tuple[str, ...]] = [()] * len(parse)
        for tokens, label in parse.entities:
            if label in _NAMED and len(tokens) <= _LONGEST_NAME:
                name = re.sub(r"^[Tt]he |\s?['’]s?$", "", parse.wording(tokens))
                self.names[tokens.start] = (name,)

    def context(self, article: Article) -> Context:
        parse = self.parse
        words = Counter(term for found in self.terms for term in found)
        names = Counter(name for found in self.names for name in found)
        prose = sum(len(sentence) for sentence in parse.sentences if self._is_whole(sentence))
        return Context(
            words=dict(words.most_common(MOST_WORDS)),
            names=[name for name, _ in names.most_common(MOST_NAMES)],
            length=len(parse),
            prose=100 * prose // max(len(parse), 1),
            outlet=article.outlet or "",
        )

    def profile(
        self,
        chain: Chain,
        mentions: Sequence[Mention],
        date: str | None,
        suffixes: dict[tuple[str, ...], str],
    ) -> Profile:
        parse = self.parse
        spans = [parse.tokens(mention.span) for mention in mentions[:_MOST_MENTIONS]]
        spans = [tokens for tokens in spans if tokens]
        described = [(parse.tokens(d.span), d.head) for d in chain.descriptions]
        heads = {parse.wording(at[:_LONGEST_DESCRIPTION]): head for at, head in described if at}
        closeness = self._closeness(spans)
        name = parse_name(chain.name or "")
        chances = [mention.personhood for mention in mentions if mention.personhood]
        return Profile(
            words=_closest(self.terms, closeness, MOST_NEAR_WORDS),
            names=_closest(self.names, closeness, _MOST_NEAR_NAMES),
            descriptions=list(heads)[:_MOST_DESCRIPTIONS],
            heads=list(heads.values())[:_MOST_DESCRIPTIONS],
            sentence=self._first_sentence([at for at, _ in described if at] + spans),
            mentions=len(mentions),
            gender=chain.pronoun or self._gender_by_title(spans),
            born=birth_year(parse, spans, [at for at, _ in described if at], date),
            not_suffix="" if name.suffix or chain.tentative else suffixes.get(_ends(name), ""),
            tentative=chain.tentative,
            personhood=0 if self._is_family(name, spans) else round(100 * fmean(chances or [1])),
        )

    def _is_family(self, name: PersonName, spans: Sequence[range]) -> bool:
        """As in "the Linds" and "the Lind brothers"."""
        words = self.parse.lower
        return not name.is_full and all(
            (name.last.endswith("s") and words[at.start - 1] == "the" and self._is_head(at))
            or not _FAMILY.isdisjoint(words[at.stop : at.stop + 1])
            for at in spans
        )

    def _is_head(self, tokens: range) -> bool:
        """Unlike the name in "the Adams campaign"."""
        return self.parse.deps[tokens[-1]] not in ("compound", "nmod", "amod")

    def _is_whole(self, sentence: range) -> bool:
        tags = self.parse.tags[sentence.start : sentence.stop]
        return not FINITE.isdisjoint(tags) and "." in tags[-2:]

    def _closeness(self, spans: Sequence[range]) -> dict[int, float]:
        """For each token near the mentions, a score that falls with distance and at each break."""
        parse = self.parse
        closeness: dict[int, float] = {}
        for span in spans:
            sentence = parse.sentences[parse.sentence_of[span.start]]
            for token in range(max(span.start - _REACH, 0), min(span.stop + _REACH, len(parse))):
                distance = max(span.start - token, token - span.stop + 1)
                score = 1 / (5 + distance + 15 * (token not in sentence)) if distance > 0 else 0
                closeness[token] = max(closeness.get(token, 0), score)
        return closeness

    def _first_sentence(self, spans: Sequence[range]) -> list[str]:
        if not spans:
            return []
        at = spans[0].start
        sentence = self.parse.sentences[self.parse.sentence_of[at]]
        tokens = range(max(sentence.start, at - _REACH), min(sentence.stop, at + _REACH))
        return list(dict.fromkeys(term for token in tokens for term in self.terms[token]))

    def _gender_by_title(self, spans: Sequence[range]) -> str:
        titles = (self.parse.words[span.start - 1] for span in spans if span.start)
        return next(filter(None, map(title_gender, filter(str.istitle, titles))), "")


def _closest(found: Sequence[tuple[str, ...]], closeness: dict[int, float], most: int) -> list[str]:
    scores: dict[str, float] = defaultdict(float)
    for token, score in closeness.items():
        for item in found[token] if score else ():
            scores[item] += score
    return sorted(scores, key=scores.__getitem__, reverse=True)[:most]


def _suffixes(names: Iterable[str]) -> dict[tuple[str, ...], str]:
    """The Jr. or Sr. that goes with each given name and surname, and with the surname alone."""
    suffixed = [(name, name.suffix) for name in map(parse_name, names) if name.suffix]
    return {key: suffix for name, suffix in suffixed for key in (_ends(name), (name.last,))}


def _ends(name: PersonName) -> tuple[str, ...]:
    return name.given[:1] + name.words[-1:]
