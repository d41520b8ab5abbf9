"""The printed ``aov`` fit."""

from collections.abc import Mapping

import numpy as np

from rformula.models.lm.strata import Stratum
from rformula.printing.elements import format_elements
from rformula.printing.style import PrintStyle
from rformula.printing.table import table_lines
from rformula.values import Array, Double
from rformula.values.numerics.rounding import zap_small


def stratum_lines(
    strata: Mapping[str, Stratum], style: PrintStyle, with_intercept: bool = False
) -> list[str]:
    """A row of sums under the name of each response; all share one design."""
    stratum = next(iter(strata.values()))
    solution, (labels, df, _) = stratum.solution, stratum.sums(with_intercept)
    has_terms = bool(labels)
    squares = np.array([own.sums(with_intercept)[2] for own in strata.values()])
    errors = np.array([own.residual_squares for own in strata.values()])
    if stratum.df_residual:
        labels, df = [*labels, "Residuals"], np.append(df, stratum.df_residual)
        squares = np.column_stack([squares, errors])

    def singly(values: Array) -> list[str]:
        return [format_elements(Double.of([x]), style)[0] for x in values]

    together = Double(zap_small(squares.ravel("F"), style.digits))
    sums = format_elements(together, style) if has_terms else singly(squares.ravel())
    columns = [
        [*sums[place * len(strata) : (place + 1) * len(strata)], str(count)]
        for place, count in enumerate(df.tolist())
    ]
    rows = [*strata, "Deg. of Freedom"]
    if not labels:
        rows = ["Sum of Squares", rows[-1]]
        return ["Terms:", *table_lines([["0", "0"]], rows, ["<empty>"], width=style.width)]
    lines = ["Terms:", *table_lines(columns, rows, labels, width=style.width), ""]
    if stratum.df_residual:
        sigmas = singly(np.sqrt(errors / stratum.df_residual))
        lines.append(f"Residual standard error{'s' * (len(sigmas) > 1)}: {' '.join(sigmas)}")
    if aliased := solution.width - solution.rank:
        lines.append(f"{aliased} out of {solution.width} effects not estimable")
    if has_terms:
        verdict = "are balanced" if stratum.is_balanced else "may be unbalanced"
        lines.append(f"Estimated effects {verdict}")
    return lines
