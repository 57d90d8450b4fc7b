"""From labelled documents to the sightings that the linker would see, and who each really is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bywhom.analyse.article import ArticleModels, analyse
from bywhom.language.parse import Parse
from bywhom.language.parsing import parse_text
from bywhom.link.blocks import block_key, family_last
from bywhom.link.profiles import describe, pack, unpack_context, unpack_profile
from bywhom.link.sightings import Place, Sighting
from bywhom.link.variants import variant_sets
from bywhom.model_files import model_folders
from bywhom.records import Analysis, Article, Span
from bywhom.training.corpora import Labelled
from bywhom.training.namesakes.shortcuts import around_labels, rough_context

_MOST_SIGHTINGS = 150  # of one name: its pairs are held in memory


class Seen(NamedTuple):
    sighting: Sighting
    person: str | None  # None if the corpus does not say
    mentions: tuple[Span, ...]
    text: str

    @property
    def head(self) -> str:
        """That of the first description, if there is one."""
        return next(iter(unpack_profile(self.sighting.profile).heads), "")


@dataclass(frozen=True)
class Name:
    """Labelled sightings whose names could be one name."""

    seen: Sequence[Seen]
    weight: float = 1.0

    @property
    def people(self) -> list[str | None]:
        return [one.person for one in self.seen]

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        return tuple(one.sighting for one in self.seen)


def see(documents: Iterable[Labelled]) -> list[Seen]:
    """Find the named people in the raw texts, as `bywhom add` does."""
    models, seen = ArticleModels.load(model_folders(None)), []
    for document in documents:
        parse = parse_text(document.text)
        seen += sightings_in(document, parse, analyse(parse, models, with_opinions=False))
    return seen


def see_labelled(documents: Iterable[Labelled]) -> list[Seen]:
    """Far quicker: only those who are named near a label are found."""
    models, seen = ArticleModels.load(model_folders(None)), []
    for document in documents:
        parse = parse_text(around_labels(document))
        if own := sightings_in(document, parse, analyse(parse, models, with_opinions=False)):
            context = pack(rough_context(document.text, unpack_context(own[0].sighting.context)))
            seen += [one._replace(sighting=replace(one.sighting, context=context)) for one in own]
    return seen


def sightings_in(document: Labelled, parse: Parse, analysis: Analysis) -> list[Seen]:
    meta = document.meta
    date = str(meta["date"]) if meta.get("date") else None
    context, profiles = describe(Article(document.text, date=date), parse, analysis)
    spans = defaultdict(list)
    for mention in analysis.mentions:
        if mention.form == "name":
            spans[mention.chain].append(mention.span)
    seen = []
    for chain, profile in profiles.items():
        if (name := analysis.chains[chain].name) and (own := spans[chain]):
            place, story = Place(document.id, own[0].start), meta.get("story") or document.id
            sighting = Sighting(place, name, str(story), date, profile, context)
            seen.append(Seen(sighting, _label(document, own), tuple(own), document.text))
    return seen


def _label(document: Labelled, spans: Sequence[Span]) -> str | None:
    labelled = (mention for mention in document.mentions if mention.entity)
    votes = Counter(m.entity for m in labelled if any(map(m.span.overlaps, spans)))
    return max(votes, key=votes.__getitem__, default=None)


def labelled_names(seen: Iterable[Seen]) -> list[Name]:
    """The full names that have two or more labelled sightings, counting each story once."""
    blocks: dict[str, dict[tuple[str, str], Seen]] = defaultdict(dict)
    for one in seen:
        if one.person and family_last(name := one.sighting.name).is_full:
            blocks[block_key(name)].setdefault((one.sighting.story, one.person), one)
    names = []
    for block in (list(stories.values()) for stories in blocks.values()):
        for variants in variant_sets([[one.sighting.name] for one in block]):
            step = -(-len(variants) // _MOST_SIGHTINGS)
            # A name's say in training grows with its evidence, but only up to a point.
            names.append(Name([block[at] for at in variants[::step]], min(len(variants) / 10, 1)))
    return [name for name in names if len(name.seen) > 1]
