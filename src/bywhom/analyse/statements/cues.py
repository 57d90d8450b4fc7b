"""Cues: the words that say that something was said, thought or intended."""

from bywhom.analyse.statements.cue_classes import cue_class
from bywhom.analyse.statements.document import LONG_PASSAGE, Document, most
from bywhom.learn.scorer import Features

_LEAST_MARK = 0.03
_REACH = 40  # tokens; beyond it a quotation counts as absent


def cue_candidates(doc: Document) -> list[int]:
    """The words that might head a cue."""
    return [
        token
        for token, mark in enumerate(doc.marks.cue)
        if mark > _LEAST_MARK
        and not (doc.depths[token] and len(doc.passage_at(token)) > LONG_PASSAGE)
    ]


def cue_features(doc: Document, cue: int) -> Features:
    parse, marks, passage = doc.parse, doc.marks, doc.passage_at(cue)
    head, above = parse.heads[cue], parse.ancestors(cue)
    subject = doc.subject(cue)
    below = parse.subtree(cue)
    before = range(max(passage.start, cue - _REACH), cue)
    after = range(cue + 1, min(passage.stop, cue + _REACH))
    children = parse.children[cue]
    return {
        **cue_outline(doc, cue),
        "lemma": parse.lemmas[cue].lower(),
        "entity": parse.entity_labels[cue],
        "capital": parse.words[cue][0].isupper(),
        "quote_depth": doc.depths[cue],
        "content_role": marks.content[cue],
        "word_before": doc.word(cue - 1, passage),
        "word_after": doc.word(cue + 1, passage),
        "tag_before": doc.tag(cue - 1, passage),
        "tag_after": doc.tag(cue + 1, passage),
        "cue_role_before": marks.cue[cue - 1] if before else -1,
        "cue_role_after": marks.cue[cue + 1] if after else -1,
        "best_cue_before": most(marks.cue, before),
        "best_cue_after": most(marks.cue, after),
        "best_cue_above": max((marks.cue[t] for t in above), default=-1),
        "best_cue_below": max((marks.cue[t] for t in children), default=-1),
        "reported": _reported(doc, [cue, *above]),
        "head_cue_role": marks.cue[head] if above else -1,
        "head_class": cue_class(parse, head) if above else "none",
        "head_tag": parse.tags[head],
        "tree_depth": len(above),
        "subject_role": -1 if subject is None else marks.source[subject],
        "subject_tag": "" if subject is None else parse.tags[subject],
        "subject_entity": "none" if subject is None else parse.entity_labels[subject],
        "subject_lemma": "" if subject is None else parse.lemmas[subject].lower(),
        "best_source_before": most(marks.source, before[-6:]),
        "best_source_after": most(marks.source, after[:5]),
        "best_content_below": max((marks.content[t] for t in children), default=-1),
        "governed_after": below.stop - cue,
        "governed_before": cue - below.start,
        "to_closing_mark": next((cue - t for t in before[::-1] if t + 1 in doc.closing_at), 99),
        "to_opening_mark": next((t - cue for t in after if t in doc.opening_at), 99),
        "quotation_follows": passage.stop in doc.opening_at,
        "question": parse.words[passage[-1]] == "?",
        "paragraph": min(parse.paragraph_of[cue], 3),
        "auxiliary": " ".join(parse.lower[c] for c in children if parse.deps[c][:3] == "aux"),
        "negated": doc.child(cue, "neg") is not None,
        "voiced": marks.voiced[cue],
        "tied_words": sum(doc.tied_to(cue).values()),
    }


def cue_outline(doc: Document, cue: int) -> Features:
    """What the choice of source and of content needs to know about the cue."""
    parse, marks, passage = doc.parse, doc.marks, doc.passage_at(cue)
    children = parse.children[cue]
    right = [parse.deps[c] for c in children if c > cue and parse.deps[c] != "punct"]
    particle = doc.child(cue, "prt", "prep", "agent")
    return {
        "cue_role": marks.cue[cue],
        "cue_class": cue_class(parse, cue),
        "cue_tag": parse.tags[cue],
        "cue_dep": parse.deps[cue],
        "frame": " ".join(right[:2]),
        "particle": "" if particle is None or particle < cue else parse.lower[particle],
        "clause": next((c - cue for c in children if parse.deps[c] == "ccomp"), 0),
        "passive": doc.child(cue, "auxpass", "agent") is not None,
        "tokens_before": cue - passage.start,
        "tokens_after": passage.stop - cue,
        "quoted_before": doc.count_quoted(range(passage.start, cue)),
        "quoted_after": doc.count_quoted(range(cue, passage.stop)),
    }


def cue_span(doc: Document, head: int, taken: list[range]) -> range:
    """The head with its auxiliaries, adverbs and particles: "has also called for"."""
    parse = doc.parse

    def belongs(token: int, *deps: str) -> bool:
        free = token in doc.passage_at(head) and not any(token in run for run in taken)
        return free and parse.heads[token] == head and parse.deps[token] in deps

    start, stop = head, head + 1
    while belongs(start - 1, "aux", "auxpass", "neg", "advmod") and parse.tags[start - 1] != "WRB":
        start -= 1
    while belongs(stop, "prt", "prep", "agent") and (
        parse.deps[stop] == "prt" or any(run.start == stop + 1 for run in taken)
    ):
        stop += 1
    return range(start, stop)


def _reported(doc: Document, path: list[int]) -> float:
    """How surely the word is inside the clause of some other cue."""
    parse = doc.parse
    clauses = [t for t in path if parse.deps[t] in ("ccomp", "xcomp", "dobj")]
    return max((doc.marks.cue[parse.heads[t]] for t in clauses), default=-1)
