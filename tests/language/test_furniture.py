import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.language.furniture import find_furniture, hide_furniture
from bywhom.language.garbling import repaired, repaired_in_place
from bywhom.language.parsing import parse_text

BEFORE, AFTER = "The baker will close his shop.", '"My back has had enough," he said.'


@pytest.mark.parametrize(
    "line",
    [
        "The shop on Fore Street. Photograph: Daniel Moorcroft/Varnby Post",
        "Ida Holm on Monday (Photo: Ann Lee, Harbour Post)",
        "Ida Holm speaks in Vellmouth. (AP Photo/Ann Lee)",
        "Ida Holm speaks in Vellmouth. Ann Lee/Getty Images",
        "FILE PHOTO: Ida Holm speaks in Vellmouth.",
        "Enlarge this image toggle caption Ann Lee/AP Ann Lee/AP",
        "READ MORE: Mayor Susan Tarrant opens new leisure centre",
        "( Also on HARBOUR: Holm says no)",
        "Advertisement",
        "Copyright © 2021 Harbour Post. All rights reserved.",
        "JUST WATCHED Holm says no Replay More Videos ... MUST WATCH Holm says no 01:35",
        'Photos: The bridge "No," Holm said. Hide Caption 1 of 2 A bolt. Hide Caption 2 of 2',
    ],
)
def test_furniture_gives_no_tokens_and_moves_none(line):
    text = f"{BEFORE}\n\n{line}\n\n{AFTER}"
    assert [span.of(text) for span in find_furniture(text)] == [line]
    parse = parse_text(text)
    assert [parse.span(paragraph).of(text) for paragraph in parse.paragraphs] == [BEFORE, AFTER]


@pytest.mark.parametrize(
    "line",
    [
        "Advertisement revenue fell, Holm said.",
        "READ: I never said that.",
        "Copyright law does not apply, she said.",
        "She sold the picture to Getty Images",
        "The photo by Ann Lee won a prize, the jury said:",
        "FILE PHOTO: " + "A whole article with no line ends. " * 30,
    ],
)
def test_prose_is_not_furniture(line):
    assert not find_furniture(f"{BEFORE}\n\n{line}\n\n{AFTER}")


def test_a_gallery_inside_a_line_takes_no_prose_with_it():
    text = f"{BEFORE} Photos: The shop An oven. Hide Caption 1 of 1 {AFTER}"
    assert hide_furniture(text).split() == f"{BEFORE} {AFTER}".split()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("&quot;It&#39;s late,&quot; O&#39;Dea said.", "\"It's late,\" O'Dea said."),
        ("â€œWe canâ€™t,â€ said HÃ©lÃ¨ne Roy.", "“We can’t,” said Hélène Roy."),
        ("Jos&eacute; left AT&amp;T (&amp;quot;sadly&amp;quot;).", 'José left AT&T ("sadly").'),
    ],
)
def test_garbled_text_parses_as_meant_with_offsets_into_what_is_written(written, meant):
    assert repaired(written) == meant
    parse, clean = parse_text(written), parse_text(meant)
    assert parse.words == clean.words
    for token in range(len(parse)):
        tokens = range(token, token + 1)
        assert repaired(parse.span(tokens).of(written)) == clean.span(tokens).of(meant)


@pytest.mark.parametrize("text", ["?id=1&copy=2", "R&D; and", "“CAFÉ”", "SÃO PAULO", "château"])
def test_sound_text_is_not_repaired(text):
    assert repaired(text) == text


@given(st.lists(st.sampled_from([*"a &;Ãâ€œ©ﬁ\n", "&quot;", "&#39;", "&nbsp;", "&#0;"])))
def test_repairs_in_place_move_nothing(pieces):
    text = "".join(pieces)
    assert len(repaired_in_place(text).text) == len(text)
    parse = parse_text(text)
    assert all(end <= start for end, start in zip(parse.ends, parse.starts[1:], strict=False))
