"""Content: what was said. It may lie before the cue, after it, or on both sides."""

from itertools import repeat

from bywhom.analyse.statements.cues import cue_outline
from bywhom.analyse.statements.document import Document, most, overlap
from bywhom.analyse.statements.sources import tree_path
from bywhom.learn.scorer import Features

_REACH = 80  # unquoted content lies within this many tokens of its cue
_MOST_STARTS = 7
_MOST_BREAKS = 2
_CLEAR_FIT, _LEAST_FIT = 0.5, 0.03
_BREAKS = frozenset((",", ";", ":", "--", "—", "–", "―", "(", "but"))
_ARGUMENTS = frozenset(
    ("ccomp", "xcomp", "dobj", "pobj", "pcomp", "acl", "prep", "advcl", "acomp", "attr", "oprd")
)


def content_candidates(doc: Document, cue: int, source: range | None) -> list[range]:
    """Runs of the cue's passage that hold neither the cue nor its source."""
    passage = doc.passage_at(cue)
    start, stop = max(passage.start, cue - _REACH), min(passage.stop, cue + _REACH)
    before, after = range(start, cue), range(cue + 1, stop)
    runs = []
    if source and source.start > cue:
        runs += _after(doc, cue, range(cue + 1, source.start))
        after = range(source.stop, stop)
    elif source:
        runs += _before(doc, cue, range(source.stop, cue))
        before = range(start, source.start)
    runs += _before(doc, cue, before) + _after(doc, cue, after)
    likely = [token for token, chance in doc.tied_to(cue).items() if chance > 0.4]
    for side in (before, after):
        if inside := [token for token in likely if token in side]:
            runs.append(range(inside[0], inside[-1] + 1))
    whole = (doc.trim(with_whole_quotations(doc, run, cue)) for run in runs if run)
    return [run for run in dict.fromkeys(whole) if run and not (source and overlap(run, source))]


def plausible_contents(doc: Document, cue: int, source: range | None) -> list[range]:
    """Where the encoder sees the content, only the candidates that are anything like it."""
    runs = content_candidates(doc, cue, source)
    tied, fits = doc.tied_to(cue), {}
    for run in runs:
        side = [token for token in tied if (token > cue) == (run.start > cue)]
        inside = sum([tied[token] for token in side if token in run])
        fits[run] = inside / (len(run) + sum(map(tied.__getitem__, side)) - inside)
    if max(fits.values(), default=0) < _CLEAR_FIT:
        return runs
    least = {
        after: max([_LEAST_FIT, *(fits[run] / 2 for run in runs if (run.start > cue) == after)])
        for after in (False, True)
    }
    return [run for run in runs if fits[run] >= least[run.start > cue]]


def _before(doc: Document, cue: int, side: range) -> list[range]:
    if not side:
        return []
    breaks = _breaks(doc, side, cue)
    marks = [t + 1 for t in side if t + 1 in doc.closing_at]
    runs = [doc.closing_at[stop].tokens for stop in marks[-2:]]
    runs += [range(side.start, stop) for stop in (side.stop, *breaks[-_MOST_BREAKS:], *marks[-1:])]
    return [run for run in runs if run.stop <= cue]


def _after(doc: Document, cue: int, side: range) -> list[range]:
    """Each likely start, with the end of its own phrase, of the next clauses, and of the side."""
    if not side:
        return []
    parse = doc.parse
    breaks = _breaks(doc, side, cue)
    ends = {side.start: side.stop}
    for below in map(parse.subtree, _arguments(doc, cue)):
        if below.start in side:
            ends[below.start] = min(below.stop, side.stop)
    for token in side:
        if token in doc.opening_at and doc.depths[token] == doc.depths[cue] + 1:
            ends[token] = doc.opening_at[token].tokens.stop
        elif parse.lower[token] in ("that", "whether") and parse.deps[token] == "mark":
            ends.setdefault(token, min(parse.subtree(parse.heads[token]).stop, side.stop))
        elif parse.words[token] == ":":
            ends.setdefault(token + 1, side.stop)
    inner = [start for start in ends if doc.depths[start - 1] <= doc.depths[cue]]
    runs = []
    for start in sorted(inner)[:_MOST_STARTS]:
        later = [t for t in breaks if t > start][:_MOST_BREAKS]
        runs += [range(start, stop) for stop in (ends[start], *later, side.stop)]
    return runs


def _arguments(doc: Document, token: int, depth: int = 3) -> list[int]:
    parse = doc.parse
    found = [c for c in parse.children[token] if c > token and parse.deps[c] in _ARGUMENTS]
    deeper = [c for c in found if depth > 1 and parse.deps[c] not in ("ccomp", "advcl", "xcomp")]
    return found + [below for c in deeper for below in _arguments(doc, c, depth - 1)]


def _breaks(doc: Document, side: range, cue: int) -> list[int]:
    """Where a clause might end."""
    parse = doc.parse
    return [
        token
        for token in side
        if doc.depths[token] == doc.depths[cue]
        and (
            parse.lower[token] in _BREAKS
            or (parse.deps[token] == "cc" and parse.heads[token] == cue)
        )
    ]


def with_whole_quotations(doc: Document, run: range, cue: int) -> range:
    passage, depths = doc.passage_at(cue), doc.depths
    start, stop = run.start, min(run.stop, passage.stop)
    while start > passage.start and min(depths[start - 1], depths[start]) > depths[cue]:
        start -= 1
    while stop < passage.stop and min(depths[stop - 1], depths[stop]) > depths[cue]:
        stop += 1
    return range(start, stop)


def content_features(
    doc: Document, cue: int, source: range | None, candidates: list[range]
) -> list[Features]:
    parse, marks, passage = doc.parse, doc.marks, doc.passage_at(cue)
    tied = doc.tied_to(cue)
    up_from_cue = [cue, *parse.ancestors(cue)]
    anchor = range(min(cue, source.start), max(cue + 1, source.stop)) if source else range(cue, cue)
    governed = parse.subtree(cue)
    shared: Features = cue_outline(doc, cue) | {
        "lemma": parse.lemmas[cue].lower(),
        "source_offset": source.start - cue if source else 0,
        "word_before_anchor": doc.word(anchor.start - 1, passage),
        "word_after_cue": doc.word(cue + 1, passage),
    }
    rows: list[Features] = []
    for run in candidates:
        after = run.start > cue
        between = range(anchor.stop, run.start) if after else range(run.stop, anchor.start)
        beyond = range(run.stop, passage.stop) if after else range(passage.start, run.start)
        tops = [t for t in run[:_REACH] if parse.heads[t] not in run or parse.heads[t] == t]
        tops = [t for t in tops if parse.pos[t] != "PUNCT"] or [run.start]
        inside, outside = (sum(map(tied.get, own, repeat(0))) for own in (run, [*between, *beyond]))
        following = run.stop + (doc.word(run.stop, passage) == ",")
        rows.append(
            shared
            | {
                "offset": run.start - cue if after else run.stop - 1 - cue,
                "length": len(run),
                "gap": len(between),
                "beyond": len(beyond),
                "share_of_side": len(run) / (len(run) + len(between) + len(beyond)),
                "quoted_share": doc.count_quoted(run) / len(run),
                "quoted_between": doc.count_quoted(between) if between else 0,
                "quoted_beyond": doc.count_quoted(beyond),
                "opens_quotation": run.start in doc.opening_at,
                "closes_quotation": run.stop in doc.closing_at,
                "first_word": parse.lower[run.start] if parse.pos[run.start] != "PROPN" else "",
                "first_tag": parse.tags[run.start],
                "last_tag": parse.tags[run[-1]],
                "word_before": doc.word(run.start - 1, passage),
                "word_after": doc.word(run.stop, passage),
                "following_tag": doc.tag(following, passage),
                "following_path": _path_at(doc, up_from_cue, following, run),
                "path": tree_path(doc, up_from_cue, tops[0]),
                "last_path": tree_path(doc, up_from_cue, tops[-1]),
                "top_tag": parse.tags[tops[0]],
                "tops": len(tops),
                "top_role": marks.content[tops[0]],
                "last_top_role": marks.content[tops[-1]],
                "past_own_phrase": run.stop - parse.subtree(tops[0]).stop,
                "past_cue_phrase": run.stop - governed.stop,
                "role_inside": _mean(marks.content, run),
                "role_between": _mean(marks.content, between),
                "role_beyond": _mean(marks.content, beyond),
                "cue_inside": most(marks.cue, run),
                "cue_between": most(marks.cue, between),
                "cue_beyond": most(marks.cue, beyond),
                "commas": parse.words[run.start : run.stop].count(","),
                "tied_inside": inside / len(run),
                "tied_outside": outside,
                "tied_fit": inside / (len(run) + outside),
                "tied_first": tied.get(run.start, 0),
                "tied_last": tied.get(run[-1], 0),
                "tied_before": tied.get(run.start - 1, 0),
                "tied_after": tied.get(following, 0),
                "voiced_inside": _mean(marks.voiced, run),
            }
        )
    return rows


def _path_at(doc: Document, up_from_cue: list[int], token: int, run: range) -> str:
    """How the phrase that starts at this token is attached: to the run, or to something else."""
    parse = doc.parse
    if token not in doc.passage_at(run.start):
        return ""
    while parse.heads[token] > token:
        token = parse.heads[token]
    head = parse.heads[token]
    return parse.deps[token] + (" run" if head in run else " cue" if head in up_from_cue else "")


def _mean(values: list[float], run: range) -> float:
    return sum(values[run.start : run.stop]) / len(run) if run else -1
