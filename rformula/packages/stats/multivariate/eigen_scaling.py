"""``princomp`` and ``cmdscale``, which take the eigenvectors of a matrix of products."""

from typing import Any

import numpy as np

from rformula.formula.frame import model_frame
from rformula.packages.stats.data_matrix import data_matrix
from rformula.packages.stats.multivariate.components import formula_matrix
from rformula.printing.text import lines_text
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.syntax.deparser import deparse
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import take_column_rows
from rformula.values.indexing.extraction import field


def _spectrum(ctx: Context, matrix: Array) -> tuple[Array, Array]:
    found = ctx.call("eigen", matrix, symmetric=True)
    return as_double(field(found, "values")).data, as_double(field(found, "vectors")).shaped()


@r_function("princomp", generic=True)
def princomp(
    ctx: Context, site: CallSite, x: RValue, cor: bool = False, scores: bool = True
) -> List:
    """Principal components, with variances divided by n and a first loading that is positive."""
    data = data_matrix(ctx, x, "'x' must contain finite values only")
    count, width = data.values.shape
    if not np.isfinite(data.values).all():
        raise RError("'x' must contain finite values only")
    if count < width:
        raise RError("'princomp' can only be used with more units than variables")
    centre = data.values.mean(axis=0)
    scales = data.values.std(axis=0) if cor else np.ones(width)
    if not scales.all():
        raise RError("cannot use 'cor = TRUE' with a constant variable")
    standard = (data.values - centre) / scales
    values, vectors = _spectrum(ctx, standard.T @ standard / count)
    vectors, names = (
        vectors * np.where(vectors[0] < 0, -1, 1),
        [f"Comp.{n + 1}" for n in range(width)],
    )
    weights = from_array(vectors, data.columns, names)
    fields = {
        "sdev": from_array(np.sqrt(np.maximum(values, 0)), names),
        "loadings": weights.with_attr("class", to_value("loadings")),
        "center": from_array(centre, data.columns), "scale": from_array(scales, data.columns),
        "n.obs": count,
        "scores": from_array(standard @ vectors, data.rows, names) if scores else NULL,
        "call": renamed_call(site, "princomp"),
    }  # fmt: skip
    return List.named({name: to_value(value) for name, value in fields.items()}, ["princomp"])


@r_function("princomp.formula", lacks=["subset", "na.action"])
def princomp_formula(
    ctx: Context, site: CallSite, formula: Call, data: RValue | None = None, *, dots: Dots
) -> RValue:
    matrix = formula_matrix(ctx, model_frame(ctx, formula, data))
    found = ctx.call("princomp.default", matrix, *dots.unnamed, **dots.named)
    assert isinstance(found, List)
    return List.named({**dict(found.items()), "call": renamed_call(site, "princomp")}, ["princomp"])


@r_function("print.princomp", visibility="invisible")
def print_princomp(ctx: Context, x: List, dots: Dots) -> RValue:
    ctx.write(lines_text(["Call:", *deparse(field(x, "call")), "", "Standard deviations:"]))
    ctx.call("print", field(x, "sdev"), **dots.named)
    count = int(as_double(field(x, "n.obs")).data[0])
    ctx.write(f"\n {len(field(x, 'scale'))}  variables and  {count} observations.\n")
    return x


@r_function("summary.princomp")
def summary_princomp(object: List, loadings: bool = False, cutoff: float = 0.1) -> List:
    extras = {"cutoff": to_value(cutoff), "print.loadings": to_value(loadings)}
    return List.named({**dict(object.items()), **extras}, ["summary.princomp"])


@r_function("print.summary.princomp", visibility="invisible")
def print_summary_princomp(ctx: Context, x: List) -> RValue:
    deviations = as_double(field(x, "sdev"))
    shares = deviations.data**2 / np.square(deviations.data).sum()
    rows = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]
    ctx.write("Importance of components:\n")
    ctx.call(
        "print",
        from_array(np.array([deviations.data, shares, shares.cumsum()]), rows, deviations.names),
    )
    if as_double(field(x, "print.loadings")).data[0]:
        _show_loadings(ctx, field(x, "loadings"), 3, as_double(field(x, "cutoff")).data[0])
    return x


@r_function("predict.princomp")
def predict_princomp(ctx: Context, object: List, newdata: RValue | None = None) -> RValue:
    if newdata is None:
        return field(object, "scores")
    centre = as_double(field(object, "center"))
    newdata = ctx.call("[", newdata, True, centre.names or True, drop=False)
    scaled = ctx.call("scale", newdata, centre, field(object, "scale"))
    return ctx.call("%*%", scaled, ctx.call("unclass", field(object, "loadings")))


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


@r_function("cmdscale")
def cmdscale(ctx: Context, d: RValue, k: int = 2, eig: bool = False) -> RValue:
    """Points in k dimensions whose distances come closest to those given."""
    matrix = as_double(ctx.call("as.matrix", d))
    squares = np.square(matrix.shaped())
    if np.isnan(squares).any():
        raise RError("NA values not allowed in 'd'")
    if len(squares) != squares.shape[1]:
        raise RError("distances must be result of 'dist' or a square matrix")
    if not 1 <= k < len(squares):
        raise RError("'k' must be in {1, 2, ..  n - 1}")
    squares -= squares.mean(axis=1)[:, None]
    values, vectors = _spectrum(ctx, (squares.mean(axis=0) - squares) / 2)
    if (count := int((values[:k] > 0).sum())) < k:
        ctx.warn(f"only {count} of the first {k} eigenvalues are > 0")
    labels = d.attr("Labels") if d.inherits("dist") else dimnames_of(matrix)[0]
    points = from_array(vectors[:, :count] * np.sqrt(values[:count]))
    points = points.with_attr("dimnames", List.of([labels or NULL, NULL]))
    fit = values[:k].sum() / np.array([np.abs(values).sum(), np.maximum(values, 0).sum()])
    return (
        to_value({"points": points, "eig": values, "x": None, "ac": 0.0, "GOF": fit})
        if eig
        else points
    )
