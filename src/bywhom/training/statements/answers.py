"""Labelled statements, in tokens."""

from dataclasses import dataclass

from bywhom.language.parse import Parse
from bywhom.training.corpora.labelled import Labelled

_LIGHT_VERBS = ("be", "have", "make", "give", "take", "become", "remain")
_COMPLEMENTS = ("acomp", "attr", "dobj", "xcomp")


@dataclass(frozen=True)
class Answer:
    cue: int  # its head
    source: range | None
    content: list[range]


def read_answers(parse: Parse, document: Labelled) -> list[Answer]:
    """Those that have a cue and content."""
    answers = []
    for statement in document.statements:
        content = [tokens for span in statement.content if (tokens := parse.tokens(span))]
        if content and statement.cue and (cue := parse.tokens(statement.cue)):
            source = parse.tokens(statement.source) if statement.source else None
            answers.append(Answer(_cue_head(parse, cue), source or None, content))
    return answers


def _cue_head(parse: Parse, cue: range) -> int:
    """The word that carries the meaning: "worried" in "is worried about"."""
    root = parse.root(cue)
    if parse.lemmas[root] not in _LIGHT_VERBS:
        return root
    complement = next((c for c in parse.children[root] if parse.deps[c] in _COMPLEMENTS), root)
    return complement if complement in cue else root
