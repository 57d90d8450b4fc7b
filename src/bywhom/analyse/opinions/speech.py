"""Whose words each token is in."""

from collections.abc import Sequence

from bywhom.language.parse import Parse
from bywhom.records import Statement


class Speech:
    def __init__(self, parse: Parse, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self.contents = [
            [token for span in statement.content for token in parse.tokens(span)]
            for statement in statements
        ]
        self.cues = [parse.tokens(s.cue) if s.cue else range(0) for s in statements]
        self._around: dict[int, list[int]] = {}
        for index in sorted(range(len(statements)), key=lambda i: len(self.contents[i])):
            if _is_in_reporters_words(parse, statements[index]):
                continue
            for token in self.contents[index]:
                self._around.setdefault(token, []).append(index)
        self._cued = {token: index for index, cue in enumerate(self.cues) for token in cue}

    def around(self, token: int) -> list[int]:
        """The statements whose content holds the token, innermost first."""
        return self._around.get(token, [])

    def is_quoted(self, token: int) -> bool:
        return any(self.statements[index].kind == "direct" for index in self.around(token)[:1])

    def place(self, token: int, holder_chain: int) -> tuple[int | None, int | None]:
        """The holder's own statement that the token is part of, and another's that reports it."""
        around = self.around(token)
        cued = [self._cued[token]] if token in self._cued else []
        own = (i for i in (*cued, *around) if self.statements[i].chain == holder_chain)
        others = (i for i in around if self.statements[i].chain != holder_chain)
        return next(own, None), next(others, None)


def _is_in_reporters_words(parse: Parse, statement: Statement) -> bool:
    """In "Lind backs this reckless plan," Holm said, it is not Lind who calls it reckless."""
    if statement.parent is None or statement.kind == "direct":
        return False
    is_clause = parse.deps[parse.root(parse.tokens(statement.content[0]))] == "ccomp"
    return statement.kind == "intention" or not is_clause
