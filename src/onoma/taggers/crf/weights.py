"""The numbers of a trained model, in the form that the tagging kernels read."""

from typing import NamedTuple

import numpy as np

from onoma.modelfile import Arrays, checked
from onoma.taggers.crf import lattice
from onoma.taggers.crf.dense import aligned, aligned_zeros, in_pairs
from onoma.taggers.crf.features import STEM, kinds_of
from onoma.taggers.crf.index import MAX_ROWS, build_index
from onoma.taggers.crf.lanes import BROAD, WIDE
from onoma.taggers.crf.pieces import Vocabularies, vocabularies_of
from onoma.text.characters import Array

REACH = 2
"""A token is scored from this many words on each side."""
WINDOW = 2 * REACH + 1

MAX_WIDTH, MAX_MEMBERS = 256, 16

TEMPER = 0.4
"""Training's margins inflate scores. Scaling them back moves no span and makes confidence fair."""

UNIT, MOST_STEPS = 256, 2**15 - 1
"""Tagging holds vectors and hidden units as 16-bit integers, in steps of 1 / UNIT."""
_LARGEST_WEIGHT = 2047  # as an integer, so that a layer's sums have room in 32 bits


class Network(NamedTuple):
    """The layers above the words, for M members whose scores are averaged.

    In each, W is the width of a word's vector, H that of the hidden layer, and S the states.
    """

    window: Array  # (M, WINDOW * W, H)
    hidden_bias: Array  # (M, H)
    output: Array  # (M, H, S)
    output_bias: Array  # (M, S)
    edge: Array  # (1, M * W) the "word" beyond each end of a sentence
    gate: Array  # (WINDOW, M * W) straight from a window to the log odds of outside
    gate_bias: Array  # (1,)


class Table(NamedTuple):
    """Rows that sum to a word's vector, a byte a cell, and the keys that lead to them."""

    keys: Array  # (entries,)
    rows: Array  # (entries,)
    cells: Array  # (rows, M * W)
    scales: Array  # (rows,) what a row's cells are multiplied by

    def floats(self) -> Array:
        return self.cells * self.scales[:, None]

    def keeping(self, wanted: Array) -> "Table":
        """Only the rows for which `wanted` is true."""
        entries, renumbered = wanted[self.rows], np.cumsum(wanted, dtype=np.int32) - 1
        rows = renumbered[self.rows[entries]]
        return Table(self.keys[entries], rows, self.cells[wanted], self.scales[wanted])


def table_of(keys: Array, rows: Array, values: Array) -> Table:
    scales = np.abs(values).max(axis=1, initial=1e-20).astype(np.float32) / np.float32(127)
    return Table(
        keys, rows.astype(np.int32), np.rint(values / scales[:, None]).astype(np.int8), scales
    )


class Weights(NamedTuple):
    network: Network
    features: Table
    pieces: Table
    piece_scores: Array  # (rows of pieces,) each piece's log probability, or zero
    piece_groups: Array  # (rows of pieces,) see `pieces`

    def to_arrays(self) -> Arrays:
        parts: dict[str, Network | Table] = {
            "network": self.network,
            "features": self.features,
            "pieces": self.pieces,
        }
        named = {
            f"{p}.{name}": a for p, part in parts.items() for name, a in part._asdict().items()
        }
        return {**named, "piece_scores": self.piece_scores, "piece_groups": self.piece_groups}


def weights_from(arrays: Arrays, labels: int) -> Weights:
    """Check everything that a kernel will take on trust."""
    members, hidden = checked(arrays, "network.hidden_bias", np.float32, None, None).shape
    width = checked(arrays, "network.window", np.float32, members, None, hidden).shape[1] // WINDOW
    sizes = ((width, WIDE), (hidden, BROAD))
    sound = all(0 < size <= MAX_WIDTH and size % step == 0 for size, step in sizes)
    if not (sound and 0 < members <= MAX_MEMBERS):
        raise ValueError("a layer has an impossible size")
    states = 4 * lattice.block_width(labels)
    network = Network(
        checked(arrays, "network.window", np.float32, members, WINDOW * width, hidden),
        arrays["network.hidden_bias"],
        checked(arrays, "network.output", np.float32, members, hidden, states),
        checked(arrays, "network.output_bias", np.float32, members, states),
        checked(arrays, "network.edge", np.float32, 1, members * width),
        checked(arrays, "network.gate", np.float32, WINDOW, members * width),
        checked(arrays, "network.gate_bias", np.float32, 1),
    )
    features, pieces = (_table_from(arrays, n, members * width) for n in ("features", "pieces"))
    scores = checked(arrays, "piece_scores", np.float32, len(pieces.cells))
    groups = checked(arrays, "piece_groups", np.uint8, len(pieces.cells))
    return Weights(network, features, pieces, scores, groups)


def with_open_gate(arrays: Arrays) -> Arrays:
    """The first design had no gate. One of zeros lets every token through."""
    gate = np.zeros((WINDOW, arrays["network.edge"].size), np.float32)
    return {**arrays, "network.gate": gate, "network.gate_bias": np.zeros(1, np.float32)}


def _table_from(arrays: Arrays, name: str, width: int) -> Table:
    keys = checked(arrays, f"{name}.keys", np.uint64, None)
    rows = checked(arrays, f"{name}.rows", np.int32, len(keys))
    cells = checked(arrays, f"{name}.cells", np.int8, None, width)
    if len(cells) > MAX_ROWS // 2 or not ((rows >= 0) & (rows < len(cells))).all():
        raise ValueError(f"{name}.rows points outside its table")
    return Table(keys, rows, cells, checked(arrays, f"{name}.scales", np.float32, len(cells)))


class Layer(NamedTuple):
    """For each member, a matrix of integers, what turns its sums into values, and their bias."""

    cells: Array  # (M, inputs / 2, 2 * outputs), as `in_pairs` gives them
    scale: float
    bias: Array  # (M, outputs)


def _layer(matrices: Array, bias: Array) -> Layer:
    """It takes integers in steps of 1 / UNIT."""
    step = float(np.abs(matrices).max(initial=1e-20)) / _LARGEST_WEIGHT
    cells = np.stack([in_pairs(matrix) for matrix in np.rint(matrices / step).astype(np.int16)])
    return Layer(aligned(cells), step / UNIT, bias)


class Model(NamedTuple):
    """`Weights`, indexed and laid out for tagging."""

    labels: int
    pieces: Vocabularies
    feature_buckets: Array
    has_lists: bool  # Without any, no stem needs looking up.
    cells: Array  # the rows of the pieces, and then those of the features
    step: float  # what those cells, which have 16 bits, are multiplied by
    edge: Array
    gate: Array
    gate_bias: float
    window: Layer
    output: Layer  # one for all the members, which gives their mean; spare columns are banned


def _on_one_scale(*tables: Table) -> tuple[Array, float]:
    """A scale for each row would cost a second trip to memory."""
    scales = np.concatenate([table.scales for table in tables])
    step = float(np.abs(scales).max(initial=1e-20)) / (MOST_STEPS // 128)
    cells = np.concatenate([table.cells for table in tables])
    widened = aligned_zeros(cells.shape, np.int16)
    np.multiply(cells, scales[:, None] / np.float32(step), out=widened, casting="unsafe")
    return widened, step


def model_of(weights: Weights, labels: int) -> Model:
    network, features, pieces, piece_scores, piece_groups = weights
    return Model(
        labels,
        vocabularies_of(pieces.keys, pieces.rows, piece_scores, piece_groups),
        build_index(features.keys, features.rows + len(pieces.cells)),
        bool((kinds_of(features.keys) == STEM).any()),
        *_on_one_scale(pieces, features),
        network.edge,
        network.gate,
        float(network.gate_bias[0]),
        _layer(network.window * UNIT, network.hidden_bias * UNIT),
        _layer(
            np.concatenate(network.output)[None] * (TEMPER / len(network.output)),
            network.output_bias.mean(axis=0) * TEMPER + lattice.bans(labels),
        ),
    )
