"""Turning labelled statements into rows of features with the answers beside them."""

from collections.abc import Iterator

from bywhom.analyse.statements.contents import content_candidates, content_features
from bywhom.analyse.statements.cues import cue_candidates, cue_features
from bywhom.analyse.statements.document import Document, overlap
from bywhom.analyse.statements.proposals import Proposal
from bywhom.analyse.statements.sources import source_candidates, source_features, source_span
from bywhom.analyse.token_records import Attribution
from bywhom.language.parsing import parse_text
from bywhom.learn.scorer import Features
from bywhom.training.corpora.labelled import Labelled
from bywhom.training.statements.answers import Answer, read_answers

Example = tuple[Features, float]


class Lesson:
    """One labelled article."""

    def __init__(self, document: Labelled) -> None:
        parse = parse_text(document.text)
        self.doc = Document(parse)
        self.answers = read_answers(parse, document)

    def cue_examples(self) -> Iterator[Example]:
        cues = {answer.cue for answer in self.answers}
        for token in cue_candidates(self.doc):
            yield cue_features(self.doc, token), token in cues

    def source_examples(self) -> Iterator[Example]:
        for answer in self.answers:
            candidates = source_candidates(self.doc, answer.cue)
            if (head := self._source_head(answer, candidates)) is not None:
                rows = source_features(self.doc, answer.cue, candidates)
                yield from zip(rows, (token == head for token in candidates), strict=True)

    def content_examples(self) -> Iterator[Example]:
        """A candidate's answer is how well it fits the true content on its side of the cue."""
        doc = self.doc
        for answer in self.answers:
            cue, passage = answer.cue, doc.passage_at(answer.cue)
            head = self._source_head(answer, source_candidates(doc, cue))
            source = None if head is None or head == cue else source_span(doc, head, cue)
            candidates = content_candidates(doc, cue, source)
            rows = content_features(doc, cue, source, candidates)
            for row, run in zip(rows, candidates, strict=True):
                after = run.start > cue
                side = range(cue + 1, passage.stop) if after else range(passage.start, cue)
                shared = sum(overlap(run, part) for part in answer.content)
                wanted = sum(overlap(side, part) for part in answer.content)
                yield row, (shared / (len(run) + wanted - shared)) ** 2

    def judge_examples(self, proposals: list[Proposal]) -> Iterator[Example]:
        """A proposal is right if it has a statement's source and most of its content."""
        for said, features in proposals:
            yield features, max(self._credit(said, answer) for answer in self.answers)

    def _credit(self, said: Attribution, answer: Answer) -> float:
        shared = sum(overlap(a, b) for a in said.content for b in answer.content)
        ours, theirs = said.source or range(0), answer.source or range(0)
        if not shared or not (overlap(ours, theirs) or ours == theirs):
            return 0
        passage = self.doc.passage_at(said.start)
        wanted = sum(overlap(passage, part) for part in answer.content)
        return 1 if 2 * shared > sum(map(len, said.content)) + wanted - shared else 0.5

    def _source_head(self, answer: Answer, candidates: list[int]) -> int | None:
        """The candidate that stands for the labelled source, if one does."""
        if not answer.source:
            return answer.cue
        root = self.doc.parse.root(answer.source)
        inside = [token for token in candidates[1:] if token in answer.source]
        return root if root in inside else min(inside, default=None)
