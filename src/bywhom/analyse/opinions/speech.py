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
            for token in self.contents[index]:
                self._around.setdefault(token, []).append(index)
        self._cued = {token: index for index, cue in enumerate(self.cues) for token in cue}

    def around(self, token: int) -> list[int]:
        """The statements whose content holds the token, innermost first."""
        return self._around.get(token, [])

    def place(self, link: Sequence[int], holder_chain: int | None) -> tuple[int | None, int | None]:
        """The holder's own statement that holds an opinion, and another's that reports it.

        `link` is the tokens that lead from the holder to the target.
        """
        cued = [self._cued[token] for token in link if token in self._cued]
        own = (
            i for i in (*self.around(link[-1]), *cued) if self.statements[i].chain == holder_chain
        )
        others = (
            i
            for i in self.around(link[-1])
            if self.statements[i].chain != holder_chain and i in self.around(link[0])
        )
        return next(own, None), next(others, None)
