"""A project's labels and its model as files for a browser to save."""

import io
import json
import tempfile
import threading
import warnings
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import quote

from fastapi import Response

from onoma.annotation import Project, export
from onoma.annotation.learner import Learner
from onoma.annotation.learning import NOTHING_LEARNED
from onoma.errors import OnomaError, OnomaWarning
from onoma.formats.table import FORMATS, named

_one_at_a_time = threading.Lock()  # Python keeps one record of warnings for all threads.


@cache
def writable_formats() -> list[str]:
    modules = {name: vars(entry.module) for name, entry in FORMATS.items()}
    return [name for name, has in modules.items() if "write" in has or "write_files" in has]


def labels(project: Project, format: str) -> Response:
    name = project.path.stem + named(format).suffix
    return _file(name, lambda path: export(project, path, format=format))


def model(learner: Learner) -> Response:
    lesson = learner.caught_up()
    if lesson.tagger is None or not lesson.sentences:
        raise OnomaError(NOTHING_LEARNED)
    return _file(f"{learner.project.path.stem}.onoma", lesson.tagger.save)


def _file(name: str, write: Callable[[Path], object]) -> Response:
    """What `write` makes, with its warnings in a header for the page to show."""
    with tempfile.TemporaryDirectory(prefix="onoma-") as folder:
        with _one_at_a_time, warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always", OnomaWarning)
            write(Path(folder, name))
        files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
        if len(files) == 1:
            content = files[0].read_bytes()
        else:
            name, content = f"{Path(name).stem}.zip", _zipped(files, folder)
    said = [str(warning.message)[:500] for warning in heard if warning.category is OnomaWarning]
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}",
        "Onoma-Warnings": json.dumps(said),
    }
    return Response(content, headers=headers, media_type="application/octet-stream")


def _zipped(files: list[Path], folder: str) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file, file.relative_to(folder))
    return content.getvalue()
