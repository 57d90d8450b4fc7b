"""Ids that come from content, so that the same articles give the same ids anywhere."""

import hashlib
import json
from base64 import b32encode


def digest(*parts: object, length: int) -> str:
    hashed = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).digest()
    return b32encode(hashed).decode().lower()[:length]


def text_digest(text: str) -> str:
    return digest(text, length=26)
