"""Label Studio's tasks, from its JSON and JSON-MIN exports."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from onoma.document import Document, Span
from onoma.errors import OnomaError, Place, Tally
from onoma.formats.claims import Claims
from onoma.formats.jsonfile import Record, read_each, write_array
from onoma.formats.options import Reading, Writing
from onoma.formats.records import listed
from onoma.formats.source import Source


def read(source: Source, options: Reading) -> Iterator[Document]:
    return read_each(document, source, options)


def fits(record: Record, options: Reading) -> bool:
    if "spans" in record:
        return False
    own_text = "text" in record or isinstance(record.get(str(options.column)), str)
    full = isinstance(record.get("data"), dict) and not own_text
    return full or any(map(_lists_regions, record.values()))


def _lists_regions(value: object) -> bool:
    return isinstance(value, list) and any(
        isinstance(item, dict) and {"start", "labels"} <= item.keys() for item in value[:1]
    )


def document(task: Record, place: Place, options: Reading, tally: Tally) -> Document | None:
    if not isinstance(task.get("data"), dict):
        task = _from_minimal(task)
    data = dict(task["data"])
    name = data.pop("id") if type(data.get("id")) in (str, int) else task.get("id")
    text = data.pop(_text_field(data, place, options))
    claims = Claims(text, place, options.repair, tally)
    if options.labels:
        chosen = _chosen(task, place, options.annotation, tally)
        if chosen is None:
            return None
        for result in listed(chosen.get("result"), "result", place, dict):
            _add(result, claims, options.layer, tally)
    spans = claims.settled(exported=True)
    name = name if type(name) in (str, int) else None
    return Document(text, spans, id=name, meta=data or None, place=place)


def _from_minimal(record: Record) -> Record:
    """JSON-MIN has one flat record for each annotation."""
    layers = {name: value for name, value in record.items() if _lists_regions(value)}
    results = [
        {"from_name": name, "value": item} for name, items in layers.items() for item in items
    ]
    return {
        "data": {name: value for name, value in record.items() if name not in layers},
        "annotations": [{"result": results, "completed_by": record.get("annotator")}],
    }


def _text_field(data: Record, place: Place, options: Reading) -> str:
    texts = [name for name, value in data.items() if isinstance(value, str)]
    wanted = str(options.column or (texts[0] if len(texts) == 1 else "text"))
    if wanted not in texts:
        raise OnomaError(
            f'the task has no text in "{wanted}"; pass --column with one of: {", ".join(texts)}',
            place,
        )
    return wanted


def _chosen(task: Record, place: Place, wanted: str | None, tally: Tally) -> Record | None:
    """The annotation to read, or None if the task is to be left out."""
    given = listed(task.get("annotations", task.get("completions")), "annotations", place, dict)
    if wanted in ("prediction", "predictions"):
        return _prediction(task, place, tally)
    done: list[Record] = [
        item for item in given if not (item.get("was_cancelled") or item.get("skipped"))
    ]
    if len(done) < len(given):
        tally.add("cancelled annotations skipped", place, len(given) - len(done))
    if wanted not in (None, "first", "last"):
        done = [item for item in done if wanted in _annotator(item)]
        if not done:
            tally.add(f"tasks left out, as {wanted} did not annotate them", place)
            return None
    if not done:
        return _without_annotation(task, bool(given), place, tally)
    done.sort(key=lambda item: str(item.get("updated_at") or item.get("created_at") or ""))
    truth = [item for item in done if item.get("ground_truth")] if wanted is None else []
    if len(done) > 1:
        which = "ground truth" if truth else "first" if wanted == "first" else "last"
        tally.add(
            f"tasks with several annotations, read from the {which} "
            "(--annotation takes first, last, or an annotator's id or email)",
            place,
        )
    return (truth or done)[0 if wanted == "first" else -1]


def _without_annotation(task: Record, cancelled: bool, place: Place, tally: Tally) -> Record | None:
    if cancelled:
        tally.add("tasks left out, as all their annotations were cancelled", place)
        return None
    if task.get("predictions"):
        tally.add("tasks with no annotation, read from their predictions", place)
        return _prediction(task, place, tally)
    tally.add("tasks with no annotation, read as having no names", place)
    return {}


def _prediction(task: Record, place: Place, tally: Tally) -> Record:
    predictions: list[Record] = listed(task.get("predictions"), "predictions", place)
    if not all(isinstance(item, dict) for item in predictions):
        raise OnomaError("the task lists only its predictions' ids; export them in full", place)
    if len(predictions) > 1:
        tally.add("tasks with several predictions, read from the last", place)
    return predictions[-1] if predictions else {}


def _annotator(annotation: Record) -> list[str]:
    who = annotation.get("completed_by")
    return [str(who.get("id")), str(who.get("email"))] if isinstance(who, dict) else [str(who)]


def _add(result: Record, claims: Claims, layer: str | None, tally: Tally) -> None:
    value = result.get("value")
    if not isinstance(value, dict) or "start" not in value or not value.get("labels"):
        tally.add("relations, choices and other results that are not spans left out", claims.place)
    elif layer not in (None, result.get("from_name")):
        tally.add(f"spans left out, as they are not in the layer {layer}", claims.place)
    else:
        score = result.get("score", value.get("score"))
        confidence = score if isinstance(score, int | float) and 0 <= score <= 1 else None
        for label in listed(value["labels"], "labels", claims.place):
            claims.add(
                value["start"], value.get("end"), label, value.get("text"), confidence=confidence
            )


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    with Tally() as tally:
        write_array(documents, out, lambda document: _task(document, tally))


def _task(document: Document, tally: Tally) -> Record:
    """A model's spans go in as predictions, so that a person still has to accept them."""
    data: dict[str, Any] = {**(document.meta or {}), "text": document.text}
    if document.id is not None:
        data["id"] = document.id
    for name, value in (document.meta or {}).items():
        if name in ("text", "id") and data[name] != value:
            tally.add(f"values of meta.{name} replaced by the document's {name}", document.where)
    results = [_result(span, number) for number, span in enumerate(document.spans, 1)]
    if any(span.confidence is not None for span in document.spans):
        return {"data": data, "predictions": [{"model_version": "onoma", "result": results}]}
    return {"data": data, "annotations": [{"result": results}]}


def _result(span: Span, number: int) -> Record:
    value = {"start": span.start, "end": span.end, "text": span.text, "labels": [span.label]}
    result: Record = {"id": f"s{number}", "from_name": "label", "to_name": "text", "type": "labels"}
    return (
        result | {"value": value} | ({} if span.confidence is None else {"score": span.confidence})
    )
