"""Running and timing the product and its peers, and the rows that report them."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from typing import NamedTuple

BENCH = Path(__file__).resolve().parent
BINARY = os.environ.get("TEAM_STYLE_MAP_BINARY") or BENCH.parent / "target/release/team-style-map"
DATA = Path(os.environ.get("TEAM_STYLE_MAP_DATA") or BENCH.parent.parent / "shared/data")
# These would hold OpenBLAS to kernels that are not the machine's best.
PEER_ENV = {name: value for name, value in os.environ.items() if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}
# scikit-learn is quicker on one thread than on several at these sizes.
PEER_ENV.setdefault("OMP_NUM_THREADS", "1")
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


class Row(NamedTuple):
    work: str
    peer: str
    ours: str
    ratio: str = ""
    target: str = ""


# Of a command's output, in characters.
MOST_KEPT = 4_000_000


def run(*command: str | Path, env: dict[str, str] | None = None) -> Run:
    """A child's peak memory is never less than this process's, so nothing large is imported or held here."""
    with TemporaryFile("w+", encoding="utf-8") as output, TemporaryFile("w+", encoding="utf-8") as errors:
        began = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=errors, env=env)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if child.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()}")
        return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, output.read(MOST_KEPT))


def median_run(runs: Iterator[Run]) -> Run:
    """The median time and memory, with the first run's output."""
    first = next(runs)
    seconds, megabytes = zip(first[:2], *(each[:2] for each in runs))
    return Run(median(seconds), median(megabytes), first.output)


def ours(*arguments: str | Path, repeats: int = 7) -> Run:
    return median_run(run(BINARY, *arguments) for _ in range(repeats))


def peer(script: str, *arguments: str | Path, repeats: int = 3) -> Run:
    runs = (run(sys.executable, BENCH / "peers" / script, *arguments, env=PEER_ENV) for _ in range(repeats))
    return median_run(each._replace(seconds=json.loads(each.output)["seconds"]) for each in runs)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def cost(result: Run) -> str:
    return f"{duration(result.seconds)}, {result.megabytes:.0f} MB"


def at_least(ratio: float, target: float | None) -> str:
    return "" if target is None else f"{target:g}×: {'met' if ratio >= target else 'MISSED'}"


def at_most(amount: float, target: float, unit: str) -> str:
    return f"{target:g} {unit}: {'met' if amount <= target else 'MISSED'}"


def race(work: str, theirs: float, mine: float, target: float | None = None) -> Row:
    return Row(work, duration(theirs), duration(mine), f"{theirs / mine:.1f}×", at_least(theirs / mine, target))


def copy_scottish_files(folder: Path) -> None:
    for path in (DATA / "matches").glob("SC0_[012]???.csv"):
        shutil.copy(path, folder)


class Server(NamedTuple):
    url: str
    """Without a final slash."""
    pid: int


@contextmanager
def server(*options: str | Path) -> Iterator[Server]:
    command = (BINARY, "serve", "--port", "0", "--uploads", "off", *options)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:
        try:
            found = re.search(r"http://\S+", child.stdout.readline() if child.stdout else "")
            yield Server(found[0], child.pid) if found else sys.exit("The server did not start.")
        finally:
            child.terminate()


def fetch(url: str) -> bytes:
    with DIRECT.open(url, timeout=60) as response:
        return bytes(response.read())
