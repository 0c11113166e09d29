"""Times Team Style Map beside its Python peers and prints one Markdown table."""

import argparse
import os
import platform
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import commands
import serving
import tightest
from harness import DATA, Row

ROWS: dict[str, Callable[[Path], Iterator[Row]]] = {
    "map": commands.league_map,
    "findings": commands.findings,
    "all": commands.all_leagues,
    "styles": commands.styles,
    "tightest": tightest.rows,
    "launch": serving.launch,
    "browser": serving.browser,
    "requests": serving.requests,
    "memory": serving.memory,
    "players": commands.players,
    "cluster": commands.cluster,
    "questions": commands.questions,
    "publishing": commands.publishing,
    "pages": serving.pages,
}


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return f"{model[1] if model else platform.machine()}, {cores} cores, {memory:.0f} GiB, {platform.system()}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)} (default: every one)")
    names = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"no row is called {unknown[0]}; choose from {', '.join(ROWS)}")
    if set(names) - {"cluster", "pages"} and not DATA.is_dir():
        parser.error(f"{DATA} is not a folder; set TEAM_STYLE_MAP_DATA")

    began = time.perf_counter()
    print("| Work | Peer | Ours | Ratio | Target |\n|---|--:|--:|--:|---|")
    for name in names:
        with TemporaryDirectory() as scratch:
            for row in ROWS[name](Path(scratch)):
                print(f"| {' | '.join(row)} |", flush=True)
    print(f"\n{hardware()}. The run took {time.perf_counter() - began:.0f} s.")


if __name__ == "__main__":
    main()
