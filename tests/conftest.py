import os
import sys
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import NamedTuple

import orjson
import pytest
from hypothesis import settings

from onoma.cli import main

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

DATA = Path(os.environ.get("ONOMA_DATA", Path(__file__).parents[2] / "shared" / "data"))


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of a test's name: gzip's and zip's hold the time, and workers must agree."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def data():
    """The folder of corpora, which are not ours to commit."""
    if not DATA.is_dir():
        pytest.skip("the corpora are not here; set ONOMA_DATA to their folder (docs/data.md)")
    return DATA


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return orjson.loads(self.out)

    @property
    def records(self):
        return [orjson.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `onoma` with these arguments in this process."""

    def run(*arguments, stdin=b""):
        given = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(given)))
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Result(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def file(tmp_path):
    """Write text or bytes, exactly as given, to a temporary file with this name."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
