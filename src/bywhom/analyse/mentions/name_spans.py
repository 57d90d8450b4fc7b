"""Where the names in an article begin and end.

spaCy's entities are the starting point. They are cut at titles, joined across hyphens and
particles, and checked against the way that the rest of the article writes each name.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from bywhom.analyse.mentions.words import is_ordinary_word, noun_kind, pronoun_class
from bywhom.language import census
from bywhom.language.names import SUFFIXES, bare, is_particle, is_title
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_set

_NAME_LABELS = frozenset(
    {"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW"}
)
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['.\-]+[^\W\d_]+)*\.?")
_INITIALS = re.compile(r"(?:[A-Z]\.)+|[A-Z]")
_FUNCTION_WORDS = frozenset({"DET", "ADP", "CCONJ", "SCONJ", "PRON", "PART", "AUX"})
_LONGEST_NAME = 12  # tokens


def find_name_spans(parse: Parse) -> list[range]:
    """Every proper name, in text order. None overlaps another."""
    return _NameFinder(parse).spans()


def could_be_person(parse: Parse, tokens: range) -> bool:
    """Whether the run is shaped like a person's name: no digits, no "of", no ampersand."""
    capitals = [parse.words[t] for t in tokens if _is_capitalised(parse.words[t])]
    return 0 < len(capitals) <= 6 and all(
        _is_capitalised(parse.words[t]) or (t != tokens[-1] and _joins(parse, t)) or
        _follows_hyphen(parse, t) for t in tokens
    )  # fmt: skip


def _is_capitalised(word: str) -> bool:
    if not word[0].isupper():
        word = word[2:] if word[:2] in ("d'", "l'") else word.removeprefix("al-")
    return bool(word) and word[0].isupper() and bool(_NAME_WORD.fullmatch(word))


def _is_tight_hyphen(parse: Parse, token: int) -> bool:
    return (
        parse.words[token] == "-"
        and 0 < token < len(parse) - 1
        and parse.ends[token - 1] == parse.starts[token]
        and parse.ends[token] == parse.starts[token + 1]
    )


def _follows_hyphen(parse: Parse, token: int) -> bool:
    """The "mok" of "Seo Jun-mok", but not the "era" of "Lind-era"."""
    word = parse.words[token]
    is_syllable = word.isalpha() and len(word) <= 5 and word not in word_set("name_endings")
    return token > 1 and _is_tight_hyphen(parse, token - 1) and is_syllable


def _joins(parse: Parse, token: int) -> bool:
    """Whether a token that is not a capitalised word can stand inside a person's name."""
    word, words = parse.words[token], parse.words
    if word == ",":
        return token + 1 < len(parse) and bare(words[token + 1]) in ("jr", "sr")
    if word == ".":
        return token > 0 and bool(_INITIALS.fullmatch(words[token - 1]))
    if word in "\"'()":
        return _opens_nickname(parse, token) or _opens_nickname(parse, token - 2)
    return _is_tight_hyphen(parse, token) or (word.islower() and is_particle(word))


def _opens_nickname(parse: Parse, token: int) -> bool:
    if not 0 < token < len(parse) - 3:
        return False
    before, opening, nickname, closing, after = parse.words[token - 1 : token + 4]
    is_enclosed = opening + closing in ('""', "''", "()") and not nickname.isupper()
    is_named = is_enclosed and all(map(_is_capitalised, (before, nickname, after)))
    return is_named and census.given_name_frequency(before) > 0


class _NameFinder:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.lower_case = {word for word in parse.words if word.islower()}
        self.entity_at = {t: e for e in parse.entities if e.label in _NAME_LABELS for t in e.tokens}

    def spans(self) -> list[range]:
        parse = self.parse
        headlines = [p for p in parse.paragraphs if self._is_headline(p)]
        in_headline = {token for headline in headlines for token in headline}
        spans = [span for run in self._runs() for span in self._split(run)]
        spans = self._restore_entities(spans)
        known = Counter(self._key(span) for span in spans if span.start not in in_headline)
        people = {self._key(s) for s in spans if self._is_person(s) and s.start not in in_headline}
        people |= {key[-1:] for key in people}
        spans = [
            piece
            for span in spans
            for piece in self._reconcile(span, known, people, span.start in in_headline)
        ]
        return sorted(spans + self._overlooked(spans, people), key=lambda span: span.start)

    def _key(self, tokens: range) -> tuple[str, ...]:
        return tuple(self.parse.lower[tokens.start : tokens.stop])

    def _is_headline(self, paragraph: range) -> bool:
        """In a headline every word has a capital, so a capital is no sign of a name."""
        words = [w for w in self.parse.words[paragraph.start : paragraph.stop][:30] if len(w) > 3]
        return len(words) >= 4 and len(paragraph) < 30 and not any(w.islower() for w in words)

    def _is_person(self, span: range) -> bool:
        parse = self.parse
        titled = span.start > 0 and is_title(parse.words[span.start - 1])
        return (titled or parse.entity_labels[span[-1]] == "PERSON") and could_be_person(
            parse, span
        )

    def _is_name_word(self, token: int) -> bool:
        parse = self.parse
        word = parse.words[token]
        if not _is_capitalised(word) or parse.lower[token] in word_set("calendar"):
            return False
        if token in self.entity_at:
            return parse.pos[token] not in _FUNCTION_WORDS or parse.entity_labels[token] == "PERSON"
        return parse.pos[token] == "PROPN" and parse.entity_labels[token] not in ("DATE", "TIME")

    def _runs(self) -> Iterator[range]:
        """Stretches of capitalised words, with whatever may join the parts of a name."""
        parse = self.parse
        for paragraph in parse.paragraphs:
            token = paragraph.start
            while token < paragraph.stop:
                if self._is_name_word(token):
                    run = self._run_from(token, paragraph)
                    yield run
                    token = run.stop
                else:
                    token += 1

    def _run_from(self, first: int, paragraph: range) -> range:
        parse, last = self.parse, first
        for token in range(first + 1, paragraph.stop):
            after_joiner = token > last + 1 or _INITIALS.fullmatch(parse.words[last])
            if (
                self._is_name_word(token)
                or (
                    after_joiner
                    and _is_capitalised(parse.words[token])
                    and parse.pos[token] not in _FUNCTION_WORDS
                )
                or bare(parse.words[token]) in ("jr", "sr")
                or (last > first and _follows_hyphen(parse, token) and self._is_syllable(token))
            ):
                last = token
            elif not _joins(parse, token):
                break
        return range(self._with_particles(first, paragraph.start), last + 1)

    def _is_syllable(self, token: int) -> bool:
        """The word before the hyphen is a syllable too, as in Korean and Chinese given names."""
        before = self.parse.words[token - 2]
        return len(before) <= 5 and before.istitle() and not is_title(before)

    def _with_particles(self, first: int, limit: int) -> int:
        """Reach back over the "al-" of "said al-Rashidi" and the "van der" of "Mr van der Berg"."""
        words = self.parse.words
        while first > limit:
            at = (
                first - 2
                if first - 1 > limit and _is_tight_hyphen(self.parse, first - 1)
                else first - 1
            )
            if not (words[at].islower() and is_particle(words[at])) or words[at] in ("do", "ten"):
                break
            first = at
        return first

    def _split(self, run: range) -> list[range]:
        """One run may hold several names and titles: "Ohio Gov. Ida Holm"."""
        words = self.parse.words
        titles = [t for t in run[:-1] if is_title(words[t]) and self._is_followed_by_name(t, run)]
        if titles:
            start = titles[-1] + 1
            before = self._split_at_entities(range(run.start, titles[0]))
            named = [piece for piece in before if self._is_whole_entity(piece)]
            return named + self._without_role(range(start, run.stop))
        return self._split_at_entities(run)

    def _is_followed_by_name(self, title: int, run: range) -> bool:
        """Not "Justice Department", "King Street" or "Ida King Jr."."""
        parse = self.parse
        following, last = parse.words[title + 1], parse.words[run[-1]]
        if not (_is_capitalised(following) or is_particle(following)):
            return False
        if bare(following) in SUFFIXES or bare(last) in word_set("name_endings"):
            return False
        is_abbreviated = parse.words[title].endswith(".") or bare(parse.words[title]) in (
            "mr",
            "mrs",
            "ms",
            "dr",
        )
        if is_abbreviated or parse.entity_labels[run[-1]] == "PERSON":
            return True
        return not (is_ordinary_word(last) or is_title(last))

    def _without_role(self, tokens: range) -> list[range]:
        """After a title, a name is all that is left, unless a second job follows the title."""
        entity = self.entity_at.get(tokens[-1])
        if entity and entity.label == "PERSON" and entity.tokens.start > tokens.start:
            return self._split_at_entities(tokens)[-1:]
        return [tokens]

    def _is_whole_entity(self, tokens: range) -> bool:
        entity = self.entity_at.get(tokens.start)
        return entity is not None and entity.tokens.stop == tokens.stop

    def _split_at_entities(self, run: range) -> list[range]:
        pieces: list[range] = []
        for _, group in groupby(run, self.entity_at.get):
            tokens = list(group)
            piece = range(tokens[0], tokens[-1] + 1)
            if pieces and self._belong_together(pieces[-1], piece):
                pieces[-1] = range(pieces[-1].start, piece.stop)
            else:
                pieces.append(piece)
        return [trimmed for piece in pieces if (trimmed := self._trim(piece))]

    def _belong_together(self, left: range, right: range) -> bool:
        parse = self.parse
        before, after = parse.words[left[-1]], parse.words[right.start]
        labels = {parse.entity_labels[left[-1]], parse.entity_labels[right.start]}
        if "-" in (before, after):
            # "Thackeray-Obi" is one name, and "Israeli-Palestinian" two.
            around = parse.entity_labels[max(left[-1] - 1, 0) : right.start + 2]
            return not {"GPE", "NORP"}.issuperset(filter(None, around)) or len(left) > 2
        if not (_is_capitalised(before) and _is_capitalised(after)) or bare(after) in SUFFIXES:
            return True
        if _INITIALS.fullmatch(before) and len(before) <= 2:
            return True
        if self._is_ordinary(left[-1]) or self._is_ordinary(right.start):
            return False
        is_given = len(left) == 1 and census.given_name_frequency(before) > 2e-5
        is_short = len(left) + len(right) <= 3
        return is_short and (labels <= {"PERSON", ""} or (is_given and len(right) == 1))

    def _is_ordinary(self, token: int) -> bool:
        word = self.parse.words[token]
        return (
            is_ordinary_word(word)
            or is_title(word)
            or (word.isupper() and len(word) > 2 and not self.parse.words[token - 1].isupper())
        )

    def _trim(self, piece: range) -> range:
        words = self.parse.words
        start, stop = piece.start, piece.stop
        while start < stop and not words[start][0].isalpha():
            start += 1
        while start < stop and not words[stop - 1][0].isalpha():
            stop -= 1
        if start < stop and self.parse.entity_labels[stop - 1] == "PERSON":
            # "Democrat Ida Holm"
            while stop - start > 2 and self._is_role(start) and _is_capitalised(words[start + 1]):
                start += 1
        return range(start, stop)

    def _is_role(self, token: int) -> bool:
        word = self.parse.words[token]
        return is_ordinary_word(word) and noun_kind(word) == "person"

    def _restore_entities(self, spans: list[range]) -> list[range]:
        """Names of things keep their small words and digits: "Bank of Valdoria", "Channel 9"."""
        parse = self.parse
        owner = {token: span for span in spans for token in span}
        for tokens, label in parse.entities:
            if label not in _NAME_LABELS or label == "PERSON":
                continue
            tokens = self._without_edges(tokens)
            inside = {owner[token] for token in tokens if token in owner}
            if not tokens or len(tokens) > _LONGEST_NAME or could_be_person(parse, tokens):
                continue
            if any(s.start < tokens.start or s.stop > tokens.stop for s in inside):
                continue
            if not any(s.start > tokens.start and self._is_person(s) for s in inside):
                owner.update(dict.fromkeys(tokens, tokens))
        return sorted(set(owner.values()), key=lambda span: span.start)

    def _without_edges(self, tokens: range) -> range:
        """An entity without its article, possessive and punctuation."""
        words, tags = self.parse.words, self.parse.tags
        kept = [t for t in tokens if words[t][0].isalnum() and tags[t] not in ("DT", "POS")]
        capitals = [t for t in kept if not words[t].islower()]
        return range(capitals[0], capitals[-1] + 1) if capitals else range(0)

    def _reconcile(
        self, span: range, known: Counter[tuple[str, ...]], people: set[tuple[str, ...]], loud: bool
    ) -> list[range]:
        """Cut a name that has run into other words down to the form used elsewhere."""
        key = self._key(span)
        if len(span) == 1 or known[key] > 1 or (loud and known[key]) or len(span) > _LONGEST_NAME:
            return [span]
        for size in range(len(span) - 1, 0, -1):
            for at in range(len(span) - size + 1):
                inner = span[at : at + size]
                if self._key(inner) in people and self._is_padding(span, inner, loud):
                    return [inner]
        return [span]

    def _is_padding(self, span: range, inner: range, loud: bool) -> bool:
        """Whether the words of `span` around `inner` are ordinary ones."""
        parse = self.parse
        if bare(parse.words[span[-1]]) in word_set("name_endings"):  # "Holm Foundation"
            return False
        rest = [token for token in span if token not in inner]
        if loud or parse.words[span.start].isupper():
            return not any(
                census.given_name_frequency(parse.words[t]) for t in rest if t < inner.start
            ) and (loud or all(map(self._is_plain, rest)))
        return all(map(self._is_plain, rest)) and (
            parse.entity_labels[inner.start] == "PERSON"
            or inner.stop == span.stop
            or parse.words[inner.stop].islower()
        )

    def _is_plain(self, token: int) -> bool:
        parse = self.parse
        word = parse.words[token]
        if is_particle(word) or _INITIALS.fullmatch(word) or word == "-":
            return False
        is_used = parse.lower[token] in self.lower_case and not census.given_name_frequency(word)
        return is_used or is_ordinary_word(word) or not word[0].isalpha()

    def _overlooked(self, spans: list[range], people: set[tuple[str, ...]]) -> list[range]:
        """A known surname that was tagged as an ordinary word: "Trump said", "LIND:"."""
        parse = self.parse
        taken = {token for span in spans for token in span}
        return [
            range(token, token + 1)
            for token, word in enumerate(parse.lower)
            if (word,) in people
            and token not in taken
            and _is_capitalised(parse.words[token])
            and parse.pos[token] not in _FUNCTION_WORDS
            and not (is_title(word) or pronoun_class(word))
        ]
