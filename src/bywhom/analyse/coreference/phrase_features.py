"""What the model is told about a single phrase, whether it is the anaphor or a candidate."""

from collections.abc import Sequence
from itertools import accumulate
from math import nan

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.coreference.antecedents import determiner
from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.sieves import Cluster, Discourse
from bywhom.language.parse import Parse

SUBJECTS = ("nsubj", "nsubjpass")


def _codes(*values: str) -> dict[str, int]:
    """Numbers for a categorical feature; 0 is anything else. Add to the end, or models break."""
    return {value: code for code, value in enumerate(values, 1)}


_FORMS = _codes("name", "nominal", "he", "she", "it", "they", "i", "we", "you")
_KINDS = _codes("person", "organisation", "place")
_DEPS = _codes(
    "nsubj", "nsubjpass", "dobj", "pobj", "poss", "attr", "conj", "dative", "compound", "ROOT",
    "ccomp", "advcl", "relcl", "xcomp", "pcomp", "prep", "agent", "acl", "amod", "appos",
)  # fmt: skip
_DETERMINERS = _codes("", "the", "'s", "a", "an", "this", "that", "these", "those", "another")
_PREPOSITIONS = _codes(
    "of", "in", "to", "with", "by", "for", "from", "on", "at", "as", "about", "against", "like"
)
_NEIGHBOURS = _codes(
    ",", ".", '"', "(", ")", "and", "but", "that", "who", "when", "while", "after", "because",
    "VERB", "AUX", "ADP", "NOUN", "PROPN", "ADV", "PART", "ADJ", "SCONJ",
)  # fmt: skip
_ENTITY_LABELS = _codes("PERSON", "ORG", "GPE", "NORP", "DATE")
CONTRASTS = frozenset({"other", "another", "second", "third", "new", "former", "next", "previous"})

CATEGORICAL = (
    "form", "kind", "role", "governor_role", "clause_role", "determiner", "preposition", "before",
    "after", "entity_label",
)  # fmt: skip
NAMES = (
    *CATEGORICAL,
    "personhood", "plural", "male_share", "reflexive", "depth", "main_subject", "is_source",
    "quoted", "bracketed", "words_into_sentence", "sentences_into_paragraph", "sentence",
    "length", "modifiers", "completed", "contrasted", "described", "capitalised", "coordinated",
    "named_person", "seed_size", "seed_earlier", "seed_subjects", "seed_sources", "seed_share",
    "seed_start", "seed_roles",
)  # fmt: skip


def traits(discourse: Discourse) -> NDArray[np.float32]:
    """One row for each referent, with the columns of `NAMES`."""
    parse = discourse.parse
    brackets = _bracket_depths(parse)
    people = max(
        (len(cluster.members) for cluster in discourse.clusters if cluster.person), default=1
    )
    rows: list[tuple[float, ...]] = [()] * len(discourse.referents)
    for cluster in discourse.clusters:
        male_share = nan if (share := cluster.male_share) is None else share
        subjects = sum(parse.deps[member.top] in SUBJECTS for member in cluster.members)
        sources = sum(member.is_source for member in cluster.members)
        for earlier, referent in enumerate(cluster.members):
            rows[referent.index] = (
                *_categories(parse, referent),
                referent.phrase.personhood,
                referent.is_plural,
                male_share,
                *_position(parse, referent, brackets),
                *_wording(parse, referent, referent in discourse.descriptions),
                *_standing(parse, cluster, earlier, subjects, sources, people),
            )
    return np.array(rows, np.float32).reshape(-1, len(NAMES))


def _bracket_depths(parse: Parse) -> list[int]:
    depths: list[int] = []
    for sentence in parse.sentences:
        words = parse.words[sentence.start : sentence.stop]
        depths += accumulate((word == "(") - (word == ")") for word in words)
    return depths


def clause_of(parse: Parse, token: int) -> int:
    """The nearest verb above the token, or the root."""
    while (head := parse.heads[token]) != token:
        token = head
        if parse.pos[token] in ("VERB", "AUX"):
            break
    return token


def _neighbour(parse: Parse, token: int) -> int:
    if not 0 <= token < len(parse):
        return _NEIGHBOURS["."]
    return _NEIGHBOURS.get(parse.lower[token]) or _NEIGHBOURS.get(parse.pos[token], 0)


def _categories(parse: Parse, referent: Referent) -> tuple[int, ...]:
    phrase, top = referent.phrase, referent.top
    governor = parse.heads[top]
    return (
        _FORMS.get(referent.word if referent.is_pronoun else phrase.form, 0),
        _KINDS.get(phrase.kind, 0),
        _DEPS.get(parse.deps[top], 0),
        _DEPS.get(parse.deps[governor], 0),
        _DEPS.get(parse.deps[clause_of(parse, top)], 0),
        _DETERMINERS.get(determiner(parse, phrase.head), 0),
        _PREPOSITIONS.get(parse.lower[governor], 0),
        _neighbour(parse, parse.subtree(top).start - 1),
        _neighbour(parse, phrase.tokens.stop),
        _ENTITY_LABELS.get(parse.entity_labels[phrase.head], 0),
    )


def _position(parse: Parse, referent: Referent, brackets: Sequence[int]) -> tuple[float, ...]:
    head, top = referent.head, referent.top
    sentence = parse.sentence_of[head]
    paragraph = parse.paragraphs[parse.paragraph_of[head]]
    depth = len(parse.ancestors(top))
    return (
        parse.lower[head].endswith(("self", "selves")),
        depth,
        depth == 1 and parse.deps[top] in SUBJECTS,
        referent.is_source,
        referent.quotation is not None,
        brackets[head] > 0,
        referent.phrase.tokens.start - parse.sentences[sentence].start,
        min(sentence - parse.sentence_of[paragraph.start], 3),
        min(sentence, 8),
    )


def _wording(parse: Parse, referent: Referent, is_described: bool) -> tuple[float, ...]:
    head = referent.head
    below = [parse.deps[child] for child in parse.children[head]]
    return (
        len(referent.phrase.tokens),
        below.count("amod") + below.count("compound") + below.count("nummod"),
        ("prep" in below) + 2 * ("relcl" in below or "acl" in below),
        any(parse.lower[child] in CONTRASTS for child in parse.children[head]),
        is_described,
        parse.words[head][0].isupper(),
        "conj" in below,
    )


def _standing(
    parse: Parse, cluster: Cluster, earlier: int, subjects: int, sources: int, most: int
) -> tuple[float, ...]:
    return (
        cluster.person is not None,
        min(len(cluster.members), 12),
        min(earlier, 8),
        min(subjects, 8),
        min(sources, 8),
        len(cluster.members) / most,
        min(parse.sentence_of[cluster.members[0].head], 8),
        min(len(cluster.roles), 4),
    )
