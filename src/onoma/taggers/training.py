"""What training any kind of model shares: checking the data and options, and writing the card."""

import inspect
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import PurePath
from typing import Any

from onoma.document import Document
from onoma.errors import OnomaError, UsageError, warn
from onoma.formats import Corpus, documents_of
from onoma.formats.options import Reading
from onoma.scoring import score
from onoma.taggers import Card, Tagger, kind_named
from onoma.text.scripts import script_shares

MAX_LABELS = 255
MAX_SEED = 2**32 - 1
_LEAST_SCRIPT_SHARE = 0.05


def train(
    corpus: Corpus,
    dev: Corpus | None = None,
    *,
    kind: str = "crf",
    seed: int = 0,
    name: str = "",
    licence: str = "",
    **options: Any,
) -> Tagger:
    """Train a tagger on labelled documents or files.

    `dev` chooses when to stop, and its score goes on the card with `name` and `licence`. Other
    options are the kind's own, or those of `read`.
    """
    reading = {f.name: options.pop(f.name) for f in fields(Reading) if f.name in options}
    options = {option: value for option, value in options.items() if value is not None}
    model = kind_named(kind)
    _check_options(model, seed, options)
    _check_text(name=name, licence=licence)
    documents = list(documents_of(corpus, **reading))
    held_out = [] if dev is None else list(documents_of(dev, **reading))
    labels = _labels(documents, held_out)
    if dev is not None and not any(document.spans for document in held_out):
        raise OnomaError("the dev data has no labelled names; give other data, or leave --dev out")
    _warn_of_files_without_names(documents)
    shares = script_shares(document.text[:2000] for document in documents)
    card = Card(
        labels,
        name=name,
        licence=licence,
        data=_sources(documents),
        scripts=[script for script, share in shares.items() if share >= _LEAST_SCRIPT_SHARE],
        training={"seed": seed, **{option: _shown(value) for option, value in options.items()}},
    )
    tagger = model.train(documents, held_out, card, seed, **options)
    if held_out:
        tagger.card = replace(tagger.card, scores={"dev": figures(tagger, held_out)})
    return tagger


def figures(tagger: Tagger, gold: Sequence[Document]) -> dict[str, float]:
    """A tagger's exact-match scores, as a card holds them."""
    scores = score(gold, tagger.pipe(gold))
    return {name: round(getattr(scores, name), 2) for name in ("precision", "recall", "f1")}


def _check_options(model: type[Tagger], seed: int, options: dict[str, Any]) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise UsageError(f"--seed must be from 0 to {MAX_SEED}")
    parameters = inspect.signature(model.train).parameters.values()
    known = [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]
    for option in options:
        if option not in known:
            flags = (_flag(name) for name in known if name != "checkpoint")  # It has no flag.
            takes = ", ".join(flags) or "no options of its own"
            raise UsageError(f"{_flag(option)} is not for --kind {model.kind}, which takes {takes}")


def _check_text(**fields: str) -> None:
    """Refuse now what could not be saved after training."""
    for option, text in fields.items():
        if any("\ud800" <= character <= "\udfff" for character in text):
            raise UsageError(f"{_flag(option)} is not valid UTF-8; check the terminal's encoding")


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _labels(documents: Sequence[Document], dev: Sequence[Document]) -> list[str]:
    if not any(document.text.strip() for document in documents):
        raise OnomaError("the training data is empty; give a file with labelled text")
    labels = sorted({span.label for document in documents for span in document.spans})
    place = documents[0].place
    if not labels:
        raise OnomaError(
            "the training data has no labelled names: every token is O. If the file does have "
            "labels, name its format with --from",
            place and place.file,
        )
    if len(labels) > MAX_LABELS:
        raise OnomaError(
            f"the training data has {len(labels)} labels, and the limit is {MAX_LABELS}. Check "
            "that the tags are in the last column, or merge labels with --map-labels",
            place and place.file,
        )
    if unseen := sorted({span.label for document in dev for span in document.spans} - {*labels}):
        warn(
            f"dev has labels that the training data lacks, so they cannot be learned: "
            f"{', '.join(unseen)}. --map-labels renames or drops them"
        )
    return labels


def _warn_of_files_without_names(documents: Sequence[Document]) -> None:
    named: dict[str, bool] = {}
    for document in documents:
        if document.place and document.text.strip():
            file = document.place.file
            named[file] = named.get(file, False) or bool(document.spans)
    if bare := [file for file, has_names in named.items() if not has_names]:
        warn(
            f"training files with no names: {len(bare):,} (first {bare[0]}). They teach that none "
            "of their words is a name; unlabelled text belongs under --raw"
        )


def _sources(documents: Sequence[Document]) -> list[dict[str, Any]]:
    sizes: dict[str, Counter[str]] = {}
    for document in documents:
        file = document.place.file if document.place else "documents"
        sizes.setdefault(file, Counter()).update(documents=1, spans=len(document.spans))
    return [{"name": PurePath(file).name, **size} for file, size in sizes.items()]


def _shown(value: Any) -> Any:
    """An option as the card records it. A model must not refer to this machine's folders."""
    if isinstance(value, bool | int | float):
        return value
    if isinstance(value, str | os.PathLike):
        return PurePath(value).name
    if isinstance(value, list | tuple) and all(isinstance(v, str | os.PathLike) for v in value):
        return [_shown(item) for item in value[:20]]
    return "given in Python"
