"""Score the shipped models on the dev sets, and fail if a figure is below its recorded floor.

Every figure comes from raw text through `bywhom.annotate`, as a user's would.
"""

import argparse
import hashlib
import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.evaluate import TASKS, evaluate, predict

FLOORS = Path(__file__).with_name("accuracy_floors.json")
MARGIN = 1.0  # points; another processor's arithmetic can flip a few close decisions

Check = dict[str, Any]


def measure(check: Check, corpora: Path, whole: bool) -> dict[str, float]:
    first, every = (None, None) if whole else (check.get("first"), check.get("every"))
    keep = check.get("keep_mentions", TASKS[check["task"]].keep_mentions)
    return evaluate(check["task"], *annotated(corpora / check["corpus"], first, every, keep))


@cache  # several tasks share a corpus
def annotated(
    corpus: Path, first: int | None, every: int | None, keep: bool
) -> tuple[list[Labelled], list[Labelled]]:
    documents = read_corpus(corpus)[:first:every]
    return documents, predict(documents, keep)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--task", help="only this task")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--whole", action="store_true", help="print all figures, on whole dev sets")
    mode.add_argument("--record", action="store_true", help="set the floors from today's figures")
    arguments = parser.parse_args()

    checks: list[Check] = json.loads(FLOORS.read_text(encoding="utf-8"))
    failed = False
    for check in checks:
        if arguments.task not in (None, check["task"]):
            continue
        path = arguments.corpora / check["corpus"]
        if not path.is_file():
            sys.exit(f"There is no {path}. Name the folder: make accuracy CORPORA=FOLDER")
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:16]
        figures = measure(check, arguments.corpora, arguments.whole)
        name = f"{check['task']:11}{check['corpus']:30}"
        if arguments.whole:
            print(name, json.dumps(figures), flush=True)
            continue
        if arguments.record:
            check["sha256"] = digest
            check["floors"] = {key: round(figures[key] - MARGIN, 1) for key in check["floors"]}
        if digest != check["sha256"]:
            print(f"{name}is not the file that the floors were set on: see --record", flush=True)
            failed = True
        for key, floor in check["floors"].items():
            verdict = "ok" if figures[key] >= floor else "BELOW THE FLOOR"
            print(f"{name}{key:10}{figures[key]:6.1f}  floor {floor:5.1f}  {verdict}", flush=True)
            failed |= figures[key] < floor
    if arguments.record:
        lines = ",\n".join(f" {json.dumps(check)}" for check in checks)
        FLOORS.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
