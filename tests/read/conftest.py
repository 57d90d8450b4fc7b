import pytest

from bywhom.read import Note, ReadOptions, read_path
from bywhom.records import Article, Skipped


class Result:
    def __init__(self, items):
        self.items = list(items)
        self.articles = [item for item in self.items if isinstance(item, Article)]
        self.skipped = [item for item in self.items if isinstance(item, Skipped)]
        self.failures = [skip for skip in self.skipped if skip.failed]
        self.notes = [item.message for item in self.items if isinstance(item, Note)]
        self.doubts = [n.message for n in self.items if isinstance(n, Note) and n.misread]
        self.texts = [article.text for article in self.articles]


@pytest.fixture(scope="session")
def result():
    """Sorts items by kind."""
    return Result


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads text or bytes as a file."""
    folder = tmp_path_factory.mktemp("read")

    def read_content(content, name="input", **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Result(read_path(path, ReadOptions(**options)))

    return read_content


@pytest.fixture(scope="session")
def sample(request):
    """The bytes of a sample export."""
    folder = request.config.rootpath / "tests" / "read" / "samples"
    return lambda name: (folder / name).read_bytes()
