import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bywhom.language.encoder import encode
from bywhom.language.encoding import POINTERS
from bywhom.language.parsing import parse_text
from bywhom.language.windows import WINDOW, Windows
from bywhom.training.corpora import labelled_from_record
from bywhom.training.encoder.targets import UNKNOWN, Targets

SAID = '"The dam is safe," Ida Holm said.'
FILLER = "Rain fell on the hills for most of the week. "
PIECES = [SAID, FILLER * 9, "word " * 300, "\n\n", "Llanfairpwllgwyngyll" * 9, "\u00ad", "😀"]


@settings(max_examples=12)
@given(st.lists(st.sampled_from(PIECES), max_size=4))
def test_every_word_of_any_text_is_read_and_points_inside_it(pieces):
    parse = parse_text(" ".join(pieces))
    encoding, windows = encode(parse), Windows(parse)
    assert np.allclose(encoding.names.sum(1), np.ones(len(parse)), atol=1e-3)
    assert ((encoding.targets >= -1) & (encoding.targets < len(parse))).all()
    for start in range(0, len(parse), 50):
        assert len(windows.inputs(windows.starting_at(start))["pieces"]) <= WINDOW


def test_pointers_count_from_the_start_of_the_article_in_a_later_window():
    parse = parse_text(FILLER * 60 + SAID)
    dam = parse.words.index("dam")
    for pointer, expected in (("cue", {"said"}), ("speaker", {"Ida", "Holm"})):
        pointed = encode(parse).pointed(pointer, [dam])
        assert parse.words[max(pointed, key=pointed.get)] in expected


def test_the_result_does_not_depend_on_what_was_read_before(monkeypatch):
    monkeypatch.delenv("BYWHOM_PARSE_CACHE", raising=False)
    first = encode(parse_text(SAID))
    encode(parse_text(FILLER * 40))
    again = encode(parse_text(SAID))
    assert all(np.array_equal(rows, vars(again)[name]) for name, rows in vars(first).items())


def test_a_doubtful_voice_teaches_nothing_and_a_name_out_of_sight_is_nobody():
    text = 'Ida Holm left. "It rains," she said. It may snow.'
    sentences = [[0, 14], [15, 36], [37, len(text)]]
    voices = [
        {"speaker": "Ida Holm", "sentence": sentences[1]},
        {"speaker": "Ida Holm", "sentence": sentences[2], "sure": False},
    ]
    record = {"id": "a", "text": text, "sentences": sentences, "voices": voices}
    targets = Targets(parse := parse_text(text))
    targets.add_voices(labelled_from_record(record))
    speaker, rains, snow = POINTERS.index("speaker"), *map(parse.words.index, ("rains", "snow"))
    whole, late = (targets.of(range(at, len(parse))) for at in (0, rains))

    def right(answers, word):
        return answers["targets"][word, speaker][answers["is right"][word, speaker]].tolist()

    assert (right(whole, rains), right(late, 0), right(whole, snow)) == ([1, 2], [0], [])
    assert (targets.names == UNKNOWN).all()
