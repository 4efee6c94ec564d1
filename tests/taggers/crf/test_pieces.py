"""A word is split as its encoder would split it."""

import random

import numba
import numpy as np
import pytest

from onoma.taggers.crf import pieces
from onoma.taggers.crf.features import MAX_LETTERS, spell
from onoma.taggers.crf.spellings import words_of
from onoma.taggers.crf.vectors import Pieces
from onoma.text.characters import TABLE

PIECES = ["pat", "patn", "##na", "##a", "##ji"]


def keys_and_groups(vocabulary):
    spelled = words_of([piece.removeprefix("##") for piece in vocabulary])
    groups = np.array([piece.startswith("##") for piece in vocabulary], np.uint8)
    return pieces.piece_keys(spelled.points, TABLE, spelled.ranges, groups), groups


def shares(word, scores):
    """Each piece's share in the word's vector."""
    keys, groups = keys_and_groups(PIECES)
    known = Pieces(keys, np.array(scores, np.float32), groups, np.eye(len(keys), dtype=np.float32))
    found = known.pooled(words_of([word])).reshape(2, -1).sum(axis=0)
    return {piece: share for piece, share in zip(PIECES, found.tolist(), strict=True) if share}


@pytest.mark.parametrize(
    ("word", "wanted"),
    [
        ("patnaji", {"patn": 1, "##a": 0.5, "##ji": 0.5}),
        ("pat", {"pat": 1}),
        ("patxji", {"pat": 1, "##ji": 1}),
        ("xyz", {}),
    ],
)
def test_without_scores_the_longest_piece_comes_first(word, wanted):
    assert shares(word, [0] * len(PIECES)) == wanted


def test_with_scores_the_likeliest_pieces_win():
    assert shares("patnaji", [-2, -9, -2, -2, -2]) == {"pat": 1, "##na": 0.5, "##ji": 0.5}


def longest_first(word, vocabulary):
    start = 0
    while start < len(word):
        parts = ("##" * (start > 0) + word[start:end] for end in range(len(word), start, -1))
        piece = next((part for part in parts if part in vocabulary), None)
        if piece:
            yield piece
        start += len(piece.removeprefix("##")) if piece else 1


@pytest.mark.parametrize("filter_errs", [False, True])
def test_words_that_take_turns_are_each_split_as_if_alone(filter_errs):
    chance = random.Random(0)

    def letters(most):
        return "".join(chance.choices("abcd", k=chance.randint(1, most)))

    vocabulary = sorted({chance.choice(["", "##"]) + letters(5) for _ in range(150)} - {"##d", "a"})
    keys, groups = keys_and_groups(vocabulary)
    known = pieces.vocabularies_of(keys, np.arange(len(keys)), np.zeros(len(keys), "f4"), groups)
    if filter_errs:
        known.filter.fill(2**64 - 1)

    words = [letters(MAX_LETTERS) for _ in range(40)]
    spelled, forms = words_of(words), np.zeros((len(words), 4, MAX_LETTERS), np.int32)
    for (start, end), own in zip(spelled.ranges.tolist(), forms, strict=True):
        spell(spelled.points, TABLE, start, end, own)
    room, lengths = pieces.room_for_splits(len(words)), np.array([len(word) for word in words])
    numba.njit(lambda *given: pieces.split(*given))(forms, lengths, 0, known, room)
    for word, found, count in zip(words, room.pieces, room.counts, strict=True):
        assert [vocabulary[row] for row in found[:count]] == [*longest_first(word, vocabulary)]
