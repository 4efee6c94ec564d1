"""Each training option does what it says."""

import json
import random
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file
from samples import marked, names, toy_corpus

import onoma
from onoma import Document, OnomaError, OnomaWarning, Span
from onoma.taggers.crf import fitting

_chance = random.Random(0)
WORDS = sorted({"".join(_chance.choices("कखगचजटडतदपबमरलसह", k=6)) for _ in range(240)})
_chance.shuffle(WORDS)
TOWNS, OTHERS = WORDS[::2], WORDS[1::2]


def lookalikes(part):
    """Neither spelling nor context tells these towns from the other words."""
    towns = [marked(f"ऊ [{word}|LOC] देखलन") for word in TOWNS[part]]
    return towns + [marked(f"ऊ {word} देखलन") for word in OTHERS[part]]


SEEN, UNSEEN = lookalikes(slice(90)), lookalikes(slice(90, None))


def f1(tagger, gold):
    return onoma.score(gold, tagger.pipe(gold)).f1


def test_a_gazetteer_finds_unseen_names(file):
    assert f1(onoma.train(SEEN), UNSEEN) < 80
    assert f1(onoma.train(SEEN, gazetteer=file("towns.txt", "\n".join(TOWNS))), UNSEEN) > 90


def test_a_gazetteer_matches_through_endings():
    def ending(part):
        return [marked(d.text.replace(" दे", "मे दे")) for d in part if not d.spans] + [
            marked(f"ऊ [{d.spans[0].text}मे|LOC] देखलन") for d in part if d.spans
        ]

    assert f1(onoma.train(ending(SEEN), gazetteer={"towns": TOWNS}), ending(UNSEEN)) > 90


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("wordpiece", [False, True])
def test_vectors_find_unseen_names_and_stay_in_the_model(tmp_path, wordpiece, merge):
    folder, pieces = tmp_path / "encoder", TOWNS + OTHERS
    folder.mkdir()
    model = {"vocab": [[f"▁{word}", -5.0] for word in pieces]}
    if wordpiece:
        numbers = {word: number for number, word in enumerate(pieces)}
        model = {"vocab": numbers, "continuing_subword_prefix": "##"}
    embeddings = np.random.default_rng(0).normal(size=(len(pieces), 4)).astype(np.float32)
    embeddings[: len(TOWNS), 0] += 8
    (folder / "tokenizer.json").write_text(json.dumps({"model": model}))
    save_file({"embeddings.word_embeddings.weight": embeddings}, folder / "model.safetensors")
    onoma.train(SEEN, vectors=folder, merge=merge).save(tmp_path / "m.onoma")
    shutil.rmtree(folder)
    assert f1(onoma.load(tmp_path / "m.onoma"), UNSEEN) > 90


def test_vectors_from_a_folder_that_is_no_encoder_are_refused(tmp_path):
    with pytest.raises(OnomaError, match=r"tokenizer\.json"):
        onoma.train(SEEN, vectors=tmp_path)


def test_raw_text_teaches_names_that_no_label_holds():
    corpus = toy_corpus() + [marked(f"ऊ [{town}|LOCATION] से आइल बाड़े ।") for town in TOWNS[50:]]
    corpus += [marked(f"ई {word} बा ।") for word in OTHERS]
    corpus += [marked(f"ई [{town}|LOCATION] बा ।") for town in TOWNS[50:]]
    raw = [Document(f"ऊ {town} से आइल बाड़े ।") for town in TOWNS[:30] * 5]
    unclear = [marked(f"ई [{town}|LOCATION] बा ।") for town in TOWNS[:30]]
    assert f1(onoma.train(corpus, raw=raw), unclear) > f1(onoma.train(corpus), unclear)


def test_raw_text_teaches_names_by_company_that_no_label_shows():
    raw = [Document(f"{town} जिला में") for town in TOWNS * 2]
    raw += [Document(f"तनी {word} खइलन") for word in OTHERS * 2]
    raw += [Document(document.text) for document in UNSEEN]
    assert f1(onoma.train(SEEN, raw=raw), UNSEEN) > 90


def test_a_small_corpus_learns_to_trust_capital_letters(data, monkeypatch):
    train, dev = (
        list(onoma.read(data / "cebuaner" / f"{part}.conll", repair=True))
        for part in ("train", "dev")
    )
    trusting = f1(onoma.train(train[::60]), dev)
    monkeypatch.setattr(fitting, "_FEW_BESIDE_CAPITALS", 0)
    assert trusting > f1(onoma.train(train[::60]), dev) + 3


def test_members_are_counted_and_bounded():
    assert len(onoma.train(SEEN, members=3, epochs=1).weights.network.window) == 3
    with pytest.raises(OnomaError, match="--members"):
        onoma.train(SEEN, members=0)


def test_merged_members_are_one_network_that_knows_what_they_knew(tmp_path):
    options = {"gazetteer": {"towns": TOWNS}, "members": 3, "merge": True}
    for name in "ab":
        onoma.train(SEEN, **options).save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    merged = onoma.load(tmp_path / "a")
    assert len(merged.weights.network.window) == 1
    assert f1(merged, UNSEEN) > 90


@pytest.mark.parametrize(
    "options", [{"members": 1, "merge": True}, {"members": 3, "start_from": "bundled"}]
)
def test_options_that_could_do_nothing_are_refused(options):
    with pytest.raises(OnomaError, match="--merge"):
        onoma.train(SEEN, **options)


@pytest.mark.parametrize("members", [2, 5])
def test_members_adapted_from_a_model_merge_and_keep_what_it_knew(members):
    base = onoma.train(SEEN, gazetteer={"towns": TOWNS}, members=3)
    adapted = onoma.train(SEEN[::9], start_from=base, members=members, merge=True, epochs=5)
    assert len(adapted.weights.network.window) == 1
    assert f1(adapted, UNSEEN) > 90


@pytest.mark.parametrize("option", ["raw", "gazetteer"])
def test_an_error_does_not_advise_a_flag_that_the_option_ignores(file, option):
    with pytest.raises(OnomaError, match=f"--{option} ignores"):
        onoma.train(SEEN, **{option: file("old.txt", "Niño".encode("cp1252"))})


def test_empty_raw_text_is_reported(file):
    with pytest.warns(OnomaWarning, match="--raw holds no text"):
        onoma.train(SEEN, raw=file("raw.txt", ""), epochs=1)


def test_an_unlabelled_file_among_the_training_files_is_reported(file):
    files = [file("train.conll", "पटना B-LOC\n"), file("news.txt", "हम पटना जाइब।")]
    with pytest.warns(OnomaWarning, match=r"news\.txt.*--raw"):
        onoma.train(files, epochs=1)


def test_a_name_that_could_not_be_saved_is_refused_before_training():
    with pytest.raises(OnomaError, match="--name"):
        onoma.train(SEEN, name="\udcff")


def test_start_from_keeps_what_the_first_model_knew():
    adapted = onoma.train(toy_corpus(30), start_from="bundled")
    assert len(adapted.labels) == 22
    assert adapted.card.licence == "CC BY-SA 4.0"
    assert ("15 अगस्त 1947", "DATE") in names(adapted("भारत 15 अगस्त 1947 के आजाद भइल।"))


def test_start_from_takes_up_new_labels():
    adapted = onoma.train(SEEN, start_from=onoma.train(toy_corpus(), epochs=2))
    assert adapted.labels == ("LOC",)
    assert f1(adapted, SEEN) > 95


def test_a_span_inside_a_word_is_widened_with_a_warning():
    with pytest.warns(OnomaWarning, match="widened"):
        tagger = onoma.train([Document("पटनाक लोक", [Span(0, 4, "LOC")])] * 20)
    assert names(tagger("पटनाक लोक")) == [("पटनाक", "LOC")]
