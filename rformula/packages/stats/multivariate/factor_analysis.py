"""``factanal`` and its report."""

from typing import Any, Literal

import numpy as np

from rformula.packages.stats.data_matrix import data_matrix
from rformula.packages.stats.hypothesis.samples import formula_frame
from rformula.packages.stats.linear.fields import padded
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Unsupported,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.statistics.distributions.continuous import CHI_SQUARED
from rformula.statistics.factor_analysis import arrangement, factor_scores, fit_factors
from rformula.statistics.rotation import promax_rotation, varimax_rotation
from rformula.syntax.deparser import deparse
from rformula.values import (
    NA_REAL,
    NULL,
    Call,
    Character,
    Context,
    Double,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.boxing import classed

_VARIMAX = Character.of(["varimax"])


@r_function("factanal")
def factanal(
    ctx: Context,
    site: CallSite,
    x: RValue = NULL,
    factors: int = 0,
    data: RValue | None = None,
    covmat: RValue = NULL,
    n_obs: float = NA_REAL,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    start: Unsupported = None,
    scores: Literal["none", "regression", "Bartlett"] = "none",
    rotation: RValue = _VARIMAX,
) -> List:
    """Explain the correlations of the variables by a few factors, by maximum likelihood."""
    kind = rotation.data[0] if isinstance(rotation, Character) and len(rotation) else None
    if kind not in ("varimax", "promax", "none"):
        raise unsupported_argument("factanal", "rotation", kind)
    count: Any = n_obs
    omitted = None
    if isinstance(covmat, List):
        count = as_double(covmat.get("n.obs") or to_value(n_obs)).data[0]
        covmat = covmat.get("cov") or NULL
    if covmat is NULL:
        if isinstance(x, Call):
            if len(x.args) != 1:
                raise RError("response not allowed in formula")
            frame = formula_frame(ctx, x, data, subset, na_action)
            x, omitted = frame.table, frame.omitted
        elif subset:
            x = ctx.call("[", x, subset.force(), True, drop=False)
        given = data_matrix(ctx, x, "factor analysis applies only to numerical variables")
        if not np.isfinite(given.values).all():
            raise RError("'x' must contain finite values only")
        covmat, count = ctx.call("cov", x), len(given.values)
    elif scores != "none":
        raise RError("requested scores without an 'x' matrix")
    correlation = ctx.call("cov2cor", covmat)
    cells, _, names, _ = data_matrix(ctx, correlation)
    size = len(cells)
    dof = ((size - factors) ** 2 - size - factors) / 2
    if size < 3:
        raise RError("factor analysis requires at least three variables")
    if factors < 1:
        raise RError("'factors' must be at least 1")
    if dof < 0 or factors >= size:
        raise RError(f"{factors} factors are too many for {size} variables")
    fit = fit_factors(cells, factors)
    fit = fit._replace(loadings=fit.loadings @ arrangement(fit.loadings))
    turn = np.eye(factors)
    is_rotated = factors > 1 and kind != "none"
    if is_rotated:
        turn = (
            promax_rotation(fit.loadings, 4)
            if kind == "promax"
            else varimax_rotation(fit.loadings, True, 1e-5)
        )
    arranged = turn @ arrangement(fit.loadings @ turn)
    titles = [f"Factor{number + 1}" for number in range(factors)]
    fields: dict[str, Any] = {
        "converged": True,
        "loadings": from_array(fit.loadings @ arranged, names, titles).with_attr(
            "class", to_value("loadings")
        ),
        "uniquenesses": from_array(fit.uniquenesses, names),
        "correlation": correlation,
        "criteria": Double.of(
            [fit.objective, fit.evaluations, fit.evaluations],
            ["objective", "counts.function", "counts.gradient"],
        ),
        "factors": float(factors),
        "dof": dof,
        "method": "mle",
    }
    if is_rotated:
        fields["rotmat"] = from_array(arranged)
    if scores != "none":
        standard = (given.values - given.values.mean(axis=0)) / given.values.std(axis=0, ddof=1)
        found = factor_scores(standard, cells, fit, arranged, scores)
        fields["scores"] = padded(omitted, from_array(found, given.rows, titles))
    if omitted is not None:
        fields["na.action"] = omitted
    if dof > 0 and not np.isnan(count):
        statistic = (count - 1 - (2 * size + 5) / 6 - 2 * factors / 3) * fit.objective
        fields["STATISTIC"] = Double.of([statistic], ["objective"])
        fields["PVAL"] = Double.of([CHI_SQUARED.p(statistic, dof, lower=False)], ["objective"])
    fields |= {"n.obs": Logical.missing() if np.isnan(count) else count, "call": site_call(site)}
    return classed(fields, ["factanal"])


@r_function("print.factanal", visibility="invisible")
def print_factanal(ctx: Context, x: List, digits: int = 3, *, dots: Dots) -> List:
    parts = dict(x.items())

    def text(value: RValue) -> str:
        return str(as_character(ctx.call("format", value)).data[0])

    call = "".join(deparse(parts["call"]))
    ctx.write(f"\nCall:\n{call}\n\nUniquenesses:\n")
    ctx.call("print", ctx.call("round", parts["uniquenesses"], digits))
    ctx.call("print", parts["loadings"], digits, *dots.unnamed, **dots.named)
    count, dof = (int(as_double(parts[name]).data[0]) for name in ("factors", "dof"))
    if "rotmat" in parts:
        turn = as_double(parts["rotmat"]).shaped()
        between = np.linalg.inv(turn.T @ turn)
        if not np.allclose(between, np.eye(count)):
            titles = [f"Factor{number + 1}" for number in range(count)]
            ctx.write("\nFactor Correlations:\n")
            ctx.call("print", from_array(between, titles, titles), digits=digits)
    if "STATISTIC" in parts:
        subject = "factor is" if count == 1 else "factors are"
        ctx.write(
            f"\nTest of the hypothesis that {count} {subject} sufficient.\n"
            f"The chi square statistic is {text(ctx.call('round', parts['STATISTIC'], 2))} "
            f"on {dof} degree{'s' * (dof != 1)} of freedom.\n"
            f"The p-value is {text(ctx.call('signif', parts['PVAL'], 3))} \n"
        )
    else:
        ctx.write(
            f"\nThe degrees of freedom for the model is {dof} "
            f"and the fit was {text(ctx.call('round', as_double(parts['criteria']).data[0], 4))} \n"
        )
    return x
