"""How often each side reaches the tightest known grouping.

Run alone, as `python tightest.py SEEDS`, it searches from that many more seeds and lowers any spread
in tightest-spreads.csv that it beats.
"""

import csv
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import BENCH, DATA, Row, at_most, fetch, peer, server

KNOWN = BENCH / "tightest-spreads.csv"
ROUNDING = 1e-3

Case = tuple[str, int, int]
"""A league, its number of full team-seasons and a number of groups."""


def known() -> dict[Case, float]:
    with KNOWN.open() as file:
        lines = list(csv.reader(file))[1:]
    return {(league, int(size), int(k)): float(spread) for league, size, k, spread in lines}


def our_spread(url: str, case: Case, seed: int) -> float:
    league, size, k = case
    fitted = json.loads(fetch(f"{url}/api/map?league={league}&groups={k}&seed={seed}"))
    if sum(not season["provisional"] for season in fitted["team_seasons"]) != size:
        sys.exit(f"{league} no longer has {size} full team-seasons, so its spreads cannot be compared.")
    return float(fitted["spread"])


def rows(_: Path) -> Iterator[Row]:
    listed = known()
    leagues = dict.fromkeys(league for league, _, _ in listed)
    report = json.loads(peer("spreads.py", DATA / "matches", *leagues, repeats=1).output)
    theirs = {(league, size, k): spread for league, size, k, spread in report["spreads"]}
    with server() as site:
        mine = {case: our_spread(site.url, case, 0) for case in listed}
    best = {case: min(listed[case], theirs[case], mine[case]) for case in listed}
    peer_hits, hits = (sum(side[case] < best[case] + ROUNDING for case in best) for side in (theirs, mine))
    work, target = "Tightest known grouping, 22 leagues by k = 2 to 7", at_most(len(best) - hits, 0, "misses")
    yield Row(work, f"{peer_hits} of {len(best)}", f"{hits} of {len(best)}", "", target)


def search(seeds: int) -> None:
    best = known()
    with server() as site:
        for case, spread in best.items():
            best[case] = min(spread, *(our_spread(site.url, case, seed) for seed in range(1, seeds + 1)))
    lines = (f"{league},{size},{k},{spread:.4f}\n" for (league, size, k), spread in best.items())
    KNOWN.write_text("league,team_seasons,groups,spread\n" + "".join(lines))


if __name__ == "__main__":
    search(int(sys.argv[1]))
