"""Which rows of weights a corpus needs, and which of them each of its words has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from onoma.document import Document
from onoma.taggers.crf import features
from onoma.taggers.crf.batch import scan
from onoma.taggers.crf.spellings import Words, matches
from onoma.taggers.crf.weights import Table
from onoma.text.characters import TABLE, Array


class Inputs(NamedTuple):
    """The last word is the padding between sentences, and the last row is its only feature."""

    keys: Array  # (entries,) the index: each key leads to a row
    rows: Array
    row_count: int
    offsets: Array  # (words + 2,) where each word's features begin
    features: Array  # rows
    whole: Array  # for each of `features`, whether it names the whole word
    counts: Array  # (words + 1,) how often each word occurs


def inputs(
    words: Words, counts: Array, lists: Mapping[str, Sequence[str]], base: Table | None, few: int
) -> Inputs:
    """The rows of `base` come first, then a row for each new feature, then the lists' rows.

    A feature of at most `few` words gives them away, so it is hidden as a whole word's are.
    """
    asked, owners = words.keys()
    own = np.sort(asked[features.kinds_of(asked) != features.STEM])
    own = own[np.append(True, own[1:] != own[:-1])]  # as np.unique, which is far slower
    old_keys, old_rows, used = (own[:0], np.zeros(0, np.int32), 0)
    if base is not None:
        old_keys, old_rows, used = base.keys, base.rows, len(base.cells)
        own = np.setdiff1d(own, old_keys[~_shared(old_rows)])
    list_keys, list_rows, list_count = _listed(lists)
    keys = np.concatenate([old_keys, own, list_keys])
    rows = np.concatenate([old_rows, used + np.arange(len(own)), used + len(own) + list_rows])
    padding = used + len(own) + list_count

    asking, entries = matches(asked, keys)
    # A list still knows a word that training has not seen, so its rows do not count as whole.
    whole = features.kinds_of(keys) < features.PREFIX
    whole |= np.bincount(entries, minlength=len(keys)) <= few
    whole &= ~_shared(rows)
    sizes = np.bincount(owners[asking], minlength=len(words.ranges))
    return Inputs(
        keys,
        rows,
        padding + 1,
        np.cumsum(np.concatenate([[0], sizes, [1]])),
        np.append(rows[entries], padding).astype(np.int32),
        np.append(whole[entries], False),
        np.append(counts, 1),
    )


def _shared(rows: Array) -> Array:
    return np.asarray(np.bincount(rows)[rows] > 1)


def _listed(lists: Mapping[str, Sequence[str]]) -> tuple[Array, Array, int]:
    """Keys for the words of listed names. They share a row for each list and place in a name.

    Words match by outline, so variant spellings are found. A name's last word also matches with
    an ending attached, through rows of its own.
    """
    entries = [np.zeros((0, 2), np.uint64)]
    places = 6  # only, first, inner and last word; then only and last word with an ending
    for number, names in enumerate(lists.values()):
        batch = scan([Document(name) for name in names])
        keys = features.list_keys(batch.points, TABLE, batch.tokens)
        owners = np.searchsorted(batch.starts, batch.tokens[:, 0], side="right")
        first, last = np.diff(owners, prepend=-1) > 0, np.diff(owners, append=len(names) + 1) > 0
        whole = np.select([first & last, first, last], [0, 1, 3], 2)
        for key, place in ((keys[:, 0], whole), (keys[last, 1], np.where(first, 4, 5)[last])):
            entries.append(np.stack([key, (places * number + place).astype(np.uint64)], axis=1))
    distinct = np.unique(np.concatenate(entries), axis=0)
    return distinct[:, 0], distinct[:, 1].astype(np.int64), places * len(lists)
