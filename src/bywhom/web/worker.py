"""The process that does one task of `background`, and prints its progress."""

import json
import signal
import sys
from dataclasses import asdict
from pathlib import Path
from threading import Thread

from bywhom.archive import Archive
from bywhom.errors import BywhomError
from bywhom.pipeline.processes import exit_with
from bywhom.read import ReadOptions
from bywhom.read.files import NamedFile
from bywhom.web.background import OUTCOME, TASK, Task, save, upload_path


def main(archive: Path, folder: Path, server: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server gets it too, and ends this process
    Thread(target=exit_with, args=[server], daemon=True).start()
    task = Task(**json.loads((folder / TASK).read_bytes()))
    try:
        outcome = {"result": _do(task, Archive(archive), folder)}
    except BywhomError as error:
        outcome = {"error": str(error)}
    save(folder / OUTCOME, outcome)


def _do(task: Task, archive: Archive, folder: Path) -> object:
    files = [NamedFile(upload_path(folder, n), name) for n, name in enumerate(task.uploads)]
    match task.kind:
        case "preview":
            options = ReadOptions(**task.options)
            return asdict(archive.preview(*files, options=options, progress=_report))
        case "add":
            return asdict(
                archive.add(*files, options=ReadOptions(**task.options), progress=_report)
            )
        case "reanalyse":
            failures = archive.reanalyse(**task.options, progress=_report)
            return {"not_analysed": [asdict(failure) for failure in failures]}
        case "remove":
            return archive.remove(task.articles, progress=_report)


def _report(stage: str, done: int, total: int | None) -> None:
    print(json.dumps([stage, done, total]), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
