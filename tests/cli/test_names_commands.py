import csv
import gzip
import shlex
import sys

import pytest
from samples import marked

import onoma

ECHO = shlex.join(
    [sys.executable, "-c", "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"]
)
SENTENCE = "नीतीश कुमार पटना में बाड़न।"


@pytest.fixture
def protect(cli, tmp_path):
    return lambda *given, **more: cli("protect", *given, "--names", tmp_path / "names", **more)


@pytest.fixture
def news(tmp_path):
    documents = [
        marked("[रमेश यादव|PERSON] [पटनामे|LOCATION] छथि। [यादव|PERSON] [बुल|PERSON]", id="a"),
        marked("[=पटना|ORGANIZATION] [पटना|LOCATION]", id="b"),
    ]
    onoma.write(documents, tmp_path / "news.jsonl")
    return tmp_path / "news.jsonl"


def test_link(cli, news, file):
    result = cli("link", news, "--explain", "--aliases", file("a.tsv", "रमेश यादव\tबुल"))
    links = [(span["entity"], span["rule"]) for span in result.records[0]["spans"]]
    assert links == [("e1", "first"), ("e2", "first"), ("e1", "surname"), ("e1", "alias")]


def test_link_says_when_there_is_nothing_to_link(cli, file):
    result = cli("link", file("raw.txt", "पटना"))
    assert result.code == 0
    assert "tag --link" in result.err


def test_link_names_a_missing_list(cli, news):
    result = cli("link", news, "--lexicon", "absent.tsv")
    assert result.code == 1
    assert "absent.tsv" in result.err


def test_names_as_json_lines_and_as_a_table(cli, news):
    assert cli("names", news).records[0] == {
        "name": "पटना",
        "label": "LOCATION",
        "count": 2,
        "spellings": {"पटना": 1, "पटनामे": 1},
        "documents": ["a", "b"],
    }
    assert "पटना (1); पटनामे (1)" in cli("names", news, "--to", "table").out


def test_f11_a_name_in_a_csv_stays_text(cli, news, tmp_path):
    assert cli("names", news, "-o", tmp_path / "index.csv").code == 0
    rows = list(csv.DictReader((tmp_path / "index.csv").read_text("utf-8").splitlines()))
    assert [row["name"] for row in rows] == ["पटना", "रमेश यादव", "'=पटना", "बुल"]


def test_translit_gives_a_line_for_each_line(cli):
    assert cli("translit", stdin="पटना\r\n\r\nबी.आर. मिश्रा").out == "Patna\n\nB.R. Mishra\n"
    assert cli("translit", "--text", "Patna", "--to", "devanagari").out == "पटना\n"
    assert cli("translit", "--text", "पटना", "--top", 3).out.count("\t") == 2


def test_translit_reports_letters_that_it_leaves(cli):
    result = cli("translit", stdin="पटना\nকলকাতা\n")
    assert result.out == "Patna\nকলকাতা\n"
    assert "line 2" in result.err


def test_protect_then_restore(cli, news, tmp_path):
    names = tmp_path / "names.jsonl"
    hidden = cli("protect", news, "--names", names, "--labels", "LOCATION").out
    assert hidden == "रमेश यादव XQ1Z मे छथि। यादव बुल\n=पटना XQ2Z\n"
    result = cli("restore", "--names", names, "--translit", "latin", stdin="in xq1z\nnothing\n")
    assert (result.code, result.out) == (0, "in Patna\nnothing\n")
    assert "line 2: the placeholder XQ2Z was lost" in result.err


def test_translate(cli, news):
    result = cli("translate", news, "--command", ECHO, "--translit", "latin")
    assert result.out.splitlines()[0].startswith("Ramesh Yadav Patna मे छथि।")


def test_text_with_no_spans_is_tagged_first(cli, tmp_path):
    result = cli("protect", "--names", tmp_path / "names", stdin="नीतीश कुमार पटना में बाड़न।\n\nआज\n")
    assert result.out == "XQ1Z XQ2Z में बाड़न।\n\nआज\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["link", "{news}", "-o", "{news}"],
        ["names", "{news}", "-o", "{news}"],
        ["names", "{news.parent}", "-o", "{news}"],
        ["names", "{news}", "--to", "pdf"],
        ["restore", "{news}", "--names", "-"],
        ["protect", "{news}", "--names", "{news}"],
        ["protect", "{news}", "--names", "{news}.x", "-o", "{news}.x"],
        ["restore", "{news}", "--names", "{news}", "--translit", "greek"],
        ["translate", "{news}", "--command", ECHO, "-o", "{news}"],
        ["translate", "{news}", "--command", ECHO, "--resume"],
        ["translit", "--text", "पटना", "--to", "greek"],
    ],
)
def test_m8_bad_usage_is_refused_before_any_work(cli, news, arguments):
    before = news.read_bytes()
    assert cli(*(argument.format(news=news) for argument in arguments)).code == 2
    assert news.read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "आज बुल", "spans": [{"start": 3, "end": 6, "label": "PERSON"}]}\n',
        "आज\tO\nबुल\tB-PERSON\n",
    ],
)
def test_protect_tells_the_format_unless_lines_are_asked_for(protect, file, content):
    assert protect(stdin=content).out == protect(file("a.txt", content)).out == "आज XQ1Z\n"
    assert "PERSON" in protect("--lines", stdin=content).out


def test_protect_reads_a_piped_page_and_plain_text_of_any_size(protect, monkeypatch):
    assert protect(stdin=f"<html><p>{SENTENCE}</p></html>").out == "XQ1Z XQ2Z में बाड़न।\n"
    monkeypatch.setattr("onoma.formats.source.MAX_TEXT_BYTES", 100)
    assert protect(stdin=f"{SENTENCE}\n" * 5).out.count("XQ") == 10


def test_each_file_of_a_folder_is_judged_alone(protect, news, file):
    for name in ("a.txt", "b.txt", "z.txt"):
        file(name, SENTENCE)
    result = protect(news.parent)
    assert "नीतीश" not in result.out
    assert len(result.out.splitlines()) == 5
    assert "3 files had no spans" in result.err


def test_documents_of_a_folder_are_named_with_their_files(cli, tmp_path):
    paths = [tmp_path / "a.jsonl", tmp_path / "b.jsonl"]
    for path in paths:
        onoma.write(marked("[पटना|LOCATION]", id="1"), path)
    assert cli("names", tmp_path).json["documents"] == [f"{path}:1" for path in paths]


@pytest.mark.parametrize("command", ["names", "protect --names n", "translate --command cat"])
def test_what_every_command_that_finds_names_warns_of(cli, news, monkeypatch, command):
    monkeypatch.chdir(news.parent)
    words = [ECHO if word == "cat" else word for word in command.split()]
    said = cli(*words, news, "--labels", "PER,location").err
    assert "'PER' matched no span; the labels seen were: LOCATION, ORGANIZATION, PERSON" in said
    said = cli(*words, stdin="jes'k ;kno iVuk esa jgrs gSaA").err
    assert "standard input has no spans" in said
    assert "--font krutidev" in said


def test_a_models_labels_are_mapped_and_the_spans_that_it_replaces_are_not_checked(cli, file):
    broken = file("a.jsonl", f'{{"text": "{SENTENCE}", "spans": [{{"start": 9, "end": 1}}]}}')
    for given in ([file("a.txt", SENTENCE)], [broken, "--model", "bundled"]):
        assert cli("names", *given, "--map-labels", "PERSON=PER,LOCATION=").json["label"] == "PER"


def test_names_are_found_before_the_script_is_changed(protect):
    assert protect("--script", "wx", stdin=SENTENCE).out.startswith("XQ1Z XQ2Z meM")


def test_every_output_may_be_compressed(cli, news, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in [
        ["protect", news, "--names", "names.gz", "-o", "hidden.gz"],
        ["restore", "hidden.gz", "--names", "names.gz", "-o", "back.gz"],
        ["translate", news, "--command", ECHO, "-o", "out.gz"],
        ["translit", "--text", "Patna", "--to", "devanagari", "-o", "name.gz"],
        ["names", news, "-o", "index.csv.gz"],
    ]:
        assert cli(*command).code == 0
    texts = {path.stem: gzip.decompress(path.read_bytes()) for path in tmp_path.glob("*.gz*")}
    assert len(texts) == 6
    assert texts["back"] == texts["out"]
    assert texts["index.csv"].startswith(b"name,label")


@pytest.mark.parametrize("command", ["link", "names"])
def test_with_no_file_a_pipe_is_read(cli, news, command):
    assert cli(command, stdin=news.read_bytes()).records == cli(command, news).records


def test_restore_calls_standard_input_by_its_name(cli, protect, news, tmp_path):
    protect(news)
    assert "standard input: has fewer" in cli("restore", "--names", tmp_path / "names").err


@pytest.mark.parametrize("content", [b"PK\3\4", gzip.compress(b"a")], ids=["zip", "gzip"])
def test_translit_advises_no_flag_that_it_lacks(cli, file, content):
    for result in (cli("translit", file("a.xlsx", content)), cli("translit", stdin=content)):
        assert "only lines of plain text" in result.err
