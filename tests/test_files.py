import pytest

from onoma.errors import UsageError
from onoma.files import DOCUMENT_NAME, check_output
from onoma.formats.table import FORMATS, by_extension


def test_the_names_of_documents_are_those_of_the_table_of_formats():
    extensions = [extension for format in FORMATS.values() for extension in format.extensions]
    for extension in [*extensions, ".onoma", ".png", ".txt.partial", ""]:
        for name in (f"a{extension}", f"a{extension}.gz".upper()):
            assert bool(DOCUMENT_NAME.search(name)) == bool(by_extension(name)), name


@pytest.mark.parametrize("name", ["a.conll", "deep/b.CSV.gz"])
def test_an_output_may_not_replace_a_file_that_an_input_folder_gives(file, tmp_path, name):
    file("t/c.conll", "")
    with pytest.raises(UsageError, match="also an input"):
        check_output(file(f"t/{name}", ""), [tmp_path / "t"])


@pytest.mark.parametrize("name", ["t/m.onoma", "t/plot.png", "t/.old/a.conll", "a.conll"])
def test_an_output_may_replace_what_the_folder_does_not_give(file, tmp_path, name):
    file("t/c.conll", "")
    check_output(file(name, ""), [tmp_path / "t"])


def test_a_folder_with_no_known_extension_gives_every_file(file, tmp_path):
    with pytest.raises(UsageError, match="also an input"):
        check_output(file("t/train.data", ""), [tmp_path / "t"])
