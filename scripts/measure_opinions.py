"""Stances by confidence, and how far they depend on who is meant: measure_opinions.py CORPUS"""

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import bywhom
from bywhom.training.corpora import Labelled, labelled_from_record, read_corpus
from bywhom.training.evaluate.by_name import stances

LEAST_FOLLOWED = 0.5
WORD = re.compile(r"\w+")
PARTIES = "republican democrat republicans democrats liberal conservative liberals conservatives"
PARTIES += " labour tory"
GENDERS = "he she himself herself mr ms man woman men women spokesman spokeswoman"


def exchanging(words: str) -> dict[str, str]:
    pairs = dict(zip(words.split()[::2], words.split()[1::2], strict=True))
    return pairs | {second: first for first, second in pairs.items()}


def rotated_names(document: Labelled) -> dict[str, str]:
    """Each person in a stance takes the first name and the surname of the next."""
    people = {name for s in document.stances or () for name in (s.holder, s.target)}
    names = sorted(words for name in people if len(words := WORD.findall(name.lower())) == 2)
    turns = zip(names, names[1:] + names[:1], strict=True)
    return {old: new for one, other in turns for old, new in zip(one, other, strict=True)}


SWAPS: dict[str, Callable[[Labelled], dict[str, str]]] = {
    "names": rotated_names,
    "parties": lambda _: exchanging(PARTIES),
    "genders": lambda _: exchanging(GENDERS) | {"him": "her", "his": "her", "her": "his"},
}


def swapped(text: str, swaps: dict[str, str]) -> str:
    def swap(match: re.Match[str]) -> str:
        new = swaps.get(match[0].lower(), match[0])
        return new if new == match[0] or match[0].islower() else new.capitalize()

    return WORD.sub(swap, text)


def annotated(documents: Sequence[Labelled], texts: Sequence[str]) -> list[Labelled]:
    records = [{"id": d.id, "text": text} for d, text in zip(documents, texts, strict=True)]
    found = {
        record["id"]: labelled_from_record(record) for record in bywhom.annotate(records, jobs=1)
    }
    return [found[document.id] for document in documents]


def by_place(article: Labelled) -> dict[tuple[int, ...], tuple[str, float]]:
    """Opinions by the number of words before their holder and their target."""
    return {
        tuple(len(WORD.findall(article.text[: span.end])) for span in (o.holder, o.target)): (
            o.polarity,
            o.fields["confidence"],
        )
        for o in article.opinions
    }


def main(corpus: Path) -> None:
    documents = read_corpus(corpus)
    found = annotated(documents, [document.text for document in documents])
    for least in (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9):
        figures = stances(list(zip(documents, found, strict=True)), least)
        print(least, {name: round(100 * value) for name, value in figures.items()})
    heated = [(gold, guess) for gold, guess in zip(documents, found, strict=True) if gold.stances]
    for name, swaps in SWAPS.items():
        texts = [swapped(gold.text, swaps(gold)) for gold, _ in heated]
        again = annotated([gold for gold, _ in heated], texts)
        pairs = [
            (old, new.get(place))
            for (_, before), after in zip(heated, again, strict=True)
            if before.text != after.text
            for new in [by_place(after)]
            for place, old in by_place(before).items()
            if old[1] >= LEAST_FOLLOWED
        ]
        kept = [(old, new) for old, new in pairs if new]
        print(
            f"Swapping {name}: of {len(pairs)} opinions,",
            f"{sum(old[0] != new[0] for old, new in kept)} change polarity,",
            f"{sum(abs(old[1] - new[1]) > 0.05 for old, new in kept)} move by over 0.05,",
            f"{len(pairs) - len(kept)} are lost",
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
