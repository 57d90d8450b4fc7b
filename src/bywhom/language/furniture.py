"""Page furniture: what a scraper took along that is no part of the article.

It is told by its form alone, and stays in the stored text. Whoever it names did not speak.
"""

import re
from collections.abc import Iterator
from functools import cache

from bywhom.language.hover_cards import find_hover_cards
from bywhom.language.wordlists import word_groups
from bywhom.records import Span

_LONGEST_LINE = 600  # a longer one may be a whole article that has lost its line ends
_LONGEST_SLIDE = 1500
_SLIDE_END = re.compile(r"Hide Caption \d+ of \d+")
_VIDEO = re.compile(r"JUST WATCHED .{1,250}? MUST WATCH(?: .{1,250}? \d\d:\d\d)?")
_CREDIT_HINT = re.compile(r"Photo|PHOTO|Image|Picture|Credit|REUTERS/|/A[PF]|/Reuters|/EPA")
_CREDIT = re.compile(
    r"""(?:
        (?:^|[.!?|"”’)]\ ?|\ (?=[(\[]))[(\[]?(?:File\ |FILE\ |[A-Z]\w+\ )?
        (?:[Pp]hoto(?:graph(?:er)?)?s?|PHOTO(?:GRAPH)?S?|Image|Picture|Illustration|Credit)
        (?:\ [Cc]redit|\ illustration)?(?::|\ [Bb][Yy]|\ [Cc]ourtesy(?:\ of)?|/)\ ?[A-Z©]
        (?:[^\s()]*[ ,]+){0,11}[^\s()]*(?<![a-z]\.)[)\]]?   # Photograph: Ann Lee/Post
      | (?:^|[.!?|]\ |\()(?:[A-Z][\w.'’-]*[ /,]+){0,8}(?:via\ )?
        (?:Getty\ Images|AP\ Photo|File\ Photo|(?<=/)(?:AP|AFP|EPA|Reuters))\)?  # Ann Lee/AP
      | \.\ REUTERS/(?:\S+\ ){0,6}\S+
    )$""",
    re.VERBOSE,
)


def find_furniture(text: str) -> list[Span]:
    """In order, and never overlapping."""
    spans: list[Span] = []
    for span in sorted((*_lines(text), *_players(text), *find_hover_cards(text))):
        if spans and span.start <= spans[-1].end:
            spans[-1] = Span(spans[-1].start, max(span.end, spans[-1].end))
        else:
            spans.append(span)
    return spans


def hide_furniture(text: str) -> str:
    """Put spaces in its place, so that offsets stay as they are."""
    pieces, at = [], 0
    for start, end in find_furniture(text):
        pieces += [text[at:start], " " * (end - start)]
        at = end
    return "".join(pieces) + text[at:]


def _lines(text: str) -> Iterator[Span]:
    """Captions, credits, links and notices that have a line to themselves."""
    opens_as_furniture, end = _opening().match, -1
    for line in text.split("\n"):
        start, end = end + 1, end + 1 + len(line)
        if 0 < len(line) <= _LONGEST_LINE:
            line = line.strip()
            if opens_as_furniture(line) or _ends_in_a_credit(line):
                yield Span(start, end)


def _ends_in_a_credit(line: str) -> bool:
    if line.endswith((".", "”", '"')):  # as nearly all paragraphs do, and no credit
        return False
    return bool(_CREDIT_HINT.search(line, max(0, len(line) - 120)) and _CREDIT.search(line))


@cache
def _opening() -> re.Pattern[str]:
    forms = {
        kind: "|".join(re.escape(phrase).replace("0", r"\d+") for phrase in phrases)
        for kind, phrases in word_groups("furniture").items()
    }
    return re.compile(
        rf"""(?i:{forms["line"]})[.:…]*$
          | (?:{forms["opening"]})\b
          | [(\[]?\s?(?i:{forms["caption"]})\s?:
          | [(\[]?\s?(?i:{forms["link"]}|also\ on\ \w+)\s?:(?!.*[a-z]\.["”]?$)  # unlike a headline
          | (?:©\ ?|(?i:copyright)\ (?:©\ ?)?)+\d{{4}}\b.{{0,250}}$""",
        re.VERBOSE,
    )


def _players(text: str) -> Iterator[Span]:
    """Videos, and the slides of galleries, each of which ends in "Hide Caption 2 of 61"."""
    if "JUST WATCHED" in text:
        yield from (Span(*video.span()) for video in _VIDEO.finditer(text))
    before = 0
    for mark in _SLIDE_END.finditer(text):
        earliest = max(before, mark.start() - _LONGEST_SLIDE)
        start = text.find("Photos: ", earliest, mark.start())
        if start < 0:
            start = text.rfind("\n", earliest, mark.start()) + 1
            start = start or (before if earliest == before > 0 else mark.start())
        yield Span(start, before := mark.end())
