"""Fit random trees under GNU R and under rformula, and report where they differ in any bit.

python tools/compare_rpart.py [FIRST_SEED] [COUNT]
"""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

GENERATOR = Path(__file__).with_name("random_trees.R")


def fits_of(command: list[str], script: Path) -> list[list[str]]:
    output = subprocess.run([*command, script], stdout=subprocess.PIPE, text=True, check=True)
    return [fit.splitlines() for fit in output.stdout.split("== ")[1:]]


def first_difference(expected: list[str], actual: list[str]) -> str:
    lines = itertools.zip_longest(expected, actual, fillvalue="")
    theirs, ours = next(pair for pair in lines if pair[0] != pair[1])
    words = enumerate(itertools.zip_longest(theirs.split(" "), ours.split(" ")))
    place, (wanted, found) = next(word for word in words if word[1][0] != word[1][1])
    return f"{theirs[:30]!r}, word {place}: R has {wanted!r}, rformula {found!r}"


def main(first: int = 1, count: int = 200) -> int:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "trees.R")
        loop = f"for (seed in {first}:{first + count - 1}) compare_fit(seed)\n"
        script.write_text(GENERATOR.read_text() + loop)
        expected = fits_of(["Rscript"], script)
        actual = fits_of([sys.executable, "-m", "rformula", "run"], script)
    differing = [pair for pair in zip(expected, actual, strict=True) if pair[0] != pair[1]]
    for theirs, ours in differing:
        print(theirs[0], first_difference(theirs, ours))
    print(f"{len(expected) - len(differing)} of {count} fits equal R's")
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
