"""Why two sets of sightings are one person or two, in plain words."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product

import numpy as np
from scipy.special import expit

from bywhom.language.wordlists import word_groups
from bywhom.link.cluster_features import COLUMNS, Crowd, Links, cluster_table
from bywhom.link.clusters import MOST_EXEMPLARS
from bywhom.link.model import NamesakesModel
from bywhom.link.naming import display_name
from bywhom.link.pair_features import CONTRADICTIONS, FEATURES, feature_table
from bywhom.link.pairs import Pairs
from bywhom.link.portraits import Portrait, portray
from bywhom.link.sightings import Comparison, Hits, Reason, Sighting
from bywhom.link.variants import Form, Match, agreement

_FAINT = 0.1  # in log odds
_CERTAIN = 10.0
_MOST_EXAMPLES = 4

Side = Sequence[Portrait]


def compare(
    a: Sequence[Sighting], b: Sequence[Sighting], hits: Hits, model: NamesakesModel
) -> Comparison:
    """The probability that two people are one, and the evidence for and against."""
    if not (a and b):
        return Comparison(0.0, [Reason("There is no other mention to compare with.", 0.0)])
    left, right = ([portray(one, model.vocabulary) for one in _sample(side)] for side in (a, b))
    if conflict := _name_conflict(left, right):
        return Comparison(0.0, [Reason(conflict, -_CERTAIN)])
    if _are_reprints(a, b):
        return Comparison(1.0, [Reason("The same name is in reprints of one story.", _CERTAIN)])

    pairs = Pairs([*left, *right], hits)
    links = Links.of(pairs, model.log_odds(pairs))
    sides = [range(len(left)), range(len(left), len(pairs.portraits))]
    sizes = [len({sighting.story for sighting in side}) for side in (a, b)]
    table = cluster_table(links, sides, sizes, Crowd.of(sizes))[0, 1]
    odds = float(model.clusters.log_odds(table, COLUMNS))
    weights = _theme_weights(pairs, links, len(left), model)
    reasons = [
        Reason(text, weight)
        for theme, weight in weights.items()
        if abs(weight) >= _FAINT and (text := _WORDINGS[theme](left, right, weight > 0))
    ]
    at = COLUMNS.index("mean_link")
    shares = model.clusters.contributions(table, COLUMNS).tolist()
    passing = dict(zip(model.clusters.features, shares, strict=True)).get("in_passing", 0.0)
    if passing >= _FAINT:
        reasons.append(
            Reason("The name is dropped without introduction, as a known one is.", passing)
        )
    if max(sizes) > 2 and (gain := odds - passing - float(table[at])) >= _FAINT:
        reasons.append(Reason(f"The name means one person in {max(sizes):,} stories.", gain))
    return Comparison(float(expit(odds)), sorted(reasons, key=lambda r: -abs(r.weight)))


def _sample(sightings: Sequence[Sighting]) -> list[Sighting]:
    """A few stories, spread evenly."""
    stories = list({s.story: s for s in sorted(sightings, key=lambda s: s.place)}.values())
    return stories[:: -(-len(stories) // (2 * MOST_EXEMPLARS))]


def _are_reprints(a: Sequence[Sighting], b: Sequence[Sighting]) -> bool:
    articles = {sighting.place.article for sighting in a}
    stories = {(sighting.story, sighting.name) for sighting in a}
    return any((s.story, s.name) in stories and s.place.article not in articles for s in b)


def _name_conflict(left: Side, right: Side) -> str | None:
    ours, theirs = ({portrait.form for portrait in side} for side in (left, right))
    for one, other in product(sorted(ours - theirs), sorted(theirs - ours)):
        if agreement(one, other).match == Match.NONE:
            if one.not_suffix == other.name.suffix or other.not_suffix == one.name.suffix:
                return f"An article names {one.written} and {other.written} as two people."
            return f"{one.written} and {other.written} cannot be forms of one name."
    return None


def _theme_weights(
    pairs: Pairs, links: Links, split: int, model: NamesakesModel
) -> dict[str, float]:
    """What each theme adds to the log odds, beside a typical pair. Strong links count for most."""
    first, second = np.triu_indices(len(pairs.portraits), 1)
    across = (first < split) & (second >= split)
    shares = expit(links.odds[first, second]) * across
    shares /= shares.sum()
    rows = feature_table(pairs, model.pairs.features)
    contributions = shares @ model.pairs.contributions(rows)
    weights: dict[str, float] = dict.fromkeys(_WORDINGS, 0.0)
    for name, contribution in zip(model.pairs.features, contributions, strict=True):
        weights[FEATURES[name].theme] += float(contribution)
    learned = model.pairs.log_odds(rows)
    for theme, (ceiling, holds) in CONTRADICTIONS.items():
        losses = np.minimum(ceiling - learned, -1) * np.asarray(holds(pairs))[first, second]
        weights[theme] = float(losses[across].mean())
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
    for bag in (portrait.bags[kind] for portrait in side):
        totals.update(dict(zip(bag.wordings, bag.weights.tolist(), strict=True)))
    return totals


def _usual(values: Iterable[object]) -> str:
    counts = Counter(filter(None, values))
    return str(counts.most_common(1)[0][0]) if counts else ""


def _name(left: Side, right: Side, is_for: bool) -> str:
    one, other = (display_name(Counter(p.form.written for p in side)) for side in (left, right))
    match = agreement(Form(one), Form(other)).match
    if match <= Match.INITIAL:
        return f"{one} and {other} share little more than a surname."
    if match == Match.MIDDLE and is_for:
        return f"{one} and {other} agree in their middle names too."
    if bool(Form(one).name.suffix) != bool(Form(other).name.suffix) and not is_for:
        return f"{one} and {other} may be father and son."
    subject = one if one == other else f"{one}, or {other},"
    return f"{subject} is a {'rare' if is_for else 'common'} name."


def _description(left: Side, right: Side, is_for: bool) -> str:
    one, other = (_usual(d for p in side for d in p.profile.descriptions) for side in (left, right))
    if not is_for:
        if one and other:
            return f'One is described as "{one}", the other as "{other}".'
        return "Only one of them is described." if one or other else "Neither is described."
    if shared := _shared(left, right, "description", "description"):
        return f"Their descriptions share: {shared}."
    if shared := _shared(left, right, "description", "article"):
        return f"What describes one is in the other's articles too: {shared}."
    return f'They are described alike, as "{one}" and "{other}".' if one and other else ""


def _overlap(
    ours: str, theirs: str, shared: str, alike: str, unlike: str
) -> Callable[[Side, Side, bool], str]:
    def word(left: Side, right: Side, is_for: bool) -> str:
        examples = _shared(left, right, ours, theirs)
        return unlike if not is_for else f"{shared}: {examples}." if examples else alike

    return word


def _differing(template: str, value: Callable[[Portrait], object]) -> Callable[..., str]:
    return lambda left, right, _: template.format(*(_usual(map(value, s)) for s in (left, right)))


def _calling(portrait: Portrait) -> str:
    listed = {head for heads in word_groups("callings").values() for head in heads}
    return next((head for head in portrait.profile.heads if head in listed), "")


def _either(in_favour: str, against: str) -> Callable[[Side, Side, bool], str]:
    return lambda _left, _right, is_for: in_favour if is_for else against


_WORDINGS: dict[str, Callable[[Side, Side, bool], str]] = {
    "name": _name,
    "description": _description,
    "near": _overlap(
        "near",
        "article",
        "The same words stand near the name",
        "The words near the name are alike in meaning.",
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
        "Other articles with this name resemble both.",
        "The articles share few telling words, even through other articles with this name.",
    ),
    "time": _either("The articles are close in date.", ""),
    "fame": _either(
        "The name is a well-known one, which usually means one person.",
        "The name is not a well-known one.",
    ),
    "hits": _either(
        "Articles with this name often give both descriptions.",
        "Articles with this name seldom give both descriptions.",
    ),
    "text": _either(
        "In texts of this length and kind, one name is usually one person.",
        "In texts of this length and kind, such likeness is often chance.",
    ),
    "gender": _differing('One is called "{}", the other "{}".', lambda p: p.profile.gender),
    "age": _differing(
        "By their ages, one was born about {} and the other about {}.", lambda p: p.profile.born
    ),
    "calling": _differing("Their titles, {} and {}, belong to different lines of work.", _calling),
    "loose_name": _differing("{} and {} are seldom one person's names.", lambda p: p.form.written),
    "same_article": _either("", "An article names both, as two people."),
}
