"""Arrow's way through a table gives what the general way gives."""

import random

import pyarrow as pa
import pytest

from rformula.files import columns
from rformula.files.arrow_columns import ArrowColumn
from rformula.files.fields import Dialect, RowRules
from rformula.files.tables import convert_column
from rformula.values import Character, Double, RError
from rformula.values.identity import identical

ODD_CELLS = [
    "", "NA", " ", " 7 ", "+3", "-", ".", "-.", "1.", ".5", "-.5", "-0", "-0.0", "007", "1-2", "1.2.3",
    ".-5", "1/2", "1e5", "-2.5E-30", "0x1F", "Inf", "NaN", "2147483647", "2147483648", "-2147483648",
    "18446744073709551616", "0.00000000000000000000012", "9999999999999999999", "T", "é", '"1"', '""',
    '"a,b"', '"a\nb"', '"a""b"', 'a"b"', '" x "', "it's", "'a b'", "#", "-999",
]  # fmt: skip
DIALECTS = [
    Dialect(",", '"'),
    Dialect(",", '"', strip=True),
    Dialect("", comment="#"),
    Dialect("\t", ""),
]


def random_table(rng, separator):
    def number(decimals):
        return f"{rng.gauss(0, 1) * 10 ** rng.randint(-3, 6):.{decimals}f}"

    styles = [rng.choice([0, 0, 2, 9, 12]) for _ in range(3)]
    rows = [[number(style) for style in styles] for _ in range(rng.randint(1, 12))]
    for _ in range(rng.randint(0, 3)):
        rng.choice(rows)[rng.randrange(3)] = rng.choice(ODD_CELLS)
    return "\n".join(map(separator.join, rows)) + rng.choice(["", "\n", "\n\n"])


def read(text, dialect, *arguments):
    try:
        texts, _ = columns.cut_columns(text, 0, dialect, 3, RowRules(fill=True))
        return [convert_column(column, *arguments) for column in texts], type(texts[0])
    except RError as error:
        return [Character.of([error.message])], None


@pytest.mark.parametrize("dialect", DIALECTS)
def test_awkward_cells(dialect, monkeypatch):
    rng, by_arrow = random.Random(1), 0
    for _ in range(300):
        text = random_table(rng, dialect.separator or " ")
        arguments = rng.choice([(), (), (Double,), (Character,), (None, ["-999", ""])])
        monkeypatch.setattr(columns, "ARROW_FROM", len(text))
        expected, _ = read(text, dialect, *arguments)
        monkeypatch.setattr(columns, "ARROW_FROM", 0)
        found, kind = read(text, dialect, *arguments)
        by_arrow += kind is ArrowColumn
        assert all(map(identical, found, expected)), text
    assert by_arrow > 150


def test_doubles_are_rounded_twice_as_in_r():
    rng = random.Random(2)
    texts = [f"{rng.uniform(-10, 10):.{rng.randint(10, 17)}f}" for _ in range(30_000)]
    (found, _), _ = columns.cut_columns(",1\n".join([*texts, ""]), 0, Dialect(","), 2, RowRules())
    expected = convert_column(columns.ListedColumn(texts))
    assert found.decimals is not None
    assert identical(convert_column(found), expected)
    assert expected.to_list() != list(map(float, texts))


def test_line_breaks_inside_quotes_across_blocks():
    text = "".join(f'{row},"1,2\n3"\n' for row in range(200_000))
    (numbers, notes), _ = columns.cut_columns(text, 0, Dialect(",", '"'), 2, RowRules())
    assert convert_column(numbers).to_list() == list(range(200_000))
    assert notes.distinct() == ["1,2\n3"]


def test_batches_of_different_kinds_join(monkeypatch):
    monkeypatch.setattr("rformula.files.arrow_numbers._BATCH", 1)
    batches = [["1", "-2"], ["NA", ""], [], ["0.5", "1e3"]]
    column = ArrowColumn.of([pa.array(texts, pa.large_string()) for texts in batches], False)
    assert column.decimals is not None
    assert identical(convert_column(column), Double.of([1, -2, None, None, 0.5, 1000]))


@pytest.mark.parametrize("text, separator", [("1§2§3\n", "§"), ("\ufeffa,2,3\n", ",")])
def test_what_arrow_cannot_take(text, separator, monkeypatch):
    expected, _ = read(text, Dialect(separator))
    monkeypatch.setattr(columns, "ARROW_FROM", 0)
    found, _ = read(text, Dialect(separator))
    assert len(found) == 3 and all(map(identical, found, expected))
