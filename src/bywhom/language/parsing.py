"""From a text to its parse."""

import json
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np

from bywhom.language.cache import cache_file, save_arrays
from bywhom.language.furniture import hide_furniture
from bywhom.language.garbling import repaired_in_place
from bywhom.language.parse import Entity, Parse
from bywhom.language.parser import run_parser
from bywhom.language.spacy_model import PIPELINE

_REVISION = 2  # raise it whenever the same text would be parsed differently
_COLUMNS = ("starts", "words", "lemmas", "tags", "pos", "deps", "heads")


def parse_text(text: str) -> Parse:
    """Page furniture gives no tokens, and "&quot;" is one quotation mark, six characters wide."""
    readable = repaired_in_place(hide_furniture(text))
    parse = _parse(readable.text)
    before, after = readable.spaces_before, readable.spaces_after
    if not before and not after:
        return parse
    padding = {
        token: spaces
        for token, (start, end) in enumerate(zip(parse.starts, parse.ends, strict=True))
        if (spaces := before.get(start, 0) + after.get(end, 0))
    }
    return replace(parse, starts=[at - before.get(at, 0) for at in parse.starts], padding=padding)


def _parse(text: str) -> Parse:
    path = cache_file(f"{PIPELINE}-{_REVISION}", text)
    if path and path.exists():
        return _load(path, text)
    parse = run_parser(text)
    if path:
        _save(path, parse)
    return parse


def _save(path: Path, parse: Parse) -> None:
    columns = {name: getattr(parse, name) for name in _COLUMNS} | {
        "entities": [(tokens.start, tokens.stop, label) for tokens, label in parse.entities],
        "sentences": [(tokens.start, tokens.stop) for tokens in parse.sentences],
        "paragraphs": [(tokens.start, tokens.stop) for tokens in parse.paragraphs],
    }
    packed = np.frombuffer(zlib.compress(json.dumps(columns).encode(), 1), np.uint8)
    save_arrays(path, columns=packed, context=parse.context, vector_rows=parse.vector_rows)


def _load(path: Path, text: str) -> Parse:
    with np.load(path) as arrays:
        columns = json.loads(zlib.decompress(arrays["columns"]))
        return Parse(
            text=text,
            **{name: columns[name] for name in _COLUMNS},
            entities=[
                Entity(range(start, stop), label) for start, stop, label in columns["entities"]
            ],
            sentences=[range(*bounds) for bounds in columns["sentences"]],
            paragraphs=[range(*bounds) for bounds in columns["paragraphs"]],
            context=arrays["context"],
            vector_rows=arrays["vector_rows"],
        )
