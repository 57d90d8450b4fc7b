"""Word files, streamed paragraph by paragraph. Page headers and footers are other parts."""

import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from lxml import etree

from bywhom.read.items import Item, Note
from bywhom.read.layouts import read_document
from bywhom.read.layouts.lines import Line
from bywhom.read.source import Source, damage_reported
from bywhom.records import Article, Skipped

_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
_GONE = ("{*}del", "{*}moveFrom")  # tracked changes are read as if accepted
_STATED_COUNT = re.compile(rb'name="LADocCount"[^>]*>\s*<[^>]*>(\d{1,6})<')


def read(source: Source) -> Iterator[Item]:
    found, noted = 0, False
    with ZipFile(source.path) as archive:
        for item in read_document(source, _paragraphs(archive)):
            found += isinstance(item, Article) or (isinstance(item, Skipped) and bool(item.place))
            noted |= isinstance(item, Note)
            yield item
        stated = _stated_count(archive)
    if found and stated and not noted and stated not in (found, found + 1):  # a cover counts as one
        yield source.note(f"Nexis Uni states {stated} documents, but there are {found}")


def _stated_count(archive: ZipFile) -> int | None:
    if "docProps/custom.xml" not in archive.namelist():
        return None
    with damage_reported("the Word file"), archive.open("docProps/custom.xml") as part:
        match = _STATED_COUNT.search(part.read(1 << 16))
    return int(match[1]) if match else None


def _paragraphs(archive: ZipFile) -> Iterator[Line]:
    name = min(n for n in archive.namelist() if re.fullmatch(r"word/document\d?\.xml", n))
    carried = ""
    with damage_reported("the Word file"), archive.open(name) as part:
        for _, paragraph in etree.iterparse(
            part, tag="{*}p", resolve_entities=False, huge_tree=True
        ):
            # A text box is written twice, the second time for old versions of Word.
            if next(paragraph.iterancestors("{*}Fallback", *_GONE), None) is None:
                line = _line(paragraph)
                carried += line.text
                # With its mark deleted, a paragraph runs on into the next.
                if all(paragraph.find(f"{{*}}pPr/{{*}}rPr/{tag}") is None for tag in _GONE):
                    yield line._replace(text=carried)
                    carried = ""
            paragraph.clear()
            while (before := paragraph.getprevious()) is not None:
                paragraph.getparent().remove(before)
    yield Line(carried, is_paragraph=True)


def _line(paragraph: Any) -> Line:
    runs = [(run, _text(run)) for run in paragraph.iter("{*}r") if _is_shown(run)]
    first = next((run for run, text in runs if text.strip()), None)
    style = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
    names = (_attribute(mark, "name") for mark in paragraph.iter("{*}bookmarkStart"))
    return Line(
        "".join(text for _, text in runs),
        is_paragraph=True,
        bold=first is not None and (_is_on(first, "b") or style.startswith("Heading1")),
        centred=_attribute(paragraph.find("{*}pPr/{*}jc"), "val") == "center",
        bookmark=next((name for name in names if not name.startswith("_")), ""),
    )


def _is_shown(run: Any) -> bool:
    return not _is_on(run, "vanish") and next(run.iterancestors(*_GONE), None) is None


def _is_on(run: Any, switch: str) -> bool:
    found = run.find("{*}rPr/{*}" + switch)
    return found is not None and _attribute(found, "val") not in ("0", "false", "off")


def _text(run: Any) -> str:
    tags = ((child, str(child.tag).rpartition("}")[2]) for child in run)
    return "".join(c.text or "" if tag == "t" else _CHARACTERS.get(tag, "") for c, tag in tags)


def _attribute(element: Any, name: str) -> str:
    attributes = () if element is None else element.items()
    return next((value for key, value in attributes if key.endswith("}" + name)), "")
