"""Two set phrases whose speaker is exact, and is not what corpora mark as the source."""

from collections.abc import Iterator
from dataclasses import replace

from bywhom.analyse.statements.findings import Finding, source_of, with_content
from bywhom.analyse.statements.reading import Reading
from bywhom.analyse.statements.sources import source_span
from bywhom.language.wordlists import word_set

_LIKELIHOOD = 0.95


def quoted_as_saying(reading: Reading) -> Iterator[Finding]:
    """The agency quoted Holm as saying that the dam was safe. The speaker is Holm."""
    parse = reading.parse
    for cue, word in enumerate(parse.lower):
        if word != "saying" or parse.word_before(cue) != "as" or reading.depths[cue]:
            continue
        passage = reading.passage_at(cue)
        verb = next((t for t in range(cue, passage.start, -1) if parse.lemmas[t] == "quote"), cue)
        head = reading.child(verb, "dobj", "nsubjpass")
        if head is None or head > cue:
            continue
        source, words = source_span(reading, head, cue - 1), range(cue, cue + 1)
        after = reading.trim(range(cue + 1, passage.stop))
        if content := after or _before_tag(reading, verb, source):
            basis = source_of(reading, words)
            finding = Finding((), "indirect", source, words, (), head, cue, basis, _LIKELIHOOD)
            yield with_content(reading, replace(finding, is_exact=True), [content])


def _before_tag(reading: Reading, verb: int, source: range) -> range:
    """The words before a closing ", the agency quoted her as saying."."""
    start = reading.passage_at(verb).start
    ends = range(min(verb, source.start), start, -1)
    stops = (t for t in ends if t in reading.closing_at or reading.parse.words[t] == ",")
    return reading.trim(range(start, next(stops, start)))


def by_author(reading: Reading, finding: Finding) -> Finding:
    """What "Holm's statement" says, Holm says. What "Holm's office" says, she does not."""
    parse, head = reading.parse, finding.head
    if head is None or parse.lemmas[head].lower() not in word_set("utterances"):
        return finding
    owner = reading.child(head, "poss")
    if owner is None or reading.child(head, "compound") is not None:  # "Holm's campaign statement"
        return finding
    source, basis = source_span(reading, owner, head), f"the author of the {parse.lower[head]}"
    return replace(finding, source=source, head=owner, basis=basis, is_exact=True)
