"""What is measured. Each function gives lines of one of the tables in docs/speed.md."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from bench import ROOT, Bench, PeerTiming, Timing, require_same

MB = 1_000_000
Lines = Iterator[list[str]]


def seconds(value: float) -> str:
    return f"{value:.2f} s" if value >= 0.1 else f"{value * 1000:.0f} ms"


def size(count: float) -> str:
    return f"{count / MB:,.0f} MB"


def verdict(is_met: bool) -> str:
    return "yes" if is_met else "**no**"


def typical(timings: list[Timing]) -> Timing:
    """The median times, and the highest peak."""
    printed, ended = median(it.printed for it in timings), median(it.ended for it in timings)
    return replace(timings[-1], printed=printed, ended=ended, peak_bytes=max(it.peak_bytes for it in timings))


def look(bench: Bench, file: Path, peers: tuple[str, ...] = ("Polars",), runs: int = 5) -> tuple[Timing, PeerTiming]:
    """Workings, and the fastest of the peers."""
    ours = typical([bench.run("look", file, "--json") for _ in range(runs)])
    found = ours.json()
    figures = {f"{column['name']}: {name}": value for column in found["columns"] for name, value in column.items()}
    timings = [bench.peer(peer, file, runs) for peer in peers]
    for peer in timings:
        require_same(figures | {"rows": found["rows"]}, peer)
        print(f"{file.name}: {peer.name} took {seconds(peer.seconds)}", file=sys.stderr)
    return ours, min(timings, key=lambda peer: peer.seconds)


def analyze(bench: Bench, *data: str | Path) -> tuple[Timing, Path]:
    folder = bench.scratch / "analysis"
    shutil.rmtree(folder, ignore_errors=True)
    return bench.run("analyze", *data, "--guess", "--into", folder, "--json"), folder


def analyze_sales(bench: Bench, file: Path, runs: int = 1) -> Timing:
    ours = typical([analyze(bench, file)[0] for _ in range(runs)])
    card = ours.json()
    require_same({"rows": card["rowsTotal"], "total": card["kpis"][0]["value"]}, bench.peer("total", file))
    return ours


def against(work: str, ours: float, peer: PeerTiming, target: int) -> list[str]:
    ratio = peer.seconds / ours
    theirs = f"{peer.name} {seconds(peer.seconds)}"
    return [work, seconds(ours), theirs, f"{ratio:.1f}×", f"{target}×", verdict(ratio >= target)]


def within(work: str, ours: float, most: float, show: Callable[[float], str]) -> list[str]:
    return [work, show(ours), "", "", show(most), verdict(ours <= most)]


def look_clean(bench: Bench) -> Lines:
    file = bench.input("sales.csv")
    ours, peer = look(bench, file, ("Polars", "DuckDB", "pandas"))
    yield against("`look`, clean CSV", ours.ended, peer, 2)
    yield within("peak memory of `look`, clean CSV", ours.peak_bytes, file.stat().st_size + 50 * MB, size)


def look_european(bench: Bench) -> Lines:
    file = bench.input("sales-european.csv")
    ours, peer = look(bench, file)
    yield against("`look`, European CSV", ours.ended, peer, 3)
    yield within("peak memory of `look`, European CSV", ours.peak_bytes, file.stat().st_size + 50 * MB, size)


def look_xlsx(bench: Bench) -> Lines:
    file = bench.input("sales-100k.xlsx")
    ours, peer = look(bench, file)
    yield against("`look`, 100,000-row xlsx", ours.ended, peer, 1)
    yield within("peak memory of `look`, xlsx", ours.peak_bytes, file.stat().st_size + 50 * MB, size)


def workbook(bench: Bench) -> Lines:
    """With its workbook deleted, `export` writes that again from the last run's cleaned table, and then copies it."""
    _, folder = analyze(bench, bench.input("sales-100k.csv"))
    cleaned, copy = bench.scratch / "cleaned.csv", bench.scratch / "copy.xlsx"

    def write() -> Timing:
        (folder / "results.xlsx").unlink()
        return bench.run("export", folder, copy)

    ours = typical([write() for _ in range(5)])
    bench.run("export", folder, cleaned)
    peer = bench.peer("XlsxWriter", cleaned)
    require_same(bench.peer("Polars", copy).figures, peer)
    yield against("writing a 100,000-row `results.xlsx`", ours.ended, replace(peer, name="pandas with XlsxWriter"), 10)


def overview(bench: Bench) -> Lines:
    ours = analyze_sales(bench, bench.input("sales.csv"), runs=3)
    yield within("`analyze`, 2 million rows, to the finished card", ours.printed, 5, seconds)


def window(bench: Bench) -> Lines:
    if bench.window is None:
        print("Leaving out the window, which needs --window.", file=sys.stderr)
        return
    results = bench.scratch / "window.json"
    given = {"WINDOW": bench.window, "BENCH_CSV": bench.input("sales.csv"), "BENCH_OUT": results}
    environment = os.environ | {f"WORKINGS_{name}": str(path) for name, path in given.items()}
    screen = ["xvfb-run", "--auto-servernum", "--server-args", "-screen 0 1600x1200x24"]
    subprocess.run([*screen, "npm", "run", "bench:window"], cwd=ROOT, env=environment, stdout=sys.stderr, check=True)
    for row in json.loads(results.read_text("utf-8")):
        target = [seconds(row["target"]), verdict(row["seconds"] <= row["target"])] if row["target"] else ["", ""]
        yield [row["work"], seconds(row["seconds"]), *target]


def shapes(bench: Bench) -> Lines:
    for name in ("events.csv", "sensors.csv", "tickets.csv"):
        file = bench.input(name)
        (ours, peer), (analysis, _) = look(bench, file, runs=3), analyze(bench, file)
        times = [seconds(ours.ended), seconds(peer.seconds), f"{peer.seconds / ours.ended:.1f}×"]
        yield [f"`{name}`", size(file.stat().st_size), *times, size(ours.peak_bytes), seconds(analysis.printed)]


def commands(bench: Bench) -> Lines:
    sample = ROOT / "resources" / "sample" / "cafe-sales.csv"
    # The sample's last weeks stand in for its next file.
    header, *rows = sample.read_text("utf-8").splitlines(keepends=True)
    earlier, later = bench.scratch / "earlier.csv", bench.scratch / "later.csv"
    earlier.write_text("".join([header, *rows[:-400]]), "utf-8")
    later.write_text("".join([header, *rows[-400:]]), "utf-8")
    small = dict(each_command(bench, earlier, later))
    for work, large in each_command(bench, bench.input("sales.csv"), bench.input("sales-next-month.csv")):
        yield [f"`{work}`", *(seconds(time) for it in (small[work], large) for time in (it.printed, it.ended))]


def each_command(bench: Bench, file: Path, next_file: Path) -> Iterator[tuple[str, Timing]]:
    yield "look", bench.run("look", file)
    first, folder = analyze(bench, file)
    yield "analyze", first
    changes = first.json()["changes"]
    change = next(it["id"] for it in changes if it["kind"] == "removed" and it["listedBy"] == "script")
    yield "ask", bench.run("ask", folder, "average total by shop")
    yield "rerun", bench.run("rerun", folder)
    yield "change", bench.run("change", folder, change)
    yield "rerun --without", bench.run("rerun", folder, "--without", change)
    yield "rerun --add", bench.run("rerun", folder, "--add", next_file, "--guess")
    yield "versions", bench.run("versions", folder)
    yield "versions --compare", bench.run("versions", folder, "--compare", "1", "2")
    for kind in ("html", "md", "xlsx", "csv"):
        yield f"export .{kind}", bench.run("export", folder, bench.scratch / f"export.{kind}")


def at_scale(*names: str) -> Callable[[Bench], Lines]:
    def lines(bench: Bench) -> Lines:
        for name in names:
            file = bench.input(name)
            looked = typical([bench.run("look", file, "--json") for _ in range(3)])
            analysis = analyze_sales(bench, file)
            yield [
                f"{looked.json()['rows'] // 1_000_000} million",
                *(size(file.stat().st_size), seconds(looked.ended), size(looked.peak_bytes)),
                *(seconds(analysis.printed), seconds(analysis.ended), size(analysis.peak_bytes)),
            ]

    return lines


@dataclass(frozen=True)
class Table:
    heading: list[str]
    rows: dict[str, Callable[[Bench], Lines]]
    by_default: bool = True


TABLES = [
    Table(
        ["work", "Workings", "fastest peer", "ratio", "target", "met"],
        {
            "clean": look_clean,
            "european": look_european,
            "xlsx": look_xlsx,
            "workbook": workbook,
            "overview": overview,
        },
    ),
    Table(["in the window", "time", "target", "met"], {"window": window}),
    Table(["input", "size", "`look`", "Polars", "ratio", "peak of `look`", "card"], {"shapes": shapes}),
    Table(["command", "sample: result", "exit", "2 million rows: result", "exit"], {"commands": commands}),
    Table(
        ["rows", "size", "`look`", "peak of `look`", "card", "exit", "peak of `analyze`"],
        {"tenfold": at_scale("sales.csv", "sales-tenfold.csv"), "2gb": at_scale("sales-2gb.csv")},
        by_default=False,
    ),
]
