"""Words in quotation marks that nobody said: the titles of works."""

from bywhom.analyse.statements.cue_classes import SPOKEN, cue_class
from bywhom.analyse.statements.document import Document
from bywhom.analyse.token_records import Attribution
from bywhom.language.wordlists import word_groups

_LITTLE_WORDS = frozenset(("ADP", "DET", "CCONJ", "SCONJ", "PART"))


def is_title_of_work(doc: Document, said: Attribution) -> bool:
    """As in: she wrote "Salt and Sorrow"."""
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
    is_spoken = cue_class(parse, said.cue_head) in SPOKEN
    is_written = parse.lemmas[said.cue_head] in works["writing"]
    return is_title_case(doc, quoted) and (is_written or not is_spoken)


def is_title_case(doc: Document, tokens: range) -> bool:
    """All but the little words have a capital, as in the name of a book. Not all capitals."""
    parse = doc.parse
    words = [t for t in tokens if parse.words[t].isalpha()]
    later = [parse.words[t] for t in words[1:] if parse.pos[t] not in _LITTLE_WORDS]
    return bool(later) and all(w[0].isupper() for w in later) and not all(map(str.isupper, later))
