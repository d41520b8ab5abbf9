"""describe and describeBy."""

import numpy as np

from rformula.packages.psych.columns import as_numbers, columns_of
from rformula.packages.psych.correlations import print_adequacy, print_correlations
from rformula.packages.stats.data_matrix import is_plain_number
from rformula.runtime.binding import CallSite, Dots, Unsupported, r_function, unsupported_argument
from rformula.statistics import moments
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Call,
    Character,
    Context,
    Double,
    Environment,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    as_double,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor
from rformula.values.frames import (
    incomplete_rows,
    is_frame,
    make_frame,
    row_count,
    row_labels,
    with_columns,
)
from rformula.values.frames.column_kinds import is_timed
from rformula.values.numerics.summation import mean, quantiles
from rformula.values.text.number_text import number_text

_CLASSES = ("psych", "Pdescribe", "data.frame")
_USUAL_COLUMNS = "vars n mean sd median trimmed mad min max range skew kurtosis se"
_CELLS_FOR_SPEED = 10**7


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
    if isinstance(x, Character) and x.dim:
        raise UnsupportedError("rformula's describe() takes no matrix of text")
    columns = columns_of(x)
    if fast is None:
        fast = len(columns) * row_count(x) > _CELLS_FOR_SPEED
    whole = slice(None) if na_rm else ~incomplete_rows([c for _, c in columns], row_count(x))
    left_out = {"skew", "kurtosis"} if not skew else set()
    left_out |= {"trimmed", "mad"} if fast or not (skew and ranges) else set()
    left_out |= set() if ranges else {"median", "min", "max", "range"}
    labels, rows = [], []
    for place, (name, column) in enumerate(columns):
        is_coded = is_factor(column) or isinstance(column, Character)
        if omit and (is_coded or isinstance(column, Logical)):
            continue
        values = as_numbers(column)[whole]
        values = values[~np.isnan(values)]
        # psych counts a frame's logical values and times, and describes none of them.
        is_skipped = is_frame(x) and (isinstance(column, Logical) or is_timed(column))
        count, values = len(values), values[:0] if is_skipped else values
        row = {"vars": place + 1.0} | moments.description(values, trim, type) | {"n": count}
        if IQR:
            row["IQR"] = float(np.diff(quantiles(values, [0.25, 0.75]))[0])
        row |= {f"Q{number_text(p)}": quantiles(values, [p])[0] for p in quant or ()}
        labels.append(name + "*" * (is_coded and not (is_frame(x) and len(x) == 1)))
        rows.append(row)
    if not rows:
        raise RError("there are no columns to describe")
    numbering = Integer if is_frame(x) and len(x) > 1 else Double
    table = {
        name: (numbering if name == "vars" else Double).of(row[name] for row in rows)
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


def _coded(frame: List) -> List:
    """As numbers, so that every group has the same codes. Times are missing, as in psych."""
    columns = (
        (name, Double.missing(len(x)) if is_timed(x) else Double(as_numbers(x)))
        for name, x in columns_of(frame)
    )
    return with_columns(frame, list(columns))


def _sides(
    ctx: Context, formula: Call, data: List | None, env: Environment
) -> tuple[RValue, RValue]:
    """The columns to describe, and the groups. Without ``data`` the left side may be a frame."""
    if len(formula.args) != 2:
        raise RError("the formula must have two sides")
    left, right = formula.args
    if data is None and isinstance(left, Symbol) and is_frame(whole := ctx.evaluate(left, env)):
        return whole, ctx.call("[", whole, ctx.call("all.vars", right))
    frame, responses = ctx.call("get_all_vars", formula, data or env), ctx.call("all.vars", left)
    groups = ctx.call("setdiff", ctx.call("names", frame), responses)
    return ctx.call("[", frame, responses), ctx.call("[", frame, groups)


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
        x, group = _sides(ctx, x, data, site.env)
    if group is None:
        ctx.warn("no grouping variable requested")
        dots.pass_over(ctx)
        return ctx.call("psych::describe", x, type=type)
    if is_factor(x):  # psych loses values of one
        raise UnsupportedError("rformula's describeBy() takes a factor only within a data frame")
    x = _coded(x) if is_frame(x) else x
    if not isinstance(group, List) and len(group) < row_count(x):  # names or numbers of columns
        group = ctx.call("[", x, *[] if is_frame(x) else [True], group)
    title = "INDICES" if x.attr("dim") else "group"
    groups = group if isinstance(group, List) else List.named({title: group})
    arguments = (x, groups, ctx.call("match.fun", "describe"), *dots.unnamed)
    tables = ctx.call("by", *arguments, type=type, simplify=False, **dots.named)
    if mat:
        return _one_table(ctx, as_list(tables), dimnames_of(tables), digits)
    cells = as_list(tables).data
    empty = make_frame({f"{name}*": Logical.missing() for name in _USUAL_COLUMNS.split()})
    filled = List.of(empty if table is NULL and len(groups) > 1 else table for table in cells)
    return filled.with_attributes(tables.attributes).with_attr(
        "class", Character.of(["psych", "describeBy"])
    )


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


def _measurements(site: CallSite, x: RValue, na_rm: bool) -> list[Array]:
    columns = [column for _, column in columns_of(x)]
    if not all(map(is_plain_number, columns)):  # psych gives every column of such a frame a 0
        raise UnsupportedError(f"rformula's {site.name}() takes only numbers")
    return [c[~np.isnan(c)] if na_rm else c for c in map(as_numbers, columns)]


def _column_names(x: RValue) -> list[str] | None:
    return [name for name, _ in columns_of(x)] if is_frame(x) or x.attr("dimnames") else None


@r_function("skew", "kurtosi")
def shape_of_columns(site: CallSite, x: RValue, na_rm: bool = True, type: int = 3) -> Double:
    """The skewness, or the excess kurtosis, of each column."""
    measure = moments.skewness if site.name == "skew" else moments.excess_kurtosis
    if type not in (1, 2, 3):
        raise RError("'type' must be 1, 2 or 3")
    found = [measure(c, type) if len(c) > 1 else NA_REAL for c in _measurements(site, x, na_rm)]
    return Double.of(found, _column_names(x) if site.name == "kurtosi" else None)


@r_function("geometric.mean", "harmonic.mean")
def other_means(site: CallSite, x: RValue, na_rm: bool = True) -> Double:
    """Of a vector, or of each column."""
    there, back = (np.log, np.exp) if site.name == "geometric.mean" else (np.reciprocal,) * 2
    columns = (there(column) for column in _measurements(site, x, na_rm))
    found = [back(np.float64(mean(c[~np.isnan(c)] if na_rm else c))) for c in columns]
    return Double.of(found, _column_names(x))
