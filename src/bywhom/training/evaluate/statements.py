"""The tasks that ask what was said, and by whom."""

import re
from collections import Counter

from bywhom.learn.metrics import Score, ratio
from bywhom.training.corpora.labelled import Labelled, LabelledStatement
from bywhom.training.evaluate.figures import (
    Figures,
    Pairs,
    characters,
    match_contents,
    named,
    require,
    touch,
)

_GENERATIONS = frozenset({"jr", "sr", "ii", "iii"})


def statements(pairs: Pairs) -> Figures:
    """A statement is right when over half of its content agrees and its source overlaps."""
    right = found = wanted = 0
    content: Counter[str] = Counter()
    for gold, guess in pairs:
        wanted += sum(bool(statement.content) for statement in gold.statements)
        found += len(guess.statements)
        right += sum(
            touch(truth.source, match.source) or (truth.source is None and match.source is None)
            for truth, match in _matches(gold, guess, above=0.5)
        )
        said, marked = (
            characters(span for statement in document.statements for span in statement.content)
            for document in (gold, guess)
        )
        content.update(right=len(said & marked), found=len(marked), wanted=len(said))
    require(wanted, "statements with content")
    by_character = Score.from_counts(content["right"], content["found"], content["wanted"])
    return named(Score.from_counts(right, found, wanted)) | named(by_character, "content_")


def speakers(pairs: Pairs) -> Figures:
    """From raw text to the speaker's name.

    `p` judges the named statements that match one with a label. `strict_p` also counts as wrong
    those that match nothing.
    """
    right = judged = wanted = unmatched = 0
    for gold, guess in pairs:
        wanted += sum(bool(_speaker(s) and s.content) for s in gold.statements)
        matches = [pair for pair in _matches(gold, guess, above=0.0) if _speaker(pair[1])]
        unmatched += sum(bool(_speaker(s)) for s in guess.statements) - len(matches)
        judged += sum("speaker" in truth.fields for truth, _ in matches)
        right += sum(same_name(_speaker(truth), _speaker(match)) for truth, match in matches)
    require(wanted, "statements with a speaker")
    strict = ratio(right, judged + unmatched)
    return named(Score.from_counts(right, judged, wanted)) | {"strict_p": strict}


def same_name(gold: str, guess: str) -> bool:
    """The same surname and Jr. or Sr., and the same initial if the labelled name has one."""
    (wanted, wanted_suffix), (found, found_suffix) = _name_parts(gold), _name_parts(guess)
    if not wanted or wanted[-1:] != found[-1:] or wanted_suffix != found_suffix:
        return False
    return len(wanted) == 1 or (len(found) > 1 and wanted[0][0] == found[0][0])


def _name_parts(name: str) -> tuple[list[str], frozenset[str]]:
    words = re.findall(r"[^\W\d]+", name.casefold())
    return [word for word in words if word not in _GENERATIONS], _GENERATIONS.intersection(words)


def _speaker(statement: LabelledStatement) -> str:
    return statement.fields.get("speaker") or ""


def _matches(
    gold: Labelled, guess: Labelled, above: float
) -> list[tuple[LabelledStatement, LabelledStatement]]:
    wanted, found = ([s.content for s in d.statements] for d in (gold, guess))
    matches = match_contents(wanted, found, above)
    return [(gold.statements[i], guess.statements[j]) for i, j in matches.items()]
