"""Whether resolving takes time linear in an article's length.

    python benchmarks/resolving.py ARTICLES.jsonl.gz [WORDS...]

The articles are joined end to end and cut into pieces of each length, so every length covers the
same text. Parsing and finding statements are not timed.
"""

import re
import sys
import time
from pathlib import Path

from bywhom.analyse.coreference import Ranker, resolve
from bywhom.analyse.statements import Document, StatementsModel, find_attributions
from bywhom.language.parsing import parse_text
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus

RUNS = 3


def main(articles: Path, lengths: list[int]) -> None:
    sources = Ranker.load(SHIPPED / "sources")
    statements = StatementsModel.load(SHIPPED / "statements")
    text = "\n\n".join(article.text for article in read_corpus(articles))
    words = re.findall(r"\S+\s*", text)[: 2 * max(lengths)]
    print(f"{'words':>8}{'ms an article':>16}{'µs a word':>12}")
    for length in lengths:
        pieces = ["".join(words[at : at + length]) for at in range(0, len(words), length)]
        inputs = [(p, find_attributions(Document(p), statements)) for p in map(parse_text, pieces)]
        times = []
        for _ in range(RUNS):
            start = time.process_time()
            for parse, attributions in inputs:
                resolve(parse, attributions, (), sources)
            times.append(time.process_time() - start)
        print(
            f"{length:8}{1e3 * min(times) / len(pieces):16.0f}{1e6 * min(times) / len(words):12.0f}"
        )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), [int(length) for length in sys.argv[2:]] or [1000, 10_000])
