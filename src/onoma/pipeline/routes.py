"""All of `onoma tag`: the choice between a folder job, the short way for lines, and a stream."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from onoma.document import Document
from onoma.errors import UsageError
from onoma.files import STANDARD
from onoma.formats import from_text, read, write
from onoma.formats.folders import check_apart
from onoma.formats.options import Reading
from onoma.pipeline.lines import tag_lines
from onoma.pipeline.tagging import LISTS, tag
from onoma.taggers import load
from onoma.taggers.hints import converts_late

log = logging.getLogger("onoma")


def tag_into(
    output: str,
    files: Sequence[str],
    *,
    text: str | None = None,
    model: str | None = None,
    device: str | None = None,
    scheduler: str | None = None,
    jobs: int | None = None,
    to: str | None = None,
    show: Callable[[Iterable[Document]], None] | None = None,
    reading: Mapping[str, Any],
    **tagging: Any,
) -> None:
    """Tag `files`, or else `text`. If there is a `show`, it takes the place of writing.

    `reading` holds the options of `read`, and the rest are those of `tag`.
    """
    if text is not None and files:
        raise UsageError("give files or --text, not both")
    if device is not None and scheduler is not None:
        raise UsageError("each worker chooses its own device; leave out --device or --scheduler")
    as_folder = scheduler is not None or _wants_folder(files, output)
    if not as_folder:
        check_apart(output, [*files, model, *map(tagging.get, LISTS)], reading.get("format"))
    reading, script = dict(reading), Reading(**reading).script
    tagger = load(model, device=device)
    tagging["map_labels"] = reading.pop("map_labels", None)
    if converts_late(script, tagger.card.scripts):
        reading["script"], tagging["script"] = None, script
    if as_folder:
        from onoma.pipeline.folders import tag_folder

        written, kept = tag_folder(
            files, output, tagger, scheduler=scheduler, jobs=jobs, to=to, reading=reading, **tagging
        )
        log.info(f"{output}: {written:,} written, {kept:,} already done.")
        return
    only_tagging = text is None and show is None and not any(tagging.values())
    if only_tagging and tag_lines(files, output, tagger, jobs or 1, to, reading):
        return
    reading["labels"] = False
    documents = read(files, **reading) if text is None else from_text(text, **reading)
    tagged = tag(documents, tagger, jobs=jobs or 1, **tagging)
    if show is None:
        write(tagged, output, format=to, scheme=reading.get("scheme"))
    else:
        show(tagged)


def _wants_folder(files: Sequence[str], output: str) -> bool:
    """A folder is tagged into a folder, unless `-o` looks like a file."""
    if output == STANDARD or not any(Path(name).is_dir() for name in files):
        return False
    target = Path(output)
    return target.is_dir() or output.endswith("/") or not (target.exists() or target.suffix)
