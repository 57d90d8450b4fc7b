"""Results as Markdown and CSV."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

Row = dict[str, Any]


class Table(NamedTuple):
    file: str
    title: str
    rows: Sequence[Row]


def percent(share: float) -> float:
    return round(100 * float(share), 1)


def p_value(probability: float) -> str:
    return f"{probability:.2g}"


def write_tables(tables: Sequence[Table], out: Path) -> None:
    """Each table as a CSV file, and all of them in results.md."""
    for table in tables:
        with (out / f"{table.file}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(table.rows[0]))
            writer.writeheader()
            writer.writerows(table.rows)
    sections = ["# Fleischman & Hovy 2004, reproduced\n", *map(_markdown, tables)]
    (out / "results.md").write_text("\n".join(sections), encoding="utf-8")


def _markdown(table: Table) -> str:
    columns = list(table.rows[0])
    cells = [columns, ["---"] * len(columns)]
    cells += [[str(row.get(column, "")) for column in columns] for row in table.rows]
    return f"## {table.title}\n" + "".join(f"| {' | '.join(line)} |\n" for line in cells)
