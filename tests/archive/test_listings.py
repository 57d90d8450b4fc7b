import sqlite3
from contextlib import closing

import pytest
from demo_archive import named_in, statement_with
from toy_models import article

import bywhom


def test_people_come_most_quoted_first_and_their_counts_match_their_statements(demo):
    people = demo.people()
    assert people[0].name == "Ida Holm"
    assert [p.statements for p in people] == sorted((p.statements for p in people), reverse=True)
    assert [p.statements for p in people] == [len(demo.said(p.id)) for p in people]
    assert demo.people(since="1900") == people  # recounted, and not read from the summaries


def test_every_statement_shows_its_sentence(demo):
    statements = demo.said()
    assert statements
    for said in statements:
        text = demo.article(said.article)["text"]
        assert said.sentence in text
        assert all(part.of(text) in said.sentence for part in said.content)


def test_statements_come_in_order_of_date_and_in_pages(demo):
    everything = demo.said("Ida Holm")
    assert [s.date for s in everything] == sorted(s.date for s in everything)
    page = demo.said("Ida Holm", limit=3, offset=2)
    assert (page, page.total) == (everything[2:5], len(everything))


def test_a_reprinted_statement_is_listed_once_but_found_under_each_outlet(demo):
    said = statement_with(demo, "had the soil reports")
    assert (said.printed, said.article, said.outlet) == (2, "demo-08", "Coastal Wire")
    [again] = demo.said(about="soil reports years", outlet="vellmouth courier")
    assert (again.printed, again.article) == (1, "demo-09")


def test_about_finds_other_forms_of_a_word_phrases_and_beginnings(demo):
    for words in ("library", "LIBRARIES closing", '"two libraries"', "librar*"):
        assert [said.article for said in demo.said(about=words)] == ["demo-18"]
    assert demo.said(about='"libraries two"') == []


def test_dates_can_be_years_months_or_days_and_until_is_inclusive(demo):
    def ids(**filters):
        return [article.id for article in demo.articles(**filters)]

    assert ids(since="2024-06", until="2024-6") == ["demo-18", "demo-19"]
    assert ids(since="2024-06-21", until="2024") == ["demo-19", "demo-20"]
    assert ids(until="2023-01-17") == ["demo-01"]
    with pytest.raises(bywhom.InputError, match="--since '03/04/2021' is not a date"):
        ids(since="03/04/2021")


def test_kinds_and_confidence_narrow_statements(demo):
    assert {said.kind for said in demo.said(direct=True)} == {"direct"}
    assert {"direct", "indirect"} <= {said.kind for said in demo.said(kinds=["speech"])}
    least = sorted(said.confidence for said in demo.said() if said.speaker)[-10]
    sure = [said for said in demo.said() if said.speaker and said.confidence >= least]
    assert {said.id for said in sure} <= {said.id for said in demo.said(min_confidence=least)}
    assert min(said.confidence for said in demo.said(min_confidence=least)) == least


def test_organisations_and_unnamed_sources_can_be_listed(demo):
    organisations = demo.said(where={"source_type": "organisation"})
    assert "Norvane Construction" in [said.source for said in organisations]
    spokesman = statement_with(demo, "talks would start")
    assert (spokesman.speaker, spokesman.source_type) == (None, "unnamed")


def test_hearsay_is_marked_and_left_out_unless_asked_for(archive):
    archive.add([{"text": "Ida Holm said that Sam Reed had told her that the dam was safe."}])
    assert [(s.speaker, s.cue, s.hearsay) for s in archive.said(kinds="all")] == [
        ("Ida Holm", "said", False),
        ("Sam Reed", "had told", True),
    ]
    assert [said.speaker for said in archive.said()] == ["Ida Holm"]
    assert [said.speaker for said in archive.said(where={"hearsay": 1})] == ["Sam Reed"]


def test_own_columns_and_codes_filter_and_group(archive):
    odd = 'it\'s "odd".x'
    archive.add([
        {"text": "Mayor Ida Holm said that it was late.", odd: "A", "paid": True},
        {"text": "Mayor Ida Holm said that it was old. Bo Lund said that it was slow.", odd: "B"},
    ])  # fmt: skip
    assert len(archive.said(where={odd: "b"})) == 2
    assert len(archive.said(where={odd: ["a", "b"], "PAID": True})) == 1
    assert archive.import_codes([{"Name": "ida holm", "party": "Green"}, {"Name": "Nemo"}]) != []
    tallies = archive.count(by=[odd, "party"])
    assert [(*t.group.values(), t.people, t.share) for t in tallies] == [
        ("B", "Green", 1, 1.0),
        ("B", None, 1, None),
        ("A", "Green", 1, 1.0),
    ]
    with pytest.raises(bywhom.InputError, match=r"no field 'partie'.*party"):
        archive.count(by="partie")


def test_the_limit_applies_to_each_group(demo):
    rows = demo.people(by="section", limit=1)
    assert [row.group["section"] for row in rows] == ["Business", "Politics", "Sport"]
    assert [row.name for row in rows[1:]] == ["Ida Holm", "Peter Walsh"]


def test_counts_add_up(demo):
    [whole] = demo.count()
    assert (whole.articles, whole.statements) == (20, len(demo.said()))
    assert whole.named == sum(said.speaker is not None for said in demo.said())
    assert sum(tally.articles for tally in demo.count(by="month")) == 20


def test_the_pronoun_is_the_one_that_the_text_uses(demo):
    assert demo.person("Ida Holm").pronoun == "she"
    assert demo.person("Mei Lindgren").pronoun is None


def test_an_ambiguous_name_lists_the_candidates(demo):
    namesakes = demo.people(namesakes=True)
    assert [person.name for person in namesakes] == ["Peter Walsh"] * 2
    with pytest.raises(bywhom.AmbiguousError) as raised:
        demo.said("Peter Walsh")
    assert all(person.id in str(raised.value) for person in namesakes)


def test_a_name_that_is_evenly_shared_comes_before_a_famous_one_with_a_stray(archive):
    for name, articles, moved in (("Ida Holm", 6, 1), ("Tobias Renner", 4, 2)):
        texts = [f"Governor {name} said that bridge {n} would open." for n in range(articles)]
        archive.add([{"text": text} for text in texts])
        archive.split(name, [article.id for article in archive.articles(name)][:moved])
    assert [(person.name, person.articles) for person in archive.people(namesakes=True)] == [
        ("Tobias Renner", 2),
        ("Tobias Renner", 2),
        ("Ida Holm", 5),
        ("Ida Holm", 1),
    ]


def test_the_name_whose_records_are_least_likely_one_person_comes_first(archive, toy):
    toy.linker = "profile"
    text = 'Ida Holm said "w1". Erik Lind said "w2".'
    archive.add([article(subject, f"{subject} {text}", subject) for subject in ("law", "sport")])
    for name, probability in (("Ida Holm", 0.2), ("Erik Lind", 0.1)):
        with closing(sqlite3.connect(archive.path)) as db, db:
            query = "UPDATE rivals SET probability = ? WHERE person IN (?, ?)"
            db.execute(query, (probability, *(person.id for person in archive.people(name))))
        assert archive.people(namesakes=True)[0].name == name


def test_a_person_is_found_by_any_name_and_a_misspelling_gets_a_hint(demo):
    assert demo.person("kate oduya") == demo.person("ODUYA")
    with pytest.raises(bywhom.NotFoundError, match="Did you mean Ida Holm"):
        demo.person("Ida Holme")
    assert demo.people("a whole article pasted in " * 1000) == []


def test_opinions_show_both_sides_and_count_a_reprint_once(archive):
    blame = {"text": "Tobias Renner criticised Ida Holm on Monday.", "date": "2023-01-02"}
    praise = {"text": "Tobias Renner praised Ida Holm for her speech.", "date": "2023-02-06"}
    archive.add([blame, blame, praise])
    [summary] = archive.opinions("Tobias Renner", about="Ida Holm")
    assert (summary.positive, summary.negative, summary.stance) == (1, 1, "mixed")
    assert {each.sentence for each in summary.evidence} == {blame["text"], praise["text"]}
    by_month = archive.opinions(about="Holm", by="month")
    assert [(row.group["month"], row.stance) for row in by_month] == [
        ("2023-01", "against"),
        ("2023-02", "for"),
    ]


def test_variants_of_a_target_are_one_topic(archive):
    archive.add([
        {"text": "Tobias Renner criticised the United States on Monday."},
        {"text": "Tobias Renner condemned the U.S. in a speech."},
    ])  # fmt: skip
    assert [summary.negative for summary in archive.opinions(about="US", min_confidence=0)] == [2]


def test_why_leads_from_a_pronoun_to_the_name(demo):
    explanation = demo.why(statement_with(demo, "work would begin").id)
    assert "Ida Holm" in explanation.summary
    assert [passage.words for passage in explanation.passages[1:]] == ["She", "Ida Holm"]


def test_why_gives_reasons_about_people(demo):
    engineer, coach = (named_in(demo, "Peter Walsh", at) for at in ("demo-02", "demo-03"))
    assert demo.why(engineer.id, coach.id).opposing
    assert demo.why(engineer.id).supporting
    assert len(demo.why("Mei Lindgren").passages) == 1


def test_a_code_is_replaced_however_its_column_is_capitalised(demo):
    for column, party in (("Party", "Green"), ("party", "Labour")):
        demo.import_codes([{"name": "Ida Holm", column: party}])
    assert demo.person("Ida Holm").codes == {"Party": "Labour"}
    assert demo.people(where={"party": "Labour"})[0].name == "Ida Holm"


def test_a_gap_in_a_data_frame_is_no_code(demo):
    gap = float("nan")
    assert demo.import_codes([{"id": gap, "name": "Ida Holm", "party": gap}]) == []
    assert demo.person("Ida Holm").codes == {}
