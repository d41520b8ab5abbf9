"""The printed bootstrap and its confidence intervals."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from rformula.syntax.deparser import deparse
from rformula.values import Array, RValue
from rformula.values.numerics.rounding import round_decimals
from rformula.values.text.number_text import format_numbers, number_text


class _Kind(NamedTuple):
    heading: str
    title: str
    word: str


_KINDS = {
    "normal": _Kind("      Normal        ", "Normal", "normal"),
    "basic": _Kind("      Basic         ", "Basic", "basic"),
    "student": _Kind("    Studentized     ", "Studentized", "studentized"),
    "percent": _Kind("     Percentile     ", "Percentile", "percentile"),
    "bca": _Kind("       BCa          ", "BCa", "BCa"),
}
INTERVAL_FIELDS = tuple(_KINDS)
_STABLE_RANK = 10


def heading_lines(simulation: str, is_stratified: bool, call: RValue) -> list[str]:
    title = {
        "parametric": "PARAMETRIC BOOTSTRAP",
        "permutation": "STRATIFIED " * is_stratified + "DATA PERMUTATION",
        "ordinary": ("STRATIFIED" if is_stratified else "ORDINARY NONPARAMETRIC") + " BOOTSTRAP",
    }[simulation]
    return ["", title, "", "", "Call:", *deparse(call), "", "", "Bootstrap Statistics :"]


def interval_lines(
    tables: Mapping[str, Array], count: int, call: RValue, estimate: float, digits: int
) -> list[str]:
    """Each table has the level first and the two ends last, with their ranks before them."""
    lines = [
        "BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS",
        f"Based on {count} bootstrap replicates",
        *["", "CALL : ", *deparse(call), "", "Intervals : "],
    ]
    names = list(tables)
    first = {4: 2, 5: 3}.get(len(names), len(names))
    decimals = int(np.clip(4 - np.ceil(np.log10(np.fmax(abs(estimate), 1))), 0, 4))
    for block in filter(None, (names[:first], names[first:])):
        lines += [""] * (block[0] != names[0])
        lines.append("Level" + "".join(_KINDS[name].heading for name in block))
        lines += _rows([tables[name] for name in block], decimals, digits)
    lines.append("Calculations and Intervals on Original Scale")
    for name, table in tables.items():
        ranks = table[:, 1:-2]
        if ((ranks <= 1) | (ranks >= count)).any():
            lines.append(f"Warning : {_KINDS[name].title} Intervals used Extreme Quantiles")
        if ((ranks <= _STABLE_RANK) | (ranks > count - _STABLE_RANK)).any():
            lines.append(f"Some {_KINDS[name].word} intervals may be unstable")
    return lines


def _rows(tables: list[Array], decimals: int, digits: int) -> list[str]:
    levels = 100 * tables[0][:, 0]
    # The levels share the format of the ends, which widens small numbers.
    numbers = np.column_stack([levels, *(table[:, -2:] for table in tables)])
    cells = format_numbers(round_decimals(numbers.ravel(), np.array([decimals])), digits)
    rows = [
        f"{number_text(level)}%   "
        + "   ".join(f"({low}, {high} )" for low, high in row[1:].reshape(-1, 2))
        + "   "
        for level, row in zip(levels, np.reshape(cells, numbers.shape), strict=True)
    ]
    return [*rows[:-1], rows[-1][:-1]]
