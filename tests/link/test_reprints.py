import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.link.reprints import are_reprints, reprint_keys, same_wording

QUOTE = '"We ordered nine thousand bolts, and not one of them fits the holes that were drilled"'
STORY = [
    "The new bridge over Orlwick harbour will open a year late, the council said on Monday, "
    "after engineers found a fault in its fastenings.",
    f"{QUOTE}, said Mayor Ida Holm.",
    "The crossing was meant to replace a ferry that has run since the war and now breaks down "
    "most weeks. Islanders have campaigned for it for decades.",
    "Work began in spring and was on time until the deck arrived by barge. The builder blames "
    "its supplier, which blames the drawings.",
    "An inquiry will report in the autumn. Until then the ferry stays in service, and fares will "
    "not rise.",
]
WHOLE = "\n\n".join(STORY)


@pytest.mark.parametrize(
    "reprint",
    [
        WHOLE,
        STORY[0],
        "ORLWICK (PA) - " + WHOLE.replace("on Monday", "yesterday").replace('"', "”"),
        "\n".join(STORY[:3]).replace("harbour", "harbor") + "\nLocal shops were dismayed.",
        "\n\n".join(["Commuters face another winter afloat.", *STORY[1:]]),
    ],
)
def test_cuts_and_small_edits_are_reprints_and_share_a_key(reprint):
    assert are_reprints(WHOLE, reprint)
    assert set(reprint_keys(WHOLE)) & set(reprint_keys(reprint))


def test_names_that_one_paper_cuts_and_another_adds_are_not_a_template():
    ends = ("Engineer Tom Reed left in May.", "Shopkeeper Ann Marsh said she was dismayed.")
    assert are_reprints(*(" ".join([*STORY[:3], end]) for end in ends))


def test_stories_that_share_a_quote_are_not_reprints():
    other = f"Shares in a maker of bolts fell sharply after a mayor's outburst. {QUOTE}, she said."
    assert not are_reprints("\n\n".join(STORY[:2]), other)


def test_a_round_up_does_not_join_the_briefs_in_it():
    brief = "A swan stopped the trains for an hour on Friday by sitting on the line outside town."
    assert not are_reprints(brief, f"{WHOLE}\n\n{brief}")


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("Shr {} cts vs {} cts Net {},000 vs 407,000 " * 3, (12, 10, 683) * 3, (14, 10, 512) * 3),
        (
            "{} Corp said it filed with the regulator a statement covering an issue of "
            "convertible debt, and that the proceeds will be used for general purposes.",
            ("Acme",),
            ("Borden",),
        ),
    ],
)
def test_one_template_about_two_companies_is_not_a_reprint(template, one, other):
    assert not are_reprints(template.format(*one), template.format(*other))


def test_keys_never_change_since_archives_store_them():
    assert reprint_keys("The bridge will open a year late.") == [-8839373563735351179]


TEXTS = st.text() | st.lists(st.sampled_from([*STORY, '"', "12", "Acme Corp"])).map(" ".join)


@given(TEXTS, TEXTS)
def test_judgements_are_symmetric_and_keys_fit_sqlite(a, b):
    assert are_reprints(a, b) == are_reprints(b, a)
    assert same_wording(a, b) == same_wording(b, a)
    keys = reprint_keys(a)
    assert 1 <= len(keys) <= 32
    assert all(-(2**63) <= key < 2**63 for key in keys)


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ('"We can\'t wait,"', "“We cannot wait.”", True),
        ("that prices rose 9 percent", "prices rose nine per cent", True),
        ("the harbour will be shut", "the harbor will be shut", True),
        ("it will take at least three days to clear", "it will take three days to clear", True),
        ("the bolts do not fit", "the bolts do not fit, and new ones will take a year", True),
        ("the bridge will open in the spring", "the bridge will not open in the spring", False),
        ("the bridge will cost 12 million more", "the bridge will cost 15 million more", False),
        ("the plan is legal", "the plan is illegal", False),
        ("he was delighted", "he was appalled", False),
    ],
)
def test_same_wording(a, b, same):
    assert same_wording(a, b) == same
