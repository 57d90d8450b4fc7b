"""Parts of speech and lemmas, by the rules of spaCy's attribute ruler and lemmatiser."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any

from bywhom.language.spacy_model import FORMS_REMEMBERED


class Lemmatiser:
    def __init__(self, rules: dict[str, Any]) -> None:
        self._by_tag = defaultdict(list)
        for tags, pattern, attributes in rules["attributes"]:
            for tag in tags:
                self._by_tag[tag].append((re.compile(pattern).fullmatch, attributes))
        # Each of these goes by the part of speech.
        self._endings: dict[str, list[list[str]]] = rules["endings"]
        self._irregular: dict[str, dict[str, list[str]]] = rules["irregular"]
        self._known = {pos: frozenset(lemmas) for pos, lemmas in rules["known"].items()}
        self.look_up = lru_cache(FORMS_REMEMBERED)(self._look_up)

    def _look_up(self, word: str, tag: str, dep: str) -> tuple[str, str]:
        """The part of speech and the lemma."""
        form, found = f"{dep} {word.lower()}", dict[str, Any]()
        for matches, attributes in self._by_tag[tag]:
            if matches(form):
                found |= attributes
        pos = found["pos"]
        if "lemma" in found:
            return pos, found["lemma"]
        if pos in found["uninflected_as"]:
            return pos, word.lower()
        if pos in self._endings:
            return pos, self._uninflect(word.lower(), pos) or word
        return pos, word if pos == "PROPN" else word.lower()

    def _uninflect(self, word: str, pos: str) -> str | None:
        stems = [
            stem
            for ending, plain in self._endings[pos]
            if word.endswith(ending) and (stem := word.removesuffix(ending) + plain)
        ]
        likely = [stem for stem in stems if stem in self._known.get(pos, ())]
        likely += [stem for stem in stems if not stem.isalpha()]
        irregular = self._irregular.get(pos, {}).get(word, [])
        unforeseen = [lemma for lemma in dict.fromkeys(irregular) if lemma not in likely]
        return next(iter([*reversed(unforeseen), *likely, *stems]), None)
