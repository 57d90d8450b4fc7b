"""Training the network that tells people's names from other names.

Labelled corpora give some examples. Unlabelled news gives many more: spaCy is often wrong about a
name in one sentence, but seldom in most of the articles that use it.
"""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from bywhom.analyse.mentions.name_features import Floats, Key, name_inputs, name_key
from bywhom.analyse.mentions.name_kinds import KINDS, KindNetwork
from bywhom.analyse.mentions.name_runs import looks_like_person
from bywhom.analyse.mentions.name_shapes import could_be_person, ends_a_thing
from bywhom.analyse.mentions.name_spans import find_name_spans
from bywhom.analyse.mentions.words import is_ordinary_word, noun_kind
from bywhom.language import census
from bywhom.language.names import bare, is_title
from bywhom.language.parse import Parse
from bywhom.records import EntityKind
from bywhom.training.corpora.labelled import Labelled

# The names that spaCy and the corpora have for our kinds. Any other label is "other".
_KINDS: dict[str, EntityKind] = {
    **dict.fromkeys(("PERSON", "PER", "person", "name"), "person"),
    **dict.fromkeys(("ORG", "organization"), "organisation"),
    **dict.fromkeys(("GPE", "LOC", "FAC", "place"), "place"),
}
_ADDRESSES = frozenset({"mr", "mrs", "ms", "dr", "sen", "rep", "gov"})
_FEWEST_ARTICLES = 3
_MAJORITY = 0.7
_MOST_EXAMPLES = 8  # of one name, so that the famous do not crowd out the rest
# Each example is seen several times, with these blocks hidden at random, so that the network also
# learns to do without spaCy's label and without knowing the name.
_COPIES = 2
_HIDDEN_TOGETHER = (("label", 0.3), ("vector", 0.3), ("shorter", 0.25))


@dataclass(frozen=True)
class NameExamples:
    inputs: dict[str, Floats]
    kinds: list[EntityKind]


def _examples(
    parse: Parse, spans: Sequence[range], kinds: dict[int, EntityKind]
) -> list[NameExamples]:
    if not kinds:
        return []
    inputs = {name: block[list(kinds)] for name, block in name_inputs(parse, spans).items()}
    return [NameExamples(inputs, list(kinds.values()))]


def labelled_names(document: Labelled, parse: Parse) -> list[NameExamples]:
    """The names that head a mention with a type."""
    spans = find_name_spans(parse)
    span_at = {token: at for at, span in enumerate(spans) for token in span}
    in_full = {parse.lower[token] for span in spans if len(span) > 1 for token in span}
    in_full.update(
        parse.lower[span.start] for span in spans if is_title(parse.word_before(span.start))
    )
    kinds: dict[int, EntityKind] = {}
    for mention in sorted(document.mentions, key=lambda m: m.span.start - m.span.end):
        tokens = parse.tokens(mention.span)
        at = span_at.get(parse.root(tokens)) if tokens and mention.type else None
        if at is None or spans[at][-1] not in tokens:
            continue
        kind = _KINDS.get(mention.type or "", "other")
        last = spans[at][-1]
        is_bare = len(spans[at]) == 1 and parse.lower[last] not in in_full
        if kind != "person" or _is_fair_example(parse, spans[at], is_bare):
            kinds[at] = kind
    once = {name_key(parse, spans[at]): at for at in reversed(kinds)}
    return _examples(parse, spans, {at: kinds[at] for at in sorted(once.values())})


def _is_fair_example(parse: Parse, span: range, is_bare: bool) -> bool:
    """Of a person's name. Corpora also call "Danes" and "the Mayor" persons."""
    word = parse.words[last := span[-1]]
    if parse.tags[last] == "NNPS" or is_ordinary_word(word) or not could_be_person(parse, span):
        return False
    # Extracts are cut off from their full names, and would teach that any strange word is one.
    is_listed = census.given_name_frequency(word) + census.surname_frequency(word) > 0
    return not is_bare or is_listed or parse.deps[last] in ("nsubj", "poss")


def voted_names(parses: Sequence[Parse]) -> list[NameExamples]:
    """Names labelled by what most articles take them for."""
    found = [(parse, find_name_spans(parse)) for parse in parses]
    votes: dict[Key, Counter[EntityKind]] = defaultdict(Counter)
    for parse, spans in found:
        for key, vote in _article_votes(parse, spans).items():
            votes[key][vote] += 1
    backed = Counter(key for parse, spans in found for key in _backed_words(parse, spans))
    settled = {
        key: kind
        for key, counts in votes.items()
        if (kind := _verdict(counts, backed[key] if len(key) == 1 else None))
    }
    used: Counter[Key] = Counter()
    examples = []
    for parse, spans in found:
        keys = [name_key(parse, span) for span in spans]
        surnames = {key[-1:] for key in keys if len(key) > 1 and settled.get(key) == "person"}
        kinds: dict[int, EntityKind] = {}
        last_uses = {key: at for at, key in enumerate(keys)}
        for key, at in last_uses.items():
            kind = settled.get(key) or ("person" if key in surnames else None)
            kind = kind or _plain_kind(parse, spans[at], votes[key])
            if kind and used[key] < _MOST_EXAMPLES:
                kinds[at] = kind
                used[key] += 1
        examples += _examples(parse, spans, kinds)
    return examples


def _article_votes(parse: Parse, spans: Iterable[range]) -> dict[Key, EntityKind]:
    counts: dict[Key, Counter[EntityKind]] = defaultdict(Counter)
    for span in spans:
        kind = _KINDS.get(parse.entity_labels[span[-1]], "other")
        if bare(parse.word_before(span.start)) in _ADDRESSES:
            kind = "person"
        if kind == "person" and not _is_plausible_person(parse, span):
            kind = "other"
        counts[name_key(parse, span)][kind] += 1
    votes = {key: found.most_common(1)[0][0] for key, found in counts.items()}
    full = [key for key, kind in votes.items() if kind == "person" and len(key) > 1]
    return votes | {key[-1:]: "person" for key in full if key[-1:] in votes}


def _is_plausible_person(parse: Parse, span: range) -> bool:
    words = parse.words[span.start : span.stop]
    is_thing = ends_a_thing(words[-1]) or all(map(is_ordinary_word, words))
    head = parse.root(span)
    has_article = parse.word_before(span.start).lower() == "the" and parse.deps[head] != "compound"
    return could_be_person(parse, span) and not (is_thing or has_article)


def _backed_words(parse: Parse, spans: Sequence[range]) -> set[Key]:
    """Single words that this article shows to be names, by a full name or by a title."""
    keys = {name_key(parse, span) for span in spans}
    people = (span for span in spans if looks_like_person(parse, span))
    backed = (s for s in people if len(s) > 1 or is_title(parse.word_before(s.start)))
    return keys.intersection((word,) for span in backed for word in name_key(parse, span))


def _verdict(counts: Counter[EntityKind], backed: int | None) -> EntityKind | None:
    """Whether it is a person must be clear. Among the other kinds a plurality will do."""
    share = counts["person"] / counts.total()
    if counts.total() < _FEWEST_ARTICLES:
        return None
    if backed == 0 and counts["person"] < counts.total():
        # spaCy takes any strange word for a person, but no article gives this one a full name.
        return next(kind for kind, _ in counts.most_common() if kind != "person")
    if share >= _MAJORITY:
        return "person" if backed is None or 3 * backed >= counts.total() else None
    return counts.most_common(1)[0][0] if share <= 1 - _MAJORITY else None


def _plain_kind(parse: Parse, span: range, votes: Counter[EntityKind]) -> EntityKind | None:
    """For a rare name: spaCy's label, if the words around it agree."""
    kind = next(iter(votes))
    if len(votes) > 1:
        return None
    before, words = parse.word_before(span.start).lower(), parse.words[span.start : span.stop]
    if kind == "person":
        is_named = len(words) > 1 and census.given_name_frequency(words[0]) > 0
        return kind if is_named or bare(before) in _ADDRESSES else None
    is_after_noun = len(words) == 1 and parse.pos[span.start - 1] == "NOUN"  # "the firm Veltra"
    is_placed = before in ("the", "in", "at") or (is_after_noun and noun_kind(before) in KINDS[1:3])
    return (
        kind if is_placed or ends_a_thing(words[-1]) or all(map(is_ordinary_word, words)) else None
    )


def fit_kind_network(examples: Sequence[NameExamples], epochs: int = 8) -> KindNetwork:
    random = np.random.default_rng(0)
    blocks = {
        name: np.concatenate([example.inputs[name] for example in examples] * _COPIES)
        for name in examples[0].inputs
    }
    kinds = [KINDS.index(kind) for example in examples for kind in example.kinds] * _COPIES
    for part, share in _HIDDEN_TOGETHER:
        hidden = random.random(len(kinds)) < share
        for name, block in blocks.items():
            if part in name:
                block[hidden] = 0
    network = MLPClassifier(
        (64,), alpha=0.05, batch_size=min(256, len(kinds)), max_iter=epochs, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(np.hstack(list(blocks.values())), kinds)
    edges = np.cumsum([block.shape[1] for block in blocks.values()])[:-1]
    weights = dict(zip(blocks, np.split(network.coefs_[0], edges), strict=True))
    return KindNetwork(weights, network.intercepts_[0], network.coefs_[1], network.intercepts_[1])
