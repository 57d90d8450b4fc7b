"""The columns from which the model judges whether an anaphor refers to a candidate."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import nan

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.coreference import lexical_features, phrase_features
from bywhom.analyse.coreference.antecedents import Pairs, find_pairs
from bywhom.analyse.coreference.phrase_features import clause_of, phrase_column
from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.sieves import Discourse
from bywhom.analyse.mentions import SUBJECTS
from bywhom.language.vectors import word_vectors

Column = NDArray[np.generic]

_DISTANCE = (
    "words_apart", "sentences_apart", "paragraphs_apart", "phrases_apart", "rank", "rivals",
    "same_quotation", "is_speaker", "same_speaker", "same_role", "same_verb", "context_likeness",
)  # fmt: skip
_CLUSTER = (
    "seed_sentences_back", "seed_subject_sentences_back", "seed_recent", "seed_sentences_ahead",
    "seed_in_clause", "seed_unquoted_sentences_back", "speakers_since_seed",
    "seed_in_own_quotation",
)  # fmt: skip
_RIVALRY = (
    "agreement", "agreeing_nearer", "agreeing_subjects_nearer", "agreeing_sources_nearer",
    "agreeing_rivals", "best_rival_agreement", "size_against_rivals", "depth_against_rivals",
)  # fmt: skip
_SYNTAX = ("steps_up", "steps_down", "same_clause", "clause_subject", "commands", "verb_likeness")
_RELATIONS = (*_DISTANCE, *_CLUSTER, *_RIVALRY, *_SYNTAX)
_COMMON = (
    *(f"{side}_{name}" for side in ("anaphor", "candidate") for name in phrase_features.NAMES),
    *_RELATIONS,
)
FEATURES = {"nouns": (*_COMMON, *lexical_features.NAMES), "things": _COMMON, "persons": _COMMON}
CATEGORICAL = frozenset(
    f"{side}_{name}" for side in ("anaphor", "candidate") for name in phrase_features.CATEGORICAL
)


class Features:
    """One article's features. Training and prediction both come through `rows`."""

    def __init__(self, discourse: Discourse) -> None:
        self.discourse = discourse
        self._all, self._rows = find_pairs(discourse)
        self.pairs = {part: self._all[rows] for part, rows in self._rows.items()}
        self.parse = parse = discourse.parse
        self.referents = referents = discourse.referents
        self._paired = np.union1d(self._all.anaphors, self._all.candidates)
        self._paired_referents = [referents[index] for index in self._paired.tolist()]
        self._columns: dict[str, NDArray[np.float32]] = {}
        self.heads = _indices(r.head for r in referents)
        self.sentences = _indices(parse.sentence_of[r.head] for r in referents)
        self.paragraphs = _indices(parse.paragraph_of[r.head] for r in referents)
        self.clauses = _indices(clause_of(parse, r.top) for r in referents)
        self.clusters = _indices(cluster.index for cluster in discourse.cluster_of)
        self.quotations = _indices(-1 if r.quotation is None else r.quotation for r in referents)
        self.speakers = _indices(r.speaker.index if r.speaker else -1 for r in referents)
        self.is_subject = np.array([parse.deps[r.top] in SUBJECTS for r in referents], bool)
        contexts = parse.context[self.heads].astype(np.float32)
        self.contexts = contexts / np.maximum(np.linalg.norm(contexts, axis=1, keepdims=True), 1e-6)

    def rows(self, part: str, names: Sequence[str]) -> NDArray[np.float32]:
        """One for each of the part's pairs."""
        rows, pairs = self._rows[part], self.pairs[part]
        if not len(pairs.anaphors):
            return np.zeros((0, len(names)), np.float32)
        columns = {name: column[rows] for name, column in self._relations.items()}
        if not set(names).isdisjoint(lexical_features.NAMES):
            compared = lexical_features.compare(self.discourse, pairs)
            columns.update(zip(lexical_features.NAMES, compared, strict=True))
        for name in set(names).difference(columns):
            side, _, own = name.partition("_")
            columns[name] = self.own(own)[pairs.anaphors if side == "anaphor" else pairs.candidates]
        return np.array([columns[name] for name in names], np.float32).T

    def own(self, name: str) -> NDArray[np.float32]:
        """By referent. It is worked out when a model asks, and only for those in a pair."""
        if name not in self._columns:
            column = self._columns[name] = np.zeros(len(self.referents), np.float32)
            column[self._paired] = phrase_column(self.discourse, name, self._paired_referents)
        return self._columns[name]

    @cached_property
    def _relations(self) -> dict[str, Column]:
        """For all parts at once. Below, `a` and `c` index each row's anaphor and candidate."""
        groups = (self._distance, self._cluster, self._rivalry, self._syntax)
        columns = (column for group in groups for column in group(self._all))
        return dict(zip(_RELATIONS, columns, strict=True))

    def _distance(self, pairs: Pairs) -> Iterable[Column]:
        a, c, quotations = pairs.anaphors, pairs.candidates, self.quotations
        speakers = np.where(self.speakers < 0, -1, self.clusters[self.speakers])
        verbs = self.parse.vector_rows[self.clauses]
        return (
            self.heads[a] - self.heads[c],
            self.sentences[a] - self.sentences[c],
            self.paragraphs[a] - self.paragraphs[c],
            a - c,
            _sum_before(np.ones(len(a)), pairs),
            np.bincount(pairs.choice_of)[pairs.choice_of],
            np.where(quotations[a] < 0, nan, quotations[a] == quotations[c]),
            np.where(speakers[a] < 0, nan, speakers[a] == self.clusters[c]),
            np.where((speakers[a] < 0) | (speakers[c] < 0), nan, speakers[a] == speakers[c]),
            self.own("role")[a] == self.own("role")[c],
            verbs[a] == verbs[c],
            _dots(self.contexts[a], self.contexts[c]),
        )

    def _cluster(self, pairs: Pairs) -> Iterable[Column]:
        """Where the candidate's other mentions stand, as seen from the anaphor."""
        a, cluster, size = pairs.anaphors, self.clusters[pairs.candidates], len(self.heads)
        # Sorted by cluster and then by place, so that one search finds a cluster's nearest mention.
        keys = np.sort(self.clusters * size + np.arange(size))
        wanted = cluster * size + a

        def nearest(among: NDArray[np.intp], step: int) -> NDArray[np.intp]:
            """The cluster's last mention before the anaphor (step -1) or first after it; or -1."""
            padded = np.append(among, -size)
            found = padded[np.searchsorted(among, wanted) + step]
            return np.where(found // size == cluster, found % size, -1)

        def apart(found: NDArray[np.intp]) -> NDArray[np.float64]:
            return np.where(found < 0, nan, abs(self.sentences[a] - self.sentences[found]))

        back, ahead = nearest(keys, -1), nearest(keys, 0)
        is_source = np.array([referent.is_source for referent in self.referents])
        is_named = np.array([bool(cluster.person) for cluster in self.discourse.cluster_of])
        spoke = nearest(keys[is_source[keys % size]], -1)
        turns = np.cumsum(is_source & is_named)
        recent = np.searchsorted(self.sentences, self.sentences[a] - 3)
        return (
            apart(back),
            apart(nearest(keys[self.is_subject[keys % size]], -1)),
            np.searchsorted(keys, wanted) - np.searchsorted(keys, cluster * size + recent),
            apart(ahead),
            (back >= 0) & (self.clauses[back] == self.clauses[a]),
            apart(nearest(keys[self.quotations[keys % size] < 0], -1)),
            np.where(spoke < 0, nan, turns[a] - turns[spoke]),
            ((back >= 0) & (self.speakers[back] == a))
            | ((ahead >= 0) & (self.speakers[ahead] == a)),
        )

    def _rivalry(self, pairs: Pairs) -> Iterable[Column]:
        """How the candidate compares with the anaphor's other candidates."""
        a, c, own = pairs.anaphors, pairs.candidates, self.own
        he, other_he = own("male_share")[a], np.nan_to_num(own("male_share")[c], nan=0.55)
        gender = np.where(np.isnan(he), 1, he * other_he + (1 - he) * (1 - other_he))
        agreement = gender * (1 - abs(own("personhood")[a] - own("personhood")[c]))
        agrees = agreement > 0.3
        starts = np.flatnonzero(np.diff(pairs.choice_of, prepend=-1))

        def best(values: NDArray[np.floating]) -> NDArray[np.floating]:
            return np.maximum.reduceat(values, starts)[pairs.choice_of]

        is_near = agrees & (self.sentences[a] - self.sentences[c] <= 1)
        return (
            agreement,
            _sum_before(agrees, pairs),
            _sum_before(agrees & self.is_subject[c], pairs),
            _sum_before(agrees & (own("is_source")[c] > 0), pairs),
            np.bincount(pairs.choice_of, is_near)[pairs.choice_of],
            best(agreement) - agreement,
            own("seed_size")[c] / best(np.where(agrees, own("seed_size")[c], 1)),
            own("depth")[c] + best(np.where(is_near, -own("depth")[c], -20)),
        )

    def _syntax(self, pairs: Pairs) -> Iterable[Column]:
        a, c = pairs.anaphors, pairs.candidates
        values = np.full((len(a), len(_SYNTAX) - 1), nan)
        rows = np.flatnonzero(self.sentences[a] == self.sentences[c])
        for row, *both in zip(rows.tolist(), a[rows].tolist(), c[rows].tolist(), strict=True):
            values[row] = self._path(*map(self.referents.__getitem__, both))
        verbs = self.parse.vector_rows[self.clauses]
        likeness = _dots(word_vectors()[verbs[a]], word_vectors()[verbs[c]])
        return (*values.T, likeness)

    def _path(self, anaphor: Referent, candidate: Referent) -> tuple[float, ...]:
        """The route through the parse tree between two phrases of one sentence."""
        parse = self.parse
        own = [anaphor.top, *parse.ancestors(anaphor.top)]
        other = [candidate.top, *parse.ancestors(candidate.top)]
        shared = len(set(own).intersection(other))
        up, down = len(own) - shared, len(other) - shared
        clause = self.clauses[anaphor.index]
        # A verb without a subject borrows the one above it: "Holm left to see her doctor".
        while not any(parse.deps[child] in SUBJECTS for child in parse.children[clause]):
            if (above := parse.heads[clause]) == clause:
                break
            clause = above
        is_subject = self.is_subject[candidate.index] and parse.heads[candidate.top] == clause
        same_clause = self.clauses[anaphor.index] == self.clauses[candidate.index]
        return up, down, same_clause, is_subject, (down == 1) - (up == 1)


def _indices(values: Iterable[int]) -> NDArray[np.intp]:
    return np.fromiter(values, np.intp)


def _dots(a: NDArray[np.float32], b: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.einsum("ij,ij->i", a, b)


def _sum_before(values: NDArray[np.generic], pairs: Pairs) -> NDArray[np.float64]:
    """For each candidate, the sum over those that are nearer to the same anaphor."""
    totals = np.concatenate([[0], np.cumsum(values, dtype=np.float64)])
    return totals[:-1] - totals[np.searchsorted(pairs.choice_of, pairs.choice_of)]
