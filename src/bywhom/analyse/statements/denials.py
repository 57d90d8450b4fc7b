"""Statements whose content is what the source says is not so."""

from bywhom.analyse.statements.document import Document
from bywhom.analyse.token_records import Attribution
from bywhom.language.wordlists import word_groups


def denial(doc: Document, said: Attribution) -> range | None:
    """The "denied" of "denied taking bribes", or all of "does not believe"."""
    if said.cue_head is None or not said.cue or said.kind == "direct":
        return None
    parse, verb, words = doc.parse, said.cue_head, word_groups("unsaid")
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
        if not any(token in run for run in said.content)
    ]
    if not turning:
        return None
    return range(min(*turning, said.cue.start), max(max(turning) + 1, said.cue.stop))
