"""Two set phrases whose speaker is exact, and is not what corpora mark as the source."""

from collections.abc import Iterator
from dataclasses import replace

from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.kinds import with_content
from bywhom.analyse.statements.sources import source_span
from bywhom.analyse.token_records import Attribution
from bywhom.language.wordlists import word_set

_LIKELIHOOD = 0.95


def quoted_as_saying(doc: Document) -> Iterator[Attribution]:
    """The agency quoted Holm as saying that the dam was safe. The speaker is Holm."""
    parse = doc.parse
    for cue, word in enumerate(parse.lower):
        if word != "saying" or parse.word_before(cue) != "as" or doc.depths[cue]:
            continue
        passage = doc.passage_at(cue)
        verb = next((t for t in range(cue, passage.start, -1) if parse.lemmas[t] == "quote"), cue)
        head = doc.child(verb, "dobj", "nsubjpass")
        if head is None or head > cue:
            continue
        source, words = source_span(doc, head, cue - 1), range(cue, cue + 1)
        after = doc.trim(range(cue + 1, passage.stop))
        if content := after or _before_tag(doc, verb, source):
            said = Attribution(source=source, source_head=head, cue=words, cue_head=cue)
            yield with_content(doc, replace(said, likelihood=_LIKELIHOOD, is_exact=True), [content])


def _before_tag(doc: Document, verb: int, source: range) -> range:
    """The words before a closing ", the agency quoted her as saying."."""
    start = doc.passage_at(verb).start
    ends = range(min(verb, source.start), start, -1)
    stops = (t for t in ends if t in doc.closing_at or doc.parse.words[t] == ",")
    return doc.trim(range(start, next(stops, start)))


def by_author(doc: Document, said: Attribution) -> Attribution:
    """What "Holm's statement" says, Holm says. What "Holm's office" says, she does not."""
    parse, head = doc.parse, said.source_head
    if head is None or parse.lemmas[head].lower() not in word_set("utterances"):
        return said
    owner = doc.child(head, "poss")
    if owner is None or doc.child(head, "compound") is not None:  # "Holm's campaign statement"
        return said
    source, basis = source_span(doc, owner, head), f"the author of the {parse.lower[head]}"
    return replace(said, source=source, source_head=owner, basis=basis, is_exact=True)
