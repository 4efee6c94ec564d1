"""What the benchmarks share: the cost of a command in a new process, and the text to run it on."""

import json
import os
import platform
import random
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ONOMA = [sys.executable, "-m", "onoma"]
SENTENCE = "नीतीश कुमार सोमार के पटना से दिल्ली गइलन।"

_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"], "1"
)

# A process starts with its parent's peak memory on record, so a tiny one launches the command.
_LAUNCHER = """
import os, sys, time
began = time.perf_counter()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n[{time.perf_counter() - began}, {used.ru_utime + used.ru_stime}, {used.ru_maxrss}]")
sys.exit(status != 0)
"""
_BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    output: str


def measure(*command: object) -> Cost:
    """Run a command to its end, with the numerical libraries held to one thread."""
    words = [str(word) for word in command]
    done = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *words],
        env=os.environ | _ONE_THREAD,
        cwd=Path(__file__).parent,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr}")
    output, _, figures = done.stdout.rstrip().rpartition("\n")
    seconds, cpu_seconds, peak = json.loads(figures)
    return Cost(seconds, cpu_seconds, peak * _BYTES_IN_MAXRSS / 1e6, output)


def median_cost(costs: list[Cost]) -> Cost:
    return sorted(costs)[len(costs) // 2]


def raw_lines(data: Path) -> list[str]:
    """The sentences of `raw/`, in which none repeats."""
    files = sorted((data / "raw").glob("*.txt"))
    if not files:
        raise SystemExit(f"{data / 'raw'} has no text files; give the data folder (docs/data.md)")
    return shuffled([line for f in files for line in f.read_text("utf-8").split("\n") if line])


def shuffled(lines: list[str]) -> list[str]:
    """So that any prefix is a fair sample."""
    random.Random(0).shuffle(lines)
    return lines


def write_prefix(lines: list[str], wanted: float, path: Path) -> int:
    """Write lines until they hold the tokens wanted, and return how many they do hold.

    Tokens are always counted by onoma, so that every system gets the same credit for a line.
    """
    from onoma.text.tokens import tokenise

    tokens = 0
    with path.open("w", encoding="utf-8", newline="\n") as out:
        for line in lines:
            out.write(f"{line}\n")
            if (tokens := tokens + len(tokenise(line))) >= wanted:
                break
    return tokens


def machine() -> str:
    described = Path("/proc/cpuinfo")
    lines = described.read_text().split("\n") if described.exists() else []
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    processor = names[0] if names else platform.machine()
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"


def say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)
