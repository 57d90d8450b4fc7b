import pytest
from visitor import Visitor

import bywhom


def ids(news, **filters):
    return {article.id for article in news.articles(**filters)}


def test_a_listing_says_which_forms_it_matched_and_marks_them(news, run):
    found = news.said(about="tax OR communism")
    assert [said.matched for said in found] == [("taxes",), ("tax",)]
    assert found.matched == {"tax": ("tax", "taxes"), "communism": ()}
    assert news.count(about="ta*", outlet="Harbour Post").matched == {"ta*": ("tax",)}
    ran = run("said", news.path, "--about", "taxed", "--until", "2021")
    assert "*taxes* would rise»" in ran.out
    assert "Matched taxed: taxes." in ran.out
    ran = run("said", news.path, "--about", "taxed", "--json")
    assert len(ran.json) == 2
    assert "Matched taxed: tax, taxes." in ran.err


def test_matching_looks_in_the_title_and_the_text_together(news):
    assert ids(news, matching="harbour") == {"taxes", "pirates"}
    assert ids(news, matching="budget ferry") == {"taxes"}
    assert ids(news, matching=["ferry", "NOT budget"]) == {"echo"}
    assert news.articles(matching="budget OR ferries")[0].matched == ("budget", "ferry")


def test_the_index_of_titles_follows_changes_and_removals(news):
    news.add([{"id": "echo", "text": news.article("echo")["text"], "title": "Zeppelins"}], jobs=1)
    assert (ids(news, matching="zeppelin"), ids(news, matching="row")) == ({"echo"}, set())
    news.remove("echo", jobs=1)
    assert b"zeppelins" not in news.path.read_bytes().lower()


def test_near_keeps_what_is_said_in_a_paragraph_that_fits(news):
    [said] = news.said(near="ferries")
    assert "community" in said.text
    assert news.said(near="ferries").matched == {"ferries": ("ferry",)}
    assert news.said(near="ferry taxes") == []
    assert len(news.said(near="NOT ferry")) == len(news.said()) - 1
    assert [row.target for row in news.opinions(near="Tuesday", min_confidence=0)] == [
        "the gun lobby"
    ]


def test_mentions_are_those_inside_the_statement(news):
    assert [said.speaker for said in news.said(mentions="Renner")] == ["Ida Holm"]
    [by_pronoun] = news.said("Ida Holm", mentions="Ida Holm", where={"article": "pirates"})
    assert "told her" in by_pronoun.text


def test_a_repeated_flag_means_either_or_both_or_is_refused(news, run):
    def listed(*flags):
        return len(run("said", news.path, "--json", *flags).json)

    outlets = [listed("--outlet", name) for name in ("El País", "Harbour Post")]
    assert listed("--outlet", "El País", "--outlet", "Harbour Post") == sum(outlets)
    assert (listed("--about", "tax"), listed("--about", "tax", "--about", "rise")) == (2, 1)
    for command, *flags in (["said", "--since", "2020"], ["audit", "--seed", "1"]):
        ran = run(command, news.path, *flags, *flags)
        assert (ran.status, "takes one value" in ran.err) == (2, True)


def test_where_can_leave_out_and_keeps_the_empty_ones_then(news, run):
    found = run("articles", news.path, "--where", "year!=2021", "--json").json
    assert [article["id"] for article in found] == ["echo", "parties"]
    speakers = {said.speaker for said in news.said(where_not={"party": ["green", "Labour"]})}
    assert speakers == {"Bo Lund", None}


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ({"outlet": "el pais"}, {"where": {"article": "pirates"}}),
        ({"where": {"kind": "speech"}}, {}),
        ({"where": {"hearsay": "0"}}, {}),
        ({"where": {"KIND": "all"}}, {"kinds": ["all"]}),
        ({"where": {"month": "2021-7"}}, {"since": "2021-07", "until": "2021-07"}),
        ({"where": {"person": "Ida Holm"}}, {"where": {"party": "GREEN"}}),
        (
            {"where_not": {"source_type": "organization"}},
            {"where_not": {"source_type": "organisation"}},
        ),
    ],
)
def test_a_value_is_understood_however_it_is_put(news, given, meant):
    assert news.said(**given) == news.said(**meant) != []


def test_against_is_a_polarity(news):
    assert {row.stance for row in news.opinions(where={"polarity": "against"})} == {"against"}


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"since": ""}, "is not a date"),
        ({"about": ""}, "no word"),
        ({"outlet": ""}, "is empty"),
        ({"since": "2024", "until": "2023"}, "2024 is after --until 2023"),
        ({"direct": True, "kinds": ["belief"]}, "'belief', and also 'direct'"),
        ({"where": {"year": 2021}, "where_not": {"year": 2021}}, "Nothing can pass"),
        ({"where_not": {"kind": "all"}}, "Nothing can pass"),
        ({"outlet": "CNN"}, r"no outlet 'CNN'.*'CNN \(Web News\)'"),
        ({"where": {"month": 3}}, "Write it as 2021-03"),
        ({"where": {"pronoun": "female"}}, "The values are: 'he', 'she'"),
        ({"where_not": {"party": "Gren"}}, "'Green'"),
        ({"where": {"person": "Ida Holme"}}, "Did you mean Ida Holm"),
        ({"subset": "guns"}, "No subset is called 'guns'"),
        ({"limit": -1}, "cannot be -1"),
    ],
)
@pytest.mark.parametrize("listing", ["said", "people", "count", "articles"])
def test_a_filter_that_cannot_be_honoured_is_refused(news, listing, filters, message):
    with pytest.raises(bywhom.BywhomError, match=message):
        getattr(news, listing)(**filters)


@pytest.mark.parametrize(
    ("period", "passes"),
    [
        ({"since": "2021-06"}, False),
        ({"until": "2021-02"}, False),
        ({"until": "2021-12-30"}, False),
        ({"since": "2021-01-01", "until": "2021-12-31"}, True),
        ({"since": "2020-06", "until": "2021"}, True),
    ],
)
def test_an_article_dated_only_by_year_passes_if_all_its_days_would(news, period, passes):
    assert ("captions" in ids(news, **period)) is passes


def test_pages_take_the_same_filters(news):
    visitor = Visitor(news)
    page = visitor.open(
        "/statements?about=tax&outlet=el pais&outlet=Harbour Post&where=party!=Green"
    )
    assert page.texts("//blockquote//*[@class = 'match']") == ["tax", "tax"]
    assert "Matched tax: tax." in page.text
    assert [row["article"] for row in visitor.download(page)] == ["echo"]
    for address in (
        "/statements?about=trade -free",
        "/people?outlet=CNN",
        "/articles?since=2020&since=2021",
        "/opinions?mentions=Holm",
        "/outlets?where=month=3",
    ):
        assert visitor.open(address).status == 400, address
