import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onoma import OnomaError
from onoma.formats import conll
from onoma.formats.bulk import read_in_bulk
from onoma.formats.options import Reading
from onoma.formats.source import Source

WORDS = ["पटना", "a", "#", "\u00a0", "😀", "O", "a\u2028b"]
TAGS = ["O", "B", "I", "-NEL", "PER", *(f"{p}-{label}" for p in "BIESLUM" for label in "PL")]
rows = st.tuples(st.sampled_from(WORDS), st.sampled_from(TAGS), st.sampled_from(TAGS))
options = st.builds(
    Reading,
    scheme=st.sampled_from([None, "bio", "iob1", "io", "bioes", "bilou", "bmes"]),
    repair=st.sampled_from([True, True, False]),
    layer=st.sampled_from([None, None, None, "2"]),
    tag_column=st.sampled_from([-1, -2]),
)


def outcome(read):
    """All that a user could tell two readers apart by."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            documents = list(read())
        except OnomaError as error:
            return str(error)
    details = [(d.place, [span.text for span in d.spans]) for d in documents]
    return documents, details, [str(warning.message) for warning in caught]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("bulk") / "a.conll"


@settings(max_examples=300)
@given(
    st.lists(rows | rows | st.just(()), min_size=1, max_size=15),
    st.sampled_from([" ", "\t", "  "]),
    st.sampled_from(["\n", "\r\n"]),
    options,
)
def test_it_equals_the_general_reader(path, lines, separator, end, options):
    path.write_bytes(end.join(map(separator.join, lines)).encode())
    source = Source(path.name, path)
    ours = outcome(lambda: (read_in_bulk(source, options) or [conll.read(source, options)])[0])
    assert ours == outcome(lambda: conll.read(source, options))


@pytest.mark.parametrize(
    ("text", "regular"),
    [
        ("\ufeff\na B-P\n# O\n\n\nb O", True),
        ("-DOCSTART- O\n\na B-P\n", False),
        ("# id = 1\na x y O\n", False),
        ("a b\tB-P\nc d\tO\n", False),
        ("a B-P\nb\nc x O\n", False),
        ("a O\rb O\r", False),
        ("a\nb\n", False),
        ("\n", False),
    ],
)
def test_only_regular_files_are_taken(file, text, regular):
    source = Source("a.conll", file("a.conll", text))
    assert (read_in_bulk(source, Reading()) is not None) == regular


def test_a_long_file_shares_its_token_ranges(file):
    source = Source("a.conll", file("a.conll", "ab B-P\nc O\n\nd O\nefg B-L\n\n" * 20))
    assert read_in_bulk(source, Reading()) == (list(conll.read(source, Reading())), "bio")
