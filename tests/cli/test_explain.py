import pytest
from samples import toy_corpus

import onoma
from onoma.experiments.explanation import explain_spans


@pytest.fixture(scope="module", params=["crf", "paper-crf"])
def model(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / request.param
    onoma.train(toy_corpus(), kind=request.param).save(path)
    return path


def test_the_features_that_decided_a_name(cli, model):
    arguments = "explain", "--text", "ऊ पटना से आइल बाड़े ।", "--model", model, "--top", "3"
    (span,) = cli(*arguments, "--map-labels", "LOCATION=LOC", "--json").json["spans"]
    assert (span["text"], span["label"]) == ("पटना", "LOC")
    assert len(span["features"]) == 3 and span["features"][0]["weight"] > 0
    assert "पटना [LOCATION]" in cli(*arguments).out


def test_a_models_strongest_features_and_transitions(cli, model):
    result = cli("explain", "--model", model, "--top", "2", "--json").json
    assert [len(found) for found in result["features"].values()] == [2, 2]
    if model.name == "paper-crf":
        likeliest, least = result["transitions"].values()
        assert likeliest[0]["weight"] > least[0]["weight"]
    assert "PERSON" in cli("explain", "--model", model).out


def test_a_name_is_explained_from_its_sentence_alone(model, monkeypatch):
    tagger, given = onoma.load(model), []
    whole, explain = tagger("\n".join(d.text for d in toy_corpus(6))), tagger.explain
    monkeypatch.setattr(tagger, "explain", lambda d, s: given.append(d.text) or explain(d, s))
    found = [record["features"] for record in explain_spans(tagger, [whole])]
    assert given and not any("\n" in text for text in given)
    for features, span in zip(found, whole.spans, strict=True):
        assert [(f["feature"], f["weight"]) for f in features] == explain(whole, span)[:10]
