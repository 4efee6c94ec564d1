"""The model file: a zip of `model.json` and raw arrays. It holds data and can run nothing."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from onoma.errors import OnomaError
from onoma.files import PathLike, atomic

FORMAT = "onoma-model"
VERSION = 1
MANIFEST = "model.json"

MAX_EXPANSION = 50
"""Compression makes a real model smaller, but not by this factor."""

Arrays = Mapping[str, NDArray[Any]]


class Contents(NamedTuple):
    kind: str
    card: dict[str, Any]
    settings: dict[str, Any]
    arrays: Arrays
    """Numbers only. Another library's own format goes in as an array of bytes."""


def save(contents: Contents, path: PathLike, compression: int = zipfile.ZIP_STORED) -> None:
    """Uncompressed, the same contents always give the same bytes."""
    arrays = {
        name: np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
        for name, array in contents.arrays.items()
    }
    shapes = {name: {"dtype": a.dtype.str, "shape": a.shape} for name, a in arrays.items()}
    manifest = {"format": FORMAT, "version": VERSION, **contents._asdict(), "arrays": shapes}
    with atomic(path) as out, zipfile.ZipFile(out, "w") as archive:
        text = orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY)
        archive.writestr(zipfile.ZipInfo(MANIFEST), text)
        for name, array in arrays.items():
            archive.writestr(zipfile.ZipInfo(f"arrays/{name}"), array.tobytes(), compression)


def load(path: PathLike) -> Contents:
    if not Path(path).is_file():
        raise OnomaError("there is no model file here; check the path", str(path))
    with refusing_damage(path), zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_EXPANSION * Path(path).stat().st_size:
            raise ValueError("it unpacks to far more than its size")
        manifest = orjson.loads(archive.read(MANIFEST))
        if manifest["format"] != FORMAT:
            raise ValueError("its format is another program's")
        if (version := manifest["version"]) <= VERSION:
            shapes = manifest["arrays"]
            loaded = {name: _array(archive, name, **shape) for name, shape in shapes.items()}
            card, settings = dict(manifest["card"]), dict(manifest["settings"])
            return Contents(str(manifest["kind"]), card, settings, loaded)
    raise OnomaError(
        f"this model is in format version {version}, newer than the version {VERSION} that this "
        "onoma reads. Upgrade onoma",
        str(path),
    )


def _array(archive: zipfile.ZipFile, name: str, dtype: str, shape: list[int]) -> NDArray[Any]:
    kind = np.dtype(dtype)
    if kind.kind not in "biuf" or min(shape, default=0) < 0:
        raise ValueError(f"{name} is not an array of numbers")
    values = np.frombuffer(archive.read(f"arrays/{name}"), kind).reshape(shape)
    return values.astype(kind.newbyteorder("="))  # a writable copy, as kernels are compiled for


@contextmanager
def refusing_damage(path: PathLike) -> Iterator[None]:
    """Turn whatever a damaged file makes go wrong inside the block into one clear error."""
    damage = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RuntimeError)
    try:
        yield
    except (*damage, zipfile.BadZipFile, zlib.error, EOFError, OSError, OnomaError) as error:
        raise OnomaError(
            f"this model file is cut off or damaged, or is not an onoma model ({error}). "
            "Copy it again, or train it again",
            str(path),
        ) from None


def checked(arrays: Arrays, name: str, dtype: type, *shape: int | None) -> NDArray[Any]:
    """An array that a kernel may trust to have this type and shape. None is any length."""
    array = arrays[name]
    fits = array.ndim == len(shape) and all(
        wanted in (None, size) for wanted, size in zip(shape, array.shape, strict=True)
    )
    if array.dtype != dtype or not fits:
        raise ValueError(f"{name} has the wrong type or size")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError(f"{name} holds a value that is not a number")
    return array
