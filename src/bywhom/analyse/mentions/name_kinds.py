"""Whether a name is that of a person, an organisation, a place or something else."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bywhom.analyse.mentions.name_spans import could_be_person
from bywhom.language.names import is_title
from bywhom.language.parse import Parse
from bywhom.records import EntityKind

_KINDS: dict[str, EntityKind] = {
    "PERSON": "person", "ORG": "organisation", "GPE": "place", "LOC": "place", "FAC": "place",
}  # fmt: skip


def name_kinds(parse: Parse, spans: Sequence[range]) -> list[tuple[EntityKind, float]]:
    """Each name's kind, and the probability that it is a person's."""
    votes: dict[str, Counter[EntityKind]] = defaultdict(Counter)
    for span in spans:
        kind = _KINDS.get(parse.entity_labels[span[-1]], "other")
        if span.start and is_title(parse.words[span.start - 1]):
            kind = "person"
        votes[parse.lower[span[-1]]][kind] += 5 if kind == "person" and len(span) > 1 else 1
    kinds = [votes[parse.lower[span[-1]]].most_common(1)[0][0] for span in spans]
    return [
        ("other", 0.0) if kind == "person" and not could_be_person(parse, span)
        else (kind, 0.9 if kind == "person" else 0.1)
        for kind, span in zip(kinds, spans, strict=True)
    ]  # fmt: skip
