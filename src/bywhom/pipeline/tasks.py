"""The two pieces of work that run in a worker: analysing an article, and linking names."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from threadpoolctl import ThreadpoolController

from bywhom.errors import BywhomError, ModelError
from bywhom.link.people import NamesakesModel, link_block
from bywhom.link.sightings import Block, Group
from bywhom.model_files import PAIRWISE_LEARNERS, learner_of, model_folders
from bywhom.pipeline.time_limit import cpu_limit
from bywhom.pipeline.versions import versions
from bywhom.pipeline.workers import Crash, Input, Output
from bywhom.records import Article
from bywhom.store.analyses import Findings

if TYPE_CHECKING:
    from bywhom.analyse.article import ArticleModels

# Many times what any article should take, with the loading of the parser.
_SECONDS = 120.0
_SECONDS_PER_CHARACTER = 0.002


@dataclass(frozen=True)
class Models:
    """Which models a job uses. Every worker checks that it finds the very same ones."""

    own: str | None  # not a Path, which a worker on another system could not unpickle
    versions: tuple[tuple[str, str], ...]

    @classmethod
    def find(cls, own: Path | None) -> "Models":
        return cls(str(own.resolve()) if own else None, tuple(versions(own).items()))

    def folders(self) -> dict[str, Path]:
        own = Path(self.own) if self.own else None
        if differing := dict(set(Models.find(own).versions) - set(self.versions)):
            raise ModelError(
                f"A worker has other models than this job ({', '.join(sorted(differing))} differ). "
                "Install the same bywhom on every worker, and give each the same --model folder."
            )
        return model_folders(own)


@lru_cache(maxsize=1)
def article_models(models: Models) -> "ArticleModels":
    from bywhom.analyse.article import ArticleModels

    folders = models.folders()
    if learner_of(folders["sources"]) not in PAIRWISE_LEARNERS:
        return ArticleModels.load(folders)
    from bywhom.papers.stoyanov_cardie.pairwise import PairwiseModel

    return ArticleModels.load(folders, PairwiseModel.load(folders["sources"]))


@lru_cache(maxsize=1)
def namesakes_model(models: Models) -> NamesakesModel:
    return NamesakesModel.load(models.folders()["namesakes"])


_threads = cache(ThreadpoolController)
_turn = Lock()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A task makes millions of short-lived objects and few cycles, which can wait until after."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _single_threaded(task: Callable[[Models, Input], Output]) -> Callable[[Models, Input], Output]:
    """More threads only slow these small matrices, and would change the last bits of a sum."""

    @wraps(task)
    def run(models: Models, work: Input) -> Output:
        with _turn, _threads().limit(limits=1), _collector_paused():
            return task(models, work)

    return run


@_single_threaded
def analyse_article(models: Models, article: Article) -> Findings | Crash:
    from bywhom.analyse.article import analyse
    from bywhom.language.parsing import parse_text
    from bywhom.link.profiles import describe

    loaded = article_models(models)
    try:
        with cpu_limit(_SECONDS + _SECONDS_PER_CHARACTER * len(article.text)):
            parse = parse_text(article.text)
            analysis = analyse(parse, loaded, article.given_mentions)
            return Findings(analysis, *describe(article, parse, analysis))
    except (BywhomError, ImportError):
        raise
    except Exception as error:  # one strange article must not stop the thousands after it
        return Crash(f"{type(error).__name__}: {error}")


@_single_threaded
def link_blocks(models: Models, blocks: Sequence[Block]) -> list[tuple[str, list[Group]]]:
    model = namesakes_model(models)
    return [(block.key, link_block(block, model) if block.sightings else []) for block in blocks]
