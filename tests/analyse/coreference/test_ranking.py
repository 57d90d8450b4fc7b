import numpy as np
import pytest

from bywhom.analyse.coreference.antecedent_features import Features
from bywhom.analyse.coreference.antecedents import Pairs
from bywhom.analyse.coreference.ranking import Beliefs
from bywhom.analyse.coreference.sieves import read_discourse

MEETING = "(nsubj compound:Mary/PER Berg/PER) met/VBD (dobj compound:Thomas/PER Lind/PER)"


@pytest.fixture
def after_meeting(parsed):
    """Berg is referent 0 and Lind 1. Each of the pronouns then has a sentence."""
    return lambda *pronouns: read_discourse(
        parsed(MEETING, *(f"nsubj:{word}/PRP left/VBD" for word in pronouns)), ()
    )


def test_a_pronouns_candidates_come_nearest_first_with_their_features(after_meeting):
    features = Features(after_meeting("She"))
    names = ["rank", "words_apart", "candidate_main_subject", "anaphor_male_share", "agreement"]
    assert features.pairs["persons"].candidates.tolist() == [1, 0]
    expected = np.array([[0, 1, 0, 0, 0], [1, 4, 1, 0, 1]])
    assert features.rows("persons", names) == pytest.approx(expected, abs=0.05)


def believed(discourse, *links):
    anaphors, candidates, shares = map(np.array, zip(*links, strict=True))
    beliefs = Beliefs(discourse)
    beliefs.update(Pairs(anaphors, candidates), shares)
    return beliefs.grouping()


def test_the_chances_of_all_routes_to_a_name_add_up(after_meeting):
    found = believed(after_meeting("He", "He"), (2, 1, 1.0), (3, 2, 0.3), (3, 1, 0.3), (3, 0, 0.4))
    assert (found.groups[3], found.certainty[3]) == (1, pytest.approx(0.6, abs=0.01))


@pytest.mark.parametrize(("earlier", "group"), [("He", 0), ("She", 1)])
def test_a_chain_that_has_been_he_is_unlikely_to_go_on_as_she(after_meeting, earlier, group):
    found = believed(after_meeting(earlier, "She"), (2, 1, 1.0), (3, 1, 0.7), (3, 0, 0.3))
    assert found.groups[3] == group
