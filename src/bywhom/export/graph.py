"""The opinion graph as GraphML: holders and targets are nodes, and each edge is a summary."""

import re
from typing import TextIO
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from bywhom.results import TOPIC
from bywhom.store.extracts import Extract
from bywhom.store.opinions import OpinionQuery, summarise_opinions

_ATTRIBUTES = {
    "node": {"label": "string", "kind": "string", "archive_id": "string"},
    "edge": {
        "weight": "double",
        "positive": "int",
        "negative": "int",
        "stance": "string",
        "evidence": "string",
        "article": "string",
    },
}
_OPENING = '<?xml version="1.0" encoding="UTF-8"?>\n'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(extract: Extract, file: TextIO, text: bool) -> None:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, attributes in _ATTRIBUTES.items():
        for name, kind in attributes.items():
            SubElement(
                root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind}
            )
    graph = SubElement(root, "graph", edgedefault="directed")
    edges = summarise_opinions(extract.db, OpinionQuery(evidence=1), {"subset": extract.subset})
    labels = {e.holder_id: e.holder for e in edges} | {e.target_id: e.target for e in edges}
    for node, label in sorted(labels.items()):
        kind = "topic" if node.startswith(TOPIC) else "person"
        _describe(
            SubElement(graph, "node", id=_token(node)), label=label, kind=kind, archive_id=node
        )
    for edge in edges:
        _describe(
            SubElement(graph, "edge", source=_token(edge.holder_id), target=_token(edge.target_id)),
            weight=edge.positive + edge.negative,
            positive=edge.positive,
            negative=edge.negative,
            stance=edge.stance,
            article=edge.evidence[0].article,
            **({"evidence": edge.evidence[0].sentence} if text else {}),
        )
    indent(root)
    file.write(_OPENING)
    ElementTree(root).write(file, encoding="unicode", xml_declaration=False)
    file.write("\n")


def is_exported_graph(file: TextIO) -> bool:
    """Gephi, yEd and NetworkX all write the keys in a way of their own."""
    start = file.read(2000)
    key = '  <key id="stance" for="edge" attr.name="stance" attr.type="string" />\n'
    return start.startswith(_OPENING) and key in start


def _token(node: str) -> str:
    """GraphML's ids are XML name tokens, so they hold no spaces and little punctuation."""
    escaped = re.sub("[^A-Za-z0-9: -]", lambda found: f".{ord(found[0]):x}.", node)
    return escaped.replace(" ", "_")


def _describe(element: Element, **attributes: object) -> None:
    for name, value in attributes.items():
        SubElement(element, "data", key=name).text = _xml(value)


def _xml(value: object) -> str:
    return _NOT_XML.sub(" ", str(value))
