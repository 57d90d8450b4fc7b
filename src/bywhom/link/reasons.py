"""Why two sets of sightings are one person or two, in plain words.

The probability is the linker's own, and each reason is a sum of its models' terms.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product

import numpy as np
from scipy.special import logit

from bywhom.link import cluster_features
from bywhom.link.clusters import Cluster, Round
from bywhom.link.model import NamesakesModel
from bywhom.link.naming import display_name
from bywhom.link.pair_features import CONTRADICTIONS, FEATURES, RARE, fame, feature_table, party
from bywhom.link.pairs import FULL_LENGTH, as_story
from bywhom.link.sightings import MOST_EXEMPLARS, Comparison, Hits, Reason, Sighting
from bywhom.link.spellings import usual_name
from bywhom.link.variants import Form, Match, agreement
from bywhom.link.weighting import Weighted

_FAINT = 0.1  # in log odds
_CERTAIN = 10.0
_MOST_EXAMPLES = 4
_MONTH, _YEAR = 30, 365  # days
_WELL_KNOWN = 3.0  # the fame of a name that is in twenty articles

Side = Sequence[Weighted]
Wording = Callable[[Side, Side, bool], str]  # empty if the facts would not bear it out


def compare(
    a: Sequence[Sighting],
    b: Sequence[Sighting],
    hits: Hits,
    model: NamesakesModel,
    sizes: tuple[int, int] | None = None,
) -> Comparison:
    """The probability that two people are one, and the evidence for and against.

    `sizes` are their numbers of stories, if the sightings are only their exemplars.
    """
    if not (a and b):
        return Comparison(0.0, [Reason("There is no other mention to compare with.", 0.0)])
    stories = [list({s.story: s for s in sorted(side, key=_place)}.values()) for side in (a, b)]
    clusters = [
        Cluster(own[:: -(-len(own) // MOST_EXEMPLARS)], size)
        for own, size in zip(stories, sizes or map(len, stories), strict=True)
    ]
    both = Round(clusters, hits, model)
    split = len(clusters[0].exemplars)
    left, right = both.pairs.sightings[:split], both.pairs.sightings[split:]
    if conflict := _name_conflict(left, right):
        return Comparison(0.0, [Reason(conflict, -_CERTAIN)])
    if _are_reprints(a, b):
        return Comparison(1.0, [Reason("The same name is in reprints of one story.", _CERTAIN)])
    total = sum(cluster.size for cluster in clusters)
    reasons = [
        Reason(text, weight)
        for theme, weight in _theme_weights(both, total).items()
        if abs(weight) >= _FAINT and (text := _WORDINGS[theme](left, right, weight > 0))
    ]
    probability = float(both.chances([[0], [1]], total)[0, 1])
    # The weights are beside a typical pair, and the typical pair of one name is one person.
    balance = sum(weight for _, weight in reasons)
    if probability > model.cluster_threshold and balance < 0:
        usual = min(float(logit(probability)), _CERTAIN) - balance
        reasons.append(Reason("In one archive, one name is usually one person.", usual))
    return Comparison(probability, sorted(reasons, key=lambda reason: -abs(reason.weight)))


def _place(sighting: Sighting) -> tuple[str, int]:
    return sighting.place


def _are_reprints(a: Sequence[Sighting], b: Sequence[Sighting]) -> bool:
    articles = {sighting.place.article for sighting in a}
    stories = {(sighting.story, sighting.name) for sighting in a}
    return any((s.story, s.name) in stories and s.place.article not in articles for s in b)


def _name_conflict(left: Side, right: Side) -> str | None:
    ours, theirs = ({one.form for one in side} for side in (left, right))
    for one, other in product(sorted(ours - theirs), sorted(theirs - ours)):
        if agreement(one, other).match == Match.NONE:
            if one.not_suffix == other.name.suffix or other.not_suffix == one.name.suffix:
                return f"An article names {one.written} and {other.written} as two people."
            return f"{one.written} and {other.written} cannot be forms of one name."
    return None


def _theme_weights(both: Round, stories: int) -> dict[str, float]:
    """What each theme adds to the log odds, beside a typical pair. Strong links count for most."""
    pairs, model, split = both.pairs, both.model, len(both.clusters[0].exemplars)
    first, second = np.triu_indices(len(pairs.sightings), 1)
    across = (first < split) & (second >= split)
    rows = feature_table(pairs, model.pairs.features)[across]
    learned = model.pairs.log_odds(rows)
    shares = 1 / (1 + np.exp(-learned))
    weights: dict[str, float] = dict.fromkeys(_WORDINGS, 0.0)
    terms = shares @ model.pairs.contributions(rows) / shares.sum()
    for name, term in zip(model.pairs.features, terms.tolist(), strict=True):
        weights[FEATURES[name].theme] += term
    terms = model.clusters.contributions(both.table([[0], [1]], stories)[0, 1])
    for name, term in zip(model.clusters.features, terms.tolist(), strict=True):
        # The links are what the pairs' terms have explained already.
        if (theme := cluster_features.FEATURES[name].theme) != "links":
            weights[theme] += term
    for theme, (ceiling, holds) in CONTRADICTIONS.items():
        is_held = np.asarray(holds(pairs))[first, second][across]
        weights[theme] = float((np.minimum(ceiling - learned, -1) * is_held).mean())
    return weights


def _shared(left: Side, right: Side, ours: str, theirs: str) -> str:
    """The weightiest terms that a bag on one side shares with a bag on the other."""
    scores: Counter[str] = Counter()
    for one, other in ((left, right), (right, left)):
        there = _totals(other, theirs)
        for term, weight in _totals(one, ours).items():
            scores[term] += weight * there[term]
    return ", ".join(term for term, _ in (+scores).most_common(_MOST_EXAMPLES))


def _totals(side: Side, kind: str) -> Counter[str]:
    totals: Counter[str] = Counter()
    for bag in (one.bags[kind] for one in side):
        totals.update(dict(zip(bag.wordings, bag.weights.tolist(), strict=True)))
    return totals


def _usual(values: Iterable[object]) -> str:
    counts = Counter(filter(None, values))
    return str(counts.most_common(1)[0][0]) if counts else ""


def _names(left: Side, right: Side) -> list[str]:
    return [display_name(Counter(one.form.written for one in side)) for side in (left, right)]


def _name(left: Side, right: Side, is_for: bool) -> str:
    """Rarity and fame are one reason, so that a name is never called both known and common."""
    one, other = _names(left, right)
    match, commonness = agreement(Form(one), Form(other))
    if match <= Match.INITIAL:
        return "" if is_for else f"{one} and {other} have only part of a name in common."
    if bool(Form(one).name.suffix) != bool(Form(other).name.suffix):
        return "" if is_for else f"{one} and {other} may be father and son."
    subject = one if one == other else f"{one}, or {other},"
    if commonness < RARE:
        return f"{subject} is a rare name." if is_for else ""
    if not is_for:
        return f"{subject} is a common name."
    is_known = max(map(fame, [*left, *right])) >= _WELL_KNOWN
    return f"{subject} is a well-known name, which usually means one person." if is_known else ""


def _form(left: Side, right: Side, is_for: bool) -> str:
    one, other = _names(left, right)
    if agreement(Form(one), Form(other)).match == Match.MIDDLE:
        return "They agree in their middle names too." if is_for else ""
    return "" if is_for or one == other else f"One goes by {one}, the other by {other}."


def _description(left: Side, right: Side, is_for: bool) -> str:
    one, other = (_usual(d for s in side for d in s.profile.descriptions) for side in (left, right))
    if not is_for:
        if one and other:
            differ = one != other and not _shared(left, right, "description", "description")
            return f'One is described as "{one}", the other as "{other}".' * differ
        if one or other:
            return f'Little shows that the other is "{one or other}" too.'
        return "Neither is described."
    if shared := _shared(left, right, "description", "description"):
        return f"Their descriptions share: {shared}."
    return f'"{one}" and "{other}" are close in meaning.' if one and other else ""


def _passing(left: Side, right: Side, is_for: bool) -> str:
    are_dropped = [any(one.is_in_passing for one in side) for side in (left, right)]
    return "The name is dropped without introduction, as a known one is." * (
        is_for and all(are_dropped)
    )


def _speaking(left: Side, right: Side, is_for: bool) -> str:
    both_speak = all(any(one.profile.speaks for one in side) for side in (left, right))
    return "Both are quoted, and sources often share a name." * (both_speak and not is_for)


def _time(left: Side, right: Side, is_for: bool) -> str:
    gaps = [
        abs(one.day - other.day) for one, other in product(left, right) if one.day and other.day
    ]
    if not (gaps and is_for):
        return ""
    if min(gaps) <= _MONTH:
        return "The articles are close in date."
    return "Years lie between the articles, in which much may change." * (min(gaps) > 2 * _YEAR)


def _text(left: Side, right: Side, is_for: bool) -> str:
    """Nothing is said of ordinary stories."""
    if is_for:
        is_brief = any(one.length < FULL_LENGTH for one in (*left, *right))
        return "In texts this short, one name is usually one person." * is_brief
    is_no_story = any(
        as_story(np.array(one.prose)) < 1 / 2 or not one.day for one in (*left, *right)
    )
    return "In lists and undated texts, such likeness is often chance." * is_no_story


def _career(left: Side, right: Side, is_for: bool) -> str:
    ours, theirs = ([one.day for one in side if one.day] for side in (left, right))
    if not (ours and theirs) or min(len(ours), len(theirs)) < 2:
        return ""
    if max(ours) < min(theirs) or max(theirs) < min(ours):
        return "One is in the news only after the other, as with a change of job." * is_for
    return "" if is_for else "Both are in the news at once, so it is no change of job."


def _crowd(left: Side, right: Side, is_for: bool) -> str:
    is_borne_out = min(len(left), len(right)) > 1 and not is_for
    return "Each has several stories, and those fall into two groups." if is_borne_out else ""


def _overlap(ours: str, theirs: str, shared: str, alike: str, unlike: str) -> Wording:
    def word(left: Side, right: Side, is_for: bool) -> str:
        examples = _shared(left, right, ours, theirs)
        return unlike if not is_for else f"{shared}: {examples}." if examples else alike

    return word


def _values(value: Callable[[Weighted], object], same: str, differing: str) -> Wording:
    def word(left: Side, right: Side, is_for: bool) -> str:
        one, other = (_usual(map(value, side)) for side in (left, right))
        is_borne_out = one and other and (one == other) == is_for
        return (same if is_for else differing).format(one, other) if is_borne_out else ""

    return word


def _either(in_favour: str, against: str) -> Wording:
    return lambda _left, _right, is_for: in_favour if is_for else against


_WORDINGS: dict[str, Wording] = {
    "name": _name,
    "form": _form,
    "description": _description,
    "role": _values(
        lambda one: one.profile.role, "Both have the role {}.", "Their roles differ: {} and {}."
    ),
    "party": _values(
        lambda one: usual_name("party", party(one)) or one.profile.party,
        "Both are of one party: {}.",
        "Their parties differ: {} and {}.",
    ),
    "organisation": _overlap("organisation", "near", "Their organisations agree", "", ""),
    "passing": _passing,
    "speaking": _speaking,
    "near": _overlap(
        "near",
        "article",
        "The same words stand near the name",
        "The words near the name are such as go with one person.",
        "The words near the name have little in common.",
    ),
    "names": _overlap(
        "names",
        "names",
        "The same people, bodies or places are named",
        "",
        "The articles name few of the same people, bodies or places.",
    ),
    "article": _overlap(
        "article",
        "article",
        "The articles share telling words",
        "The articles are on like subjects.",
        "The articles are on different subjects.",
    ),
    "time": _time,
    "career": _career,
    "gap": _either("", "Each side's articles are more like each other than like the other's."),
    "crowd": _crowd,
    "hits": _either(
        "Articles with this name often give both descriptions.",
        "Articles with this name seldom give both descriptions.",
    ),
    "text": _text,
    **dict.fromkeys(
        ("gender", "stray_pronoun"),
        _values(lambda one: one.profile.gender, "", 'One is called "{}", the other "{}".'),
    ),
    "age": _values(
        lambda one: one.profile.born,
        "",
        "By their ages, one was born about {} and the other about {}.",
    ),
    "loose_name": _values(
        lambda one: one.form.written, "", "{} and {} are seldom one person's names."
    ),
    "same_article": _either("", "An article names both, as two people."),
}
