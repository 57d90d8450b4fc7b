import numpy as np
import pytest

from bywhom.analyse.mentions import find_phrases
from bywhom.language.parsing import parse_text
from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURE_SETS, FEATURES, pair_features
from bywhom.papers.stoyanov_cardie.pairwise.pairs import WINDOW, Markables, Pairs


def markables_of(text):
    parse = parse_text(text)
    return Markables(parse, find_phrases(parse))


def features_of(marked):
    """The features of the two phrases whose heads have a star before them."""
    markables = markables_of(marked.replace("*", ""))
    stars = [marked.index("*"), marked.rindex("*") - 1]
    at = {markables.parse.starts[m.head]: index for index, m in enumerate(markables.items)}
    column = pair_features(Pairs(markables, np.array([[at[star]] for star in stars])))[:, 0]
    return {
        name: values[code] if values else str(code)
        for (name, values), code in zip(FEATURES.values(), column, strict=True)
    }


CASES = {
    "A *report came out. The *report was long.": (
        "SOON_STR=C SOON_STR_NONPRO=C WORDS_STR=I DEFINITE_1=N DEFINITE_2=Y BOTH_DEFINITES=NA "
        "SENTNUM=1 PARANUM=0 BOTH_SUBJECTS=C RULE_RESOLVE=C SUBCLASS=I WNDIST=255"
    ),
    "Mary *Holm spoke.\n\nVoters praised *Holm.": (
        "ALIAS=C PN_STR=I PN_SUBSTR=C WORD_OVERLAP=C BOTH_PROPER_NOUNS=C PROPER_NOUN=C "
        "PARANUM=1 SUBJECT_1=Y SUBJECT_2=N GENDER=C"
    ),
    "Mary *Holm spoke. John *Holm spoke too.": (
        "ALIAS=I GENDER=I NUMBER=C AGREEMENT=NA CONSTRAINTS=I"
    ),
    "The World Health *Organization met. The *WHO said that it agreed.": (
        "ALIAS=C WORD_OVERLAP=I PROPER_NOUN=I"
    ),
    "*France agreed. *France signed.": "PN_STR=C WORDS_STR=C WORDS_SUBSTR=I",
    "Mary *Holm met John Lind. *She was late.": (
        "PRO_RESOLVE=C PRONOUN_1=N PRONOUN_2=Y AGREEMENT=C ANIMACY=C WNCLASS=C CONSTRAINTS=C "
        "CLOSEST_COMP=C BINDING=C SYNTAX=C"
    ),
    "Mary Holm met John *Lind. *She was late.": "PRO_RESOLVE=I CLOSEST_COMP=I RULE_RESOLVE=I",
    "*He left. Nobody saw *him.": "PRO_STR=C SOON_STR_NONPRO=I BOTH_PRONOUNS=C",
    '"*I will stay," Mary *Holm said.': (
        "PRO_RESOLVE=C IN_QUOTE_1=Y IN_QUOTE_2=N BOTH_IN_QUOTES=NA PRONOUN=I"
    ),
    "Mary *Holm blamed *her.": "BINDING=I SYNTAX=I PRO_RESOLVE=I",
    "Mary *Holm blamed *herself.": "BINDING=C PRO_RESOLVE=C",
    "*She said that Mary *Holm had left.": "BINDING=I",
    "Mary *Holm, a *lawyer, left.": "APPOSITIVE=C INDEFINITE=C MAXIMALNP=I RULE_RESOLVE=C",
    "Mary *Holm is a *lawyer.": "PREDNOM=C BINDING=C INDEFINITE=I",
    "The *owner of the *boat left.": "CONTRAINDICES=I MAXIMALNP=I ANIMACY=I WNCLASS=I SPAN=C",
    "*His *lawyer left.": "SPAN=I",
    "The *Texas *governor left.": "EMBEDDED_1=Y EMBEDDED_2=N BOTH_EMBEDDED=NA TITLE=I",
    "The French *army left. The German *army stayed.": "CONTAINS_PN=I MODIFIER=I WORD_OVERLAP=C",
    "The old red *boat sank. This red *boat did not.": (
        "MODIFIER=C DEMONSTRATIVE_2=Y WORDS_SUBSTR=C"
    ),
    "The *surgeon left. The *doctors stayed.": "SUBCLASS=C WNDIST=1 WNSENSE=1 NUMBER=I",
}


@pytest.mark.parametrize("marked", CASES)
def test_features_mean_what_ng_and_cardie_say(marked):
    expected = dict(item.split("=") for item in CASES[marked].split())
    found = features_of(marked)
    assert {name: found[name] for name in expected} == expected


def test_every_one_of_the_53_features_is_tested():
    tested = {item.partition("=")[0] for case in CASES.values() for item in case.split()}
    assert len(tested) == 53
    assert set(FEATURE_SETS["reduced"]) < tested == set(FEATURE_SETS["full"])


def test_a_long_text_has_a_bounded_number_of_pairs_but_a_name_still_meets_its_alias():
    markables = markables_of(f"Mary Holm spoke. {'Boats carry fish to towns. ' * 150}Holm left.")
    pairs = markables.pairs().indices.T.tolist()
    assert len(markables) > 2 * WINDOW
    assert len(pairs) <= (WINDOW + 2) * len(markables) - WINDOW**2 / 2
    assert [0, len(markables) - 1] in pairs
