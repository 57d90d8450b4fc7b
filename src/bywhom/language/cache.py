"""The optional cache that spares training runs from parsing and encoding a corpus twice."""

import hashlib
import os
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np


def cache_file(maker: str, text: str) -> Path | None:
    """None unless BYWHOM_PARSE_CACHE names a folder. It takes about 600 bytes a word."""
    if not (folder := os.environ.get("BYWHOM_PARSE_CACHE")):
        return None
    digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
    return Path(folder, maker, digest[:2], f"{digest[2:32]}.npz")


def save_arrays(path: Path, **arrays: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{uuid4().hex}.partial.npz")
    np.savez(partial, **arrays)
    partial.replace(path)
