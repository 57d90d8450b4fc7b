"""The annotated format: JSON Lines, gzipped or not."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bywhom.records import Span
from bywhom.training.corpora.labelled import (
    Labelled,
    LabelledMention,
    LabelledOpinion,
    LabelledStatement,
)


def read_annotated(path: Path) -> Iterator[Labelled]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from (_document(json.loads(line)) for line in lines if line.strip())


def _document(record: dict[str, Any]) -> Labelled:
    return Labelled(
        record["id"],
        record["text"],
        record.get("meta") or {},
        tuple(map(_mention, record.get("mentions", ()))),
        tuple(map(_statement, record.get("statements", ()))),
        tuple(
            LabelledOpinion(Span(*o["holder"]), Span(*o["target"]), o["polarity"])
            for o in record.get("opinions", ())
        ),
    )


def _mention(fields: dict[str, Any]) -> LabelledMention:
    span = Span(fields.pop("start"), fields.pop("end"))
    chain, entity, kind = (fields.pop(key, None) for key in ("chain", "entity", "type"))
    return LabelledMention(span, chain, entity, kind, fields)


def _statement(fields: dict[str, Any]) -> LabelledStatement:
    content = tuple(Span(*span) for span in fields.pop("content", ()))
    source, cue = (Span(*s) if (s := fields.pop(key, None)) else None for key in ("source", "cue"))
    return LabelledStatement(content, source, cue, fields.pop("chain", None), fields)
