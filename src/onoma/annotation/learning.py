"""One round of learning: train on the finished sentences, score the model, and rank the rest."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from onoma.annotation import selection
from onoma.annotation.project import Project, settings_of
from onoma.annotation.sentences import as_document, unpack
from onoma.annotation.starting import starting_model
from onoma.document import Document
from onoma.errors import OnomaError
from onoma.taggers import Tagger
from onoma.taggers.training import figures, train

QUEUE = 500
CANDIDATES = 20_000
"""Of more waiting sentences than this, each round ranks a fresh sample."""
CURVE_STEP = 1.03
"""The curve keeps a point each time that the training data has grown by this factor."""

NOTHING_LEARNED = "no name has been labelled for training yet, so there is no model to save"

_BATCH = 1000


class Point(NamedTuple):
    tokens: int
    sentences: int
    held_out_names: int
    f1: float


@dataclass(frozen=True)
class Lesson:
    """What a round gave. With no name to learn from, the tagger is the starting model, or None."""

    tagger: Tagger | None
    sentences: int
    """How many it was trained on."""
    queue: Sequence[int]
    point: Point | None


def train_model(project: Project) -> Tagger:
    """The project's current model. Its card has its scores on the held-out sentences."""
    training, held_out = _finished(project)
    if not any(document.spans for document in training):
        raise OnomaError(NOTHING_LEARNED)
    return _trained(project, training, held_out)


def study(project: Project) -> Lesson:
    """This only reads the project, so it can run in another process while people label."""
    training, held_out = _finished(project)
    if not any(document.spans for document in training):
        tagger = starting_model(project)
        return Lesson(tagger, 0, _ranked(project, tagger, []), None)
    tagger, point = _trained(project, training, held_out), None
    if scores := tagger.card.scores.get("held-out"):
        tokens = sum(len(document.tokens or ()) for document in training)
        names = sum(len(document.spans) for document in held_out)
        point = Point(tokens, len(training), names, scores["f1"])
    return Lesson(tagger, len(training), _ranked(project, tagger, training), point)


def record(project: Project, lesson: Lesson) -> None:
    """Put a lesson's ranking in force, and its score on the curve."""
    with project.writing(durable=False) as db:
        db.execute("DELETE FROM queue")
        db.executemany("INSERT INTO queue VALUES (?, ?)", enumerate(lesson.queue))
        if lesson.point is None:
            return
        db.execute("DELETE FROM curve WHERE tokens >= ?", [lesson.point.tokens])
        last = db.execute("SELECT tokens FROM curve ORDER BY tokens DESC LIMIT 2").fetchall()
        if len(last) == 2 and last[0]["tokens"] < CURVE_STEP * last[1]["tokens"]:
            db.execute("DELETE FROM curve WHERE tokens = ?", [last[0]["tokens"]])
        db.execute("INSERT INTO curve VALUES (?, ?, ?, ?)", lesson.point)


def _finished(project: Project) -> tuple[list[Document], list[Document]]:
    """The sentences to train on, and those that are held out."""
    training: list[Document] = []
    held_out: list[Document] = []
    with project.reading() as db:
        share = settings_of(db).held_out
        for row in db.execute("SELECT * FROM sentences WHERE state = 'finished' ORDER BY id"):
            side = held_out if row["draw"] < share else training
            side.append(as_document(row, unpack(row["spans"])))
    return training, held_out


def _trained(project: Project, training: list[Document], held_out: list[Document]) -> Tagger:
    """The held-out sentences do not even decide when to stop, so their score is a fair one."""
    start = starting_model(project)
    adapt = start if start is not None and start.kind == "crf" else None
    tagger = train(training, seed=project.settings.seed, name=project.path.stem, start_from=adapt)
    if any(document.spans for document in held_out):
        tagger.card = replace(tagger.card, scores={"held-out": figures(tagger, held_out)})
    return tagger


def _ranked(project: Project, tagger: Tagger | None, training: Sequence[Document]) -> list[int]:
    if not hasattr(tagger, "marginals"):
        return []
    candidates = _candidates(project, salt=len(training))
    vocabulary = selection.Vocabulary(training, candidates)
    best = selection.rank(candidates, _doubts(tagger, candidates, vocabulary), vocabulary, QUEUE)
    return [int(candidates[index].id or 0) for index in best]


def _candidates(project: Project, salt: int) -> list[Document]:
    with project.reading() as db:
        query = "SELECT id FROM sentences WHERE state = 'waiting' AND draw >= ?"
        waiting = [number for (number,) in db.execute(query, [settings_of(db).held_out])]
        if len(waiting) > CANDIDATES:
            waiting = random.Random(salt).sample(waiting, CANDIDATES)
        query = """SELECT id, text, tokens FROM sentences
            WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"""
        return [as_document(row) for row in db.execute(query, [str(waiting)])]


def _doubts(
    tagger: Any, documents: Sequence[Document], vocabulary: selection.Vocabulary
) -> Iterator[selection.Doubts]:
    for start in range(0, len(documents), _BATCH):
        batch = documents[start : start + _BATCH]
        for document, (_, probabilities) in zip(batch, tagger.marginals(batch), strict=True):
            yield selection.doubts(document, probabilities, vocabulary)
