"""Turn a news archive into a record of people.

The names listed here are the public API, and keep working in every later version. Everything in
the submodules may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bywhom.errors import (
    AmbiguousError,
    ArchiveError,
    BywhomError,
    CorrectionError,
    InputError,
    ModelError,
    NotFoundError,
)
from bywhom.records import Skipped, Span
from bywhom.results import (
    ArticleSummary,
    Correction,
    Dossier,
    Doubt,
    Explanation,
    Listing,
    OpinionEvidence,
    OpinionSummary,
    Party,
    Passage,
    Person,
    Said,
    Subject,
    Subset,
    Tally,
    Tenure,
    Uncoded,
    Version,
)
from bywhom.results.adding import Account, Preview
from bywhom.results.auditing import Agreement, Audit, Question
from bywhom.version import VERSION

if TYPE_CHECKING:
    from bywhom.archive import Archive, annotate
    from bywhom.read import ReadOptions

__version__ = VERSION
__all__ = [
    "Account",
    "Agreement",
    "AmbiguousError",
    "Archive",
    "ArchiveError",
    "ArticleSummary",
    "Audit",
    "BywhomError",
    "Correction",
    "CorrectionError",
    "Dossier",
    "Doubt",
    "Explanation",
    "InputError",
    "Listing",
    "ModelError",
    "NotFoundError",
    "OpinionEvidence",
    "OpinionSummary",
    "Party",
    "Passage",
    "Person",
    "Preview",
    "Question",
    "ReadOptions",
    "Said",
    "Skipped",
    "Span",
    "Subject",
    "Subset",
    "Tally",
    "Tenure",
    "Uncoded",
    "Version",
    "annotate",
]

_IMPORTED_ON_USE = {"Archive": "archive", "annotate": "archive", "ReadOptions": "read"}


def __getattr__(name: str) -> Any:
    if name not in _IMPORTED_ON_USE:
        raise AttributeError(f"module 'bywhom' has no attribute {name!r}")
    return getattr(import_module(f"bywhom.{_IMPORTED_ON_USE[name]}"), name)
