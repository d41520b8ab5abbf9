"""R's ``printCoefmat``: estimates, test statistics and p-values with their stars.

            Estimate Std. Error t value Pr(>|t|)
(Intercept) -17.5791     6.7584  -2.601   0.0123 *
speed         3.9324     0.4155   9.464 1.49e-12 ***
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rformula.printing.p_values import format_p_values
from rformula.printing.style import PrintStyle
from rformula.printing.table import table_lines
from rformula.values import Array, Context
from rformula.values.numerics.rounding import round_decimals
from rformula.values.text.number_text import format_numbers, is_na_number

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."), (math.inf, " "))
_EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True)
class TableStyle:
    """``printCoefmat``'s settings. ``base.digits`` is its ``digits``."""

    base: PrintStyle
    stars: bool = True
    legend: bool = True
    show_p_values: bool = True
    fancy_quotes: bool = True
    test_digits: int | None = None
    smallest_p: float = _EPSILON
    na_print: str = "NA"
    session_digits: int = 7

    @classmethod
    def of(
        cls,
        ctx: Context,
        digits: int | None,
        stars: bool | None = None,
        fewer: int = 3,
        na_print: str = "NA",
    ) -> "TableStyle":
        """The session's style. Without ``digits``, that many ``fewer`` than the option's."""
        digits = max(3, int(ctx.option("digits")) - fewer) if digits is None else digits
        return cls(
            PrintStyle.of(ctx, digits=digits),
            stars=bool(ctx.option("show.signif.stars")) if stars is None else stars,
            show_p_values=ctx.option("show.coef.Pvalues") is not False,
            fancy_quotes=ctx.option("useFancyQuotes") is not False,
            na_print=na_print,
            session_digits=int(ctx.option("digits")),
        )


@dataclass(frozen=True)
class ColumnRoles:
    """Zero-based columns. One without a role is formatted by itself."""

    estimates: Sequence[int] = ()
    """Rounded and formatted together, as coefficients and their standard errors are."""
    statistics: Sequence[int] = ()
    zapped: Sequence[int] = ()
    """Those in which a number that is tiny beside the largest shows as zero."""
    has_p_value: bool = False
    """In the last column."""

    @classmethod
    def usual(cls, column_names: Sequence[str]) -> "ColumnRoles":
        """Estimates, then one statistic, then a p-value if the last name says so."""
        has_p_value = len(column_names) >= 4 and column_names[-1].startswith(("Pr(", "p-v"))
        count = len(column_names) - has_p_value - 1
        return cls(range(count), [count], (), has_p_value)


def coefficient_lines(
    values: Array,
    row_names: Sequence[str],
    column_names: Sequence[str],
    style: TableStyle,
    roles: ColumnRoles | None = None,
) -> list[str]:
    roles = roles or ColumnRoles.usual(column_names)
    digits = style.base.digits
    test_digits = style.test_digits or max(1, min(5, digits - 1))
    count = len(column_names) - roles.has_p_value
    columns = _number_columns(values[:, :count], style, roles, test_digits)
    names, legend = list(column_names[:count]), []
    if roles.has_p_value and style.show_p_values:
        p = np.array(_zapped(values[:, -1:], digits)[0]) if count in roles.zapped else values[:, -1]
        texts = iter(
            format_p_values(
                p[~np.isnan(p)], test_digits, style.smallest_p, scipen=style.base.scipen
            )
        )
        cells = [_missing(x, style) if x != x else next(texts) for x in p.tolist()]
        columns.append([cell.replace(".", style.base.decimal_mark) for cell in cells])
        names.append(column_names[-1])
        if style.stars and (p < 0.1).any():
            marks = [next((mark for cut, mark in _STARS if x <= cut), "") for x in p.tolist()]
            columns.append([mark.ljust(max(map(len, marks))) for mark in marks])
            names.append("")
            legend = _legend_lines(style) if style.legend else []
    lines = table_lines(columns, row_names, names, width=style.base.width)
    return lines + legend if len(values) else [f"    {line}" for line in lines]


def _missing(number: float, style: TableStyle) -> str:
    return style.na_print if is_na_number(number) else "NaN"


def _zapped(values: Array, digits: int) -> list[list[float]]:
    """``zapsmall`` of each column, in one pass: ``step`` prints many small tables."""
    if not values.size:
        return [[] for _ in values.T]
    largest = np.fmax.reduce(np.abs(values), axis=0, initial=0).tolist()
    places = [max(0, digits - math.log10(size)) if size else digits for size in largest]
    rounded = round_decimals(values.ravel(order="F"), np.repeat(places, len(values)))
    return list(rounded.reshape(-1, len(values)).tolist())


def _number_columns(
    values: Array, style: TableStyle, roles: ColumnRoles, test_digits: int
) -> list[list[str]]:
    digits, scipen = style.base.digits, style.base.scipen
    numbers, cells = values.T.tolist(), dict[int, list[str]]()

    def format_together(places: Sequence[int], decimals: int) -> None:
        block = np.array([numbers[place] for place in places]).ravel()
        texts = format_numbers(round_decimals(block, np.array([decimals])), digits, scipen=scipen)
        for order, place in enumerate(places):
            cells[place] = texts[order * len(values) : (order + 1) * len(values)]

    zapped = [place for place in roles.zapped if place < len(numbers)]
    for place, column in zip(zapped, _zapped(values[:, zapped], digits), strict=True):
        numbers[place] = column
    if roles.estimates:
        sizes = [abs(x) for place in roles.estimates for x in numbers[place] if math.isfinite(x)]
        smallest = min(filter(None, sizes), default=1.0)
        format_together(roles.estimates, max(1, digits - 1 - math.floor(math.log10(smallest))))
    if roles.statistics:
        format_together(roles.statistics, test_digits)
    columns = [
        cells.get(place) or format_numbers(column, digits, scipen=scipen)
        for place, column in enumerate(numbers)
    ]
    # A number that was rounded to zero is shown after all, with fewer digits.
    lost = [
        (place, row)
        for place in roles.estimates
        for row, number in enumerate(numbers[place])
        if math.isfinite(number) and number and not float(columns[place][row])
    ]
    restored = format_numbers([numbers[p][r] for p, r in lost], max(1, digits - 1), scipen=scipen)
    for (place, row), text in zip(lost, restored, strict=True):
        columns[place][row] = text
    mark = style.base.decimal_mark
    return [
        [_missing(x, style) if x != x else text.replace(".", mark) for x, text in pairs]
        for pairs in map(zip, numbers, columns)
    ]


def _legend_lines(style: TableStyle) -> list[str]:
    import textwrap

    opening, closing = "\u2018\u2019" if style.fancy_quotes else "''"
    cuts = [*(f"{cut}".replace(".", style.base.decimal_mark) for cut, _ in _STARS[:-1]), "1"]
    pairs = zip(_STARS, cuts, strict=True)
    legend = "0 " + " ".join(f"{opening}{mark}{closing} {cut}" for (_, mark), cut in pairs)
    if len(legend) + len("Signif. codes:  ") <= style.base.width:
        return ["---", f"Signif. codes:  {legend}"]
    indent = "  " if len(legend) > style.base.width else ""
    wrapped = textwrap.wrap(
        legend, style.base.width - 1, initial_indent=indent, subsequent_indent=indent
    )
    return ["---", "Signif. codes:  ", *wrapped]
