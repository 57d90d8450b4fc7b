from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from link.invented import LIVES, career, one_sentence, sighting

from bywhom.link import people
from bywhom.link.blocks import block_key, blocks_of_lone_names
from bywhom.link.clusters import Round
from bywhom.link.people import NamesakesModel, compare, link_block, wanted_hits
from bywhom.link.sightings import MOST_EXEMPLARS, UNRESOLVED, Block, KnownPerson
from bywhom.model_files import SHIPPED


@pytest.fixture(scope="module")
def model():
    return NamesakesModel.load(SHIPPED / "namesakes")


def link(model, sightings, known=()):
    return link_block(Block("key", tuple(sightings), tuple(known), {}), model)


def articles(groups):
    return sorted(sorted(place.article for place in group.members) for group in groups)


def test_namesakes_with_different_lives_are_two_people(model):
    groups = link(model, career("John Smith", "surgeon", 2) + career("John Smith", "cellist", 2))
    assert articles(groups) == [["cellist0", "cellist1"], ["surgeon0", "surgeon1"]]
    assert groups[0].rival[0] in groups[1].members
    assert groups[0].rival[1] < 0.5 < min(groups[0].members.values())


def test_a_name_that_is_only_dropped_needs_less_evidence_than_one_that_is_introduced(model):
    def comparison(**facts):
        first, second = (
            sighting(life, "John Turner", life, descriptions=[], heads=[], **facts)
            for life in ("surgeon", "cellist")
        )
        return compare([first], [second], {}, model)

    dropped, discussed = comparison(mentions=1), comparison(mentions=20)
    assert dropped.probability > 1.5 * discussed.probability
    assert any("without introduction" in text for text, _ in dropped.reasons)


def test_a_rare_name_needs_less_evidence_than_a_common_one(model):
    def chance(name):
        return compare(
            career(name, "surgeon", 1), career(name, "cellist", 1), {}, model
        ).probability

    assert chance("Zofia Quellmalz") > chance("Maja Turner") > chance("John Smith")


@pytest.mark.parametrize(("name", "count"), [("Lena Marchand", 1), ("John Smith", 2)])
def test_the_name_decides_between_texts_too_short_to_share_anything(model, name, count):
    first = one_sentence("a", name, "opened library")
    second = one_sentence("b", name, "said bridge closed")
    assert len(link(model, [first, second])) == count


def test_variants_of_a_name_are_one_person(model):
    names = ["William T. Okafor", "Bill Okafor", "W. Okafor", "WILLIAM OKAFOR", "Okafor"]
    assert len(link(model, [sighting(name, name, "surgeon") for name in names])) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("Erik A. Lind", "Erik Lind", "Erik B. Lind"),
        ("Erik Lind Jr.", "Erik Lind", "Erik Lind Sr."),
        ("Erik Lind", "E. Lind", "Edith Lind"),
        ("Erik Lind", "Lind", "Maja Lind"),
    ],
)
def test_a_name_that_fits_two_people_does_not_bridge_them(model, names):
    first, _, last = sightings = [sighting(name, name, "surgeon") for name in names]
    assert not any({first.place, last.place} <= set(g.members) for g in link(model, sightings))


@pytest.mark.parametrize(
    ("name", "loose", "bridge"),
    [
        ("Maja Turner", "M.J. Turner", "Maja J. Turner"),
        ("William Farisi", "Bill Fareesi", "Bill Farisi"),
    ],
)
def test_a_loosely_matching_name_joins_only_through_a_closer_one(model, name, loose, bridge):
    sightings = [*career(name, "surgeon", 8), sighting("loose", loose, "surgeon")]
    assert len(link(model, sightings)) == 2
    assert len(link(model, [*sightings, sighting("bridge", bridge, "surgeon")])) == 1


def dated(sightings, *years):
    return [replace(one, date=f"{year}-05-01") for one, year in zip(sightings, years, strict=True)]


def test_one_job_after_another_is_likelier_one_person_than_two_at_once(model):
    def comparison(*years):
        surgeon = dated(career("Erik Turner", "surgeon", 2), 2010, 2013)
        return compare(surgeon, dated(career("Erik Turner", "cellist", 2), *years), {}, model)

    in_turn, at_once = comparison(2014, 2017), comparison(2009, 2014)
    assert in_turn.probability > 1.5 * at_once.probability
    assert any("change of job" in text and weight > 0 for text, weight in in_turn.reasons)
    assert any("at once" in text and weight < 0 for text, weight in at_once.reasons)


@pytest.mark.parametrize(("field", "values"), [("party", ("R", "D")), ("role", ("arts", "sport"))])
def test_another_party_or_role_speaks_against_one_person(model, field, values):
    def comparison(value):
        first = sighting("a", "John Smith", "surgeon", **{field: values[0]})
        second = sighting("b", "John Smith", "cellist", **{field: value})
        return compare([first], [second], {}, model)

    same, other = map(comparison, values)
    assert same.probability > other.probability
    assert any("differ" in text and weight < 0 for text, weight in other.reasons)


def test_a_steady_he_and_a_steady_she_are_two_people(model):
    both = [
        sighting(f"{gender}{n}", "Robin Quellmalz", "surgeon", gender=gender if n else "")
        for gender in ("he", "she")
        for n in range(1, 4)
    ]
    assert articles(link(model, both)) == [["he1", "he2", "he3"], ["she1", "she2", "she3"]]


def test_one_stray_pronoun_does_not_part_the_bearer_of_a_rare_name(model):
    both = [sighting(each, "Robin Quellmalz", "surgeon", gender=each) for each in ("he", "she")]
    assert len(link(model, both)) == 1


def unresolved(groups):
    members = (member for group in groups for member in group.members.items())
    return sorted(place.article for place, chance in members if chance == UNRESOLVED)


@pytest.mark.parametrize(
    ("name", "facts", "is_person"),
    [
        ("Lind", {"speaks": True}, True),
        ("Lind", {"speaks": True, "heads": []}, False),
        ("Lind", {"speaks": False}, False),
        ("Lind", {"speaks": False, "mentions": 5, "gender": "she"}, True),
        ("Astrid", {"speaks": False, "heads": ["queen"]}, True),
        ("Linds", {"speaks": True, "personhood": 0}, False),
        ("Lind-Holm", {"speaks": False}, False),
        ("Maja Lind", {"speaks": False}, True),
        ("Karen Lind", {"speaks": False, "personhood": 55}, True),
        ("Harbour Woods", {"speaks": False, "personhood": 55}, False),
    ],
)
def test_a_name_that_nobody_else_has_is_a_person_if_it_acts_as_one(model, name, facts, is_person):
    assert bool(unresolved(link(model, [sighting("a", name, "surgeon", **facts)]))) != is_person


def test_a_family_does_not_join_one_of_its_members(model):
    family = sighting("family", "Lind", "surgeon", personhood=0)
    assert unresolved(link(model, [*career("Maja Lind", "surgeon", 9), family])) == ["family"]


def test_a_given_name_joins_the_person_whom_the_subject_points_to(model):
    people = career("Maja Lind", "surgeon", 6) + career("Erik Lind", "cellist", 6)
    groups = link(model, [*people, sighting("given", "Maja", "surgeon")])
    assert ["given", *(f"surgeon{n}" for n in range(6))] in articles(groups)


def test_a_given_name_goes_to_a_block_only_if_it_nearly_always_means_one_family():
    uses = [("Maja Lind", "lind", 20), ("Erik Lind", "lind", 20), ("Erik Holm", "hulm", 9)]
    lone = [(name, block_key(name), 1) for name in ("Maja", "Erik", "Ida")]
    expected = {"Maja": "lind", "Erik": block_key("Erik"), "Ida": block_key("Ida")}
    assert blocks_of_lone_names(uses + lone) == expected


def test_a_bare_surname_joins_a_person_only_on_evidence(model):
    bare = [sighting("like", "Turner", "surgeon"), sighting("unlike", "Turner", "goalkeeper")]
    groups = link(model, career("Maja Turner", "surgeon", 2) + bare)
    assert articles(groups) == [["like", "surgeon0", "surgeon1"], ["unlike"]]


def test_a_surname_that_fits_two_people_equally_joins_neither(model):
    couple = [sighting(name, name, "surgeon", story="s") for name in ("Maja Lind", "Erik Lind")]
    groups = link(model, [*couple, sighting("bare", "Lind", "surgeon", speaks=True)])
    assert (len(groups), unresolved(groups)) == (3, ["bare"])


def test_a_pronoun_chooses_between_spouses(model):
    sightings = [
        sighting("wife", "Maja Lind", "surgeon", story="s", gender="she"),
        sighting("husband", "Erik Lind", "surgeon", story="s", gender="he"),
        sighting("bare", "Lind", "surgeon", gender="she"),
    ]
    assert articles(link(model, sightings)) == [["bare", "wife"], ["husband"]]


def test_a_father_named_beside_his_son_stays_apart_from_him(model):
    father = [sighting("both", "Erik Lind", "surgeon", not_suffix="jr")]
    father += career("Erik Lind", "surgeon", 3)
    son = [sighting("both", "Erik Lind Jr.", "surgeon", start=50)]
    assert articles(link(model, father + son)) == [
        ["both"],
        ["both", "surgeon0", "surgeon1", "surgeon2"],
    ]


def test_a_queens_name_says_more_than_a_surname(model):
    def chance(head):
        one, other = ([sighting(life, "Astrid", life, heads=[head])] for life in list(LIVES)[:2])
        return compare(one, other, {}, model).probability

    assert chance("queen") > 2 * chance("mayor")


def test_a_queen_is_not_someone_with_her_name_for_a_surname(model):
    queen = sighting("queen", "Astrid", "surgeon", heads=["queen"])
    assert len(link(model, [*career("Maja Astrid", "surgeon", 3), queen])) == 2


@pytest.mark.parametrize(("tentative", "count"), [(True, 1), (False, 2)])
def test_a_surname_joins_its_own_articles_full_name_only_if_that_was_left_open(
    model, tentative, count
):
    bare = sighting("a", "Lind", "surgeon", tentative=tentative)
    assert len(link(model, [bare, sighting("a", "Maja Lind", "surgeon", start=50)])) == count


def test_a_surname_left_open_goes_to_the_relative_whom_it_usually_means(model):
    bare = sighting("a", "Lind", "surgeon", tentative=True)
    daughter = sighting("a", "Maja Lind", "surgeon", start=50, heads=["daughter"])
    groups = link(model, [bare, daughter, *career("Erik Lind", "surgeon", 40)])
    assert sorted(len(group.members) for group in groups) == [1, 41]


def test_reprints_are_one_person_and_count_once(model):
    copies = [sighting(f"copy{n}", "John Smith", "surgeon", story="wire") for n in range(30)]
    other = career("John Smith", "cellist", 1)
    once, often = link(model, copies[:1] + other), link(model, copies + other)
    assert sorted(len(group.members) for group in often) == [1, 30]
    assert [group.rival for group in once] == [group.rival for group in often]


def test_new_sightings_join_the_known_person_whom_they_resemble(model):
    known = [KnownPerson(role, 70, tuple(career("John Smith", role, 4, "old"))) for role in LIVES]
    groups = link(model, career("John Smith", "cellist", 1), known)
    assert {group.known: len(group.members) for group in groups} == {
        ("cellist",): 1,
        ("goalkeeper",): 0,
        ("surgeon",): 0,
    }


def test_a_merge_of_conflicting_names_still_takes_in_new_sightings(model):
    merged = (sighting("a", "Maja Lind", "surgeon"), sighting("b", "Karin Lind", "surgeon"))
    [group] = link(model, career("Karin Lind", "surgeon", 1), [KnownPerson("p", 2, merged, True)])
    assert len(group.members) == 1


def test_a_large_block_is_linked_in_bounded_rounds(model, monkeypatch):
    sizes = []

    class Counted(Round):
        def __init__(self, clusters, *rest):
            sizes.append(sum(len(cluster.exemplars) for cluster in clusters))
            super().__init__(clusters, *rest)

    monkeypatch.setattr(people, "BATCH", 20)
    monkeypatch.setattr(people, "Round", Counted)
    groups = link(model, [one for role in LIVES for one in career("John Smith", role, 80)])
    assert [len(group.members) for group in groups] == [80, 80, 80]
    assert all(len(group.exemplars) == MOST_EXEMPLARS for group in groups)
    assert max(sizes) <= 20 + 3 * MOST_EXEMPLARS


NAMES = ["Erik Lind", "Erik Lind Jr.", "E. Lind", "Lind", "Maja Lind", "Erik B. Lind"]
LIVES_AND_NAMES = st.tuples(st.sampled_from(NAMES), st.sampled_from(list(LIVES)))


@settings(max_examples=25)
@given(
    new=st.lists(st.tuples(LIVES_AND_NAMES, st.sampled_from([None, None, "s", "t"])), max_size=12),
    old=st.lists(st.tuples(LIVES_AND_NAMES, st.booleans()), max_size=4),
    batch=st.sampled_from([3, 100]),
    random=st.randoms(),
)
def test_every_block_is_partitioned_whatever_its_order(model, new, old, batch, random):
    sightings = [sighting(f"n{n}", *who, story=story) for n, (who, story) in enumerate(new)]
    known = [
        KnownPerson(f"p{n}", 3, (sighting(f"o{n}", *who),), fixed)
        for n, (who, fixed) in enumerate(old)
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(people, "BATCH", batch)
        groups = link(model, sightings, known)
        shuffled = (random.sample(items, len(items)) for items in (sightings, known))
        assert link(model, *shuffled) == groups
    assert sorted(p for g in groups for p in g.members) == sorted(s.place for s in sightings)
    assert sorted(id for g in groups for id in g.known) == [person.id for person in known]
    fixed = {person.id for person in known if person.fixed}
    assert all(len(fixed.intersection(group.known)) <= 1 for group in groups)
    assert all(0 <= chance <= 1 for group in groups for chance in group.members.values())


def test_hits_are_wanted_only_for_names_with_something_to_decide(model):
    sightings = career("Maja Lind", "surgeon", 2) + career("Erik Lind", "cellist", 1)
    assert wanted_hits(sightings, model) == set()
    counting = replace(model, pairs=replace(model.pairs, features=("paper_hit_ratio",)))
    assert wanted_hits(sightings, counting) == {("Maja Lind", ""), ("Maja Lind", "surgeon")}


def test_the_reasons_name_what_two_people_share(model):
    first, second = career("John Smith", "surgeon", 2)
    probability, reasons = compare([first], [second], {}, model)
    weights = dict(reasons)
    assert probability > 0.5
    assert weights["John Smith is a common name."] < 0
    assert any("same words stand near" in text and weight > 0 for text, weight in reasons)
    assert any("Brannock Hospital" in text for text in weights)
    assert list(weights.values()) == sorted(weights.values(), key=abs, reverse=True)


def test_the_reasons_name_what_sets_two_people_apart(model):
    father = sighting("a", "John Smith", "surgeon", born=1936)
    son = sighting("b", "John Smith", "cellist", born=1966)
    probability, reasons = compare([father], [son], {}, model)
    against = " ".join(text for text, weight in reasons if weight < 0)
    assert probability < 0.1
    assert "1936" in against
    assert '"cellist"' in against


@pytest.mark.parametrize("name", ["Zofia Quellmalz", "Maja Turner", "John Smith"])
@pytest.mark.parametrize("life", LIVES)
def test_the_reasons_for_one_person_outweigh_those_against(model, name, life):
    probability, reasons = compare(
        career(name, "surgeon", 1), career(name, life, 1, "b"), {}, model
    )
    assert (probability > 0.5) == (sum(weight for _, weight in reasons) > 0)


def test_no_reason_against_rests_on_what_two_ordinary_stories_share(model):
    one, other = (
        dated([sighting(life, "Pope Martin", life, descriptions=["Pope"], heads=["pope"])], 2020)
        for life in ("surgeon", "cellist")
    )
    against = [text for text, weight in compare(one, other, {}, model).reasons if weight < 0]
    assert against
    assert not any("described" in text or "texts" in text for text in against)


def test_names_from_different_blocks_can_be_compared(model):
    [one] = career("Maja Lind", "surgeon", 1)
    probability, [reason] = compare([one], [replace(one, name="Ida Holm")], {}, model)
    assert probability == 0
    assert reason.text == "Maja Lind and Ida Holm cannot be forms of one name."


def test_a_known_person_without_exemplars_is_still_listed(model):
    groups = link(model, career("Maja Lind", "surgeon", 1), [KnownPerson("p", 0, ())])
    assert [group.known for group in groups] == [("p",), ()]


def test_a_garbled_name_does_not_keep_a_person_from_a_rarer_form_of_their_name(model):
    def stories(name, life, count, start):
        return [sighting(f"{life}{start + n}", name, life) for n in range(count)]

    surgeon = stories("Ted Okafor", "surgeon", 9, 0) + stories("Theodore Okafor", "surgeon", 3, 10)
    others = stories("Tina Okafor", "cellist", 7, 0) + stories("T. Okafor", "cellist", 1, 10)
    garbled = [sighting("garbled", "U.S. Ted Okafor", "surgeon")]
    places = {one.place for one in surgeon}
    assert any(places <= set(group.members) for group in link(model, surgeon + others + garbled))
