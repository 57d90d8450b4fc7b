import pytest
from by_hand import parsed, run_of

from bywhom.analyse.statements import Document
from bywhom.analyse.statements.factuality import denial, is_hearsay, is_unsaid
from bywhom.analyse.token_records import Attribution


@pytest.mark.parametrize(
    ("cue", "sentence"),
    [
        ("claimed", "nsubj:Holm/PER aux:has/VBZ neg:never/RB claimed=claim/VBN advmod:so/RB"),
        ("announce", "nsubj:Holm/PER aux:will/MD announce/VB dobj:it/PRP"),
        ("say", "nsubj:Holm/PER refused=refuse/VBD (xcomp aux:to/TO say/VB)"),
        ("refused", "nsubj:Holm/PER refused=refuse/VBD (xcomp aux:to/TO say/VB)"),
        ("saying", "nsubj:Holm/PER left/VBD (prep without/IN pcomp:saying=say/VBG)"),
        ("said", "nsubj:Nobody/NN said=say/VBD advmod:so/RB"),
        ("say", "aux:Did/VBD nsubj:Holm/PER say/VB advmod:so/RB ?"),
        ("admits", "(advcl mark:If/IN nsubj:Holm/PER admits=admit/VBZ) , nsubj:we/PRP leave/VBP"),
        ("believes", "(advcl mark:If/IN nsubj:Holm/PER believes=believe/VBZ) , go/VB"),
        ("saying", "nsubjpass:Holm/PER misquoted/VBN (prep as/IN pcomp:saying=say/VBG)"),
    ],
)
def test_speech_that_is_denied_supposed_or_foretold_did_not_happen(cue, sentence):
    parse = parsed(sentence)
    assert is_unsaid(Document(parse), run_of(parse, cue).start)


@pytest.mark.parametrize(
    ("cue", "sentence"),
    [
        ("said", "nsubj:Holm/PER said=say/VBD advmod:so/RB"),
        ("say", "nsubj:Holm/PER aux:would/MD say/VB (dobj advmod:only/RB that/DT)"),
        ("say", "nsubj:Holm/PER went=go/VBD prt:on/RB (xcomp aux:to/TO say/VB)"),
        ("believe", "nsubj:Holm/PER aux:does/VBZ neg:not/RB believe/VB dobj:it/PRP"),
        ("saying", "nsubjpass:Holm/PER quoted/VBN (prep as/IN pcomp:saying=say/VBG)"),
    ],
)
def test_other_speech_did(cue, sentence):
    parse = parsed(sentence)
    assert not is_unsaid(Document(parse), run_of(parse, cue).start)


@pytest.mark.parametrize(("verb", "expected"), [("sing", True), ("believe", False)])
def test_what_is_said_of_someone_is_hearsay_unless_it_is_their_view(verb, expected):
    parse = parsed(f"nsubjpass:Holm/PER auxpass:is/VBZ said=say/VBN (xcomp aux:to/TO {verb}/VB)")
    assert is_hearsay(Document(parse), 2) is expected


@pytest.mark.parametrize(
    ("cue", "content", "expected"),
    [
        ("aux:does/VBZ neg:not/RB believe/VB", "works/VBZ", "does not believe"),
        ("denied=deny/VBD", "works/VBZ", "denied"),
        ("doubts=doubt/VBZ", "works/VBZ", "doubts"),
        ("said=say/VBD", "is/VBZ neg:not/RB", None),
    ],
)
def test_the_words_that_turn_the_content_around_are_found(cue, content, expected):
    parse = parsed(f"nsubj:Holm/PER {cue} (ccomp nsubj:it/PRP {content})")
    start = parse.words.index("it")
    said = Attribution((range(start, len(parse)),), cue=range(1, start), cue_head=start - 1)
    turned = denial(Document(parse), said)
    assert (turned and parse.wording(turned)) == expected
