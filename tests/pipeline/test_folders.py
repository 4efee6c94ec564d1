import os

import pytest
from samples import toy_corpus

import onoma
from onoma.pipeline.receipts import Receipts


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(cli, corpus, out, toy_model):
    """Tag the corpus into `out`, and give the names of the outputs that were written."""

    def inodes():
        return {p.relative_to(out).as_posix(): p.stat().st_ino for p in out.rglob("*.jsonl")}

    def run(*more):
        before = inodes()
        run.result = cli("tag", corpus, "-o", out, "--lines", "--model", toy_model, *more)
        assert run.result.code == 0, run.result.err
        return sorted(name for name, inode in inodes().items() if before.get(name) != inode)

    return run


def joined(folder):
    return "".join(path.read_text("utf-8") for path in sorted(folder.rglob("*.jsonl")))


def test_the_outputs_in_order_are_the_output_of_one_stream(run, cli, corpus, out, toy_model):
    names = run()
    assert {"big.txt.00000.jsonl", "deep/er/records.00001.jsonl", "empty.txt.jsonl"} < {*names}
    stream = cli("tag", corpus, "--lines", "--model", toy_model)
    assert len(stream.records) == 601
    assert any(record["spans"] for record in stream.records)
    assert joined(out) == stream.out


def test_a_folder_can_be_tagged_into_one_file_that_is_not_among_its_own(cli, corpus, toy_model):
    command = ["tag", corpus, "-o", corpus / "all.jsonl", "--model", toy_model]
    assert cli(*command).code == 0
    assert cli(*command).code == 2
    assert len(list(onoma.read(corpus / "all.jsonl"))) == 203


def test_many_warnings_are_counted_instead_of_shown(run, corpus):
    for number in range(25):
        (corpus / f"english-{number}.txt").write_text("Nothing here is in the model's script.")
    run()
    assert run.result.err.count("Latin script") == 20
    assert "not shown: 5" in run.result.err


def test_a_file_name_that_is_not_utf8_is_tagged_once(run, corpus):
    name = os.fsdecode(b"caf\xe9.txt")
    (corpus / name).write_text("मोहन", "utf-8")
    assert f"{name}.jsonl" in run()
    assert run() == []


def test_a_rerun_does_only_what_is_missing_or_damaged(run, out, corpus, contents):
    total = len(run())
    first = contents(out)
    os.utime(corpus / "big.txt", (0, 0))
    assert run("--jobs", 2) == []
    assert f"0 written, {total} already done" in run.result.err

    (out / "big.txt.00001.jsonl").unlink()
    (out / "big.txt.00002.jsonl").write_text("{")
    (out / ".onoma/receipts/words.conll.jsonl.done").write_text("[")
    assert run() == ["big.txt.00001.jsonl", "big.txt.00002.jsonl", "words.conll.jsonl"]
    assert contents(out) == first


def test_a_rerun_notices_an_edit_that_keeps_the_size_and_the_time(run, corpus):
    run()
    path = corpus / "big.txt"
    was = path.stat()
    path.write_bytes(path.read_bytes().replace("आरा".encode(), "गया".encode(), 1))
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert run() == ["big.txt.00000.jsonl"]


def test_a_rerun_notices_another_model_or_option(run, tmp_path):
    everything = run()
    assert run("--map-labels", "PERSON=PER") == everything
    assert run() == everything
    onoma.train(toy_corpus(40), kind="paper-crf", epochs=5).save(tmp_path / "other.onoma")
    assert run("--model", tmp_path / "other.onoma") == everything


def test_a_rerun_notices_a_change_to_a_list_that_an_option_names(run, file, out):
    flags = ["--link", "--aliases", file("aliases.tsv", "गीता\tसीता देवी\n")]
    everything = run(*flags)
    assert '"entity":"e1"' in joined(out)
    assert run(*flags) == []
    file("aliases.tsv", "गया\tआरा\n")
    assert run(*flags) == everything


def test_an_input_that_shrank_leaves_no_old_shards(run, corpus, out):
    run()
    (corpus / "big.txt").write_text("मोहन\n", "utf-8")
    assert run() == ["big.txt.jsonl"]
    assert [path.name for path in out.rglob("big*")] == ["big.txt.jsonl", "big.txt.jsonl.done"]


def test_the_output_of_an_input_that_is_gone_is_kept_and_reported(run, corpus, out):
    run()
    (corpus / "words.conll").unlink()
    assert run() == []
    assert "words.conll.jsonl" in run.result.err
    assert (out / "words.conll.jsonl").exists()


def test_bad_input_stops_the_run_and_keeps_what_is_finished(cli, run, corpus, out, toy_model):
    (corpus / "z.jsonl").write_text('{"text": "a"}\nnot json\n')
    result = cli("tag", corpus, "-o", out, "--lines", "--model", toy_model)
    assert result.code == 1
    assert "z.jsonl, line 2" in result.err
    assert not [*out.glob("z*"), *out.glob(".onoma/drafts")]
    (corpus / "z.jsonl").write_text('{"text": "a"}\n')
    assert run() == ["z.jsonl"]


def test_another_output_format_gives_its_extension(run, out):
    run("--to", "conll", "--scheme", "bioes")
    assert (out / "words.conll").read_text("utf-8").startswith("मोहन\tB-PERSON\nआरा\tE-PERSON")


def test_outputs_inside_the_input_folder_are_not_read_back(cli, corpus, toy_model, contents):
    command = ["tag", corpus, "-o", corpus / "tagged", "--model", toy_model]
    assert cli(*command).code == 0
    first = contents(corpus)
    assert "0 written" in cli(*command).err
    assert contents(corpus) == first


@pytest.mark.parametrize("target", ["in", "in/deep", ".", "missing/out"])
def test_m8_an_output_folder_that_holds_input_or_has_no_parent_is_refused(
    cli, corpus, tmp_path, toy_model, contents, target
):
    before = contents(tmp_path)
    assert cli("tag", corpus, "-o", tmp_path / target, "--model", toy_model).code == 2
    assert contents(tmp_path) == before


def test_two_inputs_never_share_an_output(cli, corpus, out, toy_model):
    (corpus / "empty.txt.jsonl").touch()
    result = cli("tag", corpus, "-o", out, "--model", toy_model)
    assert result.code == 1
    assert "would both be written" in result.err


@pytest.mark.parametrize("output", ["-", "out"])
def test_a_folder_with_nothing_to_read_is_an_error(cli, tmp_path, toy_model, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    result = cli("tag", "in", "-o", output, "--model", toy_model)
    assert result.code == 1
    assert "no file" in result.err


def test_receipts_of_version_1_are_understood(file, tmp_path):
    file("a.jsonl", "{}\n")
    file(".onoma/receipts/a.jsonl.done", '{"version":1,"source":"a.jsonl","key":"k","bytes":3}')
    assert Receipts(tmp_path).has("a.jsonl", "k")
    assert not Receipts(tmp_path).has("a.jsonl", "another")


def test_a_worker_that_cannot_see_the_output_folder_says_so_and_writes_nothing(tmp_path):
    elsewhere = Receipts(tmp_path / "out")
    with pytest.raises(onoma.OnomaError, match="same paths"), elsewhere.writing("a", "k", "a"):
        pass
    assert not list(tmp_path.iterdir())
