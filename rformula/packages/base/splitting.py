"""Dividing a vector into groups, and computing on each."""

import math

import numpy as np

from rformula.packages.base.mapping import ELEMENT, caller
from rformula.packages.base.type_tests import is_numeric
from rformula.runtime.binding import Dots, Interpreter, LazyDots, r_function
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Atomic,
    Context,
    Double,
    Function,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
    as_list,
    coerce,
    warn,
)
from rformula.values.attributes import dimnames_of
from rformula.values.coercion import common_type
from rformula.values.combination import combine
from rformula.values.dispatching import elements_at, length_of, one_based, texts_of
from rformula.values.factors import codes_of, levels_of
from rformula.values.frames import is_frame, make_frame, row_count, row_labels, take_rows
from rformula.values.groups.grouping import group_rows, plain_columns, rows_by_code
from rformula.values.indexing.extraction import take
from rformula.values.levels import cell_codes, grouping_factor, to_factor
from rformula.values.matrices.arrays import shape_attributes
from rformula.values.matrices.contingency import cross_shape
from rformula.values.numerics.summation import grouped_totals
from rformula.values.operators.recycling import recycle
from rformula.values.simplification import flattened, listed, scalar_vector

_NA = Logical.missing()


def _recycled_codes(codes: Array, length: int) -> Array:
    if length and not len(codes):
        raise RError("group length is 0 but data length > 0")
    if length and length % len(codes):
        warn("data length is not a multiple of split variable")
    return recycle(codes, length)


def group_positions(factor: Integer, length: int) -> list[Array]:
    """The positions of each level's elements, with the factor recycled to that length."""
    return rows_by_code(_recycled_codes(codes_of(factor), length), len(levels_of(factor)))


@r_function("split", generic=True)
def split(
    ctx: Context, x: RValue, f: RValue, drop: bool = False, sep: str = ".", lex_order: bool = False
) -> List:
    """A list with the elements of each group."""
    if not isinstance(x, Vector):
        raise RError("first argument must be a vector")
    factor = grouping_factor(ctx, f, drop=drop, separator=sep, lexical=lex_order)
    groups = group_positions(factor, length_of(ctx, x))
    parts = [elements_at(ctx, x, rows) if x.is_object else take(x, rows) for rows in groups]
    return List.of(parts, levels_of(factor))


@r_function("split<-", generic=True)
def replace_groups(
    ctx: Context, x: RValue, f: RValue, drop: bool = False, *, dots: Dots, value: Vector
) -> RValue:
    """Replace the elements, or the rows of a frame, group by group."""
    dots.refuse("split<-")
    return _with_groups(ctx, x, grouping_factor(ctx, f, drop=drop), as_list(value).data)


def _with_groups(ctx: Context, x: RValue, factor: Integer, parts: Array) -> RValue:
    rest = [MISSING] * is_frame(x)
    for place, rows in enumerate(group_positions(factor, row_count(x) if rest else len(x))):
        if not len(parts):
            raise RError("replacement has length zero")
        x = ctx.call("[<-", x, one_based(rows), *rest, value=parts[place % len(parts)])
    return x


@r_function("unsplit")
def unsplit(ctx: Context, value: List | None, f: RValue, drop: bool = False) -> RValue:
    """Put the groups that split made back in their places."""
    if value is None:
        return NULL
    factor = grouping_factor(ctx, f, drop=drop)
    if not len(value):
        raise RError("subscript out of bounds")
    first = value.element(0)
    if not is_frame(first):
        blank = elements_at(ctx, first, np.full(len(factor), -1))
        return _with_groups(ctx, blank, factor, value.data)
    places = np.full(len(factor), -1)
    groups = group_positions(factor, len(factor))
    if list(map(len, groups)) != list(map(row_count, value.data)):
        raise UnsupportedError("rformula's unsplit() needs data frames of their groups' sizes")
    rows = np.concatenate(groups)
    places[rows] = np.arange(len(rows))
    frame = take_rows(ctx.call("rbind", *value.data), places)  # type: ignore[arg-type]
    labels = combine([row_labels(part) for part in value.data])
    return ctx.call("row.names<-", frame, value=elements_at(ctx, labels, places))


@r_function("tapply", forces=("INDEX",))
def tapply(
    interpreter: Interpreter,
    X: RValue,
    INDEX: RValue,
    FUN: Function | None = None,
    *,
    dots: LazyDots,
    default: Vector = _NA,
    simplify: bool = True,
) -> RValue:
    """An array of the function's results for each combination of some factors."""
    if INDEX.inherits("formula"):
        INDEX = interpreter.call("model.frame", INDEX, X, **{"na.action": "na.pass"})
    indices = INDEX if isinstance(INDEX, List) else List.of([INDEX])
    factors = [to_factor(interpreter, index) for index in indices.data]
    if not factors:
        raise RError("'INDEX' is of length zero")
    length = row_count(X) if is_frame(X) else length_of(interpreter, X)
    if len({*map(len, factors), len(factors[0]) if X.is_object else length}) > 1:
        raise RError("arguments must have same length")
    if X is NULL:
        raise RError("first argument must be a vector")
    shape, codes = cross_shape(factors, indices.names), cell_codes(factors)
    if FUN is None:
        return one_based(codes)
    cells = math.prod(len(levels_of(factor)) for factor in factors)
    codes = _recycled_codes(codes, length)  # an object is checked only by its split method
    used = np.flatnonzero(np.bincount(codes + 1, minlength=cells + 1)[1:])
    if len(used) < cells:
        codes = np.where(codes < 0, -1, np.searchsorted(used, codes))
    groups = rows_by_code(codes, len(used))
    run = caller(interpreter, FUN, [ELEMENT], dots)
    results = [
        run(take_rows(X, rows) if is_frame(X) else elements_at(interpreter, X, rows))
        for rows in groups
    ]
    values: Vector = listed(results)
    filler: Vector = List.missing()
    if simplify and all(len(item) == 1 for item in values.data):
        values = scalar_vector(results) or _unlisted(interpreter, values)
        if len(default) != 1:
            raise RError(
                f"'length = {len(default)}' in coercion to 'logical(1)'"
                if len(default)
                else "missing value where TRUE/FALSE needed",
                hint="'default' must be one value.",
            )
        filler = default
    kind = common_type([values, filler])
    data = np.repeat(coerce(filler, kind).data[:1], cells)
    data[used] = coerce(values, kind).data
    if isinstance(filler, Atomic) and kind is List:  # R's array loses its shape on becoming a list
        return List.of(data, levels_of(factors[0]) if len(factors) == 1 else None)
    return kind(data, shape)


def _unlisted(ctx: Context, values: Vector) -> Vector:
    if not len(values):
        return Logical.of([])
    joined: Vector = flattened(ctx, coerce(values, List), recursive=False, use_names=False)
    return joined.bare()


@r_function("rowsum", generic=True)
def rowsum(
    ctx: Context, x: Vector, group: RValue, reorder: bool = True, na_rm: bool = False
) -> RValue:
    """The column sums of each group of rows."""
    if not (is_frame(x) or is_numeric(x)):
        raise RError("'x' must be numeric")
    if isinstance(group, List) and not group.is_object:
        raise RError("'x' must be atomic")
    if len(group) != row_count(x):
        raise RError("incorrect length for 'group'")
    if not isinstance(group, Vector):
        raise RError(f"unimplemented type '{group.type_name}' in 'HashTableSetup'\n")
    if len(x.dim or ()) > 2:
        raise RError("invalid 'x'")
    if group.is_na().any():
        warn("missing values for 'group'")
    groups = group_rows([group.bare()], sort=reorder)
    labels = texts_of(ctx, elements_at(ctx, group, groups.first))

    def summed(column: RValue) -> Vector:
        if not is_numeric(column):
            raise RError("non-numeric data frame in rowsum")
        data = as_double(column).data
        weights = np.where(np.isnan(data), 0, data) if na_rm else data
        sums = Double(grouped_totals(weights, groups.codes, groups.size))
        return sums if isinstance(column, Double) else as_integer(sums)

    if is_frame(x):
        return make_frame([(name, summed(column)) for name, column in x.items()], labels)
    sums = [summed(column) for column in plain_columns(x)]
    names = dimnames_of(x)[1] if len(x.dim or ()) == 2 else None
    shape = shape_attributes((groups.size, len(sums)))
    shape["dimnames"] = List.of([labels, names or NULL])
    return x.like(np.concatenate([column.data for column in sums]), shape)
