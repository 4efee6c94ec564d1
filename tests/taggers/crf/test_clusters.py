import pytest

from onoma import Document
from onoma.taggers.crf import clusters as module
from onoma.taggers.crf.clusters import clusters

TOWNS, FOODS = ([f"{stem}{end}" for end in "कखगघचछजझ"] for stem in ("पट", "लिट"))
TEXT = [
    *(Document(f"हम {town} से अइनी ।") for town in TOWNS * 2),
    *(Document(f"ऊ तनी {food} खइलन ।") for food in FOODS * 2),
]


def test_words_that_keep_the_same_company_share_a_cluster():
    found = [set(words) for words in clusters(TEXT, 0).values()]
    assert found.count(set(TOWNS)) == found.count(set(FOODS)) == len(module.SIZES)


def test_variant_spellings_count_as_one_word_and_a_single_use_as_none():
    text = [Document("हम मुज़फ़्फ़रपुर गइनी"), Document("हम मुजफ्फरपूर अइनी")]
    assert {word for words in clusters(text, 0).values() for word in words} == {"हम", "मुज़फ़्फ़रपुर"}


def test_only_the_commonest_words_are_clustered(monkeypatch):
    monkeypatch.setattr(module, "MOST_WORDS", 1)
    assert {word for words in clusters(TEXT, 0).values() for word in words} == {"।"}


@pytest.mark.parametrize("texts", [[], [""], ["  "], ["एके बेर"]])
def test_too_little_text_gives_no_clusters(texts):
    assert clusters([Document(text) for text in texts], 0) == {}
