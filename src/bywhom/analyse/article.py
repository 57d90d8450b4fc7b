"""The analysis of one article, from its parse to its opinions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bywhom.analyse.coreference import CoreferenceModel, Ranker, resolve
from bywhom.analyse.interviews import mark_questions
from bywhom.analyse.opinions import AnyOpinionsModel, find_opinions, load_opinions_model
from bywhom.analyse.roles import RolesModel, find_capacities
from bywhom.analyse.statements import Document, StatementsModel, find_attributions, name_speakers
from bywhom.analyse.token_records import Resolution
from bywhom.language.parse import Parse
from bywhom.records import Analysis, Mention, Opinion, Span, Statement


@dataclass(frozen=True)
class ArticleModels:
    statements: StatementsModel
    coreference: CoreferenceModel
    opinions: AnyOpinionsModel
    roles: RolesModel

    @classmethod
    def load(
        cls, folders: Mapping[str, Path], coreference: CoreferenceModel | None = None
    ) -> "ArticleModels":
        return cls(
            StatementsModel.load(folders["statements"]),
            coreference or Ranker.load(folders["sources"]),
            load_opinions_model(folders["opinions"]),
            RolesModel.load(),
        )


def find_speakers(
    parse: Parse, models: ArticleModels, given: Sequence[range] = ()
) -> tuple[Resolution, list[Statement]]:
    """Everything before the opinions: who is mentioned, and who says what."""
    doc = Document(parse)
    attributions = find_attributions(doc, models.statements)
    resolution = resolve(parse, attributions, given, models.coreference)
    return resolution, name_speakers(doc, attributions, resolution, models.statements.speakers)


def analyse(
    parse: Parse,
    models: ArticleModels,
    given_mentions: Sequence[Span] = (),
    *,
    with_opinions: bool = True,
) -> Analysis:
    given = {span: tokens for span in given_mentions if (tokens := parse.tokens(span))}
    resolution, statements = find_speakers(parse, models, list(dict.fromkeys(given.values())))
    opinions: Sequence[Opinion] = ()
    if with_opinions:
        statements, opinions = find_opinions(parse, resolution, statements, models.opinions)
    capacities = find_capacities(parse, resolution, models.roles)
    analysis = Analysis(
        sentences=tuple(map(parse.span, parse.sentences)),
        mentions=_mentions(parse, resolution, given),
        chains=tuple(resolution.chains),
        statements=tuple(statements),
        opinions=tuple(opinions),
        capacities=tuple(capacities),
    )
    return mark_questions(parse.text, analysis)


def _mentions(
    parse: Parse, resolution: Resolution, given: Mapping[Span, range]
) -> tuple[Mention, ...]:
    found = {
        phrase.tokens: Mention(
            parse.span(phrase.tokens),
            chain,
            phrase.form,
            phrase.personhood if phrase.form == "name" else None,
        )
        for phrase, chain in zip(resolution.phrases, resolution.chain_of, strict=True)
    }
    # A given span may stop inside a word. It is kept as given, beside the phrase that it touches.
    kept = {replace(found[at], span=span) for span, at in given.items()}
    return tuple(sorted(kept.union(found.values()), key=lambda mention: mention.span))
