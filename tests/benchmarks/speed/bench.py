"""Runs Workings and its peers as processes, and measures them.

This process imports nothing heavy: a child's peak memory is never reported as less than its parent's.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Timing:
    printed: float
    """Seconds until the result was on stdout. For `analyze` that is the finished card; the workbook follows."""
    ended: float
    peak_bytes: int
    output: bytes

    def json(self) -> Any:
        return json.loads(self.output)


@dataclass(frozen=True)
class PeerTiming:
    name: str
    seconds: float
    figures: dict[str, Any]


@dataclass(frozen=True)
class Bench:
    workings: Path
    window: Path | None
    data: Path
    scratch: Path

    def input(self, name: str) -> Path:
        path = self.data / name
        if not path.exists():
            subprocess.run([sys.executable, "-B", HERE / "data.py", path], check=True)
            # Or the disk would still be writing it during the measurement.
            os.sync()
        return path

    def run(self, *arguments: str | Path) -> Timing:
        """The whole process, from before it is started."""
        environment = {name: value for name, value in os.environ.items() if name != "WORKINGS_BASE_URL"}
        environment |= {"WORKINGS_HOME": str(self.scratch), "WORKINGS_SETTINGS": str(self.scratch / "settings.json")}
        command = [self.workings, *arguments]
        with tempfile.TemporaryFile() as errors:
            began = time.perf_counter()
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, env=environment
            )
            assert process.stdout is not None
            watch = MemoryWatch(process.pid)
            output, printed = process.stdout.read(1), time.perf_counter() - began
            output += process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            ended, process.returncode = time.perf_counter() - began, os.waitstatus_to_exitcode(status)
            if process.returncode != 0:
                errors.seek(0)
                sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read().decode()}")
        return Timing(printed, ended, max(watch.peak_bytes, usage.ru_maxrss * MAXRSS_UNIT), output)

    def peer(self, name: str, file: Path, runs: int = 1) -> PeerTiming:
        command = [sys.executable, "-B", str(HERE / "peers.py"), name, str(file), str(runs)]
        return PeerTiming(name, **json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


class MemoryWatch:
    """The most that a process and its children hold together, in samples.

    They map the same table, so only the most that any one has mapped is counted. Linux alone tells that apart.
    """

    def __init__(self, pid: int) -> None:
        self.peak_bytes = 0
        threading.Thread(target=self._watch, args=[psutil.Process(pid)], daemon=True).start()

    def _watch(self, process: Any) -> None:
        while process.is_running():
            time.sleep(0.1)
            with suppress(psutil.Error):
                memories = [each.memory_info() for each in [process, *process.children()]]
                mapped = [getattr(memory, "shared", 0) for memory in memories]
                held = sum(memory.rss for memory in memories) - sum(mapped) + max(mapped)
                self.peak_bytes = max(self.peak_bytes, held)


def require_same(ours: dict[str, Any], peer: PeerTiming) -> None:
    """A time counts only if both sides found the same."""

    def is_same(mine: object, theirs: object) -> bool:
        if isinstance(mine, int | float) and isinstance(theirs, int | float):
            return math.isclose(mine, theirs, rel_tol=1e-10, abs_tol=1e-6)
        return str(mine).removesuffix("T00:00:00") == str(theirs).removesuffix("T00:00:00")

    for name, theirs in peer.figures.items():
        if not is_same(ours.get(name), theirs):
            sys.exit(f"Workings and {peer.name} disagree on {name}: {ours.get(name)} against {theirs}.")
