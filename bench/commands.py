"""The command line beside pandas and scikit-learn."""

import json
import os
import random
from collections.abc import Iterator
from pathlib import Path

from harness import BINARY, DATA, Row, Run, at_most, copy_scottish_files, cost, duration, ours, peer, race, run


def spreads(work: str, theirs: Run, mine: Run) -> Row:
    first, second = (json.loads(result.output)["spread"] for result in (theirs, mine))
    return Row(f"{work}: spread (lower is tighter)", f"{first:.3f}", f"{second:.3f}", f"{second / first:.4f}")


def growth(work: str, small: Run, large: Run) -> Row:
    ratios = f"{large.seconds / small.seconds:.1f}× the time, {large.megabytes / small.megabytes:.1f}× the memory"
    return Row(work, "", cost(large), ratios)


def one_league(folder: Path) -> tuple[str | Path, ...]:
    copy_scottish_files(folder)
    return "--league", "SC0", "--no-built-in", "--data", folder, "--format", "json"


def league_map(scratch: Path) -> Iterator[Row]:
    mine = ours("map", *one_league(scratch), repeats=21)
    theirs = peer("style_map.py", scratch, "SC0", "--map-only", repeats=5)
    yield race("Scottish map from 26 files", theirs.seconds, mine.seconds, 10)
    yield spreads("Scottish map", theirs, mine)


def findings(scratch: Path) -> Iterator[Row]:
    options = one_league(scratch)
    theirs = peer("style_map.py", scratch, "SC0")
    yield race("Scottish findings", theirs.seconds, ours("findings", *options, "--resamples", "0").seconds, 10)
    yield race("The same with a bootstrap, which the peer lacks", theirs.seconds, ours("findings", *options).seconds)


def all_leagues(scratch: Path) -> Iterator[Row]:
    matches = DATA / "matches"
    command = ("map", "--league", "all", "--no-built-in", "--format", "csv", "--data")
    mine = ours(*command, matches)
    theirs = peer("style_map.py", matches, "all", "--map-only")
    yield race("All leagues from the files", theirs.seconds, mine.seconds, 10)
    yield Row("All leagues, one copy of the files", "", cost(mine))
    for path in matches.glob("*.csv"):
        heading, _, rows = path.read_bytes().partition(b"\n")
        code, _, season = path.name.partition("_")
        for copy in range(10):
            renamed = (b"\n" + rows).replace(f"\n{code},".encode(), f"\n{code}x{copy},".encode())
            (scratch / f"{code}x{copy}_{season}").write_bytes(heading + renamed)
    os.sync()  # Writing the copies back to disk would compete with the timed runs.
    yield growth("All leagues, ten copies as separate leagues", mine, ours(*command, scratch, repeats=5))


def styles(_: Path) -> Iterator[Row]:
    folder = DATA / "wyscout/premier-league-2018-23"
    mine = ours("styles", "--data", folder, "--hold-out", "2022/23", "--format", "json")
    theirs = peer("playing_styles.py", folder, "2022/23", repeats=1)
    yield race("Playing styles with validation", theirs.seconds, mine.seconds, 30)


def players(scratch: Path) -> Iterator[Row]:
    command = ("players", "--data", DATA / "players/MC2012Data.csv")
    features = scratch / "features.csv"
    table = run(BINARY, *command, "--set", "features=on", "--part", "features", "--format", "csv")
    features.write_text(table.output, encoding="utf-8")
    theirs, mine = peer("players.py", features, repeats=1), ours(*command, "--format", "json")
    yield race("Player groups (peer: the fit alone)", theirs.seconds, mine.seconds)
    yield spreads("Player groups", theirs, mine)
    yield Row("Roles of the built-in players", "", cost(ours("players", "--format", "csv", repeats=3)))
    yield Row("A shortlist's chart", "", cost(ours("players", "--like", "Kanté", "--format", "svg", repeats=3)))


def publishing(scratch: Path) -> Iterator[Row]:
    chart = ours("map", "--league", "E1", "--format", "html")
    kilobytes = len(chart.output.encode()) / 1e3
    size = f"{duration(chart.seconds)}, {kilobytes:.0f} kB"
    yield Row("The Championship's map as one file", "", size, "", at_most(kilobytes, 700, "kB"))
    site = ours("site", scratch / "site", repeats=1)
    megabytes = sum(path.stat().st_size for path in scratch.rglob("*") if path.is_file()) / 1e6
    yield Row("The static site", "", f"{duration(site.seconds)}, {megabytes:.0f} MB on disk", "", at_most(megabytes, 150, "MB"))


def write_table(path: Path, rows: int) -> Path:
    """Named rows of 50 numbers, scattered about eight centres."""
    rng = random.Random(0)
    centres = [[rng.gauss(0, 1) for _ in range(50)] for _ in range(8)]
    with path.open("w") as file:
        print("name", *(f"stat {column}" for column in range(50)), sep=",", file=file)
        for row in range(rows):
            numbers = ",".join([f"{mean + 4 * rng.random():.3f}" for mean in rng.choice(centres)])
            file.write(f"Row {row},{numbers}\n")
    return path


def cluster(scratch: Path) -> Iterator[Row]:
    small, large = (
        ours("cluster", write_table(scratch / f"{rows}.csv", rows), "--groups", "8", "--format", "csv", repeats=1)
        for rows in (10_000, 100_000)
    )
    yield Row("Any table, 10,000 rows by 50 columns", "", cost(small))
    yield growth("Any table, 100,000 rows by 50 columns", small, large)


def questions(_: Path) -> Iterator[Row]:
    """Each page from a cold start, beside the findings on the same data."""
    files = ("--data", DATA / "matches")
    for work, league, address, options in (
        ("Points against play", "E0", "/results?league=E0", ()),
        ("The same for all leagues", "all", "/results?league=all", ()),
        ("A manager's era", "E0", "/club?club=liverpool&era=klopp", ()),
        ("The same match by match, from all the files", "E0", "/club?club=liverpool&era=klopp", files),
        ("An era's nearest, strength aside", "E0", "/?league=E0&pick=liverpool-klopp&ignore_strength=on", ()),
        ("A fixture's brief, from all the files", "SC0", "/form?club=hearts&opponent=hibernian", files),
    ):
        findings, page = (
            ours("page", wanted, "--format", "svg", *options, repeats=3).seconds
            for wanted in (f"/findings?league={league}", address)
        )
        yield race(f"{work} (peer: our findings)", findings, page, 1)
