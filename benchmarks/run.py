"""Time the same R text under rformula and GNU R in one run, and print the ratios.

    python benchmarks/run.py [--rscript PATH] [NAME ...]

A workload is a file in workloads/: a comment that describes it, set-up code, a line `# timed`,
and the timed code. That code ends in a few numbers, which must agree between the two sides.
Each side runs in a process of its own, once to warm up and then several times; the least
elapsed time counts.
"""

import argparse
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

WORKLOADS = Path(__file__).parent / "workloads"
MARK = "benchmark result:"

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
.times <- vapply(seq_len(if (.first > {long_run}) 1 else {repeats}), function(i) .run(), 0)
cat("\\n{mark}", sprintf("%.17g", c(min(.times), as.numeric(unlist(.check)))), "\\n")
"""


class Timing(NamedTuple):
    seconds: float
    check: list[float]


def measure(command: list[str], workload: Path, repeats: int) -> Timing:
    setup, timed = workload.read_text(encoding="utf-8").split("\n# timed\n")
    driver = DRIVER.format(timed=timed, repeats=repeats, long_run=5, mark=MARK)
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, workload.name)
        script.write_text(setup + driver, encoding="utf-8")
        done = subprocess.run([*command, script], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{workload.stem} failed under {command[0]}:\n{done.stderr}")
    words = done.stdout.rpartition(MARK)[2].replace("NA", "nan").split()
    seconds, *check = map(float, words)
    return Timing(seconds, check)


def agree(ours: list[float], theirs: list[float]) -> bool:
    return len(ours) == len(theirs) and all(
        math.isclose(a, b, rel_tol=1e-8, abs_tol=1e-12) or (math.isnan(a) and math.isnan(b))
        for a, b in zip(ours, theirs, strict=True)
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("names", nargs="*", help="run the workloads whose names start so")
    parser.add_argument("--rscript", default="Rscript", help="GNU R's Rscript")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    print("| Workload | What it does | R (s) | rformula (s) | R / rformula |")
    print("| --- | --- | ---: | ---: | ---: |")
    all_agree = True
    for workload in sorted(WORKLOADS.glob("*.R")):
        if not workload.stem.startswith(tuple(options.names or [""])):
            continue
        theirs = measure([options.rscript], workload, options.repeats)
        ours = measure([sys.executable, "-m", "rformula", "run"], workload, options.repeats)
        ratio = f"{theirs.seconds / max(ours.seconds, 0.001):.2f}"
        if not agree(ours.check, theirs.check):
            all_agree, ratio = False, f"results differ: {theirs.check} in R, {ours.check} here"
        about = workload.read_text(encoding="utf-8").split("\n")[0].lstrip("# ").rstrip(".")
        cells = workload.stem, about, f"{theirs.seconds:.3f}", f"{ours.seconds:.3f}", ratio
        print("|", " | ".join(cells), "|", flush=True)
    return int(not all_agree)


if __name__ == "__main__":
    sys.exit(main())
