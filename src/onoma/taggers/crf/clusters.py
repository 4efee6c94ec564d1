"""Clusters of the words that keep the same company in unlabelled text.

Training takes each cluster as one more list, so a word with no label can borrow from its fellows
that have one. The clusters come from spherical k-means over positive pointwise mutual information.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from onoma.compiled import kernel
from onoma.document import Document
from onoma.taggers.crf.batch import scan
from onoma.taggers.crf.features import list_keys
from onoma.taggers.crf.spellings import Words
from onoma.text.characters import TABLE, Array

SIZES = (64, 256)
"""The words are parted into this many clusters, once for each size."""
LEAST_COUNT, MOST_WORDS = 2, 50_000
NEIGHBOURS = 2000
"""Only this many of the commonest words count as company."""

_SIDES = {-2: 0.5, -1: 1.0, 1: 1.0, 2: 0.5}  # how much a neighbour at each distance counts
_SMOOTHING = 0.75  # Without it, the rarest neighbours would seem to say the most.
_ROUNDS = 10


class Company(NamedTuple):
    """A sparse matrix, in order of words. A context is a neighbour at one distance."""

    words: Array
    contexts: Array
    weights: Array


def clusters(documents: Sequence[Document], seed: int) -> dict[str, list[str]]:
    """Each cluster's words, under a title. Variant spellings count as one word."""
    ranks, spellings = _ranked(documents)
    company, chance = _company(ranks, len(spellings)), np.random.default_rng(seed)
    lists: dict[str, list[str]] = {}
    for size in SIZES:
        homes = _parted(company, chance.integers(size, size=len(spellings)), size)
        for word in np.unique(company.words):
            lists.setdefault(f"cluster {homes[word]} of {size}", []).append(spellings[word])
    return lists


def _ranked(documents: Sequence[Document]) -> tuple[Array, list[str]]:
    """Each token's word, numbered from the commonest, and spellings for those to be clustered.

    A -1 stands at each edge of a sentence.
    """
    batch = scan(documents)
    outlines = list_keys(batch.points, TABLE, batch.tokens)[:, 0]
    _, firsts, words, counts = np.unique(
        outlines, return_index=True, return_inverse=True, return_counts=True
    )
    order = np.argsort(-counts, kind="stable")
    kept = order[counts[order] >= LEAST_COUNT][:MOST_WORDS]
    spellings = Words(batch.points, batch.tokens[firsts[kept]]).texts()
    return np.insert(np.argsort(order)[words], batch.bounds, -1), spellings


def _company(ranks: Array, words: int) -> Company:
    span, cells = NEIGHBOURS + 1, []  # The edge of a sentence is company too.
    for side, distance in enumerate(_SIDES):
        beside = np.roll(ranks, -distance)
        counted = (ranks >= 0) & (ranks < words) & (beside < NEIGHBOURS)
        cells.append((ranks[counted] * len(_SIDES) + side) * span + beside[counted] + 1)
    distinct, counts = np.unique(np.concatenate(cells), return_counts=True)
    word, context = np.divmod(distinct, len(_SIDES) * span)
    met = counts * np.array([*_SIDES.values()])[context // span]
    usual = np.bincount(context, met) ** _SMOOTHING
    information = np.log(met * usual.sum() / (np.bincount(word, met)[word] * usual[context]))
    word, context, information = (part[information > 0] for part in (word, context, information))
    lengths = np.sqrt(np.bincount(word, information**2))
    return Company(word, context, information / lengths[word])


def _parted(company: Company, homes: Array, size: int) -> Array:
    """Each word's cluster, starting from `homes`."""
    contexts = len(_SIDES) * (NEIGHBOURS + 1)
    for _ in range(_ROUNDS):
        cells = company.contexts * size + homes[company.words]
        sums = np.bincount(cells, company.weights, contexts * size).reshape(contexts, size)
        centres = sums / np.maximum(np.sqrt((sums**2).sum(axis=0)), 1e-9)
        homes = _likeness(company, centres.astype(np.float32), len(homes)).argmax(axis=1)
    return homes


@kernel
def _likeness(company: Company, centres: Array, words: int) -> Array:
    """(words, clusters): the cosine of each word with each centre."""
    likeness = np.zeros((words, centres.shape[1]), np.float32)
    for cell in range(len(company.words)):
        row, centre = likeness[company.words[cell]], centres[company.contexts[cell]]
        for cluster in range(len(row)):
            row[cluster] += np.float32(company.weights[cell]) * centre[cluster]
    return likeness
