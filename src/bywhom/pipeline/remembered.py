"""The models and the background that an archive was made with, and goes on being made with."""

from os import PathLike
from pathlib import Path
from sqlite3 import Connection
from typing import Literal

from bywhom.errors import ArchiveError, ModelError
from bywhom.store.info import setting

# None for whatever the archive remembers; False for the shipped models, or for no background.
Choice = str | PathLike[str] | Literal[False] | None


def chosen_model(db: Connection | None, choice: Choice) -> Path | None:
    folder = _chosen(db, "model", choice)
    if choice is None and folder and not folder.is_dir():
        raise ModelError(
            f"This archive was analysed with the models in {folder}, which is gone. Nothing was "
            "changed. Give their new place with --model, or go back to the shipped models with: "
            "bywhom reanalyse ARCHIVE --shipped-models"
        )
    return folder


def chosen_background(db: Connection | None, choice: Choice) -> Path | None:
    file = _chosen(db, "background", choice)
    if choice is None and file and not file.is_file():
        raise ArchiveError(
            f"This archive was linked with the background {file}, which is gone. Nothing was "
            "changed. Give its new place with --background, or do without it from now on with: "
            "bywhom reanalyse ARCHIVE --no-background"
        )
    return file


def _chosen(db: Connection | None, name: str, choice: Choice) -> Path | None:
    path = setting(db, name) if db and choice is None else choice
    return Path(path) if path else None
