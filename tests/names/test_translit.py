import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma import OnomaError, modelfile, transliterate
from onoma.names.translit.model import BUNDLED, Model
from onoma.names.translit.network import EDGE, HISTORY, NAME, Network


@pytest.mark.parametrize(
    ("name", "latin"),
    [
        ("पटना", "Patna"),
        ("दरभंगा", "Darbhanga"),
        ("रमेश प्रसाद यादव", "Ramesh Prasad Yadav"),
        ("उत्तर प्रदेश", "Uttar Pradesh"),
        ("भारत-नेपाल", "Bharat-Nepal"),
    ],
)
def test_names_go_to_latin_and_back_as_people_write_them(name, latin):
    assert transliterate(name) == [latin]
    assert transliterate(latin, "devanagari") == [name]


@pytest.mark.parametrize(
    ("name", "latin"),
    [
        ("बी.आर. मिश्रा", "B.R. Mishra"),
        ("बी॰ आर॰ मिश्रा", "B. R. Mishra"),
        ("पी के सिंह", "P K Singh"),
        ("एके सिंह", "AK Singh"),
        ("डॉ. के. सिन्हा", "Dr. K. Sinha"),
        ("बीजेपी", "BJP"),
        ("गांधी जी", "Gandhi Ji"),
    ],
)
def test_n4_initials_become_letters(name, latin):
    assert transliterate(name) == [latin]


@pytest.mark.parametrize(
    ("latin", "name"),
    [("B.R. Mishra", "बी.आर. मिश्रा"), ("CBI", "सीबीआई"), ("RAM KUMAR", "राम कुमार")],
)
def test_capitals_are_spelled_out_unless_they_are_words(latin, name):
    assert transliterate(latin, "devanagari") == [name]


def test_urdu_goes_both_ways_and_to_latin():
    assert transliterate("रमेश सिंह", "urdu") == ["رمیش سنگھ"]
    assert transliterate("رمیش سنگھ", "devanagari") == ["रमेश सिंह"]
    assert transliterate("رمیش سنگھ") == ["Ramesh Singh"]
    assert transliterate("Ramesh Singh", "urdu") == ["رمیش سنگھ"]


def test_the_top_spellings_differ_and_begin_with_the_best():
    spellings = transliterate("सीता चौधरी", top=5)
    assert len(set(spellings)) == 5
    assert spellings[:1] == transliterate("सीता चौधरी")


def test_t5_how_a_word_is_encoded_does_not_matter():
    forms = ["मु\u095b\u095e्\u095eरपुर", "मुज़फ़्\u200dफ़रपुर", unicodedata.normalize("NFD", "मुज़फ़्फ़रपुर")]
    assert {transliterate(form)[0] for form in forms} == {"Muzaffarpur"}


def test_what_is_not_a_word_of_another_script_stays():
    assert transliterate("McDonald, पटना (१२) 😀 北京") == ["McDonald, Patna (12) 😀 北京"]
    assert transliterate("") == [""]


def test_bad_requests_are_refused():
    for arguments in [("पटना", "greek"), ("पटना", "latin", 0), ("पटना " * 1000,)]:
        with pytest.raises(OnomaError):
            transliterate(*arguments)


@given(
    st.text(
        st.characters(min_codepoint=0x600, max_codepoint=0x97F) | st.sampled_from("aÉß .\u200d"),
        max_size=6,
    )
)
def test_any_text_gets_an_answer(text):
    assert all(len(transliterate(text, to)) == 1 for to in ("latin", "devanagari", "urdu"))


def test_a_wide_beam_is_the_sum_over_every_path():
    chance = np.random.default_rng(0)
    shapes = {
        "letter": (3, 2), "anywhere": (3, 2), "piece": (3, 2), "style": (2, 4),
        "from_word": (22, 4), "from_history": (6, 4), "hidden": (4, 3), "hidden_bias": (3,),
        "output": (3, 3), "output_bias": (3,),
    }  # fmt: skip
    arrays = {name: chance.normal(size=shape).astype(np.float16) for name, shape in shapes.items()}
    network = Network.from_parts(
        {"letters": "ab", "pieces": ["x", "xx"], "sizes": [2, 4, 3]}, arrays
    )
    paths = {(EDGE,) * HISTORY: 1.0}
    for context in network._contexts([1, 2, 1], NAME):
        paths = {
            (*path, piece): so_far * np.exp(log)
            for path, so_far in paths.items()
            for piece, log in enumerate(
                network._next_pieces(context, np.array([path[-HISTORY:]]))[0]
            )
        }
    expected = {}
    for path, probability in paths.items():
        expected["x" * sum(path)] = expected.get("x" * sum(path), 0) + probability
    assert network.rewrite("aba", beam=100) == pytest.approx(expected, abs=1e-5)


def test_the_bundled_model_is_small_and_credits_its_sources():
    card = modelfile.load(BUNDLED).card
    assert BUNDLED.stat().st_size <= 5_000_000
    assert card["licence"] == "CC BY-SA 4.0"
    assert all(source["credit"] and source["licence"] for source in card["data"])


def test_m2_a_damaged_model_is_refused(file):
    with pytest.raises(OnomaError, match="damaged"):
        Model(file("half.onoma", BUNDLED.read_bytes()[:100_000]))


def test_a_list_is_not_a_name():
    with pytest.raises(TypeError, match="one name as a string, not list"):
        transliterate(["पटना"])
