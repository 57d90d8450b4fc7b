"""Names that a web page's hover card has doubled.

Scraped news often reads "Sen. Ida Holm Ida Marie HolmDocks to close MORE said": the name as it was
shown, then the card's full name, run into a few headlines that end in "MORE".
"""

from typing import NamedTuple

from bywhom.analyse.mentions.name_shapes import is_capitalised
from bywhom.analyse.mentions.words import is_given_name
from bywhom.language.names import SUFFIXES, bare, is_particle, is_title, same_given
from bywhom.language.parse import Parse

_END = "MORE"
_LONGEST_REPEAT = 9  # tokens
_LONGEST_HEADLINES = 700  # characters


class HoverCard(NamedTuple):
    shown: range  # "Ida Holm"
    repeat: range  # "Ida Marie HolmDocks"


def hover_cards(parse: Parse) -> list[HoverCard]:
    """In text order. None overlaps another."""
    cards: list[HoverCard] = []
    if _END in parse.text:
        for token in range(len(parse)):
            card = _card_at(parse, token)
            if card and not (cards and card.shown.start < cards[-1].repeat.stop):
                cards.append(card)
    return cards


def name_wording(parse: Parse, tokens: range) -> str:
    """A name as written. A card's repeat stands for the name shown, or completes a surname."""
    card = _card_at(parse, tokens[-1])
    if card is None:
        return parse.wording(tokens)
    if len(card.shown) > 1:
        return parse.wording(card.shown)
    return f"{parse.wording(card.repeat[:-1])} {parse.wording(card.shown)}"


def _card_at(parse: Parse, last: int) -> HoverCard | None:
    """The card whose surname, run into the next word, is this token."""
    glued, start = parse.words[last], parse.starts[last]
    if (glued.isalpha() and glued.istitle()) or not glued[0].isupper():
        return None
    if _END not in parse.text[start : start + _LONGEST_HEADLINES]:
        return None
    paragraph = parse.paragraphs[parse.paragraph_of[last]]
    for token in reversed(range(max(last - _LONGEST_REPEAT, paragraph.start), last)):
        word = parse.words[token]
        if not (is_capitalised(word) or is_particle(word) or word in ("(", ")", "-", ".")):
            return None
        stop = token + 1 + (bare(parse.words[token + 1]) in SUFFIXES)
        if stop < last and is_capitalised(parse.words[stop]) and _opens(word, glued):
            repeat = range(stop, last + 1)
            return HoverCard(range(_shown_start(parse, token, repeat, paragraph), stop), repeat)
    return None


def _opens(surname: str, glued: str) -> bool:
    rest = glued.removeprefix(surname)
    return len(surname) > 1 and rest not in ("", glued) and not rest[0].islower()


def _shown_start(parse: Parse, surname: int, repeat: range, paragraph: range) -> int:
    """Reach back over the words that the card repeats, and over a given name that it does not."""
    repeated = [bare(parse.words[token]) for token in repeat[:-1] if parse.words[token] != "."]
    start = surname
    for token in reversed(range(max(surname - len(repeat), paragraph.start), surname)):
        word = parse.words[token]
        is_part = word == "-" or is_capitalised(word) or is_particle(word)
        is_repeated = is_part and any(same_given(bare(word), other) for other in repeated)
        is_given = start == surname and word.istitle() and is_given_name(word)
        if is_title(word) or not (is_repeated or is_given):
            break
        start = token
    return start
