"""The few descriptions that best say who a person is, out of all that the articles give."""

import re
from collections import Counter, defaultdict

from bywhom.language.names import bare, is_title, spelled_out
from bywhom.language.wordlists import word_set
from bywhom.wording import one_line

_MOST_DESCRIPTIONS = 3
_RARE = 0.1  # a role this much rarer than the first is a passing one, or a mistake
_WELL_DESCRIBED = 4  # stories; among so many, what only one says is its writer's own
_WELL_KNOWN = 20  # articles; if so many give a role only once, it is more likely a slip
_LONGEST = 11  # words
# These mean nothing outside their article: "her husband", "another witness".
_NEEDS_CONTEXT = re.compile(r"(?i:his|her|their|its|my|our|your|whose|another|that|this|at) ")
_ARTICLE = re.compile(r"(?i:an?|the) ")
_OWNER = re.compile(r"([a-z]+)['’]s ")


def leading_descriptions(descriptions: Counter[tuple[str, str]], articles: int = 1) -> list[str]:
    """Best first, one for each role. The keys are a wording and its head; counts are of stories."""
    roles: dict[str, Counter[str]] = defaultdict(Counter)
    for (wording, head), count in sorted(descriptions.items()):
        if (tidy := _tidy(wording)) and not _NEEDS_CONTEXT.match(wording):
            roles["dr" if bare(wording) == "dr" else head][tidy] += count
    vague = word_set("vague_descriptions")
    ranked = sorted(roles, key=lambda head: (head in vague, -roles[head].total(), head))
    chosen: list[str] = []
    for head in ranked:
        stories, most = roles[head].total(), roles[ranked[0]].total()
        is_rare = stories < _RARE * most or (stories == 1 and most >= _WELL_DESCRIBED)
        if stories == 1 and articles >= _WELL_KNOWN:
            continue
        wording = _best_wording(roles[head])
        if not (chosen and (is_rare or head in vague)) and not _repeats(wording, chosen):
            chosen.append(wording)
    return chosen[:_MOST_DESCRIPTIONS]


def _tidy(wording: str) -> str:
    """Make "the group's Rep." into "Representative"."""
    wording = one_line(wording).strip(" ,;:")
    if article := _ARTICLE.match(wording):
        wording = wording[article.end() :]
    if (owner := _OWNER.match(wording)) and not is_title(owner[1]):
        wording = wording[owner.end() :]
    return " ".join(map(_in_full, wording.split()))


def _in_full(word: str) -> str:
    title = spelled_out(word) if word[0].isupper() and bare(word) != "dr" else None
    is_acronym = word.isupper() and not word.endswith(".")  # the SEC
    return title.capitalize() if title and not is_acronym else word


def _best_wording(wordings: Counter[str]) -> str:
    """Of the usual wordings the most telling: "Ohio Governor" rather than "Governor"."""
    alike: dict[str, Counter[str]] = defaultdict(Counter)
    for wording, count in wordings.items():
        alike[wording.casefold().replace("’", "'")][wording] = count
    uses = {same.most_common(1)[0][0]: same.total() for same in alike.values()}
    most = max(uses.values())
    often = max(most / 4, min(most, 2))
    usual = [wording for wording, count in uses.items() if count >= often]
    if not any(" " in wording or wording[0].isupper() for wording in usual):  # a bare "host"
        usual = [wording for wording, count in uses.items() if count >= min(most, 2)]
    return max(usual, key=lambda w: (1 < len(w.split()) <= _LONGEST, uses[w], -len(w.split()), w))


def _repeats(wording: str, chosen: list[str]) -> bool:
    words, *others = (frozenset(map(bare, one.split())) for one in (wording, *chosen))
    return any(words <= other or other <= words for other in others)
