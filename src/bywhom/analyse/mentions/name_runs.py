"""Names as each sentence shows them.

spaCy's entities are often cut short or run together, so the starting point is each run of
capitalised words. A run is cut at titles, and at those edges of entities that look right.
"""

from collections.abc import Iterator
from itertools import groupby

from bywhom.analyse.mentions.name_shapes import (
    could_be_person,
    ends_a_thing,
    is_capitalised,
    is_initial,
    is_second_syllable,
    is_tight_hyphen,
    joins,
)
from bywhom.analyse.mentions.words import is_given_name, is_never_given_name, is_ordinary_word
from bywhom.language import census, wordnet
from bywhom.language.names import DEGREES, SUFFIXES, bare, is_particle, is_title
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_set

FUNCTION_WORDS = frozenset({"DET", "ADP", "CCONJ", "SCONJ", "PRON", "PART", "AUX"})
LONGEST_NAME = 12  # tokens

_NAME_LABELS = frozenset(
    {"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW"}
)
_SURE_TITLES = frozenset({"mr", "mrs", "ms", "dr"})
_STATES = frozenset({"U.S.", "U.N.", "U.K.", "E.U."})  # no initials, before a full name
_AFTER_AT = frozenset({"Arms", "Large", "Law"})  # "Sergeant at Arms", "Editor-at-Large"
_PARTIES = frozenset({"D", "R"})  # "Ida Holm D-Ohio"
_ENGLISH_PARTICLES = frozenset({"do", "ten", "den"})  # these cannot open a name


def local_names(parse: Parse) -> list[range]:
    """In text order. None overlaps another."""
    cutter = _Cutter(parse)
    return cutter.with_small_words([name for run in cutter.runs() for name in cutter.cut(run)])


def looks_like_person(parse: Parse, span: range) -> bool:
    is_titled = is_title(parse.word_before(span.start))
    return (is_titled or parse.entity_labels[span[-1]] == "PERSON") and could_be_person(parse, span)


def _is_date_word(word: str) -> bool:
    is_month = word.lower() in ("april", "may", "june", "august")
    return (
        is_month
        or len(word) < 4
        or (bool(wordnet.senses(word)) and not census.given_name_frequency(word))
    )


class _Cutter:
    def __init__(self, parse: Parse) -> None:
        self.parse, self.words, self.labels = parse, parse.words, parse.entity_labels
        self.entities = [entity for entity in parse.entities if entity.label in _NAME_LABELS]
        self.entity_at = {token: entity for entity in self.entities for token in entity.tokens}

    def runs(self) -> Iterator[range]:
        for paragraph in self.parse.paragraphs:
            free = paragraph.start
            for token in paragraph:
                if token >= free and self._is_name_word(token):
                    run = range(self._start(token, free), self._stop(token, paragraph.stop))
                    yield run
                    free = run.stop

    def _is_name_word(self, token: int) -> bool:
        word, pos = self.words[token], self.parse.pos[token]
        if (
            word.islower()
            or not is_capitalised(word)
            or word.lower() in word_set("capitalised_dates")
        ):
            return False
        if pos in FUNCTION_WORDS:
            return self.labels[token] == "PERSON" and word != "The"
        if token in self.entity_at:
            return True
        if self.labels[token] in ("DATE", "TIME") and _is_date_word(word):
            return False
        return pos == "PROPN" or self._is_mistagged(token)

    def _is_mistagged(self, token: int) -> bool:
        """A given name or an initial before a capital, or a strange word after one."""
        word = self.words[token]
        if any(map(is_capitalised, self.words[token + 1 : token + 2])):
            is_given = is_given_name(word) and self.parse.pos[token] != "VERB"
            if is_given or (is_initial(word) and word.endswith(".") and len(word) == 2):
                return True
        follows_name = token > 0 and self.parse.pos[token - 1] == "PROPN"
        return follows_name and word.istitle() and self.parse.vector_rows[token] < 0

    def _start(self, first: int, limit: int) -> int:
        """Reach back over the "al-" of "said al-Rashidi" and the "van der" of "Mr van der Berg"."""
        while True:
            at = first - 2 if is_tight_hyphen(self.parse, first - 1) else first - 1
            word = self.words[at]
            if (
                at < limit
                or not word.islower()
                or not is_particle(word)
                or word in _ENGLISH_PARTICLES
            ):
                return first
            first = at

    def _stop(self, first: int, limit: int) -> int:
        last = first
        for token in range(first + 1, min(limit, first + 2 * LONGEST_NAME)):
            if self._continues(token, first, last):
                last = token
            elif not joins(self.parse, token):
                break
        return last + 1

    def _continues(self, token: int, first: int, last: int) -> bool:
        parse, word = self.parse, self.words[token]
        if last > first and bare(word) in DEGREES and not word.istitle():  # "Ida Holm MP"
            return False
        if word in _PARTIES and is_tight_hyphen(parse, token + 1):
            return False
        if self._is_name_word(token) or bare(word) in ("jr", "sr"):
            return True
        if not is_capitalised(word):
            return last > first and is_second_syllable(parse, token)
        if is_second_syllable(parse, token + 2):  # "Li In-mo"
            return True
        before = self.words[last]
        is_given = last == first and is_given_name(before)
        is_expected = token > last + 1 or is_initial(before) or bare(before) in _SURE_TITLES
        is_expected = is_expected or (is_given and not is_ordinary_word(word))
        return (
            is_expected
            and parse.pos[token] not in FUNCTION_WORDS
            and word.lower() not in word_set("capitalised_dates")
        )

    def cut(self, run: range) -> list[range]:
        """One run may hold several names, and titles between them: "Ohio Gov. Ida Holm"."""
        titles = [token for token in run[:-1] if self._is_title_of_name(token, run)]
        if not titles:
            return self._cut_at_entities(run)
        before = self._cut_at_entities(range(run.start, titles[0]))
        owners = [
            name
            for name in before
            if self._ends_entity(name) and not is_title(self.words[name[-1]])
        ]
        name = range(titles[-1] + 1, run.stop)
        entity = self.entity_at.get(name[-1])
        if entity and entity.label == "PERSON" and entity.tokens.start > name.start:
            return owners + self._cut_at_entities(name)[-1:]  # "Chief Engineer Ida Holm"
        return [*owners, name]

    def _is_title_of_name(self, token: int, run: range) -> bool:
        """Not so in "Justice Department", "King Street" or "Ida King Jr."."""
        title, following, last = self.words[token], self.words[token + 1], self.words[run[-1]]
        if not is_title(title) or not (is_capitalised(following) or is_particle(following)):
            return False
        if bare(title) in _SURE_TITLES:
            return True
        if bare(following) in SUFFIXES or ends_a_thing(last):
            return False
        is_person = title.endswith(".") or self.labels[run[-1]] == "PERSON"
        return is_person or not (is_ordinary_word(last) or is_title(last))

    def _ends_entity(self, tokens: range) -> bool:
        entity = self.entity_at.get(tokens.start)
        return entity is not None and entity.tokens.stop == tokens.stop

    def _cut_at_entities(self, run: range) -> list[range]:
        pieces: list[range] = []
        for _, group in groupby(run, self.entity_at.get):
            tokens = list(group)
            piece = range(tokens[0], tokens[-1] + 1)
            if pieces and self._belong_together(pieces[-1], piece):
                piece = range(pieces.pop().start, piece.stop)
            pieces.append(piece)
        return [trimmed for piece in pieces if (trimmed := self._trim(piece))]

    def _belong_together(self, left: range, right: range) -> bool:
        before, after = self.words[left[-1]], self.words[right.start]
        if "-" in (before, after):  # "Thackeray-Obi" is one name, and "Israeli-Syrian" two
            around = self.labels[max(left[-1] - 1, 0) : right.start + 2]
            return len(left) > 2 or not {"GPE", "NORP"}.issuperset(filter(None, around))
        if not (is_capitalised(before) and is_capitalised(after)) or bare(after) in SUFFIXES:
            return True
        if is_initial(before) and self.labels[left[-1]] not in ("GPE", "ORG"):
            return True
        labels = {self.labels[left[-1]], self.labels[right.start]}
        if len(left) == 1 and is_given_name(before) and not is_ordinary_word(after):
            return len(right) == 1 or labels <= {"PERSON", ""}
        if (
            any(is_ordinary_word(w) or is_title(w) for w in (before, after))
            or before.isupper() != after.isupper()
        ):
            return False
        size = len(left) + len(right)
        if labels <= {"PERSON", ""}:
            return size <= 3 or (size <= 5 and "" in labels)
        return size == 2 and not (wordnet.senses(before) or wordnet.senses(after))

    def _trim(self, piece: range) -> range:
        words = self.words
        lettered = [token for token in piece if words[token][0].isalpha()]
        if not lettered:
            return range(0)
        start, stop = lettered[0], lettered[-1] + 1
        return range(self._after_label(range(start, stop)), stop)

    def _after_label(self, tokens: range) -> int:
        """Where a full name begins after a job or an employer: "Lawyer Ida Holm", "AP Ida Holm"."""
        last = self.words[tokens[-1]]
        if is_ordinary_word(last) or ends_a_thing(last) or not could_be_person(self.parse, tokens):
            return tokens.start
        starts = (token for token in reversed(tokens[1:-1]) if self._follows_label(token, tokens))
        return next(starts, tokens.start)

    def _follows_label(self, token: int, tokens: range) -> bool:
        label, word = self.words[token - 1 : token + 1]
        if not is_capitalised(word) or is_ordinary_word(word) or census.given_name_frequency(label):
            return False
        if label in _AFTER_AT and "at" in self.parse.lower[max(token - 3, 0) : token - 1]:
            return True
        if label in _STATES:
            return token == tokens[1] and is_given_name(word)
        if token == tokens[1] and wordnet.is_common_noun(label) and wordnet.is_a(label, "person"):
            is_no_surname = census.surname_frequency(label) < 2e-4 and not wordnet.senses(word)
            return is_no_surname or is_given_name(word) or self.labels[tokens[-1]] == "PERSON"
        if is_never_given_name(label) and self._reads_on_as_person(token, tokens):
            return True
        is_acronym = label.isupper() and not (is_initial(label) or word.isupper())
        return is_given_name(word) and (is_acronym or is_ordinary_word(label))

    def _reads_on_as_person(self, token: int, tokens: range) -> bool:
        """The label may be the end of a title: "Chief of Staff Ida Holm"."""
        if is_initial(self.words[token]) or bare(self.words[token + 1]) in SUFFIXES:
            return False
        nearby = self.parse.lower[max(tokens.start - 3, 0) : tokens.start]
        before = [word for word in nearby if word != "the"]
        ends_title = before[-1:] == ["of"] and any(map(is_title, before[-2:-1]))
        return ends_title or is_given_name(self.words[token]) or self.labels[tokens[-1]] == "PERSON"

    def with_small_words(self, names: list[range]) -> list[range]:
        """Names of things keep their small words and numbers: "Bank of Valdoria", "Channel 9"."""
        owner = {token: name for name in names for token in name}
        for entity in self.entities:
            tokens = self._core(entity.tokens)
            inside = {owner[token] for token in tokens if token in owner}
            if entity.label != "PERSON" and self._is_one_thing(tokens, inside):
                owner.update(dict.fromkeys(tokens, tokens))
        return sorted(set(owner.values()), key=lambda name: name.start)

    def _core(self, tokens: range) -> range:
        """An entity without its article, possessive and punctuation."""
        words, tags = self.words, self.parse.tags
        kept = [t for t in tokens if words[t][0].isalnum() and not words[t].islower()]
        kept = [token for token in kept if tags[token] not in ("DT", "POS")]
        return range(kept[0], kept[-1] + 1) if kept else range(0)

    def _is_one_thing(self, tokens: range, inside: set[range]) -> bool:
        words = self.words[tokens.start : tokens.stop]
        if not 0 < len(tokens) <= LONGEST_NAME or could_be_person(self.parse, tokens):
            return False
        if "," in words or " - " in self.parse.wording(tokens):
            return False
        if words[1:2] == ["&"] and len(words) == 4 and all(map(is_given_name, words[::2])):
            return False  # "Erik & Ida Holm"
        is_scored = not (words[0][0].isalpha() and words[-1][0].isalpha())  # "W. Athey 111"
        return not any(
            name.start < tokens.start
            or name.stop > tokens.stop
            or (is_scored and len(name) > 1)
            or (name.start > tokens.start and looks_like_person(self.parse, name))
            for name in inside
        )
