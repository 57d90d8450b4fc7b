"""What linking needs of a text, without analysing all of it.

Analysis is slow, and of a labelled article only the sentences around one name are wanted.
"""

import re
from collections import Counter
from functools import cache

from bywhom.language.furniture import hide_furniture
from bywhom.language.wordlists import word_set
from bywhom.link.profiles import MOST_NAMES, MOST_WORDS, Context, terms
from bywhom.records import Span
from bywhom.training.corpora import Labelled

_SENTENCE = re.compile(r'.+?(?:[a-z]{3}[.?!]["”]? (?=["“A-Z])|$)', re.MULTILINE)
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][\w’'-]+(?: [A-Z][\w’'-]+){0,3}")
_REACH, _MOST_MENTIONS = 130, 4  # characters on each side of a mention; mentions of a name
_TOKENS_PER_WORD = 1.17


def around_labels(document: Labelled) -> str:
    """The text, blanked but for the sentences near the first uses of each labelled surname."""
    text, spans = document.text, [mention.span for mention in document.mentions[:_MOST_MENTIONS]]
    uses = [*spans]
    for surname in {word for start, end in spans for word in text[start:end].split()[-1:]}:
        found = re.finditer(rf"\b{re.escape(surname)}\b", text, re.IGNORECASE)
        uses += [Span(*use.span()) for use in found][:_MOST_MENTIONS]
    kept = ["\n"] * len(text)
    for sentence in _SENTENCE.finditer(text):
        first, last = sentence.span()
        if any(first - _REACH < end and start < last + _REACH for start, end in uses):
            kept[first:last] = sentence[0]
    return "".join(kept)


def rough_context(text: str, of_part: Context) -> Context:
    """That of the whole text, more or less, from that of a part which has been analysed."""
    text = hide_furniture(text)
    names = Counter(of_part.names) + Counter(_CAPITALISED.findall(text))
    return of_part._replace(
        words=commonest_terms(text),
        names=[name for name, _ in names.most_common(MOST_NAMES)],
        length=round(len(text.split()) * _TOKENS_PER_WORD),
    )


def commonest_terms(text: str) -> dict[str, int]:
    return dict(Counter(content_terms(text)).most_common(MOST_WORDS))


def content_terms(text: str) -> list[str]:
    dull = _dull_terms()
    return [term for term in terms(text) if term not in dull]


@cache
def _dull_terms() -> frozenset[str]:
    return frozenset(terms(" ".join(word_set("stop_words"))))
