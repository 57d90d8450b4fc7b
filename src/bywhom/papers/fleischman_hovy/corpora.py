"""The two sets of names that the experiments run on: from news, and from web pages."""

import logging
from collections.abc import Sequence
from pathlib import Path

from bywhom.errors import InputError
from bywhom.language.parsing import parse_text
from bywhom.papers.fleischman_hovy.data import Name, Pairs, find_instances, group_by_name
from bywhom.papers.fleischman_hovy.pair_model import FOLDS
from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.corpora.excerpts import read_excerpts
from bywhom.training.namesakes.text_index import TextIndex

log = logging.getLogger(__name__)

_NEWS = "news-namesakes"
_WEB = ("weps1", "weps-snippets")
_BACKGROUND = "unlabelled/allsides.jsonl.gz"


def check_corpora(corpora: Path) -> None:
    if missing := [part for part in (_NEWS, *_WEB, _BACKGROUND) if not (corpora / part).exists()]:
        raise InputError(
            f"{corpora} lacks {', '.join(missing)}. Name the folder that holds these corpora."
        )


def news_names(corpora: Path, labels: Path | None) -> list[Name]:
    excerpts = read_excerpts(labels, corpora) if labels else []
    return _names([*excerpts, *read_corpus(corpora / _NEWS)], corpora, _NEWS)


def web_names(corpora: Path) -> list[Name]:
    documents = [document for folder in _WEB for document in read_corpus(corpora / folder)]
    return _names(documents, corpora, " and ".join(_WEB))


def _names(documents: Sequence[Labelled], corpora: Path, source: str) -> list[Name]:
    log.info("Finding concept-instance pairs in %d documents.", len(documents))
    instances = [found for one in documents for found in find_instances(one, parse_text(one.text))]
    background = {one.id: one.text for one in read_corpus(corpora / _BACKGROUND)}
    # An excerpt and its article are one hit.
    others = [one.text for one in documents if one.text not in background.get(one.id, "")]
    names = group_by_name(instances, TextIndex(dict.fromkeys([*others, *background.values()])))
    usable = sum(len({instance.concept for instance in name.instances}) > 1 for name in names)
    if usable < 2 * FOLDS or len(set(Pairs.of(names).same)) < 2:
        raise InputError(
            f"{source} in {corpora}: too few names to cross-validate. Give at least {2 * FOLDS} "
            "labelled names with two concepts each, some of them shared."
        )
    return names
