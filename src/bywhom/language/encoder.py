"""Running the fine-tuned encoder over an article, once for all the steps that read it."""

import zlib
from functools import cache

import numpy as np

from bywhom.language.cache import cache_file, save_arrays
from bywhom.language.encoding import (
    LIKELIEST,
    MARKS,
    NAME_KINDS,
    POINTERS,
    Encoding,
)
from bywhom.language.onnx import session
from bywhom.language.parse import Parse, once_per_parse
from bywhom.language.windows import Windows
from bywhom.language.wordlists import DATA
from bywhom.records import ROLES

WEIGHTS = DATA / "encoder" / "reader.onnx"

_LEAD_IN = 80  # pieces of the window before that are read again, as context


@once_per_parse
def encode(parse: Parse) -> Encoding:
    path = cache_file(_version(), parse.text)
    if path and path.exists():
        with np.load(path) as arrays:
            return Encoding(**arrays)
    encoding = _read(parse)
    if path:
        save_arrays(path, **vars(encoding))
    return encoding


@cache
def _version() -> str:
    return f"encoder-{zlib.crc32(WEIGHTS.read_bytes()):x}-{_LEAD_IN}"


def _read(parse: Parse) -> Encoding:
    size, windows = len(parse), Windows(parse)
    encoding = Encoding(
        names=np.zeros((size, 1 + 2 * len(NAME_KINDS)), np.float32),
        marks=np.zeros((size, len(MARKS)), np.float32),
        capacities=np.zeros((size, len(ROLES)), np.float32),
        targets=np.zeros((size, len(POINTERS), LIKELIEST), np.int32),
        chances=np.zeros((size, len(POINTERS), LIKELIEST), np.float32),
    )
    done = 0
    while done < size:
        words = windows.starting_at(windows.lead_in(done, _LEAD_IN))
        inputs = {name: rows[None] for name, rows in windows.inputs(words).items()}
        found = dict(zip(vars(encoding), session(WEIGHTS).run(None, inputs), strict=True))
        found["targets"] = np.where(found["targets"], found["targets"] - 1 + words.start, -1)
        for name, rows in vars(encoding).items():
            rows[done : words.stop] = found[name][0, done - words.start :]
        done = words.stop
    return encoding
