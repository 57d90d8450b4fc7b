from bywhom.read.cleaning import unwrapped
from bywhom.records import Article


def read(file):
    yield file.source.checked(Article(unwrapped("".join(file.lines()))))
