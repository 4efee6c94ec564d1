import numpy as np
import pytest
from samples import marked, names, toy_corpus

import onoma
from onoma import Document, OnomaError
from onoma.annotation import desk, figures, open_project, selection, train_model
from onoma.annotation.learner import Learner
from onoma.annotation.learning import Lesson, Point, record, study
from onoma.text.tokens import tokenise


def sentences(*texts):
    return [Document(text, tokens=tokenise(text)) for text in texts]


def ranked(lessons):
    documents = sentences(*(text for text, _ in lessons))
    unsure = [selection.Doubts(doubts, 5, 4) for _, doubts in lessons]
    return selection.rank(documents, unsure, selection.Vocabulary([], documents), len(lessons))


def test_the_same_doubt_in_fewer_words_comes_first():
    assert ranked([("a b c d e f", {"a": 0.5}), ("g h", {"g": 0.5}), ("i", {})]) == [1, 0, 2]


def test_a_word_that_was_just_chosen_makes_way_for_another():
    assert ranked([("a", {"a": 0.5})] * 2 + [("b", {"b": 0.5})] * 2) == [0, 2, 1, 3]


def test_doubts_are_unsure_words_and_names_that_are_seldom_labelled():
    [document] = sentences("unsure plain new known")
    vocabulary = selection.Vocabulary(sentences(*["known"] * 200), [document])
    chances = np.array([[0.5, 0.5], [0, 1], [1, 0], [1, 0]])
    assert list(selection.doubts(document, chances, vocabulary).words) == ["unsure", "new"]


def test_a_sentence_of_strange_words_waits_but_a_strange_name_does_not():
    documents = sentences("X p q r", "Y a b c", *["a b c"] * 2)
    vocabulary = selection.Vocabulary([], documents)
    chances = np.array([[0.6, 0.4], [0, 1], [0, 1], [0, 1]])
    unsure = [selection.doubts(document, chances, vocabulary) for document in documents[:2]]
    assert selection.rank(documents[:2], unsure, vocabulary, 2) == [1, 0]


def test_of_two_alike_the_sentence_in_a_strange_passage_waits():
    documents = sentences(*["a"] * 100)
    unsure = [selection.Doubts({}, 10, 2 if at < 50 else 9) for at in range(100)]
    unsure[10] = unsure[90] = selection.Doubts({"a": 0.5}, 10, 9)
    assert selection.rank(documents, unsure, selection.Vocabulary([], documents), 2) == [90, 10]


def test_what_the_model_cannot_read_comes_next_and_the_rest_gets_suggestions(make_project):
    project = make_project(toy_corpus())
    known, strange = "छपरा में गीता के घर बा , आज बहुत काम बा ।", "हम झुलन टेटे से लोहरदगा मिलनी ।"
    open_project(project.path, [Document(known), Document(strange)]).close()
    lesson = study(project)
    record(project, lesson)
    assert desk.next_task(project, "asha", lesson.tagger).text == strange
    suggested = desk.task(project, 121, "asha", lesson.tagger).answer.suggestions
    assert [known[span.start : span.end] for span in suggested] == ["छपरा", "गीता"]


def test_held_out_sentences_are_scored_and_never_trained_on(make_project):
    project = make_project(toy_corpus(), held_out=0.3)
    with project.reading() as db:
        (apart,) = db.execute("SELECT count(*) FROM sentences WHERE draw < 0.3").fetchone()
    lesson = study(project)
    assert apart > 0
    assert lesson.tagger.card.data[0]["documents"] == lesson.point.sentences == 120 - apart
    assert lesson.point.f1 == lesson.tagger.card.scores["held-out"]["f1"] > 80


def test_the_curve_thins_out_and_always_ends_on_the_newest_point(make_project):
    project = make_project(["पटना"])
    for tokens in range(1000, 1200, 5):
        record(project, Lesson(None, 1, (), Point(tokens, 1, 1, 50)))
    sizes = [point["tokens"] for point in figures.overview(project)["curve"]]
    assert (sizes[0], sizes[-1]) == (1000, 1195)
    assert 5 <= len(sizes) <= 8


def test_a_starting_model_lives_in_the_project_and_is_built_on(make_project, tmp_path, answer):
    onoma.train(toy_corpus()).save(model := tmp_path / "start.onoma")
    project = make_project(["हम सीता देवी से मिलनी ।", "गया में"], model=model)
    model.unlink()
    assert len(desk.task(project, 1, "asha", study(project).tagger).answer.suggestions) == 1
    answer(project, 2, marked("[गया|LOCATION] में").spans)
    assert names(train_model(project)("हम सीता देवी से मिलनी ।")) == [("सीता देवी", "PERSON")]


def test_there_is_no_model_before_there_is_a_name(make_project):
    project = make_project(["पटना"])
    assert study(project).tagger is None
    with pytest.raises(OnomaError, match="no name has been labelled"):
        train_model(project)


def test_the_learner_follows_the_labels_and_outlives_its_process(make_project, answer):
    project = make_project(["गया में", "आरा में"])
    with Learner(project) as learner:
        assert learner.caught_up().tagger is None
        learner._worker.kill()
        learner.nudge()
        with pytest.raises(OnomaError, match="its process stopped"):
            learner.caught_up()
        answer(project, 1, marked("[गया|LOCATION] में").spans)
        learner.nudge()
        assert learner.caught_up().tagger.labels == ("LOCATION",)
