"""What a program needs in order to page through an archive and to cache what it shows."""

import pytest
from demo_archive import articles_of

import bywhom


@pytest.mark.parametrize("filters", [{}, {"since": "1900"}])  # summarised, and recounted
def test_people_can_be_sorted_and_paged(demo, filters):
    by_name = demo.people(sort="name", **filters)
    assert [person.name for person in by_name] == sorted(person.name for person in demo.people())
    articles = [person.articles for person in demo.people(sort="articles", **filters)]
    assert articles == sorted(articles, reverse=True)
    page = demo.people(sort="name", limit=3, offset=2, **filters)
    assert (page, page.total) == (by_name[2:5], len(by_name))
    with pytest.raises(bywhom.InputError, match="cannot be sorted by 'age'"):
        demo.people(sort="age", **filters)


def test_a_statement_counts_where_it_was_printed_even_if_its_speaker_is_not_named_there(demo):
    [said, *_] = demo.said("Dario Benn", until="2023-02")
    demo.reassign(said.id, "Ruth Calloway")
    assert [p.statements for p in demo.people("Calloway", until="2023-02")] == [1]
    assert [each.id for each in demo.said("Calloway", until="2023-02")] == [said.id]


def test_a_statement_given_from_elsewhere_leaves_the_speakers_own_as_they_were(demo):
    own = demo.said("Ida Holm")
    hers = articles_of(demo, "Ida Holm")
    given = next(said for said in demo.said() if said.article not in hers and said.printed == 1)
    demo.reassign(given.id, "Ida Holm")
    now = demo.said("Ida Holm")
    assert [said for said in now if said.id != given.id] == own
    assert now == [said for said in demo.said() if said.speaker == "Ida Holm"]
    assert now.total == len(own) + 1


def test_opinions_can_be_paged_and_kept_to_some_holders_and_targets(demo):
    rows = demo.opinions()
    page = demo.opinions(limit=2, offset=1)
    assert (page, page.total) == (rows[1:3], len(rows))
    holders, targets = {row.holder_id for row in rows[:2]}, {row.target_id for row in rows[:2]}
    assert demo.opinions(where={"holder_id": holders, "target_id": targets}) == [
        row for row in rows if row.holder_id in holders and row.target_id in targets
    ]


def test_outlets_are_listed_after_merging(demo):
    demo.merge_outlets("Vellmouth Courier", "Coastal Wire")
    assert demo.outlets() == ["Harbour Post", "Vellmouth Courier"]


def test_the_revision_changes_with_writing_and_not_with_reading(demo):
    before = demo.revision
    demo.people()
    assert demo.revision == before
    bywhom.Archive(demo.path).rename("Ida Holm", "Ida M. Holm")
    assert demo.revision != before


@pytest.mark.parametrize("listing", ["people", "said", "opinions", "articles"])
@pytest.mark.parametrize("page", [{"limit": 0}, {"offset": 10_000}])
def test_an_empty_page_still_has_the_total(demo, listing, page):
    ask = getattr(demo, listing)
    empty = ask(since="1900", **page)
    assert (empty, empty.total) == ([], len(ask(since="1900")))
