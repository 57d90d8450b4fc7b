"""Attributions in brat's standoff format: events with a Source, a Cue and a Content.

The text lies beside its .ann file or, as in PolNeAR, in a folder named `text` next to theirs.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from bywhom.errors import InputError
from bywhom.records import Span
from bywhom.training.corpora.files import at_line, check_span, numbered_lines, opened, trimmed
from bywhom.training.corpora.labelled import Labelled, LabelledStatement

_SPANS = re.compile(r"(T\d+)\t\S+ (\d+ \d+(?:;\d+ \d+)*)(?:\t.*)?")
_EVENT = re.compile(r"E\d+\t\S+:\S+((?: \S+:\S+)*)\s*")
_ROLE = re.compile(r" (Source|Cue|Content)\d*:(\S+)")


def read_brat(path: Path) -> Iterator[Labelled]:
    text_path = _text_path(path)
    text = _read_text(text_path)
    spans: dict[str, list[Span]] = {}
    events = []
    for number, line in numbered_lines(path):
        with at_line(path, number):
            if marked := _SPANS.fullmatch(line):
                spans[marked[1]] = _spans(marked[2], text)
            elif event := _EVENT.fullmatch(line):
                events.append((number, event[1]))
            elif re.match(r"[TE]\d+\s", line):
                raise InputError(
                    "brat writes a span as `T1<tab>Cue 5 9<tab>said`, and an attribution as "
                    "`E1<tab>Attribution:T4 Source:T2 Cue:T1 Content:T3`. This line is neither."
                )
    statements = []
    for number, roles in events:
        with at_line(path, number):
            statement = _statement(roles, spans)
        if statement.content or statement.cue:
            statements.append(statement)
    yield Labelled(text_path.stem, text, statements=tuple(statements))


def _text_path(path: Path) -> Path:
    # PolNeAR ends the name of an .ann file with its annotator's code.
    names = [f"{path.stem}.txt", f"{path.stem.rpartition('_')[0]}.txt"]
    for folder in (path.parent, path.resolve().parent.parent / "text"):
        for name in names:
            if (folder / name).is_file():
                return folder / name
    raise InputError(f"{path} has no text. Put {names[0]} beside it, or in ../text.")


def _read_text(path: Path) -> str:
    with opened(path) as file:
        raw = file.read()
    try:
        return raw.decode()
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8. Save it as UTF-8.") from error


def _spans(offsets: str, text: str) -> list[Span]:
    pairs = (map(int, pair.split()) for pair in offsets.split(";"))
    spans = (trimmed(check_span(start, end, len(text)), text) for start, end in pairs)
    return [span for span in spans if span]


def _statement(roles: str, spans: dict[str, list[Span]]) -> LabelledStatement:
    parts: dict[str, list[Span]] = defaultdict(list)
    for role, name in _ROLE.findall(roles):
        if name not in spans:
            raise InputError(f"the {role} is {name}, but no line defines {name}. Add that line.")
        parts[role] += spans[name]
    source, cue = (_cover(parts[role]) for role in ("Source", "Cue"))
    content = tuple(sorted(parts["Content"]))
    return LabelledStatement(content, source, cue, fields={"kind": "attribution"})


def _cover(spans: list[Span]) -> Span | None:
    return Span(min(s.start for s in spans), max(s.end for s in spans)) if spans else None
