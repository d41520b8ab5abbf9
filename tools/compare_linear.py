"""Run random formulas or linear fits under GNU R and under rformula, and show the differences.

python tools/compare_linear.py matrix|fit [FIRST_SEED] [COUNT]
"""

import difflib
import subprocess
import sys
import tempfile
from pathlib import Path

GENERATOR = Path(__file__).with_name("random_linear_models.R")
SHOWN_LINES = 8


def blocks_of(command: list[str], script: Path) -> list[list[str]]:
    output = subprocess.run([*command, script], capture_output=True, text=True, check=False)
    if output.returncode:
        sys.exit(output.stdout[-500:] + output.stderr[-2000:])
    blocks = f"\n{output.stdout}".split("\n== ")[1:]
    return [[line.rstrip() for line in block.splitlines()] for block in blocks]


def main(kind: str = "matrix", first: str = "1", count: str = "200") -> int:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "linear.R")
        loop = f"for (seed in {int(first)} - 1 + seq_len({int(count)})) compare_{kind}(seed)\n"
        script.write_text(GENERATOR.read_text() + loop)
        expected = blocks_of(["Rscript"], script)
        actual = blocks_of([sys.executable, "-m", "rformula", "run"], script)
    differing = [pair for pair in zip(expected, actual, strict=True) if pair[0] != pair[1]]
    for theirs, ours in differing:
        lines = list(difflib.unified_diff(theirs, ours, n=0, lineterm=""))[2:]
        print(theirs[0], *lines[:SHOWN_LINES], sep="\n")
    print(f"{len(expected) - len(differing)} of {count} equal R's")
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
