"""What the model is told about a single phrase, whether it is the anaphor or a candidate."""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from math import nan

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.sieves import Cluster, Discourse
from bywhom.analyse.mentions import SUBJECTS
from bywhom.language.parse import Parse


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

_MODIFIERS = ("amod", "compound", "nummod")


def clause_of(parse: Parse, token: int) -> int:
    """The nearest verb above the token, or the root."""
    while (head := parse.heads[token]) != token:
        token = head
        if parse.pos[token] in ("VERB", "AUX"):
            break
    return token


def _neighbour(parse: Parse, token: int) -> int:
    if not 0 <= token < len(parse.words):
        return _NEIGHBOURS["."]
    return _NEIGHBOURS.get(parse.lower[token]) or _NEIGHBOURS.get(parse.pos[token], 0)


def _is_main_subject(parse: Parse, referent: Referent) -> bool:
    return parse.deps[referent.top] in SUBJECTS and len(parse.ancestors(referent.top)) == 1


def _sentence_start(parse: Parse, referent: Referent) -> int:
    return parse.sentences[parse.sentence_of[referent.head]].start


def _is_bracketed(parse: Parse, referent: Referent) -> bool:
    before = parse.words[_sentence_start(parse, referent) : referent.head + 1]
    return "(" in before and before.count("(") > before.count(")")


def _sentences_into_paragraph(parse: Parse, referent: Referent) -> int:
    first = parse.paragraphs[parse.paragraph_of[referent.head]].start
    return min(parse.sentence_of[referent.head] - parse.sentence_of[first], 3)


_CATEGORIES: dict[str, Callable[[Parse, Referent], int]] = {
    "form": lambda p, r: _FORMS.get(r.word if r.is_pronoun else r.phrase.form, 0),
    "kind": lambda p, r: _KINDS.get(r.phrase.kind, 0),
    "role": lambda p, r: _DEPS.get(p.deps[r.top], 0),
    "governor_role": lambda p, r: _DEPS.get(p.deps[p.heads[r.top]], 0),
    "clause_role": lambda p, r: _DEPS.get(p.deps[clause_of(p, r.top)], 0),
    "determiner": lambda p, r: _DETERMINERS.get(r.determiner, 0),
    "preposition": lambda p, r: _PREPOSITIONS.get(p.lower[p.heads[r.top]], 0),
    "before": lambda p, r: _neighbour(p, p.subtree(r.top).start - 1),
    "after": lambda p, r: _neighbour(p, r.phrase.tokens.stop),
    "entity_label": lambda p, r: _ENTITY_LABELS.get(p.entity_labels[r.head], 0),
}
_OF_PHRASE: dict[str, Callable[[Parse, Referent], float]] = {
    **_CATEGORIES,
    "personhood": lambda p, r: r.phrase.personhood,
    "plural": lambda p, r: r.is_plural,
    "reflexive": lambda p, r: p.lower[r.head].endswith(("self", "selves")),
    "depth": lambda p, r: len(p.ancestors(r.top)),
    "main_subject": _is_main_subject,
    "is_source": lambda p, r: r.is_source,
    "quoted": lambda p, r: r.quotation is not None,
    "bracketed": _is_bracketed,
    "words_into_sentence": lambda p, r: r.phrase.tokens.start - _sentence_start(p, r),
    "sentences_into_paragraph": _sentences_into_paragraph,
    "sentence": lambda p, r: min(p.sentence_of[r.head], 8),
    "length": lambda p, r: len(r.phrase.tokens),
    "modifiers": lambda p, r: sum(map(r.below.count, _MODIFIERS)),
    "completed": lambda p, r: ("prep" in r.below) + 2 * ("relcl" in r.below or "acl" in r.below),
    "contrasted": lambda p, r: not CONTRASTS.isdisjoint([p.lower[c] for c in p.children[r.head]]),
    "capitalised": lambda p, r: p.words[r.head][0].isupper(),
    "coordinated": lambda p, r: "conj" in r.below,
}
# Stored models call a cluster a seed.
_OF_CLUSTER: dict[str, Callable[[Parse, Cluster], float]] = {
    "male_share": lambda p, c: nan if c.male_share is None else c.male_share,
    "named_person": lambda p, c: c.person is not None,
    "seed_size": lambda p, c: min(len(c.members), 12),
    "seed_subjects": lambda p, c: min(sum([p.deps[m.top] in SUBJECTS for m in c.members]), 8),
    "seed_sources": lambda p, c: min(sum([m.is_source for m in c.members]), 8),
    "seed_start": lambda p, c: min(p.sentence_of[c.members[0].head], 8),
    "seed_roles": lambda p, c: min(len(c.roles), 4),
}
CATEGORICAL = tuple(_CATEGORIES)
NAMES = (*_OF_PHRASE, *_OF_CLUSTER, "described", "seed_earlier", "seed_share")


def phrase_column(
    discourse: Discourse, name: str, referents: Sequence[Referent]
) -> NDArray[np.float32]:
    """One of `NAMES`, for each of the referents."""
    parse, cluster_of = discourse.parse, discourse.cluster_of
    values: Iterable[float]
    if name in _OF_PHRASE:
        values = map(_OF_PHRASE[name], repeat(parse), referents)
    elif name in _OF_CLUSTER:
        clusters = [cluster_of[referent.index] for referent in referents]
        values = map({c: _OF_CLUSTER[name](parse, c) for c in set(clusters)}.__getitem__, clusters)
    elif name == "described":
        values = map(discourse.descriptions.__contains__, referents)
    elif name == "seed_earlier":
        places = {member: at for c in discourse.clusters for at, member in enumerate(c.members[:8])}
        values = map(places.get, referents, repeat(8))
    else:
        most = max((len(c.members) for c in discourse.clusters if c.person), default=1)
        values = [len(cluster_of[referent.index].members) / most for referent in referents]
    return np.fromiter(values, np.float32, len(referents))
