"""Computing along the rows, columns or other margins of an array."""

import math
from typing import Any

import numpy as np

from rformula.packages.base.mapping import caller
from rformula.packages.base.tables import argument_labels
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Attributes,
    Call,
    Complex,
    Context,
    Double,
    Function,
    List,
    Number,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_double,
    warn,
)
from rformula.values.attributes import dimnames_of
from rformula.values.boxing import box
from rformula.values.dispatching import dim_of
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame
from rformula.values.identity import identical
from rformula.values.matrices.arrays import (
    axes_of,
    axis_attributes,
    margin_rows,
    shape_attributes,
    titles_of,
)
from rformula.values.matrices.binding import bind
from rformula.values.matrices.contingency import spread_over
from rformula.values.numerics.summation import quotient
from rformula.values.simplification import flattened, listed, scalar_vector
from rformula.values.single_values import check_known

_LABEL_WIDTH = 10
_SLICE = Call.to("[", Symbol("newX"), MISSING, Symbol("i"))


def _margin_shape(array: Vector, axes: list[int]) -> Attributes:
    """The attributes of values along those axes: names for one, else an array's."""
    if len(axes) > 1:
        return axis_attributes(array, axes)
    names = dimnames_of(array)[axes[0]] if axes else None
    return {"names": names} if names else {}


@r_function("rowSums", "colSums", "rowMeans", "colMeans")
def margin_sums(
    ctx: Context, site: CallSite, x: RValue, na_rm: bool = False, dims: int = 1
) -> Vector:
    """The sum or mean of each row or column."""
    x = ctx.call("as.matrix", x) if is_frame(x) else x
    dim = x.dim if isinstance(x, Vector) else None
    if dim is None or len(dim) < 2:
        raise RError("'x' must be an array of at least two dimensions")
    if not 1 <= dims < len(dim):
        raise RError("invalid 'dims'")
    if isinstance(x, Complex):
        parts = (Double(part.copy(), x.attributes) for part in (x.data.real, x.data.imag))
        real, imaginary = (margin_sums(ctx, site, part, na_rm, dims) for part in parts)
        return Complex(real.data + 1j * imaginary.data, real.attributes)
    if not isinstance(x, Number):
        raise RError("'x' must be numeric or complex")
    by_row = site.name.startswith("row")
    axes = list(range(dims) if by_row else range(dims, len(dim)))
    data = as_double(x).data.reshape(math.prod(dim[dims:]), math.prod(dim[:dims]))
    axis = int(not by_row)
    counts = data.shape[axis]
    if na_rm and (missing := np.isnan(data)).any():
        data, counts = np.where(missing, 0, data), counts - missing.sum(axis)
    sums = quotient(data, counts if site.name.endswith("Means") else 1, axis)
    return Double(sums, _margin_shape(x, axes))


def _slices(array: Vector, axes: list[int]) -> list[Vector]:
    others = [axis for axis in range(len(array.dim or ())) if axis not in axes]
    shape, kind = _margin_shape(array, others), type(array.bare())
    return [kind(row, shape) for row in np.ascontiguousarray(margin_rows(array, axes))]


@r_function("apply")
def apply(
    interpreter: Interpreter,
    X: RValue,
    MARGIN: RValue,
    FUN: Function,
    dots: LazyDots,
    simplify: bool = True,
) -> RValue:
    """Call the function on each row (margin 1), column (2) or other slice of an array."""
    dim = dim_of(interpreter, X)
    if dim is None:
        raise RError("dim(X) must have a positive length")
    array: Any = interpreter.call("as.matrix", X) if X.is_object and len(dim) == 2 else X
    axes = axes_of(array, MARGIN, negatives=True)
    run = caller(interpreter, FUN, [_SLICE], dots)
    shape = _margin_shape(array, axes)
    slices = _slices(array, axes)
    if not slices:  # the function still runs once, to learn the type of its result
        size = math.prod(extent for axis, extent in enumerate(array.dim) if axis not in axes)
        trial = box(run(interpreter.call("vector", array.type_name, size)))
        return trial.like(trial.data[:0], shape) if isinstance(trial, Vector) else NULL
    results = list(map(run, slices))
    if simplify and (vector := scalar_vector(results)):
        return vector.with_attributes(shape)
    items = listed(results)
    first = items.element(0)
    is_ragged = any(len(item) != len(first) for item in items.data)
    if not simplify or is_ragged or not (isinstance(first, Atomic) or first is NULL):
        return items.with_attributes(shape)
    cells: RValue = flattened(interpreter, items, recursive=False, use_names=False)
    if cells.is_object and (len(first) > 1 or len(axes) > 1):
        cells = interpreter.call("as.vector", cells)
    if len(first) <= 1:
        return cells.with_attributes((cells.attributes or {}) | shape) if len(first) else cells
    return cells.with_attributes(_stacked_shape(array, axes, items))


def _stacked_shape(array: Vector, axes: list[int], items: List) -> Attributes:
    """The shape of results of one length above one, which run along a new first axis."""
    dim, labels, titles = array.dim or (), dimnames_of(array), titles_of(array)
    names = [item.names_vector or NULL for item in items.data]
    inner = names[0] if all(identical(names[0], other) for other in names) else NULL
    if titles is not None:
        others = [axis for axis in range(len(dim)) if axis not in axes]
        is_same_axis = bool(others) and len(inner) == len(labels[others[0]] or ())
        titles = [titles[others[0]] if is_same_axis else "", *(titles[axis] for axis in axes)]
    extents = [len(items.element(0)), *(dim[axis] for axis in axes)]
    return shape_attributes(extents, [inner, *(labels[axis] for axis in axes)], titles)


@r_function("asplit")
def asplit(ctx: Context, x: RValue, MARGIN: RValue, drop: bool = False) -> List:
    """The slices of an array as a list."""
    array: Any = ctx.call("as.matrix", x) if is_frame(x) else x
    if dim_of(ctx, array) is None:
        raise RError("dim(x) must have a positive length")
    axes = axes_of(array, MARGIN, negatives=True)
    if len(axes) == len(array.dim) and not drop:
        raise RError("length-0 dimension vector is invalid")
    inner = axis_attributes(array, [axis for axis in range(len(array.dim)) if axis not in axes])
    parts = [part.with_attributes(None if drop else inner) for part in _slices(array, axes)]
    return List.of(parts).with_attributes(axis_attributes(array, axes))


def _misfit(statistics: Vector, extents: list[int]) -> str | None:
    """Why the statistics do not lie evenly along a margin of those extents."""
    if len(statistics) > math.prod(extents):
        return "STATS is longer than the extent of 'dim(x)[MARGIN]'"
    if statistics.dim:
        fits = [n for n in statistics.dim if n > 1] == [n for n in extents if n > 1]
        return None if fits else "length(STATS) or dim(STATS) do not match dim(x)[MARGIN]"
    blocks, count = np.cumprod([1, *extents]), len(statistics)
    if count and (blocks[blocks >= count].min() % count or count % blocks[blocks <= count].max()):
        return "STATS does not recycle exactly across MARGIN"
    return None


@r_function("sweep")
def sweep(
    interpreter: Interpreter,
    x: RValue,
    MARGIN: RValue,
    STATS: RValue,
    FUN: Function | None = None,
    check_margin: bool = True,
    *,
    dots: LazyDots,
) -> RValue:
    """Combine each row or column with its statistic, by default by subtracting it."""
    dim = dim_of(interpreter, x)
    if dim is None:
        raise RError("'dims' cannot be of length 0")
    if not isinstance(STATS, Vector):
        raise RError(f"'data' must be of a vector type, was '{STATS.type_name}'")
    if not is_factor(MARGIN):
        check_known(MARGIN, "MARGIN")
    frame_model = List.of([]).with_attributes(shape_attributes(dim))
    axes = axes_of(x if isinstance(x, Vector) and x.dim else frame_model, MARGIN)
    if check_margin and not len(STATS) and not STATS.dim:
        warn("no non-missing arguments to max; returning -Inf")
    if check_margin and (problem := _misfit(STATS, [dim[axis] for axis in axes])):
        warn(problem)
    values = as_character(STATS) if is_factor(STATS) else STATS
    values = values if len(values) else values.bare().missing()
    spread = values.like(spread_over(dim, axes, values.data), shape_attributes(dim))
    function = FUN or interpreter.find_function("base::-", interpreter.global_env)
    return box(caller(interpreter, function, [Symbol("x"), Symbol("STATS")], dots)(x, spread))


@r_function("cbind", "rbind", internal=True)
def bind_values(site: CallSite, dots: LazyDots, deparse_level: int = 1) -> RValue:
    """Join vectors and matrices as columns, or as rows."""
    values = [promise.force() for promise in dots]
    labels = argument_labels(dots, deparse_level)
    if deparse_level == 2:
        pairs = zip(dots.names, labels, strict=True)
        labels = [
            name or text[:_LABEL_WIDTH] + "..." * (len(text) > _LABEL_WIDTH) for name, text in pairs
        ]
    return bind(values, labels, columns=site.name == "cbind")
