"""What the fast CRF believes, and why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from onoma.compiled import ZERO, kernel
from onoma.document import Document, Range, Span
from onoma.taggers.crf import lattice
from onoma.taggers.crf.batch import Batch, scan
from onoma.taggers.crf.dense import times
from onoma.taggers.crf.gate import stretch_from
from onoma.taggers.crf.index import rows_of
from onoma.taggers.crf.lanes import WIDE
from onoma.taggers.crf.network import Workspace, score_stretch
from onoma.taggers.crf.spellings import feature_names, matches, words_of
from onoma.taggers.crf.vectors import Pieces, pieces_of_model
from onoma.taggers.crf.weights import REACH, WINDOW, Model, Network, Weights
from onoma.text.characters import Array

if TYPE_CHECKING:
    from onoma.taggers.crf.tagger import CrfTagger, Ranking

RANKED = 30
"""How many of each label's strongest features a model remembers by name."""


def marginals(
    tagger: "CrfTagger", documents: Sequence[Document]
) -> list[tuple[list[Range], Array]]:
    batch = scan(documents)
    chances = tagger.run(_label_chances, batch)
    # A given token speaks through its first part.
    firsts = np.flatnonzero(~batch.glued)
    starts, ends = batch.tokens[firsts, 0], batch.tokens[np.append(firsts, len(chances))[1:] - 1, 1]
    cuts, chances = np.searchsorted(starts, batch.starts), chances[firsts]
    return [
        (
            list(zip((starts[a:b] - at).tolist(), (ends[a:b] - at).tolist(), strict=True)),
            chances[a:b],
        )
        for at, a, b in zip(batch.starts, cuts, cuts[1:], strict=False)
    ]


@kernel
def _label_chances(batch: Batch, table: Array, model: Model, room: Workspace) -> Array:
    """(tokens, labels + 1): each label's probability, summed over its four states."""
    chances = np.zeros((len(batch.tokens), model.labels + 1), np.float32)
    chances[:, model.labels] = 1
    scores, width = room.scores, room.scores.shape[1] // 4
    sentence = at = ZERO
    while at < len(batch.tokens):
        stop, following = stretch_from(batch.bounds, sentence, at)
        rows, first = score_stretch(batch, table, sentence, at, stop, model, room), ZERO
        for row in range(1, rows + 1):
            if row == rows or not room.joined[row]:
                lattice.sum_paths(scores, first, row, room.trellis)
                lattice.to_marginals(scores, first, row, room.trellis)
                first = row
        for row in range(rows):
            for label in range(model.labels + 1):
                chances[room.tokens[row], label] = scores[row, label::width].sum()
        sentence, at = following, stop
    return chances


def explain(tagger: "CrfTagger", document: Document, span: Span) -> list[tuple[str, float]]:
    """With the hidden units that this sentence turns on, the score is a plain sum of features."""
    if span.label not in tagger.labels:
        return []
    batch, network = scan([document]), tagger.weights.network
    inside = np.flatnonzero((batch.tokens[:, 0] < span.end) & (batch.tokens[:, 1] > span.start))
    if not len(inside):
        return []
    first, stop = int(inside[0]), int(inside[-1]) + 1
    low = batch.bounds[np.searchsorted(batch.bounds, first, side="right") - 1]
    high = batch.bounds[np.searchsorted(batch.bounds, stop)]
    parts = [
        dict(_parts(tagger, document.text[slice(*batch.tokens[token])]))
        if low <= token < high
        else {"edge of the sentence": network.edge[0]}
        for token in range(first - REACH, stop + REACH)
    ]
    vectors = np.array([sum(part.values(), np.zeros_like(network.edge[0])) for part in parts])

    pulls = _pulls(network, vectors, tagger.labels.index(span.label), len(tagger.labels))

    weights: dict[str, float] = defaultdict(float)
    for offset, (part, pull) in enumerate(zip(parts, pulls, strict=True), -REACH):
        side = (
            f"{-offset} before: "
            if offset < 0
            else f"{offset - len(inside) + 1} after: "
            if offset >= len(inside)
            else ""
        )
        for name, row in part.items():
            weights[side + name] += float(row @ pull)
    return sorted(weights.items(), key=lambda pair: -abs(pair[1]))


def _pulls(network: Network, vectors: Array, label: int, outside: int) -> Array:
    """How a name's score over outside changes with each of `vectors`: its words, and REACH more."""
    members, length = len(network.window), len(vectors) - 2 * REACH
    blocks = [lattice.FIRST, *[lattice.INNER] * (length - 2), lattice.LAST]
    by_member = vectors.reshape(len(vectors), members, -1)
    pulls = np.zeros_like(by_member)
    for member, (window, bias, output) in enumerate(zip(*network[:3], strict=True)):
        for t, block in enumerate(blocks if length > 1 else [lattice.ONLY]):
            active = by_member[t : t + WINDOW, member].ravel() @ window + bias > 0
            contrast = output[:, block * lattice.block_width(outside) + label] - output[:, outside]
            pulls[t : t + WINDOW, member] += (window @ (contrast * active)).reshape(WINDOW, -1)
    return pulls.reshape(vectors.shape) / members


def _parts(tagger: "CrfTagger", word: str) -> Iterator[tuple[str, Array]]:
    """The named rows that sum to a word's vector."""
    model, words = tagger.model, words_of([word])
    for key, name in zip(words.keys()[0], feature_names(word), strict=True):
        if len(rows := rows_of(model.feature_buckets, key)):
            yield name, model.cells[rows].sum(axis=0) * model.step
    if len(model.pieces.greedy):
        pooled = _pieces(tagger).pooled(words).reshape(-1, model.edge.shape[1])
        yield f"pretrained vector of {word}", pooled.sum(axis=0)


@lru_cache(maxsize=1)
def _pieces(tagger: "CrfTagger") -> Pieces:
    return pieces_of_model(tagger.weights)


def rank_features(
    weights: Weights, labels: Sequence[str], documents: Sequence[Document]
) -> "Ranking":
    """Each label's strongest features. Keys are hashes, so the training words supply the names."""
    network, table = weights.network, weights.features
    members, hidden, _ = network.output.shape
    as_only = network.output.reshape(members, hidden, 4, -1)[:, :, lattice.ONLY, : len(labels) + 1]
    contrast = as_only - as_only.mean(axis=2, keepdims=True)
    own_place = np.split(network.window, WINDOW, axis=1)[REACH]
    pull = np.vstack(np.einsum("mwh,mhl->mwl", own_place, contrast)) / members
    pull = np.pad(pull, ((0, 0), (0, -pull.shape[1] % WIDE)))
    effects = times(table.floats(), pull)

    words = words_of(sorted({w for d in documents for span in d.spans for w in span.text.split()}))
    keys, owners = words.keys()
    distinct, firsts = np.unique(keys, return_index=True)
    asking, entries = matches(distinct, table.keys)
    named, effects = firsts[asking], effects[table.rows[entries]]
    offsets, texts = np.searchsorted(owners, owners[named]), words.texts()
    return {
        label: [
            (
                feature_names(texts[owners[named[k]]])[named[k] - offsets[k]],
                round(float(effects[k, column]), 3),
            )
            for k in _highest(effects[:, column])
        ]
        for column, label in enumerate(labels)
    }


def _highest(values: Array) -> Array:
    """The places of the RANKED highest values, in order."""
    bar = np.partition(values, -RANKED)[-RANKED] if len(values) > RANKED else -np.inf
    high = np.flatnonzero(values >= bar)
    return np.asarray(high[np.argsort(-values[high], kind="stable")][:RANKED])
