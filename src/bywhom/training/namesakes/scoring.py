"""Scoring a model as an archive would use it: from raw text to people."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bywhom.link.blocks import block_key
from bywhom.link.people import NamesakesModel, link_block, wanted_hits
from bywhom.link.sightings import Block, Place, Sighting
from bywhom.training.corpora import Labelled
from bywhom.training.corpora.labelled import LabelledMention
from bywhom.training.namesakes.examples import Seen
from bywhom.training.namesakes.text_index import TextIndex


def link(seen: Sequence[Seen], keys: Iterable[str], model: NamesakesModel) -> dict[Place, str]:
    """A label for the person of each sighting in the blocks with these keys."""
    blocks: dict[str, list[Sighting]] = defaultdict(list)
    for one in seen:
        blocks[block_key(one.sighting.name)].append(one.sighting)
    index = TextIndex({one.sighting.place.article: one.text for one in seen}.values())
    people: dict[Place, str] = {}
    for key in sorted(keys):
        block = Block(key, tuple(blocks[key]), (), index.hits(wanted_hits(blocks[key], model)))
        for number, group in enumerate(link_block(block, model)):
            people |= dict.fromkeys(group.members, f"{key} {number}")
    return people


def labelled_blocks(seen: Iterable[Seen]) -> set[str]:
    return {block_key(one.sighting.name) for one in seen if one.person}


def predictions(
    documents: Sequence[Labelled], seen: Iterable[Seen], people: dict[Place, str]
) -> list[Labelled]:
    """The documents, with the mentions that were found in place of their labels."""
    mentions: dict[str, list[LabelledMention]] = defaultdict(list)
    for one in seen:
        place = one.sighting.place
        mentions[place.article] += [
            LabelledMention(span, entity=people.get(place)) for span in one.mentions
        ]
    return [replace(document, mentions=tuple(mentions[document.id])) for document in documents]
