"""Finding in a text the people whom labels give by name."""

from collections import Counter
from collections.abc import Iterable

from bywhom.language.names import fold, parse_name
from bywhom.language.parse import Parse


def name_tokens(parse: Parse, names: Iterable[str]) -> dict[str, list[int]]:
    """For each person, the words of the text that belong to their name and to no other's."""
    words = {name: {word for word in parse_name(name).words if len(word) > 1} for name in names}
    owners = Counter(word for own in words.values() for word in own)
    capitals = [(at, fold(word)) for at, word in enumerate(parse.words) if word[0].isupper()]
    return {
        name: [at for at, word in capitals if word in own and owners[word] == 1]
        for name, own in words.items()
    }
