"""Speech reported inside a statement: Holm said that Okafor had told her the bridge was safe.

Corpora mark only outer statements, so the models have learned to pass these by. They are found from
the parse instead, and only in their plainest form: a subject, a speech verb and a clause, or
a view: Holm said that Okafor opposes the plan.
"""

from dataclasses import replace

from bywhom.analyse.mentions import SUBJECTS
from bywhom.analyse.statements.cue_classes import cue_class
from bywhom.analyse.statements.cues import cue_span
from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.kinds import with_content
from bywhom.analyse.statements.sources import source_span
from bywhom.analyse.statements.views import complement_words, view_at, view_words
from bywhom.analyse.token_records import Attribution

_REPORTING_TAGS = frozenset(("VBD", "VBZ", "VBN"))
_LIKELIHOOD = 0.8
_PRONOUN_LIKELIHOOD = 0.55  # whom a speaker means by "he" is seldom clear


def find_nested(doc: Document, outer: list[Attribution]) -> list[Attribution]:
    nested = []
    for index, said in enumerate(outer):
        for run in said.content:
            found = {word: _view(doc, word, run) for word in view_words(doc, run)}
            for verb in run:
                if doc.parse.tags[verb] in _REPORTING_TAGS and (speech := _speech(doc, verb, run)):
                    found[verb] = speech
            nested += [replace(own, parent=index) for word in sorted(found) if (own := found[word])]
    return nested


def _view(doc: Document, word: int, around: range) -> Attribution | None:
    view = view_at(doc, word, around)
    if view is None or view.source_head is None or doc.parse.pos[view.source_head] == "PRON":
        return None  # in "Holm said she wanted to go", Holm has these words already
    return view


def _speech(doc: Document, verb: int, around: range) -> Attribution | None:
    parse = doc.parse
    if cue_class(parse, verb) != "speech":
        return None
    subject = doc.child(verb, "nsubj")
    clause = next((c for c in parse.children[verb] if c > verb and parse.deps[c] == "ccomp"), None)
    if (
        subject is None
        or clause is None
        or not around.start <= subject < verb < clause < around.stop
    ):
        return None
    if parse.deps[verb] == "relcl" or doc.child(clause, *SUBJECTS, "expl") is None:
        return None  # "the bridge that Okafor said was safe"
    # A pronoun is mostly the outer source, who has these words already.
    quoted_other = parse.lower[subject] in ("he", "she") and doc.depths[verb] > 0
    if not (parse.pos[subject] in ("PROPN", "NOUN") or quoted_other):
        return None
    content = complement_words(doc, verb, clause, around)
    source = source_span(doc, subject, verb)
    if not content or source.start < around.start:
        return None
    cue = cue_span(doc, verb, [source, content])
    likelihood = _PRONOUN_LIKELIHOOD if quoted_other else _LIKELIHOOD
    said = Attribution(source=source, source_head=subject, cue=cue, cue_head=verb)
    return with_content(doc, replace(said, likelihood=likelihood), [content])
