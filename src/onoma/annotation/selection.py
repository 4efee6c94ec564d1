"""Which sentences would teach a model most for the time that it takes to read them."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.document import Document
from onoma.experiments.sentences import words_of

COST_OF_A_SENTENCE = 3
"""In tokens: each new sentence takes a moment to begin, however short it is."""

COMMONNESS = 0.35
"""A word's doubt is weighted by this power of how often it will come again."""

ECHO = 0.4
"""What is left of a word's worth each time that a sentence with it is chosen."""

TYPICAL_SENTENCE, TYPICAL_PASSAGE = 2, 16
"""A sentence's worth is weighted by these powers of the share of plain words that are common.

The model is least sure of verse, lists and other dialects, which teach little about the rest.
One sentence is too short to show its kind, so the passage around it counts for more.
"""

_PASSAGE = 20  # sentences on each side
_COMMON = 3  # sentences that have the word
_RECURS = 0.2  # the chance that a word which is in no other sentence comes again
_USUAL_SHARE, _USUAL_WORDS = 0.8, 2  # what is assumed of a sentence too short to judge
_LEAST_DOUBT = 0.01


class Doubts(NamedTuple):
    words: dict[str, float]
    """How much the model has to learn of each word that it is unsure of, or takes for a name."""
    plain: float
    """How many of the words are not names."""
    common: float
    """How many of those are common."""


class Vocabulary:
    """In how many of the labelled sentences each word is, and in how many of them all."""

    def __init__(self, labelled: Sequence[Document], waiting: Sequence[Document]) -> None:
        self.labelled, self.counts = _counts(labelled), _counts([*labelled, *waiting])


def _counts(documents: Sequence[Document]) -> Counter[str]:
    return Counter(word for document in documents for word in set(words_of(document)))


def doubts(document: Document, probabilities: NDArray[Any], vocabulary: Vocabulary) -> Doubts:
    """`probabilities` has a row for each token, and outside is its last column.

    A doubt is the squared chance that the best label is wrong. A name adds to it while it is
    seldom labelled, since the model may only have guessed it from this context.
    """
    words, plain = words_of(document), probabilities[:, -1]
    taught = np.array([vocabulary.labelled[word] for word in words])
    unsure = (1 - probabilities.max(axis=1)) ** 2 + (1 - plain) / (1 + taught)
    found: dict[str, float] = {}
    for at in np.flatnonzero(unsure > _LEAST_DOUBT).tolist():
        found[words[at]] = max(found.get(words[at], 0), float(unsure[at]))
    common = plain[[vocabulary.counts[word] >= _COMMON for word in words]].sum()
    return Doubts(found, float(plain.sum()), float(common))


def _typicality(lessons: Sequence[Doubts]) -> NDArray[Any]:
    def share(reach: int) -> NDArray[Any]:
        plain, common = (
            np.convolve(counts, np.ones(2 * reach + 1))[reach : reach + len(lessons)]
            for counts in ([d.plain for d in lessons], [d.common for d in lessons])
        )
        return np.asarray((common + _USUAL_SHARE * _USUAL_WORDS) / (plain + _USUAL_WORDS))

    return np.asarray(share(0) ** TYPICAL_SENTENCE * share(_PASSAGE) ** TYPICAL_PASSAGE)


def rank(
    documents: Sequence[Document], unsure: Iterable[Doubts], vocabulary: Vocabulary, top: int
) -> list[int]:
    """The indices of the best `top` sentences, best first, such that they teach different words.

    `documents` are in the order of their corpus.
    """
    worth = {w: (count - 1 + _RECURS) ** COMMONNESS for w, count in vocabulary.counts.items()}
    lessons = list(unsure)
    typicality = _typicality(lessons).tolist() if lessons else []

    def gain(index: int) -> float:
        cost = len(documents[index].tokens or ()) + COST_OF_A_SENTENCE
        taught = sum(worth[word] * doubt for word, doubt in lessons[index].words.items())
        return float(typicality[index] * taught / cost)

    # Gains only fall, so a stale one is an upper bound, and few need working out again.
    heap = [(-gain(index), index) for index in range(len(documents))]
    heapq.heapify(heap)
    chosen: list[int] = []
    while heap and len(chosen) < top:
        _, index = heapq.heappop(heap)
        if heap and (entry := (-gain(index), index)) > heap[0]:
            heapq.heappush(heap, entry)
            continue
        chosen.append(index)
        for word in lessons[index].words:
            worth[word] *= ECHO
    return chosen
