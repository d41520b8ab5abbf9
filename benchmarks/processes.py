"""What the benchmark scripts share: measuring a process, checking results, printing a table."""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from typing import NamedTuple

RFORMULA = [sys.executable, "-m", "rformula"]
_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the unit of ru_maxrss


class Finished(NamedTuple):
    output: str
    seconds: float
    megabytes: float
    """The peak of resident memory."""


def run_process(command: Sequence[str], folder: str | None = None) -> Finished:
    """Run a command to its end, and stop the benchmark if it fails."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
        return Finished(output.read(), seconds, usage.ru_maxrss / _MEGABYTE)


def agree(ours: list[float], theirs: list[float], tolerance: float = 1e-8) -> bool:
    return len(ours) == len(theirs) and all(
        math.isclose(a, b, rel_tol=tolerance, abs_tol=1e-12) or (math.isnan(a) and math.isnan(b))
        for a, b in zip(ours, theirs, strict=True)
    )


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(labels: Sequence[str], figures: Sequence[str]) -> None:
    print_row(*labels, *figures)
    print_row(*["---"] * len(labels), *["---:"] * len(figures))
