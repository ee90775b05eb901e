"""Times Workings beside its peers, on invented data, and prints Markdown tables. docs/speed.md gives the method."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from bench import ROOT, Bench
from rows import TABLES

PAGE = ROOT / "docs" / "speed.md"


def markdown(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def update_page(cells: list[str]) -> None:
    """Replaces the line of the page that has the same first cell."""
    line = re.compile(rf"^\| {re.escape(cells[0])} \|.*", re.MULTILINE)
    page, found = line.subn(lambda _: markdown(cells), PAGE.read_text("utf-8"), count=1)
    PAGE.write_text(page, "utf-8")
    if not found:
        print(f"{PAGE.name} has no line for {cells[0]}.", file=sys.stderr)


def absolute(path: str) -> Path:
    return Path(path).absolute()


def main() -> None:
    known = [name for table in TABLES for name in table.rows]
    usual = [name for table in TABLES if table.by_default for name in table.rows]
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("rows", nargs="*", default=usual, help=f"any of {', '.join(known)}; the last two only if named")
    parser.add_argument("--workings", type=absolute, required=True, help="the command line's release binary")
    parser.add_argument("--window", type=absolute, help="the window's release binary")
    parser.add_argument("--data", type=absolute, help="keep the invented data in this folder, to use it again")
    parser.add_argument("--page", action="store_true", help="also put the figures in docs/speed.md")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(known):
        parser.error(f"there is no row called {' or '.join(sorted(unknown))}; choose from {', '.join(known)}")

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.workings, args.window, args.data or Path(scratch), Path(scratch))
        bench.data.mkdir(parents=True, exist_ok=True)
        bench.run("setup")
        for table in TABLES:
            chosen = [measure for name, measure in table.rows.items() if name in args.rows]
            lines = [cells for measure in chosen for cells in measure(bench)]
            if lines:
                print(markdown(table.heading), "|---" * len(table.heading) + "|", sep="\n")
                print(*map(markdown, lines), "", sep="\n", flush=True)
            for cells in lines if args.page else []:
                update_page(cells)


if __name__ == "__main__":
    main()
