"""Features that compare the words of two names or nominals."""

from collections import Counter
from math import nan

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.coreference.aliases import country_of, nationality
from bywhom.analyse.coreference.antecedents import Pairs
from bywhom.analyse.coreference.descriptions import tail_end
from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.sieves import Discourse
from bywhom.language import wordnet
from bywhom.language.vectors import word_vectors

NAMES = (
    "same_head", "same_words", "own_extra_words", "other_extra_words", "shared_words",
    "has_role", "role_likeness", "head_likeness", "is_more_general", "same_country",
    "uses_of_noun",
)  # fmt: skip

_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "NUM", "VERB"})
_MOST_ROLES = 6


def compare(discourse: Discourse, pairs: Pairs) -> NDArray[np.float32]:
    """A row for each of `NAMES`, with a value for each pair."""
    parse, referents = discourse.parse, discourse.referents
    vector_rows = dict(zip(map(str.lower, parse.lemmas), parse.vector_rows.tolist(), strict=True))
    uses = Counter(referent.word for referent in referents)
    anaphors, candidates = pairs.anaphors.tolist(), pairs.candidates.tolist()
    wordings = {
        at: _Wording(discourse, referents[at], vector_rows) for at in {*anaphors, *candidates}
    }
    rows = [
        (*wordings[a].against(wordings[c]), min(uses[referents[a].word], 10))
        for a, c in zip(anaphors, candidates, strict=True)
    ]
    return np.array(rows, np.float32).T


class _Wording:
    """The words of a phrase and its descriptions, and the roles of its cluster."""

    def __init__(
        self, discourse: Discourse, referent: Referent, vector_rows: dict[str, int]
    ) -> None:
        parse, own = discourse.parse, referent.phrase.tokens
        tokens = list(range(own.start, max(tail_end(parse, referent.head), own.stop)))
        for description in discourse.descriptions.get(referent, ()):
            tokens += parse.tokens(description.span)
        self.words = {
            parse.lower[t] for t in tokens if parse.pos[t] in _CONTENT or parse.tags[t] == "PRP$"
        }
        self.word, self.is_name = referent.word, referent.is_name
        self.roles = discourse.cluster_of[referent.index].roles
        self.country = country_of(parse, referent) or nationality(parse, referent)
        self.vector = word_vectors()[parse.vector_rows[referent.head]]
        self.role_vectors = None
        if referent.is_name and self.roles:
            rows = [vector_rows.get(role, -1) for role in sorted(self.roles)[:_MOST_ROLES]]
            self.role_vectors = word_vectors()[rows]

    def against(self, other: "_Wording") -> tuple[float, ...]:
        nouns = other.roles or (other.word,)
        return (
            self.word == other.word,
            self.words == other.words,
            len(self.words - other.words),
            len(other.words - self.words),
            len(self.words & other.words),
            self.word in other.roles if other.roles else nan,
            nan if other.role_vectors is None else float((other.role_vectors @ self.vector).max()),
            float(self.vector.dot(other.vector)),
            not self.is_name and any(wordnet.subsumes(self.word, noun) for noun in nouns),
            self._same_country(other),
        )

    def _same_country(self, other: "_Wording") -> int:
        """1 or 0 if both name a country; -2 if only the candidate does; otherwise -1."""
        if self.country and other.country:
            return self.country == other.country
        return -2 if other.country else -1
