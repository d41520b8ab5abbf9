"""Least squares on a design matrix that the caller has made: ``lm.fit`` and ``lm.wfit``."""

import numpy as np

from rformula.models.linear.least_squares import TOLERANCE, least_squares, weighted_rows
from rformula.packages.base.conditions import disregard
from rformula.packages.stats.linear.fields import labelled, qr_object
from rformula.runtime.binding import CallSite, LazyDots, Unsupported, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.matrices.householder import householder


def fit_fields(
    x: Double, y: Double, w: Double | None, offset: Double | None, tol: float, singular_ok: bool
) -> dict[str, RValue]:
    design, response, weights = x.shaped(), y.shaped(), w.data if w else None
    if design.ndim != 2:
        raise RError("'x' must be a matrix")
    if not len(design):
        raise RError("0 (non-NA) cases")
    if len(y.shaped()) != len(design) or any(len(x) != len(design) for x in (w, offset) if x):
        raise RError("incompatible dimensions")
    if weights is not None and not (weights >= 0).all():
        raise RError("missing or negative weights not allowed")
    for name, values in (("x", design), ("y", response)):
        if not np.isfinite(values).all():
            raise RError(f"NA/NaN/Inf in '{name}'")
    response = response.ravel() if response.size == len(design) else response
    target = (response.T - offset.data).T if offset else response
    solution = least_squares(design, target, weights, tol)
    if solution.rank < solution.width and not singular_ok:
        raise RError("singular fit encountered")
    residuals = solution.residuals(design, target, weights)
    factors = solution.reflections or householder(weighted_rows(design, weights), tol)
    effects = factors.rotate(weighted_rows(target, weights))
    row_names, column_names = dimnames_of(x)
    names = column_names or Character.of([f"x{place + 1}" for place in range(solution.width)])
    rows, responses = [*(dimnames_of(y) or [y.names_vector]), None][:2]
    rows = rows or (w.names_vector if w and response.ndim == 1 else None)
    effect_names = Character.of(
        [*names.data[solution.kept], *[""] * (len(effects) - solution.rank)]
    )
    return {
        "coefficients": labelled(solution.coefficients, names, responses),
        "residuals": labelled(residuals, rows, responses),
        "effects": labelled(effects, effect_names, responses),
        "rank": to_value(solution.rank),
        "fitted.values": labelled(response - residuals, rows, responses),
        "assign": x.attr("assign") or NULL,
        "qr": qr_object(
            factors, row_names if len(effects) == len(design) else None, column_names, tol
        ),
        "df.residual": to_value(len(effects) - solution.rank),
    }


@r_function("lm.fit")
def lm_fit(
    ctx: Context,
    site: CallSite,
    x: Double,
    y: Double,
    offset: Double | None = None,
    method: Unsupported = None,
    tol: float = TOLERANCE,
    singular_ok: bool = True,
    *,
    dots: LazyDots,
) -> List:
    """The least-squares fit of y on the columns of x, to which no intercept is added."""
    if len(dots):
        disregard(ctx, deparse_line(site.call), dots)
    return List.named(fit_fields(x, y, None, offset, tol, singular_ok))


@r_function("lm.wfit")
def lm_wfit(
    ctx: Context,
    site: CallSite,
    x: Double,
    y: Double,
    w: Double,
    offset: Double | None = None,
    method: Unsupported = None,
    tol: float = TOLERANCE,
    singular_ok: bool = True,
    *,
    dots: LazyDots,
) -> List:
    """lm.fit with weights."""
    if len(dots):
        disregard(ctx, deparse_line(site.call), dots)
    parts = fit_fields(x, y, w, offset, tol, singular_ok)
    first = {
        name: parts[name] for name in ("coefficients", "residuals", "fitted.values", "effects")
    }
    return List.named(first | {"weights": w} | parts)
