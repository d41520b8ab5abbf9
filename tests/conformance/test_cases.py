"""Each NAME.R under cases/ must print NAME.out, which GNU R 4.5.3 printed for it.

A case that starts with `# tolerance: 1e-4` has its numbers compared to that relative tolerance.
"""

import re
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CASES = sorted((HERE / "cases").rglob("*.R"))
NUMBER = re.compile(r"(-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)")


def lines_of(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def words_and_numbers(text):
    parts = NUMBER.split(text)
    return [part.split() for part in parts[::2]], [float(part) for part in parts[1::2]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_prints_what_r_printed(case, run_r, shared_data, tmp_path):
    script = case.read_text(encoding="utf-8")
    for name in set(re.findall(r"""["']data/([\w./]+\.csv)""", script)):
        source = HERE / "data" / name
        (tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source if source.exists() else shared_data(name), tmp_path / "data" / name)

    actual, expected = run_r(script), case.with_suffix(".out").read_text(encoding="utf-8")

    if tolerance := re.match(r"# tolerance: (\S+)", script):
        (words, numbers), (r_words, r_numbers) = map(words_and_numbers, (actual, expected))
        assert words == r_words
        assert numbers == pytest.approx(r_numbers, rel=float(tolerance[1]), abs=1e-12)
    else:
        assert lines_of(actual) == lines_of(expected)
