"""Whether cost stays linear up to the limit of an article, in seconds of CPU and MB of memory.

Each command runs on one article of 100,000 characters and on one of a million, both as prose and as
one run-on sentence. It fails if ten times the text takes over fifteen times as long, and a command
is stopped if it passes the cap on memory.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from bywhom.language.wordlists import DATA
from bywhom.read import read_path
from bywhom.records import Article

SIZES = (100_000, 1_000_000)
MOST_GROWTH = 15
CAP_MB = 2000
RUN_ON = "Ida Holm said that the bridge was late and Tobias Renner said that she was wrong and "
COMMANDS = {
    "add": ["add", "{archive}", "{article}", "--jobs", "1"],
    "said --json": ["said", "{archive}", "--json"],
    "export --format csv": ["export", "{archive}", "--format", "csv", "-o", "{archive}-csv"],
    "opinions": ["opinions", "{archive}"],
}


def measure(arguments: list[str]) -> tuple[float, int]:
    command = [sys.executable, "-m", "bywhom", *arguments]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    watched = psutil.Process(child.pid)
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        if watched.memory_info().rss > CAP_MB << 20:
            child.kill()
            sys.exit(f"`{arguments[0]}` passed the cap of {CAP_MB} MB.")
        time.sleep(0.05)
    _, status, usage = ended
    if status:
        sys.exit(f"This failed: bywhom {' '.join(arguments)}")
    megabytes = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return usage.ru_utime + usage.ru_stime, megabytes


def run(piece: str, size: int, folder: Path) -> dict[str, tuple[float, int]]:
    names = {"archive": folder / f"{size}.db", "article": folder / f"{size}.json"}
    names["article"].write_text(json.dumps({"text": (piece * (size // len(piece) + 1))[:size]}))
    return {
        label: measure([word.format(**names) for word in words])
        for label, words in COMMANDS.items()
    }


def main() -> None:
    demo = (item.text for item in read_path(DATA / "demo") if isinstance(item, Article))
    pieces = {"prose": "".join(f"{text}\n\n" for text in demo), "run-on": RUN_ON}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=pieces)
    only = parser.parse_args().only
    is_linear = True
    print(f"{'':28}" + "".join(f"{size:>20,}" for size in SIZES))
    for kind in [only] if only else pieces:
        with tempfile.TemporaryDirectory() as folder:
            small, large = (run(pieces[kind], size, Path(folder)) for size in SIZES)
        for label in COMMANDS:
            cells = (f"{seconds:.1f} s {mb:5} MB" for seconds, mb in (small[label], large[label]))
            print(f"{kind:8}{label:20}" + "".join(f"{cell:>20}" for cell in cells), flush=True)
            is_linear &= large[label][0] <= MOST_GROWTH * small[label][0]
    sys.exit(0 if is_linear else "The cost grows faster than the text.")


if __name__ == "__main__":
    main()
