"""Signs that a file is in a layout that no reader knows, whatever reader took it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from bywhom.read.dates import is_only_a_date
from bywhom.read.items import Item, Note
from bywhom.read.layouts.lines import BYLINE, URL, looks_like_a_headline
from bywhom.records import Article

_ADVICE = "save the articles as a table with one in each row, or export them in another format"
# What each article of an export has once, and the side columns of a web page do not have.
_EXPORT_LINES = {
    "copyright lines": re.compile(r"(?i)(?:\W*(?:©|\(c\)|copyright))+\W*(?:19|20)\d\d\b"),
    "document numbers": re.compile(
        r"(?i)(?:\w+ ){0,2}(?:do[ck]umento?|accession|record)(?: id| number| no\.?)?[ :#]+\S*\d"
        r"\S*(?: \w+ \d+)?$|\d+ \w+ \d+ do[ck]ument\w*$"
    ),
    "word counts": re.compile(r"(?i)(?:\w+ ?\w*: ?)?\d[\d,]* (?:words|mots|wörter|palabras)$"),
}
_NO_TITLE = re.compile(
    r"(?i)(?:length|byline|section|load-date|user name|job number|date and time|full text)\s*:"
    r"|(?:©|copyright) ?\d{4}\b|\d+ of \d+ documents?$|document \d+ of \d+$"
)
_CUT_OFF = re.compile(r"(?i)(?:…|\.\.\.|read more|continue reading)[\])»> ]*$")
_FEW = 3  # an unknown separator leaves one article, or one for each file that was joined


def watched(file: str, items: Iterable[Item]) -> Iterator[Item]:
    """The same items, and then a note for each sign that the file was misread."""
    count, warned = 0, False
    first: list[Article] = []
    signs, lengths = Counter[str](), Counter[int]()
    for item in items:
        yield item
        warned |= isinstance(item, Note) and item.misread
        if isinstance(item, Article):
            count += 1
            first += [item] * (count <= _FEW)
            signs.update(_signs(item))
            lengths[len(item.text)] += len(item.text) >= 100 and item.text.rstrip()[-1].isalnum()
    doubts = [_many_in(article) for article in first if count <= _FEW and not warned]
    # A cover spoils only the first title. In a large table, a few odd ones are just scraped so.
    if signs["label"] + signs["URL"] > count / 2 or (first and "label" in _signs(first[0])):
        odd = next((f' ("{a.title[:60]}")' for a in first if a.title and _signs(a)), "")
        doubts.append(f"a label or URL stands where a title or outlet should{odd}; {_ADVICE}")
    alike = max(lengths.values()) if len({article.text for article in first}) == _FEW else 0
    if (cut := max(signs["cut"], alike)) > max(count / 2, 2) or (cut := signs["stated"]):
        doubts.append(f"{cut:,} of its {count:,} texts are cut off; export the full texts")
    yield from (Note(file, doubt, misread=True) for doubt in dict.fromkeys(doubts) if doubt)


def _signs(article: Article) -> list[str]:
    text = article.text
    signs = {
        "label": _NO_TITLE.match(article.title or "") or _NO_TITLE.match(article.outlet or ""),
        "URL": URL.fullmatch(article.title or text[:200].partition("\n")[0]),
        "stated": "characters_cut" in article.fields or text.endswith(" chars]"),
        # Excerpts, which were cut on purpose, have gaps inside as well.
        "cut": _CUT_OFF.search(text[-25:]) and "..." not in text[:-25],
    }
    return [sign for sign, is_seen in signs.items() if is_seen]


def _many_in(article: Article) -> str | None:
    """The first byline and date have been taken out of the text, and count all the same."""
    lines = [line.strip() for line in article.text.split("\n") if line.strip()]
    signs = _export_lines(lines)
    signs["bylines"] = bool(article.author) + sum(bool(BYLINE.fullmatch(line)) for line in lines)
    signs["dates"] = bool(article.date) + sum(
        looks_like_a_headline(above)  # in a timeline, a date comes after a sentence
        for above, line in pairwise(lines)
        if len(line) < 70 and is_only_a_date(re.sub(r"^[\w -]{2,20}: ", "", line))
    )
    repeated = {sign: n for sign, n in signs.items() if n > 1}
    return _several(repeated) if sum(repeated.values()) > 2 else None


def many_in_page(lines: Iterable[str]) -> str | None:
    """For a whole web page, of which the extractor may keep only the first article."""
    signs = _export_lines(lines)
    repeated = {sign: n for sign, n in signs.items() if n > 1}
    return _several(repeated) if len(repeated) > 1 or "document numbers" in repeated else None


def _export_lines(lines: Iterable[str]) -> dict[str, int]:
    short = [line for line in lines if len(line) < 300]
    return {sign: sum(map(bool, map(form.match, short))) for sign, form in _EXPORT_LINES.items()}


def _several(signs: dict[str, int]) -> str:
    found = ", ".join(f"{n:,} {sign}" for sign, n in signs.items())
    return f"what was read as one article looks like several ({found}); {_ADVICE}"
