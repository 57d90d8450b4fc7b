"""Sources: the phrases that name who said it."""

from bywhom.analyse.mentions import SUBJECTS
from bywhom.analyse.statements.cues import cue_outline
from bywhom.analyse.statements.document import DASHES, Document, most
from bywhom.learn.scorer import Features

_REACH = 45
_MOST_CANDIDATES = 7
_NOMINAL = frozenset(("NOUN", "PROPN", "PRON"))
_INSIDE_PHRASE = frozenset(("compound", "nmod", "amod", "det", "nummod", "punct", "case"))


def source_candidates(doc: Document, cue: int) -> list[int]:
    """The words that might head the cue's source. The cue itself stands for having no source."""
    parse, marks, passage = doc.parse, doc.marks, doc.passage_at(cue)
    pointed = doc.encoding.pointed("source", range(cue, cue + 1))
    subject = doc.subject(cue)
    near = [
        token
        for token in range(max(passage.start, cue - _REACH), min(passage.stop, cue + _REACH))
        if token != cue
        and doc.depths[token] <= doc.depths[cue]
        and (
            token == subject
            or marks.source[token] > 0.1
            or (parse.pos[token] in _NOMINAL and parse.deps[token] not in _INSIDE_PHRASE)
        )
    ]
    near.sort(key=lambda t: (t != subject, -(marks.source[t] + 0.02) / (3 + abs(t - cue))))
    near.sort(key=lambda t: t != subject and pointed.get(t, 0) < 0.1)
    return [cue, *near[:_MOST_CANDIDATES]]


def plausible_sources(doc: Document, cue: int) -> list[int]:
    """The candidates down to the last that the encoder gives any chance: half of them, as a rule.

    The trees learn from all, so that they know what a poor one looks like.
    """
    heads, pointed = (
        source_candidates(doc, cue),
        doc.encoding.pointed("source", range(cue, cue + 1)),
    )
    while len(heads) > 2 and pointed.get(heads[-1], 0) < 0.01 and doc.marks.source[heads[-1]] < 0.1:
        heads.pop()
    return heads


def source_features(doc: Document, cue: int, candidates: list[int]) -> list[Features]:
    parse, marks, passage = doc.parse, doc.marks, doc.passage_at(cue)
    pointed = doc.encoding.pointed("source", range(cue, cue + 1))
    subject = doc.subject(cue)
    up_from_cue = [cue, *parse.ancestors(cue)]
    shared = cue_outline(doc, cue) | {
        "lemma": parse.lemmas[cue].lower(),
        "subject_role": -1 if subject is None else marks.source[subject],
        "subject_offset": 0 if subject is None else subject - cue,
        "best_role": max((marks.source[t] for t in candidates[1:]), default=-1),
    }
    rows = []
    for rank, token in enumerate(candidates):
        phrase = source_span(doc, token, cue)
        between = range(phrase.stop, cue) if token < cue else range(cue + 1, phrase.start)
        rows.append(
            shared
            | {
                "rank": rank,
                "offset": token - cue,
                "gap": len(between),
                "role": marks.source[token],
                "pointed": pointed.get(-1 if token == cue else token, 0),
                "phrase_pointed": sum(chance for t, chance in pointed.items() if t in phrase),
                "is_person": token in doc.person_at,
                "head_role": marks.source[parse.heads[token]],
                "head_cue_role": marks.cue[parse.heads[token]],
                "content_role": marks.content[token],
                "is_subject": token == subject,
                "path": tree_path(doc, up_from_cue, token),
                "tag": parse.tags[token],
                "dep": parse.deps[token],
                "entity": parse.entity_labels[token],
                "word": parse.lower[token] if parse.pos[token] != "PROPN" else "",
                "word_before": doc.word(phrase.start - 1, passage),
                "tag_after": doc.tag(phrase.stop, passage),
                "starts_passage": phrase.start - passage.start,
                "ends_passage": passage.stop - phrase.stop,
                "after_quotation": phrase.start in doc.closing_at,
                "best_between": most(marks.source, between),
                "subjects_between": sum(parse.deps[t] in SUBJECTS for t in between),
            }
        )
    return rows


def tree_path(doc: Document, up_from_cue: list[int], token: int) -> str:
    """The way through the tree from the cue to the token: "conj^ nsubj" goes up, then down."""
    parse = doc.parse
    down: list[str] = []
    while token not in up_from_cue:
        if parse.heads[token] == token or len(down) == 3:
            return "far"
        down.append(parse.deps[token])
        token = parse.heads[token]
    up = [parse.deps[step] + "^" for step in up_from_cue[: up_from_cue.index(token)]]
    return " ".join(up + down[::-1])


def source_span(doc: Document, head: int, cue: int) -> range:
    """The whole phrase, with titles and appositions, as far as the cue or a quotation."""
    parse = doc.parse
    if parse.pos[head] == "PRON" or head == cue:
        return range(head, head + 1)
    below, passage = parse.subtree(head), doc.passage_at(head)
    if parse.pos[head] in ("VERB", "AUX"):  # a name that was taken for a verb
        below = range(head, head + 1)
    start, stop = max(below.start, passage.start), min(below.stop, passage.stop)
    if start <= cue < head:
        start = cue + 1
    elif head < cue < stop:
        branch = next((t for t in [cue, *parse.ancestors(cue)] if parse.heads[t] == head), cue)
        stop = max(head + 1, parse.subtree(branch).start)
    for token in range(start, stop):
        if token < head and token + 1 in doc.closing_at and _is_sentence(doc, token + 1):
            start = token + 1
        elif token < head and parse.words[token] in DASHES and parse.tags[token] != "HYPH":
            start = token + 1  # after a dateline
        elif token > head and token in doc.opening_at and parse.words[token - 1] in ",:":
            stop = token
            break
    if stop - 1 > head and parse.tags[stop - 1] == "POS":
        stop -= 1
    return doc.trim(range(start, stop)) or range(head, head + 1)


def _is_sentence(doc: Document, stop: int) -> bool:
    """The quotation that stops here is no nickname."""
    return doc.parse.words[doc.closing_at[stop].inner[-1]] in ",.?!"
