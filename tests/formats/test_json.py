"""onoma's records, and the JSON of other tools."""

import json
from pathlib import Path

import pytest

from onoma import Document, OnomaError, Span


def record(text, start, end, said=None, **more):
    return {
        "text": text,
        "spans": [{"start": start, "end": end, "label": "LOC", "text": said}],
    } | more


def test_version_1_still_opens_and_is_written_back_whole(load, save, tmp_path):
    fixture = Path(__file__).with_name("fixtures") / "version-1.jsonl"
    documents = load(fixture).documents
    assert documents[0].spans == (Span(2, 6, "PERSON", 0.98, "e1"), Span(7, 11, "LOCATION"))
    save(documents, tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_bytes() == fixture.read_bytes()


@pytest.mark.parametrize(
    ("text", "start", "end", "cause"),
    [
        ("😀😀 पटना में", 5, 9, "UTF-16 units"),
        ("a\r\nb\r\nपटना में", 4, 8, "CRLF as one"),
        ("😀\r\n😀 पटना में", 6, 10, "UTF-16 units, and a CRLF as one"),
        ("a\nb\nपटना में", 6, 10, "line break as CRLF"),
        ("ज\u093cरा पटना में", 4, 8, "nukta or accent as one"),
        ("\u095bरा पटना में", 5, 9, "nukta or accent as two"),
        ("हम पटना में", 7, 19, "bytes"),
        ("हम पटना में", 3, 6, "end on the last letter"),
    ],
)
def test_f1_miscounted_offsets_name_their_cause(read, text, start, end, cause):
    records = [record(text, start, end, "पटना")]
    with pytest.raises(OnomaError, match=f"line 1: .*{cause}.*--repair"):
        read("a.jsonl", records)
    found = read("a.jsonl", records, repair=True)
    assert found.names == [("पटना", "LOC")]
    assert "spans moved" in found.warnings
    assert cause in found.warnings


def test_f1_in_edited_text_a_span_is_sought_nearby(read):
    records = [record("a long new start, पटना", 0, 4, "पटना"), record("गया", 0, 3, "आरा")]
    found = read("a.jsonl", records, repair=True)
    assert found.names == [("पटना", "LOC")]
    assert "spans left out, as the text does not have them: 1" in found.warnings


def test_f1_shows_in_doccano_as_spans_that_cut_words(read):
    records = [{"text": "😀😀 Patna is a city", "label": [[5, 10, "LOC"]]}]
    assert "UTF-16 units (--repair moves them)" in read("a.jsonl", records).warnings
    assert read("a.jsonl", records, repair=True).names == [("Patna", "LOC")]


def test_f2_white_space_is_trimmed_with_a_count(read):
    found = read("a.jsonl", [record("पटना में", 0, 5), record("a\nगया", 1, 5, "\nगया")])
    assert found.names == [("पटना", "LOC"), ("गया", "LOC")]
    assert "trimmed of white space at an end: 2 (first at" in found.warnings


def annotation(label, **more):
    value = {"start": 0, "end": 4, "text": "पटना", "labels": [label]}
    return {"result": [{"from_name": "ner", "type": "labels", "value": value}], **more}


def test_f3_label_studio_states_its_choice(read):
    several = [
        annotation("A", completed_by=1),
        annotation("B", completed_by={"id": 2, "email": "b@example.org"}),
        annotation("C", was_cancelled=True),
    ]
    tasks = [
        {"data": {"text": "पटना"}, "annotations": several, "predictions": [annotation("P")]},
        {"data": {"text": "पटना"}, "annotations": [], "predictions": [annotation("Q")]},
        {"data": {"text": "पटना"}, "annotations": several[2:]},
    ]
    content = json.dumps(tasks, indent=2)
    found = read("a.json", content)
    assert [label for _, label in found.names] == ["B", "Q"]
    assert len(found.documents) == 2
    for said in ("cancelled annotations skipped: 2", "from the last (--annotation", "predictions"):
        assert said in found.warnings
    for choice, labels in [
        ("first", "AQ"),
        ("1", "A"),
        ("b@example.org", "B"),
        ("predictions", "PQ"),
    ]:
        assert (
            "".join(label for _, label in read("a.json", content, annotation=choice).names)
            == labels
        )


def test_label_studio_json_min(read):
    task = {"body": "पटना", "id": 3, "ner": [annotation("LOC")["result"][0]["value"]]}
    assert read("a.json", json.dumps([task])).names == [("पटना", "LOC")]


def test_f4_prodigy_reads_only_what_was_accepted(read):
    records = [record("पटना", 0, 4, answer=a) for a in ("reject", "accept", "ignore", "reject")]
    found = read("a.jsonl", records)
    assert len(found.documents) == 1
    assert "answer is reject: 2" in found.warnings
    assert "answer is ignore: 1" in found.warnings
    assert len(read("a.jsonl", records, labels=False).documents) == 4


@pytest.mark.parametrize(
    "spans",
    [
        {"label": [[0, 4, "LOC"]]},
        {"labels": [[0, 4, "LOC"]]},
        {
            "entities": [{"id": 1, "start_offset": 0, "end_offset": 4, "label": "LOC"}],
            "relations": [],
        },
    ],
)
def test_f5_doccano_layouts(read, spans):
    records = [{"text": "हम", "label": []}, {"text": "पटना में", **spans}]
    assert read("a.jsonl", records).names == [("पटना", "LOC")]


def test_fields_that_only_look_like_another_tools_pass_through(read):
    extra = {"label": ["sport"], "answer": "42", "entities": {"urls": []}, "tokens": ["a"]}
    [document] = read("a.jsonl", [{"text": "a", **extra}]).documents
    assert document.extra == extra


def test_f9_integer_tags_need_names(read, file):
    records = [{"id": "0", "tokens": ["सीता", "देवी", "गइली"], "ner_tags": [1, 2, 0]}]
    with pytest.raises(OnomaError, match="--tag-names O,B-PER,I-PER"):
        read("a.jsonl", records)
    tags = ["O", "B-PER", "I-PER"]
    features = {"ner_tags": {"feature": {"names": tags}}, "pos_tags": {"feature": {"names": ["N"]}}}
    for names in [
        tags,
        ",".join(tags),
        file("tags.txt", "\n".join(tags)),
        file("dataset_info.json", json.dumps({"features": features})),
        file("config.json", json.dumps({"id2label": dict(enumerate(tags))})),
    ]:
        assert read("a.jsonl", records, tag_names=names).names == [("सीता देवी", "PER")]
    with pytest.raises(OnomaError, match="the tag 2 has no name"):
        read("a.jsonl", records, tag_names="O,B-PER")
    assert read("a.jsonl", records, labels=False).texts == ["सीता देवी गइली"]


def test_column_names_the_field_of_text(read):
    with pytest.raises(OnomaError, match="--column"):
        read("a.jsonl", [{"body": "पटना"}])
    assert read("a.jsonl", [{"body": "पटना"}], column="body").texts == ["पटना"]


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2"),
        ("a.jsonl", '{"text": "a"}\n7\n', "line 2"),
        ("a.json", '[\n{"text": "a"},\n{"text" "b"}\n]', "line 3"),
        ("a.json", '[{"text": "a"}, {"text": 1}]', "record 2"),
        ("a.json", "[" * 100_000, "line 1"),
    ],
    ids=range(5),
)
def test_bad_json_is_one_error_with_its_place(read, name, content, place):
    with pytest.raises(OnomaError, match=f"{name}, {place}: "):
        read(name, content)


@pytest.mark.parametrize("format", ["jsonl", "prodigy", "doccano"])
def test_an_answer_outlives_new_spans(read, save, load, tmp_path, format):
    (document,) = read("a.jsonl", [{"text": "hi", "answer": "reject"}], labels=False).documents
    save(document, tmp_path / "b.jsonl", format=format)
    assert load(tmp_path / "b.jsonl", labels=False).documents[0].extra == {"answer": "reject"}


def test_prodigys_fields_do_not_hide_doccanos_spans(read):
    given = {"text": "hi", "label": [[0, 2, "X"]], "answer": "accept"}
    assert read("a.jsonl", [given]).names == [("hi", "X")]


def test_relations_are_reported_when_spans_are_replaced(read):
    given = {"text": "hi", "entities": [], "relations": [{"from_id": 1, "to_id": 2}]}
    assert "relations left out: 1" in read("a.jsonl", [given], labels=False).warnings


def test_a_field_called_data_does_not_make_a_label_studio_task(read):
    (document,) = read("a.jsonl", [{"body": "hi", "data": {"n": 1}}], column="body").documents
    assert (document.text, document.extra) == ("hi", {"data": {"n": 1}})


def test_label_studio_reports_the_meta_that_it_replaces(save, tmp_path):
    document = Document("hi", id="a", meta={"text": "other", "id": "b"})
    said = save(document, tmp_path / "a.json", format="label-studio")
    assert "meta.text" in said and "meta.id" in said
