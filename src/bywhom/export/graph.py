"""The opinion graph as GraphML: holders and targets are nodes, and each edge is a summary."""

import re
from typing import TextIO

from bywhom.results import TOPIC
from bywhom.store.extracts import Extract
from bywhom.store.opinions import OpinionQuery, summarise_opinions

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_MARK = "<!-- Exported by bywhom -->\n"  # Gephi, yEd and NetworkX drop it when they save
_EARLIER_MARK = '  <key id="stance" for="edge" attr.name="stance" attr.type="string" />\n'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graph(extract: Extract, file: TextIO, text: bool) -> None:
    from networkx import DiGraph, generate_graphml  # slow to import, and no other export needs it

    graph = DiGraph()
    edges = summarise_opinions(extract.db, OpinionQuery(evidence=1), {"subset": extract.subset})
    labels = {e.holder_id: e.holder for e in edges} | {e.target_id: e.target for e in edges}
    for node, label in sorted(labels.items()):
        kind = "topic" if node.startswith(TOPIC) else "person"
        graph.add_node(_token(node), label=_xml(label), kind=kind, archive_id=_xml(node))
    for edge in edges:
        graph.add_edge(
            _token(edge.holder_id),
            _token(edge.target_id),
            weight=float(edge.positive + edge.negative),
            positive=edge.positive,
            negative=edge.negative,
            stance=edge.stance,
            article=_xml(edge.evidence[0].article),
            **({"evidence": _xml(edge.evidence[0].sentence)} if text else {}),
        )
    file.write(_DECLARATION + _MARK)
    file.writelines(f"{line}\n" for line in generate_graphml(graph, named_key_ids=True))


def is_exported_graph(file: TextIO) -> bool:
    start = file.read(2000)
    return start.startswith(_DECLARATION) and (_MARK in start or _EARLIER_MARK in start)


def _token(node: str) -> str:
    """GraphML's ids are XML name tokens, so they hold no spaces and little punctuation."""
    escaped = re.sub("[^A-Za-z0-9: -]", lambda found: f".{ord(found[0]):x}.", node)
    return escaped.replace(" ", "_")


def _xml(text: str) -> str:
    return _NOT_XML.sub(" ", text)
