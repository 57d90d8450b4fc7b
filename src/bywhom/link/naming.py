"""What to call a person, out of all that the articles call them."""

from collections import Counter

from bywhom.language.names import bare, fold, normal_case, parse_name
from bywhom.language.wordlists import word_groups, word_set

_MOST_DESCRIPTIONS = 3
_RARE = 0.1  # a description this much rarer than the first is a passing one, or a mistake
_POSSESSIVES = ("his ", "her ", "their ", "its ", "my ", "our ")  # "her husband", out of context
_ARTICLES = ("a ", "an ", "the ", "A ", "An ", "The ")


def display_name(names: Counter[str]) -> str:
    """The full name that most articles use, in its best spelling. Counts are of articles."""
    uses: Counter[tuple[tuple[str, ...], str | None]] = Counter()
    for name, count in names.items():
        uses[_essence(name)] += count

    def merit(name: str) -> tuple[object, ...]:
        words = parse_name(name).words
        is_spelled_out = len(words) > 1 and (len(words[0]) > 1 or len(words) > 2)
        is_plainly_written = not name.isupper() and not name.islower() and "," not in name
        has_accents = fold(name) != name.casefold().replace("'", "").replace("’", "")
        return (
            (len(words) > 1, is_spelled_out, uses[_essence(name)], -len(words)),
            (is_plainly_written, has_accents, names[name], len(name), name),
        )

    return normal_case(max(names, key=merit, default=""))


def leading_descriptions(descriptions: Counter[tuple[str, str]]) -> list[str]:
    """A few descriptions, best first, one for each role. The keys are a wording and its head."""
    roles: dict[str, Counter[str]] = {}
    for (wording, head), count in sorted(descriptions.items()):
        if not wording.casefold().startswith(_POSSESSIVES):
            roles.setdefault(head, Counter())[_tidy(wording)] += count
    vague = word_set("vague_descriptions")
    ranked = sorted(roles, key=lambda head: (head in vague, -roles[head].total(), head))
    chosen: list[str] = []
    for head in ranked:
        wording = _best_wording(roles[head])
        is_minor = head in vague or roles[head].total() < _RARE * roles[ranked[0]].total()
        if wording and not (chosen and is_minor) and not _repeats(wording, chosen):
            chosen.append(wording)
    return chosen[:_MOST_DESCRIPTIONS]


def _essence(name: str) -> tuple[tuple[str, ...], str | None]:
    parsed = parse_name(name)
    return parsed.words, parsed.suffix


def _tidy(wording: str) -> str:
    wording = " ".join(wording.split()).strip(" ,;:")
    return wording.partition(" ")[2] if wording.startswith(_ARTICLES) else wording


def _words(wording: str) -> frozenset[str]:
    spelled_out = word_groups("title_abbreviations")
    return frozenset(spelled_out.get(word, (word,))[0] for word in map(bare, wording.split()))


def _best_wording(wordings: Counter[str]) -> str:
    """Of the usual wordings the most telling: "Ohio governor" rather than "Gov."."""
    often = max(wordings.values()) / 4
    usual = [wording for wording, count in wordings.items() if count >= often]
    return max(usual, key=lambda w: (1 < len(w.split()) <= 8, wordings[w], -len(w.split()), w))


def _repeats(wording: str, chosen: list[str]) -> bool:
    words = _words(wording)
    return any(words <= other or other <= words for other in map(_words, chosen))
