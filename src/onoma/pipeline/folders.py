"""Tagging a folder into a folder, in this process or on a cluster, doing only what is missing."""

import hashlib
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from onoma import progress
from onoma.errors import OnomaError, UsageError, warn
from onoma.files import PathLike
from onoma.formats import write
from onoma.formats.options import Reading
from onoma.formats.table import Format, choose
from onoma.pipeline.inputs import files_to_tag
from onoma.pipeline.receipts import Receipts
from onoma.pipeline.shards import Cut, Shard, shards_of
from onoma.pipeline.tagging import LISTS, tag
from onoma.taggers import Tagger
from onoma.version import __version__

MAX_WARNINGS = 20


class Counts(NamedTuple):
    written: int
    kept: int
    """Outputs that an earlier run had made from the same text, model and options."""


class Task(NamedTuple):
    shard: Shard
    source: str
    """The input's path within its folder."""
    name: str
    """The output's path within its folder."""
    key: str
    """Changes with anything that could change the output."""


@dataclass(frozen=True)
class Job:
    """What all shards share. A cluster sends it once to each worker."""

    tagger: Tagger
    reading: Reading
    tagging: Mapping[str, Any]
    format: Format
    threads: int
    receipts: Receipts

    def __call__(self, task: Task) -> Task:
        with (
            self.receipts.writing(task.name, task.key, task.source) as draft,
            progress.shown(False),
        ):
            documents = task.shard.documents(self.reading)
            tagged = tag(documents, self.tagger, jobs=self.threads, **self.tagging)
            write(tagged, draft, format=self.format.name, scheme=self.reading.scheme)
        return task

    def tasks(self, inputs: Mapping[Path, str], many: bool) -> Iterator[Task]:
        shared = self._digest()
        for path, source in inputs.items():
            for shard in shards_of(path, self.reading, many):
                # Ids hold the file's name and line numbers, so these count as well as the bytes.
                facts = [shared, shard.digest, shard.name, many, shard.cut]
                key = hashlib.sha256(ascii(facts).encode()).hexdigest()
                yield Task(shard, source, self._output_name(source, shard.cut), key)

    def _output_name(self, source: str, cut: Cut | None) -> str:
        number = "" if cut is None else f".{cut.number:05}"
        return source.removesuffix(self.format.suffix) + number + self.format.suffix

    def _digest(self) -> str:
        settings, arrays = self.tagger.to_parts()
        facts: list[object] = [__version__, self.tagger.kind, self.tagger.labels, settings]
        facts += [self.reading, self.tagging, self.format.name]
        flags = orjson.OPT_SORT_KEYS | orjson.OPT_SERIALIZE_NUMPY
        digest = hashlib.sha256(orjson.dumps(facts, default=str, option=flags))
        for name in sorted(arrays):
            digest.update(arrays[name].tobytes())
        for path in filter(None, map(self.tagging.get, LISTS)):
            digest.update(hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()


def tag_folder(
    inputs: Sequence[PathLike],
    output: PathLike,
    tagger: Tagger,
    *,
    scheduler: str | None = None,
    jobs: int | None = None,
    to: str | None = None,
    reading: Mapping[str, Any] | None = None,
    **tagging: Any,
) -> Counts:
    """Tag folders or files into the folder `output`, with an output for each file or shard.

    `scheduler` is a Dask address, or `local` for `jobs` new processes; otherwise `jobs` counts
    threads. `reading` holds the options of `read`, and the rest are those of `tag`.
    """
    threads = 1 if jobs is None or scheduler == "local" else jobs
    options = Reading(**(reading or {}), labels=False)
    # A worker has a working folder of its own.
    tagging |= {name: Path(tagging[name]).absolute() for name in LISTS if tagging.get(name)}
    job = Job(tagger, options, tagging, _format(to), threads, Receipts(Path(output).absolute()))
    sources = files_to_tag([Path(name) for name in inputs], Path(output), options.format)
    many = len(inputs) > 1 or Path(inputs[0]).is_dir()
    planned: dict[str, str] = {}
    total = sum(path.stat().st_size for path in sources)
    with job.receipts.opened(), _few_warnings(), progress.bar("Tagging", total) as advance:

        def missing() -> Iterator[Task]:
            for task in job.tasks(sources, many):
                _claim(task, planned)
                if job.receipts.has(task.name, task.key):
                    advance(task.shard.length)
                else:
                    yield task

        written = 0
        for task in _run(job, missing(), scheduler, jobs):
            advance(task.shard.length)
            written += 1
    _clear_leftovers(job.receipts, planned, job.format.suffix)
    return Counts(written, len(planned) - written)


def _format(name: str | None) -> Format:
    format = choose(name, "", "jsonl")
    if not hasattr(format.module, "write"):
        raise UsageError(f"a folder cannot be tagged into {format.name}; try --to jsonl")
    return format


def _run(
    job: Job, tasks: Iterator[Task], scheduler: str | None, jobs: int | None
) -> Iterable[Task]:
    if scheduler is None:
        return map(job, tasks)
    from onoma.pipeline.cluster import map_on_cluster

    return map_on_cluster(job, tasks, scheduler, jobs)


@contextmanager
def _few_warnings() -> Iterator[None]:
    """A thousand shards may all have the same thing to say."""
    show, said = warnings.showwarning, set[str]()

    def show_new(message: Warning | str, *rest: Any) -> None:
        if str(message) not in said and len(said) < MAX_WARNINGS:
            show(message, *rest)
        said.add(str(message))

    with warnings.catch_warnings():
        warnings.showwarning = show_new  # type: ignore[assignment]
        yield
    if len(said) > MAX_WARNINGS:
        warn(f"more warnings, not shown: {len(said) - MAX_WARNINGS:,}")


def _claim(task: Task, planned: dict[str, str]) -> None:
    if task.name in planned:
        raise OnomaError(
            f"{planned[task.name]} and {task.source} would both be written to {task.name}; "
            "rename one of them"
        )
    planned[task.name] = task.source


def _clear_leftovers(receipts: Receipts, planned: Mapping[str, str], extension: str) -> None:
    """An input that shrank leaves shards that are now wrong. Those of other inputs are kept."""
    sources, strays = set(planned.values()), []
    for name in receipts.names():
        if name in planned:
            continue
        if receipts.source(name) in sources and name.endswith(extension):
            receipts.remove(name)
        elif (receipts.folder / name).exists():
            strays.append(name)
    if strays:
        warn(
            f"outputs of an earlier run that this one did not make, left as they are: "
            f"{len(strays):,} (first at {receipts.folder / strays[0]})"
        )
