"""Telling a corpus's format from its content, and reading a file or a folder of files."""

import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from bywhom.errors import InputError
from bywhom.training.corpora.annotated import read_annotated
from bywhom.training.corpora.brat import read_brat
from bywhom.training.corpora.conll2012 import read_conll2012
from bywhom.training.corpora.conllu import read_conllu
from bywhom.training.corpora.files import opened
from bywhom.training.corpora.labelled import Labelled
from bywhom.training.corpora.mpqa import read_mpqa

log = logging.getLogger(__name__)

Reader = Callable[[Path], Iterator[Labelled]]

_FORMATS = "annotated JSON Lines, MPQA 2.0, CoNLL-2012, CorefUD CoNLL-U or brat"
_SIGNS: dict[bytes, Reader] = {
    rb'\A\s*\{[ \t]*"': read_annotated,
    rb"^#\s*begin document": read_conll2012,
    rb"^# (newdoc|sent_id|global\.Entity)\b|^1(\t[^\t\n]+){9}$": read_conllu,
    rb"^\d+\s+\d+,\d+\s+\w+\s+GATE_(agent|inside|direct|objective|expressive)": read_mpqa,
    rb"^T\d+\t\S+ \d+ \d+": read_brat,
}
# A file too damaged to show its format still goes to its reader, which names the line at fault.
_NAMES: dict[str, Reader] = {
    r"\.jsonl(\.gz)?$": read_annotated,
    r"[._]conll(\.gz)?$": read_conll2012,
    r"\.conllu(\.gz)?$": read_conllu,
    r"^gateman\.mpqa": read_mpqa,
    r"\.ann$": read_brat,
}


def read_corpus(path: Path) -> list[Labelled]:
    """Read a file, or every corpus file in a folder and below it."""
    if path.is_dir():
        documents = _read_folder(path)
    elif reader := _reader_for(path):
        documents = list(reader(path))
    else:
        raise InputError(f"{path}, line 1: this is not a labelled corpus. Give {_FORMATS}.")
    if not documents:
        raise InputError(f"{path} holds no labelled documents. Give {_FORMATS}.")
    return documents


def _reader_for(path: Path) -> Reader | None:
    with opened(path) as file:
        head = file.read(16_384).removeprefix(b"\xef\xbb\xbf")
    by_content = (reader for sign, reader in _SIGNS.items() if re.search(sign, head, re.MULTILINE))
    by_name = (reader for name, reader in _NAMES.items() if re.search(name, path.name))
    return next(by_content, None) or next(by_name, None)


def _read_folder(folder: Path) -> list[Labelled]:
    documents: list[Labelled] = []
    first_seen: dict[str, Path] = {}
    repeats = 0
    for path in sorted(folder.rglob("*")):
        place = path.relative_to(folder)
        hidden = any(part.startswith(".") for part in place.parts)
        if hidden or not path.is_file() or not (reader := _reader_for(path)):
            continue
        for document in reader(path):
            if first_seen.setdefault(document.id, path) != path:
                document = replace(document, id=f"{place.as_posix()}:{document.id}")
                repeats += 1
            documents.append(document)
    if repeats:
        log.warning(
            "%s: %d documents have the id of one in another file. All are kept; "
            "if they are copies, name the folder of one version.",
            folder,
            repeats,
        )
    return documents
