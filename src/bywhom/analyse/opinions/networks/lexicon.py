"""The word lists of attitude and judgement, indexed by lemma. A sign is 1 for, and -1 against."""

from dataclasses import dataclass
from functools import cache, cached_property

from bywhom.language.wordlists import word_groups


@dataclass(frozen=True)
class Lexicon:
    attitudes: dict[str, dict[str, int]]  # by lemma, then by preposition; "" for a plain object
    idioms: dict[tuple[str, str], tuple[str, int]]  # ("take", "aim"): ("at", -1)
    phrasals: dict[str, dict[tuple[str, str], int]]  # "hit": ("out", "at"): -1
    effects: dict[str, int]  # "anger", "impress": the object holds the attitude
    nouns: dict[str, int]  # "criticism", "praise"
    links: dict[str, frozenset[str]]  # a preposition, and the only nouns that take a target by it
    people: dict[str, int]  # "critic", "supporter"
    judgements: dict[str, int]  # "reckless", "hero"
    mild: frozenset[str]  # judgements that are as often mere description
    gestures: frozenset[str]  # "thank": leaving one out is no opinion
    acts: frozenset[str]  # "sue": a deed, which only suggests a view
    misdeeds: frozenset[str]
    virtues: frozenset[str]
    plain_virtues: frozenset[str]  # those with no other sense: "integrity", but not "honour"
    unjudged: frozenset[str]  # nouns that a mild word does not judge: "a good friend"
    downfalls: frozenset[str]  # "resign", "removal"
    punishments: frozenset[str]  # "fire", "impeach"
    showing: frozenset[str]
    receiving: frozenset[str]
    lapsing: frozenset[str]
    labelling: frozenset[str]
    classes: dict[str, str]  # the most telling list that each word is in, with its sign

    @cached_property
    def triggers(self) -> frozenset[str]:
        """Every word at which a rule may start."""
        return self.labelling.union(
            self.classes,
            self.attitudes,
            self.phrasals,
            self.virtues,
            self.downfalls,
            self.punishments,
            (word for _, word in self.idioms),
            (phrase.split()[-1] for phrase in self.judgements),
        )


@cache
def lexicon() -> Lexicon:
    groups = word_groups("network_features")

    def signs(positive: str, negative: str) -> dict[str, int]:
        return dict.fromkeys(groups[positive], 1) | dict.fromkeys(groups[negative], -1)

    attitudes: dict[str, dict[str, int]] = {}
    for entry, sign in signs("for", "against").items():
        lemma, _, preposition = entry.partition(" ")
        attitudes.setdefault(lemma, {})[preposition] = sign
    idioms = {}
    for entry, sign in signs("idiom for", "idiom against").items():
        head, word, preposition = entry.split()
        idioms[head, word] = preposition, sign
    phrasals: dict[str, dict[tuple[str, str], int]] = {}
    for entry, sign in signs("phrasal for", "phrasal against").items():
        verb, particle, preposition = entry.split()
        phrasals.setdefault(verb, {})[particle, preposition] = sign
    weakest_first = {
        "leaning": signs("leaning good", "leaning bad"),
        "judgement": signs("good", "bad") | dict.fromkeys(groups["misdeed"], -1),
        "attitude": signs("pleases", "displeases")
        | signs("noun for", "noun against")
        | signs("person for", "person against")
        | signs("for", "against"),
    }
    return Lexicon(
        attitudes=attitudes,
        idioms=idioms,
        phrasals=phrasals,
        links={link: frozenset(groups[f"with {link}"]) for link in ("in", "with", "to", "on")},
        effects=signs("pleases", "displeases"),
        nouns=signs("noun for", "noun against"),
        people=signs("person for", "person against"),
        judgements=signs("good", "bad"),
        mild=frozenset(groups["mild"]),
        gestures=frozenset(groups["gestures"]),
        acts=frozenset(groups["acts"]),
        misdeeds=frozenset(groups["misdeed"]),
        virtues=frozenset(groups["virtue"] + groups["virtue of"]),
        plain_virtues=frozenset(groups["virtue"]),
        unjudged=frozenset(groups["unjudged"]),
        downfalls=frozenset(groups["downfall"]),
        punishments=frozenset(groups["downfall passive"]),
        showing=frozenset(groups["shows"]),
        receiving=frozenset(groups["receives"]),
        lapsing=frozenset(groups["lapses"]),
        labelling=frozenset(groups["labels"]),
        classes={
            word: name + ("+" if sign > 0 else "-")
            for name, words in weakest_first.items()
            for word, sign in words.items()
        },
    )
