"""The files of a folder that hold documents."""

import os
from pathlib import Path

from onoma.errors import OnomaError, Tally
from onoma.files import PathLike, visible_files
from onoma.formats.table import by_extension, named


def files_in(folder: PathLike, format: str | None = None) -> list[Path]:
    """The readable files in and below a folder, in order. The others are counted in a warning.

    With `format`, they are the files with its extension, or all files if none has it. A brat pair
    is listed once, by its .ann.
    """
    files = sorted(visible_files(Path(folder)))
    texts = {file.with_suffix(".txt") for file in files if file.suffix == ".ann"}
    if format is None:
        files = [file for file in files if file not in texts]
        found = [file for file in files if by_extension(file.name)]
    else:
        wanted = named(format)
        files = [file for file in files if file not in texts or wanted.name != "brat"]
        found = [file for file in files if by_extension(file.name) is wanted] or files
    if not found:
        raise OnomaError(
            "this folder has no file with a known extension; name the format with --from",
            os.fspath(folder),
        )
    with Tally() as tally:
        for file in sorted(set(files) - set(found)):
            tally.add("files skipped for their extension", str(file))
    return found
