"""Who might have made each statement, and the evidence for and against each of them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import nan
from statistics import fmean

from bywhom.analyse.mentions import SUBJECTS, pronoun_class
from bywhom.analyse.statements.cue_classes import cue_class
from bywhom.analyse.statements.document import Document
from bywhom.analyse.token_records import Attribution, Resolution
from bywhom.language import census
from bywhom.language.names import DEGREES, GENDERS, bare, parse_name
from bywhom.language.wordlists import word_set

Evidence = dict[str, float]
Shares = Mapping[int, float]  # by chain

_NEAREST = 30  # names looked at on either side
_MOST_BEFORE, _MOST_AFTER = 4, 2
_LEAST_SHARE = 0.02
_INDEFINITE = frozenset({"a", "an", "one", "another", "some"})


class Candidates:
    """People are given by their chains. Training and prediction both come through `evidence`."""

    def __init__(self, doc: Document, attributions: Sequence[Attribution], resolution: Resolution):
        self.doc, self.parse = doc, doc.parse
        self.attributions, self.resolution = attributions, resolution
        self.named_at = {
            token: chain
            for phrase, chain in zip(resolution.phrases, resolution.chain_of, strict=True)
            if phrase.form == "name" and resolution.chains[chain].name
            for token in phrase.tokens
            if token in doc.person_at
        }
        self._names = sorted(self.named_at)
        self._uses = Counter(resolution.chain_of)
        self._most_uses = max((self._uses[chain] for chain in self.named_at.values()), default=1)

    def source_phrase(self, said: Attribution) -> int | None:
        if (head := said.source_head) is None:
            return None
        is_letters = bare(self.parse.words[head]) in DEGREES and head - 1 in self.named_at
        return self.resolution.phrase_of.get(head - is_letters)  # the "KC" of "Ida Holm KC"

    def is_settled(self, said: Attribution) -> bool:
        """Labels of voices have too few of these, so the source's chain alone says who it is."""
        at = self.source_phrase(said)
        is_plain = at is not None and self.resolution.phrases[at].form != "nominal"
        is_thought = said.kind in ("belief", "intention")
        return said.parent is not None or (is_plain and (said.is_exact or is_thought))

    def evidence(self) -> Iterator[tuple[int, dict[int, Evidence]]]:
        """The index and the people of each statement that is not settled."""
        outer = [(i, said) for i, said in enumerate(self.attributions) if not self.is_settled(said)]
        guesses = [self._guess(said) for _, said in outer]
        spoke: dict[int, float] = defaultdict(float)
        before: Shares = {}
        floor: Shares = {}  # of the last statement that seems to be a named person's
        last = None
        for (index, said), (guess, after) in zip(outer, pairwise([*guesses, {}]), strict=True):
            shares = {"guess": guess, "before": before, "after": after, "floor": floor}
            yield index, self._people(said, last, shares, spoke)
            last, before = said, guess or (before if said.cue is None else {})
            if sum(before.values()) > 0.5:
                floor = before
            for chain, share in before.items():
                spoke[chain] += share

    def _people(
        self, said: Attribution, last: Attribution | None, shares: dict[str, Shares], spoke: Shares
    ) -> dict[int, Evidence]:
        content, head = [token for run in said.content for token in run], said.source_head
        pointed = {
            part: self.doc.encoding.pointed("speaker", tokens)
            for part, tokens in (
                ("content", content),
                ("source", range(0) if head is None else range(head, head + 1)),
                ("cue", said.cue or range(0)),
            )
        }
        shares = {part: self._by_chain(chances) for part, chances in pointed.items()} | shares
        likely = (c for own in shares.values() for c, share in own.items() if share > _LEAST_SHARE)
        shared = self._of_statement(said, content) | self._of_neighbour(said, last)
        shared["nobody_in_sight"] = pointed["content"].get(-1, 0)
        near, spoken_of = self._near(said), self.named_in(content)
        people = {
            chain: {
                **shared,
                **near.get(chain, _FAR),
                **self._of_person(said, chain),
                "chain": shares["guess"].get(chain, 0),
                # People seldom speak of themselves by name: "Holm was wrong," she said.
                "names_itself": chain in spoken_of,
                "spoke": spoke.get(chain, 0),
                "takes_the_floor": shared["by_pronoun"] and shares["floor"].get(chain, 0) < 0.5,
            }
            for chain in dict.fromkeys([*likely, *near])
        }
        for name, own in shares.items():
            share, rivals, total = f"share_{name}", f"rival_{name}", sum(own.values())
            for chain, evidence in people.items():
                evidence[share], evidence[rivals] = own.get(chain, 0), total - own.get(chain, 0)
        return people

    def _by_chain(self, chances: Mapping[int, float]) -> Shares:
        shares: dict[int, float] = defaultdict(float)
        for token, chance in chances.items():
            if token in self.named_at:
                shares[self.named_at[token]] += chance
        return shares

    def _guess(self, said: Attribution) -> Shares:
        """What coreference alone makes of the source."""
        if (phrase := self.source_phrase(said)) is None:
            return {}
        chain = self.resolution.chain_of[phrase]
        is_named = self.resolution.chains[chain].name
        return {chain: self.resolution.certainty[phrase]} if is_named else {}

    def _near(self, said: Attribution) -> dict[int, Evidence]:
        """The people named last before the source or the content, and first after it."""
        parse = self.parse
        at = said.start if said.source_head is None or said.cue is None else said.source_head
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
                name = self.doc.person_at[token]
                found[chain] = found.get(chain, _FAR) | {
                    f"rank_{side}": rank,
                    f"passages_{side}": abs(self.doc.passage_of[at] - self.doc.passage_of[token]),
                    f"paragraphs_{side}": abs(parse.paragraph_of[at] - parse.paragraph_of[token]),
                    f"subject_{side}": parse.deps[parse.root(name)] in SUBJECTS,
                    f"length_{side}": len(name),
                    f"line_{side}": len(parse.paragraphs[parse.paragraph_of[token]]) - len(name),
                }
        return found

    def _of_statement(self, said: Attribution, content: list[int]) -> Evidence:
        doc, parse, head = self.doc, self.parse, said.source_head
        at = self.source_phrase(said)
        phrase = None if at is None else self.resolution.phrases[at]
        form, word = phrase and phrase.form, "" if head is None else parse.words[head]
        cue = "" if said.cue_head is None else cue_class(parse, said.cue_head)
        return {
            "usual": said.cue is not None,
            "all_steps": said.likelihood,
            "is_source": said.source_chance,
            "has_source": head is not None,
            "has_quotation": bool(said.quoted),
            "is_speech": said.kind not in ("belief", "intention"),
            "speech_cue": cue == "speech",
            "known_cue": bool(cue),
            "words": len(content),
            "voiced": fmean([doc.marks.voiced[token] for token in content]),
            "by_name": form == "name",
            "by_pronoun": form == "pronoun",
            "by_he_or_she": pronoun_class(word) in GENDERS,
            "by_description": form == "nominal",
            "personhood": phrase.personhood if phrase else nan,
            "by_utterance": head is not None and parse.lemmas[head] in word_set("utterances"),
            "plural": head is not None and parse.tags[head] in ("NNS", "NNPS"),
            "indefinite": bool(phrase and parse.lower[phrase.tokens.start] in _INDEFINITE),
            "joined": head is not None and doc.child(head, "cc") in (said.source or ()),
            "named_in_source": len(self.named_in(said.source or ())),
            "passage": min(doc.passage_of[said.start], 10),
        }

    def _of_neighbour(self, said: Attribution, last: Attribution | None) -> Evidence:
        passage_of, end = self.doc.passage_of, last and last.content[-1].stop
        return {
            "since_last": passage_of[said.start] - passage_of[end - 1] if end else nan,
            "last_quoted": bool(last.quoted) if last else nan,
            "last_asks": "?" in self.parse.words[end - 2 : end] if end else nan,
        }

    def _of_person(self, said: Attribution, chain: int) -> Evidence:
        parse, person = self.parse, self.resolution.chains[chain]
        word = "" if said.source_head is None else parse.lemmas[said.source_head].lower()
        pronoun = None if said.source_head is None else pronoun_class(parse.words[said.source_head])
        male = census.male_share(next(iter(parse_name(person.label).words), ""))
        male = float(person.pronoun == "he") if person.pronoun else male
        own = [token for token in said.source or () if self.named_at.get(token) == chain]
        return {
            "heads_source": said.source_head in own,
            "beside_source": any(parse.deps[token] in ("appos", "conj") for token in own),
            "in_source": bool(own),
            "described_so": any(description.head == word for description in person.descriptions),
            "descriptions": len(person.descriptions),
            "agrees": abs((pronoun == "she") - male)
            if pronoun in GENDERS and male is not None
            else nan,
            "mentions": min(self._uses[chain], 12),
            "share_of_mentions": self._uses[chain] / self._most_uses,
        }

    def named_in(self, tokens: Iterable[int]) -> set[int]:
        return {self.named_at[token] for token in tokens if token in self.named_at}


_FAR = {
    f"{name}_{side}": nan
    for side in ("back", "ahead")
    for name in ("rank", "passages", "paragraphs", "subject", "length", "line")
}
