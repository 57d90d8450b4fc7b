"""An article's words with names, sides and gender taken out. The encoder sees no others."""

from bywhom.analyse.opinions.lexicon import word_class
from bywhom.analyse.token_records import Resolution
from bywhom.language.parse import Parse
from bywhom.language.wordlists import group_of

# What stands for a name. The encoder was pretrained on real text, so these are real words.
SPEAKER = "john"
_PEOPLE = ("peter", "paul", "david", "tom", "james", "robert")
_BODY, _PLACE, _ADJECTIVE, _GROUP = "nasa", "canada", "canadian", "canadians"
NAMES = frozenset({"", SPEAKER, *_PEOPLE, _BODY, _PLACE, _ADJECTIVE, _GROUP})
_NAMED = frozenset({"GPE", "LOC", "NORP", "PERSON", "ORG", "FAC", "EVENT", "LAW", "PRODUCT"})
_UNGENDERED = {"she": "he", "her": "him", "hers": "his", "herself": "himself"}


class Blindfold:
    def __init__(self, parse: Parse, resolution: Resolution) -> None:
        self._parse = parse
        self._people: dict[int, int] = {}  # the chain of each token of a person's name
        self._others: dict[int, str] = {}
        for phrase, chain in zip(resolution.phrases, resolution.chain_of, strict=True):
            if phrase.form == "name" and resolution.chains[chain].name:
                self._people.update(dict.fromkeys(phrase.tokens, chain))
            elif phrase.form == "name":
                capitals = (token for token in phrase.tokens if not parse.words[token].islower())
                self._others.update(
                    dict.fromkeys(capitals, _PLACE if phrase.kind == "place" else _BODY)
                )

    def words(self, tokens: range, speaker: int | None) -> list[str]:
        """One for each token. A name and its titles are one word, the last, after empty strings."""
        aliases = {speaker: SPEAKER}
        words: list[str] = []
        was_name = False
        for token in tokens:
            chain = self._people.get(token)
            if chain is None:
                name = self._name(token)
            else:
                name = aliases.setdefault(chain, _PEOPLE[(len(aliases) - 1) % len(_PEOPLE)])
            if name and was_name and self._people.get(token - 1) in (None, chain):
                words[-1] = ""
            words.append(name or self._word(token))
            was_name = bool(name)
        return words

    def _name(self, token: int) -> str:
        parse = self._parse
        word, label, tag = parse.words[token], parse.entity_labels[token], parse.tags[token]
        if tag in ("POS", "DT") or parse.pos[token] == "PRON" or label in ("DATE", "TIME"):
            return ""
        if token not in self._others and label not in _NAMED:
            opens = (
                token == parse.sentences[parse.sentence_of[token]].start
                or parse.word_before(token) == '"'
            )
            is_capital = word[0].isupper() and not opens and tag[0] in "NJ"
            if not (is_capital or parse.pos[token] == "PROPN") or word_class(parse, token):
                return ""
        if label == "NORP" or tag[0] == "J":
            return _GROUP if tag.endswith("S") else _ADJECTIVE
        return self._others.get(token) or (_PLACE if label in ("GPE", "LOC") else _BODY)

    def _word(self, token: int) -> str:
        parse = self._parse
        word, tag = parse.lower[token], parse.tags[token]
        if word in ("her", "his", "him"):
            return "his" if parse.deps[token] == "poss" else "him"
        if neutral := group_of("identities").get(parse.lemmas[token].lower()):
            return neutral + "s" * (tag == "NNS")
        return _UNGENDERED.get(word, word)
