"""A parse with the names taken out. It is all that the networks see of a text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

from bywhom.analyse.opinions.networks.lexicon import lexicon
from bywhom.language.parse import Parse
from bywhom.language.wordlists import word_groups

NAME = "NAME"
IDENTITY = "IDENTITY"
# People and organisations are not told apart, since which one the tagger picks depends on the name.
_SORTS = {"GPE": "place", "LOC": "place", "NORP": "group"}
_NAMED = frozenset({*_SORTS, "PERSON", "ORG", "FAC", "EVENT", "LAW", "PRODUCT", "LANGUAGE"})
_UNGENDERED = {
    "she": "he",
    "her": "he",
    "him": "he",
    "his": "he",
    "hers": "he",
    "herself": "himself",
}


@dataclass(frozen=True, eq=False)
class BlindText:
    """One value per token in each list, as in `Parse`, but for `unnamed` and `sentences`."""

    words: list[str]  # lower-case lemmas, or NAME
    classes: list[str]  # in the lexicon; "" for most words
    sorts: list[str]  # "place", "group" (a nationality, faith or party), or else "agent"
    positions: list[int]  # counting a name and its titles as one word
    unnamed: list[int]  # the tokens that are not names
    vector_rows: list[int]  # -1 for names and for words of grammar
    tags: list[str]
    deps: list[str]
    heads: list[int]
    children: list[list[int]]
    sentences: list[range]
    sentence_of: list[int]
    _parse: Parse

    def below(self, token: int, *deps: str) -> list[int]:
        return [child for child in self.children[token] if self.deps[child] in deps]

    def is_time(self, token: int) -> bool:
        return self._parse.entity_labels[token] in ("DATE", "TIME")

    def sentence(self, token: int) -> range:
        return self.sentences[self.sentence_of[token]]

    def subtree(self, token: int) -> range:
        return self._parse.subtree(token)

    def vectors_of(self, tokens: Iterable[int]) -> list[int]:
        return [row for token in tokens if (row := self.vector_rows[token]) >= 0]

    def lineage(self, token: int) -> list[int]:
        """The token, then its ancestors."""
        return [token, *self._parse.ancestors(token)]


def hide_names(parse: Parse, names: Iterable[range] = ()) -> BlindText:
    """Hide `names`, and whatever else looks like a name."""
    hidden = [
        tag != "POS"
        if pos == "PROPN" or label in _NAMED
        else word[0].isupper() and _is_mistagged_name(parse, token)
        for token, (word, tag, pos, label) in enumerate(
            zip(parse.words, parse.tags, parse.pos, parse.entity_labels, strict=True)
        )
    ]
    for tokens in names:
        for token in tokens:
            hidden[token] |= not parse.words[token].islower()
    stand_ins = _stand_ins()
    lemmas = zip(map(str.lower, parse.lemmas), hidden, strict=True)
    words = [NAME if hide else stand_ins.get(lemma, lemma) for lemma, hide in lemmas]
    tags = ["NNP" if hide else tag for tag, hide in zip(parse.tags, hidden, strict=True)]
    rows = [
        row if tag[0] in "NVJR" and word not in (NAME, IDENTITY) else -1
        for row, tag, word in zip(parse.vector_rows.tolist(), tags, words, strict=True)
    ]
    classes = lexicon().classes
    return BlindText(
        words=words,
        classes=[classes.get(word, "") for word in words],
        sorts=[_SORTS.get(label, "agent") for label in parse.entity_labels],
        positions=list(accumulate([0 if a and b else 1 for a, b in pairwise([False, *hidden])])),
        unnamed=[token for token, hide in enumerate(hidden) if not hide],
        vector_rows=rows,
        tags=tags,
        deps=parse.deps,
        heads=parse.heads,
        children=parse.children,
        sentences=parse.sentences,
        sentence_of=parse.sentence_of,
        _parse=parse,
    )


@cache
def _stand_ins() -> dict[str, str]:
    return dict.fromkeys(word_groups("network_features")["identity"], IDENTITY) | _UNGENDERED


def _is_mistagged_name(parse: Parse, token: int) -> bool:
    """The tagger takes a name that is also a word for that word: "Frost praised Bishop"."""
    tag = parse.tags[token]
    if tag[0] not in "NJV":
        return False
    first = parse.sentences[parse.sentence_of[token]].start
    opens = token == first or parse.words[token - 1] == '"'
    return tag in ("NN", "VB", "VBP") or not (opens or tag[0] == "V")
