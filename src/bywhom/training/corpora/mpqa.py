"""The MPQA 2.0 opinion corpus: man_anns/A/B/gateman.mpqa.lre.2.0 labels the text docs/A/B."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bywhom.errors import InputError
from bywhom.records import Span
from bywhom.training.corpora.files import at_line, check_span, numbered_lines, opened, trimmed
from bywhom.training.corpora.labelled import Labelled, LabelledMention, LabelledStatement

_ROW = re.compile(r"\d+\s+(\d+),(\d+)\s+\S+\s+(\S+)\s*(.*)")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_STATEMENTS = ("direct-subjective", "objective-speech-event", "expressive-subjectivity")


@dataclass(frozen=True)
class _Annotation:
    kind: str
    span: Span | None  # None for what has no words, such as the writer
    attributes: dict[str, str]

    def listed(self, name: str) -> list[str]:
        return [item.strip() for item in self.attributes.get(name, "").split(",") if item.strip()]

    @property
    def chain(self) -> str | None:
        """The innermost of its nested sources, or else the source that it introduces."""
        return next(reversed(self.listed("nested-source") or self.listed("id")), None)


def read_mpqa(path: Path) -> Iterator[Labelled]:
    folder = path.resolve().parent
    name = f"{folder.parent.name}/{folder.name}"
    root = folder.parent.parent.parent
    if not (root / "docs" / name).is_file():
        raise InputError(
            f"{path} labels {root / 'docs' / name}, which is missing. "
            "Keep the corpus's docs folder beside man_anns."
        )
    text, offsets = _read_text(root / "docs" / name)
    annotations = _read_annotations(path, text, offsets)
    sentences = [
        sentence.span
        for file in sorted(folder.glob("gatesentences*"))
        for sentence in _read_annotations(file, text, offsets)
        if sentence.span
    ]
    meta = _read_meta(root / "meta_anns" / name)
    meta["has_attitudes"] = any(annotation.kind == "attitude" for annotation in annotations)
    yield Labelled(name, text, meta, _mentions(annotations), _statements(annotations, sentences))


def _read_text(path: Path) -> tuple[str, Sequence[int]]:
    """The text, and the offset in it of each byte, since MPQA counts bytes."""
    with opened(path) as file:
        raw = file.read()
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        return raw.decode("latin-1"), range(len(raw) + 1)
    return text, [at for at, character in enumerate(text) for _ in character.encode()] + [len(text)]


def _read_annotations(path: Path, text: str, offsets: Sequence[int]) -> list[_Annotation]:
    annotations = []
    for number, line in numbered_lines(path, "latin-1"):
        if line.strip() and not line.startswith("#"):
            with at_line(path, number):
                if not (row := _ROW.fullmatch(line)):
                    raise InputError(
                        "an MPQA row has a number, `start,end`, a data type, a name and "
                        "attributes, between tabs. This one does not."
                    )
                start, end = check_span(int(row[1]), int(row[2]), len(offsets) - 1)
            span = trimmed(Span(offsets[start], offsets[end]), text)
            attributes = dict(_ATTRIBUTE.findall(row[4]))
            annotations.append(_Annotation(row[3].removeprefix("GATE_"), span, attributes))
    return annotations


def _read_meta(path: Path) -> dict[str, Any]:
    lines = numbered_lines(path, "latin-1") if path.is_file() else ()
    values = {row[3]: row[4].strip() for _, line in lines if (row := _ROW.fullmatch(line))}
    date = re.match(r"\d{4}-\d\d-\d\d", values.get("meta_document_time", ""))
    return {"title": values.get("meta_title"), "date": date and date[0]}


def _mentions(annotations: list[_Annotation]) -> tuple[LabelledMention, ...]:
    """An agent with a `nested-source` is a source; one with only an `id` just introduces one."""
    mentions: dict[Span, LabelledMention] = {}
    for agent in annotations:
        if agent.kind == "agent" and agent.span and agent.chain:
            role = "source" if agent.listed("nested-source") else "anchor"
            if role == "source" or agent.span not in mentions:
                mentions[agent.span] = LabelledMention(agent.span, agent.chain, type=role)
    return tuple(mentions[span] for span in sorted(mentions))


def _statements(
    annotations: list[_Annotation], sentences: list[Span]
) -> tuple[LabelledStatement, ...]:
    named = {(a.kind, a.attributes.get("id", "").strip()): a for a in annotations}
    statements = []
    for event in annotations:
        if event.kind not in _STATEMENTS or not event.span or "implicit" in event.attributes:
            continue
        attitudes = [
            _attitude(named["attitude", link], named)
            for link in event.listed("attitude-link")
            if ("attitude", link) in named
        ]
        fields = {
            "kind": event.kind,
            "polarity": event.attributes.get("polarity"),
            "insubstantial": "insubstantial" in event.attributes,
            "attitudes": attitudes,
        }
        source = _source(event, event.span, annotations, sentences)
        statements.append(LabelledStatement((), source, event.span, event.chain, fields))
    return tuple(sorted(statements, key=lambda statement: statement.cue or ()))


def _attitude(attitude: _Annotation, named: dict[tuple[str, str], _Annotation]) -> dict[str, Any]:
    targets = (named.get(("target", link)) for link in attitude.listed("target-link"))
    return {
        "type": attitude.attributes.get("attitude-type"),
        "span": attitude.span and list(attitude.span),
        "targets": [list(target.span) for target in targets if target and target.span],
    }


def _source(
    event: _Annotation, cue: Span, annotations: list[_Annotation], sentences: list[Span]
) -> Span | None:
    """MPQA gives a statement's chain but not its mention. Take the nearest in the sentence,
    preferring one nested alike: the speaker outside a quotation, and "I" inside it."""
    sentence = next((sentence for sentence in sentences if sentence.overlaps(cue)), cue)
    ranked = [
        (
            agent.listed("nested-source") != event.listed("nested-source"),
            max(span.start - cue.end, cue.start - span.end),
            span,
        )
        for agent in annotations
        if agent.kind == "agent" and (span := agent.span) and span.overlaps(sentence)
        if agent.chain and agent.chain == event.chain
    ]
    return min(ranked)[-1] if ranked else None
