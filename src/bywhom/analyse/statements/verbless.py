"""Quotations that stand without a speech verb. Their speaker is in the text around them."""

from dataclasses import replace

from bywhom.analyse.statements.doubts import is_title_case
from bywhom.analyse.statements.findings import Finding, with_content
from bywhom.analyse.statements.ledger import Ledger
from bywhom.analyse.statements.lexicon import cue_class
from bywhom.analyse.statements.people import person_in_focus, signature
from bywhom.analyse.statements.reading import DASHES, LONGEST_TAG, Reading
from bywhom.analyse.statements.sources import source_span
from bywhom.analyse.statements.unsaid import is_unsaid
from bywhom.language.quotations import Quotation

# How much less sure the speaker is across a paragraph break, or with other text in between.
_NEW_PARAGRAPH = 0.85
_INTERRUPTED = 0.75


def add_verbless(reading: Reading, findings: list[Finding]) -> list[Finding]:
    """The findings, grown by the quotations that carry them on, and new ones for the others."""
    ledger = Ledger(reading, findings)
    placer = _Placer(ledger)
    for parts in _speeches(reading):
        owners = [ledger.owner(part) for part in parts]
        owner = next((index for index in owners if index is not None), None)
        if owner is None and _stands_alone(reading, parts[0]):
            owner = placer.place(parts)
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
    if not words or is_title_case(reading, tokens):
        return False
    alone = tokens == parse.paragraphs[parse.paragraph_of[tokens.start]]
    if alone and len(words) < 8 and (parse.words[tokens.start] == "'" or words[-1].isupper()):
        return False  # a subheading
    punctuated = any(parse.words[t][-1] in ".?!…" for t in range(tokens[-3:].start, passage.stop))
    if introduced and passage.stop - tokens.stop <= 1:
        return punctuated or len(words) > 8
    if introduced and parse.words[tokens.stop] in DASHES and passage.stop - tokens.stop < 15:
        return True  # "We are done here." — Ida Holm
    # "We are done here," Holm harrumphed.
    return introduced and parse.words[quotation.inner[-1]] == "," and _is_clause(reading, quotation)


def _is_clause(reading: Reading, quotation: Quotation) -> bool:
    return any(reading.parse.pos[token] in ("VERB", "AUX") for token in quotation.inner)


class _Placer:
    """Finds a lone quotation's speaker in the passages around it, which are given by number."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.reading = ledger.reading
        self.findings = ledger.findings

    def place(self, parts: list[Quotation]) -> int:
        """The finding that this speech belongs to, which may be a new one."""
        found = self._speaker(parts[0].tokens, parts[-1].tokens)
        if isinstance(found, int):
            return found
        finding = found or Finding((), "direct")
        return self.ledger.add(with_content(self.reading, finding, [parts[0].tokens]))

    def _speaker(self, first: range, last: range) -> int | Finding | None:
        """The index of the finding that the speech carries on, or a source of its own."""
        reading = self.reading
        own, after = reading.passage_of[first.start], reading.passage_of[last.start] + 1
        passage = reading.passages[own]
        if first.start > passage.start or 1 < passage.stop - first.stop <= LONGEST_TAG:
            return self._person_in(own, first, "named beside the quotation")
        if self._same_paragraph(own - 1, own):
            return self._from_paragraph(own, first)
        if passage.stop - first.stop > 1:
            return self._person_in(own, first, "named beside the quotation", _INTERRUPTED)
        if first != last and signature(reading, last) is not None:
            return None  # a pull quote, which has nothing to do with the text around it
        if (
            after < len(reading.passages)
            and signature(reading, reading.passages[after]) is not None
        ):
            return self._signed(reading.passages[after])
        found = self._from_after(after, first)
        return self._from_paragraph_before(own, first) if found is None else found

    def _signed(self, line: range) -> Finding | None:
        """Without a dash, the name may as well be the heading of what follows."""
        if self.reading.parse.words[line.start][0] not in DASHES:
            return None
        source, head = self.reading.trim(line), signature(self.reading, line)
        basis = "named under the quotation"
        return Finding((), "direct", source, head=head, basis=basis, likelihood=_NEW_PARAGRAPH)

    def _from_paragraph(self, own: int, tokens: range) -> int | Finding | None:
        if (index := self._speaking(own - 1)) is not None:
            return index if self._can_grow(index) else self._same_source(index, _NEW_PARAGRAPH)
        if person := self._person_in(own - 1, tokens, "acts just before the quotation"):
            return person
        if self._same_paragraph(own - 2, own) and (index := self._speaking(own - 2)) is not None:
            return self._same_source(index, _INTERRUPTED)
        return None

    def _from_after(self, after: int, tokens: range) -> int | Finding | None:
        if not self._same_paragraph(after - 1, after):
            return None
        if (index := self._speaking(after)) is not None and self.findings[index].kind == "direct":
            return index
        return self._person_in(after, tokens, "acts just after the quotation", _INTERRUPTED)

    def _from_paragraph_before(self, own: int, tokens: range) -> Finding | None:
        if own == 0:
            return None
        if (index := self._speaking(own - 1)) is None:
            return self._person_in(own - 1, tokens, "acts in the paragraph before", _NEW_PARAGRAPH)
        # A quoted question is followed by someone else's answer.
        stop = self.reading.passages[own - 1].stop
        if "?" in self.reading.parse.words[stop - 2 : stop] or self._asks(self.findings[index]):
            return None
        return self._same_source(index, _NEW_PARAGRAPH)

    def _can_grow(self, index: int) -> bool:
        """A quotation after "she declined to comment" or "she hopes" is a statement of its own."""
        finding = self.findings[index]
        if finding.verb is None:
            return True
        spoken = finding.quoted or self._is_spoken(finding)
        return bool(spoken) and not is_unsaid(self.reading, finding.verb)

    def _asks(self, finding: Finding) -> bool:
        return finding.verb is not None and self.reading.parse.lemmas[finding.verb] == "ask"

    def _same_paragraph(self, a: int, b: int) -> bool:
        passages, paragraph_of = self.reading.passages, self.reading.parse.paragraph_of
        exist = a >= 0 and b < len(passages)
        return exist and paragraph_of[passages[a].start] == paragraph_of[passages[b].start]

    def _speaking(self, passage: int) -> int | None:
        """The finding whose source has the floor when the passage ends."""
        focus = person_in_focus(self.reading, self.reading.passages[passage])
        claims = {
            index: self._claim(index, focus[0] if focus else None)
            for index in reversed(self.ledger.in_passage.get(passage, []))
        }
        return max(filter(claims.get, claims), key=claims.__getitem__, default=None)

    def _claim(self, index: int, focus: int | None) -> int:
        """Being quoted counts most, with being the one whom the passage is about. 0 is no claim."""
        finding = self.findings[index]
        direct = finding.kind == "direct" or self.ledger.has_grown(index)
        in_focus = focus in (finding.source or ())
        spoken = bool(finding.source) and self._is_spoken(finding)
        # "Holm shrugged when Reed said that it was late" leaves the floor to Holm.
        if spoken and not (direct or in_focus or finding.quoted or focus is None):
            return 0
        return 2 * direct + 2 * in_focus + spoken

    def _is_spoken(self, finding: Finding) -> bool:
        return finding.verb is not None and cue_class(self.reading.parse, finding.verb) == "speech"

    def _person_in(
        self, passage: int, tokens: range, basis: str, trust: float = 1
    ) -> Finding | None:
        focus = person_in_focus(self.reading, self.reading.passages[passage])
        if focus is None:
            return None
        head, chance = focus
        source = source_span(self.reading, head, tokens.start)
        return Finding((), "direct", source, head=head, basis=basis, likelihood=chance * trust)

    def _same_source(self, index: int, trust: float) -> Finding:
        earlier = self.findings[index]
        basis = "goes on from the statement before"
        chance = trust * earlier.is_source * (earlier.likelihood if earlier.cue is None else 1)
        return replace(earlier, cue=None, verb=None, basis=basis, likelihood=chance)
