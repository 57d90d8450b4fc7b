"""Statements whose content is what the source says is not so."""

from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.findings import Finding
from bywhom.language.wordlists import word_groups


def denial(doc: Document, finding: Finding) -> range | None:
    """The "denied" of "denied taking bribes", or all of "does not believe"."""
    if finding.verb is None or not finding.cue or finding.kind == "direct":
        return None
    parse, verb, words = doc.parse, finding.verb, word_groups("unsaid")
    governors = (
        [verb, parse.heads[verb]]
        if parse.deps[verb] in ("acomp", "xcomp", "attr", "dobj")
        else [verb]
    )
    turning = [
        token
        for governor in governors
        for token in (governor, *parse.children[governor])
        if parse.lower[token] in (*words["negation"], "no")
        or (token == governor and parse.lemmas[token].lower() in words["denying"])
        if not any(token in run for run in finding.content)
    ]
    if not turning:
        return None
    return range(min(*turning, finding.cue.start), max(max(turning) + 1, finding.cue.stop))
