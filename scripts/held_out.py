"""Score the shipped models on texts that none of them learned from or was tuned on.

These figures are only for reporting. Once a change is chosen by them, the set is spent.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.corpora.excerpts import read_excerpts
from bywhom.training.evaluate import TASKS, evaluate, predict

LABELS = Path(__file__).with_name("labels") / "held_out.jsonl"


def long_sentences(document: Labelled) -> set[str]:
    """Their first letters, which are the same however the article was scraped."""
    return {re.sub(r"\W", "", s)[:50] for s in re.split(r"[.\n]", document.text) if len(s) > 90}


def without_copies(documents: list[Labelled], known: list[Labelled]) -> list[Labelled]:
    seen = set().union(*map(long_sentences, known))
    return [d for d in documents if len((own := long_sentences(d)) & seen) <= len(own) / 4]


def sets(corpora: Path) -> Iterator[tuple[str, list[Labelled], list[str]]]:
    def read(name: str) -> list[Labelled]:
        return read_corpus(corpora / f"{name}.jsonl.gz")

    yield LABELS.name, read_excerpts(LABELS, corpora), ["voices", "roles", "stances"]
    # No model read this corpus, but many of its articles are in AllSides too.
    seesaw = without_copies(read("seesaw/train"), read("unlabelled/allsides"))
    yield "seesaw/train", seesaw, ["stances"]
    for name, task in (
        ("ecbplus/test", "entities"),
        ("mpqa/test", "chains"),
        ("gap/test", "pronouns"),
    ):
        yield name, read(name), [task]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--every", type=int, metavar="N", help="only every Nth document")
    arguments = parser.parse_args()
    for name, whole, tasks in sets(arguments.corpora):
        documents = whole[:: arguments.every]
        found = predict(documents, TASKS[tasks[0]].keep_mentions)
        for task in tasks:
            figures = json.dumps(evaluate(task, documents, found))
            print(f"{task:9}{name:15}{len(documents):5} documents  {figures}", flush=True)


if __name__ == "__main__":
    main()
