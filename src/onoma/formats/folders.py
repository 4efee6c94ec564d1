"""The files of a folder that hold documents."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from onoma.errors import OnomaError, Tally, UsageError
from onoma.files import STANDARD, PathLike, check_output
from onoma.formats.table import by_extension, named


def files_in(folder: PathLike, format: str | None = None) -> list[Path]:
    """The readable files in and below a folder, in order. The others are counted in a warning.

    With `format`, they are the files with its extension, or all files if none has it. A brat pair
    is listed once, by its .ann.
    """
    files = sorted(_visible_files(Path(folder)))
    if format is None or named(format).name == "brat":
        texts = _brat_texts(files)
        files = [file for file in files if file not in texts]
    if not (found := _wanted(files, format)):
        raise OnomaError(
            "this folder has no file with a known extension; name the format with --from",
            os.fspath(folder),
        )
    with Tally() as tally:
        for file in sorted(set(files) - set(found)):
            tally.add("files skipped for their extension", str(file))
    return found


def check_apart(
    output: PathLike | None, inputs: Iterable[PathLike | None], format: str | None
) -> None:
    """As `check_output`, and nor may the output replace a file that an input folder gives."""
    paths = [Path(path) for path in inputs if path]
    check_output(output, paths)
    if output is None or output == STANDARD or not Path(output).is_file():
        return
    for folder in filter(Path.is_dir, paths):
        found = _wanted(list(_visible_files(folder)), format)
        if any(map(Path(output).samefile, filter(Path.exists, [*found, *_brat_texts(found)]))):
            raise UsageError(
                f"this is also an input, as a file of the folder {folder}; write outside it",
                str(output),
            )


def _wanted(files: list[Path], format: str | None) -> list[Path]:
    if format is None:
        return [file for file in files if by_extension(file.name)]
    wanted = named(format)
    return [file for file in files if by_extension(file.name) is wanted] or files


def _brat_texts(files: list[Path]) -> set[Path]:
    return {file.with_suffix(".txt") for file in files if file.suffix == ".ann"}


def _visible_files(folder: Path) -> Iterator[Path]:
    """Hidden files, and the lock files of Office, are nobody's documents."""
    for parent, folders, names in os.walk(folder, onerror=_fail):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        paths = (Path(parent, name) for name in names if not name.startswith((".", "~$")))
        yield from filter(Path.is_file, paths)


def _fail(error: OSError) -> None:
    raise OnomaError(f"cannot be listed ({error.strerror}); check the path", error.filename)
