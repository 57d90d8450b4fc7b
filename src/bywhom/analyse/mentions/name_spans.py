"""Where an article's names begin and end, each checked against the way the rest writes it."""

from collections import Counter

from bywhom.analyse.mentions.name_lists import split_run, without_label
from bywhom.analyse.mentions.name_runs import (
    FUNCTION_WORDS,
    LONGEST_NAME,
    local_names,
    looks_like_person,
)
from bywhom.analyse.mentions.name_shapes import (
    ends_a_thing,
    is_capitalised,
    is_headline,
    is_initial,
)
from bywhom.analyse.mentions.words import (
    is_given_name,
    is_leader,
    is_ordinary_word,
    is_role_word,
    pronoun_class,
)
from bywhom.language import census, wordnet
from bywhom.language.names import SUFFIXES, bare, is_particle, is_title
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups

Key = tuple[str, ...]

_USUALLY = 2  # times as often a name as a word


def find_name_spans(parse: Parse) -> list[range]:
    """Every proper name, in text order. None overlaps another."""
    spans = [piece for span in local_names(parse) for piece in split_run(parse, span)]
    alone = {(parse.lower[span.start],) for span in spans if len(span) == 1}
    spans = [without_label(parse, span, alone) for span in spans]
    usage = _Usage(parse, spans)
    spans = [piece for span in spans for piece in usage.cut_down(span)]
    spans = sorted(spans + usage.overlooked(spans), key=lambda span: span.start)
    return [
        span
        for span in usage.join_inverted(spans)
        if usage.is_surname(span) or not _is_bare_role(parse, span)
    ]


def _is_bare_role(parse: Parse, span: range) -> bool:
    """Capitals do not make a name of "the Prime Minister", but there is a Mr. King."""
    last = parse.words[span[-1]]
    if not (is_title(last) or is_role_word(last)) or parse.entity_labels[span[-1]] == "NORP":
        return False
    if len(span) > 1 and is_given_name(parse.words[span.start]) and not is_title(last):
        return False  # Ida Skipper
    if is_ordinary_word(last) or not (wordnet.senses(last) or len(span) > 1):
        return parse.entity_labels[span[-1]] != "ORG" or is_title(last)
    return not parse.entity_labels[span[-1]] and not looks_like_person(parse, span)


class _Usage:
    """The names that the body of an article uses."""

    def __init__(self, parse: Parse, spans: list[range]) -> None:
        self.parse = parse
        self.lower_case = Counter(word for word in parse.words if word.islower())
        self.headline = {t for p in parse.paragraphs if is_headline(parse, p) for t in p}
        body = [span for span in spans if span.start not in self.headline]
        self.names = Counter(map(self._key, body))
        self.people = Counter(self._key(span) for span in body if looks_like_person(parse, span))
        self.surnames = Counter(key[-1:] for key in self.people.elements())
        self.full_surnames = {
            key[-1:] for key in self.people if len(key) > 1 and census.given_name_frequency(key[0])
        }

    def _key(self, tokens: range) -> Key:
        return tuple(self.parse.lower[tokens.start : tokens.stop])

    def is_surname(self, span: range) -> bool:
        """After "Ida King", "King" is a name, but "the King" is not."""
        is_known = len(span) == 1 and self._key(span) in self.full_surnames
        return is_known and self.parse.word_before(span.start).lower() != "the"

    def cut_down(self, span: range) -> list[range]:
        """A name that has run into other words, cut to the form used elsewhere."""
        is_loud = span.start in self.headline
        is_repeated = self.names[self._key(span)] > (not is_loud)
        if (
            is_repeated
            or not 1 < len(span) <= LONGEST_NAME
            or ends_a_thing(self.parse.words[span[-1]])
        ):
            return [span]
        for size in range(len(span) - 1, 0, -1):
            for at in range(len(span) - size + 1):
                inner = span[at : at + size]
                if self._is_known(inner, span) and self._is_padded(inner, span, is_loud):
                    return [inner]
        return [span]

    def _is_known(self, inner: range, span: range) -> bool:
        key = self._key(inner)
        is_own = inner.stop == span.stop and self._key(span) in self.people
        return key in self.people or self.surnames[key] > is_own

    def _is_padded(self, inner: range, span: range, is_loud: bool) -> bool:
        """Whether the words around `inner` are ordinary: "Watch Ida Holm", "HOLM CONFIRMS"."""
        words = self.parse.words
        before, after = words[span.start : inner.start], words[inner.stop : span.stop]
        sentence = self.parse.sentences[self.parse.sentence_of[span.start]]
        opens_question = (
            span.start <= sentence.start + 1 and "?" in words[sentence.stop - 2 : sentence.stop]
        )
        is_part = (self._is_name_part(word, is_loud or opens_question) for word in before)
        if any(is_part) or any(bare(word) in SUFFIXES for word in after):
            return False
        if is_loud:
            return True
        if len(inner) > 1:
            return all(self._is_word(word) or is_ordinary_word(word) for word in before + after)
        # A lone surname needs more: Clay Holm is a person, and Holm Tower is no mention of Holm.
        followers = word_groups("name_neighbours")["follower"]
        return all(map(self._is_word, before)) and all(w.lower() in followers for w in after)

    def _is_name_part(self, word: str, may_be_word: bool) -> bool:
        """Bill Holm keeps his name in an article about a bill. "Will Holm run?" is a question."""
        is_given = is_given_name(word) and not (may_be_word and word.lower() in self.lower_case)
        return is_given or is_particle(word) or is_initial(word)

    def _is_word(self, word: str) -> bool:
        is_participle = word.endswith("ing") and len(word) > 6
        is_participle = is_participle and not census.given_name_frequency(word)
        is_used = word.lower() in self.lower_case or is_leader(word)
        return word.isalpha() and (is_used or is_participle or is_role_word(word))

    def overlooked(self, spans: list[range]) -> list[range]:
        """A known name that was tagged as an ordinary word: "Baker said", "LIND:"."""
        parse = self.parse
        taken = {token for span in spans for token in span}
        return [
            range(token, token + 1)
            for token, word in enumerate(parse.lower)
            if ((word,) in self.surnames or (word,) in self.names)
            and token not in taken
            and is_capitalised(parse.words[token])
            and parse.pos[token] not in FUNCTION_WORDS
            and not (is_title(word) or pronoun_class(word))
            and self._is_name_here(token)
        ]

    def _is_name_here(self, token: int) -> bool:
        """A word that the article also writes small, or never gives to a person, needs more."""
        parse, word = self.parse, self.parse.lower[token]
        if (word,) in self.surnames and word not in self.lower_case:
            return True
        is_usual = self.names[(word,)] + self.surnames[(word,)] > _USUALLY * self.lower_case[word]
        stands_alone = all(child > token for child in parse.children[token])
        return is_usual and stands_alone and parse.deps[token] in ("nsubj", "nsubjpass", "poss")

    def join_inverted(self, spans: list[range]) -> list[range]:
        """Catalogues write "Lind, Maja"."""
        joined: list[range] = []
        for span in spans:
            if joined and self._is_inverted(joined[-1], span):
                span = range(joined.pop().start, span.stop)
            joined.append(span)
        return joined

    def _is_inverted(self, surname: range, given: range) -> bool:
        parse = self.parse
        if len(surname) > 1 or given.start != surname.stop + 1 or parse.words[surname.stop] != ",":
            return False
        first, *initials = parse.words[given.start : given.stop]
        if not all(map(is_initial, initials)) or is_title(parse.word_before(surname.start)):
            return False
        if is_initial(first):  # "Lind, M. (2004)", but not "Durham, N.C."
            labels = {parse.entity_labels[surname.start], parse.entity_labels[given.start]}
            is_listed = census.surname_frequency(parse.words[surname.start]) > 0
            is_cited = first.endswith(".") and (len(first) == 2 or is_listed)
            return is_cited and "GPE" not in labels and self._is_entry(surname, given)
        is_given = (
            census.given_name_frequency(first) > 5e-5 and parse.entity_labels[given.start] != "GPE"
        )
        is_known = (first.lower(), parse.lower[surname.start]) in self.names
        return is_known or (is_given and self._is_entry(surname, given))

    def _is_entry(self, surname: range, given: range) -> bool:
        """Whether the two stand apart from any sentence, and from any longer list of names."""
        parse, at = self.parse, surname.start
        if is_ordinary_word(parse.words[at]) or parse.pos[at] != "PROPN":
            return False
        paragraph = parse.paragraphs[parse.paragraph_of[at]]
        following = min(given.stop, paragraph[-1])
        is_cited = is_initial(parse.words[given[-1]])
        if parse.tags[following][0] in ("VM" if is_cited else "VMC"):
            return False
        if at == paragraph.start:
            return True
        before, after = parse.words[at - 1], parse.words[following]
        if is_cited:  # "Holm, I., Lind, M. and Berg, T."
            return not before.isalpha() or before == "and"
        is_prose = after in (",", "'s") or (after.isalpha() and after.islower())
        return not (before.isalpha() or before in (",", '"') or is_prose)
