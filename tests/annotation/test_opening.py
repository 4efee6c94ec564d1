import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from samples import marked, names, toy_corpus

import onoma
from onoma import Document, OnomaError, OnomaWarning, Span
from onoma.annotation import Project, desk, export, figures, open_project, review
from onoma.annotation.adding import MAX_TOKENS
from onoma.annotation.guidelines import default_guidelines, default_labels, definitions


def exported(project, **options):
    path = project.path.with_suffix(".jsonl")
    export(project, path, **options)
    return list(onoma.read(path))


def test_the_default_labels_are_the_22_that_the_guidelines_define(make_project):
    labels = make_project(["पटना"]).settings.labels
    assert labels == default_labels()
    assert (len(labels), labels[0], labels[-1]) == (22, "PERSON", "SPECIAL_DAY")
    assert definitions(default_guidelines())["DAY"].startswith("a weekday")


def test_a_file_with_other_labels_brings_its_own_label_set(make_project):
    assert make_project([marked("[Ana|PER] ug [Ben|PER], [Cebu|LOC]")]).settings.labels == (
        "PER",
        "LOC",
    )


def test_a_label_in_use_cannot_be_dropped(make_project, answer):
    project = make_project(["Ana sa Cebu"], labels="PER, LOC")
    answer(project, 1, [Span(0, 3, "PER")])
    with pytest.warns(OnomaWarning, match="added to the label set: PER"):
        open_project(project.path, labels="ORG").close()
    assert project.settings.labels == ("ORG", "PER")


def test_a6_a_file_imported_twice_adds_nothing_and_loses_nothing(tmp_path, file, answer):
    text = file("news.txt", "पटना में\nगया में\nपटना में\n")
    with open_project(tmp_path / "p.db", text, lines=True) as project:
        answer(project, 2, [Span(0, 3, "LOCATION")])
    with open_project(tmp_path / "p.db", [text, file("copy.txt", "गया में\n")], lines=True) as again:
        assert figures.counts(again, "asha")["sentences"] == 3
        assert [names(document) for document in exported(again)] == [[("गया", "LOCATION")]]


def test_a6_a_labelled_file_imported_again_does_not_undo_a_correction(make_project, answer):
    gold = [marked("[गया|PERSON] में")]
    project = make_project(gold)
    answer(project, 1, [Span(0, 3, "LOCATION")])
    open_project(project.path, gold).close()
    assert names(exported(project)[0]) == [("गया", "LOCATION")]


def test_labelled_documents_come_back_as_they_went_in(make_project):
    text = "😀  पटनामे रमेश।\r\n\r\nदोसर वाक्य।\n"
    spans = [Span(3, 7, "LOCATION", entity="e1"), Span(10, 14, "PERSON")]
    corpus = [Document(text, spans, "a", {"year": 1}), *toy_corpus(30)]
    assert exported(make_project(corpus)) == corpus


def test_labels_attach_to_text_that_was_added_without_them(make_project):
    project = make_project(["ऊ पटना गइल"])
    open_project(project.path, [marked("ऊ [पटना|LOCATION] गइल")]).close()
    assert names(exported(project)[0]) == [("पटना", "LOCATION")]


def test_two_files_that_label_one_text_are_two_annotators(tmp_path, file):
    one = file("one.conll", "Ana\tB-PER\nsa\tO\nCebu\tB-LOC\n")
    two = file("two.conll", "Ana\tB-PER\nsa\tO\nCebu\tB-ORG\n")
    with open_project(tmp_path / "p.db", [one, two]) as project:
        assert [pair.f1 for pair in review.agreement(project)] == [50]
        assert len(review.next_dispute(project).opinions) == 2


@pytest.mark.parametrize(("confidence", "asked"), [(0.9, False), (None, True)])
def test_a_models_spans_or_those_under_review_are_only_suggestions(make_project, confidence, asked):
    project = make_project([Document("पटना में", [Span(0, 4, "LOCATION", confidence)])], review=asked)
    task = desk.next_task(project, "asha")
    assert (task.answer.spans, task.answer.suggestions) == ((), (Span(0, 4, "LOCATION"),))


def test_nested_spans_are_reported(make_project):
    with pytest.warns(OnomaWarning, match="nested or overlapping spans left out: 1"):
        make_project([Document("पटना कॉलेज", [Span(0, 10, "FACILITY"), Span(0, 4, "LOCATION")])])


def test_an_endless_sentence_is_cut_but_not_inside_a_name(make_project):
    document = marked("क " * (MAX_TOKENS - 1) + "[राम लाल|PERSON] " + "ख " * 20)
    project = make_project([document])
    assert [len(desk.task(project, n, "asha").tokens) for n in (1, 2)] == [MAX_TOKENS + 1, 20]
    assert exported(project) == [document]


def test_an_article_given_as_one_sentence_is_shown_a_sentence_at_a_time(make_project):
    text = " ".join(["ऊ आज घरे आइल बाड़े ।"] * 10)
    document = Document(text, [Span(0, 1, "PERSON")], sentences=[(0, len(text))])
    project = make_project([document])
    assert figures.counts(project, "asha")["sentences"] == 10
    assert exported(project) == [document]


def test_unfinished_text_is_never_exported_as_having_no_names(make_project, answer):
    project = make_project([Document("ऊ आइल। पटना में। गया में।", id="d")])
    answer(project, 2, [Span(0, 4, "LOCATION")])
    answer(project, 3, [Span(0, 3, "LOCATION")], status="draft")
    with pytest.warns(OnomaWarning, match="not finished left out: 1"):
        (part,) = exported(project)
    assert (part.id, part.text, part.meta) == ("d#2", "पटना में।", {"document": "d", "offset": 7})


def test_a_failed_import_leaves_the_project_as_it_was(tmp_path, file, make_project):
    bad = file("bad.jsonl", '{"text": "ठीक"}\n{"text": 3}\n')
    project = make_project(["पटना"])
    for path in (project.path, tmp_path / "new.db"):
        with pytest.raises(OnomaError, match=r"bad\.jsonl, line 2"):
            open_project(path, bad)
    assert figures.counts(project, "asha")["sentences"] == 1
    assert not list(tmp_path.glob("new.db*"))


def test_the_held_out_share_is_fixed_once_labelling_begins(make_project, answer):
    project = make_project(["पटना"])
    answer(project, 1)
    with pytest.raises(OnomaError, match="--held-out must stay"):
        open_project(project.path, held_out=0.2)


def test_other_files_are_refused_and_left_alone(file, tmp_path):
    text = file("news.txt", "पटना में " * 50)
    with pytest.raises(OnomaError, match="not a project"):
        open_project(text)
    assert text.read_text("utf-8") == "पटना में " * 50
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE t (x)")
    with pytest.raises(OnomaError, match="another program's"):
        open_project(tmp_path / "other.db")


def test_a_newer_project_asks_for_an_upgrade(make_project):
    project = make_project(["पटना"])
    with project.writing() as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(OnomaError, match="Upgrade onoma"):
        Project(project.path)


def test_a_project_of_format_1_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(Path(__file__).with_name("project-v1.sql").read_text("utf-8"))
    with open_project(tmp_path / "old.db") as project:
        assert names(exported(project)[0]) == [("पटना", "LOCATION")]
        assert desk.next_task(project, "asha").text == "मोहन आइल।"


def test_a_draft_can_be_saved_after_the_labels_change(make_project, answer):
    project = make_project(["Ana sa Cebu"], labels="PER")
    draft = {"status": "draft", "suggestions": [Span(0, 3, "PER")]}
    answer(project, 1, **draft)
    with pytest.warns(OnomaWarning, match="added to the label set: PER"):
        open_project(project.path, labels="LOC").close()
    answer(project, 1, [Span(7, 11, "LOC")], **draft)


def test_a_starting_model_with_none_of_the_labels_is_reported(make_project):
    with pytest.warns(OnomaWarning, match="none of the starting model's labels"):
        project = make_project(["पटना"], labels="PER,LOC", model="bundled")
    with pytest.warns(OnomaWarning, match="none of the starting model's labels"):
        open_project(project.path, labels="ORG").close()
