"""A person's year of birth, from an age that the article gives. It tells a father from his son."""

import re
from collections.abc import Iterator, Sequence

from bywhom.language.parse import Parse

_AFTER_NAME = re.compile(r"(?:, (?:aged? |now )?| \()(\d\d)(?:[,)]|\.(?!\d))")  # Ida Holm, 52,
_YEARS_OLD = re.compile(r"\b(\d\d?)[- ]years?[- ]old\b")
_AT_AGE = re.compile(r"\b(?:at(?: the age of| age)?|aged) (\d\d)(?:,|\.(?!\d)|$| after| on| in)")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
# With other verbs the age is seldom today's: "She left school at 16."
_PRESENT_AGE_VERBS = frozenset({"die", "retire"})


def birth_year(
    parse: Parse, mentions: Sequence[range], descriptions: Sequence[range], date: str | None
) -> int | None:
    """None unless the article is dated and gives the person's age."""
    if not (date and date[:4].isdecimal()):
        return None
    age = next(filter(None, _ages(parse, mentions, descriptions)), None)
    return int(date[:4]) - int(age[1]) if age else None


def _ages(
    parse: Parse, mentions: Sequence[range], descriptions: Sequence[range]
) -> Iterator[re.Match[str] | None]:
    for tokens in mentions:
        yield _AFTER_NAME.match(parse.text, parse.span(tokens).end)
    for tokens in (*descriptions, *mentions):
        # Only at the start: not in "the mother of a 9-year-old".
        age = _YEARS_OLD.search(parse.wording(tokens))
        yield age if age and age.start() <= len("the ") else None
    for tokens in mentions:
        verb = parse.heads[subject := parse.root(tokens)]
        if parse.deps[subject] == "nsubj" and parse.lemmas[verb] in _PRESENT_AGE_VERBS:
            rest = parse.wording(range(verb, parse.sentences[parse.sentence_of[verb]].stop))
            yield None if _YEAR.search(rest) else _AT_AGE.search(rest)
