"""Making a project or opening one, with the settings and documents that a user gives."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from onoma.annotation.adding import add_documents
from onoma.annotation.guidelines import default_labels
from onoma.annotation.project import Database, Project, Settings, settings_of, store_settings
from onoma.annotation.starting import starting_labels, store_starting_model
from onoma.errors import OnomaError, UsageError, warn
from onoma.files import PathLike, check_output
from onoma.formats import Corpus, documents_of
from onoma.formats.source import Source
from onoma.taggers.training import MAX_LABELS

MAX_HELD_OUT = 0.5


def open_project(
    path: PathLike,
    corpus: Corpus = (),
    *,
    labels: str | Sequence[str] | None = None,
    guidelines: PathLike | None = None,
    model: PathLike | None = None,
    overlap: float | None = None,
    held_out: float | None = None,
    seed: int | None = None,
    review: bool = False,
    **reading: Any,
) -> Project:
    """Open the project at `path`, or make it, and add the documents that it lacks.

    Settings that are given are kept for later. Spans in the corpus count as finished work, or
    with `review` as suggestions. Other options are those of `read`. After an error the project
    is as it was.
    """
    check_output(path)
    is_new = not Path(path).exists()
    if is_new and not corpus:
        raise UsageError("there is no project here; to start one, name its text too", str(path))
    project = Project(path)
    try:
        with project.writing() as db:
            settings = _changed(db, overlap=overlap, held_out=held_out, seed=seed)
            if guidelines is not None:
                text = Source(os.fspath(guidelines), Path(guidelines)).text("shorten it")
                settings = replace(settings, guidelines=text)
            taught = store_starting_model(db, model) if model is not None else ()
            found = add_documents(db, documents_of(corpus, **reading), settings.seed, review)
            if not db.execute("SELECT 1 FROM sentences").fetchone():
                raise OnomaError("there is nothing to label; give a file with text in it")
            chosen = _label_set(db, settings.labels, labels, [*taught, *found], found)
            store_settings(db, replace(settings, labels=chosen))
            if model is not None or labels is not None:
                _warn_if_unheard(taught or starting_labels(db), chosen)
    except BaseException:
        project.close()
        if is_new:
            project.path.unlink(missing_ok=True)
        raise
    return project


def _changed(db: Database, **given: Any) -> Settings:
    before = settings_of(db)
    after = replace(before, **{name: value for name, value in given.items() if value is not None})
    if not 0 <= after.overlap <= 1:
        raise UsageError("--overlap is a share from 0 to 1, such as 0.2")
    if not 0 <= after.held_out <= MAX_HELD_OUT:
        raise UsageError(f"--held-out is a share from 0 to {MAX_HELD_OUT}, such as 0.1")
    begun = db.execute("SELECT 1 FROM answers WHERE role = 'person'").fetchone()
    if begun and after.held_out != before.held_out:
        raise UsageError(
            f"--held-out must stay {before.held_out} now that labelling has begun, or the "
            "learning curve would mislead. Export the labels into a new project to change it"
        )
    return after


def _label_set(
    db: Database,
    before: Sequence[str],
    asked: str | Sequence[str] | None,
    offered: Sequence[str],
    found: Sequence[str],
) -> tuple[str, ...]:
    """The labels asked for, or else kept, or else offered; and always every label in use."""
    if asked is not None:
        labels = _listed(asked)
        found = _in_use(db)
    elif before:
        labels = list(before)
    else:
        labels = list(default_labels() if {*offered} <= {*default_labels()} else offered)
    if more := [label for label in found if label not in labels]:
        warn(f"labels in use were added to the label set: {', '.join(more)}")
    chosen = tuple(dict.fromkeys([*labels, *more]))
    if len(chosen) > MAX_LABELS:
        raise OnomaError(
            f"there are {len(chosen)} labels, and the limit is {MAX_LABELS}. Merge some with "
            "--map-labels"
        )
    return chosen


def _warn_if_unheard(taught: Sequence[str], chosen: Sequence[str]) -> None:
    if taught and not {*taught} & {*chosen}:
        warn(
            "the project has none of the starting model's labels, so it will suggest nothing "
            f"until some names are labelled. The model's labels: {', '.join(taught)}"
        )


def _listed(labels: str | Sequence[str]) -> list[str]:
    names = labels.split(",") if isinstance(labels, str) else labels
    names = [name.strip() for name in names if name.strip()]
    if not names or "O" in names:
        raise UsageError("--labels takes names with commas between, as in PER,LOC; O is not one")
    return names


def _in_use(db: Database) -> list[str]:
    rows = db.execute(
        "SELECT json_extract(value, '$[2]') FROM answers, json_each(CAST(spans AS TEXT)) "
        "UNION SELECT json_extract(value, '$[2]') "
        "FROM answers, json_each(CAST(suggestions AS TEXT)) "
        "UNION SELECT json_extract(value, '$[2]') FROM sentences, json_each(CAST(proposed AS TEXT))"
    )
    return [label for (label,) in rows]
