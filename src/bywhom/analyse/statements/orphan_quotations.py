"""Quotations that stand without a speech verb. The encoder says whose words they go on from."""

from collections.abc import Iterator
from dataclasses import replace

from bywhom.analyse.statements.document import DASHES, Document
from bywhom.analyse.statements.kinds import with_content
from bywhom.analyse.statements.quoted_titles import is_title_case
from bywhom.analyse.statements.sources import source_span
from bywhom.analyse.token_records import Attribution
from bywhom.language.parse import FINITE
from bywhom.language.quotations import Quotation

_LEAST_TIE = 0.4
_LEAST_SOURCE = 0.3
_SIGNED = 0.9
_LONGEST_TAG = 8  # tokens, in: "Enough," Councillor Ida Holm harrumphed.


def add_orphans(doc: Document, attributions: list[Attribution]) -> list[Attribution]:
    """The attributions, grown by the quotations that carry them on, and new ones for the others."""
    attributions = list(attributions)
    contents = [list(said.content) for said in attributions]
    holder = {token: index for index, runs in enumerate(contents) for run in runs for token in run}
    by_cue = {token: index for index, found in enumerate(attributions) for token in found.cue or ()}
    for parts in _speeches(doc):
        owners = [holder.get(part.inner[len(part.inner) // 2]) for part in parts]
        owner = next((index for index in owners if index is not None), None)
        if owner is None and _stands_alone(doc, parts[0]):
            owner = _carried_on(doc, parts[0], attributions, by_cue)
            if owner is None:
                owner = len(attributions)
                attributions.append(_by_itself(doc, parts[0]))
                contents.append([])
        for part, own in zip(parts, owners, strict=True):
            if own is not None:
                owner = own
            elif owner is not None:
                contents[owner].append(part.tokens)
    return [
        with_content(doc, said, runs) if len(runs) > len(said.content) else said
        for said, runs in zip(attributions, contents, strict=True)
    ]


def _speeches(doc: Document) -> list[list[Quotation]]:
    """Quotations, with the paragraphs of a long one together."""
    speeches: list[list[Quotation]] = []
    for quotation in doc.quotations:
        if quotation.continues and speeches:
            speeches[-1].append(quotation)
        else:
            speeches.append([quotation])
    return speeches


def _stands_alone(doc: Document, quotation: Quotation) -> bool:
    """It opens a sentence or follows a colon, and is no heading or title."""
    parse, tokens = doc.parse, quotation.tokens
    passage = doc.passage_at(tokens.start)
    words = [parse.words[t] for t in quotation.inner if parse.words[t].isalpha()]
    introduced = tokens.start == passage.start or parse.words[tokens.start - 1] == ":"
    if not (words and introduced) or is_title_case(doc, tokens):
        return False
    alone = tokens == parse.paragraphs[parse.paragraph_of[tokens.start]]
    if alone and len(words) < 8 and (parse.words[tokens.start] == "'" or words[-1].isupper()):
        return False  # a subheading
    if passage.stop - tokens.stop <= 1:
        return len(words) > 8 or any(parse.words[t][-1] in ".?!…" for t in passage[-3:])
    return parse.words[tokens.stop] in DASHES or parse.words[quotation.inner[-1]] in ",?!"


def _carried_on(
    doc: Document, quotation: Quotation, attributions: list[Attribution], by_cue: dict[int, int]
) -> int | None:
    """The attribution in the same paragraph whose cue the quotation belongs to."""
    paragraph = doc.parse.paragraphs[doc.parse.paragraph_of[quotation.tokens.start]]
    ties: dict[int, float] = {}
    for token, chance in doc.encoding.pointed("cue", quotation.inner).items():
        if token in paragraph and (index := by_cue.get(token)) is not None:
            ties[index] = ties.get(index, 0) + chance
    # A quotation after "she hopes" is a statement of its own.
    spoken = [index for index in ties if attributions[index].kind not in ("belief", "intention")]
    return max((i for i in spoken if ties[i] > _LEAST_TIE), key=ties.__getitem__, default=None)


def _by_itself(doc: Document, quotation: Quotation) -> Attribution:
    said = Attribution(kind="direct")
    if name := _signature(doc, quotation):
        return replace(
            said,
            source=name,
            source_head=name[-1],
            basis="named under the quotation",
            likelihood=_SIGNED,
            is_exact=True,
        )
    chance, head = max(_likely_sources(doc, quotation), default=(0, 0))
    if chance < _LEAST_SOURCE:
        return said
    source = doc.person_at.get(head) or source_span(doc, head, quotation.tokens.start)
    basis = "stands beside the quotation"
    return replace(said, source=source, source_head=head, basis=basis, source_chance=chance)


def _signature(doc: Document, quotation: Quotation) -> range | None:
    """The name in a "— Ida Holm, harbour master" that follows."""
    parse, dash = doc.parse, quotation.tokens.stop
    name = doc.person_at.get(dash + 1)
    if not name or parse.words[dash] not in DASHES:
        return None
    return None if FINITE.intersection(parse.tags[dash : doc.passage_at(dash).stop]) else name


def _likely_sources(doc: Document, quotation: Quotation) -> Iterator[tuple[float, int]]:
    tag = range(quotation.tokens.stop, doc.passage_at(quotation.tokens.start).stop)
    if named := [t for t in tag[:_LONGEST_TAG] if t in doc.person_at]:  # "No," Holm harrumphed.
        yield 1.0, doc.person_at[named[0]][-1]
    for pointer in ("source", "speaker"):
        for token, chance in doc.encoding.pointed(pointer, quotation.inner).items():
            if token >= 0 and not (doc.depths[token] or doc.is_in_byline(token)):
                yield chance, token
