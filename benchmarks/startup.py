"""Time whole processes, from a cold interpreter to exit, beside Rscript.

    python benchmarks/startup.py [--rscript PATH]

The two take turns, after one run each that fills the disk's and numba's caches. The least time
counts, and both must print the same.
"""

import argparse
import compileall
import sys
import tempfile

from processes import RFORMULA, print_header, print_row, run_process

import rformula

SCRIPTS = {
    "1 + 1": "1+1",
    "summary(lm)": "summary(lm(mpg ~ wt, mtcars))",
    "summary(lm) with an interaction": "summary(lm(mpg ~ wt * hp, mtcars))",
    "summary(glm)": "summary(glm(am ~ wt, binomial, mtcars))",
    "rpart": "library(rpart); rpart(Species ~ ., iris)",
    "dplyr": "library(dplyr); mtcars %>% group_by(cyl) %>% summarise(mpg = mean(mpg))",
    "caret, dplyr and ggplot2, and a small model": (
        "library(caret); library(dplyr); library(ggplot2); set.seed(1);"
        "train(mpg ~ wt + hp, filter(mtcars, cyl > 4), method = 'lm',"
        "  trControl = trainControl('cv', number = 5))"
    ),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--rscript", default="Rscript", help="GNU R's Rscript")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    compileall.compile_dir(rformula.__path__[0], quiet=1)  # as installing does
    figures = "Rscript (s)", "rformula (s)", "rformula / Rscript", "Rscript (MB)", "rformula (MB)"
    print_header(["Script"], figures)
    all_agree = True
    for name, code in SCRIPTS.items():
        commands = [options.rscript, "-e", code], [*RFORMULA, "-e", code]
        with tempfile.TemporaryDirectory() as folder:
            turns = [
                [run_process(command, folder) for command in commands]
                for _ in range(options.repeats + 1)
            ]
        theirs, ours = (
            min(runs, key=lambda run: run.seconds) for runs in zip(*turns[1:], strict=True)
        )
        ratio = f"{ours.seconds / theirs.seconds:.2f}"
        if ours.output.split() != theirs.output.split():
            all_agree, ratio = False, "the outputs differ"
        times = f"{theirs.seconds:.2f}", f"{ours.seconds:.2f}", ratio
        print_row(name, *times, f"{theirs.megabytes:.0f}", f"{ours.megabytes:.0f}")
    return int(not all_agree)


if __name__ == "__main__":
    sys.exit(main())
