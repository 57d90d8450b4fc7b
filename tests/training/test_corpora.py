import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.errors import InputError
from bywhom.training.corpora import labelled_from_record, read_corpus

RECORD = {
    "id": 7,
    "text": "Ida Holm spoke. She blamed Okafor.",
    "mentions": [{"start": 0, "end": 8, "chain": 0, "query": "Holm"}],
    "statements": [{"source": [16, 19], "content": [[27, 33]], "speaker": "Ida Holm"}],
    "opinions": [{"holder": [16, 19], "target": [27, 33], "polarity": "negative"}],
}
ONTONOTES = """\
#begin document (nw/harbour_01); part 002
nw/harbour_01  2  0  Holm    NNP  *  -  (1|(0)
nw/harbour_01  2  1  's      POS  *  -  -
nw/harbour_01  2  2  co      NN   *  -  -
nw/harbour_01  2  3  -       HYPH *  -  -
nw/harbour_01  2  4  chair   NN   *  -  1)
nw/harbour_01  2  5  left    VBD  *  -  -
nw/harbour_01  2  6  /.      .    *  -  -

nw/harbour_01  2  0  "       ``   *  -  -
nw/harbour_01  2  1  I       PRP  *  -  (1)
nw/harbour_01  2  2  quit    VBP  *  -  -
nw/harbour_01  2  3  "       ''   *  -  -
#end document
"""
THREE_COLUMNS = """\
# begin document\x20
0\tHer\t(place-2-Vik_%28town%29(person-1)
1\ttown\tplace-2-Vik_%28town%29)
2\t#\t_
# end document
"""


def conllu(*rows):
    return "".join(
        f"{row}\n" if isinstance(row, str) else "\t".join([*row[:2], *"_" * 7, row[2]]) + "\n"
        for row in rows
    )


COREFUD = conllu(
    "# newdoc id = first",
    "# global.Entity = eid-etype-head-identity",
    ("1-2", "Holm's", "_"),
    ("1", "Holm", "Entity=(e2-object-3(e1-person-1-Ida_Holm)"),
    ("2", "'s", "_"),
    ("3", "boat", "Entity=e2)|SpaceAfter=No"),
    ("4", ".", "_"),
    "",
    "# newpar",
    ("0.1", "it", "Entity=(e2-object-1)"),
    ("1", "Sails", "Entity=(e3[1/2]-object-1)"),
    ("2", "tore", "_"),
    ("3", "both", "Entity=(e3[2/2]-object-1)"),
    "",
    "# newdoc id = second",
    ("1", "Rain", "_"),
)
BRAT_TEXT = '"We sail," Holm said, "at dawn."'
BRAT = """\
T1\tContent 0 10;22 32\t"We sail," "at dawn."
T2\tSource 11 16\tHolm
T3\tCue 16 20\tsaid
T4\tAttribution 16 20\tsaid
E1\tAttribution:T4 Cue:T3 Source:T2 Content:T1
#1\tAnnotatorNotes T1\tsplit
"""
MPQA_TEXT = "Inés came. She hates fog."  # the é takes two bytes
MPQA = """\
# MPQA annotation file
1\t0,0\tstring\tGATE_agent\t id="w"
2\t0,5\tstring\tGATE_agent\t id="ines"
3\t12,16\tstring\tGATE_agent\t nested-source="w, ines"
4\t16,21\tstring\tGATE_direct-subjective\t nested-source="w,ines" attitude-link="a1, gone"
5\t16,21\tstring\tGATE_attitude\t id="a1" attitude-type="sentiment-neg" target-link="t1"
6\t22,25\tstring\tGATE_target\t id="t1"
7\t0,1\tstring\tGATE_objective-speech-event\t nested-source="w" implicit="true"
"""
GATEMAN = "man_anns/2002/07/gateman.mpqa.lre.2.0"
COMPANIONS = {
    "docs/2002/07": MPQA_TEXT,
    "man_anns/2002/07/gatesentences.mpqa.2.0": "0\t12,26\tstring\tGATE_sentence\n",
    "meta_anns/2002/07": "1\t0,0\tstring\tmeta_title\tFog\n",
    "a.txt": BRAT_TEXT,
}
SAMPLES = {
    "a.jsonl": json.dumps(RECORD),
    "a.conll": ONTONOTES,
    "a.conllu": COREFUD,
    "a.ann": BRAT,
    GATEMAN: MPQA,
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def marked(document):
    return [(mention.span.of(document.text), mention.chain) for mention in document.mentions]


def test_annotated_records_keep_their_other_fields_and_are_not_changed():
    record = json.loads(json.dumps(RECORD))
    document = labelled_from_record(record)
    assert (document.id, marked(document)) == ("7", [("Ida Holm", "0")])
    assert document.mentions[0].fields == {"query": "Holm"}
    assert document.statements[0].fields == {"speaker": "Ida Holm"}
    assert record == RECORD


def test_ontonotes_columns_become_running_text(tmp_path):
    [document] = read_corpus(write(tmp_path, {"any name": ONTONOTES}))
    assert (document.id, document.text) == ("nw/harbour_01/002", 'Holm\'s co-chair left. "I quit"')
    assert marked(document) == [("Holm", "0"), ("Holm's co-chair", "1"), ("I", "1")]


def test_three_columns_give_types_and_identities(tmp_path):
    [document] = read_corpus(write(tmp_path, {"vik.txt": THREE_COLUMNS}) / "vik.txt")
    assert (document.id, document.text) == ("vik", "Her town #")
    assert [(m.type, m.entity) for m in document.mentions] == [
        ("person", None),
        ("place", "Vik_(town)"),
    ]


def test_corefud_keeps_spacing_and_drops_mentions_without_words(tmp_path):
    packed = gzip.compress(COREFUD.replace("\n", "\r\n").encode("utf-8-sig"))
    first, second = read_corpus(write(tmp_path, {"data.bin": packed}))
    assert first.text == "Holm's boat.\n\nSails tore both"
    assert marked(first) == [("Holm", "e1"), ("Holm's boat", "e2"), ("Sails", "e3")]
    assert (first.mentions[0].entity, second.id, second.text) == ("Ida_Holm", "second", "Rain")


@pytest.mark.parametrize("names", [("a.ann", "a.txt"), ("attributions/a_9f.ann", "text/a.txt")])
def test_brat_attributions_find_their_text(names, tmp_path):
    [document] = read_corpus(write(tmp_path, dict(zip(names, (BRAT, BRAT_TEXT), strict=True))))
    [statement] = document.statements
    parts = [
        span.of(document.text) for span in (statement.source, statement.cue, *statement.content)
    ]
    assert (document.id, parts) == ("a", ["Holm", "said", '"We sail,"', '"at dawn."'])


def test_mpqa_gives_sources_anchors_and_attitudes(tmp_path):
    [document] = read_corpus(write(tmp_path / "database", COMPANIONS | {GATEMAN: MPQA}).parent)
    assert (document.id, document.meta["title"]) == ("2002/07", "Fog")
    assert marked(document) == [("Inés", "ines"), ("She", "ines")]
    assert document.scored_mentions == [document.mentions[1]]
    [statement] = document.statements
    assert (statement.source.of(MPQA_TEXT), statement.cue.of(MPQA_TEXT)) == ("She", "hates")
    assert statement.fields["attitudes"] == [
        {"type": "sentiment-neg", "span": [15, 20], "targets": [[21, 24]]}
    ]


def test_a_folder_keeps_documents_of_one_name_apart_and_passes_over_other_files(tmp_path, caplog):
    files = {
        "a/x.conll": THREE_COLUMNS,
        "b/x.conll": THREE_COLUMNS,
        "LICENSE": "Free.",
        ".x.ann": "?",
    }
    assert [d.id for d in read_corpus(write(tmp_path, files))] == ["x", "b/x.conll:x"]
    assert "1 documents have the id of one in another file" in caplog.text


@pytest.mark.parametrize(
    ("name", "good", "bad", "line", "complaint"),
    [
        ("a.jsonl", "]}", "]}\n\n{oops", 3, "not JSON"),
        ("a.jsonl", '"text"', '"body"', 1, 'a "text"'),
        ("a.jsonl", '"end": 8', '"end": 80', 1, "does not fit"),
        ("a.jsonl", "[[27, 33]]", "[27, 33]", 1, "two whole numbers"),
        ("a.jsonl", "negative", "neutral", 1, "positive or negative"),
        ("a.conll", "-  1)", "-  -", 2, "never ends"),
        ("a.conll", "(1)", "4)", 11, "never began"),
        ("a.conll", "(1)", "1", 11, "does not mark mentions"),
        ("a.conll", "left    VBD  *  -  -", "left", 7, "4 columns"),
        ("a.conll", "Holm", "[WORD]", 2, "skeleton"),
        ("a.conll", "#end document\n", "", 13, "stops before"),
        ("a.conllu", "boat\t_", "boat", 6, "ten columns"),
        ("a.conllu", "Entity=e2)|", "", 4, "never ends"),
        ("a.ann", "Cue:T3", "Cue:T9", 5, "no line defines T9"),
        ("a.ann", "11 16", "11 x", 2, "brat writes"),
        ("a.ann", "22 32", "22 99", 1, "does not fit"),
        (GATEMAN, "12,16", "12;16", 4, "an MPQA row"),
        (GATEMAN, "22,25", "22,250", 7, "does not fit"),
    ],
)
def test_a_malformed_file_gets_its_name_and_line(name, good, bad, line, complaint, tmp_path):
    content = bad.join(SAMPLES[name].rsplit(good, 1))
    with pytest.raises(InputError, match=complaint) as raised:
        read_corpus(write(tmp_path, COMPANIONS | {name: content}))
    assert str(raised.value).startswith(f"{tmp_path / name}, line {line}: ")


@pytest.mark.parametrize(
    ("files", "asked", "complaint"),
    [
        ({}, "absent.jsonl", "cannot be read"),
        ({"a.txt": "Plain words."}, "a.txt", "not a labelled corpus"),
        ({"a.txt": "Plain words."}, "", "no labelled documents"),
        ({"a.jsonl.gz": gzip.compress(b'{"id": 1}' * 99)[:-12]}, "", "cut short"),
        ({"a.jsonl": '\n{"id": "é"}'.encode("latin-1")}, "", "line 2: this is not UTF-8"),
        ({"a.ann": BRAT}, "", "has no text"),
        ({GATEMAN: MPQA}, "", "which is missing"),
    ],
)
def test_what_cannot_be_read_says_why(files, asked, complaint, tmp_path):
    with pytest.raises(InputError, match=complaint):
        read_corpus(write(tmp_path, files) / asked)


@pytest.mark.parametrize("name", SAMPLES)
@given(
    place=st.floats(0, 1), cut=st.integers(0, 9), put=st.text('\t\n ()[]{}"|-,;#01Té', max_size=3)
)
def test_a_damaged_file_is_refused_or_gives_spans_inside_its_text(
    name, place, cut, put, tmp_path_factory
):
    at = int(place * len(SAMPLES[name]))
    damaged = SAMPLES[name][:at] + put + SAMPLES[name][at + cut :]
    folder = write(tmp_path_factory.getbasetemp() / "damaged", COMPANIONS | {name: damaged})
    with suppress(InputError):
        for document in read_corpus(folder / name):
            spans = [m.span for m in document.mentions]
            spans += [span for statement in document.statements for span in statement.content]
            assert all(0 <= start <= end <= len(document.text) for start, end in spans)
