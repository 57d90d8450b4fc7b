import json
from pathlib import Path

import pytest

from bywhom.read import read_path
from bywhom.records import Article, Skipped

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def summary(article):
    words = article.text.split()
    details = {key: getattr(article, key) for key in ("title", "date", "outlet", "author")}
    return details | {"starts": " ".join(words[:5]), "ends": " ".join(words[-5:])}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_the_right_articles_and_names_those_with_no_text(name):
    items = list(read_path(SAMPLES / name))
    articles = [summary(item) for item in items if isinstance(item, Article)]
    skipped = [item for item in items if isinstance(item, Skipped)]
    assert articles == [record for record in EXPECTED[name] if record["starts"]]
    assert not any(skip.failed for skip in skipped)
    for record in EXPECTED[name]:
        if not record["starts"]:
            assert sum(record["title"] in skip.reason for skip in skipped) == 1
