"""Finding spaCy's English model, and fetching it the first time."""

import asyncio
import hashlib
import importlib.util
import json
import os
import tempfile
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from bywhom.errors import ModelError

NAME = "en_core_web_md"
VERSION = "3.8.0"
PIPELINE = f"{NAME}-{VERSION}"
CHANNEL = "conda-forge"
SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"

_INDEX_SECONDS = 180.0  # for the channel's whole index, whose progress rattler does not report
_STALL_SECONDS = 60.0

_BY_HAND = (
    f"To supply it yourself, get {PIPELINE} from https://spacy.io/models/en on any machine. "
    "Then install it with pip, or unpack it and set BYWHOM_SPACY_MODEL to its folder."
)


def cache_folder() -> Path:
    return Path(os.environ.get("BYWHOM_CACHE") or user_cache_path("bywhom"))


@cache
def model_folder() -> Path:
    """The folder that the user names, else an installed copy, else ours, fetched if need be."""
    if named := os.environ.get("BYWHOM_SPACY_MODEL"):
        if found := _pipeline_in(Path(named)):
            return found
        raise ModelError(f"BYWHOM_SPACY_MODEL is {named}, which holds no {PIPELINE}. {_BY_HAND}")
    installed = importlib.util.find_spec(NAME)
    if installed and installed.origin and (found := _pipeline_in(Path(installed.origin).parent)):
        return found
    ours = cache_folder() / PIPELINE
    if not ours.is_dir():
        _fetch(ours)
    if found := _pipeline_in(ours):
        return found
    raise ModelError(f"The language model in {ours} is damaged. Delete that folder and try again.")


def _pipeline_in(folder: Path) -> Path | None:
    for candidate in (folder, folder / PIPELINE, folder / NAME / PIPELINE):
        try:
            meta = json.loads((candidate / "meta.json").read_bytes())
        except (OSError, ValueError):
            continue
        found = f"{meta.get('lang')}_{meta.get('name')}-{meta.get('version')}"
        if found == PIPELINE and (candidate / "config.cfg").is_file():
            return candidate
    return None


def _fetch(destination: Path) -> None:
    """Unpack beside the destination and rename, so that the folder is whole or absent."""
    from rattler.package_streaming import extract

    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=destination.parent, prefix="download-") as scratch:
            package = Path(scratch, "model.conda")
            _download(package)
            if hashlib.sha256(package.read_bytes()).hexdigest() != SHA256:
                raise ModelError(
                    f"The download of {PIPELINE} has the wrong checksum and was discarded. "
                    f"Run the command again. {_BY_HAND}"
                )
            extract(package, Path(scratch, "unpacked"))
            Path(scratch, "unpacked", "site-packages", NAME, PIPELINE).rename(destination)
    except OSError as error:
        if not destination.is_dir():  # else another process got there first
            raise ModelError(
                f"Cannot save the language model in {destination.parent}: {error}. "
                "Set BYWHOM_CACHE to a folder with 100 MB free."
            ) from error


class _Receiver:
    """Where rattler writes the bytes as they arrive."""

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self.write = write


def _download(package: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress

    bar = Progress(
        "{task.description}", BarColumn(), DownloadColumn(), console=Console(stderr=True)
    )
    task = bar.add_task(f"Fetching {PIPELINE} (once)", total=None)
    watch = _Watch(_INDEX_SECONDS)

    def receive(chunk: bytes) -> None:
        watch.allow(_STALL_SECONDS)
        file.write(chunk)
        bar.advance(task, len(chunk))

    async def download() -> None:
        spec = f"spacy-model-{NAME} =={VERSION}"
        gateway = Gateway(cache_dir=package.with_name("index"))
        [records] = await gateway.query([CHANNEL], ["noarch"], [spec], recursive=False)
        record = max(records, key=lambda record: record.sha256 == bytes.fromhex(SHA256))
        bar.update(task, total=record.size)
        watch.allow(_STALL_SECONDS)
        await download_to_writer(Client(), record.url, _Receiver(receive))

    # A notebook already runs an event loop in this thread, so ours gets a thread of its own.
    with bar, package.open("wb") as file, ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(asyncio.run, watch.over(download())).result()
        except Exception as error:  # rattler's network errors share no base class
            raise ModelError(
                f"Cannot download the language model {PIPELINE} from conda-forge ({error}). "
                f"Check your connection and run the command again. {_BY_HAND}"
            ) from error
        finally:
            watch.abandoned = True  # after Ctrl-C, Python waits for the thread


class _Watch:
    """Ends a download that has stalled. rattler's own timeout would also end a slow one."""

    def __init__(self, seconds: float) -> None:
        self.abandoned = False
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds

    async def over(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)  # asyncio.run cancels it, if it is left
        while not task.done():
            if self.abandoned or time.monotonic() > self._deadline:
                raise TimeoutError("the server stopped answering")
            await asyncio.wait([task], timeout=0.1)
        task.result()
