"""Our RIPPER against Weka's JRip, on the same 200,000 pairs of noun phrases.

    python benchmarks/ripper_vs_jrip.py TRAIN TEST [WEKA_JAR]

TRAIN and TEST are corpora with coreference labels. It needs Java and Weka (Debian: `weka`). Both
learners run with their defaults, on the 53 pair features. Time is CPU time. JRip's excludes
starting Java and reading the files, which are measured with a learner that does nothing.
"""

import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from bywhom.learn.metrics import Score
from bywhom.learn.rules.ripper import RipperClassifier
from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURES
from bywhom.papers.stoyanov_cardie.training.examples import ONLY_SOURCES, prepare
from bywhom.papers.stoyanov_cardie.training.grid import instances
from bywhom.training.corpora import read_corpus

PAIRS = 200_000
SEEDS = range(1, 6)  # the random splits move F1 by about a point


def sample(corpus: str) -> tuple[np.ndarray, np.ndarray]:
    examples = prepare(read_corpus(Path(corpus)), corpus)
    columns, positive = instances([e.show(ONLY_SOURCES).document for e in examples], "none")
    kept = np.random.default_rng(0).permutation(len(positive))[:PAIRS]
    return columns.T[kept], positive[kept]


def write_arff(path: Path, rows: np.ndarray, positive: np.ndarray) -> None:
    header = ["@relation pairs"]
    for name, values in FEATURES.values():
        codes = ",".join(map(str, range(len(values))))
        header.append(f"@attribute {name} " + (f"{{{codes}}}" if values else "numeric"))
    header += ["@attribute link {0,1}", "@data"]
    np.savetxt(path, np.c_[rows, positive], "%d", ",", header="\n".join(header), comments="")


def weka(jar: str, learner: str, folder: Path) -> tuple[float, str]:
    """The CPU seconds that the learner took, and its report."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [
        "java",
        "-Xmx2g",
        "-XX:+UseSerialGC",
        "-cp",
        jar,
        f"weka.classifiers.rules.{learner}",
    ]
    command += ["-t", str(folder / "train.arff"), "-T", str(folder / "test.arff"), "-v"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, report


def main(train: str, test: str, jar: str = "/usr/share/java/weka.jar") -> None:
    (rows, positive), (test_rows, wanted) = sample(train), sample(test)
    print(
        f"{len(rows):,} training pairs, {positive.mean():.1%} coreferent; {len(wanted):,} to test"
    )

    times, scores = [], []
    for seed in SEEDS:
        ripper = RipperClassifier(features=list(FEATURES.values()), random_state=seed)
        start = time.process_time()
        found = ripper.fit(rows, positive).predict(test_rows)
        times.append(time.process_time() - start)
        scores.append(100 * Score.from_counts((found & wanted).sum(), found.sum(), wanted.sum()).f1)
    seconds, spread = np.mean(times), f"{min(scores):.1f} to {max(scores):.1f}"
    print(f"ours  {seconds:7.1f} s  F1 {np.mean(scores):.1f}, the mean over seeds ({spread})")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_arff(folder / "train.arff", rows, positive)
        write_arff(folder / "test.arff", test_rows, wanted)
        overhead, _ = weka(jar, "ZeroR", folder)
        total, report = weka(jar, "JRip", folder)
    (_, wrong), (missed, right) = (map(int, row) for row in re.findall(r"(\d+) +(\d+) \|", report))
    theirs = Score.from_counts(right, right + wrong, right + missed)
    print(f"JRip  {total - overhead:7.1f} s  F1 {100 * theirs.f1:.1f}")
    print(f"ours is {(total - overhead) / seconds:.0f} times as fast")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
