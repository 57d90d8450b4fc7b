"""The errors that bywhom raises on purpose. Each message names the cause and the fix."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

# The libraries that a plain install leaves out: the name to give a user, and the extra that has it.
_EXTRAS = {
    "distributed": ("Dask", "cluster"),
    "matplotlib": ("matplotlib", "papers"),
    "numba": ("Numba", "papers"),
    "sklearn": ("scikit-learn", "papers"),
}


class BywhomError(Exception):
    """A request that failed for a reason the user can mend."""


class InputError(BywhomError):
    """A file, record or value that cannot be read."""


class ModelError(BywhomError):
    """A model that is missing, damaged or made for another version."""


class ArchiveError(BywhomError):
    """An archive that cannot be opened or written."""


class NotFoundError(BywhomError):
    """No person, article, statement or correction has this name or id."""


class AmbiguousError(BywhomError):
    """A name that fits several people. The message lists them."""

    def __init__(self, message: str, name: str = "", choices: Mapping[str, str] | None = None):
        super().__init__(message)
        self.name = name
        self.choices = choices or {}  # what to call each, by id


class CorrectionError(BywhomError):
    """A correction that is impossible, or contradicts an earlier one."""


@contextmanager
def needing_extras(purpose: str) -> Iterator[None]:
    """Turn the failed import of an optional library into an error that says how to get it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if not (known := _EXTRAS.get((error.name or "").partition(".")[0])):
            raise
        library, extra = known
        raise BywhomError(
            f'{purpose} needs {library}. In a clone of bywhom, run: pip install ".[{extra}]"'
        ) from error
