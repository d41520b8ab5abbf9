"""Tables of class "anova": analysis of variance and deviance, and the tables of ``step``."""

from collections.abc import Sequence
from dataclasses import replace

from rformula.printing.reports.coefficient_table import ColumnRoles, TableStyle, coefficient_lines
from rformula.values import Array, RError


def anova_lines(
    values: Array, row_names: Sequence[str], column_names: Sequence[str], style: TableStyle
) -> list[str]:
    """The table without its heading. Each column's name tells how it is formatted."""
    if not column_names:
        raise RError("'anova' object must have colnames")
    has_p_value = column_names[-1].startswith(("P(", "Pr("))
    statistics = [
        place
        for place, name in enumerate(column_names)
        if name[1:7] in (" value", " test") or name in ("F", "Cp", "Chisq")
    ]
    zapped = [
        place
        for place, name in enumerate(column_names[: len(column_names) - has_p_value])
        if place not in statistics and not name.endswith("Df")
    ]
    if has_p_value and len(column_names) == 1:  # R zaps a lone column, even of p-values
        zapped = [0]
    roles = ColumnRoles((), statistics, zapped, has_p_value)
    style = replace(style, na_print="", show_p_values=True)
    return coefficient_lines(values, row_names, column_names, style, roles)
