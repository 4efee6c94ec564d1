import pytest

from onoma.errors import UsageError
from onoma.formats.folders import check_apart


@pytest.mark.parametrize(
    ("name", "format"),
    [("a.conll", None), ("deep/b.CSV.gz", None), ("b.txt", "brat"), ("train.data", "jsonl")],
)
def test_an_output_may_not_replace_a_file_that_an_input_folder_gives(file, tmp_path, name, format):
    file("t/b.ann", "")
    with pytest.raises(UsageError, match="also an input"):
        check_apart(file(f"t/{name}", ""), [tmp_path / "t"], format)


@pytest.mark.parametrize("format", [None, "conll"])
@pytest.mark.parametrize("name", ["t/m.onoma", "t/plot.png", "t/.old/a.conll", "a.conll"])
def test_an_output_may_replace_what_the_folder_does_not_give(file, tmp_path, name, format):
    file("t/c.conll", "")
    check_apart(file(name, ""), [tmp_path / "t"], format)


@pytest.mark.parametrize("command", ["tag", "train", "link", "names", "convert"])
def test_a_file_that_is_read_only_for_its_named_format_is_kept(cli, file, tmp_path, command):
    file("t/README.md", "About these files")
    data = file("t/train.data", "पटना B-LOC\n")
    result = cli(command, tmp_path / "t", "--from", "conll", "-o", data)
    assert "also an input" in result.err
    assert data.read_text("utf-8") == "पटना B-LOC\n"


def test_split_keeps_an_input_of_its_folder_that_holds_no_document(cli, file, tmp_path):
    file("t/all.conll", "".join(f"पटना{number} B-LOC\n\n" for number in range(20)))
    empty = file("t/dev.conll", "-DOCSTART- O\n")
    result = cli("split", tmp_path / "t", "-o", tmp_path / "t", "--to", "conll")
    assert "also an input" in result.err
    assert empty.read_text("utf-8") == "-DOCSTART- O\n"
