"""Scoring predictions against a labelled corpus.

A document or mention that the prediction lacks counts against it; it is never skipped.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bywhom.errors import InputError
from bywhom.training.corpora import Labelled, labelled_from_record, read_corpus
from bywhom.training.evaluate import by_name, clusters, statements, tone
from bywhom.training.evaluate.figures import Figures, Pairs

__all__ = ["TASKS", "evaluate", "predict", "task_named", "unlabelled"]

log = logging.getLogger(__name__)

Corpus = Path | Sequence[Labelled]

_PUBLIC_META = ("title", "date", "outlet", "source", "author")  # the rest may give answers away


class Task(NamedTuple):
    score: Callable[[Pairs], Figures]
    keep_mentions: bool  # whether the system is told where the labelled mentions are
    summary: str


TASKS = {
    "chains": Task(clusters.chains, True, "B³ and pairwise F1 of mentions inside articles"),
    "pronouns": Task(clusters.pronouns, True, "F1 of links from a pronoun to two names"),
    "namesakes": Task(clusters.namesakes, False, "B³ over the articles that hold a name"),
    "entities": Task(clusters.entities, False, "B³ over all mentions of people"),
    "statements": Task(statements.statements, False, "F1 of statements' content and source"),
    "speakers": Task(statements.speakers, False, "F1 of the names of speakers"),
    "stance": Task(tone.stance, False, "F1 of the polarity of statements"),
    "opinions": Task(tone.opinions, True, "F1 of opinions between two marked mentions"),
    "names": Task(by_name.names, False, "F1 of the names of people"),
    "voices": Task(by_name.voices, False, "F1 of each sentence with the person whom it quotes"),
    "stances": Task(by_name.stances, False, "F1 of who is for or against whom, once an article"),
    "roles": Task(by_name.roles, False, "F1 of quoted people's roles, organisations and parties"),
}


def task_named(name: str) -> Task:
    if name not in TASKS:
        raise InputError(f"There is no task {name!r}. Choose one of: {', '.join(TASKS)}.")
    return TASKS[name]


def evaluate(task: str, gold: Corpus, predicted: Corpus) -> dict[str, float]:
    """The task's figures, as percentages to one decimal place.

    >>> evaluate("chains", Path("gold.conllu"), Path("annotated.jsonl"))["b3_f1"]  # doctest: +SKIP
    """
    score = task_named(task).score
    pairs = _pair_up(_documents(gold), _documents(predicted))
    try:
        figures = score(pairs)
    except InputError as error:
        name = gold if isinstance(gold, Path) else "The labelled corpus"
        raise InputError(f"{name} cannot score {task}: {error}") from error
    return {name: round(100 * value, 1) for name, value in figures.items()}


def predict(
    corpus: Corpus,
    keep_mentions: bool,
    model: Path | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> list[Labelled]:
    """What the models find in the corpus's raw text, by the way that a user's articles go."""
    from bywhom.archive import annotate

    bare = unlabelled(corpus, keep_mentions)
    found = annotate(bare, keep_mentions=keep_mentions, model=model, jobs=jobs, progress=progress)
    return list(map(labelled_from_record, found))


def unlabelled(corpus: Corpus, keep_mentions: bool) -> Iterator[dict[str, Any]]:
    """The corpus without its answers, as records for `bywhom annotate`."""
    for document in _documents(corpus):
        meta = {key: document.meta[key] for key in _PUBLIC_META if document.meta.get(key)}
        record: dict[str, Any] = {"id": document.id, "text": document.text, "meta": meta}
        if keep_mentions:
            record["mentions"] = [mention.span._asdict() for mention in document.scored_mentions]
        yield record


def _documents(corpus: Corpus) -> Sequence[Labelled]:
    return read_corpus(corpus) if isinstance(corpus, Path) else corpus


def _pair_up(gold: Sequence[Labelled], predicted: Sequence[Labelled]) -> Pairs:
    by_id = {document.id: document for document in predicted}
    if missing := [document.id for document in gold if document.id not in by_id]:
        log.warning(
            "The prediction lacks %d of the %d documents, such as %s. They count as wrong.",
            len(missing),
            len(gold),
            missing[0],
        )
    pairs = [(truth, by_id.get(truth.id, Labelled(truth.id, truth.text))) for truth in gold]
    for truth, guess in pairs:
        if guess.text != truth.text:
            raise InputError(
                f"The prediction for {truth.id} has another text, so its offsets cannot be "
                "compared. Annotate the labelled corpus's own text."
            )
    return pairs
