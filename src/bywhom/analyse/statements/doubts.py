"""Proposals that corpora would accept, or that look like speech, but that nobody said."""

from bywhom.analyse.statements.findings import Finding
from bywhom.analyse.statements.lexicon import cue_class
from bywhom.analyse.statements.reading import FINITE, Reading
from bywhom.language.wordlists import word_groups

# The likelihood that a finding needs, by how many signs of speech it has.
_LEAST_LIKELIHOOD = (0.9, 0.5, 0.35)
_LITTLE_WORDS = frozenset(("ADP", "DET", "CCONJ", "SCONJ", "PART"))
_CREDITS = frozenset(("reporting", "writing", "editing", "written", "edited"))


def is_doubtful(reading: Reading, finding: Finding) -> bool:
    return (
        finding.likelihood < _LEAST_LIKELIHOOD[_signs_of_speech(reading, finding)]
        or _is_title_or_term(reading, finding)
        or _is_credit(reading, finding)
    )


def _signs_of_speech(reading: Reading, finding: Finding) -> int:
    """A known cue, and a clause or quotation. "She postponed the vote" has neither."""
    assert finding.verb is not None
    parse = reading.parse
    is_known = bool(cue_class(parse, finding.verb))
    verbs = [
        token
        for run in finding.content
        for token in run
        if parse.pos[token] in ("VERB", "AUX") and parse.deps[token] not in ("relcl", "acl", "amod")
    ]
    if not is_known:  # any act can take an infinitive or a "when": "voted to build a dam"
        verbs = [verb for verb in verbs if _is_reported_clause(reading, verb)]
    return is_known + bool(verbs or finding.quoted)


def _is_reported_clause(reading: Reading, verb: int) -> bool:
    parse = reading.parse
    is_finite = any(parse.tags[token] in FINITE for token in (verb, *parse.children[verb]))
    return is_finite and parse.deps[verb] in ("ccomp", "ROOT")


def passes_over_subject(reading: Reading, finding: Finding) -> bool:
    """In "Holm signed the plan critics accuse Lind of writing", Holm accuses nobody."""
    assert finding.verb is not None
    parse, verb = reading.parse, finding.verb
    if finding.head is None or not finding.source or finding.source.stop >= verb:
        return False
    return parse.tags[verb - 1 : verb + 1] == ["NNS", "VBP"] and parse.tags[finding.head] == "NNP"


def _is_title_or_term(reading: Reading, finding: Finding) -> bool:
    """She wrote "Salt and Sorrow"; so-called "naked streets"."""
    assert finding.verb is not None
    parse = reading.parse
    if len(finding.quoted) != 1 or len(finding.content) > 1:
        return False
    [quoted], [content] = finding.quoted, finding.content
    if quoted.start != content.start:
        return False
    works = word_groups("works")
    if parse.lemmas[finding.verb] in works["performing"] and quoted.start > finding.verb:
        return True
    if is_title_case(reading, quoted):
        spoken = cue_class(parse, finding.verb) in ("speech", "remark")
        return not spoken or parse.lemmas[finding.verb] in works["writing"]
    is_fragment = not any(parse.pos[token] in ("VERB", "AUX") for token in quoted)
    return is_fragment and finding.source is None


def is_title_case(reading: Reading, tokens: range) -> bool:
    """All but the little words have a capital, as in the name of a book. Not all capitals."""
    parse = reading.parse
    words = [t for t in tokens if parse.words[t].isalpha()]
    later = [parse.words[t] for t in words[1:] if parse.pos[t] not in _LITTLE_WORDS]
    return bool(later) and all(w[0].isupper() for w in later) and not all(map(str.isupper, later))


def _is_credit(reading: Reading, finding: Finding) -> bool:
    """A byline: (Reporting by Ida Holm), or a closing line such as: Ida Holm reported from Oslo."""
    assert finding.verb is not None
    parse, verb = reading.parse, finding.verb
    if is_byline(reading, reading.passage_at(verb)):
        return True
    following = reading.word(verb + 1, reading.passage_at(verb))
    if parse.lower[verb] in _CREDITS:
        return following == "by" and not finding.quoted
    closing = parse.paragraph_of[verb] >= len(parse.paragraphs) - 2
    return closing and (parse.lower[verb], following) == ("reported", "from")


def is_byline(reading: Reading, passage: range) -> bool:
    words = [word for word in reading.parse.words[passage.start : passage.stop] if word.isalpha()]
    names = sum(word[0].isupper() for word in words)
    return bool(words) and words[0].lower() in ("by", *_CREDITS) and 2 * names > len(words)
