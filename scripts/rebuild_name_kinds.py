"""Rebuild the network that tells kinds of name apart. Rebuild the sources model after it.

python scripts/rebuild_name_kinds.py CORPORA_FOLDER
"""

import sys
from pathlib import Path

from rebuild_sources import labelled, news

from bywhom.analyse.mentions.name_kinds import WEIGHTS
from bywhom.language.parsing import parse_text
from bywhom.training.sources.name_kinds import fit_kind_network, labelled_names, voted_names

ALLSIDES_ARTICLES = 1500


def main(corpora: Path) -> None:
    examples = [
        example
        for name in ("gum", "gap", "ecbplus", "litbank")
        for document in labelled(corpora, name)
        for example in labelled_names(document, parse_text(document.text))
    ]
    examples += voted_names([parse_text(text) for text in news(corpora, ALLSIDES_ARTICLES)])
    fit_kind_network(examples).save(WEIGHTS)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
