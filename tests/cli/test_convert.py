import pytest

from onoma.text.conversion import converter

CONLL = "Sita NNP B-PER\nleft VBD O\n"


def test_convert_writes_a_scheme_and_reports_lost_columns(cli, file, tmp_path):
    result = cli("convert", file("a.txt", CONLL), "-o", tmp_path / "b.conll", "--scheme", "bioes")
    assert (tmp_path / "b.conll").read_text() == "Sita\tS-PER\nleft\tO\n\n"
    assert "columns besides the word and the tag left out: 1" in result.err


def test_convert_reports_lost_fields(cli):
    record = '{"id": "a7", "text": "Sita", "meta": {"year": 1}, "url": "x"}\n'
    result = cli("convert", "-", "--to", "conll", stdin=record)
    assert result.out == "Sita\tO\n\n"
    for lost in ("ids", "fields of meta", "other fields of records"):
        assert f"{lost} that conll cannot hold: 1 (first at standard input, line 1)" in result.err


def test_spans_and_tokens_move_with_the_font(cli, file):
    result = cli("convert", file("a.conll", "fLFkfr O\niVuk B-LOC\n"), "--font", "Kruti Dev 010")
    [record] = result.records
    assert (record["text"], record["tokens"]) == ("स्थिति पटना", [[0, 6], [7, 11]])
    assert record["spans"][0]["text"] == "पटना"


@pytest.mark.parametrize(
    ("given", "options", "wanted"),
    [
        ("पटना", ["--script", "wx"], "patanA"),
        ("patanA", ["--font", "wx"], "पटना"),
        ("iVuk", ["--font", "devlys", "--script", "kaithi"], "𑂣𑂗𑂢𑂰"),
        ("𑂣𑂗𑂢𑂰", ["--script", "tirhuta"], "𑒣𑒙𑒢𑒰"),
        ("𑒣𑒙𑒢𑒰", ["--script", "devanagari"], "पटना"),
        (b"\xc8\xbd\xc6\xda", ["--encoding", "iscii"], "पटना"),
        (b"t\xa8", ["--font", "krutidev", "--encoding", "windows-1252"], "जो"),
    ],
)
def test_fonts_and_scripts(cli, given, options, wanted):
    result = cli("convert", "-", "--to", "text", *options, stdin=given)
    assert (result.out.strip(), result.err) == (wanted, "")


def test_what_a_script_cannot_do_is_said(cli):
    assert "--font wx" in cli("convert", "-", "--script", "devanagari", stdin="patanA").err
    assert "kept as they are" in cli("convert", "-", "--script", "kaithi", stdin="डॉ").err
    assert cli("convert", "-", "--font", "arial", stdin="a").code == 2


def test_a_failure_leaves_the_old_output(cli, file):
    old = file("out.jsonl", "old")
    result = cli("convert", file("a.jsonl", '{"text": "a"}\noops\n'), "-o", old)
    assert (result.code, old.read_text()) == (1, "old")
    assert cli("convert", old, "-o", old).code == 2
    assert cli("convert", old.parent, "-o", old).code == 2


SENTENCE = "नीतीश कुमार काल्ह गोपालगंज से वैशाली होके पटना गइलन ।"


def tagged(result):
    return [(span["text"], span["label"]) for record in result.records for span in record["spans"]]


@pytest.mark.parametrize("script", ["kaithi", "tirhuta"])
def test_sister_scripts_are_tagged_in_place(cli, script):
    rewritten = converter(f"to-{script}")
    plain, result = (cli("tag", "--text", text) for text in (SENTENCE, rewritten(SENTENCE)))
    assert (result.records[0]["text"], result.err) == (rewritten(SENTENCE), "")
    assert tagged(result) == [(rewritten(text), label) for text, label in tagged(plain)] != []


def test_kruti_dev_is_hinted_at_and_then_tagged(cli):
    typed = "uhrh'k dqekj dkYg xksikyxat ls oS'kkyh gksds iVuk xbyu A"
    assert "try --font krutidev" in cli("tag", "--text", typed).err
    result = cli("tag", "--text", typed, "--font", "krutidev")
    assert (tagged(result), result.err) == (tagged(cli("tag", "--text", SENTENCE)), "")


@pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".html", ".ann", ".conllu"])
def test_a_column_is_tagged_into_any_format(cli, file, tmp_path, suffix):
    sheet, output = file("in.csv", f"id;headline\n7;{SENTENCE}\n"), tmp_path / f"out{suffix}"
    assert cli("tag", sheet, "--column", "headline", "-o", output).code == 0
    assert tagged(cli("convert", output)) == tagged(cli("tag", "--text", SENTENCE))


def test_with_no_file_a_pipe_is_read(cli):
    assert cli("convert", "--to", "conll", stdin="Sita").out == "Sita\tO\n\n"


def test_brat_cannot_be_compressed(cli, tmp_path):
    assert cli("convert", "-o", tmp_path / "z.ann.gz", stdin="Sita").code == 2
    assert not list(tmp_path.iterdir())
