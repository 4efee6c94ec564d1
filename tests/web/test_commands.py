"""`onoma annotate` and `onoma serve` as users run them."""

import signal
import threading
import time
from contextlib import suppress

import httpx
import pytest
from samples import names, toy_corpus

import onoma
from onoma.annotation import Project, desk
from onoma.web import Address


@pytest.fixture
def gold(tmp_path):
    onoma.write(toy_corpus(), tmp_path / "gold.jsonl")
    return tmp_path / "gold.jsonl"


def test_annotate_exports_and_saves_the_model_without_serving(cli, gold, tmp_path):
    out, model = tmp_path / "out.conll", tmp_path / "m.onoma"
    result = cli("annotate", tmp_path / "p.db", gold, "--export", out, "--save-model", model)
    assert result.code == 0, result.err
    assert list(map(names, onoma.read(out))) == list(map(names, toy_corpus()))
    assert names(onoma.load(model)("ऊ आरा से आइल")) == [("आरा", "LOCATION")]
    assert len(cli("annotate", tmp_path / "p.db", "--export", "-").records) == 120
    assert [path.name for path in tmp_path.glob("p.db*")] == ["p.db"]


def test_annotate_explains_bad_usage_and_makes_nothing(cli, gold, tmp_path, file):
    project = tmp_path / "p.db"
    for arguments, code, reason in [
        ([project], 2, "name its text too"),
        ([gold], 1, "not a project"),
        ([project, file("empty.txt", "\n")], 1, "nothing to label"),
        ([project, gold, "--export", gold], 2, "also an input"),
        ([project, gold, "--export", project], 2, "the project itself"),
        ([project, gold, "--save-model", project], 2, "the project itself"),
        ([project, gold, "--to", "conll"], 2, "go with --export"),
        ([project, gold, "--overlap", "20"], 2, "from 0 to 1"),
        ([project, gold, "--model", gold], 1, "not an onoma model"),
        ([project, gold, "--host", "names.example"], 2, "needs a token"),
    ]:
        result = cli("annotate", *arguments)
        assert (result.code, reason in result.err) == (code, True), result.err
        assert not project.exists()


def test_a_port_in_use_is_one_clear_error(cli, tagger, tmp_path):
    tagger.save(tmp_path / "m.onoma")
    with Address().listening() as taken:
        result = cli("serve", "-m", tmp_path / "m.onoma", "--port", taken.getsockname()[1])
    assert (result.code, "Choose another with --port" in result.err) == (1, True)


def test_serve_answers_and_stops_quietly(launch, connect, tagger, tmp_path):
    tagger.save(tmp_path / "m.onoma")
    process, url = launch("serve", "--model", tmp_path / "m.onoma")
    assert url.startswith("http://127.0.0.1:")
    assert connect(url).post("/tag", json={"text": "ऊ आरा से आइल"}).json()["spans"][0]["start"] == 2
    process.send_signal(signal.SIGTERM)
    assert process.stderr.read() == ""


def keep_saving(client, acknowledged, sent):
    """Change the label of one sentence after another until the server is gone."""
    with suppress(httpx.TransportError):
        for turn in range(10**6):
            number, label = 1 + turn % 120, ("PERSON", "LOCATION", "DAY")[turn // 120 % 3]
            task = client.get(f"/api/sentences/{number}").json()
            span = {"start": 0, "end": task["tokens"][0][1], "label": label}
            body = {"version": task["version"], "status": "done", "spans": [span]}
            key = client.params["annotator"], number
            sent[key] = label
            client.put(f"/api/sentences/{number}", json=body).raise_for_status()
            acknowledged[key] = label


def test_no_acknowledged_label_is_lost_when_the_server_is_killed(launch, connect, gold, tmp_path):
    acknowledged, sent = {}, {}
    for life in range(3):
        process, url = launch("annotate", tmp_path / "p.db", gold)
        clients = [connect(url, params={"annotator": f"{name}{life}"}) for name in "ab"]
        writers = [
            threading.Thread(target=keep_saving, args=[client, acknowledged, sent])
            for client in clients
        ]
        wanted = len(acknowledged) + 30
        if life == 0:
            clients[0].get("/api/model").raise_for_status()  # so that the kill meets a retraining
        for writer in writers:
            writer.start()
        while len(acknowledged) < wanted and writers[0].is_alive():
            time.sleep(0.01)
        assert clients[0].get("/api/counts").json()["model"]["training"]
        process.kill()
        for writer in writers:
            writer.join()
        process.stderr.read()  # This ends only when the training process has gone too.

    assert len(acknowledged) >= 90
    with Project(tmp_path / "p.db") as project:
        with project.reading() as db:
            assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        for (annotator, number), label in acknowledged.items():
            answer = desk.task(project, number, annotator).answer
            assert answer.status == "done"
            assert answer.spans[0].label in (label, sent[annotator, number])


def test_an_export_takes_a_scheme_and_maps_labels_once(cli, file, tmp_path):
    project, out = tmp_path / "p.db", ["--export", "-", "--to", "conll"]
    given = file("a.conll", "Ana B-NEP\n")
    assert "B-PERSON" in cli("annotate", project, given, *out, "--map-labels", "NEP=PERSON,*=").out
    result = cli("annotate", project, *out, "--scheme", "bioes", "--map-labels", "PERSON=PER")
    assert result.out == "Ana\tS-PER\n\n"
