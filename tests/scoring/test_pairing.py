import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import marked, names, toy_corpus

import onoma
from onoma import OnomaError, OnomaWarning
from onoma.scoring.pairing import overlay


def test_the_same_text_under_other_tokens_is_scored_by_offsets(file):
    gold = file("gold.conll", "आर.के. B-PER\nसिन्हा I-PER\nपटना B-LOC\n। O\n\nगया B-LOC\n")
    predicted = [marked("[आर . के .  सिन्हा|PER]\u200b[पटना।|LOC]\r\n[गया |LOC]")]
    scores = onoma.score(gold, predicted)
    assert (scores.gold, scores.predicted, scores.correct) == (3, 3, 2)
    assert onoma.score(gold, predicted, "token").confusion["O"] == {"LOC": 1}


def test_a_prediction_across_two_gold_documents_counts_once():
    gold, predicted = overlay(
        [marked("[a|P]"), marked("[b|P]"), marked("c")], [marked("[a b|P] c")]
    )
    assert [names(d) for d in gold] == [[("a", "P"), ("b", "P")], []]
    assert [names(d) for d in predicted] == [[("a\nb", "P")], []]


def test_a_name_that_ends_in_a_joiner_still_matches():
    assert onoma.score([marked("[राम\u200c|P] घर")], [marked("[राम\u200c|P]  घर")]).f1 == 100


def test_a_span_of_white_space_is_reported():
    with pytest.warns(OnomaWarning, match="white space alone"):
        overlay([marked("a b")], [marked("a[  |P]b")])


@given(st.lists(st.sampled_from([" ", "\n", "", "\u00a0", "|"]), min_size=8, max_size=8))
def test_spacing_and_document_boundaries_change_no_score(gaps):
    words = ["[a|P]", "b", "[cd|L]", "[e|L]", "f", "[g|P]", "h", "i"]
    text = "".join(word + gap.replace("|", "\f") for word, gap in zip(words, gaps, strict=True))
    respaced = [marked(part) for part in text.split("\f")]
    original = [marked(" ".join(words[:3])), marked(" ".join(words[3:]))]
    assert onoma.score(original, respaced).f1 == onoma.score(respaced, original).f1 == 100


def test_different_text_is_refused_at_its_first_difference(file):
    gold = file("gold.conll", "a O\n\nपटना B-LOC\nशहर O\n\nx O\n")
    predicted = file("predicted.conll", "a O\n\nपटना B-LOC\nनगर O\n\ny O\n")
    place = r"'श' in 'पटना शहर' \(.*gold.conll, line 3; token 2.*'न' in .*predicted.conll, line 3"
    with pytest.raises(OnomaError, match=place):
        onoma.score(gold, predicted)


@pytest.mark.parametrize("kept", [0, 9])
def test_a_side_that_ends_early_is_refused(kept):
    whole = toy_corpus(10)
    for sides in [(whole, whole[:kept]), (whole[:kept], whole)]:
        with pytest.raises(OnomaError, match="nothing more"):
            onoma.score(*sides)


def test_another_unicode_form_is_named_as_the_cause():
    with pytest.raises(OnomaError, match="Unicode forms"):
        onoma.score([marked("\u095bफर")], [marked("ज\u093cफर")])


def test_one_document_is_a_corpus():
    document = onoma.Document("a", [onoma.Span(0, 1, "X")])
    assert onoma.score(document, document).f1 == 100
    with pytest.raises(TypeError, match=r"'colum' is not a known option; see help\(onoma.read"):
        onoma.score(document, document, colum="body")
