"""The report's charts: what each one shows. `svg.py` draws them."""

import re
from collections import Counter
from collections.abc import Sequence

from bywhom.export.report.svg import INK, PALE, Chart
from bywhom.results import NOBODY, Tally

_BARS = 15
_PANELS = 6
_PERIOD = re.compile(r"\d{4}(-\d\d){0,2}")


def article_chart(tallies: Sequence[Tally]) -> str:
    """The articles of each group, before all that it has."""
    by_value = {_values(t)[0]: t for t in tallies if _values(t)[0] and t.all_articles}
    groups = _chosen(Counter({value: tally.articles for value, tally in by_value.items()}))
    if len(groups) < 2:
        return ""
    shown = [by_value[group] for group in groups]
    chart = Chart(groups, _is_time(groups), max(tally.all_articles for tally in shown), panels=1)
    panel = chart.panel("")
    legend = {"Articles in the study": INK}
    if any(tally.articles != tally.all_articles for tally in shown):
        legend = {"All articles": PALE} | legend
        panel.bars([tally.all_articles for tally in shown], PALE)
    panel.bars([tally.articles for tally in shown], INK)
    chart.legend(legend)
    return str(chart)


def share_chart(tallies: Sequence[Tally], values: Sequence[str]) -> str:
    """Shares of people with their intervals. A second field has a panel for each value."""
    known = {_values(tally): tally for tally in tallies if tally.low is not None}
    sizes: Counter[str] = Counter()
    for (first, *_), tally in known.items():
        sizes[first] += tally.people if first else 0
    if not (groups := _chosen(+sizes)):
        return ""
    titles = [[value] for value in values[:_PANELS]] if len(next(iter(known))) > 1 else [[]]
    highest = max(tally.high or 0 for key, tally in known.items() if key[0] in groups)
    chart = Chart(groups, _is_time(groups), 100 * highest, panels=len(titles), unit="%")
    for title in titles:
        panel = chart.panel("".join(title))
        for place, group in enumerate(groups):
            if cell := known.get((group, *title)):
                low, share, high = (100 * (part or 0) for part in (cell.low, cell.share, cell.high))
                panel.dot(place, low, share, high, hollow=cell.small)
    return str(chart)


def _values(tally: Tally) -> tuple[str, ...]:
    return tuple("" if value in (None, NOBODY) else str(value) for value in tally.group.values())


def _chosen(sizes: Counter[str]) -> list[str]:
    return sorted(sizes) if _is_time(list(sizes)) else [v for v, _ in sizes.most_common(_BARS)]


def _is_time(values: Sequence[str]) -> bool:
    return all(map(_PERIOD.fullmatch, values))
