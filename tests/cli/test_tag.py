import sys

import orjson
import pytest
from samples import toy_corpus

from onoma.text.conversion import converter

SENTENCE = "नीतीश कुमार सोमार के पटना से दिल्ली गइलन।"
NAMES = ["नीतीश कुमार", "सोमार", "पटना", "दिल्ली"]


def texts(record):
    assert all(record["text"][s["start"] : s["end"]] == s["text"] for s in record["spans"])
    return [span["text"] for span in record["spans"]]


def test_text_a_file_and_standard_input_give_the_same_spans(cli, file):
    typed = cli("tag", "--text", SENTENCE).json
    assert texts(typed) == NAMES
    assert all(0 < span["confidence"] <= 1 for span in typed["spans"])
    assert cli("tag", file("a.txt", SENTENCE)).json["spans"] == typed["spans"]
    assert cli("tag", stdin=SENTENCE).json["spans"] == typed["spans"]
    assert cli("tag", "-", stdin=SENTENCE).json["spans"] == typed["spans"]


def test_a_terminal_gets_the_text_with_labels_and_a_format_can_be_asked_for(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = cli("tag", "--text", f"{SENTENCE} \x1b[2J").out
    assert "[PERSON]" in shown
    assert "\x1b[2J" not in shown
    assert texts(cli("tag", "--text", SENTENCE, "--to", "jsonl").json) == NAMES


def test_spans_are_replaced_and_all_else_in_a_record_is_kept(cli, file):
    old = [{"start": 90, "end": 3, "label": "BROKEN"}]
    record = {"id": 7, "text": SENTENCE, "spans": old, "meta": {"a": 1}, "url": "x"}
    tagged = cli("tag", file("a.jsonl", orjson.dumps(record))).json
    assert texts(tagged) == NAMES
    assert tagged | {"spans": old} == record


def test_given_tokens_are_kept(cli, file, tmp_path):
    words = ["नीतीश", "कुमार", "पटना-दिल्ली", "गइलन।"]
    source = file("a.conll", "".join(f"{word}\t-NEL\n" for word in words))
    assert cli("tag", source, "-o", tmp_path / "b.conll", "--scheme", "bioes").code == 0
    rows = [line.split("\t") for line in (tmp_path / "b.conll").read_text("utf-8").splitlines()]
    assert [row[0] for row in rows if row[0]] == words
    assert [tag for _, tag in rows[:2]] == ["B-PERSON", "E-PERSON"]


def test_map_labels_renames_and_drops_what_is_found(cli):
    record = cli("tag", "--text", SENTENCE, "--map-labels", "PERSON=PER,DAY=").json
    assert [span["label"] for span in record["spans"]] == ["PER", "LOCATION", "LOCATION"]


def test_link_gives_what_the_link_command_does_and_takes_its_lists(cli, file):
    linked = cli("tag", "--text", SENTENCE, "--link")
    assert [span["entity"] for span in linked.json["spans"]] == ["e1", "e2", "e3", "e4"]
    assert linked.out == cli("link", "-", stdin=cli("tag", "--text", SENTENCE).out).out
    aliases = file("aliases.tsv", "पटना\tदिल्ली\n")
    spans = cli("tag", "--text", SENTENCE, "--link", "--aliases", aliases).json["spans"]
    assert spans[2]["entity"] == spans[3]["entity"]


def test_typed_text_is_read_as_a_file_would_be(cli):
    assert cli("tag", "--text", "iVuk", "--font", "krutidev").json["text"] == "पटना"
    assert len(cli("tag", "--text", "क\nख", "--lines").records) == 2


def test_t8_t9_under_lines_output_line_n_belongs_to_input_line_n(cli, file):
    lines = ["", SENTENCE, "। , !", "क\u2028ख\x85ग\x0cघ", ""]
    content = "".join(f"{line}\r\n" for line in lines)
    result = cli("tag", "--lines", file("a.txt", content))
    assert [record["text"] for record in result.records] == lines
    assert [record["id"] for record in result.records] == ["1", "2", "3", "4", "5"]


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.conll"])
def test_t8_an_empty_file_is_no_error(cli, file, name):
    result = cli("tag", file(name, ""))
    assert result.code == 0
    assert not any(record["spans"] for record in result.records)


def test_t12_bytes_that_are_not_utf8_leave_the_old_output(cli, file):
    source, output = file("a.txt", b"one\ncaf\xe9\n"), file("out.jsonl", "old")
    result = cli("tag", "--lines", source, "-o", output)
    assert result.code == 1
    assert "a.txt, line 2" in result.err
    assert "--encoding" in result.err
    assert output.read_text() == "old"
    assert sorted(output.parent.iterdir()) == [source, output]


def test_threads_do_not_change_the_output(cli, file):
    source = file("a.txt", "\n".join(document.text for document in toy_corpus(500) * 40))
    one, three = (cli("tag", "--lines", source, "--jobs", jobs).out for jobs in (1, 3))
    assert one.count("\n") == 20_000
    assert one == three


def test_text_in_a_script_that_the_model_never_saw_gets_a_warning(cli):
    result = cli("tag", "--text", "Ang presidente miadto sa dakbayan sa Sugbo kagahapon.")
    assert result.code == 0
    assert "--model" in result.err


@pytest.mark.parametrize("target", ["a.txt", "link.txt", "no/out.jsonl", "no/", ".", "m.onoma"])
def test_m8_an_output_that_is_an_input_or_has_no_folder_is_refused_at_once(
    cli, file, tmp_path, target
):
    source, model = file("a.txt", SENTENCE), file("m.onoma", "not a model, and never read")
    (tmp_path / "link.txt").symlink_to(source)
    result = cli("tag", source, "--model", model, "-o", f"{tmp_path}/{target}")
    assert result.code == 2
    assert source.read_text("utf-8") == SENTENCE
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("arguments", "code", "says"),
    [
        (["missing.txt"], 1, "missing.txt"),
        (["--text", "क", "--model", "missing.onoma"], 1, "missing.onoma"),
        (["a.txt", "--text", "क"], 2, "not both"),
        (["--text", "क", "--to", "pdf"], 2, "jsonl"),
        (["--text", "क", "--aliases", "a.tsv"], 2, "--link"),
        (["--text", "क", "--device", "cuda"], 2, "only on the CPU"),
        (["--text", "क", "--jobs", "0"], 2, "jobs"),
    ],
)
def test_a_mistake_gets_one_message(cli, arguments, code, says):
    result = cli("tag", *arguments)
    assert (result.code, result.out) == (code, "")
    assert says in result.err


@pytest.mark.parametrize("script", ["wx", "kaithi"])
def test_text_is_tagged_before_it_is_converted_in_every_path(cli, file, tmp_path, script):
    source = file("in/a.txt", SENTENCE)
    for given in (["--text", SENTENCE], [source], [source, "--lines"]):
        result = cli("tag", *given, "--script", script)
        assert (texts(result.json), result.err) == ([*map(converter(f"to-{script}"), NAMES)], "")
    cli("tag", source.parent, "-o", tmp_path / "out", "--script", script, "--lines")
    assert (
        orjson.loads((tmp_path / "out/a.txt.jsonl").read_bytes())["spans"] == result.json["spans"]
    )


def test_kaithi_and_fonts_are_converted_for_the_model(cli):
    kaithi, wx = (converter(table)(SENTENCE) for table in ("to-kaithi", "to-wx"))
    assert texts(cli("tag", "--text", kaithi, "--script", "devanagari").json) == NAMES
    tagged = cli("tag", "--text", wx, "--font", "wx", "--script", "kaithi").json
    assert texts(tagged) == [*map(converter("to-kaithi"), NAMES)]
