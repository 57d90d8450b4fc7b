"""The tasks that ask which mentions are of one thing, inside an article or across a corpus."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from statistics import fmean

from bywhom.errors import InputError
from bywhom.learn.metrics import Score, b_cubed, pairwise
from bywhom.records import Span
from bywhom.training.corpora.labelled import Labelled, LabelledMention
from bywhom.training.evaluate.figures import Figures, Pairs, named, require


def chains(pairs: Pairs) -> Figures:
    """Coreference inside each document, pooled over mentions."""
    wanted, found = [], []
    for gold, guess in pairs:
        for mention in gold.scored_mentions:
            wanted.append((gold.id, _or_alone(mention.chain)))
            found.append((gold.id, _or_alone(_counterpart(mention, guess).chain)))
    require(any(m.chain for gold, _ in pairs for m in gold.mentions), "mentions with a chain")
    return named(b_cubed(wanted, found), "b3_") | named(pairwise(wanted, found), "pair_")


def entities(pairs: Pairs) -> Figures:
    """Every mention with an identity, over the whole corpus."""
    known = [(m, guess) for gold, guess in pairs for m in gold.mentions if m.entity]
    require(known, "mentions with an entity")
    found = [_or_alone(_counterpart(mention, guess).entity) for mention, guess in known]
    return named(b_cubed([mention.entity for mention, _ in known], found), "b3_")


def namesakes(pairs: Pairs) -> Figures:
    """One item for each person in each document; every queried name weighs the same."""
    wanted: dict[str, list[str]] = defaultdict(list)
    found: dict[str, list[Hashable]] = defaultdict(list)
    for gold, guess in pairs:
        for (name, person), votes in _votes(gold, guess).items():
            wanted[name].append(person)
            found[name].append(_or_alone(max(votes, key=votes.__getitem__, default=None)))
    require(wanted, "mentions with an entity and a query")
    scores = {name: named(b_cubed(wanted[name], found[name]), "b3_") for name in wanted}
    figures = {key: fmean(s[key] for s in scores.values()) for key in ("b3_p", "b3_r", "b3_f1")}
    for key, shared in (("shared_names_f1", True), ("single_names_f1", False)):
        if names := [name for name in wanted if (len(set(wanted[name])) > 1) == shared]:
            figures[key] = fmean(scores[name]["b3_f1"] for name in names)
    return figures


def _votes(gold: Labelled, guess: Labelled) -> dict[tuple[str, str], Counter[str]]:
    """For each queried name and person, how many of their mentions each predicted person got."""
    votes: dict[tuple[str, str], Counter[str]] = {}
    for mention in gold.mentions:
        name = mention.fields.get("query") or gold.meta.get("query")
        if name and mention.entity:
            tally = votes.setdefault((str(name), mention.entity), Counter())
            if (predicted := _counterpart(mention, guess).entity) is not None:
                tally[predicted] += 1
    return votes


def pronouns(pairs: Pairs) -> Figures:
    """Whether a passage's pronoun is linked to each of its names, overall and by gender."""
    counts = {key: Counter[str]() for key in ("f1", "he_f1", "she_f1")}
    for gold, guess in pairs:
        marked = [mention for mention in gold.mentions if mention.type == "pronoun"]
        if len(marked) != 1:
            raise InputError(
                f"each passage needs one mention of type pronoun, and {gold.id} has {len(marked)}."
            )
        [pronoun] = marked
        masculine = pronoun.span.of(gold.text).lower() in ("he", "him", "his")
        chain = _or_alone(_counterpart(pronoun, guess).chain)
        for name in (mention for mention in gold.mentions if mention is not pronoun):
            wanted, found = name.chain == pronoun.chain, _counterpart(name, guess).chain == chain
            for key in ("f1", "he_f1" if masculine else "she_f1"):
                counts[key].update(right=wanted and found, found=found, wanted=wanted)
    return {
        key: Score.from_counts(n["right"], n["found"], n["wanted"]).f1 for key, n in counts.items()
    }


def _counterpart(mention: LabelledMention, guess: Labelled) -> LabelledMention:
    """The predicted mention that fits best, or one without labels if none touches it."""
    span = mention.span
    near = (other for other in guess.mentions if other.span.overlaps(span))
    return max(near, key=lambda other: _fit(span, other.span), default=LabelledMention(span))


def _fit(first: Span, second: Span) -> float:
    """The Jaccard index of two spans that overlap."""
    outer_start, inner_start, inner_end, outer_end = sorted((*first, *second))
    return (inner_end - inner_start) / (outer_end - outer_start)


def _or_alone(label: str | None) -> Hashable:
    """A mention without a label is a cluster of its own."""
    return object() if label is None else label
