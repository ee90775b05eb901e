"""Score the built-in analyst's findings: how many planted effects it names, and how often noise fools it.

Only a finding of high or medium confidence counts. By default `w.stats.findings` is called in this process. With
--workings each table is written as a CSV file and goes through the whole product, column roles included.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[3] / "resources" / "kit"))

from noise import NOISE
from planted import PLANTED
from tables import Table

from workings import stats

LEAST_FOUND, MOST_FALSE = 0.9, 0.05
Maker = Callable[[np.random.Generator], Table]


def claims(table: Table, workings: str | None) -> list[str]:
    if workings is None:
        found = stats.findings(table.rows, table.measures, time=table.time, groups=table.groups)
        return [finding.text for finding in found if finding.confidence != "low"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        table.rows.to_csv(file, index=False)
        command = [workings, "analyze", str(file), "--guess", "--json", "--into", str(Path(folder, "analysis"))]
        dashboard = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return [finding["text"] for finding in dashboard["findings"] if finding["confidence"] != "low"]


def share_with_claim(makers: Sequence[Maker], options: argparse.Namespace) -> float:
    """The share of tables with the expected finding; for noise, with any."""
    hits = []
    for make in (make for make in makers if re.search(options.only, make.__name__)):
        for seed in range(options.seed, options.seed + options.tables):
            table = make(np.random.default_rng([seed, zlib.crc32(make.__name__.encode())]))
            made = claims(table, options.workings)
            hits.append(any(re.search(table.expected, text) for text in made))
            if options.verbose and hits[-1] != bool(table.expected):
                print(f"    seed {seed}: {made}")
        print(f"{sum(hits[-options.tables :]):4} of {options.tables}  {make.__name__:26}{make.__doc__}", flush=True)
    return float(np.mean(hits)) if hits else np.nan


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=40, help="tables of each kind")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--only", default="", help="only the kinds whose names match this")
    parser.add_argument("--workings", help="the binary to run")
    parser.add_argument("--verbose", action="store_true", help="print the findings on each table that goes wrong")
    options = parser.parse_args()
    found = share_with_claim(PLANTED, options)
    print(f"Planted effects found and named: {found:.1%} (at least {LEAST_FOUND:.0%} wanted)\n")
    false = share_with_claim(NOISE, options)
    print(f"Noise tables with a pattern: {false:.1%} (at most {MOST_FALSE:.0%} wanted)")
    sys.exit(found < LEAST_FOUND or false > MOST_FALSE)


if __name__ == "__main__":
    main()
