"""Findings whose content is still growing."""

from bywhom.analyse.statements.findings import Finding, with_content
from bywhom.analyse.statements.reading import Reading
from bywhom.language.quotations import Quotation


class Ledger:
    """The findings so far, by the tokens and passages that they hold."""

    def __init__(self, reading: Reading, findings: list[Finding]) -> None:
        self.reading = reading
        self.findings: list[Finding] = []
        self.contents: list[list[range]] = []
        self.holder: dict[int, int] = {}
        self.in_passage: dict[int, list[int]] = {}
        for finding in sorted(findings, key=lambda finding: finding.start):
            self.add(finding)

    def finish(self) -> list[Finding]:
        return [
            with_content(self.reading, finding, self.contents[i]) if self.has_grown(i) else finding
            for i, finding in enumerate(self.findings)
        ]

    def owner(self, quotation: Quotation) -> int | None:
        return self.holder.get(quotation.inner[len(quotation.inner) // 2])

    def has_grown(self, index: int) -> bool:
        return len(self.contents[index]) > len(self.findings[index].content)

    def extend(self, index: int, quotation: Quotation) -> None:
        self._hold(index, quotation.tokens)

    def add(self, finding: Finding) -> int:
        index = len(self.findings)
        self.findings.append(finding)
        self.contents.append([])
        for run in finding.content:
            self._hold(index, run)
        return index

    def _hold(self, index: int, run: range) -> None:
        self.contents[index].append(run)
        self.holder.update(dict.fromkeys(run, index))
        self.in_passage.setdefault(self.reading.passage_of[run[-1]], []).append(index)
