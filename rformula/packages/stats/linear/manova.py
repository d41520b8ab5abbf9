"""``manova``."""

from dataclasses import replace

import numpy as np

from rformula.models.linear.anova_table import AnovaTable, f_p_values
from rformula.models.lm.fit import LmFit
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.runtime.model_calls import as_record
from rformula.statistics.hypothesis.multivariate import Criterion, approximate_f
from rformula.values import (
    NA_REAL,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.attributes import dimnames_of
from rformula.values.indexing.extraction import field


@r_function("manova")
def manova(ctx: Context, site: CallSite, dots: LazyDots) -> RValue:
    """``aov`` for several responses, whose summary tests them together."""
    fit = unwrap(ctx.call("aov", *dots.unnamed, **dots.named), LmFit)
    if not fit.has_several_responses:
        raise RError("need multiple responses")
    classes = Character.of(["manova", "maov", "aov", "mlm", "lm"])
    return as_record(replace(fit, call=site.call)).with_attr("class", classes)


@r_function("summary.manova")
def summary_manova(object: LmFit, test: Criterion = "Pillai", intercept: bool = False) -> List:
    errors, residual_df = (
        object.deviance_residuals.T @ object.deviance_residuals,
        object.df_residual,
    )
    if errors.ndim != 2:
        raise RError("need multiple responses")
    spreads = np.sqrt(np.diag(errors))
    if (rank := np.linalg.matrix_rank(errors / np.outer(spreads, spreads), 1e-7)) < len(errors):
        raise RError(f"residuals have rank {rank} < {len(errors)}")
    assign, labels = (
        object.coding.assign[object.solution.kept],
        ["(Intercept)", *object.terms.labels],
    )
    rows = {}
    for term in np.unique(assign[(assign > 0) | intercept]):
        effects = object.solution.effects[assign == term]
        roots = np.linalg.eigvals(np.linalg.solve(errors, effects.T @ effects)).real
        tested = approximate_f(test, roots, len(effects), residual_df)
        rows[labels[term]] = [len(effects), *tested, float(f_p_values(*tested[1:]).item())]
    rows["Residuals"] = [residual_df, *[NA_REAL] * 5]
    headings = ["Df", test, "approx F", "num Df", "den Df", "Pr(>F)"]
    table = from_array(np.array([*rows.values()], float), rows, headings)
    return List.named({"row.names": to_value([*rows]), "stats": table}, ["summary.manova"])


@r_function("print.summary.manova", visibility="invisible")
def print_summary_manova(ctx: Context, x: List) -> RValue:
    table = field(x, "stats")
    assert isinstance(table, Double)
    rows, headings = (labels.to_list() if labels else [] for labels in dimnames_of(table))
    ctx.call("print", AnovaTable(rows, dict(zip(headings, table.shaped().T, strict=True))).as_r())
    return x
