"""The paper's four figures, with a panel for each set of data."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bywhom.papers.fleischman_hovy.clustering import METHODS
from bywhom.papers.fleischman_hovy.scores import Row

Panel = tuple[Axes, list[Row]]


def draw_plots(tables: Mapping[str, Sequence[Row]], out: Path) -> None:
    with _panels(tables, "pair_accuracy", out) as panels:
        for axes, (row,) in panels:
            bars = axes.bar(["majority", "model"], [row["majority"], row["accuracy"]])
            axes.bar_label(bars)
            axes.set_ylim(0, 100)

    for name, column in ("learning_curve", "names"), ("ablation", "group added"):
        with _panels(tables, name, out) as panels:
            for axes, rows in panels:
                _line(axes, rows, column, "accuracy", "untuned model")
                axes.axhline(rows[0]["majority"], color="grey", linestyle="--", label="majority")
                axes.legend()

    with _panels(tables, "clustering_by_people", out) as panels:
        for axes, rows in panels:
            for method in METHODS:
                _line(axes, rows, "people", method, method)
            axes.legend()


def _line(axes: Axes, rows: Sequence[Row], x: str, y: str, label: str) -> None:
    axes.plot([row[y] for row in rows], marker="o", label=label)
    axes.set_xticks(range(len(rows)), [row[x] for row in rows])
    axes.set_xlabel(x)


@contextmanager
def _panels(tables: Mapping[str, Sequence[Row]], name: str, out: Path) -> Iterator[list[Panel]]:
    sets = list(dict.fromkeys(row["data"] for row in tables[name]))
    figure = Figure(figsize=(3.8 * len(sets), 3.4), layout="constrained")
    panels = []
    for at, data in enumerate(sets, 1):
        axes = figure.add_subplot(1, len(sets), at, title=data, ylabel="accuracy (%)")
        panels.append((axes, [row for row in tables[name] if row["data"] == data]))
    yield panels
    figure.savefig(out / f"{name}.png", dpi=100)
