"""Whether the article itself calls someone so, or only reports or supposes it."""

from collections.abc import Sequence

from bywhom.analyse.token_records import Attribution
from bywhom.language.parse import Parse
from bywhom.language.quotations import find_quotations
from bywhom.language.wordlists import word_groups
from bywhom.records import Description

COPULAS = ("be", "become", "remain")
_HANGING = ("ccomp", "xcomp", "advcl", "acl", "pcomp", "csubj")  # clauses that may not be so


class OwnVoice:
    def __init__(self, parse: Parse, attributions: Sequence[Attribution]) -> None:
        self.parse = parse
        quoted = [quotation.tokens for quotation in find_quotations(parse)]
        self._reported: set[int] = set()
        self._disowned = {token for run in quoted for token in run}
        for attribution in attributions:
            content = [token for run in attribution.content for token in run]
            self._reported.update(content)
            if attribution.kind == "direct" or self._has_word(attribution.cue or (), "alleging"):
                self._disowned.update(content)

    def gives(self, description: Description) -> bool:
        """In plain paraphrase a title or an apposition is the writer's, but a predicate is not."""
        parse = self.parse
        tokens = parse.tokens(description.span)
        head = parse.root(tokens)
        if head in self._disowned or self._has_word(range(tokens.start, head), "alleged"):
            return False
        while parse.deps[head] == "conj":
            head = parse.heads[head]
        verb = parse.heads[head]
        is_predicated = parse.deps[head] in ("attr", "nsubj") and parse.lemmas[verb] in COPULAS
        return not is_predicated or self._is_asserted(verb)

    def _is_asserted(self, verb: int) -> bool:
        parse = self.parse
        path = [verb, *parse.ancestors(verb)]
        if parse.deps[verb] == "relcl":  # "Holm, who is a nurse," is the writer's aside
            path = path[:1]
        beside = [child for token in path for child in parse.children[token]]
        return not (
            verb in self._reported
            or any(parse.deps[token] in _HANGING for token in path)
            or any(parse.words[token] == "?" for token in beside)
            or self._has_word(beside, "alleged")
        )

    def _has_word(self, tokens: Sequence[int], group: str) -> bool:
        listed, parse = word_groups("unsaid")[group], self.parse
        return any(parse.lower[t] in listed or parse.lemmas[t] in listed for t in tokens)
