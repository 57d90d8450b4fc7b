import lxml.etree
import pytest

from bywhom.export.report.charts import article_chart, share_chart
from bywhom.results import Tally


def ticks(svg, along):
    """Where each label stands, across or down."""
    return {text.text: float(text.get(along)) for text in svg.iter("text")}


def test_a_dot_and_its_interval_stand_where_the_scale_says():
    tally = Tally(people=3, low=0.1, share=0.2, high=0.4, small=True, group={"role": "official"})
    svg = lxml.etree.fromstring(share_chart([tally], []))
    at, dot, interval = ticks(svg, "x"), svg.find("circle"), svg.findall("line")[-1]
    drawn = interval.get("x1"), dot.get("cx"), interval.get("x2")
    assert list(map(float, drawn)) == [at["10%"], at["20%"], at["40%"]]
    assert dot.get("fill") == "white"


def test_time_runs_from_left_to_right_and_bars_are_as_high_as_their_counts():
    years = {"2021": 4, "2020": 1}
    tallies = [Tally(articles=n, all_articles=n, group={"year": y}) for y, n in years.items()]
    svg = lxml.etree.fromstring(article_chart(tallies))
    assert ticks(svg, "x")["2020"] < ticks(svg, "x")["2021"]
    first, second, _legend = (float(bar.get("height")) for bar in svg.iter("rect"))
    assert second == pytest.approx(4 * first)
    assert second == pytest.approx(ticks(svg, "y")["0"] - ticks(svg, "y")["4"])
