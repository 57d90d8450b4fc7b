"""The `sources` model, and `resolve`, which runs it on an article."""

from collections.abc import Sequence
from typing import Protocol

from bywhom.analyse.coreference.chains import Grouping, build_resolution
from bywhom.analyse.coreference.sieves import Discourse, read_discourse
from bywhom.analyse.token_records import Attribution, Resolution
from bywhom.language.parse import Parse


class CoreferenceModel(Protocol):
    """A `Ranker`, or one of Stoyanov & Cardie's pairwise models."""

    def group(self, discourse: Discourse) -> Grouping: ...


def resolve(
    parse: Parse,
    attributions: Sequence[Attribution],
    given: Sequence[range],
    model: CoreferenceModel,
) -> Resolution:
    """Find the article's noun phrases, `given` among them, and put each in a chain."""
    discourse = read_discourse(parse, attributions, given)
    return build_resolution(discourse, model.group(discourse))
