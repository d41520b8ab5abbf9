"""``manova``, and ``anova`` of a linear model with several responses."""

from dataclasses import replace

import numpy as np

from rformula.models.linear.anova_table import AnovaTable
from rformula.models.lm import multivariate
from rformula.models.lm.anova import with_same_response
from rformula.models.lm.fit import LmFit
from rformula.models.lm.summary import response_names
from rformula.packages.stats.linear.summary import table_parts
from rformula.runtime.binding import CallSite, Dots, LazyDots, Unread, r_function
from rformula.runtime.model_calls import as_record
from rformula.statistics.hypothesis.multivariate import Criterion
from rformula.values import Character, Context, List, RError, RValue, from_array, to_value, unwrap
from rformula.values.indexing.extraction import field


def _with_several_responses(model: RValue) -> LmFit:
    fit = unwrap(model, LmFit)
    if not fit.has_several_responses:
        raise RError("need multiple responses")
    return fit


@r_function("manova")
def manova(ctx: Context, site: CallSite, dots: LazyDots) -> RValue:
    """``aov`` for several responses, whose summary tests them together."""
    fit = _with_several_responses(ctx.call("aov", *dots.unnamed, **dots.named))
    classes = Character.of(["manova", "maov", "aov", "mlm", "lm"])
    return as_record(replace(fit, call=site.call)).with_attr("class", classes)


@r_function("summary.manova")
def summary_manova(
    object: RValue,
    test: Criterion = "Pillai",
    intercept: bool = False,
    tol: float = 1e-7,
    *,
    _: Unread,
) -> List:
    fit = _with_several_responses(object)
    table, names = multivariate.sequential_tests(fit, test, intercept, tol), response_names(fit)
    products = {term: x.T @ x for term, x in multivariate.term_effects(fit, intercept).items()}
    errors = multivariate.error_products(fit)
    roots = np.reshape(
        [multivariate.roots(x, fit, tol) for x in products.values()], (-1, len(errors))
    )
    every = products | {"Residuals": errors}
    fields = {
        "row.names": to_value([*every]),
        "SS": List.named({term: from_array(x, names, names) for term, x in every.items()}),
        "Eigenvalues": from_array(roots, products, None),
        "stats": from_array(np.column_stack([*table.columns.values()]), every, table.columns),
    }
    return List.named(fields, ["summary.manova"])


@r_function("print.summary.manova", visibility="invisible")
def print_summary_manova(ctx: Context, x: List, digits: int | None = None, *, _: Unread) -> RValue:
    del digits  # R prints its table of tests without them too
    values, rows, headings = table_parts(field(x, "stats"))
    ctx.call("print", AnovaTable(rows, dict(zip(headings, values.T, strict=True))).as_r())
    return x


@r_function("anova.mlm", lacks=("Sigma", "T", "M", "X", "idata", "tol"))
def anova_mlm(ctx: Context, object: RValue, dots: Dots, test: Criterion = "Pillai") -> List:
    """For one model, its terms in order; for several, each against the one before."""
    fits = [_with_several_responses(model) for model in (object, *dots)]
    fits = [fits[place] for place in with_same_response(ctx, fits)]
    if len(fits) > 1:
        return multivariate.comparison_tests(fits, test).as_r()
    return multivariate.sequential_tests(fits[0], test, with_intercept=True).as_r()
