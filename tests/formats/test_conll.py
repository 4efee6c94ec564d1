import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma import OnomaError
from onoma.formats import schemes
from onoma.text.alignment import Chunk


def column_file(tags):
    return "".join(f"w{n} {tag}\n" for n, tag in enumerate(tags.split()))


def test_t11_odd_tokens_and_the_last_sentence_are_kept(read):
    words = ["#", '"', "NA", "null", "\u00a0"]
    content = "# a comment = 1\n" + "".join(f"{word}\tO\n" for word in words) + "\nपटना\tB-LOC"
    first, last = read("a.conll", content).documents
    assert [first.text[a:b] for a, b in first.tokens] == words
    assert last.spans[0].text == "पटना"


@pytest.mark.parametrize(
    ("tags", "label"),
    [
        ("B I O B", "ENTITY"),
        ("B-X L-X O U-X", "X"),
        ("B-X E-X O S-X", "X"),
        ("I-X I-X O I-X", "X"),
        ("X X O X", "X"),
    ],
)
def test_s4_each_scheme_is_read_as_what_it_is(read, tags, label):
    found = read("a.conll", column_file(tags))
    assert (found.names, found.warnings) == ([("w0 w1", label), ("w3", label)], "")


def test_a_malformed_tag_is_refused_or_repaired(read):
    content = column_file("B-X O B-X O I-X -NEL")
    with pytest.raises(OnomaError, match=r"line 5: .*'I-X'.*--repair"):
        read("a.conll", content)
    found = read("a.conll", content, repair=True)
    assert [text for text, _ in found.names] == ["w0", "w2", "w4"]
    assert "malformed tags read as O: 1" in found.warnings
    assert read("a.conll", content, labels=False).names == []


def test_docstart_groups_sentences(read):
    content = "-DOCSTART- O\n\na O\n\nb O\n\n-DOCSTART- O\n\nc O\n"
    assert read("a.conll", content).texts == ["a\nb", "c"]


def test_map_labels_renames_and_drops(read):
    found = read("a.conll", column_file("B-NEP B-NEN"), map_labels="NEP=PERSON,NEN=")
    assert found.names == [("w0", "PERSON")]
    assert "spans dropped by --map-labels: 1" in found.warnings


@pytest.mark.parametrize("scheme", ["bio", "iob1", "bioes", "bilou", "bmes"])
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(1, 3), st.sampled_from(["A", "B-C"]))))
def test_tags_decode_to_their_chunks(scheme, shapes):
    chunks, at = [], 0
    for gap, size, label in shapes:
        chunks.append(Chunk(at + gap, at := at + gap + size, label))
    assert schemes.decode(schemes.encode(chunks, at, scheme)) == chunks


@pytest.mark.parametrize(
    ("name", "content", "layer"),
    [("a.conll", "a S-X B-Y\n", "2"), ("a.iob2", "# text = a\n1\ta\tB-Y\tS-X\t-\n", "4")],
)
def test_layer_numbers_the_column_of_tags(read, name, content, layer):
    found = read(name, content, layer=layer)
    assert (found.names, found.warnings) == ([("a", "X")], "")
    for absent in ("1", "9", "ner"):
        found = read(name, content, layer=absent)
        assert found.names == [("a", "Y")] and f"--layer {absent}" in found.warnings


@pytest.mark.parametrize(
    ("name", "content"), [("a.conll", "a 1\nb 0\n"), ("a.iob2", "1\ta\t1\n2\tb\t0\n")]
)
def test_tag_names_apply_to_columns(read, name, content):
    format = "uner" if name == "a.iob2" else None
    assert read(name, content, tag_names="O,S-X", format=format).names == [("a", "X")]


@pytest.mark.parametrize(
    ("name", "content", "layer"),
    [
        ("a.conllu", "1\ta" + "\t_" * 7 + "\tname=B-X\n", "name"),
        ("a.ssf", "<Sentence>\n1\ta\tNN\t<ne=X>\n</Sentence>\n", "ne"),
    ],
)
def test_a_layer_that_the_file_lacks_is_reported(read, name, content, layer):
    assert read(name, content, layer=layer).warnings == ""
    assert "--layer nmae" in read(name, content, layer="nmae").warnings


def test_text_outside_the_sentences_of_ssf_is_reported(read):
    said = read("a.ssf", "<head>\nA title\n</head>\nhello world\n").warnings
    assert "outside any <Sentence> left out: 1" in said


def test_a_rule_that_misses_by_its_case_or_a_letter_is_reported(read):
    content = column_file("B-LOCATION B-PER")
    for slip in ("location=LOC", "LOCATON=LOC", "LOCATOIN=LOC"):
        assert "is LOCATION" in read("a.conll", content, map_labels=slip).warnings
    assert read("a.conll", column_file("B-NEL"), map_labels="NEP=PER").warnings == ""
    for meant_for_another_file in ("per=PER", "NEP=PER", "ORG=", "location=X,LOCATION=X"):
        assert read("a.conll", content, map_labels=meant_for_another_file).warnings == ""
