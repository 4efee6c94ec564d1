"""The files that a folder job reads, checked against the folder that it writes."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePath

from onoma.errors import OnomaError, UsageError
from onoma.files import STANDARD
from onoma.formats import files_in
from onoma.pipeline.receipts import HIDDEN


def files_to_tag(inputs: Sequence[Path], output: Path, format: str | None) -> dict[Path, str]:
    """Each file to tag, with its path below the folder that holds all the inputs.

    The output folder may lie inside an input folder. What earlier runs wrote there is not read.
    """
    _check(inputs, output)
    files = [f for path in inputs for f in (files_in(path, format) if path.is_dir() else [path])]
    written = output.resolve()
    outputs = {path for path in files if path.resolve().is_relative_to(written)}
    if outputs and not (output / HIDDEN).is_dir():
        raise UsageError("this folder holds some of the input; write to another", str(output))
    folders = [path if path.is_dir() else path.parent for path in inputs]
    top = os.path.commonpath(list(map(os.path.abspath, folders)))
    return {f: PurePath(os.path.relpath(f, top)).as_posix() for f in files if f not in outputs}


def _check(inputs: Sequence[Path], output: Path) -> None:
    if not inputs or Path(STANDARD) in (*inputs, output):
        raise UsageError("--scheduler needs a folder or files to read, and -o FOLDER to write")
    if output.exists() and not output.is_dir():
        raise UsageError("this is a file; name a folder to write the outputs in", str(output))
    if not output.parent.is_dir():
        raise UsageError(f"the folder {output.parent} does not exist; make it first", str(output))
    for path in inputs:
        if not (path.is_dir() or path.is_file()):
            raise OnomaError("there is no such file or folder; check the path", str(path))
        if path.resolve().is_relative_to(output.resolve()):
            raise UsageError("this folder holds the input; write to another", str(output))
