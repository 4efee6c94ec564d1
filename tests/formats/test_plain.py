"""Plain text, and what all formats share: bytes, folders, pipes and telling formats apart."""

import gzip
import os
import threading

import pytest

import onoma
from onoma import OnomaError
from onoma.formats import files_in, from_text, source

CONLL = "सीता B-PER\nपटना B-LOC\nगइली O\n\nहम O\n"
JSONL = '{"text": "सीता", "spans": [{"start": 0, "end": 4, "label": "PER"}]}\n{"text": "हम"}\n'
CSV = "sentence,word,tag\n1,सीता,B-PER\n1,गइली,O\n2,हम,O\n"

SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "सीता\n\nहम\n"), ("a.conll", CONLL), ("a.jsonl", JSONL), ("a.csv", CSV)],
)
def test_ordinary_savings_give_the_clean_result(read, name, content, saving):
    clean = read(name, content, lines=True).documents
    assert read(name, SAVINGS[saving](content), lines=True).documents == clean != []


def test_a_text_file_is_one_untouched_document(read):
    assert read("a.txt", " पटना\r\n\r\nगया ").texts == [" पटना\r\n\r\nगया "]


def test_t8_empty_files_and_lines(read):
    assert read("a.txt", "").texts == [""]
    assert read("a.txt", "", lines=True).texts == []
    found = read("a.txt", "पटना\n\n?!\n", lines=True).documents
    assert [(d.id, d.text) for d in found] == [("1", "पटना"), ("2", ""), ("3", "?!")]
    for name in ("a.jsonl", "a.conll", "a.csv", "a.conllu", "a.ssf", "a.sgml"):
        assert read(name, "").documents == []


def test_t9_only_line_feeds_end_a_line(read):
    text = "a\u2028b\x85c\fd"
    assert read("a.txt", text + "\n", lines=True).texts == [text]
    assert read("a.jsonl", [{"text": text}]).texts == [text]


def test_t12_other_bytes_are_refused_with_their_place(read):
    with pytest.raises(OnomaError, match=r"a\.txt, line 2: .*0xE9.*--encoding"):
        read("a.txt", b"ok\ncaf\xe9 au lait\n")
    assert read("a.txt", b"caf\xe9", encoding="windows-1252").texts == ["café"]
    with pytest.raises(OnomaError, match=r"a\.txt, line 1: is a PDF"):
        read("a.txt", b"%PDF-1.7\n\xe2\xe3")
    with pytest.raises(OnomaError, match="--encoding utf-16-le"):
        read("a.txt", "text".encode("utf-16-le"))


def test_a_text_past_the_limit_names_lines(read, monkeypatch):
    monkeypatch.setattr(source, "MAX_TEXT_BYTES", 10)
    for name, content in [("a.txt", b"line\n" * 9), ("a.txt.gz", gzip.compress(b"line\n" * 9))]:
        with pytest.raises(OnomaError, match="--lines"):
            read(name, content)
        assert len(read(name, content, lines=True).documents) == 9


@pytest.mark.parametrize("content", [b"plain", gzip.compress(b"text " * 99)[:-9]])
def test_a_broken_gz_is_one_clear_error(read, content):
    with pytest.raises(OnomaError, match="not a whole gzip file"):
        read("a.txt.gz", content)


@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "eng.train", "a.iob2"])
def test_a_column_file_is_known_by_its_structure(read, name):
    content = "-DOCSTART- -X- -X- O\n\nSita NNP B-NP B-PER\nleft VBD B-VP O\n"
    assert read(name, content).names == [("Sita", "PER")]


@pytest.mark.parametrize("row", ["{};{}", '"{}"\t"{}"', "{}\t{}\tchecked", "{1},{0}"])
def test_a_column_file_that_went_through_a_spreadsheet(read, row):
    content = "\n".join(row.format(*pair) for pair in [("Sita", "B-PER"), ("left", "O")])
    assert read("a.txt", content).names == [("Sita", "PER")]


@pytest.mark.parametrize(
    "prose",
    [
        "Vitamin B\nVitamin E\n",
        "They sank the U-Boats\nand I\nwent home by the old road\n",
        "1 पटना\n2 गया\n3 आरा\n",
        "1\tThe first line\n2\tThe second\n",
        "<Patna> is a city\n",
        "[1] A note\n{braces} too\n",
        "Hello O\n",
    ],
)
def test_prose_is_not_taken_for_anything_else(read, prose):
    assert read("a.txt", prose).texts == [prose]


def test_from_overrides_structure(read):
    assert read("a.txt", CONLL, format="text").texts == [CONLL]
    with pytest.raises(onoma.errors.UsageError, match="choose from text, jsonl"):
        read("a.txt", CONLL, format="pdf")


@pytest.mark.parametrize("content", [CONLL, JSONL])
def test_a_named_pipe_is_read_once(tmp_path, load, content):
    os.mkfifo(path := tmp_path / "pipe")
    threading.Thread(target=path.write_bytes, args=[content.encode()], daemon=True).start()
    assert load(path).names[0] == ("सीता", "PER")


def test_a_folder_is_read_in_order_and_the_rest_is_counted(file, load, tmp_path):
    for name in ("b.txt", "a/z.txt", "c.txt", ".hidden.txt", "~$lock.docx", "photo.jpg"):
        file(name, "पटना")
    file("c.ann", "T1\tLOC 0 4\tपटना\n")
    found = load(tmp_path)
    assert [os.path.relpath(d.id, tmp_path) for d in found.documents] == [
        "a/z.txt",
        "b.txt",
        "c.txt",
    ]
    assert found.names == [("पटना", "LOC")]
    assert "files skipped for their extension: 1" in found.warnings
    (tmp_path / "empty").mkdir()
    with pytest.raises(OnomaError, match="no file with a known extension"):
        files_in(tmp_path / "empty")


def test_typed_text_takes_the_reading_options():
    assert [d.text for d in from_text("iVuk\r\nesa\n", lines=True, font="krutidev")] == [
        "पटना",
        "में",
    ]
    assert [d.text for d in from_text("<p>a &amp; b", format="html")] == ["a & b"]
    assert [d.text for d in from_text(CONLL)] == [CONLL]


@pytest.mark.parametrize(
    ("content", "encoding", "said"),
    [
        ("hi".encode("utf-16-le"), "utf-16", "no byte-order mark; try --encoding utf-16-le"),
        ("hi".encode("utf-32-le"), "utf-32", "no byte-order mark; try --encoding utf-32-le"),
        (b"a\x81", "windows-1252", "0x81 is not valid windows-1252.*such as utf-8$"),
        (b"hi", "idna", "is not known"),
    ],
)
def test_a_wrong_encoding_is_named_with_another_to_try(read, content, encoding, said):
    with pytest.raises(OnomaError, match=said):
        read("a.txt", content, encoding=encoding)
