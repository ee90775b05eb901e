"""Score the connected model on a DABench-style folder: `questions.jsonl` and `tables/`.

Each question is a new analysis through the real command line, with the model that WORKINGS_BASE_URL, WORKINGS_MODEL
and WORKINGS_API_KEY name. It is right if the card's answer gives every `@name[value]` as the folder does.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Question = dict[str, Any]


@dataclass(frozen=True)
class Score:
    right: bool
    calls: int
    tokens: int
    untraced: int


def is_same(given: str | None, expected: str) -> bool:
    try:
        return given is not None and abs(float(given) - float(expected)) < 1e-6
    except ValueError:
        return str(given).strip(" \"'").casefold() == expected.strip(" \"'").casefold()


def score(question: Question, folder: Path, workings: str, keep: Path) -> Score:
    into = keep / str(question["id"])
    ask = f"{question['question']}\n{question['constraints']}\nGive the answer as: {question['format']}"
    table = folder / "tables" / question["file_name"]
    command = [workings, "analyze", str(table), "--ask", ask, "--guess", "--into", str(into), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)
    if done.returncode != 0:
        print(f"{question['id']} failed: {done.stderr.strip()}", flush=True)
        return Score(right=False, calls=0, tokens=0, untraced=0)

    dashboard = json.loads(done.stdout)
    given = dict(re.findall(r"@(\w+)\[(.*?)\]", dashboard["answer"], re.DOTALL))
    wrong = {name: value for name, value in question["answers"] if not is_same(given.get(name), value)}
    messages = [json.loads(line) for line in (into / "chats" / "1.jsonl").read_text("utf-8").splitlines()]
    works = [message["work"] for message in messages if message.get("work")]
    calls = sum(len(work["sent"]) for work in works)
    verdict = f"wrong: {given}, not {wrong}" if wrong else "right"
    print(f"{question['id']} ({question['level']}, {calls} calls) {verdict}", flush=True)
    untraced = len(dashboard["unverified"]) + sum(len(message["unverified"]) for message in messages[:-1])
    return Score(not wrong, calls, sum(work["tokens"] for work in works), untraced)


def pick(questions: list[Question], per_level: int, seed: int) -> list[Question]:
    shuffled = random.Random(seed).sample(questions, len(questions))
    levels = sorted({question["level"] for question in questions})
    return [it for level in levels for it in [each for each in shuffled if each["level"] == level][:per_level]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--workings", default=str(Path(__file__).parents[2] / "run"), help="the command to score")
    parser.add_argument("--per-level", type=int, help="this many questions of each level, picked at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="questions at once")
    parser.add_argument("--keep", type=Path, help="keep the analyses in this folder")
    args = parser.parse_args()
    if not os.environ.get("WORKINGS_BASE_URL"):
        sys.exit("Set WORKINGS_BASE_URL to the endpoint to score.")

    questions = [json.loads(line) for line in (args.folder / "questions.jsonl").read_text("utf-8").splitlines()]
    questions = pick(questions, args.per_level or len(questions), args.seed)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
        keep = args.keep or Path(scratch)
        scores = list(pool.map(lambda question: score(question, args.folder, args.workings, keep), questions))

    print(f"{sum(it.right for it in scores)} of {len(scores)} right; {sum(it.untraced for it in scores)} untraced")
    if finished := [it for it in scores if it.calls]:
        calls, tokens = (
            statistics.median(each) for each in zip(*((it.calls, it.tokens) for it in finished), strict=True)
        )
        print(f"Median of {calls:g} model calls and {tokens:,.0f} tokens a finished question")


if __name__ == "__main__":
    main()
