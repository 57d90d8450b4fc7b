"""What to call a person, out of all that the articles call them."""

from collections import Counter
from collections.abc import Sequence

from bywhom.language.names import fold, normal_case, parse_name, reigns


def display_name(names: Counter[str]) -> str:
    """The full name that most articles use, in its best spelling. Counts are of articles."""
    uses: Counter[tuple[object, ...]] = Counter()
    for name, count in names.items():
        uses[_essence(name)] += count

    def merit(name: str) -> tuple[object, ...]:
        words = parse_name(name).words
        is_spelled_out = len(words) > 1 and (len(words[0]) > 1 or len(words) > 2)
        is_plainly_written = not name.isupper() and not name.islower() and "," not in name
        has_accents = any(fold(letter) not in ("", letter.casefold()) for letter in name)
        return (
            (len(words) > 1, is_spelled_out, uses[_essence(name)], -len(words)),
            (is_plainly_written, has_accents, names[name], len(name), name),
        )

    return normal_case(max(names, key=merit, default=""))


def with_reigning_title(name: str, descriptions: Sequence[str]) -> str:
    """A pope or a queen has no surname to go by: "Francis" is "Pope Francis"."""
    title = descriptions[0].split()[-1].lower() if descriptions else ""
    is_untitled = title not in name.lower().split() and not parse_name(name).is_full
    return f"{title.title()} {name}" if is_untitled and reigns([title]) else name


def _essence(name: str) -> tuple[object, ...]:
    parsed = parse_name(name)
    return parsed.words, parsed.nickname, parsed.suffix
