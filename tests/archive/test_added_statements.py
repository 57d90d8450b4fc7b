"""A quotation that the models missed, given its speaker by the user."""

import pytest
from demo_archive import exported

import bywhom

TEXT = "Mayor Ida Holm said that the bridge was late.\n\nThe  harbour's cranes stood idle all week."
WORDS = "The harbour’s cranes stood idle"


@pytest.fixture
def news(archive):
    archive.add([{"id": "a", "text": TEXT}], jobs=1)
    return archive


def totals(archive):
    return len(archive.said()), archive.count()[0].named, archive.person("Ida Holm").statements


def test_it_is_found_and_counted_until_it_is_undone(news):
    before, record = totals(news), exported(news)
    added = news.add_statement("a", WORDS, "Ida Holm")
    [said] = news.said(about="crane")
    assert (said.id, said.speaker, said.confidence) == (added.subject, "Ida Holm", 1)
    assert totals(news) == tuple(total + 1 for total in before)
    assert news.add_statement("a", WORDS, "Ida Holm") == added
    assert "you added" in "".join(news.why(said.id).opposing + news.why(said.id).supporting)
    news.undo()
    assert (totals(news), exported(news), news.said(about="crane")) == (before, record, [])


def test_it_outlasts_a_new_analysis(news):
    news.add_statement("a", WORDS, "Ida Holm")
    record = exported(news)
    news.reanalyse(everything=True, jobs=1)
    assert exported(news) == record


def test_words_that_the_article_lacks_are_refused(news):
    for words in ("The cranes were busy", " "):
        with pytest.raises(bywhom.CorrectionError, match="does not have the words"):
            news.add_statement("a", words, "Ida Holm")
