"""Principal components."""

from typing import Any

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import ModelFrame
from rformula.packages.base.conditions import disregard
from rformula.packages.stats.data_matrix import DataMatrix, data_matrix, is_plain_number
from rformula.packages.stats.hypothesis.samples import formula_frame
from rformula.packages.stats.linear.fields import padded
from rformula.runtime.binding import (
    CallSite,
    Dots,
    LazyDots,
    Unread,
    r_function,
    site_call,
)
from rformula.runtime.frames import renamed
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Call,
    Complex,
    Context,
    Double,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_list,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.boxing import classed
from rformula.values.frames import is_frame
from rformula.values.indexing.extraction import field
from rformula.values.numerics.rounding import round_decimals

_TRUE, _FALSE = Logical.of([True]), Logical.of([False])


def _standardised(ctx: Context, data: DataMatrix, center: RValue, scale: RValue) -> Double:
    return as_double(
        ctx.call("scale", from_array(data.values, data.rows, data.columns), center, scale)
    )


@r_function("prcomp", generic=True, rename={"scale": "scale.", "rank": "rank."})
def prcomp(
    ctx: Context,
    site: CallSite,
    x: RValue,
    retx: bool = True,
    center: RValue = _TRUE,
    scale: RValue = _FALSE,
    tol: float | None = None,
    rank: int | None = None,
    *,
    dots: LazyDots,
) -> List:
    """Principal components, from the singular values of the centred and perhaps scaled data."""
    disregard(ctx, deparse_line(renamed(site.call, "prcomp.default")), dots)
    if isinstance(x, Complex):
        raise UnsupportedError("rformula's prcomp() takes no complex numbers")
    x = ctx.call("as.matrix", x) if x.inherits("dist") else x
    data = data_matrix(ctx, x, "'x' must be numeric or complex")
    scaled = _standardised(ctx, data, center, scale)
    spreads = scaled.attr("scaled:scale")
    if spreads is not None and not as_double(spreads).data.all():
        raise RError("cannot rescale a constant/zero column to unit variance")
    if not np.isfinite(scaled.data).all():
        raise RError("infinite or missing values in 'x'")
    if not len(scaled):
        raise RError("a dimension is zero")
    if rank is not None and rank < 1:
        raise RError("as.integer(rank.) > 0 is not TRUE")
    rows = scaled.shaped()
    # LAPACK starts a tall SVD with this same QR, so the signs are kept and U is never formed.
    core = np.linalg.qr(rows, "r") if len(rows) >= 2 * rows.shape[1] else rows
    _, singular, axes = np.linalg.svd(core, full_matrices=False)
    kept = min(
        rank or len(singular),
        len(singular) if tol is None else int((singular > singular[0] * tol).sum()),
    )
    names = [f"PC{number + 1}" for number in range(kept)]
    parts: dict[str, Any] = {
        "sdev": singular / np.sqrt(max(1, len(rows) - 1)),
        "rotation": from_array(axes[:kept].T, data.columns, names),
        "center": scaled.attr("scaled:center") or _FALSE,
        "scale": spreads or _FALSE,
    }
    if retx:
        parts["x"] = from_array(rows @ axes[:kept].T, data.rows, names)
    return classed(parts, ["prcomp"])


def from_formula(ctx: Context, name: str, frame: ModelFrame, dots: Dots, call: Call) -> List:
    """What prcomp or princomp finds in a formula's variables."""
    if frame.response is not None:
        raise RError("response not allowed in formula")
    if not all(map(is_plain_number, frame.predictors.values())):
        raise RError("PCA applies only to numerical variables")
    matrix = learn_coding(ctx, frame, intercept=False).as_r(frame)
    found = ctx.call(f"{name}.default", matrix, *dots.unnamed, **dots.named)
    parts = dict(as_list(found).items()) | {"call": call}
    if frame.omitted is not None:
        parts["na.action"] = frame.omitted
        for key in ("x", "scores"):
            if len(parts.get(key, ())):
                parts[key] = padded(frame.omitted, parts[key])
    return List.named(parts, [name])


@r_function("prcomp.formula")
def prcomp_formula(
    ctx: Context,
    site: CallSite,
    formula: Call,
    data: RValue | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    *,
    dots: Dots,
) -> List:
    frame = formula_frame(ctx, formula, data, subset, na_action)
    return from_formula(ctx, "prcomp", frame, dots, site_call(site))


@r_function("print.prcomp", visibility="invisible")
def print_prcomp(ctx: Context, x: List, print_x: bool = False, *, dots: LazyDots) -> List:
    rows, columns = as_double(field(x, "rotation")).shaped().shape
    ctx.write(f"Standard deviations (1, .., p={len(field(x, 'sdev'))}):\n")
    ctx.call("print", field(x, "sdev"), *dots.unnamed, **dots.named)
    ctx.write(f"\nRotation (n x k) = ({rows} x {columns}):\n")
    ctx.call("print", field(x, "rotation"), *dots.unnamed, **dots.named)
    if print_x and (scores := x.get("x")) is not None:
        ctx.write("\nRotated variables:\n")
        ctx.call("print", scores, *dots.unnamed, **dots.named)
    return x


@r_function("summary.prcomp")
def summary_prcomp(object: List, _: Unread) -> List:
    deviations, names = (
        as_double(field(object, "sdev")).data,
        dimnames_of(field(object, "rotation"))[1],
    )
    shares = deviations**2 / (deviations**2).sum()
    table = np.array(
        [deviations, *(round_decimals(row, np.array([5])) for row in (shares, shares.cumsum()))]
    )
    rows = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]
    labels = [*(names.data if names else ()), *[""] * len(deviations)][: len(deviations)]
    return List.named(
        dict(object.items()) | {"importance": from_array(table, rows, labels)}, ["summary.prcomp"]
    )


@r_function("print.summary.prcomp", visibility="invisible")
def print_summary_prcomp(ctx: Context, x: List, digits: int | None = None) -> List:
    table, kept = (
        data_matrix(ctx, field(x, "importance")),
        as_double(field(x, "rotation")).shaped().shape[1],
    )
    count = table.values.shape[1]
    ctx.write(
        f"Importance of {f'first k={kept} (out of {count}) ' if kept < count else ''}components:\n"
    )
    shown = from_array(table.values[:, :kept], table.rows, table.columns and table.columns[:kept])
    ctx.call("print", shown, digits=digits or max(3, int(ctx.option("digits")) - 3))
    return x


def projected(ctx: Context, model: List, axes: RValue, newdata: RValue) -> Vector:
    """New rows, centred and scaled as the model's were, on its axes."""
    rotation = data_matrix(ctx, axes)
    if not is_frame(newdata) and len(newdata.attr("dim") or ()) != 2:
        raise RError("'newdata' must be a matrix or data frame")
    if rotation.rows is not None:
        if not set(rotation.rows) <= set(as_character(ctx.call("colnames", newdata)).data):
            raise RError(
                "'newdata' does not have named columns matching one or more of the original columns"
            )
        newdata = (
            ctx.call("[", newdata, True, rotation.rows, drop=False)
            if not is_frame(newdata)
            else ctx.call("[", newdata, rotation.rows)
        )
    data = data_matrix(ctx, newdata)
    if data.values.shape[1] != len(rotation.values):
        raise RError("'newdata' does not have the correct number of columns")
    scaled = _standardised(ctx, data, field(model, "center"), field(model, "scale"))
    return from_array(scaled.shaped() @ rotation.values, data.rows, rotation.columns)


@r_function("predict.prcomp")
def predict_prcomp(
    ctx: Context, object: List, newdata: RValue | None = None, *, _: Unread
) -> RValue:
    if newdata is not None:
        return projected(ctx, object, field(object, "rotation"), newdata)
    if (scores := object.get("x")) is None:
        raise RError("no scores are available: refit with 'retx=TRUE'")
    return scores
