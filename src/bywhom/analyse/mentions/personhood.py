"""Corrections to the network's chance that a name is a person's, for cases that it seldom saw."""

from collections.abc import Sequence

from bywhom.analyse.mentions.businesses import businesses, company_names
from bywhom.analyse.mentions.name_features import Key
from bywhom.analyse.mentions.name_shapes import (
    could_be_person,
    ends_a_thing,
    is_headline,
    is_initial,
    is_second_syllable,
)
from bywhom.analyse.mentions.words import (
    countries,
    is_given_name,
    is_ordinary_word,
    noun_kind,
)
from bywhom.language import census, wordnet
from bywhom.language.names import bare, is_particle, is_title
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups

# The network learns mostly from names that many articles share, and so underrates rare full names.
_FULL_NAME_ODDS = 5.0
_CITED_NAME = 0.6  # the least for "Lind, M.", a form that the network has hardly seen
_SHORT_FOR_COMPANY = 0.1  # the most for "Holm" beside "Holm Inc", which a "he" can still overrule
_SURE = 0.8
_VOUCHED_ODDS = 20.0
_PAIRING = frozenset({"and", "or"})
_LONGEST_JOB = 8  # tokens


def corrected_personhood(
    parse: Parse, spans: Sequence[range], keys: Sequence[Key], chances: Sequence[float]
) -> list[float]:
    """A full name needs less to pass for a person. A word that nothing backs needs more."""
    companies = company_names(parse)
    in_companies = {token for name in companies for token in name}
    own_names = (key for s, key in zip(spans, keys, strict=True) if s[-1] not in in_companies)
    backed = {word for key in own_names if len(key) > 1 for word in (key[0], key[-1])}
    company_words = {bare(parse.words[token]) for token in in_companies}
    free, personal = set(), set()
    for span, key in zip(spans, keys, strict=True):
        is_titled = is_title(parse.word_before(span.start))
        if is_titled:
            backed.update(key)
        if span[-1] not in in_companies and (is_titled or _follows_job(parse, span)):
            personal.add(key)
        if not _modifies_noun(parse, span):
            free.add(key)
    firms = businesses(parse, spans, keys, companies) - personal
    firms |= {(word,) for word in company_words - backed}
    of_firms = {
        s for s, key in zip(spans, keys, strict=True) if s[-1] in in_companies or key in firms
    }

    def adjusted(span: range, key: Key, chance: float) -> float:
        words = parse.words[span.start : span.stop]
        if not could_be_person(parse, span) or _is_plainly_no_person(parse, span):
            return 0.0
        if span in of_firms:
            return min(chance, _SHORT_FOR_COMPANY)
        if words[1:2] == [","] and is_initial(words[-1]):
            return max(chance, _CITED_NAME)
        if _reads_as_full_name(parse, span):
            return _raised(chance, _FULL_NAME_ODDS)
        if words[1:-1] == ["-"]:  # "the Lind-Holm bill", "Cover-Up"
            return chance * (key in free and not all(map(is_ordinary_word, words[::2])))
        if len(words) > 1 or key[0] in backed:
            return chance
        is_country = key[0] in countries() or f"*{key[0]}" in countries()
        return 0.0 if is_country or is_ordinary_word(words[0]) else chance**2

    return _vouched(parse, spans, keys, list(map(adjusted, spans, keys, chances)), of_firms)


def _raised(chance: float, odds: float) -> float:
    return chance * odds / (1 + chance * (odds - 1))


def _is_plainly_no_person(parse: Parse, span: range) -> bool:
    """A credit, "Harbour Police", "White House" or "Fort Wayne". But "Mr. Getty" is one."""
    first, last = parse.words[span.start], parse.words[span[-1]]
    if is_title(parse.word_before(span.start)):
        return False
    neighbours = word_groups("name_neighbours")
    if all(parse.lower[token] in neighbours["furniture"] for token in span):
        return True
    if _is_town(parse, span):
        return True
    is_place = bare(first) in neighbours["place"] and parse.entity_labels[span[-1]] != "PERSON"
    if len(span) == 1 or (len(span) == 2 and is_given_name(first)):
        return False
    is_phrase = len(span) == 2 and wordnet.uses(first) > 9 and wordnet.uses(last) > 99
    is_phrase = is_phrase and not census.given_name_frequency(first)
    return is_place or is_phrase or (ends_a_thing(last) and is_ordinary_word(last))


def _is_town(parse: Parse, span: range) -> bool:
    """As in "in Ann Ashby, Ohio", but not "faith in Ann Ashby, Ohio's governor"."""
    if parse.word_before(span.start).lower() not in ("in", "near"):
        return False
    return parse.words[span.stop : span.stop + 1] == [","] and any(
        label == "GPE" and tokens.start == span.stop + 1 and _stands_alone(parse, tokens)
        for tokens, label in parse.entities
    )


def _stands_alone(parse: Parse, span: range) -> bool:
    return parse.deps[parse.root(span)] not in ("poss", "nsubj") and not _modifies_noun(parse, span)


def _vouched(
    parse: Parse,
    spans: Sequence[range],
    keys: Sequence[Key],
    chances: Sequence[float],
    of_firms: set[range],
) -> list[float]:
    """A strange name passes if, anywhere in the article, it has a title or is among people."""
    sure = {span: key for span, key, p in zip(spans, keys, chances, strict=True) if p > _SURE}
    surnames = {key[-1] for key in sure.values() if len(key) > 1}
    edges = {token for span in sure for token in (span.start, span[-1])}

    def is_vouched(span: range, key: Key) -> bool:
        words = parse.words[span.start : span.stop]
        if span in of_firms or any(ends_a_thing(w) or w.isupper() for w in words):
            return False
        if len(key) == 1 or is_second_syllable(parse, span[-1]):
            return _is_titled(parse, span)
        if len(key) > 2 or is_particle(words[0]) or any(wordnet.uses(word) > 2 for word in words):
            return False
        beside = ((span.start - 1, span.start - 2), (span.stop, span.stop + 1))
        joints = [parse.lower[joint] for joint, other in beside if other in edges]
        is_listed = not _PAIRING.isdisjoint(joints) or (len(joints) == 2 and joints[0] == joints[1])
        has_job = _follows_job(parse, span) or _is_given_job(parse, span)
        return is_listed or has_job or key[-1] in surnames

    doubtful = [(s, key) for s, key, p in zip(spans, keys, chances, strict=True) if 0 < p < _SURE]
    vouched = {key for span, key in doubtful if is_vouched(span, key)}
    vouched |= {key for span, key in sure.items() if len(key) == 1 and _is_titled(parse, span)}
    lone = {key[-1:] for key in vouched}
    return [
        _raised(chance, _VOUCHED_ODDS) if key in vouched or key in lone else chance
        for key, chance in zip(keys, chances, strict=True)
    ]


def _follows_job(parse: Parse, span: range) -> bool:
    """As in "aides Ida Holm", "chief of staff Ida Holm" and "the chairman, Ida Holm"."""
    before = range(max(span.start - 4, 0), span.start)
    if before and parse.words[before[-1]] == ",":
        before = before[:-1] if parse.deps[parse.root(span)] == "appos" else range(0)
    if len(before) > 2 and parse.lower[before[-2]] == "of" and is_title(parse.words[before[-3]]):
        return True
    is_noun = bool(before) and parse.tags[before[-1]].startswith("NN")
    return is_noun and noun_kind(parse.lemmas[before[-1]]) == "person"


def _is_titled(parse: Parse, span: range) -> bool:
    """As in "President Holm", but not "General Motors" or the headline "President Urges Calm"."""
    title = parse.word_before(span.start)
    is_personal = title.istitle() and bare(title) in word_groups("titles")["personal"]
    paragraph = parse.paragraphs[parse.paragraph_of[span.start]]
    return is_personal and not (_modifies_noun(parse, span) or is_headline(parse, paragraph))


def _is_given_job(parse: Parse, span: range) -> bool:
    """As in "Ida Holm, a former adviser", "one of its advisers" and "Ida Holm as chairman"."""
    if parse.lower[span.stop : span.stop + 1] not in ([","], ["as"]):
        return False
    if parse.word_before(span.start) in ("in", "at", "of", "the"):
        return False
    for token in range(span.stop + 1, min(span.stop + _LONGEST_JOB, len(parse))):
        if parse.tags[token] in ("NN", "NNS") and parse.deps[token] != "compound":
            return noun_kind(parse.lemmas[token]) == "person"
        if parse.pos[token] in ("VERB", "AUX", "PUNCT", "CCONJ"):
            break
    return False


def _reads_as_full_name(parse: Parse, span: range) -> bool:
    """Several words, none of them ordinary, that spaCy, a job or a given name vouches for."""
    words = parse.wording(span).split()
    if len(words) < 2 or ends_a_thing(words[-1]) or any(map(is_ordinary_word, words)):
        return False
    has_job = span.start > 0 and noun_kind(parse.words[span.start - 1]) == "person"
    return has_job or is_given_name(words[0]) or parse.entity_labels[span[-1]] == "PERSON"


def _modifies_noun(parse: Parse, span: range) -> bool:
    return parse.deps[parse.root(span)] in ("compound", "nmod", "amod")
