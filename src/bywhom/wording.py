"""Small pieces of wording that several layers share."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

_MOST_FORMS = 12


def one_line(text: str) -> str:
    return " ".join(text.split())


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def forms_matched(matched: Mapping[str, Sequence[str]]) -> str:
    """What each word of a query stood for: "Matched tax: tax, taxes; toll: nothing."."""

    def forms(found: Sequence[str]) -> str:
        more = f" and {len(found) - _MOST_FORMS:,} more" * (len(found) > _MOST_FORMS)
        return ", ".join(found[:_MOST_FORMS]) + more or "nothing"

    return f"Matched {'; '.join(f'{term}: {forms(found)}' for term, found in matched.items())}."


def places_of(wordings: Iterable[str], text: str) -> list[tuple[int, int]]:
    """Where these words stand in a text, as whole words. "he" is not found in "the"."""
    patterns = [r"\s+".join(map(re.escape, each.split())) for each in wordings if each.strip()]
    either = "|".join(sorted(patterns, key=len, reverse=True))
    found = re.finditer(rf"(?<![^\W_])(?:{either})(?![^\W_]|['’]t\b)", text) if patterns else ()
    return [each.span() for each in found]


def spelled_alike(wanted: str, known: Iterable[str], most: int, least: int) -> list[str]:
    """What a mistyped word may have meant, best first. `least` is the likeness, out of 100."""
    from rapidfuzz import fuzz, process  # only a query that has failed needs it

    wanted, choices = wanted[:200], list(dict.fromkeys(known))
    found = process.extract(wanted, choices, scorer=fuzz.ratio, limit=most, score_cutoff=least)
    return [choice for choice, *_ in found]


def stale_note(articles: int, archive: object) -> str:
    return (
        f"Newer models are available than those that analysed {counted(articles, 'article')}. "
        f"To apply them, keeping ids and corrections: bywhom reanalyse {archive}"
    )
