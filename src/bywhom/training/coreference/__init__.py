"""Training the `sources` model, which decides which phrases in an article are one source."""

import logging
from collections.abc import Sequence
from pathlib import Path

from bywhom.analyse.coreference import ranking
from bywhom.analyse.coreference.sieves import read_discourse
from bywhom.analyse.statements import Document, StatementsModel, find_attributions
from bywhom.errors import InputError
from bywhom.language.parsing import parse_text
from bywhom.model_files import PAIRWISE_LEARNERS, SHIPPED
from bywhom.training.coreference.examples import Examples, labelled_examples
from bywhom.training.coreference.free_labels import free_examples
from bywhom.training.coreference.ranker import fit_ranker
from bywhom.training.corpora import Labelled, read_corpus

log = logging.getLogger(__name__)


def train(corpora: Sequence[Path], dev: Path | None, learner: str | None, folder: Path) -> None:
    """Learn from the corpora's chains, which need not cover every phrase, and save in `folder`."""
    if learner not in (None, ranking.LEARNER):
        choices = ", ".join([ranking.LEARNER, *PAIRWISE_LEARNERS])
        raise InputError(f"There is no learner {learner!r} for sources. Choose one of: {choices}.")
    documents = [document for path in corpora for document in read_chains(path)]
    held_out = read_chains(dev) if dev else []
    fit_ranker(examples_from(documents), examples_from(held_out)).save(folder)


def read_chains(path: Path) -> list[Labelled]:
    documents = [d for d in read_corpus(path) if any(m.chain is not None for m in d.mentions)]
    if not documents:
        raise InputError(
            f"{path} has no mentions with a chain, so it cannot teach which sources are one. "
            "Give a corpus with coreference labels, such as MPQA, CoNLL-2012 or CorefUD files."
        )
    return documents


def examples_from(documents: Sequence[Labelled], weight: float = 1.0) -> list[Examples]:
    """Statements are those that the shipped model finds, as they will be when this one runs."""
    if documents:
        log.info("Reading %d documents", len(documents))
    statements = StatementsModel.load(SHIPPED / "statements")
    parsed = ((document, parse_text(document.text)) for document in documents)
    return [
        labelled_examples(document, parse, find_attributions(Document(parse), statements), weight)
        for document, parse in parsed
    ]


def examples_from_news(texts: Sequence[str], weight: float = 1.0) -> list[Examples]:
    """The examples that articles give without any labels."""
    log.info("Reading %d unlabelled articles", len(texts))
    statements = StatementsModel.load(SHIPPED / "statements")
    parses = map(parse_text, texts)
    discourses = [
        read_discourse(parse, find_attributions(Document(parse), statements)) for parse in parses
    ]
    return list(free_examples(discourses, weight))
