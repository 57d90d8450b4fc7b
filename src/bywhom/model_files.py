"""The manifest that makes a folder of plain data a model. A model is never a pickle."""

import hashlib
import json
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, get_args
from zipfile import BadZipFile

from bywhom.errors import InputError, ModelError

Kind = Literal["sources", "statements", "opinions", "namesakes"]

FORMAT = 2
KINDS: tuple[str, ...] = get_args(Kind)
MANIFEST = "model.json"
PAIRWISE_LEARNERS = ("strip", "strip-sources", "ripper", "svm")  # for sources, as in the paper
SHIPPED = Path(__file__).parent / "data" / "models"


@dataclass(frozen=True)
class Manifest:
    kind: str
    learner: str
    pipeline: str  # the spaCy pipeline whose parses it learned from
    features: Mapping[str, Sequence[str]]  # the column names of each part of the model
    settings: Mapping[str, Any]  # thresholds and other small values
    format: int = FORMAT

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")


def read_manifest(folder: Path, kind: str, pipeline: str, features: Collection[str]) -> Manifest:
    """Check that this version can run the model. `features` are the names that it can compute."""
    retrain = f"Retrain it with: bywhom train {kind} CORPUS -o {folder.parent}"
    with loading(folder):
        saved = json.loads((folder / MANIFEST).read_bytes())
        if saved["format"] > FORMAT:
            raise ModelError(f"{folder} was made by a later bywhom. Upgrade bywhom to use it.")
        manifest = Manifest(**saved)
        used = {name for names in manifest.features.values() for name in names}
    if manifest.kind != kind:
        raise ModelError(f"{folder} holds a model for {manifest.kind}, not for {kind}. {retrain}")
    if manifest.pipeline != pipeline:
        raise ModelError(f"{folder} was trained on {manifest.pipeline}, not {pipeline}. {retrain}")
    if unknown := sorted(used.difference(features)):
        raise ModelError(
            f"{folder} uses features that this bywhom does not know: {', '.join(unknown[:5])}. "
            f"Upgrade bywhom, or: {retrain}"
        )
    return manifest


def learner_of(folder: Path) -> str | None:
    with loading(folder):
        return json.loads((folder / MANIFEST).read_bytes()).get("learner")


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    """Turn any failure to read a model's files into an error that names the folder."""
    try:
        yield
    except (
        OSError,
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        EOFError,
        BadZipFile,
        zlib.error,
    ) as error:
        raise ModelError(
            f"The model in {folder} is incomplete or damaged ({error}). "
            "Copy it again, or retrain it with `bywhom train`."
        ) from error


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """A place to train into. An earlier model in `folder` is replaced only by a finished one."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"Cannot make the folder {folder.parent}: {error.strerror}. Name another with -o."
        raise InputError(message) from error
    if folder.exists() and not (folder / MANIFEST).is_file() and any(folder.glob("*")):
        raise ModelError(f"{folder} holds files that are not a model. Name another folder with -o.")
    with TemporaryDirectory(dir=folder.parent, prefix=".training-") as scratch:
        yield Path(scratch, folder.name)
        if folder.exists():
            folder.rename(Path(scratch, "replaced"))
        Path(scratch, folder.name).rename(folder)


def model_folders(own: Path | None) -> dict[str, Path]:
    """Each kind's folder: the one in `own` where it has one, else the shipped one."""
    if own is None:
        return {kind: SHIPPED / kind for kind in KINDS}
    found = {kind: own / kind for kind in KINDS if (own / kind).is_dir()}
    if not found:
        raise ModelError(
            f"{own} holds no model. Name the folder that `bywhom train -o` wrote, "
            f"which has one of these inside it: {', '.join(KINDS)}."
        )
    return model_folders(None) | found


def fingerprint(folder: Path, parts: Sequence[str] = (".",), without: Collection[Path] = ()) -> str:
    """A short digest of all the files in these parts of a folder, to tell what made a result."""
    digest = hashlib.sha256()
    with loading(folder):
        found = (path for part in parts for path in (folder / part, *(folder / part).rglob("*")))
        for name, path in sorted((path.relative_to(folder).as_posix(), path) for path in found):
            is_stray = any(part.startswith((".", "__pycache__")) for part in name.split("/"))
            if path.is_file() and not is_stray and not any(map(path.is_relative_to, without)):
                status = path.stat()
                digest.update(
                    name.encode() + _file_digest(path, status.st_size, status.st_mtime_ns)
                )
    return digest.hexdigest()[:12]


@cache
def _file_digest(path: Path, size: int, modified: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
