"""Which of an article's names are forms of one name."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from bywhom.language.names import acronyms, compatible, parse_name
from bywhom.language.wordlists import group_of
from bywhom.papers.stoyanov_cardie.pairwise.markables import Markable

_MOST_FORMS = 20  # compared under one key, so that a long list of names takes linear time


def find_aliases(markables: Sequence[Markable]) -> set[tuple[str, str]]:
    """Pairs of strings, both ways round. Every name is an alias of itself."""
    names = {markable.string: markable for markable in reversed(markables) if markable.name}
    sharing: dict[str, list[Markable]] = defaultdict(list)
    for name in names.values():
        for key in {*name.words, *acronyms(name.words), _country(name)}:
            sharing[key].append(name)
    aliases = {(string, string) for string in names}
    for group in sharing.values():
        for pair in combinations(group[-_MOST_FORMS:], 2):
            short, long = sorted(pair, key=lambda name: len(name.string))
            if _abbreviates(short, long):
                aliases |= {(short.string, long.string), (long.string, short.string)}
    return aliases


def _abbreviates(short: Markable, long: Markable) -> bool:
    if long.phrase.kind == "person":
        return compatible(parse_name(short.string.title()), parse_name(long.string.title()))
    if short.string in acronyms(long.words) or _country(short) == _country(long):
        return True
    # "Acme" for "Acme Holdings", but not "Texas" for "Texas Instruments"
    is_start = bool(short.words) and long.words[: len(short.words)] == short.words
    return is_start and short.phrase.kind == long.phrase.kind == "organisation"


def _country(name: Markable) -> str:
    """One name for "America" and "the U.S."; any other name stands for itself."""
    return group_of("countries").get(name.undetermined, name.undetermined)
