"""What a result depends on, as digests, so that an archive can tell when it is out of date."""

from pathlib import Path
from sqlite3 import Connection

from bywhom.errors import ModelError
from bywhom.language.spacy_model import PIPELINE
from bywhom.model_files import KINDS, SHIPPED, fingerprint, model_folders
from bywhom.store.info import model_sets, setting
from bywhom.version import VERSION

PACKAGE = Path(__file__).parent.parent

_ANALYSIS = (
    "records.py",
    "learn",
    "language",
    "analyse",
    "link",
    "papers/stoyanov_cardie/pairwise",
    "data",
)


def versions(own: Path | None) -> dict[str, str]:
    """`rules` covers the code that analyses, and all the data that is not one of the models."""
    others = [PACKAGE / "data" / "demo", *(SHIPPED / kind for kind in KINDS)]
    rules = fingerprint(PACKAGE, _ANALYSIS, without=others)
    digests = {kind: fingerprint(folder) for kind, folder in model_folders(own).items()}
    return {"bywhom": VERSION, "parser": PIPELINE, "rules": rules, **digests}


def reader_version() -> str:
    return fingerprint(PACKAGE, ["read"])


def stale_model_sets(db: Connection, current: dict[str, str]) -> dict[int, int]:
    """Those that could give another analysis than today's, with how many articles each has."""
    compared = current.keys() - {"bywhom", "namesakes"}
    return {
        key: articles
        for key, then, articles in model_sets(db)
        if any(then.get(name) != current[name] for name in compared)
    }


def stale_articles(db: Connection) -> int | None:
    """How many `reanalyse` would bring up to date; None if the archive's models are not there."""
    try:
        current = versions(Path(own) if (own := setting(db, "model")) else None)
    except ModelError:
        return None
    if setting(db, "namesakes model") not in (None, current["namesakes"]):
        return sum(articles for *_, articles in model_sets(db))
    return sum(stale_model_sets(db, current).values())
