import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.analyse.article import ArticleModels, analyse
from bywhom.errors import ArchiveError
from bywhom.language.parsing import parse_text
from bywhom.link.profiles import Context, describe, pack, terms, unpack_context, unpack_profile
from bywhom.model_files import model_folders
from bywhom.records import Article


@pytest.fixture(scope="module")
def profiles_of():
    models = ArticleModels.load(model_folders(None))

    def profiles_of(text, date="2020-06-01"):
        parse = parse_text(text)
        analysis = analyse(parse, models)
        _, packed = describe(Article(text, date=date), parse, analysis)
        return {analysis.chains[at].name: unpack_profile(one) for at, one in packed.items()}

    return profiles_of


def test_a_profile_holds_what_is_said_around_the_name(profiles_of):
    text = "Mayor Ida Holm opened two bridges in Denver. She thanked the engineers."
    profile = profiles_of(text)["Ida Holm"]
    assert (profile.descriptions, profile.heads, profile.gender) == (["Mayor"], ["mayor"], "she")
    assert profile.words.index("bridge") < profile.words.index("engineer")
    assert "Denver" in profile.names


@pytest.mark.parametrize(
    ("text", "born"),
    [
        ("Erik Lind, 52, runs the yard.", 1968),
        ("Erik Lind, a 26-year-old plumber, freed the cat.", 1994),
        ("Erik Lind died on Saturday at 84.", 1936),
        ("Erik Lind died in 1970 at 84.", None),
        ("Erik Lind left school at 16.", None),
        ("Erik Lind, the father of a 9-year-old girl, spoke.", None),
    ],
)
def test_only_a_present_age_gives_a_year_of_birth(profiles_of, text, born):
    assert profiles_of(text)["Erik Lind"].born == born


def test_an_age_without_a_date_gives_none(profiles_of):
    assert profiles_of("Erik Lind, 52, runs the yard.", date=None)["Erik Lind"].born is None


def test_a_father_is_marked_as_not_the_junior_beside_him(profiles_of):
    profiles = profiles_of("Erik Lind founded the yard. His son, Erik Lind Jr., runs it now.")
    assert {name: profile.not_suffix for name, profile in profiles.items()} == {
        "Erik Lind": "jr",
        "Erik Lind Jr.": "",
    }


@given(st.text(), st.lists(st.text()), st.integers(1, 9))
def test_a_context_comes_back_as_it_was_packed(text, names, count):
    words = {term: 1 + at % count for at, term in enumerate(terms(text))}
    context = Context(words, names, len(text), 50, text)
    assert unpack_context(pack(context)) == context


@pytest.mark.parametrize(("packed", "fix"), [(b"\x01junk", "damaged"), (b"\x09", "Upgrade")])
def test_an_unreadable_profile_is_a_clear_error(packed, fix):
    with pytest.raises(ArchiveError, match=fix):
        unpack_profile(packed)
