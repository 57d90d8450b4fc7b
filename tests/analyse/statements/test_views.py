import pytest

from bywhom.analyse.statements import Document
from bywhom.analyse.statements.nested import find_nested
from bywhom.analyse.statements.views import find_views
from bywhom.analyse.token_records import Attribution

PLAN = "(dobj det:the/DT plan/NN)"


@pytest.fixture
def nested(parsed):
    """The source, kind and content of what is nested in "Holm said that" and a clause."""

    def nested(clause, cue="said=say/VBD"):
        parse = parsed(f"nsubj:Holm/PER {cue} (ccomp mark:that/IN {clause})")
        found = find_nested(Document(parse), [Attribution((range(2, len(parse)),))])
        assert all(said.parent == 0 for said in found)
        return [(parse.wording(s.source), s.kind, parse.wording(*s.content)) for s in found]

    return nested


@pytest.mark.parametrize(
    ("clause", "kind", "content"),
    [
        (f"opposes=oppose/VBZ {PLAN}", "belief", "the plan"),
        ("wants=want/VBZ (xcomp aux:to/TO go/VB)", "intention", "to go"),
        ("blamed=blame/VBD dobj:us/PRP (prep for/IN pobj:it/PRP)", "indirect", "us for it"),
        ("told=tell/VBD dobj:her/PRP (ccomp nsubj:it/PRP fell/VBD)", "indirect", "it fell"),
    ],
)
def test_anothers_view_or_speech_inside_a_statement_is_nested(nested, clause, kind, content):
    assert nested(f"nsubj:Lind/PER {clause}") == [("Lind", kind, content)]


@pytest.mark.parametrize(
    "clause",
    [
        f"nsubj:Lind/PER aux:might/MD support/VB {PLAN}",
        f"nsubj:Lind/PER (advmod neg:no/RB longer/RBR) supports=support/VBZ {PLAN}",
        f"nsubj:she/PRP opposes=oppose/VBZ {PLAN}",
        "(nsubj det:the/DT beam/NN) supports=support/VBZ (dobj det:the/DT roof/NN)",
        f"(nsubj det:every/DT voter/NN) opposes=oppose/VBZ {PLAN}",
    ],
)
def test_only_a_view_that_someone_else_holds_is_nested(nested, clause):
    assert nested(clause) == []


def test_a_view_that_is_denied_is_not_nested(nested):
    assert nested(f"nsubj:Lind/PER opposes=oppose/VBZ {PLAN}", cue="denied=deny/VBD") == []


def test_a_noun_with_an_owner_reports_a_view_unless_a_statement_has_its_words(parsed):
    parse = parsed(
        "(nsubj (poss Holm/PER case:'s/POS) opposition/NN (prep to/IN pobj:tolls/NNS)) grew/VBD"
    )
    [view] = find_views(Document(parse), [])
    assert (parse.wording(view.source), view.kind) == ("Holm", "belief")
    assert parse.wording(*view.content) == "tolls"
    assert find_views(Document(parse), [Attribution(view.content)]) == []
