"""``aov``: sums of squares by term, for one error stratum or for several.

With ``Error(block)`` in the formula, the rows are rotated by the QR factors of the error model.
That parts them into independent strata, and the treatment terms are fitted within each.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.formula.language import make_formula
from rformula.formula.terms import Terms, expand_terms
from rformula.models.linear.anova_table import AnovaTable
from rformula.models.linear.fit import contrast_choices, require_rows
from rformula.models.linear.least_squares import TOLERANCE, LeastSquares, least_squares
from rformula.models.lm.anova import sequential_sums, variance_table
from rformula.models.lm.fit import LmFit, numeric_response
from rformula.models.lm.partition import Split, split_sums
from rformula.models.spec import ModelSpec
from rformula.values import Array, Call, Context, RError, RValue, UnsupportedError, to_value
from rformula.values.matrices.householder import householder

_ABSENT = 1e-5  # a column with no more squares than this in a stratum has no part in it


@dataclass(frozen=True, eq=False)
class Stratum:
    labels: tuple[str, ...]
    """Of all the model's terms."""
    assign: Array
    solution: LeastSquares
    df_residual: int

    @classmethod
    def of(cls, fit: LmFit) -> "Stratum":
        return cls(fit.terms.labels, fit.coding.assign, fit.solution, fit.df_residual)

    def sums(self, with_intercept: bool = False) -> tuple[list[str], Array, Array]:
        return sequential_sums(self.labels, self.assign, self.solution, with_intercept)

    @property
    def residual_squares(self) -> float:
        return float(self.solution.residual_squares)

    @property
    def is_balanced(self) -> bool:
        """Whether the kept columns are orthogonal."""
        sizes = np.abs(self.solution.factor)
        return bool(np.triu(sizes, 1).sum() <= np.sqrt(np.finfo(float).eps) * sizes.trace())

    def table(
        self, with_intercept: bool = False, split: Split | None = None, expand: bool = True
    ) -> AnovaTable:
        """As ``summary`` shows it: no tests without residual degrees of freedom."""
        sums = self.sums(with_intercept)
        if split:
            owners = np.array(["(Intercept)", *self.labels])[self.assign[self.solution.kept]]
            sums = split_sums(
                {x: self.solution.effects[owners == x] for x in sums[0]}, split, expand
            )
        table = variance_table(*sums, self.df_residual, self.residual_squares)
        rows = list(table.rows or ())
        width = max(map(len, [*rows, *["(Intercept)"] * (0 in self.assign)]))
        numbers = {name: column.astype(float) for name, column in table.columns.items()}
        table = AnovaTable([row.ljust(width) for row in rows], numbers)
        if self.df_residual:
            return table
        columns = {name: table.columns[name] for name in ("Df", "Sum Sq", "Mean Sq")}
        return replace(table, columns=columns).take(np.arange(len(rows) - 1))


@dataclass(frozen=True, eq=False)
class Strata:
    call: Call
    grand_mean: float | None
    strata: dict[str, Stratum]


class RotatedRows(NamedTuple):
    """A stratum's part of the data."""

    numbers: Array
    column_names: list[str]
    response: Array
    residuals: Array


def error_variables(terms: Terms) -> list[int]:
    numbered = enumerate(terms.variables)
    return [number for number, x in numbered if isinstance(x, Call) and x.name == "Error"]


def fit_strata(
    ctx: Context, spec: ModelSpec, terms: Terms, data: RValue | None, call: Call
) -> tuple[Strata, dict[str, tuple[Stratum, RotatedRows]]]:
    """The model, and each stratum with its rows, that of the intercept included."""
    found = error_variables(terms)
    if len(found) > 1:
        raise RError(f"there are {len(found)} Error terms: only 1 is allowed")
    if set(spec.row_arguments) - {"subset"} or terms.offsets:
        raise UnsupportedError("rformula's aov() takes no weights or offset beside Error()")
    error, response = terms.variables[found[0]], terms.variables[0]
    if not terms.has_response or not isinstance(error, Call) or len(error.args) != 1:
        raise RError("the formula needs a response, and one model inside Error()")
    treatments = replace(terms, terms=tuple(t for t in terms.terms if found[0] not in t))
    blocks = expand_terms(make_formula(response, error.args[0], terms.environment))
    models = [expand_terms(treatments.simplified()), replace(blocks, intercept=terms.intercept)]
    options = spec.settings()
    frames = [
        model_frame(
            ctx, model, data, spec.row_arguments, options.na_action, drop_unused_levels=True
        )
        for model in models
    ]
    require_rows(frames[0])
    if frames[0].size != frames[1].size:
        raise RError("missing values leave the Error() model with other rows than the treatments")
    coding = learn_coding(ctx, frames[0], contrast_choices(ctx, options.contrasts))
    # R codes the blocks so, which decides the rotated residuals though not their sums.
    unordered = [x for x in frames[1].levels if not frames[1].columns[x].inherits("ordered")]
    error_coding = learn_coding(ctx, frames[1], dict.fromkeys(unordered, to_value("contr.helmert")))
    factors = householder(error_coding.matrix(frames[1]), TOLERANCE)
    if factors.rank < len(factors.pivot):
        ctx.warn("Error() model is singular")
    values = numeric_response(frames[0])
    if values.ndim > 1:
        raise UnsupportedError("rformula's aov() takes only one response beside Error()")
    x, y = factors.rotate(coding.matrix(frames[0])), factors.rotate(values)
    if not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise RError("NA/NaN/Inf in foreign function call (arg 1)")
    names = ["(Intercept)", *blocks.labels, "Within"]
    owners = np.full(len(y), len(names) - 1)
    owners[: factors.rank] = error_coding.assign[factors.pivot[: factors.rank]]
    parts = {}
    for owner in np.unique(owners):
        rows = np.flatnonzero(owners == owner)
        present = np.flatnonzero(np.square(x[rows]).sum(axis=0) > _ABSENT)
        design = x[np.ix_(rows, present)]
        solution = least_squares(design, y[rows])
        columns = [coding.column_names[column] for column in present]
        parts[names[owner]] = (
            Stratum(models[0].labels, coding.assign[present], solution, len(rows) - solution.rank),
            RotatedRows(rows + 1, columns, y[rows], solution.residuals(design, y[rows], None)),
        )
    strata = {name: stratum for name, (stratum, _) in parts.items() if name != names[0]}
    return Strata(call, float(values.mean()) if terms.intercept else None, strata), parts
