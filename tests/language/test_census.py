import pytest

from bywhom.language import census


def test_frequencies_are_the_census_shares():
    assert census.surname_frequency("Smith") == pytest.approx(0.01006, rel=0.01)
    assert census.given_name_frequency("Patricia") == pytest.approx(0.01073 / 2, rel=0.01)
    assert census.surname_frequency("Qzxv") == census.given_name_frequency("") == 0


def test_surnames_that_the_census_rounds_to_zero_fall_with_rank():
    high, low = map(census.surname_frequency, ["Zupan", "Aalund"])
    assert high > low > census.UNLISTED_SURNAME


def test_case_accents_and_apostrophes_are_ignored():
    assert census.log_commonness("JOSÉ O’Brien") == census.log_commonness("Jose Obrien")


def test_commonness_multiplies_the_parts_but_not_initials_or_suffixes():
    common, longer, rare = map(census.log_commonness, ["John Smith", "John Paul Smith", "Qz Xv"])
    assert common > longer > rare
    assert census.log_commonness("John P. Smith Jr.") == common


def test_male_share():
    assert census.male_share("Robert") > 0.99
    assert census.male_share("Linda") < 0.01
    assert 0.2 < census.male_share("Pat") < 0.8
    assert census.male_share("Qzxv") is None
