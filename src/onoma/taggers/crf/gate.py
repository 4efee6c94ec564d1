"""The gate, which spares most tokens the network's work.

It is a plain sum over a token's window, of numbers that the word cache holds. It takes a stretch
of text at once, laid out as one line of cache entries with REACH edges between its sentences.
"""

from typing import NamedTuple

import numpy as np

from onoma.compiled import ZERO, inline
from onoma.taggers.crf.batch import Batch
from onoma.taggers.crf.lanes import lane, narrow, narrow_of, shifted
from onoma.taggers.crf.weights import REACH, WINDOW
from onoma.taggers.crf.words import EDGE
from onoma.text.characters import Array

STRETCH = 2048
"""Tokens are scored at most this many at a time, so memory stays bounded."""
SHUT = 3.0
"""A token is outside, unscored, when the gate's log odds for that are higher than this."""
BRIDGED = 6.0
"""The same between two tokens that pass: a common word may lie inside a name, as in आर.के. झा."""


class Line(NamedTuple):
    """Room for a stretch. The window at place p is `entries[p : p + WINDOW]`."""

    entries: Array
    tokens: Array  # for each of `entries` but the edges, its token
    passed: Array  # the places of the windows that passed the gate


def room_for_line() -> Line:
    size = STRETCH * (1 + REACH) + WINDOW
    return Line(np.zeros(size, np.int32), np.zeros(size, np.int32), np.zeros(size, np.int32))


@inline
def stretch_from(bounds: Array, sentence: int, at: int) -> tuple[int, int]:
    """Where the stretch from token `at` of this sentence stops, and the sentence that goes on.

    Only a sentence longer than STRETCH is cut, so no result depends on the sentences before it.
    """
    following = sentence
    while following + 1 < len(bounds) and bounds[following + 1] <= at + STRETCH:
        following += 1
    return (bounds[following] if following > sentence else at + STRETCH), following


@inline
def lay_out(batch: Batch, sentence: int, at: int, stop: int, found: Array, line: Line) -> int:
    """Put the tokens from `at` to `stop` on the line; return how many windows it has.

    `found` has the cache entries of the tokens from `at - REACH` on.
    """
    low = shift = at - REACH
    while at < stop:
        first, end = batch.bounds[sentence], batch.bounds[sentence + 1]
        for token in range(at - REACH, min(end, stop) + REACH):
            entry = found[token - low]
            line.entries[token - shift] = entry if first <= token < end else EDGE
            line.tokens[token - shift] = token
        at, sentence, shift = end, sentence + 1, shift - REACH
    return stop - shift - 2 * REACH


@inline
def pass_gate(gates: Array, bias: float, windows: int, line: Line) -> int:
    """Fill `line.passed`; return how many windows passed."""
    entries, passed = line.entries, line.passed
    sums = narrow_of(0)  # Lane k holds the sum so far for a window in which this word is the kth.
    for t in range(WINDOW - 1):
        sums = shifted(sums) + narrow(gates, entries[t], 0)
    count, one_passed, one_bridges = ZERO, False, False
    for t in range(windows):
        sums = shifted(sums) + narrow(gates, entries[t + WINDOW - 1], 0)
        odds = lane(sums, WINDOW - 1) + np.float32(bias)
        passes = odds <= np.float32(SHUT)
        passed[count] = t - 1
        count += one_bridges & passes
        passed[count] = t
        count += passes
        one_bridges, one_passed = one_passed & (odds <= np.float32(BRIDGED)) & (not passes), passes
    return count
