"""What only a real process shows: its locale, its pipes, and the signals that end it."""

import gc
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from subprocess import PIPE

import orjson
import pytest

import onoma
from onoma.cli.session import session

SENTENCE = "नीतीश कुमार सोमार के पटना से दिल्ली गइलन।"
LINE = f"{SENTENCE}\n".encode()
ONOMA = [sys.executable, "-m", "onoma"]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.fixture(scope="module", autouse=True)
def compiled():
    """So that no run below has the news that it is compiling."""
    onoma.load()(SENTENCE)


@contextmanager
def started(*arguments):
    """In a process group of its own, as a shell would start it."""
    streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with subprocess.Popen(
        [*ONOMA, *map(str, arguments)],
        **streams,
        start_new_session=True,
        # A test run in the background would pass on an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


@pytest.mark.parametrize("setting", [ASCII_LOCALE, {"PYTHONIOENCODING": "cp1252"}])
def test_i3_files_and_pipes_are_utf8_in_any_locale(setting, file, tmp_path):
    def run(*arguments):
        command = [*ONOMA, "tag", *arguments]
        return subprocess.run(command, input=LINE, env=os.environ | setting, capture_output=True)

    source, output = file("खबर.txt", LINE), tmp_path / "नाम.jsonl"
    typed, piped, saved = run("--text", SENTENCE), run("--lines"), run(source, "-o", output)
    assert (typed.stderr, piped.stderr, saved.stderr) == (b"", b"", b"")
    records = [orjson.loads(data) for data in (typed.stdout, piped.stdout, output.read_bytes())]
    assert [record["spans"][0]["text"] for record in records] == ["नीतीश कुमार"] * 3
    assert records[2]["id"] == str(source)
    assert "नइखे.txt" in run("नइखे.txt").stderr.decode()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_quietly(file, jobs):
    with started("tag", "--lines", file("a.txt", LINE * 50_000), "--jobs", jobs) as process:
        assert orjson.loads(process.stdout.readline())["text"] == SENTENCE
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_quietly_and_leaves_the_old_file(file, tmp_path, number, jobs):
    output = file("out.jsonl", "old")
    with started("tag", "--lines", "-o", output, "--jobs", jobs) as process:
        process.stdin.write(LINE * 30_000)  # The pipe stays open, so the work cannot end.
        wait_until(lambda: any(p.stat().st_size > 3 for p in tmp_path.iterdir()), process)
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"", 128 + number)
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_text() == "old"


@pytest.mark.parametrize("delay", [0.002, 0.005, 0.01, 0.02, 0.03])
def test_ctrl_c_inside_a_kernel_is_still_ctrl_c(delay):
    tagger, usual = onoma.load(), signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    gc.collect()  # Python drops an interrupt that falls in a finaliser, as of other tests' litter.
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_VIRTUAL, delay)
        for _ in range(1000):
            tagger(f"{SENTENCE} " * 5000)
    signal.signal(signal.SIGVTALRM, usual)
    assert tagger(SENTENCE).spans[0].text == "नीतीश कुमार"


def test_ctrl_c_that_numba_wrapped_ends_a_command_as_ctrl_c():
    with pytest.raises(SystemExit) as ended, session():
        raise SystemError("returned a result with an exception set") from KeyboardInterrupt()
    assert ended.value.code == 130


def test_ctrl_c_on_a_local_cluster_leaves_only_whole_outputs(file, tmp_path):
    pytest.importorskip("distributed")
    for number in range(200):
        file(f"in/{number}.txt", LINE * 2000)
    out = tmp_path / "out"
    flags = ["--lines", "--scheduler", "local", "--jobs", 2]
    with started("tag", tmp_path / "in", "-o", out, *flags) as process:
        wait_until(lambda: any(out.glob("*.jsonl")), process)
        os.killpg(process.pid, signal.SIGINT)  # A terminal sends it to the workers too.
        # The workers share this pipe, so its end shows that they are gone.
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert {path.read_bytes().count(b"\n") for path in out.glob("*.jsonl")} == {2000}
    assert [path.name for path in (out / ".onoma").iterdir()] == ["receipts"]
