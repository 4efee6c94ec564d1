"""A transformer's input embeddings, reduced, as knowledge about words that training never saw.

Only training reads them. It folds them into the model's own rows, so tagging needs no download.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson

from onoma.errors import OnomaError, require
from onoma.files import PathLike
from onoma.taggers.crf.dense import times
from onoma.taggers.crf.lanes import WIDE
from onoma.taggers.crf.pieces import piece_keys, pool_words, room_for_splits, vocabularies_of
from onoma.taggers.crf.spellings import Words, words_of
from onoma.taggers.crf.weights import Weights
from onoma.text.characters import TABLE, Array
from onoma.text.scripts import script_of

SIZE = 256
"""The principal components that are kept."""

_SAMPLE = 20_000  # pieces that the components are found from
_OPENS_A_WORD = "▁"


class Pieces(NamedTuple):
    keys: Array
    scores: Array
    groups: Array
    vectors: Array  # (pieces, size)

    @property
    def group_count(self) -> int:
        return int(self.groups.max()) // 2 * 2 + 2 if len(self.groups) else 0

    def pooled(self, words: Words) -> Array:
        """Each word's vector: the pooled vectors of every group, side by side."""
        out = np.zeros((len(words.ranges), self.group_count, self.vectors.shape[1]), np.float32)
        if out.size:
            known = vocabularies_of(self.keys, np.arange(len(self.keys)), self.scores, self.groups)
            room = room_for_splits(1)
            pool_words(words.points, TABLE, words.ranges, known, room, *self[2:], out)
        return out.reshape(len(out), out.shape[1] * out.shape[2])


NO_PIECES = Pieces(
    np.zeros(0, np.uint64),
    np.zeros(0, np.float32),
    np.zeros(0, np.uint8),
    np.zeros((0, 0), np.float32),
)


def pieces_of_model(weights: Weights) -> Pieces:
    table = weights.pieces
    rows = table.rows
    return Pieces(
        table.keys, weights.piece_scores[rows], weights.piece_groups[rows], table.floats()[rows]
    )


def pieces_of_encoders(names: Sequence[PathLike], scripts: Sequence[str]) -> Pieces:
    """The encoders' pieces that are written in these scripts."""
    parts = []
    for number, name in enumerate(names):
        vocabulary, embeddings = _read(str(name))
        kept = [
            row
            for row, (piece, _) in enumerate(vocabulary[: len(embeddings)])
            if piece.strip(_OPENS_A_WORD) and all(script_of(c) in (None, *scripts) for c in piece)
        ]
        kept.sort(key=lambda row: -vocabulary[row][1])  # Of two alike, the likelier is found.
        texts = [vocabulary[row][0] for row in kept]
        groups = np.array([2 * number + (text[0] != _OPENS_A_WORD) for text in texts], np.uint8)
        spelled = words_of([text.lstrip(_OPENS_A_WORD) for text in texts])
        keys = piece_keys(spelled.points, TABLE, spelled.ranges, groups)
        scores = np.array([vocabulary[row][1] for row in kept], np.float32)
        parts.append(Pieces(keys, scores, groups, _reduced(embeddings[kept].astype(np.float32))))
    return Pieces(*map(np.concatenate, zip(*parts, strict=True)))


def _reduced(embeddings: Array) -> Array:
    """Principal components, made equally strong, and each piece made equally long."""
    embeddings = np.pad(
        embeddings - embeddings.mean(axis=0), ((0, 0), (0, -embeddings.shape[1] % WIDE))
    )
    sample = embeddings[:: len(embeddings) // _SAMPLE + 1]
    gram = sum(
        times(part.T, part) for part in np.array_split(sample.copy(), len(sample) // 256 + 1)
    )
    spreads, axes = np.linalg.eigh(np.asarray(gram, np.float64))
    # Rounding hides the last bits, in which LAPACK's answer depends on its threads.
    axes = (axes * np.sign(axes.sum(axis=0)) / np.sqrt(spreads / spreads[-1] + 1e-4)).round(4)
    top = np.zeros((len(axes), SIZE), np.float32)
    top[:, : len(axes)] = axes[:, ::-1][:, :SIZE]
    reduced = times(embeddings, top)
    lengths = np.sqrt((reduced**2).mean(axis=1, keepdims=True))
    return np.asarray(reduced / (lengths + np.float32(1e-9)))


def _read(name: str) -> tuple[list[tuple[str, float]], Array]:
    """An encoder's pieces with their scores, and its embeddings."""
    safetensors = require("safetensors", "vectors")
    tokenizer, weights = (_file(name, file) for file in ("tokenizer.json", "model.safetensors"))
    try:
        vocabulary = _vocabulary(orjson.loads(tokenizer.read_bytes())["model"])
        with safetensors.safe_open(weights, "np") as tensors:
            [key] = [key for key in tensors.keys() if key.endswith("word_embeddings.weight")]  # noqa: SIM118
            return vocabulary, tensors.get_tensor(key)
    except (ValueError, KeyError, TypeError, safetensors.SafetensorError) as error:
        raise OnomaError(
            f"its embeddings cannot be read ({error}). --vectors takes an encoder with a Unigram "
            "or WordPiece tokeniser, such as FacebookAI/xlm-roberta-base",
            name,
        ) from None


def _vocabulary(model: dict[str, Any]) -> list[tuple[str, float]]:
    vocabulary = model["vocab"]
    if isinstance(vocabulary, list):
        return [(str(piece), float(score)) for piece, score in vocabulary]
    if not (continues := model.get("continuing_subword_prefix")):
        raise ValueError("the tokeniser is of another kind")
    return [
        (p.removeprefix(continues) if p.startswith(continues) else _OPENS_A_WORD + p, 0.0)
        for p in sorted(vocabulary, key=vocabulary.get)
    ]


def _file(name: str, file: str) -> Path:
    if Path(name, file).is_file():
        return Path(name, file)
    if Path(name).exists():
        raise OnomaError(f"--vectors needs an encoder's folder with {file} in it", name)
    try:
        return Path(require("huggingface_hub", "vectors").hf_hub_download(name, file))
    except (OSError, ValueError) as error:
        raise OnomaError(
            f"is not a folder, and {file} could not be fetched from Hugging Face "
            f"({type(error).__name__}). Check the name and the connection",
            name,
        ) from None
