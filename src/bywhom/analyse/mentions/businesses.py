"""Names that an article shows to be a business's, however like a person's they look."""

import re
from collections.abc import Sequence

from bywhom.analyse.mentions.name_features import Key
from bywhom.analyse.mentions.name_shapes import is_capitalised
from bywhom.language import census
from bywhom.language.names import bare
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups

_LONGEST_COMPANY = 5  # tokens
_TICKER = re.compile(r" ?(?:<[A-Z]{1,6}(?:\.[A-Z]{1,2})?>|\((?i:NYSE|NASDAQ|AMEX|LSE|TSX) ?:)")
_AND = ("and", "&")


def company_names(parse: Parse) -> list[range]:
    """The words up to each "Inc": "Holm Systems Inc", "Holm's Stores Inc", "Holm, Lind and Co"."""
    endings = word_groups("name_neighbours")["company"]
    return [
        range(_company_start(parse, token), token + 1)
        for token, word in enumerate(parse.words)
        if word[0].isupper() and bare(word) in endings
    ]


def _company_start(parse: Parse, ending: int) -> int:
    words, start = parse.words, ending
    while start > max(ending - _LONGEST_COMPANY + 1, 0):
        word = words[start - 1]
        joins = start == ending and word in (*_AND, ",")
        if not (joins or word == "'s" or is_capitalised(word)):
            break
        start -= 1
    is_partner = start == ending - 2 and words[ending - 1] in _AND
    return start - 2 if is_partner and _opens_partnership(parse, start - 2, ending) else start


def _opens_partnership(parse: Parse, first: int, ending: int) -> bool:
    """Not so in "said Ida Holm, Lind and Co" or "said Holm, Lind and Co's economist"."""
    words = parse.words
    if first < 0 or words[first + 1] != "," or not is_capitalised(words[first]):
        return False
    is_longer = first > 0 and parse.pos[first - 1] == "PROPN"
    following = next((t for t in range(ending + 1, len(parse)) if not words[t].istitle()), None)
    is_employer = following is not None and parse.tags[following] in ("POS", "NN", "JJ")
    return not (is_longer or is_employer)


def businesses(
    parse: Parse, spans: Sequence[range], keys: Sequence[Key], companies: Sequence[range]
) -> set[Key]:
    """The companies' names without their endings, and names with a ticker or a word like "firm"."""
    endings = word_groups("name_neighbours")["company"]
    formal = (
        [bare(parse.words[t]) for t in name if is_capitalised(parse.words[t])] for name in companies
    )
    short = (tuple(word for word in words if word not in endings) for words in formal)
    shown = {key for key in short if len(key) > 1}
    for span, key in zip(spans, keys, strict=True):
        if len(key) > 1 and bare(parse.words[span[-1]]) in endings:
            shown.add(key[:-1])
        elif _TICKER.match(parse.text, parse.ends[span[-1]]) or _is_introduced(parse, span, key):
            shown.add(key)
    return shown


def _is_introduced(parse: Parse, span: range, key: Key) -> bool:
    """As in "the salvage firm Holm", but not "the firm Ida Holm founded"."""
    if parse.word_before(span.start) not in word_groups("name_neighbours")["business"]:
        return False
    before, root = span.start - 1, parse.root(span)
    is_attached = parse.heads[root] == before or parse.heads[before] in span
    return is_attached and not census.given_name_frequency(key[0]) and parse.deps[root] != "poss"
