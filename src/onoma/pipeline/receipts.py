"""A folder of outputs that remembers what each was made from, so that a rerun can skip it."""

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from onoma.errors import OnomaError
from onoma.files import atomic

HIDDEN = ".onoma"
VERSION = 1
_RECEIPT = ".done"


@dataclass(frozen=True)
class Receipts:
    """An output is named by its path within the folder, and has a receipt under `HIDDEN`."""

    folder: Path
    run: str = field(default_factory=lambda: secrets.token_hex(6))

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Allow writing. Leaving removes all drafts, those of killed processes too."""
        self._drafts.mkdir(parents=True)
        try:
            yield
        finally:
            shutil.rmtree(self._drafts.parent, ignore_errors=True)

    def has(self, name: str, key: str) -> bool:
        """Whether this output was made from `key`, and is still there at its full size."""
        receipt, output = self._receipt(name), self.folder / name
        return (
            output.is_file()
            and _load(receipt).items() >= {"key": key, "bytes": output.stat().st_size}.items()
        )

    @contextmanager
    def writing(self, name: str, key: str, source: str) -> Iterator[Path]:
        """Give a path to write, which becomes the output if the block ends well."""
        if not self._drafts.is_dir():
            raise OnomaError(
                "a worker cannot see this folder. Every worker needs the input and output "
                "folders at the same paths, as on a shared file system",
                str(self.folder),
            )
        receipt, output = self._receipt(name), self.folder / name
        draft = self._drafts / secrets.token_hex(8)
        yield draft
        fields = {"version": VERSION, "source": source, "key": key, "bytes": draft.stat().st_size}
        for path in (receipt, output):
            path.parent.mkdir(parents=True, exist_ok=True)
        # In this order, a death at any point leaves no receipt that vouches for the wrong file.
        receipt.unlink(missing_ok=True)
        draft.replace(output)
        with atomic(draft) as out:
            out.write(json.dumps(fields).encode())  # orjson refuses names that are not UTF-8.
        draft.replace(receipt)

    def names(self) -> Iterator[str]:
        """Every output that has a receipt."""
        for receipt in sorted(self._store.rglob(f"*{_RECEIPT}")):
            yield receipt.relative_to(self._store).as_posix().removesuffix(_RECEIPT)

    def source(self, name: str) -> object:
        return _load(self._receipt(name)).get("source")

    def remove(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)
        self._receipt(name).unlink()

    @property
    def _drafts(self) -> Path:
        return self.folder / HIDDEN / "drafts" / self.run

    @property
    def _store(self) -> Path:
        return self.folder / HIDDEN / "receipts"

    def _receipt(self, name: str) -> Path:
        return self._store / f"{name}{_RECEIPT}"


def _load(receipt: Path) -> dict[str, Any]:
    """A receipt that is missing, damaged or of another version says nothing: the work is redone."""
    try:
        fields = json.loads(receipt.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return fields if isinstance(fields, dict) and fields.get("version") == VERSION else {}
