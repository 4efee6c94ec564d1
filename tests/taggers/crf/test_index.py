"""The hashes and tables that lead from a word to its rows."""

import itertools

import numpy as np
import pytest

from onoma import Document
from onoma.taggers.crf.batch import scan
from onoma.taggers.crf.index import build_index, rows_of

KEYS = np.random.default_rng(0).integers(2**63, size=300, dtype=np.uint64)


@pytest.mark.parametrize("crowded", [False, True])
def test_the_index_agrees_with_a_search(crowded):
    # Keys with the same low bits all start from the last bucket, and spill round to the first.
    keys = KEYS | np.uint64(0xFFFF) if crowded else KEYS
    held = np.concatenate([keys[:200], keys[:50], keys[:1].repeat(9)])
    buckets = build_index(held, np.arange(len(held)))
    for key in keys:
        assert sorted(rows_of(buckets, key)) == np.flatnonzero(held == key).tolist()


def hashes(text):
    return scan([Document(text)]).words.tolist()


def test_words_that_differ_anywhere_have_different_hashes():
    words = {"".join(w) for size in range(1, 7) for w in itertools.product("abक", repeat=size)}
    words |= {"a" * at + "b" + "a" * (size - at) for size in range(50) for at in range(size + 1)}
    assert len(set(hashes(" ".join(words)))) == len(words)


@pytest.mark.parametrize("size", [1, 15, 16, 17, 32, 33])
def test_a_words_hash_does_not_depend_on_its_neighbours(size):
    word = "क" * size
    assert hashes(f"x {word}, y")[1] == hashes(f"{word} zzz")[0] == hashes(word)[0]
