"""A project's starting model. It is kept inside the project, so that the file can be moved."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from onoma.annotation.project import Database, Project
from onoma.files import PathLike
from onoma.taggers import BUNDLED, BUNDLED_NAME, Tagger, load, model_file, read_card

T = TypeVar("T")


def store_starting_model(db: Database, model: PathLike) -> Sequence[str]:
    """Keep a model file, or the word "bundled". Returns the model's labels."""
    _, card = read_card(model)
    stored = BUNDLED_NAME if model_file(model) is BUNDLED else Path(model).read_bytes()
    db.execute("REPLACE INTO settings VALUES ('starting model', ?)", [stored])
    return card.labels


def starting_model(project: Project) -> Tagger | None:
    with project.reading() as db:
        return _opened(db, load)


def starting_labels(db: Database) -> Sequence[str]:
    return _opened(db, lambda model: read_card(model)[1].labels) or ()


def _opened(db: Database, read: Callable[[PathLike], T]) -> T | None:
    row = db.execute("SELECT value FROM settings WHERE name = 'starting model'").fetchone()
    if row is None:
        return None
    if row["value"] == BUNDLED_NAME:
        return read(BUNDLED)
    with tempfile.TemporaryDirectory(prefix="onoma-") as folder:
        file = Path(folder, "starting.onoma")
        file.write_bytes(row["value"])
        return read(file)
