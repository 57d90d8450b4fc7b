"""Telling the interviewer from the sources. Someone who only asks has not been given a voice."""

import re
from collections import defaultdict
from dataclasses import replace

from bywhom.language.wordlists import word_groups
from bywhom.records import Analysis, Statement

_ASKS = re.compile(r"""\?["'”’\s]*$""")
_QUESTION_LABEL = re.compile(r"(?:^|\s)(?:Q|Question|QUESTION)\s?[:.–—-]\s*$")
_CUE = re.compile(r"\b(?:ask|press|question|wonder)", re.IGNORECASE)


def mark_questions(text: str, analysis: Analysis) -> Analysis:
    """Give the kind "question" to an interviewer's turns, and to what a journalist asked.

    A senator's questions at a hearing, in an article about it, stay speech.
    """
    journalists = _journalists(analysis)
    interviewers = _interviewers(text, analysis, journalists)

    def is_question(statement: Statement) -> bool:
        if _is_turn(text, statement):
            start = statement.content[0].start
            is_labelled = _QUESTION_LABEL.search(text[max(start - 12, 0) : start])
            if is_labelled or statement.chain in interviewers:
                return True
        is_asked = bool(statement.cue and _CUE.search(statement.cue.of(text)))
        return statement.chain in journalists and is_asked

    marked = (replace(s, kind="question") if is_question(s) else s for s in analysis.statements)
    return replace(analysis, statements=tuple(marked))


def _is_turn(text: str, statement: Statement) -> bool:
    """Only layout gives words to a speaker with neither a verb nor quotation marks."""
    start = statement.content[0].start
    is_quoted = any(mark in text[max(start - 1, 0) : start + 1] for mark in "\"“‘'")
    return statement.cue is None and statement.kind == "direct" and not is_quoted


def _journalists(analysis: Analysis) -> set[int]:
    jobs = word_groups("transcripts")["interviewer"]
    media = {c.chain for c in analysis.capacities if c.role and c.role.value == "media"}
    return media | {
        number
        for number, chain in enumerate(analysis.chains)
        if any(
            head in jobs for head in (chain.label.lower(), *(d.head for d in chain.descriptions))
        )
    }


def _interviewers(text: str, analysis: Analysis, journalists: set[int]) -> set[int]:
    turns: dict[int, list[Statement]] = defaultdict(list)
    for statement in analysis.statements:
        if statement.chain is not None and _is_turn(text, statement):
            turns[statement.chain].append(statement)

    def interviews(chain: int, opens: bool) -> bool:
        """Whoever opens also greets and thanks, so fewer of their turns need be questions."""
        asked = sum(bool(_ASKS.search(turn.content[-1].of(text))) for turn in turns[chain])
        is_often = (4 if opens else 2) * asked >= len(turns[chain])
        return is_often and (asked > 1 or chain in journalists)

    return {chain for place, chain in enumerate(turns) if interviews(chain, opens=place == 0)}
