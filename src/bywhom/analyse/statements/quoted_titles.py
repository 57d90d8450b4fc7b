"""Words in quotation marks that nobody said: the titles of works, and terms."""

from bywhom.analyse.statements.cue_classes import SPOKEN, cue_class
from bywhom.analyse.statements.document import Document
from bywhom.analyse.token_records import Attribution
from bywhom.language.wordlists import word_groups

_LITTLE_WORDS = frozenset(("ADP", "DET", "CCONJ", "SCONJ", "PART"))


def is_title_or_term(doc: Document, said: Attribution) -> bool:
    """She wrote "Salt and Sorrow"; so-called "naked streets"."""
    assert said.cue_head is not None
    parse = doc.parse
    if len(said.quoted) != 1 or len(said.content) > 1:
        return False
    [quoted], [content] = said.quoted, said.content
    if quoted.start != content.start:
        return False
    works = word_groups("works")
    if parse.lemmas[said.cue_head] in works["performing"] and quoted.start > said.cue_head:
        return True
    if is_title_case(doc, quoted):
        spoken = cue_class(parse, said.cue_head) in SPOKEN
        return not spoken or parse.lemmas[said.cue_head] in works["writing"]
    is_fragment = not any(parse.pos[token] in ("VERB", "AUX") for token in quoted)
    return is_fragment and said.source is None


def is_title_case(doc: Document, tokens: range) -> bool:
    """All but the little words have a capital, as in the name of a book. Not all capitals."""
    parse = doc.parse
    words = [t for t in tokens if parse.words[t].isalpha()]
    later = [parse.words[t] for t in words[1:] if parse.pos[t] not in _LITTLE_WORDS]
    return bool(later) and all(w[0].isupper() for w in later) and not all(map(str.isupper, later))
