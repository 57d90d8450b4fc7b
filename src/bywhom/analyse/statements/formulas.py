"""Set phrases of attribution that the parser often gets wrong, found from word order alone."""

from bywhom.analyse.statements.findings import Finding, source_of, with_content
from bywhom.analyse.statements.lexicon import cue_class
from bywhom.analyse.statements.reading import Reading
from bywhom.analyse.statements.sources import source_span
from bywhom.language.names import is_particle

_FALLBACK = 0.8  # a confident model overrules these
_CERTAIN = 0.95
_LONGEST_NAME = 10  # tokens, with titles
_BEFORE_NAME = frozenset(("NOUN", "PROPN", "ADJ", "DET", "PART"))


def find_formulas(reading: Reading) -> list[Finding]:
    found = []
    for token, word in enumerate(reading.parse.lower):
        if reading.depths[token]:
            continue
        if word == "according":
            found.append(_according_to(reading, token))
        elif word == "saying":
            found.append(_quoted_as_saying(reading, token))
        elif word.endswith("ed") or word in ("said", "says"):
            found.append(_inverted_tag(reading, token))
    return [finding for finding in found if finding]


def _according_to(reading: Reading, cue: int) -> Finding | None:
    """According to pilot Ida Holm, the channel is too shallow."""
    passage = reading.passage_at(cue)
    name = _titled_name(reading, range(cue, cue + 2)) if cue == passage.start else None
    if not name or reading.word(name.stop, passage) != ",":
        return None
    content = reading.trim(range(name.stop, passage.stop))
    verb = next((t for t in content if reading.parse.deps[t] == "ROOT"), None)
    if verb is None or "," in reading.parse.words[content.start : verb]:
        return None  # the comma may start a description of the source
    return _finding(reading, name, name[-1], range(cue, cue + 2), content, _FALLBACK)


def _inverted_tag(reading: Reading, cue: int) -> Finding | None:
    """The levy is unfair, grumbled farmer Ida Holm."""
    parse, passage = reading.parse, reading.passage_at(cue)
    quotation = reading.closing_at.get(cue) if cue > passage.start else None
    if quotation:
        follows = parse.words[quotation.inner[-1]] in ",?!" and quotation.tokens[0] == passage[0]
    else:
        follows = reading.word(cue - 1, passage) == "," and cue_class(parse, cue) == "speech"
    if not (follows and parse.words[cue].islower()):
        return None
    name = _titled_name(reading, range(cue, cue + 1))
    if not name or reading.word(name.stop, passage) not in ((".", ",") if quotation else (".",)):
        return None
    content = reading.trim(range(passage.start, cue))
    return _finding(reading, name, name[-1], range(cue, cue + 1), content, _FALLBACK)


def _quoted_as_saying(reading: Reading, cue: int) -> Finding | None:
    """The agency quoted Holm as saying that the dam was safe. The speaker is Holm."""
    parse, passage = reading.parse, reading.passage_at(cue)
    verb = next((t for t in range(cue, passage.start, -1) if parse.lemmas[t] == "quote"), None)
    if verb is None or reading.word(cue - 1, passage) != "as":
        return None
    head = reading.child(verb, "dobj", "nsubjpass")
    if head is None or head > cue:
        return None
    source = source_span(reading, head, cue - 1)
    content = reading.trim(range(cue + 1, passage.stop)) or _before_tag(reading, verb, source)
    return _finding(reading, source, head, range(cue, cue + 1), content, _CERTAIN)


def _before_tag(reading: Reading, verb: int, source: range) -> range:
    """The words before a closing ", the agency quoted her as saying."."""
    start = reading.passage_at(verb).start
    ends = range(min(verb, source.start), start, -1)
    stop = next(
        (t for t in ends if t in reading.closing_at or reading.parse.words[t] == ","), start
    )
    return reading.trim(range(start, stop))


def _titled_name(reading: Reading, cue: range) -> range | None:
    """The run of titles after the cue, if it ends in a capitalised name."""
    parse, passage = reading.parse, reading.passage_at(cue[0])
    stop = start = cue.stop
    while stop in passage and stop - start < _LONGEST_NAME:
        word = parse.words[stop]
        fits = parse.pos[stop] in _BEFORE_NAME or word[0].isupper() or is_particle(word)
        if not (
            fits or parse.tags[stop] == "HYPH" or (stop == start and parse.pos[stop] == "VERB")
        ):
            break
        stop += 1
    return range(start, stop) if stop > start and parse.words[stop - 1][0].isupper() else None


def _finding(
    reading: Reading, source: range, head: int, cue: range, content: range, likelihood: float
) -> Finding | None:
    if not content:
        return None
    basis = source_of(reading, cue)
    finding = Finding((), "indirect", source, cue, (), head, cue.start, basis, likelihood)
    return with_content(reading, finding, [content])
