"""Lines of plain text straight to JSON Lines, for the commonest big job.

The bytes are those that reading, tagging and writing give. Making no `Document` or `Span` on the
way saves a third of the time.
"""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from onoma.files import PathLike
from onoma.formats import created, sources_of
from onoma.formats.options import Reading
from onoma.formats.source import Source
from onoma.formats.table import choose
from onoma.taggers import Tagger
from onoma.taggers.base import batches
from onoma.taggers.crf.decoding import Names
from onoma.taggers.crf.tagger import CrfTagger
from onoma.taggers.hints import Sample

_BATCHES_BETWEEN_SAMPLES = 16


def tag_lines(
    paths: Sequence[PathLike],
    output: PathLike,
    tagger: Tagger,
    jobs: int,
    to: str | None,
    reading: dict[str, Any],
) -> bool:
    """Tag the files into `output` if this job is of that kind; return whether it was."""
    options = Reading(**reading)
    # Some other codecs can give lone surrogates, for which the long way has a message.
    plain = options.lines and not (options.font or options.script) and options.encoding == "utf-8"
    as_json_lines = choose(to, os.fspath(output), "jsonl").name == "jsonl"
    folders = any(Path(path).is_dir() for path in paths)
    if folders or not (plain and as_json_lines and isinstance(tagger, CrfTagger)):
        return False
    sources = sources_of(paths, options)
    if any(choose(options.format, source.name, "text").name != "text" for source in sources):
        return False
    sample = Sample(tagger.card)
    with created(output) as out:
        for source in sources:
            out.writelines(_tagged(source, tagger, jobs, sample))
            sample.judge()
    return True


def _tagged(source: Source, tagger: CrfTagger, jobs: int, sample: Sample) -> Iterator[bytearray]:
    line, prefix = 1, f"{source.name}:" if source.one_of_many else ""
    for batch, (texts, names) in enumerate(tagger.search(batches(source.lines()), jobs)):
        if batch % _BATCHES_BETWEEN_SAMPLES == 0:
            any(sample.add(text, source.place(line)) for text in texts)
        yield _records(texts, names, tagger.labels, prefix, line)
        line += len(texts)


def _records(
    texts: list[str], names: Names, labels: Sequence[str], prefix: str, line: int
) -> bytearray:
    out, rows = bytearray(), names.rows()
    for number, (text, count) in enumerate(zip(texts, names.counts.tolist(), strict=True), line):
        spans = []
        for start, end, label, confidence in islice(rows, count) if count else ():
            spans.append(
                {
                    "start": start,
                    "end": end,
                    "label": labels[label],
                    "text": text[start:end],
                    "confidence": confidence,
                }
            )
        record = {"id": f"{prefix}{number}", "text": text, "spans": spans}
        out += orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
    return out
