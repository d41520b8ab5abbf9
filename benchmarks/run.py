"""Time the same R text under rformula and GNU R in one run, and print the ratios.

    python benchmarks/run.py [--rscript PATH] [NAME ...]

A workload is a file in workloads/: a comment that describes it, set-up code, a line `# timed`,
and the timed code. That code ends in a few numbers, which must agree between the two sides.
Each side runs in a process of its own, once to warm up and then several times; the least
elapsed time counts. Peak memory is that of the whole process, set-up included.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from processes import RFORMULA, agree, print_header, print_row, run_process

WORKLOADS = Path(__file__).parent / "workloads"
MARK = "benchmark result:"
BUDGET = 1.0
"""Seconds of timed runs after which a workload is not repeated again."""

DRIVER = """
.timed <- quote({{
{timed}
}})
.run <- function() {{
  set.seed(1)
  elapsed <- system.time(.check <<- eval(.timed, globalenv()))[["elapsed"]]
  elapsed
}}
.first <- .run()
.times <- .run()
while (length(.times) < {repeats} && sum(.times) < {budget}) .times <- c(.times, .run())
cat("\\n{mark}", sprintf("%.17g", c(min(.first, .times), as.numeric(unlist(.check)))), "\\n")
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    check: list[float]


def measure(command: list[str], workload: Path, repeats: int) -> Timing:
    setup, timed = workload.read_text(encoding="utf-8").split("\n# timed\n")
    driver = DRIVER.format(timed=timed, repeats=repeats, budget=BUDGET, mark=MARK)
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, workload.name)
        script.write_text(setup + driver, encoding="utf-8")
        done = run_process([*command, str(script)], folder)
    words = done.output.rpartition(MARK)[2].replace("NA", "nan").split()
    seconds, *check = map(float, words)
    return Timing(seconds, done.megabytes, check)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("names", nargs="*", help="run the workloads whose names start so")
    parser.add_argument("--rscript", default="Rscript", help="GNU R's Rscript")
    parser.add_argument("--repeats", type=int, default=7)
    options = parser.parse_args()

    figures = "R (s)", "rformula (s)", "R / rformula", "R (MB)", "rformula (MB)"
    print_header(["Workload", "What it does"], figures)
    all_agree = True
    for workload in sorted(WORKLOADS.glob("*.R")):
        if not workload.stem.startswith(tuple(options.names or [""])):
            continue
        theirs = measure([options.rscript], workload, options.repeats)
        ours = measure([*RFORMULA, "run"], workload, options.repeats)
        ratio = f"{theirs.seconds / max(ours.seconds, 0.001):.2f}"
        if not agree(ours.check, theirs.check):
            all_agree, ratio = False, f"results differ: {theirs.check} in R, {ours.check} here"
        about = workload.read_text(encoding="utf-8").split("\n")[0].lstrip("# ").rstrip(".")
        times = f"{theirs.seconds:.3f}", f"{ours.seconds:.3f}", ratio
        print_row(workload.stem, about, *times, f"{theirs.megabytes:.0f}", f"{ours.megabytes:.0f}")
    return int(not all_agree)


if __name__ == "__main__":
    sys.exit(main())
