"""Cues: the words that say that something was said, thought or intended."""

from bywhom.analyse.statements.lexicon import cue_class
from bywhom.analyse.statements.reading import LONG_PASSAGE, Reading
from bywhom.analyse.statements.scorer import Features

_LEAST_ROLE = 0.03
_REACH = 40  # tokens; beyond it a quotation counts as absent


def cue_candidates(reading: Reading) -> list[int]:
    """The words that might head a cue."""
    return [
        token
        for token, role in enumerate(reading.roles.cue)
        if (role > _LEAST_ROLE or (not reading.depths[token] and _is_usual_cue(reading, token)))
        and not (reading.depths[token] and len(reading.passage_at(token)) > LONG_PASSAGE)
    ]


def _is_usual_cue(reading: Reading, token: int) -> bool:
    parse = reading.parse
    if parse.words[token] == ":":
        return True
    could_be_verb = parse.pos[token] == "VERB" or parse.lower[token].endswith("ed")
    return could_be_verb and cue_class(parse, token) == "speech"


def cue_features(reading: Reading, cue: int) -> Features:
    parse, roles, passage = reading.parse, reading.roles, reading.passage_at(cue)
    head, above = parse.heads[cue], parse.ancestors(cue)
    subject = reading.subject(cue)
    below = parse.subtree(cue)
    before = range(max(passage.start, cue - _REACH), cue)
    after = range(cue + 1, min(passage.stop, cue + _REACH))
    children = parse.children[cue]
    return {
        **cue_outline(reading, cue),
        "lemma": parse.lemmas[cue].lower(),
        "entity": parse.entity_labels[cue],
        "capital": parse.words[cue][0].isupper(),
        "quote_depth": reading.depths[cue],
        "content_role": roles.content[cue],
        "word_before": reading.word(cue - 1, passage),
        "word_after": reading.word(cue + 1, passage),
        "tag_before": reading.tag(cue - 1, passage),
        "tag_after": reading.tag(cue + 1, passage),
        "cue_role_before": roles.cue[cue - 1] if before else -1,
        "cue_role_after": roles.cue[cue + 1] if after else -1,
        "best_cue_before": max((roles.cue[t] for t in before), default=-1),
        "best_cue_after": max((roles.cue[t] for t in after), default=-1),
        "best_cue_above": max((roles.cue[t] for t in above), default=-1),
        "best_cue_below": max((roles.cue[t] for t in children), default=-1),
        "reported": _reported(reading, [cue, *above]),
        "head_cue_role": roles.cue[head] if above else -1,
        "head_class": cue_class(parse, head) if above else "none",
        "head_tag": parse.tags[head],
        "tree_depth": len(above),
        "subject_role": -1 if subject is None else roles.source[subject],
        "subject_tag": "" if subject is None else parse.tags[subject],
        "subject_entity": "none" if subject is None else parse.entity_labels[subject],
        "subject_lemma": "" if subject is None else parse.lemmas[subject].lower(),
        "best_source_before": max((roles.source[t] for t in before[-6:]), default=-1),
        "best_source_after": max((roles.source[t] for t in after[:5]), default=-1),
        "best_content_below": max((roles.content[t] for t in children), default=-1),
        "governed_after": below.stop - cue,
        "governed_before": cue - below.start,
        "to_closing_mark": next((cue - t for t in before[::-1] if t + 1 in reading.closing_at), 99),
        "to_opening_mark": next((t - cue for t in after if t in reading.opening_at), 99),
        "quotation_follows": passage.stop in reading.opening_at,
        "question": parse.words[passage[-1]] == "?",
        "paragraph": min(parse.paragraph_of[cue], 3),
        "auxiliary": " ".join(parse.lower[c] for c in children if parse.deps[c][:3] == "aux"),
        "negated": reading.child(cue, "neg") is not None,
        "voiced": roles.voiced[cue],
        "tied_words": sum(reading.tied_to(cue).values()),
    }


def cue_outline(reading: Reading, cue: int) -> Features:
    """What the choice of source and of content needs to know about the cue."""
    parse, roles, passage = reading.parse, reading.roles, reading.passage_at(cue)
    children = parse.children[cue]
    right = [parse.deps[c] for c in children if c > cue and parse.deps[c] != "punct"]
    particle = reading.child(cue, "prt", "prep", "agent")
    return {
        "cue_role": roles.cue[cue],
        "cue_class": cue_class(parse, cue),
        "cue_tag": parse.tags[cue],
        "cue_dep": parse.deps[cue],
        "frame": " ".join(right[:2]),
        "particle": "" if particle is None or particle < cue else parse.lower[particle],
        "clause": next((c - cue for c in children if parse.deps[c] == "ccomp"), 0),
        "passive": reading.child(cue, "auxpass", "agent") is not None,
        "tokens_before": cue - passage.start,
        "tokens_after": passage.stop - cue,
        "quoted_before": reading.count_quoted(range(passage.start, cue)),
        "quoted_after": reading.count_quoted(range(cue, passage.stop)),
    }


def cue_span(reading: Reading, head: int, taken: list[range]) -> range:
    """The head with its auxiliaries, adverbs and particles: "has also called for"."""
    parse = reading.parse

    def belongs(token: int, *deps: str) -> bool:
        free = token in reading.passage_at(head) and not any(token in run for run in taken)
        return free and parse.heads[token] == head and parse.deps[token] in deps

    start, stop = head, head + 1
    while belongs(start - 1, "aux", "auxpass", "neg", "advmod") and parse.tags[start - 1] != "WRB":
        start -= 1
    while belongs(stop, "prt", "prep", "agent") and (
        parse.deps[stop] == "prt" or any(run.start == stop + 1 for run in taken)
    ):
        stop += 1
    return range(start, stop)


def _reported(reading: Reading, path: list[int]) -> float:
    """How surely the word is inside the clause of some other cue."""
    parse = reading.parse
    clauses = [t for t in path if parse.deps[t] in ("ccomp", "xcomp", "dobj")]
    return max((reading.roles.cue[parse.heads[t]] for t in clauses), default=-1)
