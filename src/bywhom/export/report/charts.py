"""The report's charts, as SVG whose words stay text."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil
from threading import Lock
from typing import Any

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bywhom.results import NOBODY, Tally

_INK, _PALE = "#1f4e79", "#c5ced8"
_WIDTH = 7.0  # inches
_BARS = 15
_PANELS, _ACROSS = 6, 3
_PERIOD = re.compile(r"\d{4}(-\d\d){0,2}")
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 8,
    "font.sans-serif": ["DejaVu Sans"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 9,
    "grid.color": "#e4e4e4",
}
_drawing = Lock()  # matplotlib's settings are global


def article_chart(tallies: Sequence[Tally], number: int) -> str:
    """The articles of each group, before all that it has."""
    by_value = {_values(t)[0]: t for t in tallies if _values(t)[0] and t.all_articles}
    shown = _chosen(Counter({value: tally.articles for value, tally in by_value.items()}))

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        bar = axes.bar if _is_time(shown) else axes.barh
        every, own = (
            [getattr(by_value[v], n) for v in shown] for n in ("all_articles", "articles")
        )
        if every != own:
            bar(range(len(shown)), every, color=_PALE, label="All articles")
        bar(range(len(shown)), own, color=_INK, label="Articles in the study")
        _label(axes, shown, 12).set_major_locator(MaxNLocator(integer=True))
        figure.legend(loc="outside upper right", ncols=2, frameon=False)

    return _svg(draw, _height(shown) + 0.2, number) if len(shown) > 1 else ""


def share_chart(tallies: Sequence[Tally], values: Sequence[str], number: int) -> str:
    """Shares of people with their intervals. A second field has a panel for each value."""
    known = {_values(tally): tally for tally in tallies if tally.low is not None}
    sizes: Counter[str] = Counter()
    for (first, *_), tally in known.items():
        sizes[first] += tally.people if first else 0
    shown = _chosen(+sizes)
    if not shown:
        return ""
    panels = [[value] for value in values[:_PANELS]] if len(next(iter(known))) > 1 else [[]]
    across = min(len(panels), _ACROSS)
    down = ceil(len(panels) / across)

    def draw(figure: Figure) -> None:
        grid = figure.subplots(down, across, sharex=True, sharey=True, squeeze=False).flatten()
        for axes, panel in zip(grid, panels, strict=False):
            axes.set_title(_short("".join(panel)), loc="left")
            cells = {at: known[key] for at, v in enumerate(shown) if (key := (v, *panel)) in known}
            _dots(axes, cells, _is_time(shown))
            scale = _label(axes, shown, 12 // across)
            scale.set_major_formatter(PercentFormatter(1, decimals=0))
            scale.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        highest = max(tally.high or 0 for key, tally in known.items() if key[0] in shown)
        grid[0].set(**{"ylim" if _is_time(shown) else "xlim": (-0.015, min(highest + 0.05, 1.02))})
        for unused in grid[len(panels) :]:
            unused.set_visible(False)

    return _svg(draw, down * _height(shown), number)


def _dots(axes: Any, cells: dict[int, Tally], is_time: bool) -> None:
    places = list(cells)
    shares, lows, highs = (
        [getattr(t, n) for t in cells.values()] for n in ("share", "low", "high")
    )
    (axes.vlines if is_time else axes.hlines)(places, lows, highs, color=_INK, linewidth=1)
    fills = ["white" if tally.small else _INK for tally in cells.values()]
    points = (places, shares) if is_time else (shares, places)
    axes.scatter(*points, s=18, facecolors=fills, edgecolors=_INK, zorder=3)


def _label(axes: Any, values: Sequence[str], most_dates: int) -> Any:
    """Time runs from left to right, and other groups from the top. Returns the other axis."""
    if _is_time(values):
        step = ceil(len(values) / most_dates)
        axes.set_xticks(range(0, len(values), step), values[::step])
        scale = axes.yaxis
    else:
        axes.set_yticks(range(len(values)), map(_short, values))
        axes.set_ylim(len(values) - 0.4, -0.6)
        scale = axes.xaxis
    scale.grid(True)
    return scale


def _values(tally: Tally) -> tuple[str, ...]:
    return tuple("" if value in (None, NOBODY) else str(value) for value in tally.group.values())


def _chosen(sizes: Counter[str]) -> list[str]:
    return sorted(sizes) if _is_time(list(sizes)) else [v for v, _ in sizes.most_common(_BARS)]


def _is_time(values: Sequence[str]) -> bool:
    return all(map(_PERIOD.fullmatch, values))


def _height(values: Sequence[str]) -> float:
    return 2.0 if _is_time(values) else 0.7 + 0.18 * len(values)


def _short(value: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in value)
    return text if len(text) <= 28 else text[:27] + "…"


def _svg(draw: Callable[[Figure], None], height: float, number: int) -> str:
    settings = {**_STYLE, "svg.hashsalt": str(number)}
    with _drawing, style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the letters
        draw(figure := Figure(figsize=(_WIDTH, height), layout="constrained"))
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(file := io.StringIO(), format="svg", metadata=unsigned)
    svg = file.getvalue()
    # Every chart numbers its groups from 1, and one page may not have an id twice.
    return re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
