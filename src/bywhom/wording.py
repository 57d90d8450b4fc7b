"""Small pieces of wording that several layers share."""


def one_line(text: str) -> str:
    return " ".join(text.split())


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
