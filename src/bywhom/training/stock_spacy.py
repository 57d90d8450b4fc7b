"""spaCy's English model as spaCy loads it, for rebuilding our copy and comparing with it."""

import asyncio
import hashlib
import os
import tempfile
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path
from rattler import Client, Gateway
from rattler.package_streaming import download_to_path, extract

from bywhom.errors import ModelError
from bywhom.language.spacy_model import PIPELINE

NAME, VERSION = PIPELINE.split("-")
CHANNEL = "conda-forge"
SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"

_SECONDS = 600.0
_BY_HAND = f"Run the command again, or install {PIPELINE} from https://spacy.io/models/en with pip."


def model_folder() -> Path:
    """An installed copy, else one in the user's cache, fetched if need be."""
    installed = find_spec(NAME)
    if installed and installed.origin and (Path(installed.origin).parent / PIPELINE).is_dir():
        return Path(installed.origin).parent / PIPELINE
    cached = Path(os.environ.get("BYWHOM_CACHE") or user_cache_path("bywhom")) / PIPELINE
    if not cached.is_dir():
        _fetch(cached)
    return cached


def _fetch(destination: Path) -> None:
    """Unpack beside the destination and rename, so that the folder is whole or absent."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination.parent, prefix="download-") as scratch:
        package = Path(scratch, "model.conda")
        try:
            asyncio.run(asyncio.wait_for(_download(package), _SECONDS))
        except Exception as error:  # rattler's network errors share no base class
            raise ModelError(f"Cannot download {PIPELINE} ({error!r}). {_BY_HAND}") from error
        if hashlib.sha256(package.read_bytes()).hexdigest() != SHA256:
            raise ModelError(f"The download of {PIPELINE} has the wrong checksum. {_BY_HAND}")
        extract(package, Path(scratch, "unpacked"))
        try:
            Path(scratch, "unpacked", "site-packages", NAME, PIPELINE).rename(destination)
        except OSError:
            if not destination.is_dir():  # else another process got there first
                raise


async def _download(package: Path) -> None:
    spec = f"spacy-model-{NAME} =={VERSION}"
    gateway = Gateway(cache_dir=package.with_name("index"))
    [records] = await gateway.query([CHANNEL], ["noarch"], [spec], recursive=False)
    record = max(records, key=lambda record: record.sha256 == bytes.fromhex(SHA256))
    await download_to_path(Client(), record.url, package)
