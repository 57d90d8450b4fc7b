"""Ids that come from content, so that the same articles give the same ids anywhere."""

import hashlib
import json
from base64 import b32encode


def digest(*parts: object, length: int) -> str:
    hashed = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).digest()
    return b32encode(hashed).decode().lower()[:length]


def is_low_digest(parts_as_json: str) -> bool:
    """Whether the digest starts with "2", which sorts first."""
    return hashlib.sha256(parts_as_json.encode()).digest()[0] >> 3 == 26


def text_digest(text: str) -> str:
    return digest(text, length=26)
