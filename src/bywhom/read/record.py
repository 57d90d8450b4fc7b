"""One row of a table, JSON object or Python dict, taken apart into an article."""

import re
from collections.abc import Mapping
from typing import Any

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.cleaning import joined, label_key, unwrapped
from bywhom.read.columns import SPLIT_TEXT, find_columns, usual_role
from bywhom.read.dates import parse_date
from bywhom.read.options import ReadOptions
from bywhom.read.values import as_label, is_missing, json_value
from bywhom.records import DETAILS, Article, Span

_NESTS = ("meta", "metadata", "fields")  # the last is the Guardian's
_ANNOTATIONS = ("mentions", "statements", "opinions")
_CUT = re.compile(r" ?\[\+(\d{1,9}) chars\]$")  # NewsAPI gives only the start of each text
_HOST = re.compile(r"[\w-]\.[a-z]{2}", re.I)
_HTML = re.compile(r"\s*<(?:p|div|h[1-6]|figure|article|section|blockquote|ul)[ >]", re.I)


class Record:
    """Its columns are used up as they are given roles, and those left are the user's fields."""

    def __init__(self, mapping: Mapping[Any, Any], options: ReadOptions) -> None:
        values = {key: value for key, value in mapping.items() if not _is_annotation(key, value)}
        self._mentions = mapping.get("mentions") if "mentions" not in values else None
        self.values = _flattened(json_value(values), options)
        if sum(len(str(value)) for value in self.values.values()) > limits.RECORD_CHARACTERS:
            raise InputError(limits.RECORD_TOO_LONG)
        self._join_date()
        self._columns = find_columns(
            tuple(n for n in self.values if not self._is_topic(n)), options
        )

    def _join_date(self) -> None:
        """Columns for the year, month and day make one date, unless there is a better one."""
        names = {name.strip().lower(): name for name in self.values}
        parts = [as_label(self.values.get(names.get(p, ""))) for p in ("year", "month", "day")]
        if parts[0] and parts[1] and "date" not in names:
            written = "-".join(filter(None, parts))
            others = (n for n in self.values if usual_role(n) == "date" and n != names["year"])
            if not any(self.values[name] for name in others) and parse_date(written):
                self.values["date"] = written

    def _is_topic(self, name: str) -> bool:
        """Data sets use "domain" for a subject, too."""
        return name.lower() == "domain" and not _HOST.search(str(self.values[name]))

    @property
    def has_text_column(self) -> bool:
        return "text" in self._columns

    @property
    def written_date(self) -> str | None:
        return self._find("date")[1]

    def article(self, date: str | None, *, exact: bool) -> Article:
        """`date` is what `written_date` means. An exact text keeps every code point."""
        fields = {key: value for key, value in self.values.items() if value not in (None, "")}
        text = self._take_text(fields, exact)
        details: dict[str, Any] = {}
        for role in ("id", *DETAILS):
            column, details[role] = self._find(role)
            if role == "id" and column and isinstance(fields[column], str):
                details[role] = fields[column] if exact else details[role]
            if column and (date or role != "date"):
                del fields[column]
        details["date"] = date
        kept = self._exportable(fields, details)
        return Article(
            text,
            **details,
            fields=kept,
            given_mentions=_spans(self._mentions, len(text)),
        )

    def _find(self, role: str) -> tuple[str | None, str | None]:
        for column in self._columns.get(role, ()):
            if label := as_label(self.values[column]):
                return column, label
        return None, None

    def _take_text(self, fields: dict[str, Any], exact: bool) -> str:
        filled = [c for c in self._columns.get("text", ()) if not is_missing(self.values[c])]
        if not filled:
            return ""
        if label_key(filled[0]) in SPLIT_TEXT:
            return "\n\n".join(unwrapped(_as_text(fields.pop(c), c)) for c in filled)
        column = filled[0]
        text = _as_text(fields.pop(column), column)
        if column == "bodyText" and _HTML.match(str(fields.get("body"))):
            # The Guardian's plain text has lost its paragraphs, and its HTML has not.
            text = fields.pop("body")
        if (cut := _CUT.search(text[-25:])) and not (exact and column == "text"):
            text, fields["characters_cut"] = text.removesuffix(cut[0]), int(cut[1])
        if _HTML.match(text) and not (exact and column == "text"):
            from bywhom.read.formats.markup import fragment_lines

            return joined(line.text for line in fragment_lines(text))
        return text if exact else unwrapped(text)

    def _exportable(self, fields: dict[str, Any], details: dict[str, Any]) -> dict[str, Any]:
        """Rename the fields that an export would overwrite, or would read back as details."""
        kept = {}
        for name, value in fields.items():
            role = usual_role(name)
            if role and is_missing(value):
                continue
            unfilled = role in DETAILS and details[role] is None and not self._is_topic(name)
            is_own = label_key(name) in ("id", "text", *DETAILS) or name == "story"
            kept[f"original_{name}" if unfilled or is_own else name] = value
        return dict(sorted(kept.items()))


def _is_annotation(key: Any, value: Any) -> bool:
    """The annotated format's lists, and not a user's column that counts "mentions"."""
    if key not in _ANNOTATIONS or isinstance(value, str | Mapping) or not hasattr(value, "__len__"):
        return False
    return not any(isinstance(entry, str) for entry in value)


def _flattened(values: dict[str, Any], options: ReadOptions) -> dict[str, Any]:
    for nest in _NESTS:
        if isinstance(values.get(nest), dict):
            inner = values.pop(nest)
            if nest == "meta":
                inner.pop("story", None)  # worked out afresh in each archive
            for key, value in inner.items():
                clashes = values.get(key) not in (None, value) or (nest, key) == ("meta", "text")
                values[f"{nest}.{key}" if clashes else key] = value
    for role in ("text", "id", *DETAILS):
        if (path := options.column(role)) and "." in path and path not in values:
            _lift(values, path)
    return values


def _lift(values: dict[str, Any], path: str) -> None:
    """Make a column of a nested value that the user named, such as "story.words"."""
    *parents, last = path.split(".")
    inner: Any = values
    for key in parents[1:] if parents[0] in _NESTS else parents:
        inner = inner.get(key) if isinstance(inner, dict) else None
    if isinstance(inner, dict) and last in inner:
        values[path] = inner.pop(last)


def _as_text(value: Any, column: str) -> str:
    if isinstance(value, dict):  # WordPress: {"rendered": "<p>..."}
        value = value.get("rendered", value)
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return "\n\n".join(value)
    if not isinstance(value, str):
        raise InputError(f'"{column}" holds {str(value)[:40]}, which is not text')
    return value


def _spans(mentions: Any, length: int) -> tuple[Span, ...]:
    spans = []
    for mention in json_value(mentions) or ():
        match [mention.get("start"), mention.get("end")] if isinstance(mention, dict) else mention:
            case [int(start), int(end)] if 0 <= start <= end <= length:
                spans.append(Span(start, end))
            case _ if length:
                raise InputError(
                    f"the mention {str(mention)[:60]} needs a start and an end "
                    f"within the text's {length} characters"
                )
    return tuple(spans)
