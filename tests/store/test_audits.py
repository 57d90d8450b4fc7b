import csv
import io
from collections import Counter

import pytest
from toy_models import article

from bywhom import InputError, NotFoundError

pytestmark = pytest.mark.usefixtures("toy")


@pytest.fixture
def town(archive):
    archive.add([
        article("a", 'Ida Holm (politician//R) said "guns".\n\nIt rained. It poured. It ended.\n\n'
                "Bo Lund muttered that guns are dear.\n\nIda Holm blamed Bo Lund.", outlet="Post"),
        article("b", 'Ed Moss (expert//) said "ferries".\n\nEd Moss blamed Al Vik (sport//).',
                outlet="Mail"),
    ])  # fmt: skip
    archive.subset("post", outlet="Post")
    return archive


def asked(archive, of, **options):
    return sorted(each.question for each in archive.audit(of=of, **options).questions)


def test_opinions_and_roles_are_sampled_within_a_subset_as_the_model_left_them(town):
    town.dismiss(town.opinions("Ida Holm")[0].evidence[0].id)
    town.recode("Ida Holm", "a", role="arts")
    assert asked(town, "opinions", subset="post") == ["Is Ida Holm against Bo Lund?"]
    assert asked(town, "roles", subset="post") == ["Is the role of Ida Holm: politician?"]
    assert len(asked(town, "roles")) == 2  # Al Vik is not quoted
    assert asked(town, "parties", outlet="Mail") == []
    for of in ("opinions", "roles"):
        for question in town.audit(of=of).questions:
            town.judge(question.id, correct=question.article == "a")
        assert (town.audit(of=of).precision, town.audit(of=of, subset="post").precision) == (0.5, 1)
    town.remove("a")
    assert town.audit(of="roles").judged == 1


def test_recall_is_of_the_paragraphs_in_which_the_coder_sees_a_voice(town):
    questions = town.audit(of="recall").questions
    assert len(questions) == 6
    for each in questions:
        town.judge(each.id, correct="«It rained" not in each.passage)
    town.add_statement("a", "guns are dear", "Bo Lund")  # must not flatter it
    result = town.audit(of="recall")
    assert (result.judged, result.recall, result.precision) == (6, 0.8, None)
    assert result.by_outlet == {"Post": (2, 3), "Mail": (2, 2)}
    assert town.audit(of="recall", near="guns").recall == 0.5


def test_a_long_paragraph_is_drawn_no_more_often_than_a_short_one(town):
    firsts = Counter(town.audit(of="recall", size=1, seed=n).questions[0].id for n in range(240))
    assert len(firsts) == 6
    assert all(22 < number < 60 for number in firsts.values())


def test_two_coders_judge_one_sample_apart_and_get_their_agreement(town, run, tmp_path):
    for coder, answers in (("Ann", "yynn"), ("Ben", "yyyn")):
        drawn = run("audit", town.path, "--coder", coder, "--csv").out
        header, *rows = csv.reader(io.StringIO(drawn))
        with (sheet := tmp_path / "sheet.csv").open("w", newline="", encoding="utf-8") as file:
            filled = ([answer, *row[1:]] for answer, row in zip(answers, rows, strict=True))
            csv.writer(file).writerows([header, *filled])
        shown = run("audit", town.path, "--verdicts", sheet).out
    assert "precision 75.0%" in shown
    assert "Ann and Ben agree on 3 of 4 (75.0%); Cohen's kappa is 0.50." in shown
    town.report(page := io.StringIO(), by="outlet")
    assert "Of 4 sampled speakers (coder Ann), 50.0% were right" in page.getvalue()
    assert "kappa is 0.50" in page.getvalue()
    assert "--size 100 --seed 1" in page.getvalue()


def test_a_larger_sample_holds_the_smaller(archive):
    archive.add([article("a", " ".join(f'Ida Holm said "w{n}".' for n in range(300)))])
    whole = archive.audit(size=300, seed=7).questions
    assert len(whole) == 300
    assert all(archive.audit(size=size, seed=7).questions == whole[:size] for size in (1, 4, 40))


def test_a_verdict_on_nothing_is_refused(town):
    for item in ("role:a:999", "paragraph:nowhere:0", "paragraph:a:x"):
        with pytest.raises(InputError, match="nothing about"):
            town.judge(item, correct=True)
    with pytest.raises(NotFoundError):
        town.judge("s-aaaaaaaaaa", correct=True)
    with pytest.raises(InputError, match="no audit of 'quotes'"):
        town.audit(of="quotes")
