"""Names through a machine translator: hidden behind placeholders, and then put back."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from onoma.document import Document
from onoma.errors import OnomaError, UsageError, warn
from onoma.files import STANDARD, PathLike, readable_name
from onoma.formats import Corpus, created, options_of
from onoma.formats.folders import check_apart
from onoma.formats.options import Reading
from onoma.names.finding import Input, Labels, Model, Wanted
from onoma.names.plain import plain_lines
from onoma.names.translation.command import Command
from onoma.names.translation.hiding import hide
from onoma.names.translation.partial import growing
from onoma.names.translation.placeholders import Fault, Line, fill
from onoma.names.translation.records import read_lines, to_record
from onoma.names.translit import check_script

Translator = Callable[[list[str]], Iterable[str]]

BATCH = 500
TIMEOUT = 300.0


def protect(
    corpus: Corpus,
    output: PathLike,
    names: PathLike,
    *,
    model: Model = None,
    labels: Labels = None,
    **reading: Any,
) -> None:
    """Write the text to `output` with a placeholder for each name, and the names to `names`.

    Files with no spans are tagged first. `labels` chooses what to protect; by default that is
    names, and not dates, amounts or common nouns.
    """
    given = Input(corpus)
    for path in (output, names):
        _check(path, [*given.files, model], reading.get("format"))
    if names == STANDARD or Path(names).resolve() == Path(output).resolve():
        raise UsageError("--names must be a file of its own")
    documents = given.with_names(model, options_of(Reading, reading), by_line=True)
    with created(output) as text, created(names) as records:
        for line in _hidden(documents, labels):
            text.write(line.text.encode() + b"\n")
            records.write(to_record(line))


def restore(
    translated: PathLike,
    output: PathLike,
    names: PathLike,
    *,
    translit: str | None = None,
    encoding: str = "utf-8",
) -> list[Fault]:
    """Put the names back into the translation of what `protect` wrote, line for line.

    Names are copied, or transliterated into the script that `translit` names. Each fault is
    returned, and is a warning too.
    """
    _check(output, [translated, names], script=translit)
    if names == STANDARD:
        raise UsageError("--names must be a file; only the translation can be standard input")
    documents = plain_lines(translated, encoding)
    faults: list[Fault] = []
    with created(output) as out:
        pairs = _paired(read_lines(names), (document.text for document in documents), translated)
        for number, (line, translation) in enumerate(pairs, 1):
            text, found = fill(line, translation, number, translit)
            out.write(text.encode() + b"\n")
            faults += found
    return _reported(faults)


def translate(
    corpus: Corpus,
    output: PathLike,
    command: str | Sequence[str] | Translator,
    *,
    model: Model = None,
    labels: Labels = None,
    translit: str | None = None,
    batch: int = BATCH,
    timeout: float = TIMEOUT,
    resume: bool = False,
    **reading: Any,
) -> list[Fault]:
    """Protect, translate and restore, `batch` lines at a time.

    `command` is a program, which has `timeout` seconds for a batch, or a function from a list
    of lines to their translations. If it fails, the finished lines are in `output` + `.partial`,
    and `resume` goes on from there.
    """
    given = Input(corpus)
    _check(output, [*given.files, model], reading.get("format"), translit)
    if batch < 1:
        raise UsageError(f"--batch must be at least 1, not {batch}")
    translator = command if callable(command) else Command(command, timeout)
    documents = given.with_names(model, options_of(Reading, reading), by_line=True)
    lines = enumerate(_hidden(documents, labels), 1)
    faults: list[Fault] = []
    with growing(output, resume) as (add, done):
        if sum(1 for _ in islice(lines, done)) < done:
            raise OnomaError("the input is shorter than the earlier run's, so it is another file")
        while numbered := dict(islice(lines, batch)):
            translations = _translated(numbered, translator)
            filled = [fill(line, translations[n], n, translit) for n, line in numbered.items()]
            add([text for text, _ in filled])
            faults += _reported([fault for _, found in filled for fault in found])
    return faults


def _check(
    output: PathLike, inputs: Iterable[Model], format: str | None = None, script: str | None = None
) -> None:
    check_apart(output, [path for path in inputs if isinstance(path, str | os.PathLike)], format)
    if script is not None:
        check_script(script)


def _hidden(documents: Iterable[Document], labels: Labels) -> Iterator[Line]:
    keep = Wanted(labels)
    yield from hide(documents, keep)
    keep.report()


def _reported(faults: list[Fault]) -> list[Fault]:
    for fault in faults:
        warn(str(fault))
    return faults


def _paired(
    lines: Iterable[Line], translations: Iterable[str], file: PathLike
) -> Iterator[tuple[Line, str]]:
    """Editors and translators add and drop blank lines at the end; no other line may be missing."""
    for number, (line, translation) in enumerate(zip_longest(lines, translations), 1):
        if (translation is None and line.text.strip()) or (line is None and translation.strip()):
            raise OnomaError(
                f"has {'fewer' if line else 'more'} lines than were protected (they part at line "
                f"{number:,}). The translator must return one line for each line",
                "standard input" if file == STANDARD else readable_name(file),
            )
        if line is not None:
            yield line, translation or ""


def _translated(numbered: dict[int, Line], translator: Translator) -> dict[int, str]:
    """Blank lines are not sent, because many translators drop them."""
    texts = {number: line.text for number, line in numbered.items()}
    sent = {number: text for number, text in texts.items() if text.strip()}
    try:
        returned = _strings(translator(list(sent.values()))) if sent else []
        count = len(returned) + sum(text.count("\n") for text in returned)
        if count != len(sent) or len(returned) != len(sent):
            raise OnomaError(
                f"the translator was given {len(sent):,} lines and returned {count:,}; "
                "--batch 1 finds the line that it joins or splits"
            )
    except OnomaError as error:
        raise OnomaError(str(error), f"the batch of lines {min(texts)} to {max(texts)}") from None
    return texts | dict(zip(sent, returned, strict=True))


def _strings(returned: object) -> list[str]:
    """A function may answer in its library's own way, as with a record for each line."""
    if isinstance(returned, str | bytes | Mapping) or not isinstance(returned, Iterable):
        raise OnomaError(f"the translator must return a list of strings, not {returned!r:.80}")
    lines = list(returned)
    for line in lines:
        if not isinstance(line, str):
            raise OnomaError(f"the translator must return a string for each line, not {line!r:.80}")
    return lines
