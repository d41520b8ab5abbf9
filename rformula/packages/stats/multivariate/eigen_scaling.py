"""``princomp``, which takes the eigenvectors of the covariances, and its loadings."""

from typing import Any

import numpy as np

from rformula.packages.base.conditions import disregard
from rformula.packages.stats.data_matrix import data_matrix
from rformula.packages.stats.hypothesis.samples import formula_frame
from rformula.packages.stats.multivariate.components import from_formula, projected
from rformula.printing.text import lines_text
from rformula.runtime.binding import CallSite, Dots, LazyDots, Unsupported, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.frames import renamed
from rformula.syntax.deparser import deparse, deparse_line
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Double,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import take_column_rows
from rformula.values.indexing.extraction import field


def spectrum(ctx: Context, matrix: Array) -> tuple[Array, Array]:
    found = ctx.call("eigen", matrix, symmetric=True)
    return as_double(field(found, "values")).data, as_double(field(found, "vectors")).shaped()


@r_function("princomp", generic=True, rename={"fix_sign": "fix_sign"})
def princomp(
    ctx: Context,
    site: CallSite,
    x: RValue | None = None,
    cor: bool = False,
    scores: bool = True,
    covmat: RValue | None = None,
    subset: Unsupported = None,
    fix_sign: Unsupported = None,
    *,
    dots: LazyDots,
) -> List:
    """Principal components, with variances divided by n and a first loading that is positive."""
    disregard(ctx, deparse_line(renamed(site.call, "princomp.default")), dots)
    if covmat is None:
        x = ctx.call("as.matrix", x)
        covmat = ctx.call("cov.wt", x, method="ML")
        if len(field(covmat, "center")) > as_double(field(covmat, "n.obs")).data[0]:
            raise RError("'princomp' can only be used with more units than variables")
    elif x is not None:
        raise UnsupportedError("rformula's princomp() takes either 'x' or 'covmat'")
    known = dict(covmat.items()) if isinstance(covmat, List) else {"cov": covmat}
    products, _, columns, _ = data_matrix(
        ctx, known.get("cov", NULL), "'covmat' is of unknown type"
    )
    if len(products) != products.shape[1] or not products.size:
        raise RError("'covmat' is of unknown type")
    scales = np.sqrt(products.diagonal()) if cor else np.ones(len(products))
    if not scales.all():
        raise RError("cannot use 'cor = TRUE' with a constant variable")
    values, vectors = spectrum(ctx, products / np.outer(scales, scales))
    if values[-1] < -9 * np.finfo(float).eps * values[0]:
        raise RError("covariance matrix is not non-negative definite")
    vectors, names = (
        vectors * np.where(vectors[0] < 0, -1, 1),
        [f"Comp.{n + 1}" for n in range(len(values))],
    )
    fields = {
        "sdev": from_array(np.sqrt(np.maximum(values, 0)), names),
        "loadings": from_array(vectors, columns, names).with_attr("class", to_value("loadings")),
        "center": known.get("center", Double.missing(len(values))),
        "scale": from_array(scales, columns),
        "n.obs": known.get("n.obs", Logical.missing()),
        "scores": NULL,
        "call": renamed_call(site, "princomp"),
    }
    if scores and x is not None:
        data = data_matrix(ctx, x)
        standard = (data.values - as_double(fields["center"]).data) / scales
        fields["scores"] = from_array(standard @ vectors, data.rows, names)
    return List.named(fields, ["princomp"])


@r_function("princomp.formula")
def princomp_formula(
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
    return from_formula(ctx, "princomp", frame, dots, renamed_call(site, "princomp"))


@r_function("print.princomp", visibility="invisible")
def print_princomp(ctx: Context, x: List, dots: LazyDots) -> RValue:
    ctx.write(lines_text(["Call:", *deparse(field(x, "call")), "", "Standard deviations:"]))
    ctx.call("print", field(x, "sdev"), *dots.unnamed, **dots.named)
    count = as_character(field(x, "n.obs")).data[0] or "NA"
    ctx.write(f"\n {len(field(x, 'scale'))}  variables and  {count} observations.\n")
    return x


@r_function("summary.princomp")
def summary_princomp(object: List, loadings: bool = False, cutoff: float = 0.1) -> List:
    extras = {"cutoff": to_value(cutoff), "print.loadings": to_value(loadings)}
    return List.named({**dict(object.items()), **extras}, ["summary.princomp"])


@r_function("print.summary.princomp", visibility="invisible")
def print_summary_princomp(
    ctx: Context,
    x: List,
    digits: int = 3,
    loadings: bool | None = None,
    cutoff: float | None = None,
) -> RValue:
    """``digits`` is for the loadings only."""
    deviations = as_double(field(x, "sdev"))
    shares = deviations.data**2 / np.square(deviations.data).sum()
    rows = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]
    ctx.write("Importance of components:\n")
    ctx.call(
        "print",
        from_array(np.array([deviations.data, shares, shares.cumsum()]), rows, deviations.names),
    )
    if as_double(field(x, "print.loadings")).data[0] if loadings is None else loadings:
        least = as_double(field(x, "cutoff")).data[0] if cutoff is None else cutoff
        _show_loadings(ctx, field(x, "loadings"), digits, least)
    return x


@r_function("predict.princomp")
def predict_princomp(ctx: Context, object: List, newdata: RValue | None = None) -> RValue:
    if newdata is None:
        return field(object, "scores")
    return projected(ctx, object, field(object, "loadings"), newdata)


@r_function("loadings")
def loadings(x: List) -> RValue:
    return field(x, "loadings")


def _show_loadings(ctx: Context, x: RValue, digits: int, cutoff: float) -> Array:
    plain: Any = ctx.call("unclass", x)
    texts = as_character(ctx.call("format", ctx.call("round", plain, digits))).data
    cells = np.where(np.abs(plain.data) < cutoff, " " * len(texts[0]), texts)
    ctx.write("\nLoadings:\n")
    ctx.call("print", from_array(cells).with_attributes(plain.attributes), quote=False)
    return np.asarray(plain.shaped())


@r_function("print.loadings", visibility="invisible")
def print_loadings(
    ctx: Context, x: Double, digits: int = 3, cutoff: float = 0.1, sort: bool = False
) -> RValue:
    """Loadings smaller than `cutoff` are left blank; `sort` gathers each factor's variables."""
    ordered = x
    if sort:
        sizes = np.abs(x.shaped())
        owners = np.where(sizes.max(axis=1) < 0.5, sizes.shape[1], sizes.argmax(axis=1))
        ordered = as_double(take_column_rows(x, np.argsort(owners, kind="stable")))
    values, labels = _show_loadings(ctx, ordered, digits, cutoff), dimnames_of(x)[1]
    squares = np.square(values).sum(axis=0)
    table = np.array([squares, squares / len(values), squares.cumsum() / len(values)])
    rows = ["SS loadings", "Proportion Var", "Cumulative Var"][: 2 + (len(squares) > 1)]
    ctx.write("\n")
    shown = from_array(table[: len(rows)], rows, labels.data if labels else None)
    ctx.call("print", ctx.call("round", shown, digits))
    return x
