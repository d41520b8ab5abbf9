"""describe and describeBy."""

import numpy as np

from rformula.packages.psych.correlations import print_adequacy, print_correlations
from rformula.runtime.binding import CallSite, Dots, Unsupported, r_function, unsupported_argument
from rformula.statistics import moments
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import as_factor, is_factor
from rformula.values.frames import (
    incomplete_rows,
    is_frame,
    make_frame,
    row_count,
    row_labels,
    with_columns,
)
from rformula.values.numerics.summation import mean, quantiles
from rformula.values.text.number_text import number_text

_CLASSES = ("psych", "Pdescribe", "data.frame")
_CELLS_FOR_SPEED = 10**7


def columns_of(x: RValue) -> list[tuple[str, Vector]]:
    """Those of a frame or matrix; a vector is one column."""
    if is_frame(x):
        if any(isinstance(column, List) or len(column) != row_count(x) for column in x.data):
            raise RError("the columns must be plain vectors")
        return x.items()  # type: ignore[return-value]
    if not isinstance(x, Vector) or isinstance(x, List) or not len(x):
        raise RError("x must be a vector, a matrix or a data frame")
    if len(x.dim or ()) != 2:
        return [("X1", x)]
    cells, labels = x.shaped().T, dimnames_of(x)[1]
    names = labels.to_list() if labels else [f"X{k + 1}" for k in range(len(cells))]
    return [(name, x.like(column)) for name, column in zip(names, cells, strict=True)]


def as_numbers(column: Vector) -> Array:
    """Factors and text become their level numbers."""
    return as_double((as_factor(column) if isinstance(column, Character) else column).bare()).data


@r_function("describe")
def describe(
    ctx: Context,
    x: RValue,
    na_rm: bool = True,
    interp: bool = False,
    skew: bool = True,
    ranges: bool = True,
    trim: float = 0.1,
    type: int = 3,
    check: bool = True,
    fast: bool | None = None,
    quant: list[float] | None = None,
    IQR: bool = False,
    omit: bool = False,
    data: RValue | None = None,
) -> RValue:
    """Summary statistics of each column. A star marks a factor that was turned into numbers."""
    if interp:
        raise unsupported_argument("describe", "interp", interp)
    if isinstance(x, Call):
        settings = {"na.rm": na_rm, "skew": skew, "ranges": ranges, "trim": trim, "fast": fast}
        return ctx.call(
            "describeBy", x, type=type, data=data, quant=quant, IQR=IQR, omit=omit, **settings
        )
    if data is not None:
        ctx.pass_over(["data"])
    if not check and any(is_factor(c) or isinstance(c, Character) for _, c in columns_of(x)):
        raise unsupported_argument("describe", "check", check)
    if type not in (1, 2, 3) or not trim >= 0 or not all(0 <= p <= 1 for p in quant or ()):
        raise RError("invalid 'type', 'trim' or 'quant'")
    columns = columns_of(x)
    if fast is None:
        fast = len(columns) * row_count(x) > _CELLS_FOR_SPEED
    whole = slice(None) if na_rm else ~incomplete_rows([c for _, c in columns], row_count(x))
    left_out = {"skew", "kurtosis"} if not skew else set()
    left_out |= {"trimmed", "mad"} if fast or not (skew and ranges) else set()
    left_out |= set() if ranges else {"median", "min", "max", "range"}
    labels, rows = [], []
    for place, (name, column) in enumerate(columns):
        is_coded = is_factor(column) or (is_frame(x) and isinstance(column, Character))
        if omit and (is_coded or isinstance(column, Logical)):
            continue
        values = as_numbers(column)[whole]
        values = values[~np.isnan(values)]
        # psych counts a frame's logical values and dates, and describes none of them.
        is_skipped = is_frame(x) and (isinstance(column, Logical) or column.inherits("Date"))
        count, values = len(values), values[:0] if is_skipped else values
        row = {"vars": place + 1.0} | moments.description(values, trim, type) | {"n": count}
        if IQR:
            row["IQR"] = float(np.diff(quantiles(values, [0.25, 0.75]))[0])
        row |= {f"Q{number_text(p)}": quantiles(values, [p])[0] for p in quant or ()}
        labels.append(name + "*" * is_coded)
        rows.append(row)
    if not rows:
        raise RError("there are no columns to describe")
    table = {
        name: (Integer if name == "vars" and is_frame(x) else Double).of(row[name] for row in rows)
        for name in rows[0]
        if name not in left_out
    }
    return make_frame(table, Character.of(labels), _CLASSES)


@r_function("print.psych", visibility="invisible")
def print_psych(
    ctx: Context,
    x: List,
    digits: int = 2,
    all: Unsupported = None,
    cut: Unsupported = None,
    sort: Unsupported = None,
    short: bool = True,
) -> RValue:
    if x.inherits("corr.test"):
        print_correlations(ctx, x, digits, short)
        return x
    if x.inherits("KMO"):
        print_adequacy(ctx, x, digits)
        return x
    if x.inherits("describeBy"):
        ctx.write("\n Descriptive statistics by group \n")
        return ctx.call("print", x.with_attr("class", Character.of(["by"])), digits=digits)
    rounded = with_columns(
        x, [(name, ctx.call("round", column, digits)) for name, column in x.items()]
    )
    return ctx.call("print", rounded.with_attr("class", Character.of(["data.frame"])))


@r_function("describeBy", "describe.by")
def describe_by(
    ctx: Context,
    site: CallSite,
    x: RValue,
    group: RValue | None = None,
    mat: bool = False,
    type: int = 3,
    digits: int = 15,
    data: List | None = None,
    *,
    dots: Dots,
) -> RValue:
    """`describe` for each group of rows; with ``mat``, as one frame."""
    if isinstance(x, Call):
        frame = ctx.call("get_all_vars", x, data or site.env)
        responses = ctx.call("all.vars", x.args[0]) if len(x.args) == 2 else NULL
        x = ctx.call("[", frame, responses)
        group = ctx.call("[", frame, ctx.call("setdiff", ctx.call("names", frame), responses))
    elif isinstance(group, Character) and len(group) < row_count(x):
        x = ctx.call("as.data.frame", ctx.call("data.matrix", x))
        group = ctx.call("[", x, group)
    if group is None:
        ctx.warn("no grouping variable requested")
        return ctx.call("psych::describe", x, type=type, **dots.named)
    groups = group if isinstance(group, List) else List.named({"group": group})
    arguments = (x, groups, ctx.call("match.fun", "describe"), *dots.unnamed)
    tables = ctx.call("by", *arguments, type=type, simplify=False, **dots.named)
    if mat:
        return _one_table(ctx, as_list(tables), dimnames_of(tables), digits)
    return tables.with_attr("class", Character.of(["psych", "describeBy"]))


def _one_table(ctx: Context, tables: List, levels: list[Character | None], digits: int) -> List:
    if not len(tables) or any(table is NULL for table in tables.data):
        raise UnsupportedError("rformula's describeBy(mat = TRUE) needs rows in every group")
    first, count = tables.data[0], len(tables)
    variables = row_labels(first).to_list()
    places = np.unravel_index(
        np.tile(np.arange(count), len(variables)), [len(x or ()) for x in levels], "F"
    )
    columns: dict[str, RValue] = {"item": as_character(Integer.of(np.arange(len(places[0])) + 1))}
    for number, (labels, place) in enumerate(zip(levels, places, strict=True), 1):
        columns[f"group{number}"] = Character(as_character(labels or NULL).data[place])
    for name in first.names:
        cells = np.column_stack([as_double(table.get(name)).data for table in tables.data])
        columns[name] = ctx.call("round", cells.ravel(), digits)
    return make_frame(columns, Character.of(f"{x}{k + 1}" for x in variables for k in range(count)))


@r_function("skew", "kurtosi")
def shape_of_columns(site: CallSite, x: RValue, na_rm: bool = True, type: int = 3) -> Double:
    """The skewness, or the excess kurtosis, of each column."""
    measure = moments.skewness if site.name == "skew" else moments.excess_kurtosis
    columns = {name: as_numbers(column) for name, column in columns_of(x)}
    found = [measure(c[~np.isnan(c)] if na_rm else c, type) for c in columns.values()]
    return Double.of(found, columns if site.name == "kurtosi" and is_frame(x) else None)


@r_function("geometric.mean", "harmonic.mean")
def other_means(site: CallSite, x: RValue, na_rm: bool = True) -> Double:
    """Of a vector, or of each column."""
    there, back = (np.log, np.exp) if site.name == "geometric.mean" else (np.reciprocal,) * 2
    columns = {name: there(as_numbers(column)) for name, column in columns_of(x)}
    found = [back(np.float64(mean(c[~np.isnan(c)] if na_rm else c))) for c in columns.values()]
    return Double.of(found, columns if is_frame(x) or x.attr("dimnames") else None)
