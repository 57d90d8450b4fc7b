"""Whether a statement was made, and whether its source holds its content to be so.

Speech did not happen in "did not say whether", "would say" and "declined to confirm".
"""

from itertools import pairwise

from bywhom.analyse.mentions import SUBJECTS
from bywhom.analyse.statements.cue_classes import SPOKEN, cue_class
from bywhom.analyse.statements.document import Document
from bywhom.analyse.token_records import Attribution
from bywhom.language.wordlists import word_groups


def is_unsaid(doc: Document, cue: int) -> bool:
    """The text denies, supposes or foretells this statement, and does not report it."""
    parse = doc.parse
    kind = cue_class(parse, cue)
    if _listed("withholding", parse.lemmas[cue]):  # the cue is the "declined" of "declined to say"
        verb = doc.child(cue, "xcomp", "ccomp", "acl")
        if verb is not None and _is_bare_speech(doc, verb):
            return True
    if kind in ("belief", "intention"):
        # "Does not believe" reports a belief, and the cue keeps its "not".
        return _is_supposed(doc, cue)
    return is_unreal(doc, cue)


def is_hearsay(doc: Document, cue: int) -> bool:
    """As in "Lind is said to have left". But in "Lind is said to believe", the view is Lind's."""
    parse = doc.parse
    verb = doc.child(cue, "xcomp")
    return (
        _listed("hearsay", parse.lower[cue])
        and (verb is None or cue_class(parse, verb) not in (*SPOKEN, "belief", "intention"))
        and doc.child(cue, "auxpass") is not None
        and doc.word(cue + 1, doc.passage_at(cue)) == "to"
    )


def _listed(group: str, word: str) -> bool:
    return word.lower() in word_groups("unsaid")[group]


def _is_bare_speech(doc: Document, verb: int) -> bool:
    """As in "denied saying", but not "denied that Holm said"."""
    subject = doc.child(verb, *SUBJECTS)
    own_subject = subject is not None and doc.parse.lower[subject] not in ("he", "she")
    return cue_class(doc.parse, verb) in SPOKEN and not own_subject


def is_unreal(doc: Document, verb: int, *, may_be_negated: bool = False) -> bool:
    parse = doc.parse
    passage = doc.passage_at(verb)
    helpers = [
        parse.lower[c]
        for c in parse.children[verb]
        if c < verb
        and parse.deps[c] in ("aux", "auxpass", "neg", "advmod")
        and doc.depths[c] == doc.depths[verb]
    ]
    nearby = {doc.word(token, passage) for token in range(verb - 2, verb + 2)}
    if nearby & {"only", "later"} and "never" not in helpers:
        return False  # "would say only that", "not only said", "would later say"
    if not may_be_negated and any(_listed("negation", word) for word in helpers):
        return True
    if any(_listed("modal", word) for word in helpers):
        return True
    return (
        _is_supposed(doc, verb)
        or _has_no_subject(doc, verb)
        or _is_withheld(doc, verb)
        or _is_asked(doc, verb)
        or _is_misquoted(doc, verb)
    )


def _is_supposed(doc: Document, verb: int) -> bool:
    parse = doc.parse
    return any(
        c < verb and parse.deps[c] == "mark" and _listed("condition", parse.lower[c])
        for c in parse.children[verb]
    )


def _has_no_subject(doc: Document, verb: int) -> bool:
    """As in "nobody said", or "neither Holm nor Okafor said"."""
    parse = doc.parse
    subject = doc.child(verb, *SUBJECTS)
    if subject is None or subject > verb:
        return False
    return _listed("nobody", parse.lower[parse.subtree(subject).start])


def _is_withheld(doc: Document, verb: int) -> bool:
    """As in "refused to say", "is expected to say" and "without saying"."""
    parse = doc.parse
    if parse.tags[verb] not in ("VB", "VBG") and parse.lower[verb - 1] not in ("having", "have"):
        return False
    for _ in range(3):
        if parse.deps[verb] not in ("xcomp", "pcomp", "prep", "acl", "pobj"):
            break
        verb = parse.heads[verb]
        if _listed("withholding", parse.lemmas[verb]) or _listed("withholding", parse.lower[verb]):
            return parse.lower[verb + 1] != "on"  # "going on to say"
    return False


def _is_misquoted(doc: Document, verb: int) -> bool:
    """She was wrongly quoted as saying so."""
    before = doc.parse.lower[doc.passage_at(verb).start : verb]
    return before[-1:] == ["as"] and any(
        word == "misquoted" or (word == "quoted" and _listed("misquoting", adverb))
        for adverb, word in pairwise(before)
    )


def _is_asked(doc: Document, verb: int) -> bool:
    """As in "Did she say that it would close?"."""
    parse, passage = doc.parse, doc.passage_at(verb)
    auxiliary, subject = doc.child(verb, "aux"), doc.child(verb, *SUBJECTS)
    inverted = auxiliary is not None and subject is not None and auxiliary < subject
    return inverted and (auxiliary == passage.start or parse.words[passage[-1]] == "?")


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
