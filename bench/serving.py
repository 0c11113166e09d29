"""The server and its pages beside the same map in Dash."""

import csv
import json
import mmap
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from statistics import median

from harness import (
    BENCH,
    DATA,
    PEER_ENV,
    Row,
    Server,
    at_least,
    at_most,
    copy_scottish_files,
    duration,
    fetch,
    race,
    run,
    server,
)

DASH_MAP = "/_dash-layout"
"""The reply that holds Dash's dots. Its first page is only a shell."""


@contextmanager
def dash(folder: Path) -> Iterator[Server]:
    """The socket listens from the start, so a first request waits for the app rather than polling for it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = ("--preload", "--workers", "2", "--log-level", "error", "--bind", f"fd://{listener.fileno()}")
        with subprocess.Popen(
            (sys.executable, "-m", "gunicorn", *options, "dash_map:server"),
            cwd=BENCH / "peers",
            env=PEER_ENV | {"MATCHES": str(folder)},
            pass_fds=[listener.fileno()],
        ) as child:
            try:
                yield Server(f"http://127.0.0.1:{listener.getsockname()[1]}", child.pid)
            finally:
                child.terminate()


def seconds_to_fetch(url: str) -> float:
    began = time.perf_counter()
    fetch(url)
    return time.perf_counter() - began


def launch(scratch: Path) -> Iterator[Row]:
    def first_page(start: Callable[[], AbstractContextManager[Server]]) -> float:
        began = time.perf_counter()
        with start() as site:
            fetch(site.url)
            return time.perf_counter() - began

    copy_scottish_files(scratch)
    theirs = median(first_page(lambda: dash(scratch)) for _ in range(3))
    mine = median(first_page(lambda: server("--data", scratch)) for _ in range(7))
    yield race("Launch to first page", theirs, mine, 20)


def browser(scratch: Path) -> Iterator[Row]:
    copy_scottish_files(scratch)
    with dash(scratch) as peer, server() as site:
        fetch(peer.url)
        report = json.loads(run("node", BENCH / "browser.mjs", site.url, peer.url).output)
    theirs, mine = report["dash"], report["oneLeague"]
    yield race("Navigation to visible dots", theirs["visible"], mine["visible"], 10)
    for work, way in (("First load, as sent (peer: gzipped)", "sent"), ("First load, both gzipped", "gzipped")):
        peer_size, size = theirs["gzipped"] / 1000, mine[way] / 1000
        target = at_most(size, 350, "kB") if way == "sent" else ""
        yield Row(work, f"{peer_size:,.0f} kB", f"{size:.0f} kB", f"{peer_size / size:.1f}×", target)
    for work, clicks in (("Click to neighbours", mine), ("The same on the pooled map", report["allLeagues"])):
        ratio = theirs["click"] / clicks["click"]
        costs = (f"{duration(each['click'])}, {each['requestsPerClick']:g} req." for each in (theirs, clicks))
        target = "no request: MISSED" if clicks["requestsPerClick"] else at_least(ratio, 3)
        yield Row(work, next(costs), next(costs), f"{ratio:.1f}×", target)


def per_second(url: str) -> float:
    """The better of a client that accepts compression and one that does not."""

    def rate(encodings: str) -> float:
        said = run("wrk", "-t1", "-c16", "-d3s", "-H", f"Accept-Encoding: {encodings}", url).output
        found = re.search(r"Requests/sec:\s*([\d.]+)", said)
        return float(found[1]) if found and "Non-2xx" not in said else sys.exit(f"{url} failed under load:\n{said}")

    fetch(url)
    return max(rate("identity"), rate("gzip, br"))


def requests(scratch: Path) -> Iterator[Row]:
    copy_scottish_files(scratch)
    with dash(scratch) as peer, server() as site:
        theirs, mine = per_second(peer.url + DASH_MAP), per_second(site.url + "/")
    ratio = mine / theirs
    yield Row("Map requests a second", f"{theirs:,.0f}", f"{mine:,.0f}", f"{ratio:.1f}×", at_least(ratio, 5))


def resident_megabytes(pid: int | str) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * mmap.PAGESIZE / 1e6


def memory(scratch: Path) -> Iterator[Row]:
    copy_scottish_files(scratch)
    with dash(scratch) as peer:
        for _ in range(10):
            fetch(peer.url + DASH_MAP)
        workers = Path(f"/proc/{peer.pid}/task/{peer.pid}/children").read_text().split()
        theirs = min(map(resident_megabytes, workers))
    with (BENCH / "tightest-spreads.csv").open() as file:
        leagues = [*dict.fromkeys(row["league"] for row in csv.DictReader(file)), "all"]
    from_files = ("--no-built-in", "--data", DATA / "matches")
    for work, options in (("Memory, all leagues loaded", ()), ("The same from the match files", from_files)):
        with server(*options) as site:
            for league in leagues:
                fetch(f"{site.url}/?league={league}")
            mine = resident_megabytes(site.pid)
        yield Row(work, f"{theirs:.0f} MB", f"{mine:.0f} MB", f"{theirs / mine:.1f}×", at_most(mine, 80, "MB"))


def pages(_: Path) -> Iterator[Row]:
    clubs = ("arsenal", "chelsea", "everton", "liverpool", "fulham")
    with server() as site:
        for work, address, values in (
            ("Map page, another selection", "/?league=E0&pick={}-2024-25", clubs),
            ("Trajectories page, another club", "/trajectories?league=E0&club={}", clubs),
            ("Results page, another season", "/results?league=E0&season={}", range(2015, 2020)),
            ("Club page, another era", "/club?club=liverpool&era={}..2023", range(2015, 2020)),
            ("Players page, regrouped", "/players?min_games={}", (8, 11, 14, 17, 20)),
        ):
            seconds = median(seconds_to_fetch(site.url + address.format(value)) for value in values)
            yield Row(work, "", duration(seconds))
