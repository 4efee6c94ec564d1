"""Why a model found a name, and what it has learned."""

from collections.abc import Iterable, Iterator
from typing import Any

from onoma.document import Document
from onoma.errors import OnomaError, UsageError
from onoma.experiments.sentences import as_sentences
from onoma.formats.options import LabelMap, label_map
from onoma.formats.relabel import renamed
from onoma.scoring.excerpts import Quoter
from onoma.taggers import Tagger

Rules = LabelMap | str | None


def explain_spans(
    tagger: Tagger, documents: Iterable[Document], top: int = 10, map_labels: Rules = None
) -> Iterator[dict[str, Any]]:
    """Each name that the tagger finds, with the `top` features that weighed most."""
    explain, mapping = _ability(tagger, "explain", top), label_map(map_labels)
    for document in tagger.pipe(documents):
        quoter = Quoter()
        # A tagger scans all that it is given, so it gets only each span's sentence.
        alone = ((part, span) for part in as_sentences([document]) for span in part.spans)
        for span, (sentence, moved) in zip(document.spans, alone, strict=True):
            if (label := renamed(span.label, mapping)) is None:
                continue
            excerpt = quoter.excerpt("", None, span, document).to_dict()
            yield {
                "id": document.id,
                **excerpt["predicted"],
                "label": label,
                "sentence": excerpt["sentence"],
                "features": _weighted(explain(sentence, moved)[:top]),
            }


def explain_model(tagger: Tagger, top: int = 10, map_labels: Rules = None) -> dict[str, Any]:
    """Each label's strongest features and, if the kind has them, the extreme transitions."""
    record: dict[str, Any] = {"kind": tagger.kind}
    if hasattr(tagger, "strongest") or not hasattr(tagger, "transitions"):
        strongest = _ability(tagger, "strongest", top)(top)
        features: dict[str, list[tuple[str, float]]] = {}
        for label, found in strongest.items():
            if name := renamed(label, label_map(map_labels)):
                features[name] = sorted([*features.get(name, ()), *found], key=lambda f: -f[1])
        record["features"] = {name: _weighted(found[:top]) for name, found in features.items()}
    if hasattr(tagger, "transitions"):
        moves = [{"from": a, "to": b, "weight": float(w)} for a, b, w in tagger.transitions()]
        record["transitions"] = {"likeliest": moves[:top], "least_likely": moves[::-1][:top]}
    return record


def _ability(tagger: Tagger, name: str, top: int) -> Any:
    if top < 1:
        raise UsageError("--top must be at least 1")
    if not hasattr(tagger, name):
        raise OnomaError(
            f"a model of the kind {tagger.kind} has no weights on features to show; "
            "train one with --kind crf"
        )
    return getattr(tagger, name)


def _weighted(features: Iterable[tuple[str, float]]) -> list[dict[str, Any]]:
    return [{"feature": feature, "weight": float(weight)} for feature, weight in features]
