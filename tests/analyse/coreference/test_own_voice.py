"""A description comes only from what the article itself says."""

import pytest

from bywhom.analyse.article import ArticleModels, analyse
from bywhom.language.parsing import parse_text
from bywhom.model_files import model_folders


@pytest.fixture(scope="module")
def described():
    models = ArticleModels.load(model_folders(None))

    def heads(text):
        [chain] = [c for c in analyse(parse_text(text), models).chains if c.name == "Milo Hartig"]
        return [description.head for description in chain.descriptions]

    return heads


@pytest.mark.parametrize(
    "text",
    [
        "The agency wrongly believed that Milo Hartig was a Russian agent.",
        "Prosecutors allege that Milo Hartig, a Russian agent, took the files.",
        "Ida Holm denied that Milo Hartig is a Russian agent.",
        "Police said that Milo Hartig was a Russian agent.",
        '"We met Milo Hartig, a Russian agent, last year," Ida Holm said.',
        "If Milo Hartig is a Russian agent, the case will be reopened.",
        "Milo Hartig was allegedly a Russian agent.",
        "Milo Hartig, a suspected Russian agent, has left.",
        "Rumours that Milo Hartig was a Russian agent spread quickly.",
    ],
)
def test_a_quotation_allegation_denial_or_supposition_describes_nobody(described, text):
    assert described(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Milo Hartig is a nurse.",
        "Milo Hartig, a nurse, has left.",
        "Police said that Milo Hartig, a nurse, had left.",
        "The ward was run by nurse Milo Hartig.",
    ],
)
def test_the_writers_own_words_do(described, text):
    assert described(text) == ["nurse"]
