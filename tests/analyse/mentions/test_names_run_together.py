"""Names as web pages, lists and catalogues write them."""

import pytest

from bywhom.analyse.coreference import Ranker, resolve
from bywhom.language.parsing import parse_text
from bywhom.model_files import SHIPPED


@pytest.fixture(scope="module")
def people():
    model = Ranker.load(SHIPPED / "sources")

    def named_in(text):
        return [
            chain.name for chain in resolve(parse_text(text), [], (), model).chains if chain.name
        ]

    return named_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sen. Laura Holm Laura Marie HolmMORE (R-La.) said no.", "Laura Holm"),
        ("Sen. Ted Lind Rafael (Ted) Erik LindDocks to close MORE said no.", "Ted Lind"),
        ("Sen. Laura Holm Laura Marie Holm2020 race opens MORE said no.", "Laura Holm"),
        ("Sen. Laura Holm Laura Marie HolmErik Lind attacks Bo Berg MORE said no.", "Laura Holm"),
        ("President Holm Walter John HolmDocks to close MORE said no.", "Walter John Holm"),
        ("Sen. Laura Holm Laura Marie Holm Docks to close, Bo Berg says MORE left.", "Laura Holm"),
        ("Sen. Laura HolmLaura HolmDocks to close, Bo Berg says MORE said no.", "Laura Holm"),
        ("Mayor Ted de Lind Ted de LindDocks to close MORE said no.", "Ted de Lind"),
        ("“Ted Lind Ted LindDocks to close MORE is wrong,” she said.", "Ted Lind"),
        ("Sen. Ted Lind Ted Erik LinndBo Berg quits MORE said no.", "Ted Lind"),
        ("Sen. Ted Lind Ted Erik LindDocks to close MORE III said no.", "Ted Lind III"),
    ],
)
def test_a_name_doubled_by_a_hover_card_is_one_person(people, text, expected):
    assert people(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Laura Holm Biography Born in 1950, she grew up on a farm.",
        "Voters are tiring of the Laura Holm Senate bid.",
        "For tickets, ask Laura Holm Tel: 555 0100",
        "The hall was opened by the Hon Laura Holm MP on Monday.",
        "LAURA HOLM FILMOGRAPHY\n\nShe made nine films.",
        "Laura Holm sings. Tickets from Laura Holm Bergen. Laura Holm tours in May.",
    ],
)
def test_words_that_follow_a_name_are_no_part_of_it(people, text):
    assert people(text) == ["Laura Holm"]


def test_a_name_that_once_runs_on_from_another_keeps_its_usual_form(people):
    text = "Laura Holm sings. A life, by Kevin Dallek Laura Holm. Laura Holm tours in May."
    assert "Laura Holm" in people(text)


def test_a_double_surname_keeps_its_given_name(people):
    text = "Karen Wasserman Lind spoke. Wasserman Lind is a judge. Wasserman Lind left at noon."
    assert people(text) == ["Karen Wasserman Lind"]


def test_an_address_is_no_part_of_a_name(people):
    names = people("Laura Holm paints.\n\nWrite to Laura Holm@example.com for prices.")
    assert names == ["Laura Holm"]


@pytest.mark.parametrize("name", ["Paul Painter", "Susan Page", "Richard Wolf"])
def test_a_usual_name_alone_on_a_line_is_a_persons(people, name):
    assert people(f"{name}\n\nUSA TODAY\n\nLawmakers reached a deal on Sunday.") == [name]


@pytest.mark.parametrize(
    "name",
    ["Laura Holm Sari", "Mary Ann Page", "D. Walter Holm", "Maria Lopez Garcia", "Kevin Holm III"],
)
def test_a_long_name_stays_whole(people, name):
    assert people(f"The prize went to {name}, who thanked the jury.") == [name]


@pytest.mark.parametrize(
    "text",
    [
        "White House Chief of Staff Laura Holm said no.",
        "Secretary of Defense Laura Holm said no.",
        "Former Senate Sergeant at Arms Laura Holm said no.",
        "Former Senate Sergeant-at-Arms Laura Holm said no.",
        "Editor at Large Laura Holm said no.",
        "The President of the United States Laura Holm said no.",
        "On Monday, Ambassador to the U.N. Laura Holm said in a statement that she would stay.",
        "The Laura Holm administration’s use of hard power failed.",
        "Getty Images Laura Holm waves to the crowd.",
        "Laura Holm spoke. Longtime Holm aides left, and Holm stayed.",
        "Laura Holm spoke. In December Holm left.",
        "Laura Holm Holm was born on a farm. Voters like Holm.",
        "Voters will decide. Will Holm run? Laura Holm has not said, and Holm is shy.",
        "Getty Images White House aides wait for Laura Holm.",
        "Harbour Police tweeted a picture of Laura Holm.",
    ],
)
def test_words_before_a_name_are_no_part_of_it_and_no_person(people, text):
    assert people(text) == ["Laura Holm"]


@pytest.mark.parametrize("name", ["Bill Holm", "Rush Holm", "Stone H. Holm"])
def test_a_given_name_that_is_also_a_word_stays(people, name):
    surname = name.split()[-1]
    assert name in people(
        f"The bill failed. Senator {name} said no. {surname} left, and {surname} wept."
    )


def test_two_names_joined_by_a_hyphen_are_two_people(people):
    assert people("He likes the Laura Holm-Kevin Lindqvist ticket.") == [
        "Laura Holm",
        "Kevin Lindqvist",
    ]


def test_a_list_without_commas_is_cut_into_names(people):
    assert people("Members: Laura Holm Kevin Lindqvist Susan Berg") == [
        "Laura Holm",
        "Kevin Lindqvist",
        "Susan Berg",
    ]


def test_a_couple_is_not_a_firm(people):
    assert "Laura Holm" in people("The farm is run by Kevin & Laura Holm.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Harbour Tales. Author: Lindqvist, Laura (paperback)", ["Laura Lindqvist"]),
        ("Lindqvist, K., Bergstrom, T. (2004). Tides.", ["K. Lindqvist", "T. Bergstrom"]),
    ],
)
def test_a_catalogue_entry_is_turned_round(people, text, expected):
    assert people(text) == expected


def test_two_people_either_side_of_a_comma_stay_two(people):
    assert set(people("After she met Mr. Lindqvist, Laura went home.")) == {"Lindqvist", "Laura"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Karen Holm Cruises Again, Wins in Six", "Karen Holm"),
        ("Karen Holm Baker said no.", "Karen Holm Baker"),
        ("Karen Holm Okaforu said no.", "Karen Holm Okaforu"),
    ],
)
def test_a_name_does_not_run_on_into_a_heading(people, text, expected):
    assert people(text) == [expected]


def test_a_catalogue_entry_with_the_surname_first_is_one_person(people):
    text = "Book Review\n\nBergman, Karen L. From Print to Screen. Karen Bergman writes well."
    assert len(people(text)) == 1
