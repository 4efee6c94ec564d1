import gzip

import pytest
from samples import marked, toy_corpus

import onoma


@pytest.fixture
def score(cli, file):
    """Score two lines of tags, in which | ends a sentence."""

    def write(name, tags):
        return file(name, "".join("\n" if tag == "|" else f"w {tag}\n" for tag in tags.split()))

    return lambda gold, predicted, *flags: cli(
        "score", write("gold.conll", gold), write("predicted.conll", predicted), "--json", *flags
    )


def counts(result):
    return tuple(result.json[name] for name in ("gold", "predicted", "correct"))


def test_s1_bioes_edges(score):
    assert counts(score("B-LOC I-LOC E-LOC", "B-LOC E-LOC S-LOC")) == (1, 2, 0)


def test_s2_two_names_are_not_one(score):
    assert counts(score("B-ORG E-ORG B-ORG E-ORG", "B-ORG I-ORG I-ORG E-ORG")) == (2, 1, 0)


def test_s3_predictions_are_read_in_the_gold_scheme(score):
    refused = score("B-PER I-PER", "I-PER I-PER")
    assert refused.code == 1
    assert "predicted.conll, line 1" in refused.err and "--repair" in refused.err
    repaired = score("B-PER I-PER", "I-PER I-PER", "--repair")
    assert repaired.json["f1"] == 100
    assert ": 1 (" in repaired.err


@pytest.mark.parametrize(
    ("gold", "predicted"),
    [
        ("B I O B", "B I O O"),
        ("B-P L-P O U-P", "B-P L-P O O"),
        ("I-P I-P O I-P", "I-P I-P O O"),
        ("PER PER O PER", "PER PER O O"),
    ],
)
def test_s4_other_schemes(score, gold, predicted):
    assert counts(score(gold, predicted)) == (2, 1, 1)


def test_s5_a_span_ends_with_its_sentence(score):
    assert counts(score("O I-P | I-P O", "O I-P | I-P O")) == (2, 2, 2)


BOTH = "Ana NNP B-PER B-PER\nCruz NNP I-PER I-PER\nsa IN O O\nCebu NNP B-LOC O\n"


@pytest.mark.parametrize("name", ["both.conll", "output.txt", "output"])
def test_s10_gold_and_predictions_in_one_file(cli, file, name):
    result = cli("score", file(name, BOTH), "--json")
    assert counts(result) == (2, 1, 1)
    assert "last two columns" in result.err


def test_s10_from_a_pipe(cli):
    assert counts(cli("score", "-", "--json", stdin=BOTH)) == (2, 1, 1)


def test_s10_chunk_tags_are_not_taken_for_gold(file):
    with pytest.raises(onoma.OnomaError, match="give predictions"):
        onoma.score(file("2003.conll", "Ana NNP B-NP B-PER\nran VBD B-VP O\n"))


def test_records_from_a_pipe_against_a_column_file(cli, file):
    record = '{"text": "पटना।", "spans": [{"start": 0, "end": 4, "label": "LOC"}]}\n'
    result = cli("score", file("gold.conll", "पटना B-LOC\n। O\n"), "-", "--json", stdin=record)
    assert [result.json[name] for name in ("precision", "recall", "f1")] == [100, 100, 100]


def test_tables_and_errors_in_their_sentences(cli, tmp_path):
    gold, predicted = tmp_path / "gold.jsonl", tmp_path / "predicted.jsonl"
    onoma.write(marked("आज काम बा। [राम|PER] [पटना|LOC] गइल।", meta={"source": "bbc"}), gold)
    onoma.write(marked("आज काम बा। [राम|PER] [पटना|PER] गइल।"), predicted)
    out = cli("score", gold, predicted, "--errors", "--by", "source", "--train", gold).out
    assert all(part in out for part in ["50.00", "bbc", "unseen", "Confusion matrix"])
    assert "wrong label: gold पटना [LOC], predicted पटना [PER]" in out
    (error,) = cli("score", gold, predicted, "--errors", "--json").json["error_list"]
    assert error["sentence"] == "राम पटना गइल।"
    assert error["place"].endswith("line 1, sentence 2")


def test_a_model_is_scored_with_labels_mapped_once_on_each_side(cli, tmp_path):
    gold, model = tmp_path / "gold.conll", tmp_path / "model.onoma"
    onoma.write(toy_corpus(), gold)
    onoma.train(gold).save(model)
    swap = "PERSON=LOCATION,LOCATION=PERSON"
    assert cli("score", gold, "--model", model, "--map-labels", swap, "--json").json["f1"] > 95
    assert cli("score", gold, "--model", model, "--metric", "edt", "--json").json["edt"] > 90


def test_the_bundled_model_is_the_default(cli, tmp_path):
    onoma.write(toy_corpus(), tmp_path / "gold.jsonl")
    assert cli("score", tmp_path / "gold.jsonl", "--json").json["f1"] > 50


@pytest.mark.parametrize(
    "flags",
    [
        ["--metric", "loose"],
        ["--model", "model.onoma"],
        ["--report", "missing/report.html"],
        ["--metric", "edt", "--by", "source"],
        ["--seed", "-1"],
        ["--device", "cpu"],
    ],
)
def test_bad_usage(score, flags):
    assert score("B-P", "B-P", *flags).code == 2


def test_the_device_reaches_the_model(cli, file):
    gold = file("gold.conll", "पटना B-LOCATION\n")
    for command in (["score", gold], ["serve", "--port", "0"]):
        assert "only on the CPU" in cli(*command, "--model", "bundled", "--device", "cuda").err


def test_layer_picks_the_column_of_gold(cli, file):
    both, guess = file("a.conll", "a B-X B-Y\nb O O\n"), file("b.conll", "a B-X\nb O\n")
    assert cli("score", both, guess, "--layer", "2", "--json").json["f1"] == 100
    assert cli("score", both, "--layer", "2", "--json").json["labels"].keys() == {"X", "Y"}


def test_a_report_is_compressed_if_its_name_says_so(cli, file, tmp_path):
    gold = file("a.conll", "a B-X\n")
    cli("score", gold, gold, "--report", tmp_path / "r.html.gz")
    assert b"<html" in gzip.decompress((tmp_path / "r.html.gz").read_bytes())


@pytest.mark.parametrize("draws", [5, 1000])
def test_edt_says_that_it_makes_no_draws(cli, file, draws):
    gold = file("a.conll", "a B-X\n")
    result = cli("score", gold, gold, "--metric", "edt", "--bootstrap", draws)
    assert (result.code, "--bootstrap is not used" in result.err) == (0, True)
