"""The short way from lines to JSON Lines gives what the long way does."""

import gzip
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import onoma
from onoma import OnomaError, OnomaWarning
from onoma.pipeline.lines import tag_lines
from onoma.taggers.base import BATCH_CHARACTERS

SENTENCE = "नीतीश कुमार सोमार के पटना से दिल्ली गइलन।"
LINES = {"lines": True}


@pytest.fixture(scope="module")
def tagger():
    return onoma.load()


def both_ways(paths, folder, tagger, jobs=1):
    short, long = folder / "short.jsonl", folder / "long.jsonl"
    assert tag_lines(paths, short, tagger, jobs, None, LINES)
    onoma.write(tagger.pipe(onoma.read(paths, lines=True)), long)
    return short.read_bytes(), long.read_bytes()


_characters = st.characters(codec="utf-8", exclude_characters="\0")
_parts = st.one_of(st.text(_characters, max_size=4), st.sampled_from([SENTENCE, "\n", "\r\n", '"']))


@given(st.lists(_parts))
def test_any_text_gives_the_same_bytes(tagger, tmp_path_factory, parts):
    folder = tmp_path_factory.mktemp("lines")
    (folder / "a.txt").write_bytes("".join(parts).encode())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", OnomaWarning)
        short, long = both_ways([folder / "a.txt"], folder, tagger)
    assert short == long


def test_ids_run_on_over_batches_and_start_again_in_each_file(tagger, file, tmp_path):
    lines = 3 * BATCH_CHARACTERS // len(SENTENCE)
    paths = [file("a.txt", f"{SENTENCE}\n" * lines), file("b.txt", SENTENCE)]
    short, long = both_ways(paths, tmp_path, tagger, jobs=2)
    assert short == long
    assert short.count(b'"PERSON"') == lines + 1


def test_the_output_may_be_compressed(tagger, file, tmp_path):
    assert tag_lines([file("a.txt", SENTENCE)], tmp_path / "a.jsonl.gz", tagger, 1, None, LINES)
    assert b'"PERSON"' in gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes())


def test_text_that_the_model_cannot_read_gets_its_hint(tagger, file, tmp_path):
    path = file("a.txt", "jes'k ;kno iVuk esa jgrs gSaA")
    with pytest.warns(OnomaWarning, match=r"a\.txt.*--font krutidev"):
        tag_lines([path], tmp_path / "a.jsonl", tagger, 1, None, LINES)


def test_a_bad_byte_leaves_no_output(tagger, file, tmp_path):
    with pytest.raises(OnomaError, match="0xFF"):
        tag_lines([file("a.txt", b"a\n\xff")], tmp_path / "a.jsonl", tagger, 1, None, LINES)
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


@pytest.mark.parametrize(
    ("name", "output", "reading"),
    [
        ("a.txt", "b.jsonl", {}),
        ("a.txt", "b.json", LINES),
        ("a.jsonl", "b.jsonl", LINES),
        ("a.txt", "b.jsonl", {**LINES, "font": "wx"}),
        ("a.txt", "b.jsonl", {**LINES, "format": "conll"}),
    ],
)
def test_other_jobs_are_left_to_the_long_way(tagger, file, tmp_path, name, output, reading):
    assert not tag_lines([file(name, SENTENCE)], tmp_path / output, tagger, 1, None, reading)
    assert not (tmp_path / output).exists()
