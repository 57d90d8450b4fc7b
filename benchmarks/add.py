"""How fast `bywhom add` is, against stock spaCy doing nothing but parse the same articles.

Every measurement is a fresh process, start-up included. CORPUS is anything that `add` reads.

    speed    the whole add against spaCy, and with textacy if installed; time by stage; memory
    workers  two workers against one
    growth   ten times the articles, with and without one famous name in them all
    whole    all of CORPUS into ARCHIVE, which is kept: time by stage, memory and file size
    topping  adding 100 articles to ARCHIVE, against adding them to an empty one; --articles
             first grows a copy of ARCHIVE to that size, as correcting.py does
    asking   the time to answer common questions of ARCHIVE
"""

import argparse
import json
import os
import platform
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import psutil
from correcting import grow

import bywhom
from bywhom.read import read_path
from bywhom.records import Article
from bywhom.store import database
from bywhom.training.stock_spacy import model_folder

BYWHOM = (sys.executable, "-m", "bywhom")
# Batches of 16 are quicker than spaCy's default of 256, and take a tenth of the memory.
SPACY = """
import json, sys, spacy
texts = (json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8"))
for doc in spacy.load(sys.argv[1]).pipe(texts, batch_size=16):
    if sys.argv[3:]:
        from textacy.extract.triples import direct_quotations
        try:
            list(direct_quotations(doc))
        except ValueError:  # it gives up on an odd number of quotation marks
            pass
"""


@dataclass
class Cost:
    cpu: float
    wall: float
    memory: list[float]  # the megabytes of the largest process, four times a second
    output: str

    def __str__(self) -> str:
        return (
            f"{self.cpu:7.1f} s CPU {self.wall:7.1f} s wall {max(self.memory, default=0):6.0f} MB"
        )


def cost(*command: object) -> Cost:
    environment = {k: v for k, v in os.environ.items() if k != "BYWHOM_PARSE_CACHE"}
    environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    cpu: dict[int, float] = {}
    memory, began = list[float](), time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        process = psutil.Popen(list(map(str, command)), stdout=output, env=environment)
        while True:
            try:
                process.wait(0.25)
                break
            except psutil.TimeoutExpired:
                with suppress(psutil.Error):
                    family = (process, *process.children(recursive=True))
                    cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
                    memory.append(max(each.memory_info().rss for each in family) / 1e6)
        if process.returncode:
            sys.exit(f"Failed: {command}")
        output.seek(0)
        return Cost(sum(cpu.values()), time.perf_counter() - began, memory, output.read())


def write_sample(corpus: Path, count: int, path: Path, opening: str = "", skip: int = 0) -> Path:
    items = read_path(corpus, bywhom.ReadOptions())
    articles = list(islice((i for i in items if isinstance(i, Article)), skip, skip + count))
    with path.open("w", encoding="utf-8") as file:
        for a in articles:
            record = {"text": opening + a.text, "title": a.title, "date": a.date}
            file.write(json.dumps(record) + "\n")
    words = sum(len(article.text.split()) for article in articles)
    print(f"{len(articles):,} articles, {words:,} words")
    return path


def add(archive: Path, sample: Path, jobs: int = 1) -> Cost:
    return cost(*BYWHOM, "add", archive, sample, "--jobs", jobs, "--json")


def print_stages(added: Cost) -> None:
    for stage, seconds in json.loads(added.output)["seconds"].items():
        print(f"  {stage:17}{seconds:7.1f} s wall")


def speed(arguments: argparse.Namespace, scratch: Path) -> None:
    sample = write_sample(arguments.corpus, arguments.articles or 500, scratch / "in.jsonl")
    ours = add(scratch / "news.db", sample)
    print(f"bywhom add         {ours}")
    print_stages(ours)
    peers = {"spaCy": ()} | ({"spaCy and textacy": ("quotations",)} if find_spec("textacy") else {})
    for name, flags in peers.items():
        peer = cost(sys.executable, "-c", SPACY, model_folder(), sample, *flags)
        print(f"{name:19}{peer}   bywhom takes {ours.cpu / peer.cpu:.2f} times its CPU time")


def workers(arguments: argparse.Namespace, scratch: Path) -> None:
    sample = write_sample(arguments.corpus, arguments.articles or 500, scratch / "in.jsonl")
    one, two = (add(scratch / f"{jobs}.db", sample, jobs) for jobs in (1, 2))
    exports = {cost(*BYWHOM, "export", scratch / f"{jobs}.db").output for jobs in (1, 2)}
    print(f"one worker  {one}\ntwo workers {two}")
    print(f"{one.wall / two.wall:.2f} times as fast; same result: {len(exports) == 1}")


def growth(arguments: argparse.Namespace, scratch: Path) -> None:
    small = arguments.articles or 400
    famous = "Governor Ida Holm said that she would read the report.\n\n"
    for label, opening in (("as they are", ""), ("all with one name", famous)):
        costs = []
        for count in (small, 10 * small):
            sample = write_sample(arguments.corpus, count, scratch / "in.jsonl", opening)
            costs.append(add(scratch / f"{label} {count}.db", sample, arguments.jobs))
            print(f"{label:18}{costs[-1]}")
        print(f"{label}: {costs[1].cpu / costs[0].cpu:.1f} times the CPU time")


def whole(arguments: argparse.Namespace, scratch: Path) -> None:
    if arguments.archive.exists():
        sys.exit(f"{arguments.archive} exists already. Name a new file.")
    added = add(arguments.archive, arguments.corpus, arguments.jobs)
    print(f"{json.loads(added.output)['added']:,} articles {added}")
    print_stages(added)
    size = len(added.memory) // 10 + 1
    tenths = [max(added.memory[at : at + size]) for at in range(0, len(added.memory), size)]
    print("MB in each tenth of the run:", *map(round, tenths))
    print(f"The archive takes {arguments.archive.stat().st_size / 1e6:,.0f} MB")


def topping(arguments: argparse.Namespace, scratch: Path) -> None:
    large = Path(shutil.copy(arguments.archive, scratch / "large.db"))
    if arguments.articles:
        with closing(database.connect(large)) as db:
            grow(db, arguments.articles, searchable=True)
    held = bywhom.Archive(large).info()["articles"]
    sample = write_sample(arguments.corpus, 100, scratch / "in.jsonl", skip=arguments.skip)
    alone, added = add(scratch / "empty.db", sample), add(large, sample)
    print(f"to an empty archive {alone}\nto {held:7,} articles {added}")
    print(f"{added.cpu / alone.cpu:.2f} times the CPU time; {json.loads(added.output)['seconds']}")


def asking(arguments: argparse.Namespace, scratch: Path) -> None:
    archive = bywhom.Archive(arguments.archive)
    [top] = archive.people(limit=1)
    print(f"{archive.info()['articles']:,} articles; {top.name} has {top.statements:,} statements")
    words = Counter(w for s in archive.said(top.id, limit=500) for w in s.text.split() if w[5:])
    for question in (
        ["--help"],
        ["people", archive.path],
        ["said", archive.path, top.id],
        ["said", archive.path, top.id, "--about", words.most_common(1)[0][0]],
        ["opinions", archive.path, top.id],
    ):
        seconds = min(cost(*BYWHOM, *question).wall for _ in range(5))
        print(f"{seconds:5.2f} s  bywhom {' '.join(str(q) for q in question if q != archive.path)}")


def hardware() -> str:
    processor = platform.processor()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(line for line in lines if "model name" in line).partition(": ")[2]
    return (
        f"{processor}, {psutil.cpu_count()} threads on {psutil.cpu_count(logical=False)} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Python {platform.python_version()}"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, workers, growth, whole, topping, asking)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("parts", nargs="*", default=["speed"], help=", ".join(parts))
    parser.add_argument("--articles", type=int, help="how many; for growth, the smaller number")
    parser.add_argument("--jobs", type=int, default=1, help="for growth and whole")
    parser.add_argument("--archive", type=Path, help="for whole, topping and asking")
    parser.add_argument("--skip", type=int, default=0, help="articles that ARCHIVE already holds")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    if {"whole", "topping", "asking"} & set(arguments.parts) and not arguments.archive:
        parser.error("whole, topping and asking need --archive")
    print(hardware())
    for name in arguments.parts:
        print(f"\n{name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            parts[name](arguments, Path(folder))
