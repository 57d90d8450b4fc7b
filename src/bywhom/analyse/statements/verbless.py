"""Quotations that stand without a speech verb. Their speaker is in the text around them."""

from dataclasses import replace

from bywhom.analyse.statements.findings import Finding, with_content
from bywhom.analyse.statements.lexicon import cue_class
from bywhom.analyse.statements.people import person_in_focus
from bywhom.analyse.statements.quotations import Quotation
from bywhom.analyse.statements.reading import Reading
from bywhom.analyse.statements.sources import source_span

_NEW_PARAGRAPH = 0.85  # how much less sure we are across a paragraph break


def add_verbless(reading: Reading, findings: list[Finding]) -> list[Finding]:
    """The findings, grown by the quotations that carry them on, and new ones for the others."""
    ledger = _Ledger(reading, findings)
    for parts in _speeches(reading):
        owners = [ledger.owner(part) for part in parts]
        owner = next((index for index in owners if index is not None), None)
        if owner is None and _stands_alone(reading, parts[0]):
            owner = ledger.place(parts)
        for part, own in zip(parts, owners, strict=True):
            if own is not None:
                owner = own
            elif owner is not None and ledger.owner(part) is None:
                ledger.extend(owner, part)
    return ledger.finish()


def _speeches(reading: Reading) -> list[list[Quotation]]:
    """Quotations, with the paragraphs of a long one together."""
    speeches: list[list[Quotation]] = []
    for quotation in reading.quotations:
        if quotation.continues and speeches:
            speeches[-1].append(quotation)
        else:
            speeches.append([quotation])
    return speeches


def _stands_alone(reading: Reading, quotation: Quotation) -> bool:
    """It is a sentence of its own, or follows a colon, and is no heading or title."""
    parse, tokens = reading.parse, quotation.tokens
    passage = reading.passage_at(tokens.start)
    introduced = tokens.start == passage.start or parse.words[tokens.start - 1] == ":"
    words = [parse.words[t] for t in quotation.inner if parse.words[t].isalpha()]
    long_words = [word for word in words[1:] if len(word) > 3]
    if not words or (len(long_words) > 1 and all(word[0].isupper() for word in long_words)):
        return False
    paragraph = parse.paragraphs[parse.paragraph_of[tokens.start]]
    if tokens == paragraph and len(words) < 8 and parse.words[tokens.start] == "'":
        return False  # a subheading
    punctuated = any(parse.words[t][-1] in ".?!…" for t in range(tokens.stop - 3, passage.stop))
    if introduced and passage.stop - tokens.stop <= 1:
        return punctuated or len(words) > 8
    # "We are done here," Holm harrumphed.
    return introduced and parse.words[quotation.inner[-1]] == "," and _is_clause(reading, quotation)


def _is_clause(reading: Reading, quotation: Quotation) -> bool:
    parse = reading.parse
    has_verb = any(parse.pos[t] in ("VERB", "AUX") for t in quotation.inner)
    return has_verb and not all(parse.words[t].istitle() for t in quotation.inner[:-1])


class _Ledger:
    """The findings so far, by the tokens and passages that they hold."""

    def __init__(self, reading: Reading, findings: list[Finding]) -> None:
        self.reading = reading
        self.findings: list[Finding] = []
        self.contents: list[list[range]] = []
        self.holder: dict[int, int] = {}
        self.in_passage: dict[int, list[int]] = {}
        for finding in sorted(findings, key=lambda finding: finding.start):
            self._add(finding)

    def finish(self) -> list[Finding]:
        return [
            finding
            if len(runs) == len(finding.content)
            else with_content(self.reading, finding, runs)
            for finding, runs in zip(self.findings, self.contents, strict=True)
        ]

    def owner(self, quotation: Quotation) -> int | None:
        return self.holder.get(quotation.inner[len(quotation.inner) // 2])

    def extend(self, index: int, quotation: Quotation) -> None:
        self._hold(index, quotation.tokens)

    def place(self, parts: list[Quotation]) -> int:
        """The finding that this speech belongs to, which may be a new one."""
        reading, first = self.reading, parts[0]
        own = reading.passage_of[first.tokens.start]
        after = reading.passage_of[parts[-1].tokens.start] + 1
        if len(reading.passages[own]) > len(first.tokens) + 1:
            return self._by_person(first, own, "named beside the quotation") or self._unsourced(
                first
            )
        if self._same_paragraph(own - 1, own):
            return self._within_paragraph(first, own)
        if self._same_paragraph(after - 1, after):
            if (index := self._speaking(after)) is not None and self.findings[index].quoted:
                return index
            if index := self._by_person(first, after, "acts just after the quotation", 0.8):
                return index
        return self._after_break(first, own)

    def _within_paragraph(self, quotation: Quotation, own: int) -> int:
        if (index := self._speaking(own - 1)) is not None:
            return index
        if index := self._by_person(quotation, own - 1, "acts just before the quotation"):
            return index
        if self._same_paragraph(own - 2, own) and (index := self._speaking(own - 2)) is not None:
            return self._by_same_source(quotation, index, 0.7)
        return self._unsourced(quotation)

    def _after_break(self, quotation: Quotation, own: int) -> int:
        if own == 0:
            return self._unsourced(quotation)
        index = self._speaking(own - 1)
        if index is None:
            basis = "acts in the paragraph before"
            found = self._by_person(quotation, own - 1, basis, _NEW_PARAGRAPH)
            return found or self._unsourced(quotation)
        # A quoted question is followed by someone else's answer.
        words = self.reading.parse.words
        if any("?" in words[run.stop - 2 : run.stop] for run in self.contents[index][-1:]):
            return self._unsourced(quotation)
        return self._by_same_source(quotation, index, _NEW_PARAGRAPH)

    def _same_paragraph(self, a: int, b: int) -> bool:
        passages, paragraph_of = self.reading.passages, self.reading.parse.paragraph_of
        exist = a >= 0 and b < len(passages)
        return exist and paragraph_of[passages[a].start] == paragraph_of[passages[b].start]

    def _speaking(self, passage: int) -> int | None:
        """The finding whose source has the floor when the passage ends."""
        reading = self.reading
        focus = person_in_focus(reading, reading.passages[passage])

        def claim(index: int) -> int:
            finding = self.findings[index]
            spoken = finding.verb is not None and cue_class(reading.parse, finding.verb) == "speech"
            in_focus = focus is not None and focus[0] in (finding.source or ())
            quoted = finding.kind == "direct" or len(self.contents[index]) > len(finding.content)
            if not (quoted or (finding.source and (in_focus or (spoken and not focus)))):
                return 1 if finding.source and spoken and finding.quoted else 0
            return 1 + 2 * quoted + 2 * in_focus + spoken

        best = max(reversed(self.in_passage.get(passage, [])), key=claim, default=None)
        return best if best is not None and claim(best) else None

    def _by_person(
        self, quotation: Quotation, passage: int, basis: str, trust: float = 1
    ) -> int | None:
        focus = person_in_focus(self.reading, self.reading.passages[passage])
        if focus is None:
            return None
        head, chance = focus
        source = source_span(self.reading, head, quotation.tokens.start)
        finding = Finding((), "direct", source, head=head, basis=basis, is_source=chance * trust)
        return self._add(with_content(self.reading, finding, [quotation.tokens]))

    def _by_same_source(self, quotation: Quotation, index: int, trust: float) -> int:
        earlier = self.findings[index]
        finding = replace(
            earlier,
            cue=None,
            verb=None,
            basis="goes on from the statement before",
            is_statement=1.0,
            is_source=earlier.is_source * trust,
        )
        return self._add(with_content(self.reading, finding, [quotation.tokens]))

    def _unsourced(self, quotation: Quotation) -> int:
        finding = Finding((), "direct", basis="no source given")
        return self._add(with_content(self.reading, finding, [quotation.tokens]))

    def _add(self, finding: Finding) -> int:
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
