"""One table for each question about the paper. Scores are percentages, on the tested documents."""

import numpy as np

from bywhom.learn.metrics import paired_t_test, wilcoxon_test
from bywhom.papers.stoyanov_cardie.experiments.cross_validation import (
    SPLITS,
    CrossValidation,
    Outcome,
    System,
    pooled,
)
from bywhom.papers.stoyanov_cardie.training.grid import LOSS_RATIOS, describe
from bywhom.papers.stoyanov_cardie.training.scoring import Scores
from bywhom.training.result_tables import Table

STRIP = "StRip, all phrases"
SYSTEMS = {
    "SVM": System("svm"),
    "RIPPER": System("ripper"),
    "StRip, sources": System("strip-sources"),
    STRIP: System("strip", unlabelled=1.0),
}
_RULES_FROM_SOURCES = ("RIPPER", "StRip, sources")
_FOREIGN = {f"{name}, from GUM": SYSTEMS[name]._replace(foreign=True) for name in ("SVM", "RIPPER")}

# The paper does not list its features, so each reading of it is tried.
_READINGS = {
    "All 53": ("full", True),
    "All 53, no hidden bridges": ("full", False),
    "Without RULE_RESOLVE": ("no resolver", True),
    "Reduced set of 27": ("reduced", True),
}
_UNLABELLED_SHARES = (0.25, 0.5, 1.0)
_LABELLED_SHARES = (0.5, 0.25, 0.1)
_RESAMPLES = 2000

_MEASURES = ("B³", "P", "R", "F1")
# Table 1 of the paper. GUM stands in for both MUC corpora, so each has two published figures.
_PUBLISHED = {
    "SVM, from GUM": ("81.2 / 81.7", "72.6 / 65.6", "52.5 / 55.9", "60.9 / 60.4"),
    "RIPPER, from GUM": ("80.7 / 79.7", "57.4 / 71.6", "63.5 / 48.5", "60.3 / 57.9"),
    "SVM": ("81.8", "57.5", "62.9", "60.2"),
    "RIPPER": ("81.8", "72.0", "52.5", "60.6"),
    "StRip, sources": ("82.3", "76.5", "56.1", "64.6"),
    STRIP: ("83.2", "77.1", "59.4", "67.1"),
}


def beside_the_paper(mpqa: CrossValidation) -> Table:
    rows = [
        {"System": name, **_figures(mpqa[system].scores)}
        | {"B³, best on test": _figures(mpqa[system].best_on_test)["B³"]}
        | {f"Paper {m}": figure for m, figure in zip(_MEASURES, _PUBLISHED[name], strict=True)}
        for name, system in (_FOREIGN | SYSTEMS).items()
    ]
    return Table("table1", "Table 1, beside the paper's (MUC-6 / MUC-7 for GUM)", rows)


def feature_sets(mpqa: CrossValidation) -> Table:
    rows = [
        {"Features": reading, "System": name, **_figures(mpqa[system].scores)}
        for reading in _READINGS
        for name, system in _systems(reading).items()
    ]
    rows += [
        {"Features": reading, "System": "RULE_RESOLVE alone"}
        | _figures(mpqa.resolver_alone(_systems(reading)["SVM"].view))
        for reading, (features, _) in _READINGS.items()
        if features == "full"
    ]
    return Table("features", "Each reading of the paper's features", rows)


def strip_against_baselines(mpqa: CrossValidation) -> Table:
    rows = []
    for reading in _READINGS:
        outcomes = [(name, mpqa[system]) for name, system in _systems(reading).items()]
        rows += [
            {"Features": reading, "System": name, "Against": other, **_gain(ours, theirs)}
            for at, (name, ours) in enumerate(outcomes)
            if name.startswith("StRip")
            for other, theirs in outcomes[:at]
        ]
    return Table("gains", "StRip's gains, paired by document", rows)


def hidden_bridges(mpqa: CrossValidation) -> Table:
    rows = [
        {"System": name, **_gain(mpqa[system], mpqa[system._replace(hidden_bridges=False)])}
        for name, system in SYSTEMS.items()
        if not system.unlabelled
    ]
    return Table("bridges", "Gains from RULE_RESOLVE running through unlabelled phrases", rows)


def clustering_all_phrases(mpqa: CrossValidation) -> Table:
    """Must StRip learn from the unlabelled phrases, or is it enough to cluster them too?"""
    systems = _systems("Without RULE_RESOLVE")
    others = {name: mpqa[systems[name]._replace(clusters_all=True)] for name in _RULES_FROM_SOURCES}
    rows = [
        {"Against": name, **_figures(theirs.scores), **_gain(mpqa[systems[STRIP]], theirs)}
        for name, theirs in others.items()
    ]
    title = "StRip's gains over rules from sources that cluster all phrases, without RULE_RESOLVE"
    return Table("clustering_all", title, rows)


def own_domain(mpqa: CrossValidation) -> Table:
    rows = [
        {"Against": name, **_gain(mpqa[system._replace(foreign=False)], mpqa[system])}
        for name, system in _FOREIGN.items()
    ]
    return Table("domain", "Gains from training on MPQA", rows)


def loss_ratios(mpqa: CrossValidation) -> Table:
    rows = [
        {"Features": reading, "Loss ratio": ratio}
        | _figures(pooled([each[at].test for each in mpqa[_systems(reading)[STRIP]].trials]))
        for reading, (_, bridged) in _READINGS.items()
        if bridged
        for at, ratio in enumerate(LOSS_RATIOS)
    ]
    return Table("loss_ratios", "StRip on all phrases, at each loss ratio", rows)


def unlabelled_shares(mpqa: CrossValidation) -> Table:
    """MPQA's labels stay as they are, and StRip is shown more and more of the other phrases."""
    systems = _systems("Without RULE_RESOLVE")
    shown = {s: mpqa[systems[STRIP]._replace(unlabelled=s)] for s in _UNLABELLED_SHARES}
    rows = [
        {"Unlabelled phrases shown": f"{share:.0%}", **_figures(outcome.scores)}
        | _gain(outcome, mpqa[systems["StRip, sources"]])
        for share, outcome in shown.items()
    ]
    return Table("unlabelled", "StRip without RULE_RESOLVE, against itself on sources", rows)


def labelled_shares(gum: CrossValidation) -> Table:
    """GUM labels every phrase, so labels can be taken away. One loss ratio keeps it affordable."""
    rows = []
    for share in _LABELLED_SHARES:
        outcomes = {
            name: gum[system._replace(labels=share, loss_ratios=(2.0,))]
            for name, system in _systems("Without RULE_RESOLVE").items()
            if name in (*_RULES_FROM_SOURCES, STRIP)
        }
        ours = outcomes.pop(STRIP)
        rows += [
            {"Labels kept": f"{share:.0%}", **_figures(ours.scores), "Against": name}
            | _gain(ours, theirs)
            for name, theirs in outcomes.items()
        ]
    return Table("labelled", "StRip on all of GUM's phrases, without RULE_RESOLVE", rows)


def every_run(corpora: dict[str, CrossValidation]) -> Table:
    rows = [
        {"Corpus": name, "System": system, "Split": split, "Settings": describe(model.settings)}
        | {"Dev B³": _figures(dev)["B³"], **_figures(test)}
        for name, corpus in corpora.items()
        for system, outcome in corpus.outcomes.items()
        for split, trials in enumerate(outcome.trials, 1)
        for model, dev, test in trials
    ]
    return Table("runs", "Every run", rows)


def _systems(reading: str) -> dict[str, System]:
    """No bridge can be hidden from a system that is shown all phrases."""
    features, bridged = _READINGS[reading]
    return {
        name: system._replace(features=features, hidden_bridges=bridged or system.unlabelled == 1)
        for name, system in SYSTEMS.items()
    }


def _gain(ours: Outcome, theirs: Outcome) -> dict[str, object]:
    """The intervals come from resampling the documents. The two tests are the paper's, of B³."""
    first, second = ours.scores, theirs.scores
    count = len(first.sums)
    draws = np.random.default_rng(0).integers(count, size=(_RESAMPLES, count))
    resampled = [_gaps(first.of(drawn), second.of(drawn)) for drawn in draws]
    bounds = np.percentile(resampled, [2.5, 97.5], axis=0)
    b3, f1 = (
        f"{gap:+.1f} ({low:+.1f} to {high:+.1f})"
        for gap, low, high in zip(_gaps(first, second), *bounds, strict=True)
    )
    splits = zip(ours.chosen, theirs.chosen, strict=True)
    by_document = first.b3_by_document, second.b3_by_document
    return {
        "Gain in B³ (95%)": b3,
        "Gain in F1 (95%)": f1,
        "Splits won": f"{sum(a.test.b3.f1 > b.test.b3.f1 for a, b in splits)} of {SPLITS}",
        "t-test p": f"{paired_t_test(*by_document):.2g}",
        "Wilcoxon p": f"{wilcoxon_test(*by_document):.2g}",
    }


def _gaps(ours: Scores, theirs: Scores) -> tuple[float, float]:
    return 100 * (ours.b3.f1 - theirs.b3.f1), 100 * (ours.pairs.f1 - theirs.pairs.f1)


def _figures(scores: Scores) -> dict[str, object]:
    shares = (scores.b3.f1, scores.pairs.precision, scores.pairs.recall, scores.pairs.f1)
    return {
        measure: round(100 * share, 1) for measure, share in zip(_MEASURES, shares, strict=True)
    }
