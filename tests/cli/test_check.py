from dataclasses import replace

from samples import marked, toy_corpus

import onoma

TRAIN = """गया B-LOC\nमें O\n\nगया B-LOC\nमें O\n\nगया B-PER\nआइल -LOC\n
\u095bफर B-PER\nआइल O\n\nज\u093cफर B-per\nघर I-LOC\n"""
TEST = "गया O\nमें O\n\nनया B-LOC\nघर O\n"


def faults(result):
    return {fault["kind"]: fault for fault in result.json["faults"]}


def test_statistics_are_measured_against_train(cli, file):
    files = file("test.conll", TEST), file("train.conll", TRAIN)
    result = cli("check", *files, "--json")
    assert cli("check", files[0].parent, "--json") == result
    train, test = result.json["files"]
    assert [train[name] for name in ("sentences", "tokens", "types", "names")] == [5, 10, 6, 6]
    assert (train["unseen_types"], test["unseen_types"], test["unseen_names"]) == (None, 25, 100)
    assert test["labels"] == {"LOC": 1} and test["groups"] == {"ENAMEX": 1}


def test_each_kind_of_fault(cli, file, tmp_path):
    files = file("train.conll", TRAIN), file("test.conll", TEST)
    found = faults(cli("check", *files, "--json"))
    assert {kind: fault["count"] for kind, fault in found.items()} == {
        "malformed tags read as O": 1,
        "tags out of BIO order repaired as conlleval reads them": 1,
        "leaked sentences": 1,
        "duplicate sentences": 1,
        "sentences labelled in several ways": 1,
        "strings under several labels": 2,
        "labels that differ only in case or invisible marks": 1,
        "words in mixed Unicode forms": 1,
        "letters in mixed Unicode forms": 1,
    }
    (tag,) = found["malformed tags read as O"]["findings"]
    assert tag["text"] == "-LOC" and tag["place"].endswith("line 8")
    result = cli("check", *files, "--report", tmp_path / "report.html")
    assert result.code == 0 and "LOC ×2, PER ×1" in result.out
    assert "LOC ×2, PER ×1" in (tmp_path / "report.html").read_text()


def test_a_leak_inside_longer_documents(cli, tmp_path):
    onoma.write(marked("[राम|P] घर गइल। आज काम बा।"), tmp_path / "a.jsonl")
    onoma.write(marked("[सीता|P] आइल। आज काम बा ।"), tmp_path / "b.jsonl")
    found = faults(cli("check", tmp_path / "a.jsonl", tmp_path / "b.jsonl", "--json"))
    assert found["leaked sentences"]["findings"][0]["place"].endswith("line 1, sentence 2")


def test_a_clean_file_and_an_empty_one(cli, file):
    assert "No faults found" in cli("check", file("clean.conll", TEST)).out
    assert "no labelled names" in cli("check", file("empty.conll", "")).out


def test_the_faults_of_il_ner_hindi(cli, data):
    files = [data / f"il-ner/hin/{part}.conll" for part in ("train", "dev", "test")]
    found = cli("check", *files, "--json").json["faults"]
    assert sum(f["count"] for f in found if f["kind"].startswith("malformed tags")) == 196
    leaks = {(f.get("from"), f["file"]): f["count"] for f in found}
    assert leaks[str(files[0]), str(files[2])] == 235


def test_too_few_names_for_suspects(cli, file):
    result = cli("check", file("clean.conll", TEST), "--suspects")
    assert result.code == 1 and "at least 5 documents" in result.err


def test_planted_faults_are_the_top_suspects(cli, tmp_path):
    documents = toy_corpus(300)
    first, second = [n for n, document in enumerate(documents) if len(document.spans) == 2][:2]
    kept, wrong = documents[first].spans
    documents[first] = replace(documents[first], spans=[kept, replace(wrong, label=kept.label)])
    documents[second] = replace(documents[second], spans=documents[second].spans[:1])
    documents.append(marked("[आज|PERSON] बहुत काम बा ।", id="invented"))
    onoma.write(documents, tmp_path / "corpus.jsonl")
    result = cli("check", tmp_path / "corpus.jsonl", "--suspects", "--folds", "2", "--json")
    assert {(s["id"], s["kind"]) for s in result.json["suspects"]} == {
        (str(first), "another label?"),
        (str(second), "unlabelled?"),
        ("invented", "not a name?"),
    }


def test_a_file_name_need_not_be_utf_8(cli, file, tmp_path):
    odd = file("b\udcff.conll", "".join(f"w{n} B-P\n\n" for n in range(4)))
    report = ["--json", "--report", tmp_path / "r.html"]
    for command in (["check"], ["score", odd], ["compare", odd, odd], ["agree", odd]):
        assert cli(*command, odd, *report).json
    assert cli("split", odd, "-o", tmp_path / "p\udcff", "--shares", "1,1", "--json").json


def test_folds_without_suspects_is_reported(cli, file):
    assert "--suspects" in cli("check", file("a.conll", "a B-P\n"), "--folds", "5").err


def test_malformed_tags_are_those_of_the_layer(cli, file):
    result = cli("check", file("a.conll", "a B-P NN\nb -P NN\nc O NN\n"), "--layer", "2")
    assert "-P  1 times" in result.out and "NN" not in result.out
