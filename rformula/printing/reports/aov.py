"""The printed ``aov`` fit."""

import numpy as np

from rformula.models.lm.strata import Stratum
from rformula.printing.elements import format_elements
from rformula.printing.style import PrintStyle
from rformula.printing.table import table_lines
from rformula.values import Double
from rformula.values.numerics.rounding import zap_small


def stratum_lines(stratum: Stratum, style: PrintStyle) -> list[str]:
    labels, df, squares = stratum.sums()
    solution, has_terms = stratum.solution, bool(labels)
    if stratum.df_residual:
        labels, df = [*labels, "Residuals"], np.append(df, stratum.df_residual)
        squares = np.append(squares, stratum.residual_squares)
    sums = format_elements(Double(zap_small(squares, style.digits)), style)
    columns = list(zip(sums, map(str, df.tolist()), strict=True))
    rows = ["Sum of Squares", "Deg. of Freedom"]
    table = table_lines(columns, rows, labels, width=style.width) if labels else ["<empty>"]
    lines = ["Terms:", *table, ""]
    if stratum.df_residual:
        sigma = Double.of([np.sqrt(stratum.residual_squares / stratum.df_residual)])
        lines.append(f"Residual standard error: {format_elements(sigma, style)[0]}")
    if aliased := solution.width - solution.rank:
        lines.append(f"{aliased} out of {solution.width} effects not estimable")
    if has_terms:
        verdict = "are balanced" if stratum.is_balanced else "may be unbalanced"
        lines.append(f"Estimated effects {verdict}")
    return lines
