from collections import Counter

import pytest


@pytest.mark.parametrize("by", [[], ["outlet"], ["month", "pronoun"]])
def test_stored_totals_equal_a_count_of_the_statements(demo, by):
    reprinted = next(said for said in demo.said() if said.printed > 1)
    for change in (
        lambda: None,
        lambda: demo.reassign(reprinted.id, "Ruth Calloway"),
        lambda: demo.merge("Ida Holm", "Tobias Renner"),
        lambda: demo.dismiss(demo.said()[0].id),
        lambda: demo.undo(2),
        lambda: demo.remove(reprinted.article),
    ):
        change()
        pairs = demo.opinions()
        assert demo.count_opinions() == sum(pair.positive + pair.negative for pair in pairs)
        part = demo.opinions(limit=4, offset=1)
        assert (part, part.total) == (pairs[1:5], len(pairs))
        # Naming the default kinds makes the listing go through the statements themselves.
        for listing in (demo.count, demo.people):
            stored, counted = (
                {(getattr(row, "id", None), *row.group.values()): row.statements for row in rows}
                for rows in (listing(by=by), listing(by=by, kinds="speech"))
            )
            assert Counter(stored) == Counter(counted)


def test_capitals_do_not_make_another_outlet(archive):
    names = ["HARBOUR POST", "HARBOUR POST", "Harbour Post", "Coast News"]
    archive.add([{"text": f"Item {n}.", "outlet": name} for n, name in enumerate(names)], jobs=1)
    assert {t.group["outlet"]: t.articles for t in archive.count(by="outlet")} == {
        "Harbour Post": 3,
        "Coast News": 1,
    }
    archive.merge_outlets("Coast News", "Harbour Post")
    assert archive.outlets() == ["Coast News"]
    archive.undo()
    assert archive.outlets() == ["Coast News", "Harbour Post"]
