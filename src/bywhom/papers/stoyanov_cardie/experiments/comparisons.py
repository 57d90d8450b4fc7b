"""The study's results as tables. Every figure is a percentage, on MPQA's test part unless named."""

from itertools import product

from bywhom.learn.metrics import paired_t_test, wilcoxon_test
from bywhom.papers.stoyanov_cardie.experiments.study import SYSTEMS, Study, System, Trial
from bywhom.papers.stoyanov_cardie.training.examples import Scores
from bywhom.papers.stoyanov_cardie.training.grid import LOSS_RATIOS, describe
from bywhom.training.result_tables import Row, Table

_MEASURES = ("B³", "P", "R", "F1")
# Table 1 of the paper. GUM stands in for both MUC corpora, so each has two published figures.
_PUBLISHED = {
    System("GUM", "svm"): ("81.2 / 81.7", "72.6 / 65.6", "52.5 / 55.9", "60.9 / 60.4"),
    System("GUM", "ripper"): ("80.7 / 79.7", "57.4 / 71.6", "63.5 / 48.5", "60.3 / 57.9"),
    System("MPQA", "svm"): ("81.8", "57.5", "62.9", "60.2"),
    System("MPQA", "ripper"): ("81.8", "72.0", "52.5", "60.6"),
    System("MPQA", "strip-sources"): ("82.3", "76.5", "56.1", "64.6"),
    System("MPQA", "strip"): ("83.2", "77.1", "59.4", "67.1"),
}
_STRIPS = SYSTEMS[-2:]


def beside_the_paper(study: Study) -> Table:
    def row(name: object, scores: Scores, published: tuple[str, ...]) -> Row:
        theirs = {f"Paper {m}": figure for m, figure in zip(_MEASURES, published, strict=True)}
        return {"System": name, **_figures(scores), **theirs}

    rows = [row(s, study.test(study.chosen(s)), _PUBLISHED[s]) for s in SYSTEMS]
    rows.append(row("RULE_RESOLVE alone", study.test_resolver_alone(), ("",) * len(_MEASURES)))
    return Table("table1", "Table 1, beside the paper's (MUC-6 / MUC-7 for GUM)", rows)


def significance(study: Study) -> Table:
    """With all features, and with the reduced set, which lacks the rule-based resolver."""
    rows = []
    for label, among in (("any", None), ("reduced", lambda t: t.feature_set == "reduced")):
        scores = {str(s): study.test(study.chosen(s, among)).b3_by_document for s in SYSTEMS}
        if among is None:
            scores["RULE_RESOLVE alone"] = study.test_resolver_alone().b3_by_document
        for strip, other in product(map(str, _STRIPS), scores):
            if other not in (strip, str(_STRIPS[-1])):
                ours, theirs = scores[strip], scores[other]
                rows.append({
                    "Features": label,
                    "System": strip,
                    "Against": other,
                    "Mean gain in B³": round(100 * (sum(ours) - sum(theirs)) / len(ours), 2),
                    "t-test p": f"{paired_t_test(ours, theirs):.2g}",
                    "Wilcoxon p": f"{wilcoxon_test(ours, theirs):.2g}",
                })  # fmt: skip
    return Table("significance", "Two-tailed tests of B³, paired by document", rows)


def loss_ratios(study: Study) -> Table:
    def row(system: System, ratio: float) -> Row:
        trial = study.chosen(system, lambda t: t.run.model.settings["loss_ratio"] == ratio)
        return {"System": system, "Loss ratio": ratio, **_condition(study, trial)}

    rows = [row(system, ratio) for system, ratio in product(_STRIPS, LOSS_RATIOS)]
    return Table("loss_ratios", "StRip at each loss ratio", rows)


def conditions(study: Study) -> Table:
    def row(system: System, cell: tuple[str, int]) -> Row:
        trial = study.chosen(system, lambda t: (t.feature_set, t.documents) == cell)
        return {"System": system, **_condition(study, trial)}

    rows = [
        row(system, cell)
        for system, trials in study.trials.items()
        for cell in sorted({(trial.feature_set, trial.documents) for trial in trials})
    ]
    return Table("conditions", "Each feature set and training size", rows)


def chosen_settings(study: Study) -> Table:
    rows = []
    for system in SYSTEMS:
        trial = study.chosen(system)
        unaided = _figures(study.test(trial, over_all_phrases=True))
        rows.append({
            "System": system,
            "Runs": len(study.trials[system]),
            "Documents": trial.documents,
            "Settings": describe(trial.run.model.settings),
            **unaided,
        })  # fmt: skip
    return Table("chosen", "The chosen runs, when not told which phrases are sources", rows)


def every_run(study: Study) -> Table:
    rows = [
        {"System": system, "Documents": documents, "Settings": describe(run.model.settings)}
        | {f"Dev {measure}": figure for measure, figure in _figures(run.dev).items()}
        for trials in study.trials.values()
        for system, documents, run in trials
    ]
    return Table("runs", "Every run, on the development part", rows)


def _condition(study: Study, trial: Trial) -> Row:
    return {
        "Features": trial.feature_set,
        "Documents": trial.documents,
        "Dev B³": _figures(trial.run.dev)["B³"],
        **_figures(study.test(trial)),
    }


def _figures(scores: Scores) -> dict[str, float]:
    shares = (scores.b3.f1, scores.pairs.precision, scores.pairs.recall, scores.pairs.f1)
    return {
        measure: round(100 * share, 1) for measure, share in zip(_MEASURES, shares, strict=True)
    }
