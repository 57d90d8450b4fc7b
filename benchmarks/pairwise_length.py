"""How the time that a StRip, RIPPER or SVM model takes grows with an article's length.

    python benchmarks/pairwise_length.py MODEL CORPUS

MODEL is a folder that `bywhom train sources -o` wrote. The articles are CORPUS's texts, joined and
cut to length. Time is CPU time, without parsing.
"""

import re
import sys
import time
import timeit
from functools import partial
from pathlib import Path

from bywhom.analyse.mentions import find_phrases
from bywhom.language.parsing import parse_text
from bywhom.papers.stoyanov_cardie.pairwise import PairwiseModel
from bywhom.training.corpora import read_corpus


def main(folder: str, corpus: str) -> None:
    model = PairwiseModel.load(Path(folder) / "sources")
    words = re.findall(r"\S+\s*", "\n\n".join(d.text for d in read_corpus(Path(corpus))))
    for length in (1_000, 10_000, 20_000):
        parse = parse_text("".join(words[:length]))
        resolve = partial(model.clusters, parse, find_phrases(parse))
        seconds = min(timeit.repeat(resolve, timer=time.process_time, number=1, repeat=3))
        print(
            f"{length:6,} words  {1e3 * seconds:6.0f} ms  {1e6 * seconds / length:4.0f} µs a word"
        )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
