"""Hard cases, from raw text to the export. In a mention, `|` ends it and the rest is context."""

import json
from pathlib import Path

import pytest

import bywhom

SAMPLES = Path(__file__).parent / "samples"
CASES = [
    json.loads(line)
    for name in ("cases.jsonl", "more_cases.jsonl")
    for line in (SAMPLES / name).read_text(encoding="utf-8").splitlines()
]
NOT_YET = {
    "same-gender-1": "the encoder and the chain disagree, so nobody is named",
    "same-gender-2": "a pronoun may mean the name in a side clause, so nobody is named",
    "reprint-2": "a person's name is taken for a firm's, so nobody is named",
    "irregular-quotation-marks-fresh-3": "an unclosed quotation swallows its tag",
}


@pytest.fixture(scope="module")
def annotated():
    articles = [article for case in CASES for article in case["articles"]]
    return {record["id"]: record for record in bywhom.annotate(articles)}


def locate(records, snippet):
    [record] = [record for record in records if snippet in record["text"]]
    return record, record["text"].index(snippet)


def speakers(records, snippet):
    """Of each statement whose content holds over half of the snippet."""
    record, start = locate(records, snippet)
    end = start + len(snippet)
    return [
        statement["speaker"]
        for statement in record["statements"]
        if sum(max(0, min(end, b) - max(start, a)) for a, b in statement["content"]) * 2
        > len(snippet)
    ]


def person(records, mention):
    own, context = mention.split("|")
    record, start = locate(records, own + context)
    wanted = set(range(start, start + len(own)))

    def fit(found):
        covered = set(range(found["start"], found["end"]))
        return len(wanted & covered) / len(wanted | covered)

    best = max(record["mentions"], key=fit)
    return best["entity"] if fit(best) else None


def check(records, expected):
    stories = {record["id"]: record["meta"]["story"] for record in records}
    match expected:
        case {"said": snippet, "by": None}:
            assert set(speakers(records, snippet)) == {None}
        case {"said": snippet, "by": name}:
            assert name in speakers(records, snippet)
        case {"not_said": snippet}:
            assert speakers(records, snippet) == []
        case {"same": mentions}:
            people = {person(records, mention) for mention in mentions}
            assert len(people) == 1
            assert None not in people
        case {"different": mentions}:
            assert len({person(records, mention) for mention in mentions} - {None}) == len(mentions)
        case {"reprints": ids}:
            assert len({stories[key] for key in ids}) == 1
        case {"not_reprints": ids}:
            assert len({stories[key] for key in ids}) == len(ids)
        case _:
            pytest.fail(f"unknown expectation: {expected}")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, annotated, request):
    if reason := NOT_YET.get(case["id"]):
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    records = [annotated[article["id"]] for article in case["articles"]]
    for expected in case["expect"]:
        check(records, expected)
