"""A word is split as its encoder would split it."""

import numpy as np
import pytest

from onoma.taggers.crf.pieces import piece_keys
from onoma.taggers.crf.spellings import words_of
from onoma.taggers.crf.vectors import Pieces
from onoma.text.characters import TABLE

PIECES = ["pat", "patn", "##na", "##a", "##ji"]


def shares(word, scores):
    """Each piece's share in the word's vector."""
    spelled = words_of([piece.removeprefix("##") for piece in PIECES])
    groups = np.array([piece.startswith("##") for piece in PIECES], np.uint8)
    keys = piece_keys(spelled.points, TABLE, spelled.ranges, groups)
    pieces = Pieces(keys, np.array(scores, np.float32), groups, np.eye(len(keys), dtype=np.float32))
    found = pieces.pooled(words_of([word])).reshape(2, -1).sum(axis=0)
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
