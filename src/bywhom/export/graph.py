"""The opinion graph as GraphML: holders and targets are nodes, and each edge is a summary."""

import re
from sqlite3 import Connection
from typing import TextIO
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from bywhom.results import TOPIC
from bywhom.store.opinions import OpinionQuery, summarise_opinions

_ATTRIBUTES = {
    "node": {"label": "string", "kind": "string"},
    "edge": {
        "weight": "double",
        "positive": "int",
        "negative": "int",
        "stance": "string",
        "evidence": "string",
        "article": "string",
    },
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(db: Connection, file: TextIO, text: bool) -> None:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, attributes in _ATTRIBUTES.items():
        for name, kind in attributes.items():
            SubElement(
                root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind}
            )
    graph = SubElement(root, "graph", edgedefault="directed")
    edges = summarise_opinions(db, OpinionQuery(evidence=1), {})
    labels = {e.holder_id: e.holder for e in edges} | {e.target_id: e.target for e in edges}
    for node, label in sorted(labels.items()):
        kind = "topic" if node.startswith(TOPIC) else "person"
        _describe(SubElement(graph, "node", id=_xml(node)), label=label, kind=kind)
    for edge in edges:
        _describe(
            SubElement(graph, "edge", source=_xml(edge.holder_id), target=_xml(edge.target_id)),
            weight=edge.positive + edge.negative,
            positive=edge.positive,
            negative=edge.negative,
            stance=edge.stance,
            article=edge.evidence[0].article,
            **({"evidence": edge.evidence[0].sentence} if text else {}),
        )
    indent(root)
    file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    ElementTree(root).write(file, encoding="unicode", xml_declaration=False)
    file.write("\n")


def _describe(element: Element, **attributes: object) -> None:
    for name, value in attributes.items():
        SubElement(element, "data", key=name).text = _xml(value)


def _xml(value: object) -> str:
    return _NOT_XML.sub(" ", str(value))
