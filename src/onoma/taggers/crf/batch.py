"""Documents as flat arrays, with no Python object for a token.

The tagger always reads its own tokens, so that a model trained on a corpus's tokens behaves the
same on raw text. A given token that holds several of ours is glued: no name starts inside it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from onoma.compiled import ZERO, inline, kernel
from onoma.document import Document
from onoma.taggers.base import Texts
from onoma.taggers.crf.lanes import WIDE, weighted_sum
from onoma.text.characters import TABLE, Array, code_points
from onoma.text.scanner import abbreviation_hashes, mix, scan_sentences, scan_tokens
from onoma.text.tokens import segment

# What a region of text is.
_FREE_TEXT, _FIRST_TOKEN, _LATER_TOKEN = range(3)

_FACTORS = np.random.default_rng(0).integers(2**64, size=(1, WIDE // 2), dtype=np.uint64)


class Batch(NamedTuple):
    points: Array  # (characters,) the texts, one after another
    starts: Array  # (documents + 1,) where each text starts in `points`
    tokens: Array  # (tokens, 2) start and end in `points`
    words: Array  # (tokens,) a hash of each token's text
    glued: Array  # (tokens,) whether it continues a given token
    bounds: Array  # (sentences + 1,) each sentence's first token


class Packed(NamedTuple):
    """Texts as Python hands them to a kernel."""

    points: Array
    starts: Array
    regions: Array  # (regions, 3) start, end and what it is
    abbreviations: Array


def scan(documents: Sequence[Document]) -> Batch:
    return Batch(*scanned(pack(documents), TABLE))


def pack(items: Texts) -> Packed:
    texts = [item if isinstance(item, str) else item.text for item in items]
    starts = np.zeros(len(texts) + 1, np.int64)
    np.fromiter(map(len, texts), np.int64, len(texts)).cumsum(out=starts[1:])
    regions = np.full((len(texts), 3), _FREE_TEXT)
    regions[:, 0], regions[:, 1] = starts[:-1], starts[1:]
    # A batch of plain strings equals its texts, which is quicker to see than that none has tokens.
    if texts != items and (given := _with_own_tokens(items)):
        regions = _with_given_regions(regions, given)
    return Packed(code_points("".join(texts)), starts, regions, abbreviation_hashes())


def _with_own_tokens(items: Texts) -> dict[int, Document]:
    return {
        i: item
        for i, item in enumerate(items)
        if not (isinstance(item, str) or (item.tokens is None and item.sentences is None))
    }


def _with_given_regions(whole: Array, given: dict[int, Document]) -> Array:
    sentences = [(i, sentence) for i in given for sentence in segment(given[i])]
    sizes = np.array([len(sentence) for _, sentence in sentences], np.int64)
    edges = (edge for _, sentence in sentences for token in sentence for edge in token)
    tokens = np.full((sizes.sum(), 3), _LATER_TOKEN)
    tokens[:, :2] = np.fromiter(edges, np.int64).reshape(-1, 2)
    tokens[:, :2] += np.repeat(whole[[i for i, _ in sentences], 0], sizes)[:, None]
    tokens[np.cumsum(sizes) - sizes, 2] = _FIRST_TOKEN
    regions = np.concatenate([np.delete(whole, list(given), axis=0), tokens])
    return regions[np.argsort(regions[:, 0], kind="stable")]


@kernel
def scanned(packed: Packed, table: Array) -> tuple[Array, ...]:
    """The fields of a `Batch`."""
    points, starts, regions, abbreviations = packed
    tokens = np.empty((len(points), 2), np.int32)
    opens, glued = np.zeros(len(points), np.bool_), np.zeros(len(points), np.bool_)
    count, opening = ZERO, True
    for region in range(len(regions)):
        start, end, what = regions[region, 0], regions[region, 1], regions[region, 2]
        first, count = count, scan_tokens(points, table, start, end, tokens, count)
        if what == _FREE_TEXT:
            scan_sentences(points, table, abbreviations, tokens, first, count, opens)
            continue
        opening = opening or what == _FIRST_TOKEN
        if count > first:  # A given token may be only white space.
            opens[first], opening = opening, False
            tokens[first, 0], tokens[count - 1, 1] = start, end
            for token in range(first + 1, count):
                glued[token] = True

    words, bounds = np.empty(count, np.uint64), np.empty(count + 1, np.int64)
    sentences = 0
    for token in range(count):
        words[token] = _hash_word(points, tokens[token, 0], tokens[token, 1])
        bounds[sentences] = token
        sentences += opens[token]
    bounds[sentences] = count
    return points, starts, tokens[:count], words, glued[:count], bounds[: sentences + 1]


@inline
def _hash_word(points: Array, start: int, end: int) -> np.uint64:
    """Most words take one turn of the loop, whatever their length, so its end is foreseen."""
    state = np.uint64(end - start)
    for at in range(start, end, WIDE // 2):
        state = mix(state, weighted_sum(points, at, end - at, _FACTORS))
    return state
