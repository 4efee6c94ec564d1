import pytest
from samples import toy_corpus

import onoma


@pytest.mark.parametrize("suffix", [".jsonl", ".conll"])
def test_parts_are_written_in_the_input_format(cli, tmp_path, suffix):
    onoma.write(toy_corpus(), tmp_path / f"all{suffix}", scheme="bioes")
    result = cli("split", tmp_path / f"all{suffix}", "-o", tmp_path / "parts", "--json")
    assert len(list((tmp_path / "parts").iterdir())) == 3
    texts = []
    for name, part in result.json["parts"].items():
        documents = list(onoma.read(tmp_path / f"parts/{name}{suffix}", scheme="bioes"))
        assert len(documents) == part["documents"]
        texts += [document.text for document in documents]
    assert sorted(texts) == sorted(document.text for document in toy_corpus())


def test_an_input_is_never_replaced(cli, tmp_path):
    onoma.write(toy_corpus(), tmp_path / "train.jsonl")
    assert cli("split", tmp_path / "train.jsonl", "-o", tmp_path).code == 2
    assert cli("split", tmp_path, "-o", tmp_path).code == 2
    assert [path.name for path in tmp_path.iterdir()] == ["train.jsonl"]


def test_lost_columns_and_a_stale_part_are_reported(cli, file):
    corpus = file("all.conll", "".join(f"w{n} NN B-P\n\n" for n in range(10)))
    folder = file("parts/dev.conll", "w1 B-P\n").parent
    result = cli("split", corpus, "-o", folder, "--shares", "80,20")
    assert "columns besides" in result.err and "dev.conll is not of this split" in result.err


@pytest.mark.parametrize("shares", ["100", "80,0", "a,b", "nan,1", "a=1,a=1", "x/a=1,b=1"])
def test_bad_shares(cli, file, tmp_path, shares):
    assert cli("split", file("a.conll", "a O\n"), "-o", tmp_path, "--shares", shares).code == 2


def test_one_document_in_columns_loses_no_meta(cli, file, tmp_path):
    corpus = file("a.conll", "-DOCSTART- O\n\n" + "".join(f"w{n} B-P\n\n" for n in range(10)))
    result = cli("split", corpus, "-o", tmp_path / "parts")
    assert "one document" in result.err and "meta" not in result.err
