"""Bars and dots as SVG whose words stay text. Lengths are in points.

Time runs from left to right, and other groups from the top.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement, tostring

INK, PALE, _GRID = "#1f4e79", "#c5ced8", "#e4e4e4"

_WIDTH, _ROW, _TIME_HEIGHT = 504, 13, 110
_ABOVE, _BELOW, _GAP = 18, 18, 24  # around a panel
_LETTER = 5  # a generous width, since only the browser can measure words
_LONGEST_LABEL = 28 * _LETTER
_ACROSS = 3


class Chart:
    """Panels that share their groups and their scale, which runs from zero past `highest`."""

    def __init__(
        self, groups: Sequence[str], is_time: bool, highest: float, panels: int, unit: str = ""
    ) -> None:
        most_steps = 5 if is_time or panels < _ACROSS else 3  # narrow panels hold few labels
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * most_steps >= highest)
        self._ticks = {n * step: f"{n * step:,}{unit}" for n in range(ceil(highest / step) + 1)}
        self._groups, self._is_time = list(map(_short, groups)), is_time
        self._across = max(1, min(panels, _ACROSS))
        self._margin = 8 + max(map(_width, self._ticks.values() if is_time else self._groups))
        self._height = _TIME_HEIGHT if is_time else _ROW * len(groups)
        self._drawn = 0
        height = ceil(panels / self._across) * (_ABOVE + self._height + _BELOW)
        self._svg = Element("svg", {"viewBox": f"0 0 {_WIDTH} {height}", "font-size": "8"})

    def __str__(self) -> str:
        return tostring(self._svg, encoding="unicode")

    def panel(self, title: str) -> "Panel":
        row, column = divmod(self._drawn, self._across)
        self._drawn += 1
        width = (_WIDTH - self._margin) / self._across - _GAP
        left = self._margin + column * (width + _GAP)
        top = _ABOVE + row * (_ABOVE + self._height + _BELOW)
        places, highest = len(self._groups), max(*self._ticks, 1)
        panel = Panel(self._svg, left, top, width, self._height, places, highest, self._is_time)
        _write(self._svg, left, top - 9, _short(title, width + _GAP), "start")
        for value, label in self._ticks.items():
            panel.line((-0.5, value), (places - 0.5, value), _GRID if value else "black")
            if not self._is_time:
                panel.below((0, value), label)
            elif not column:
                panel.beside((0, value), label)
        every = ceil(places * (max(map(_width, self._groups)) + 12) / width) if self._is_time else 1
        for place in range(every // 2, places, every):
            if self._is_time:
                panel.below((place, 0), self._groups[place])
            elif not column:
                panel.beside((place, 0), self._groups[place])
        return panel

    def legend(self, colours: Mapping[str, str]) -> None:
        x = _WIDTH - sum(_width(label) + 20 for label in colours)
        for label, colour in colours.items():
            _draw(self._svg, "rect", x=x, y=2, width=12, height=7, fill=colour)
            _write(self._svg, x + 16, 5.5, label, "start")
            x += _width(label) + 20


Point = tuple[float, float]  # a group's place, and a value


@dataclass(frozen=True)
class Panel:
    svg: Element
    left: float
    top: float
    width: float
    height: float
    places: int
    highest: float
    is_time: bool

    def bars(self, values: Sequence[float], colour: str) -> None:
        for place, value in enumerate(values):
            corners = self._at((place - 0.4, 0)), self._at((place + 0.4, value))
            (x, right), (y, bottom) = map(sorted, zip(*corners, strict=True))
            _draw(self.svg, "rect", x=x, y=y, width=right - x, height=bottom - y, fill=colour)

    def dot(self, place: int, low: float, value: float, high: float, hollow: bool) -> None:
        self.line((place, low), (place, high), INK)
        x, y = self._at((place, value))
        _draw(self.svg, "circle", cx=x, cy=y, r=2.2, stroke=INK, fill="white" if hollow else INK)

    def line(self, start: Point, end: Point, colour: str) -> None:
        (x1, y1), (x2, y2) = self._at(start), self._at(end)
        _draw(self.svg, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour)

    def beside(self, point: Point, label: str) -> None:
        _write(self.svg, self.left - 6, self._at(point)[1], label, "end")

    def below(self, point: Point, label: str) -> None:
        _write(self.svg, self._at(point)[0], self.top + self.height + 9, label, "middle")

    def _at(self, point: Point) -> tuple[float, float]:
        along, up = (point[0] + 0.5) / self.places, point[1] / self.highest
        x, y = (along, 1 - up) if self.is_time else (up, along)
        return self.left + x * self.width, self.top + y * self.height


def _draw(svg: Element, shape: str, **attributes: float | str) -> Element:
    written = {name: v if isinstance(v, str) else f"{v:.1f}" for name, v in attributes.items()}
    return SubElement(svg, shape, written)


def _write(svg: Element, x: float, y: float, words: str, anchor: str) -> None:
    if words:
        _draw(svg, "text", x=x, y=y + 3, **{"text-anchor": anchor}).text = words


def _width(words: str) -> int:
    return sum(2 * _LETTER if east_asian_width(letter) in "WF" else _LETTER for letter in words)


def _short(words: str, room: float = _LONGEST_LABEL) -> str:
    kept = text = "".join(letter if letter.isprintable() else " " for letter in words[:100])
    while _width(kept) > room:
        kept = kept[:-1]
    return text if kept == text else kept[:-1] + "…"
