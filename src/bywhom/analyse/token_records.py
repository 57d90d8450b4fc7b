"""What the steps of the analysis hand to one another. Positions here are tokens, not offsets."""

from dataclasses import dataclass
from functools import cached_property

from bywhom.records import Chain, EntityKind, MentionForm, StatementKind


@dataclass(frozen=True, slots=True)
class Attribution:
    """A statement as found in the wording, before anyone knows who its source is."""

    content: tuple[range, ...] = ()
    kind: StatementKind = "indirect"
    quoted: tuple[range, ...] = ()  # the source's own words, in which "I" is the source
    source: range | None = None
    source_head: int | None = None
    cue: range | None = None
    cue_head: int | None = None
    basis: str = ""  # how the source was found, if not as the source of the cue
    likelihood: float = 1.0  # that this is a statement, and `source` its source
    source_chance: float = 1.0  # that `source` is right, if it is a statement
    parent: int | None = None  # the index of the attribution that it is nested in
    is_exact: bool = False  # a layout or a set phrase says that the source is the speaker

    @property
    def start(self) -> int:
        return self.content[0].start


@dataclass(frozen=True, slots=True)
class Phrase:
    """A noun phrase. For a person's name, the name alone: no title and no possessive."""

    tokens: range
    head: int
    form: MentionForm
    kind: EntityKind
    personhood: float = 0.0  # how likely it is to be a person, or people
    is_given: bool = False  # marked in the input, and not found in the wording


@dataclass(frozen=True)
class Resolution:
    """An article's phrases in text order, and the chain that each belongs to."""

    phrases: list[Phrase]
    chain_of: list[int]  # for each phrase, an index into `chains`
    certainty: list[float]  # for each phrase, how likely it is to be what its chain's label says
    chains: list[Chain]

    @cached_property
    def phrase_of(self) -> dict[int, int]:
        """For each token in a phrase, the index of the narrowest one that it heads or is in."""
        widest_first = sorted(enumerate(self.phrases), key=lambda item: -len(item[1].tokens))
        inside = {token: index for index, phrase in widest_first for token in phrase.tokens}
        return inside | {phrase.head: index for index, phrase in widest_first}
