"""The annotated format: JSON Lines, gzipped or not."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from bywhom.errors import InputError
from bywhom.records import Span
from bywhom.training.corpora.files import at_line, check_span, numbered_lines
from bywhom.training.corpora.labelled import (
    Labelled,
    LabelledMention,
    LabelledOpinion,
    LabelledPerson,
    LabelledStance,
    LabelledStatement,
    LabelledVoice,
)

Record = Mapping[str, Any]


def read_annotated(path: Path) -> Iterator[Labelled]:
    for number, line in numbered_lines(path):
        if line.strip():
            with at_line(path, number):
                yield labelled_from_record(_decode(line))


def labelled_from_record(record: Record) -> Labelled:
    """Check one record of the annotated format, and give it types. The record is not changed."""
    name, text, meta = _label(record, "id"), record.get("text"), record.get("meta") or {}
    if name is None or not isinstance(text, str):
        raise InputError('a record needs an "id", and a "text" that is a string.')
    if not isinstance(meta, Mapping):
        raise InputError(f'"meta" must be an object, not {meta!r:.40}.')
    return Labelled(
        name,
        text,
        meta,
        tuple(_mention(fields, text) for fields in _objects(record, "mentions")),
        tuple(_statement(fields, text) for fields in _objects(record, "statements")),
        tuple(_opinion(fields, text) for fields in _objects(record, "opinions")),
        _spans(record, "sentences", text),
        tuple(_voice(f, text) for f in _objects(record, "voices")) if "voices" in record else None,
        tuple(_stance(f, text) for f in _objects(record, "stances"))
        if "stances" in record
        else None,
        tuple(map(_person, _objects(record, "people"))),
    )


def _decode(line: str) -> Record:
    advice = "Each line must hold one whole JSON object."
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not JSON ({getattr(error, 'msg', error)}). {advice}") from error
    if not isinstance(record, dict):
        raise InputError(f"this is not an object. {advice}")
    return record


def _mention(fields: Record, text: str) -> LabelledMention:
    return LabelledMention(
        _span([fields.get("start"), fields.get("end")], "a mention's start and end", text),
        _label(fields, "chain"),
        _label(fields, "entity"),
        _label(fields, "type"),
        _without(fields, "start", "end", "chain", "entity", "type"),
    )


def _statement(fields: Record, text: str) -> LabelledStatement:
    content = _spans(fields, "content", text)
    if not isinstance(fields.get("speaker"), str | None):
        raise InputError(f'"speaker" must be a name or null, not {fields["speaker"]!r:.40}.')
    source, cue = (
        _span(fields[key], f'"{key}"', text) if fields.get(key) else None
        for key in ("source", "cue")
    )
    return LabelledStatement(
        content,
        source,
        cue,
        _label(fields, "chain"),
        _without(fields, "content", "source", "cue", "chain"),
    )


def _opinion(fields: Record, text: str) -> LabelledOpinion:
    holder, target = (_span(fields.get(key), f'"{key}"', text) for key in ("holder", "target"))
    rest = _without(fields, "holder", "target", "polarity")
    return LabelledOpinion(holder, target, _polarity(fields), rest)


def _voice(fields: Record, text: str) -> LabelledVoice:
    sentence = _span(fields.get("sentence"), '"sentence"', text)
    return LabelledVoice(_name(fields, "speaker"), sentence, bool(fields.get("sure", True)))


def _stance(fields: Record, text: str) -> LabelledStance:
    return LabelledStance(
        _name(fields, "holder"),
        _name(fields, "target"),
        _polarity(fields),
        _spans(fields, "evidence", text),
        bool(fields.get("sure", True)),
    )


def _person(fields: Record) -> LabelledPerson:
    values = (_label(fields, key) for key in ("role", "organisation", "party"))
    return LabelledPerson(_name(fields, "name"), *values)


def _polarity(fields: Record) -> str:
    if (polarity := fields.get("polarity")) not in ("positive", "negative"):
        raise InputError(f"an opinion's polarity is positive or negative, not {polarity!r:.40}.")
    return str(polarity)


def _name(fields: Record, key: str) -> str:
    if not isinstance(name := fields.get(key), str):
        raise InputError(f'"{key}" must be a name, not {name!r:.40}.')
    return name


def _spans(fields: Record, key: str, text: str) -> tuple[Span, ...]:
    spans = fields.get(key) or []
    if not isinstance(spans, list | tuple):
        raise InputError(f'"{key}" must be a list of spans, not {spans!r:.40}.')
    return tuple(_span(part, f'each part of "{key}"', text) for part in spans)


def _objects(record: Record, key: str) -> list[Record]:
    items = record.get(key) or []
    if not isinstance(items, list | tuple) or not all(isinstance(i, Mapping) for i in items):
        raise InputError(f'"{key}" must be a list of objects, not {items!r:.40}.')
    return list(items)


def _span(value: Any, what: str, text: str) -> Span:
    if not isinstance(value, list | tuple) or [type(offset) for offset in value] != [int, int]:
        raise InputError(f"{what} must be two whole numbers, not {value!r:.40}.")
    return check_span(value[0], value[1], len(text))


def _label(fields: Record, key: str) -> str | None:
    value = fields.get(key)
    if not isinstance(value, str | int | None):
        raise InputError(f'"{key}" must be a string or a whole number, not {value!r:.40}.')
    return None if value is None else str(value)


def _without(fields: Record, *keys: str) -> Record:
    return {key: value for key, value in fields.items() if key not in keys}
