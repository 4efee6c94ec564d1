"""Training from start to end: epochs, averaging, and the weights that result."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from onoma import progress
from onoma.document import Document
from onoma.files import PathLike
from onoma.taggers.card import Card
from onoma.taggers.crf import lattice
from onoma.taggers.crf.batch import Batch, scan
from onoma.taggers.crf.dense import times
from onoma.taggers.crf.examples import Examples, examples
from onoma.taggers.crf.inputs import Inputs, inputs
from onoma.taggers.crf.learner import Learner, Member
from onoma.taggers.crf.settings import Settings
from onoma.taggers.crf.spellings import Words
from onoma.taggers.crf.steps import PADDING, lay_out
from onoma.taggers.crf.student import Student
from onoma.taggers.crf.vectors import NO_PIECES, Pieces, pieces_of_encoders, pieces_of_model
from onoma.taggers.crf.weights import REACH, Network, Weights, table_of
from onoma.text.characters import KIND, TABLE, UPPER, Array

EPOCHS, MOST_EPOCHS = 10, 60
LEAST_STEPS = 1000
"""A small corpus gets more epochs, to reach about this many steps."""
SMALL = 100_000
"""With fewer tokens, pretrained vectors do better if spellings and layers are held back."""
TINY = 15_000
"""With fewer tokens, even those vectors do not make up for the names that training lacks."""

_FEW_BESIDE_LISTS, _FEW_BESIDE_CAPITALS = 3, 30  # words
_LAST_PACE = 0.1  # The learning rates fall in a line to this share of their first value.
_LEAST_ROW = 0.08  # Rows with no cell this large change nothing that matters, and are left out.


@dataclass(frozen=True)
class Plan:
    """Everything that training uses besides the documents."""

    card: Card
    seed: int
    epochs: int | None = None
    members: int = 1
    merged: bool = False
    """Whether the members teach one network, and do not tag together."""
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    encoders: Sequence[PathLike] = ()
    base: tuple[Weights, Sequence[str]] | None = None
    """A model to start from, and its labels."""
    settings: Settings = field(default_factory=Settings)


class Lesson(NamedTuple):
    """The training data, ready for any number of members. Index -1 of each array is padding."""

    examples: Examples
    inputs: Inputs
    pieces: Pieces
    vectors: Array  # (words + 1, pooled size)
    words: Array  # (tokens + 1,)
    states: Array  # (tokens + 1,)


def fit(documents: Sequence[Document], plan: Plan, drafts: bool) -> Iterator[Weights]:
    """Yield the final weights, and before them with `drafts` those of a few late epochs."""
    lesson = _lesson(documents, plan)
    if plan.encoders and len(lesson.words) < SMALL:
        plan = replace(plan, settings=replace(plan.settings, layer_decay=0.5, row_rate=0.3))
    wanted = round(LEAST_STEPS * plan.settings.step_tokens / len(lesson.words))
    epochs = plan.epochs or min(max(EPOCHS, wanted), MOST_EPOCHS)
    with progress.bar("Training", epochs * (plan.members + plan.merged)) as advance:
        learn = partial(_learn, lesson, epochs, advance)
        runs = [learn(learner) for learner in _learners(lesson, plan, learn)]
        for epoch, late in enumerate(zip(*runs, strict=True), epochs // 2 + 1):
            if epoch == epochs or (drafts and (epochs - epoch) % max(epochs // 5, 1) == 0):
                yield _joined(late, lesson)


def _lesson(documents: Sequence[Document], plan: Plan) -> Lesson:
    batch = scan(documents)
    taught = examples(documents, batch, plan.card.labels)
    _, firsts, word_of = np.unique(batch.words, return_index=True, return_inverse=True)
    words = Words(batch.points, batch.tokens[firsts])
    pieces = NO_PIECES
    if plan.base:
        pieces = pieces_of_model(plan.base[0])
    elif plan.encoders:
        pieces = pieces_of_encoders(plan.encoders, plan.card.scripts)
    base = plan.base[0].features if plan.base else None
    return Lesson(
        taught,
        inputs(words, np.bincount(word_of), plan.lists, base, _few_words(batch, taught, plan)),
        pieces,
        np.pad(pieces.pooled(words), ((0, 1), (0, 0))),
        np.append(word_of, len(firsts)),
        np.append(taught.states, np.int32(PADDING)),
    )


def _few_words(batch: Batch, taught: Examples, plan: Plan) -> int:
    """When dropout makes a word look unseen, it also hides spellings that so few words have.

    They would give the word away, and leave nothing for lists to teach, or for capital letters in
    a small corpus. With neither, spelling is the best evidence, and hiding it costs accuracy.
    """
    initials = TABLE[batch.points[batch.tokens[taught.names[:, 0], 0]], KIND]
    capitalised = 2 * np.count_nonzero(initials == UPPER) > len(initials)
    if capitalised and not plan.base and len(batch.tokens) < (TINY if plan.encoders else SMALL):
        return _FEW_BESIDE_CAPITALS
    return _FEW_BESIDE_LISTS if plan.lists else 0


def _learners(
    lesson: Lesson, plan: Plan, learn: Callable[[Learner], Iterator[Member]]
) -> list[Learner | Student]:
    """The networks that will tag: the members, or a student of theirs once they have learned."""
    given = lesson.inputs, lesson.vectors, len(plan.card.labels), plan.settings

    def member(number: int) -> Learner:
        learner = Learner(*given, np.random.default_rng([plan.seed, number]))
        if plan.base:
            _inherit(learner, number, *plan.base, plan.card.labels)
        return learner

    if not plan.merged:
        return [member(number) for number in range(plan.members)]
    teachers = [deque(learn(member(number)), 1).pop() for number in range(plan.members)]
    return [Student(teachers, *given, np.random.default_rng([plan.seed, plan.members]))]


def _learn(
    lesson: Lesson, epochs: int, advance: Callable[[float], None], learner: Learner | Student
) -> Iterator[Member]:
    """Train one network. After each epoch of the second half, yield its average over them."""
    settings, chance = learner.settings, learner.chance
    for epoch in range(epochs):
        run, placed = _shuffled(lesson.examples, settings.swaps, chance)
        words, states = lesson.words[run], lesson.states[run]
        marks = np.searchsorted(placed[:, 0], np.arange(0, len(run), settings.step_tokens))
        steps = list(pairwise(sorted({*marks.tolist(), len(placed)})))
        for step, (first, stop) in enumerate(steps):
            start, end = placed[first, 0], placed[stop - 1, 1]
            pace = 1 - (1 - _LAST_PACE) * (epoch + step / len(steps)) / epochs
            learner.step(words[start - REACH : end + REACH], states[start:end], pace)
            advance(1 / len(steps))
        if (count := epoch + 1 - epochs // 2) > 0:
            yield learner.average(count)


def _inherit(
    learner: Learner, number: int, base: Weights, known: Sequence[str], labels: Sequence[str]
) -> None:
    """Start where another model ended. Only labels that it lacks start afresh."""
    layers, network, width = learner.top.layers, base.network, learner.settings.width
    member = number % len(network.window)  # Those to be merged may outnumber the base's.
    own, kept = slice(member * width, (member + 1) * width), 1 - learner.settings.feature_dropout
    learner.table[: len(base.features.cells)] = base.features.floats()[:, own] / kept
    learner.table[-1] = network.edge[0, own] / kept
    layers.window[:], layers.hidden_bias[:] = network.window[member], network.hidden_bias[member]
    layers.gate[:-1] = network.gate[:, own] * len(network.window)
    layers.gate[-1, 0] = network.gate_bias[0]
    full = network.edge.shape[1]
    layers.projection.reshape(-1, full, width)[:] = np.eye(full)[:, own]
    shared = [(new, known.index(label)) for new, label in enumerate(labels) if label in known]
    to, source = np.array([*shared, (len(labels), len(known))]).T
    for ours, theirs in (
        (layers.output, network.output[member]),
        (layers.output_bias, network.output_bias[[member]]),
    ):
        blocks = theirs.reshape(len(theirs), 4, lattice.block_width(len(known)))
        ours.reshape(len(ours), 4, -1)[:, :, to] = blocks[:, :, source]


def _shuffled(taught: Examples, swaps: float, chance: np.random.Generator) -> tuple[Array, Array]:
    """An epoch's run of tokens, with some names swapped, so that context alone learns to tell."""
    names, labels = taught.names, taught.names[:, 2]
    by_label = np.argsort(labels, kind="stable")
    low, high = (np.searchsorted(labels[by_label], labels, side) for side in ("left", "right"))
    swapped = chance.random(len(names)) < swaps
    chosen = np.where(swapped, by_label[chance.integers(low, high)], np.arange(len(names)))
    order = chance.permutation(len(taught.bounds) - 1)
    sizes = names[:, 1] - names[:, 0]
    room = len(taught.states) + int((sizes[chosen] - sizes).sum()) + REACH * (len(order) + 1)
    name_from = np.searchsorted(names[:, 0], taught.bounds)
    return lay_out(order, taught.bounds, names, name_from, chosen, room)


def _joined(members: Sequence[Member], lesson: Lesson) -> Weights:
    given, pieces = lesson.inputs, lesson.pieces
    windows, hidden_biases, outputs, output_biases, gates, projections = zip(
        *(member.layers for member in members), strict=True
    )
    table, projection = np.hstack([member.table for member in members]), np.hstack(projections)
    network = Network(
        np.stack(windows),
        np.vstack(hidden_biases),
        np.stack(outputs),
        np.vstack(output_biases),
        edge=table[-1:].copy(),
        gate=np.hstack(gates)[:-1] / len(members),
        gate_bias=np.mean(gates, axis=0)[-1, :1].copy(),
    )

    features = table_of(given.keys, given.rows, table[:-1])
    features = features.keeping(np.abs(table[:-1]).max(axis=1) >= _LEAST_ROW)

    size = pieces.vectors.shape[1]
    folded = np.zeros((len(pieces.keys), table.shape[1]), np.float32)
    for group in range(pieces.group_count):
        own = pieces.groups == group
        folded[own] = times(pieces.vectors[own], projection[group * size :][:size])
    folded_table = table_of(pieces.keys, np.arange(len(folded)), folded)
    return Weights(network, features, folded_table, pieces.scores, pieces.groups)
