"""Plain text: a table, a database's export, or one article."""

from collections.abc import Iterator

from bywhom.read.cleaning import visible
from bywhom.read.encoding import TextFile
from bywhom.read.formats import csv
from bywhom.read.items import Item
from bywhom.read.layouts import find_layout, plain
from bywhom.read.layouts.lines import Line


def read(file: TextFile) -> Iterator[Item]:
    if delimiter := csv.delimiter_of_known_table(file):
        return csv.read(file, delimiter)
    layout, lines = find_layout(Line(visible(text).removesuffix("\n")) for text in file.lines())
    if layout is None and (delimiter := csv.delimiter_of_any_table(file)):
        return csv.read(file, delimiter)
    return (layout or plain).read(file.source, lines)
