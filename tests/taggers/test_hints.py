import warnings

import pytest

from onoma import Document
from onoma.errors import Place
from onoma.taggers.card import Card
from onoma.taggers.hints import converts_late, with_hints
from onoma.text.conversion import converter

HINDI = "रमेश यादव पटना में रहते हैं।"
KRUTI = "jes'k ;kno iVuk esa jgrs gSaA"


def hints(documents, scripts=("Devanagari",)):
    documents = [Document(d) if isinstance(d, str) else d for d in documents]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert list(with_hints(documents, Card(["X"], scripts=scripts))) == documents
    return [str(warning.message) for warning in caught]


@pytest.mark.parametrize(
    ("text", "option"),
    [
        (KRUTI, "try --font krutidev"),
        ("rmaoSa pTnaa maoM hO", "try --font shusha"),
        (converter("to-wx")(HINDI), "try --font wx"),
        ("jes'k ;kno", "--font krutidev"),
        ("রমেশ পাটনায় থাকেন", "Bengali script"),
        ("Ramesh lives in Patna", "--model"),
    ],
)
@pytest.mark.parametrize("copies", [1, 500])
def test_one_warning_names_the_option(text, option, copies):
    [hint] = hints([text] * copies)
    assert option in hint


def test_text_that_the_model_can_read_gets_none():
    sisters = [converter(f"to-{script}")(HINDI) for script in ("kaithi", "tirhuta")]
    for text in [HINDI, f"BJP {HINDI}", "", "12 ?!", *sisters]:
        assert hints([text]) == []
    assert hints(["Tua sa Cebu"], ["Latin"]) == []


def test_a_legacy_font_is_noticed_by_a_model_that_knows_latin():
    assert "krutidev" in hints([KRUTI], ["Devanagari", "Latin"])[0]


def test_a_later_file_and_the_end_of_a_long_text_are_looked_at():
    first = [Document(HINDI, place=Place("a.txt", n)) for n in range(200)]
    assert hints([*first, Document(KRUTI, place=Place("b.txt"))])[0].startswith("b.txt: ")
    assert hints([f"{HINDI} " * 200 + f"{KRUTI} " * 200])


def test_text_is_converted_first_only_for_a_model_of_that_script():
    assert not converts_late("wx", ["Latin"])
    assert not converts_late("kaithi", ["Kaithi"])
    assert converts_late("wx", ["Devanagari", "Latin"])
    assert converts_late("wx", ["Kaithi"])
