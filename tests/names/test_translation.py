import shutil
import sys
import time
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import marked

import onoma
from onoma import OnomaError, OnomaWarning
from onoma.errors import UsageError
from onoma.names.finding import Wanted
from onoma.names.translation.hiding import hide
from onoma.names.translation.placeholders import fill

TWO = "[सूरज|PERSON] [पटना|LOCATION] गइलन"
LINES = [marked(f"[{name}|PER] आइल") for name in ("मोहन", "सोहन", "गीता", "सीता", "रीता")]


def hidden(markup, labels=None):
    return [line.text for line in hide([marked(markup)], Wanted(labels))]


@pytest.fixture
def trip(tmp_path):
    """The text after a translator that changes each line so, and the faults."""

    def run(markup, change, **options):
        with warnings.catch_warnings(action="ignore"):
            faults = onoma.translate(
                [marked(markup)], tmp_path / "out", lambda lines: map(change, lines), **options
            )
        return (tmp_path / "out").read_bytes().decode()[:-1], [fault.problem for fault in faults]

    return run


def program(code):
    return [
        sys.executable,
        "-X",
        "utf8",
        "-c",
        f"import sys, time\ntext = sys.stdin.read()\n{code}",
    ]


def test_n5_a_name_is_not_translated_but_the_same_word_is(trip):
    result = trip("[सूरज|PERSON] ने सूरज देखा", lambda line: line.replace("सूरज", "the sun"))
    assert result == ("सूरज ने the sun देखा", [])


@pytest.mark.skipif(not shutil.which("apertium"), reason="install apertium and apertium-urd-hin")
def test_n5_through_apertium(tmp_path):
    documents = [
        marked("[विकास|PERSON] ने कहा कि [पटना|LOCATION] में विकास है।"),
        marked(""),
        marked(TWO),
    ]
    assert onoma.translate(documents, tmp_path / "out", "apertium hin-urd", translit="urdu") == []
    first, blank, last = (tmp_path / "out").read_text("utf-8").splitlines()
    assert first.startswith("وکاس نے کہا کہ پٹنہ")
    assert "ترقی" in first
    assert (blank, last.split()[0]) == ("", "سورج")


@pytest.mark.parametrize(
    "change",
    [
        lambda line: line.translate(str.maketrans("12", "१२")),
        lambda line: line.translate(str.maketrans("12", "۱۲")),
        str.lower,
        lambda line: line.replace("XQ", "X Q ").replace("Z", " Z"),
        lambda line: line.replace("XQ", "एक्सक्यू").replace("Z", "ज़ेड"),
    ],
)
def test_n6_altered_placeholders_are_restored_and_reported(trip, change):
    assert trip(TWO, change) == ("सूरज पटना गइलन", ["altered", "altered"])


def test_n6_reordered_placeholders_take_their_own_names(trip):
    assert trip(TWO, lambda line: " ".join(line.split()[::-1])) == ("गइलन पटना सूरज", [])


def test_a_line_with_a_lost_doubled_or_strange_placeholder_is_kept(trip):
    assert trip(TWO, lambda line: line.replace("XQ1Z", "XQ2Z")) == (
        "पटना पटना गइलन",
        ["lost", "doubled"],
    )
    assert trip(TWO, lambda line: line.replace("1", "7")) == ("XQ7Z पटना गइलन", ["unknown", "lost"])
    assert trip("आज", lambda line: "") == ("", ["empty"])


def test_each_fault_is_a_warning_that_names_its_line(tmp_path):
    with pytest.warns(OnomaWarning, match="line 3: .*lost.*गीता"):
        onoma.translate(
            LINES, tmp_path / "out", lambda lines: [x.replace("XQ3Z", "") for x in lines]
        )


@pytest.mark.parametrize("text", ["XQ1Z", "xq २ z", "*XQ2Z", "XQ1ZXQ1Z"])
def test_n7_text_that_looks_like_a_placeholder_comes_back_unchanged(trip, text):
    result = trip(
        f"{text} [सूरज|PER] {text}", lambda line: line.replace("XQ", "*XQ"), translit="latin"
    )
    assert result == (f"{text} Suraj {text}", [])


def test_n8_lines_out_of_step_never_get_anothers_names(tmp_path):
    with pytest.warns(OnomaWarning):
        onoma.translate(LINES[:2], tmp_path / "out", lambda lines: lines[::-1])
    assert (tmp_path / "out").read_text("utf-8") == "XQ2Z आइल\nXQ1Z आइल\n"


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        ("print(text.splitlines()[0])", "given 2 lines and returned 1"),
        ("time.sleep(60)", "timed out"),
        ("sys.exit('out of memory')", "status 1 .out of memory"),
        (r"sys.stdout.buffer.write(b'\xff\n\xff\n')", "not UTF-8"),
    ],
)
def test_n8_a_failure_names_the_batch_and_loses_no_finished_work(tmp_path, failure, message):
    out = tmp_path / "out"
    failing = program(
        f"if 'XQ3Z' in text: {failure}\nelse: print(text.replace('आइल', 'came'), end='')"
    )
    with pytest.raises(OnomaError, match=f"lines 3 to 4: .*{message}.*out.partial"):
        onoma.translate(LINES, out, failing, batch=2, timeout=3)
    assert not out.exists()
    assert Path(f"{out}.partial").read_text("utf-8") == "मोहन came\nसोहन came\n"

    with pytest.raises(OnomaError, match="--resume"):
        onoma.translate(LINES, out, list)
    onoma.translate(LINES, out, list, resume=True)
    assert out.read_text("utf-8") == "मोहन came\nसोहन came\nगीता आइल\nसीता आइल\nरीता आइल\n"
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_timeout_ends_the_translators_children_too(tmp_path):
    late = tmp_path / "late"
    with pytest.raises(OnomaError, match="timed out"):
        onoma.translate(
            LINES, tmp_path / "out", f"sh -c '(sleep 1; touch {late}) | cat'", timeout=0.2
        )
    time.sleep(1.2)
    assert not late.exists()


@pytest.mark.parametrize("command", ["cat | cat", "cat 'unclosed", ""])
def test_there_is_no_shell(tmp_path, command):
    with pytest.raises(UsageError, match="--command"):
        onoma.translate(LINES, tmp_path / "out", command)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("[पटनामे|LOC] अछि", "XQ1Z मे अछि"),
        ("[दरभंगासँ|LOC]", "XQ1Z सँ"),
        ("[उत्तर प्रदेशक|LOC] लोक", "XQ1Z क लोक"),
        ("[भारतक|LOC] लोक", "XQ1Z क लोक"),
        ("[गोनू झाक|PER] घर", "XQ1Z क घर"),
        ("[अशोकक|PER] घर", "XQ1Z क घर"),
        ("[गांधीजीकेँ|PER]", "XQ1Z केँ"),
        ("[सिसौटियाक|LOC] लोक छथि", "XQ1Z क लोक छथि"),
        ("[पटना|LOC]मे", "XQ1Z मे"),
        ("[Patna's|LOC] zoo", "XQ1Z's zoo"),
        ("[अशोक|PER] छथि", "XQ1Z छथि"),
        ("[दीपक|PER] छथि", "XQ1Z छथि"),
        ("[कर्नाटक|LOC] अछि", "XQ1Z अछि"),
        ("[स्टेट बैंक|ORG] अछि", "XQ1Z अछि"),
        ("[डीएमके|ORG] नेता", "XQ1Z नेता"),
        ("[हिम्मतपुरक|PER] ने कहा", "XQ1Z ने कहा"),
    ],
)
def test_an_attached_ending_is_left_for_the_translator(markup, expected):
    assert hidden(markup) == [expected]


def test_a_translated_ending_stands_apart_and_an_untouched_one_rejoins(trip):
    markup = "[पटनाक|LOC] लोक [आरासँ|LOC]"
    assert trip(markup, lambda line: line.replace(" क ", " के "))[0] == "पटना के लोक आरासँ"


def test_only_names_are_protected_unless_labels_are_given():
    markup = "[मोहन|NEP] [सोमार|DAY] [तीन गो|COUNT] [गाय|ORGANISM] [गोदान|BOOK]"
    assert hidden(markup) == ["XQ1Z सोमार तीन गो गाय XQ2Z"]
    assert hidden(markup, "day,ORGANISM") == ["मोहन XQ1Z तीन गो XQ2Z गोदान"]


def test_each_line_of_a_document_is_a_line():
    assert hidden("[क\r\nख|PER] ग\n\nघ\u2028ङ\n") == ["XQ1Z", "XQ2Z ग", "", "घXQ3Zङ"]


pieces = st.sampled_from(
    ["पटना", "मे", "क", " ", "*", "XQ", "1", "Z", "XQ1Z", "'s", "\n", "\x85", "।"]
)
texts = st.lists(pieces, min_size=1, max_size=4).map("".join)


@given(st.lists(st.tuples(texts, st.booleans()), min_size=1, max_size=6))
def test_a_translator_that_changes_nothing_gives_the_text_back(parts):
    document = marked("".join(f"[{text}|PER]" if name else text for text, name in parts))
    filled = [fill(line, line.text, 1, None) for line in hide([document], Wanted(None))]
    assert "\n".join(text for text, _ in filled) == document.text.removesuffix("\n")
    assert not any(faults for _, faults in filled)


def test_a_names_file_of_version_1_still_opens(file, tmp_path):
    names = Path(__file__).parent / "fixtures" / "names-1.jsonl"
    onoma.restore(
        file("in.txt", "\ufeffXQ2Z in XQ1Z\r\n\r\n\r\n"), tmp_path / "out", names, translit="latin"
    )
    assert (tmp_path / "out").read_text("utf-8") == "Patna in *Suraj\n\n"


@pytest.mark.parametrize(("lines", "problem"), [(4, "fewer"), (6, "more")])
def test_n8_restore_refuses_another_number_of_lines(file, tmp_path, lines, problem):
    onoma.protect(LINES, tmp_path / "hidden", tmp_path / "names")
    with pytest.raises(OnomaError, match=f"{problem} lines"):
        onoma.restore(file("in.txt", "x\n" * lines), tmp_path / "out", tmp_path / "names")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "record",
    ["text", "[]", '{"version": 9}', '{"version":1,"text":"","names":[{"number":1,"text":2}]}'],
)
def test_restore_refuses_what_is_not_a_names_file(file, tmp_path, record):
    with pytest.raises(OnomaError, match="names, line 1"):
        onoma.restore(file("in.txt", "x"), tmp_path / "out", file("names", record))


def test_a_partial_file_with_no_whole_line_is_not_destroyed(file, tmp_path):
    partial = file("out.partial", "mine")
    with pytest.raises(OnomaError, match="--resume"):
        onoma.translate(LINES, tmp_path / "out", list)
    assert partial.read_text() == "mine"


@pytest.mark.parametrize("returned", [[{"translation_text": "x"}], [b"x"], None, "x", {"x": 1}])
def test_a_function_must_return_strings(tmp_path, returned):
    with pytest.raises(OnomaError, match=r"lines 1 to 1: the translator must return a .*string"):
        onoma.translate(LINES[0], tmp_path / "out", lambda lines: returned)


def test_files_from_a_generator_are_not_replaced_either(file, tmp_path):
    path = file("a.txt", "पटना")
    with pytest.raises(UsageError, match="also an input"):
        onoma.translate(tmp_path.glob("*.txt"), path, list)
