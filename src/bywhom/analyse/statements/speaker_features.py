"""Who might have made each statement, and the evidence for and against each of them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import nan
from statistics import fmean

from bywhom.analyse.mentions import pronoun_class
from bywhom.analyse.statements.cue_classes import cue_class
from bywhom.analyse.statements.document import SUBJECTS, Document
from bywhom.analyse.statements.findings import Finding
from bywhom.analyse.token_records import Resolution
from bywhom.language import census
from bywhom.language.names import DEGREES, GENDERS, bare, parse_name
from bywhom.language.wordlists import word_set

Evidence = dict[str, float]
Shares = Mapping[int, float]  # by chain

_NEAREST = 30  # names looked at on either side
_MOST_BEFORE, _MOST_AFTER = 4, 2
_LEAST_POINTED = 0.02
_PLAIN = 0.9
_INDEFINITE = frozenset({"a", "an", "one", "another", "some"})


class Candidates:
    """People are given by their chains. Training and prediction both come through `evidence`."""

    def __init__(self, doc: Document, findings: Sequence[Finding], resolution: Resolution):
        self.doc, self.parse = doc, doc.parse
        self.findings, self.resolution = findings, resolution
        self.named_at = {
            token: chain
            for phrase, chain in zip(resolution.phrases, resolution.chain_of, strict=True)
            if phrase.form == "name" and resolution.chains[chain].name
            for token in phrase.tokens
            if token in doc.person_at
        }
        self._names = sorted(self.named_at)
        self._uses = Counter(resolution.chain_of)

    def source_phrase(self, finding: Finding) -> int | None:
        if (head := finding.head) is None:
            return None
        is_letters = bare(self.parse.words[head]) in DEGREES and head - 1 in self.named_at
        return self.resolution.phrase_of.get(head - is_letters)  # the "KC" of "Ida Holm KC"

    def is_settled(self, finding: Finding) -> bool:
        """Labels of voices have too few of these, so the source's chain alone says who it is."""
        at = self.source_phrase(finding)
        is_plain = at is not None and self.resolution.phrases[at].form != "nominal"
        is_thought = finding.kind in ("belief", "intention")
        return finding.parent is not None or (is_plain and (finding.is_exact or is_thought))

    def plain_chance(self, finding: Finding) -> float:
        """That "Holm said" means Holm, by the wording alone. The trees learned from whole articles,
        and can be timid about a sentence that stands by itself."""
        at = self.source_phrase(finding)
        if at is None or finding.verb is None or finding.head not in self.named_at:
            return 0.0
        is_subject = self.parse.deps[self.resolution.phrases[at].head] == "nsubj"
        is_spoken = cue_class(self.parse, finding.verb) in ("speech", "remark")
        return (
            (is_subject and is_spoken) * _PLAIN * finding.likelihood * self.resolution.certainty[at]
        )

    def is_nobodys(self, finding: Finding) -> bool:
        """What "Holm and Okafor" or "analysts" say is not one person's, nor is a column's "I"."""
        parse, source = self.parse, finding.source or ()
        joined = (t for t in source if t == finding.head or parse.deps[t] == "conj")
        word = "" if finding.head is None else parse.words[finding.head]
        is_plural = word.islower() and parse.tags[finding.head or 0] == "NNS"
        is_no_one = pronoun_class(word) in ("i", "we", "you", "they")
        return is_plural or is_no_one or len(self._named_in(joined)) > 1

    def evidence(self) -> Iterator[tuple[int, dict[int, Evidence]]]:
        """The index and the people of each statement that is not settled."""
        outer = [i for i, finding in enumerate(self.findings) if not self.is_settled(finding)]
        guesses = [{}, *(self._guess(self.findings[index]) for index in outer), {}]
        spoke: dict[int, float] = defaultdict(float)
        floor: Shares = {}  # of the last statement that seems to be a named person's
        for place, index in enumerate(outer, 1):
            finding, before, after = self.findings[index], guesses[place - 1], guesses[place + 1]
            last = self.findings[outer[place - 2]] if place > 1 else None
            shared = self._of_statement(finding) | self._of_neighbour(finding, last)
            pointed = {name: self._pointed(tokens) for name, tokens in self._parts(finding).items()}
            shares = pointed | {
                "guess": guesses[place],
                "before": before,
                "after": after,
                "floor": floor,
            }
            likely = (
                c for own in shares.values() for c, share in own.items() if share > _LEAST_POINTED
            )
            near = self._near(finding)
            yield (
                index,
                {
                    chain: shared
                    | {f"share_{name}": own.get(chain, 0) for name, own in shares.items()}
                    | {f"rival_{name}": _rivals(own, chain) for name, own in shares.items()}
                    | near.get(chain, _FAR)
                    | self._of_person(finding, chain)
                    | {
                        "spoke": spoke[chain],
                        "takes_the_floor": shared["by_pronoun"] and floor.get(chain, 0) < 0.5,
                    }
                    for chain in dict.fromkeys([*likely, *near])
                },
            )
            if finding.cue is None and not guesses[place]:
                guesses[place] = before
            if sum(guesses[place].values()) > 0.5:
                floor = guesses[place]
            for chain, share in guesses[place].items():
                spoke[chain] += share

    def _parts(self, finding: Finding) -> dict[str, list[int]]:
        return {
            "content": [token for run in finding.content for token in run],
            "source": [] if finding.head is None else [finding.head],
            "cue": list(finding.cue or ()),
        }

    def _pointed(self, tokens: list[int]) -> Shares:
        shares: dict[int, float] = defaultdict(float)
        for token, chance in self.doc.encoding.pointed("speaker", tokens).items():
            if token in self.named_at:
                shares[self.named_at[token]] += chance
        return shares

    def _guess(self, finding: Finding) -> Shares:
        """What coreference alone makes of the source."""
        if (phrase := self.source_phrase(finding)) is None:
            return {}
        chain = self.resolution.chain_of[phrase]
        is_named = self.resolution.chains[chain].name
        return {chain: self.resolution.certainty[phrase]} if is_named else {}

    def _near(self, finding: Finding) -> dict[int, Evidence]:
        """The people named last before the source or the content, and first after it."""
        parse = self.parse
        at = finding.start if finding.head is None or finding.cue is None else finding.head
        place = bisect_left(self._names, at + 1)
        found: dict[int, Evidence] = {}
        for side, most, tokens in (
            ("back", _MOST_BEFORE, self._names[max(place - _NEAREST, 0) : place][::-1]),
            ("ahead", _MOST_AFTER, self._names[place : place + _NEAREST]),
        ):
            nearest: dict[int, int] = {}
            for token in tokens:
                if not self.doc.depths[token]:
                    nearest.setdefault(self.named_at[token], token)
            for rank, (chain, token) in enumerate(list(nearest.items())[:most]):
                name = self.doc.person_at.get(token, range(token, token + 1))
                found[chain] = found.get(chain, _FAR) | {
                    f"rank_{side}": rank,
                    f"passages_{side}": abs(self.doc.passage_of[at] - self.doc.passage_of[token]),
                    f"paragraphs_{side}": abs(parse.paragraph_of[at] - parse.paragraph_of[token]),
                    f"subject_{side}": parse.deps[parse.root(name)] in SUBJECTS,
                    f"length_{side}": len(name),
                    f"line_{side}": len(parse.paragraphs[parse.paragraph_of[token]]) - len(name),
                }
        return found

    def _of_statement(self, finding: Finding) -> Evidence:
        doc, parse, head = self.doc, self.parse, finding.head
        at = self.source_phrase(finding)
        phrase = None if at is None else self.resolution.phrases[at]
        form, word = phrase and phrase.form, "" if head is None else parse.words[head]
        content = self._parts(finding)["content"]
        cue = "" if finding.verb is None else cue_class(parse, finding.verb)
        return {
            "usual": finding.cue is not None,
            "all_steps": finding.likelihood,
            "is_source": finding.is_source,
            "has_source": head is not None,
            "has_quotation": bool(finding.quoted),
            "is_speech": finding.kind not in ("belief", "intention"),
            "speech_cue": cue == "speech",
            "known_cue": bool(cue),
            "words": len(content),
            "voiced": fmean(doc.marks.voiced[token] for token in content),
            "nobody_in_sight": doc.encoding.pointed("speaker", content).get(-1, 0),
            "by_name": form == "name",
            "by_pronoun": form == "pronoun",
            "by_he_or_she": pronoun_class(word) in GENDERS,
            "by_description": form == "nominal",
            "personhood": phrase.personhood if phrase else nan,
            "by_utterance": head is not None and parse.lemmas[head] in word_set("utterances"),
            "plural": head is not None and parse.tags[head] in ("NNS", "NNPS"),
            "indefinite": bool(phrase and parse.lower[phrase.tokens.start] in _INDEFINITE),
            "joined": head is not None and doc.child(head, "cc") in (finding.source or ()),
            "named_in_source": len(self._named_in(finding.source or ())),
            "passage": min(doc.passage_of[finding.start], 10),
        }

    def _of_neighbour(self, finding: Finding, last: Finding | None) -> Evidence:
        passage_of, end = self.doc.passage_of, last and last.content[-1].stop
        return {
            "since_last": passage_of[finding.start] - passage_of[end - 1] if end else nan,
            "last_quoted": bool(last.quoted) if last else nan,
            "last_asks": "?" in self.parse.words[end - 2 : end] if end else nan,
        }

    def _of_person(self, finding: Finding, chain: int) -> Evidence:
        parse, person = self.parse, self.resolution.chains[chain]
        word = "" if finding.head is None else parse.lemmas[finding.head].lower()
        pronoun = None if finding.head is None else pronoun_class(parse.words[finding.head])
        male = census.male_share(next(iter(parse_name(person.label).words), ""))
        male = float(person.pronoun == "he") if person.pronoun else male
        own = [token for token in finding.source or () if self.named_at.get(token) == chain]
        return {
            "chain": self._guess(finding).get(chain, 0),
            "heads_source": finding.head in own,
            "beside_source": any(parse.deps[token] in ("appos", "conj") for token in own),
            "in_source": bool(own),
            # People seldom speak of themselves by name: "Holm was wrong," she said.
            "names_itself": any(chain in self._named_in(run) for run in finding.content),
            "described_so": any(description.head == word for description in person.descriptions),
            "descriptions": len(person.descriptions),
            "agrees": abs((pronoun == "she") - male)
            if pronoun in GENDERS and male is not None
            else nan,
            "mentions": min(self._uses[chain], 12),
            "share_of_mentions": self._uses[chain] / self._most_uses,
        }

    def _named_in(self, tokens: Iterable[int]) -> set[int]:
        return {self.named_at[token] for token in tokens if token in self.named_at}

    @cached_property
    def _most_uses(self) -> int:
        return max(self._uses[chain] for chain in self.named_at.values())


_FAR = {
    f"{name}_{side}": nan
    for side in ("back", "ahead")
    for name in ("rank", "passages", "paragraphs", "subject", "length", "line")
}


def _rivals(shares: Shares, chain: int) -> float:
    return sum(shares.values()) - shares.get(chain, 0)
