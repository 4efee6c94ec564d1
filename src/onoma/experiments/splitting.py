"""A corpus in parts, with no text on both sides of a cut and every label in each part."""

import math
import random
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from onoma.document import Document
from onoma.errors import OnomaError, UsageError, warn
from onoma.experiments.sentences import as_sentences, sentence_keys
from onoma.files import STANDARD, PathLike, check_output, readable_name
from onoma.formats import Corpus, write
from onoma.formats.folders import check_apart
from onoma.formats.table import named
from onoma.names.groups import Groups
from onoma.scoring.inputs import read_gold, read_labelled

DEFAULT_SHARES = {"train": 80, "dev": 10, "test": 10}
_PART_NAMES = {2: ("train", "test"), 3: ("train", "dev", "test")}
_SIZE = ""  # A bundle's size is dealt out as if it were one more label.
_LARGEST_CHAIN = 0.5  # of the smallest part

Shares = Mapping[str, float] | str


def split(
    corpus: Corpus, shares: Shares = DEFAULT_SHARES, seed: int = 0, **reading: Any
) -> dict[str, list[Document]]:
    """Deal whole documents into parts of these relative sizes, keeping their order.

    `shares` is such as `{"train": 80, "test": 20}`, or `"80,20"`. Documents that share a sentence
    go to one part.
    """
    fractions = parse_shares(shares)
    documents = read_labelled(corpus, **reading)
    if len(documents) == 1 and len(sentences := list(as_sentences(documents))) > 1:
        warn("the corpus is one document, so its sentences are dealt instead")
        documents = sentences
    places = deal(documents, list(fractions.values()), seed)
    parts: dict[str, list[Document]] = {name: [] for name in fractions}
    for document, place in zip(documents, places, strict=True):
        parts[list(parts)[place]].append(document)
    everywhere = set.union(*map(_labels, parts.values()))
    for name, part in parts.items():
        if lacking := sorted(everywhere - _labels(part)):
            warn(f"{name} lacks labels that too few documents have: {', '.join(lacking)}")
    return parts


def split_files(
    files: Sequence[PathLike],
    folder: PathLike,
    shares: Shares = DEFAULT_SHARES,
    seed: int = 0,
    to: str | None = None,
    **reading: Any,
) -> dict[str, dict[str, Any]]:
    """Write the parts in `folder`, and describe them.

    With no format `to`, column files give column files in their scheme, and others JSON Lines.
    """
    names, folder = parse_shares(shares), Path(folder)
    if not folder.is_dir():
        if folder.exists() or str(folder) == STANDARD:
            raise UsageError("this is not a folder; name one to write the parts in", str(folder))
        check_output(folder)
    sources = [read_gold(file, **reading, audit=True) for file in files]
    scheme = sources[0].scheme
    kind = named(to or ("conll" if scheme else "jsonl"))
    suffix = kind.suffix
    paths = {name: folder / f"{name}{suffix}" for name in names}
    documents = [document for source in sources for document in source.documents]
    inputs = {*files, *(document.place.file for document in documents if document.place)}
    for path in paths.values() if folder.is_dir() else ():
        check_apart(path, inputs, reading.get("format"))
    parts = split(documents, shares, seed)
    if len(documents) == 1 and "meta" not in kind.keeps:  # Our own sentence numbers are no loss.
        meta = documents[0].meta
        parts = {name: [replace(d, meta=meta) for d in part] for name, part in parts.items()}
    folder.mkdir(exist_ok=True)
    # The parts appear together: a new train beside an old test would leak.
    with tempfile.TemporaryDirectory(prefix=".onoma-", dir=folder) as drafts:
        for name, part in parts.items():
            write(part, Path(drafts, paths[name].name), format=kind.name, scheme=scheme)
        for draft in list(Path(drafts).iterdir()):
            draft.replace(folder / draft.name)
    for name in DEFAULT_SHARES.keys() - names:
        if (stale := folder / f"{name}{suffix}").exists():
            warn(f"{stale} is not of this split, and may share text with its parts")
    return {name: _described(part, paths[name]) for name, part in parts.items()}


def _described(part: Sequence[Document], path: Path) -> dict[str, Any]:
    labels = Counter(sorted(span.label for document in part for span in document.spans))
    return {
        "file": readable_name(path),
        "documents": len(part),
        "names": labels.total(),
        "labels": {**labels},
    }


def parse_shares(shares: Shares) -> dict[str, float]:
    """Each part's fraction of the whole, from `80,10,10` or `train=80,test=20`."""
    if isinstance(shares, str):
        items = [item.rpartition("=") for item in shares.replace("/", ",").split(",")]
        usual = _PART_NAMES.get(len(items)) or [f"part{n}" for n, _ in enumerate(items, 1)]
        try:
            sizes = [float(size) for _, _, size in items]
        except ValueError:
            sizes = [math.nan] * len(items)
        names = [name.strip() or plain for (name, _, _), plain in zip(items, usual, strict=True)]
    else:
        names, sizes = list(shares), list(shares.values())
    fit = all(size > 0 for size in sizes) and math.isfinite(sum(sizes))
    if not fit or not 2 <= len(set(names)) == len(names) or any(Path(n).name != n for n in names):
        raise UsageError(
            "--shares takes two or more sizes above 0, as in 80,10,10 or train=80,test=20; "
            f"not {shares!r}"
        )
    return {name: size / sum(sizes) for name, size in zip(names, sizes, strict=True)}


def deal(documents: Sequence[Document], fractions: Sequence[float], seed: int) -> list[int]:
    """The part that each document goes to."""
    bundles = _bundles(documents, min(fractions))
    if len(bundles) < len(fractions):
        raise OnomaError(
            f"{len(fractions)} parts need as many different documents, and there are "
            f"{len(bundles)}. Documents are never cut: give one for each sentence or article",
            documents[0].place.file if documents and documents[0].place else None,
        )
    random.Random(seed).shuffle(bundles)
    loads = [_load([documents[index] for index in bundle]) for bundle in bundles]
    places = [0] * len(documents)
    for bundle, part in zip(bundles, _stratified(loads, fractions), strict=True):
        for index in bundle:
            places[index] = part
    return places


def _bundles(documents: Sequence[Document], smallest: float) -> list[list[int]]:
    """The documents that must stay together: equal ones, and those that share a sentence.

    A byline can chain most articles into one bundle, so such a chain stops at a size.
    """
    keys = [sentence_keys(document) for document in documents]
    limit = _LARGEST_CHAIN * smallest * sum(len(document.text) for document in documents)
    equal: dict[str, list[int]] = {}
    for index, sentences in enumerate(keys):
        equal.setdefault("".join(sentences), []).append(index)
    bundles = list(equal.values())
    sizes = [sum(len(documents[index].text) for index in bundle) for bundle in bundles]
    holders: dict[str, list[int]] = {}
    for number, bundle in enumerate(bundles):
        for key in dict.fromkeys(key for index in bundle for key in keys[index]):
            holders.setdefault(key, []).append(number)

    groups = Groups(range(len(bundles)))
    parted = 0
    for key in sorted(holders, key=len, reverse=True):  # Long sentences are the worst leaks.
        first, *others = roots = sorted(set(map(groups.first, holders[key])))
        if others and sum(sizes[root] for root in roots) > limit:
            parted += 1
            continue
        for other in others:
            groups.join(first, other)
            sizes[first] += sizes[other]
    if parted:
        warn(
            f"sentences that stand in too many documents to keep them all in one part: {parted:,}. "
            "`onoma check` on the parts lists any that leak"
        )
    return [
        [index for number in joined for index in bundles[number]]
        for joined in groups.members().values()
    ]


def _load(documents: Sequence[Document]) -> Counter[str]:
    load = Counter(span.label for document in documents for span in document.spans)
    load[_SIZE] = sum(len(document.text) + 1 for document in documents)
    return load


def _stratified(loads: Sequence[Counter[str]], fractions: Sequence[float]) -> list[int]:
    """Deal the bundles label by label, the rarest first, each to the part most short of it."""
    holders = Counter(label for load in loads for label in load)
    totals: Counter[str] = Counter()
    for load in loads:
        totals.update(load)
    rarest = [min(load, key=lambda label: (holders[label], label == _SIZE)) for load in loads]
    held: list[Counter[str]] = [Counter() for _ in fractions]
    undealt = holders.copy()

    def need(part: int, index: int) -> tuple[int, bool, float]:
        lacking = [label for label in loads[index] if not held[part][label]]
        last_chances = sum(undealt[n] <= sum(not each[n] for each in held) for n in lacking)
        if rarest[index] in lacking:
            return last_chances, True, fractions[part]
        filled = sum(held[part][label] / totals[label] for label in (rarest[index], _SIZE))
        return last_chances, False, -filled / fractions[part]

    places = [0] * len(loads)
    for index in sorted(range(len(loads)), key=lambda i: (holders[rarest[i]], rarest[i] == _SIZE)):
        places[index] = max(range(len(fractions)), key=lambda part: need(part, index))
        held[places[index]].update(loads[index])
        undealt.subtract(loads[index].keys())
    return places


def _labels(documents: Sequence[Document]) -> set[str]:
    return {span.label for document in documents for span in document.spans}
