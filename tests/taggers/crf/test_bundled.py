"""The bundled model on the cases that Devanagari text invites."""

import copy
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import marked, names, toy_corpus

import onoma
from onoma import Document
from onoma.taggers import BUNDLED
from onoma.taggers.crf.gate import STRETCH
from onoma.taggers.crf.hidden import COMMON_WORDS
from onoma.taggers.crf.words import MOST_WORDS

SENTENCE = "[नीतीश कुमार|PERSON] [सोमार|DAY] के [पटना|LOCATION] से [दिल्ली|LOCATION] गइलन।"


@pytest.fixture(scope="module")
def tagger():
    return onoma.load()


@pytest.mark.parametrize(
    "markup",
    [
        SENTENCE,
        *(f"ऊ गइलन [पटना|LOCATION]{mark}" for mark in "।॥.,|"),  # T2
        "डॉ. [आर.के. सिन्हा|PERSON] जि. [सारण|LOCATION] से अइलन। बइठक भइल।",  # T3
        "[एस. के. मिश्र|PERSON] [पटना|LOCATION] अइलन।",
        "[१५ अगस्त १९४७|DATE] के [भारत|LOCATION] आजाद भइल।",  # T6
        "[15 अगस्त 1947|DATE] के [भारत|LOCATION] आजाद भइल।",
        "ऊ [2019|YEAR] में [1,25,000 रुपया|MONEY] देलन।",
        *(f"हम{gap}[पटना|LOCATION] जाइब।" for gap in [" 🙏", "\r\n", "\xa0", "\u200b"]),  # T7
        "",  # T8
        "।।। ... !?",
        "आज अइहें [नीतीश कुमार|PERSON]\n\n[लालू प्रसाद यादव|PERSON] कहलन कि ठीक बा।",  # T10
    ],
)
def test_it_finds_exactly_these_names(tagger, markup):
    wanted = marked(markup)
    assert names(tagger(wanted.text)) == names(wanted)


def test_t5_spellings_that_look_alike_are_tagged_alike(tagger):
    apart = unicodedata.normalize("NFD", "मुज़फ़्फ़रपुर")
    whole = apart.replace("ज\u093c", "\u095b").replace("फ\u093c", "\u095e")
    spellings = [apart, whole, apart.replace("\u094d", "\u094d\u200d")]
    spans = [tagger(f"हम {name} जाइब।").spans[0] for name in spellings]
    assert [span.text for span in spans] == spellings
    assert {(span.label, span.confidence) for span in spans} == {("LOCATION", spans[0].confidence)}


@given(st.lists(st.one_of(st.text(max_size=5), st.sampled_from(["पटना", "सोमार", " ", "\n"]))))
def test_spans_point_into_the_untouched_text(tagger, parts):
    text = "".join(parts)
    document = tagger(text)
    assert document == Document(text, document.spans)
    for span in document.spans:
        assert span.text == text[span.start : span.end] == span.text.strip()
        assert 0 <= span.confidence <= 1


def test_no_name_is_cut_in_a_sentence_of_many_stretches(tagger):
    found = names(tagger("आज मुख्यमंत्री लालू प्रसाद यादव कहलन कि " * STRETCH))
    assert found == [("लालू प्रसाद यादव", "PERSON")] * STRETCH


@pytest.mark.parametrize("before", [0, STRETCH - 3, STRETCH - 1, STRETCH, 2 * STRETCH])
def test_a_sentence_is_tagged_alike_wherever_a_stretch_ends(tagger, before):
    texts = ["पटना"] * before + ["लालू प्रसाद यादव", "नीतीश"]
    alone = {text: tagger(text) for text in set(texts)}
    assert all(document.spans for document in alone.values())
    assert list(tagger.pipe(texts)) == [alone[text] for text in texts]


@pytest.mark.parametrize("members", [1, 3])
def test_a_word_scores_the_same_whether_it_was_met_early_or_late(members):
    early = onoma.train(toy_corpus(), members=members, epochs=2)
    late, document = copy.copy(early), Document("रमेश कुमारजी आज पटना गइलन")
    late(" ".join(f"क{number}" for number in range(COMMON_WORDS)))
    [(_, first)], [(_, second)] = early.marginals([document]), late.marginals([document])
    assert 0 < first[0, 0] < 1
    assert first.tolist() == second.tolist()


def test_emptying_the_word_cache_changes_nothing(tagger):
    text = marked(SENTENCE).text
    filler = [f"क{number}" for number in range(2 * MOST_WORDS)]
    first, *_, last = tagger.pipe([text, *filler, text])
    assert first == last == onoma.load()(text)


def test_threads_that_overflow_the_word_cache_find_what_one_thread_does(tagger):
    texts = [f"पटना के {number} गो लोग राम{number} से मिललन।" for number in range(MOST_WORDS)]
    assert list(onoma.load().pipe(texts, jobs=4)) == list(tagger.pipe(texts))


def test_one_text_may_have_more_words_than_the_cache_holds(tagger):
    filler = " ".join(f"ab{number}" for number in range(2 * MOST_WORDS))
    wanted = marked(SENTENCE)
    found = names(tagger(f"{wanted.text}\n\n{filler}\n\n{wanted.text}"))
    assert found[:4] == found[-4:] == names(wanted)


def test_the_explanation_favours_the_name_that_was_found(tagger):
    document = tagger("हम पटना जाइब।")
    reasons = dict(tagger.explain(document, document.spans[0]))
    assert sum(reasons.values()) > 0 < reasons["word पटना"]
    assert any(reason.startswith("1 after: ") for reason in reasons)


def test_it_goes_by_the_name_bundled_unless_a_file_does(tagger, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert onoma.load("bundled").card == tagger.card
    onoma.train([marked("[पटना|TOWN] जाइब")], kind="hmm").save("bundled")
    assert onoma.load("bundled").labels == ("TOWN",)


def test_its_card_says_who_labelled_what(tagger):
    assert len(tagger.labels) == 22
    assert "model-labelled" in tagger.card.description
    assert any("people's labels" in name for name in tagger.card.scores)
    assert BUNDLED.stat().st_size <= 15_000_000


def test_it_scores_what_its_card_says(tagger, data):
    gold = list(onoma.read(data / "purvanchal" / "mai" / "dev.jsonl"))
    stated = tagger.card.scores["purvanchal Maithili dev (model-labelled)"]["f1"]
    assert onoma.score(gold, tagger.pipe(gold)).f1 == pytest.approx(stated, abs=0.2)
