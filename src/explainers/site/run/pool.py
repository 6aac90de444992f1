"""Share scripts out among worker processes, one a core."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from explainers.site.project import Project

# The scripts already fill the cores, and one thread also keeps sums in a repeatable order.
_SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}


def run_all(project: Project, scripts: list[Path]) -> Iterator[tuple[Path, dict[str, Any], float]]:
    """Yield each script as it ends, with the worker's answer and the seconds that it took."""
    cores = os.cpu_count() or 1
    # Forking a process that has loaded numerical libraries is safe only on Linux.
    forks = sys.platform == "linux" and len(scripts) > cores
    mine = threading.local()

    def run(script: Path) -> tuple[Path, dict[str, Any], float]:
        started = time.monotonic()
        worker = getattr(mine, "worker", None) or workers.enter_context(_start(project, forks))
        assert worker.stdin
        assert worker.stdout
        kind = "script" if script.parent == project.scripts else "lab"
        with suppress(BrokenPipeError):
            print(json.dumps([str(script), kind]), file=worker.stdin, flush=True)
        reply = worker.stdout.readline()
        mine.worker = worker if forks and reply else None
        if reply:
            return script, json.loads(reply), time.monotonic() - started
        problem = (project.shown(script), f"Python stopped with exit code {worker.wait()}")
        return script, {"values": None, "problems": [problem], "inputs": {}}, 0

    with ExitStack() as workers, ThreadPoolExecutor(cores) as pool:
        for finished in as_completed([pool.submit(run, script) for script in scripts]):
            yield finished.result()


def _start(project: Project, forks: bool) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("worker.py"), "fork" if forks else "once"],
        cwd=project.root,
        env=os.environ | _SETTINGS,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
