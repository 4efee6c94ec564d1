"""What every kind of model promises."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from samples import marked, names, toy_corpus
from toy_models import as_flags, tiny_encoder, toy_options

import onoma
from onoma import Document, OnomaError, OnomaWarning, modelfile
from onoma.taggers import KINDS
from onoma.text.tokens import segment

every_kind = pytest.mark.parametrize("kind", KINDS)

TRAIN, TEST = toy_corpus(), toy_corpus(30, seed=1)
SENTENCE = "सीता देवी काल्ह पटना गइलन ।"
ITS_NAMES = [("सीता देवी", "PERSON"), ("पटना", "LOCATION")]
ODD_TEXTS = [
    "",
    " \n",
    "। , !",
    "😀 मोहन\r\nकाल्ह\u00a0पटना\u200b गइलन",
    "मोहन\n\nसीता देवी",
    "[SEP] </s> <unk> \ud800 \0 Zoë's 1,25,000",
    "क" * 5000,
    "पटना " * 700,
]
TEXTS = [*(document.text for document in TEST), *ODD_TEXTS]


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    encoder = tiny_encoder(tmp_path_factory.mktemp("encoder"))
    return {kind: toy_options(kind, encoder) for kind in KINDS}


@pytest.fixture(scope="module")
def trained(options):
    return cache(lambda kind: onoma.train(TRAIN, kind=kind, seed=3, **options[kind]))


@pytest.fixture
def tagger(trained, kind):
    return trained(kind)


@pytest.fixture
def saved(tagger, tmp_path):
    tagger.save(tmp_path / "model.onoma")
    return tmp_path / "model.onoma"


def found(tagger, texts=TEXTS, **options):
    return [document.spans for document in tagger.pipe(texts, **options)]


@every_kind
def test_the_commands_train_describe_tag_and_score(kind, options, cli, tmp_path):
    train, test, model = (tmp_path / name for name in ("train.conll", "test.jsonl", "m.onoma"))
    onoma.write(TRAIN, train)
    onoma.write(TEST, test)
    flags = as_flags(options[kind])
    assert cli("train", train, "--dev", test, "--kind", kind, "-o", model, *flags).code == 0
    assert {*tmp_path.iterdir()} == {train, test, model}
    card = cli("info", model, "--json").json
    assert (card["kind"], card["labels"]) == (kind, ["LOCATION", "PERSON"])
    [record] = cli("tag", "--model", model, "--text", SENTENCE).records
    assert [(span["text"], span["label"]) for span in record["spans"]] == ITS_NAMES
    f1 = cli("score", test, "--model", model, "--json").json["f1"]
    assert f1 == pytest.approx(card["scores"]["dev"]["f1"], abs=0.01)
    assert f1 > 90


@every_kind
def test_spans_are_whole_tokens_of_one_sentence_in_order(tagger):
    for text, document in zip(TEXTS, tagger.pipe(TEXTS), strict=True):
        assert document.text == text
        assert all(a.end <= b.start for a, b in pairwise(document.spans))
        sentences = segment(text)
        starts = {start: n for n, tokens in enumerate(sentences) for start, _ in tokens}
        ends = {end: n for n, tokens in enumerate(sentences) for _, end in tokens}
        for span in document.spans:
            assert span.text == text[span.start : span.end] == span.text.strip()
            assert starts[span.start] == ends[span.end]
            assert span.label in tagger.labels
            assert span.confidence is None or 0 <= span.confidence <= 1


@every_kind
def test_a_document_keeps_all_but_its_spans(tagger):
    tokens = [token for sentence in segment(SENTENCE) for token in sentence]
    given = marked("सीता देवी [काल्ह|DAY] पटना गइलन ।", id="7", meta={"a": 1}, tokens=tokens)
    assert names(tagger(given)) == ITS_NAMES
    assert replace(tagger(given), spans=given.spans) == given


@every_kind
def test_given_tokens_are_never_split(tagger):
    spans = tagger(Document("हम मोहन, से मिलनी", tokens=[(0, 2), (3, 8), (9, 11), (12, 17)])).spans
    assert all(span.end != 7 and span.start != 7 for span in spans)


@every_kind
def test_t5_a_joiner_changes_no_label(tagger):
    joined = "ऊ उत्\u200dतर प्रदेश से आइल बाड़े ।"
    assert names(tagger(joined)) == [("उत्\u200dतर प्रदेश", "LOCATION")]


@every_kind
def test_results_do_not_depend_on_batch_or_order(tagger):
    alone = [tagger(text).spans for text in TEXTS]
    assert found(tagger) == alone
    assert found(tagger, TEXTS[::-1]) == alone[::-1]


@every_kind
@pytest.mark.parametrize("content", ["", "आज\tO\nबा\tO\n"])
def test_m1_nothing_to_learn_writes_no_model(kind, content, cli, file, tmp_path):
    train = file("train.conll", content)
    result = cli("train", train, "--kind", kind, "-o", tmp_path / "m.onoma")
    assert result.code == 1
    assert "empty" in result.err or "no labelled names" in result.err
    assert [*tmp_path.iterdir()] == [train]


@every_kind
def test_m2_a_file_cut_in_half_is_refused(saved):
    saved.write_bytes(saved.read_bytes()[: saved.stat().st_size // 2])
    with pytest.raises(OnomaError, match="cut off or damaged"):
        onoma.load(saved)


def damaged(contents):
    """The model with one array, setting or label altered, in every such way."""
    for name, array in contents.arrays.items():
        extremes = np.iinfo(array.dtype) if array.dtype.kind in "iu" else None
        values = (extremes.min, extremes.max) if extremes else (np.nan, 6e4)
        altered = [array[:-1], array[:0], array.astype(np.float16)] if array.ndim else []
        for other in [*altered, *(np.full_like(array, value) for value in values)]:
            yield contents._replace(arrays={**contents.arrays, name: other})
    for name, value in contents.settings.items():
        lists = [value[:1], value * 2, [7]] if isinstance(value, list) else []
        for other in (None, -1, 10**12, *lists):
            yield contents._replace(settings={**contents.settings, name: other})
    for labels in (["PERSON"], ["LOCATION", "PERSON", "MORE"]):
        yield contents._replace(card={**contents.card, "labels": labels})


@every_kind
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_m2_an_altered_file_is_refused_or_harmless(saved):
    refused = 0
    for contents in damaged(modelfile.load(saved)):
        modelfile.save(contents, saved)
        try:
            tagger = onoma.load(saved)
        except OnomaError as error:
            assert "damaged" in str(error)
            refused += 1
        else:
            assert all(span.label in tagger.labels for span in tagger(SENTENCE).spans)
    assert refused >= 10


@every_kind
def test_m3_a_model_stands_alone(kind, options, tmp_path, monkeypatch):
    inputs, scratch = tmp_path / "inputs", tmp_path / "scratch"
    for folder in (inputs, scratch):
        folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    own = dict(options[kind])
    if "encoder" in own:
        own["encoder"] = shutil.copytree(own["encoder"], inputs / "encoder")
    onoma.write(TRAIN[:40], inputs / "train.jsonl")
    tagger = onoma.train(inputs / "train.jsonl", kind=kind, **own)
    tagger.save(inputs / "m.onoma")
    moved = (inputs / "m.onoma").rename(tmp_path / "moved.onoma")
    shutil.rmtree(inputs)
    assert found(onoma.load(moved)) == found(tagger)
    assert tmp_path.name.encode() not in moved.read_bytes()
    assert not [path for path in scratch.rglob("*") if path.is_file()]


@every_kind
def test_m4_eight_threads_agree_with_one(tagger, saved):
    fresh = onoma.load(saved)
    with ThreadPoolExecutor(8) as pool:
        assert [document.spans for document in pool.map(fresh, TEXTS)] == found(tagger)


ELSEWHERE = """
import pickle, sys, onoma
taggers, options, train, texts = pickle.load(sys.stdin.buffer)
again = {kind: onoma.train(train, kind=kind, seed=3, **options[kind]) for kind in taggers}
tag = lambda models: {k: [d.spans for d in model.pipe(texts)] for k, model in models.items()}
pickle.dump({"sent": tag(taggers), "trained": tag(again)}, sys.stdout.buffer)
"""


@pytest.fixture(scope="module")
def elsewhere(trained, options):
    """What one other process finds, with the taggers that it was sent and with its own."""
    job = pickle.dumps(({kind: trained(kind) for kind in KINDS}, options, TRAIN, TEXTS))
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    done = subprocess.run(
        [sys.executable, "-c", ELSEWHERE],
        input=job,
        env=environment,
        capture_output=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads(done.stdout)


@every_kind
def test_m4_a_tagger_can_be_sent_to_another_process(kind, tagger, elsewhere):
    assert elsewhere["sent"][kind] == found(tagger)


@every_kind
def test_m5_the_hash_seed_changes_nothing(kind, tagger, elsewhere):
    assert elsewhere["trained"][kind] == found(tagger)


@every_kind
def test_m6_pipe_refuses_a_string(tagger):
    with pytest.raises(TypeError):
        tagger.pipe("पटना")


@every_kind
@pytest.mark.parametrize("labels", [("व्यक्ति", "WORK-OF-ART"), ("GPE_LOC", "a: b --> c")])
def test_m7_labels_survive_whole(kind, labels, options, tmp_path):
    renamed = dict(zip(("PERSON", "LOCATION"), labels, strict=True))
    train = [replace(d, spans=[replace(s, label=renamed[s.label]) for s in d.spans]) for d in TRAIN]
    dev = [*train[:20], marked("[आज|DAY] बहुत काम बा ।")]
    with pytest.warns(OnomaWarning, match="DAY"):
        onoma.train(train, dev, kind=kind, **options[kind]).save(tmp_path / "m.onoma")
    assert tuple(span.label for span in onoma.load(tmp_path / "m.onoma")(SENTENCE).spans) == labels


@every_kind
def test_m8_a_bad_output_is_refused_before_training(kind, cli, file, tmp_path):
    train = file("train.conll", "not even a corpus")
    for output in (train, tmp_path / "missing" / "m.onoma"):
        assert cli("train", train, "--kind", kind, "-o", output).code == 2
    assert train.read_text() == "not even a corpus"


@every_kind
def test_one_word_is_enough_to_train_on(kind, options):
    assert onoma.train([marked("[पटना|LOCATION]")], kind=kind, **options[kind])(SENTENCE).text


@every_kind
def test_a_device_that_is_not_there_is_refused(saved):
    assert names(onoma.load(saved, device="cpu")(SENTENCE)) == ITS_NAMES
    for device in ("cuda:99", "abacus"):
        with pytest.raises(OnomaError, match="--device"):
            onoma.load(saved, device=device)


@every_kind
def test_a_version_1_file_still_opens(kind):
    """These were trained on the toy corpus, the networks at their smallest. Never replace them."""
    tagger = onoma.load(Path(__file__).parent / "fixtures" / f"{kind}-v1.onoma")
    assert (tagger.kind, names(tagger(SENTENCE))) == (kind, ITS_NAMES)


def test_a_fast_crf_with_a_gate_still_opens():
    tagger = onoma.load(Path(__file__).parent / "fixtures" / "crf-v1-design2.onoma")
    assert names(tagger(SENTENCE)) == ITS_NAMES


def test_a_fast_crf_without_a_gate_can_be_adapted():
    tagger = onoma.train(toy_corpus(), start_from=Path(__file__).parent / "fixtures/crf-v1.onoma")
    assert names(tagger(SENTENCE)) == ITS_NAMES
