"""``summary`` of vectors, lists and data frames."""

import math
from typing import Any

import numpy as np

from rformula.printing.summaries import (
    SummaryColumn,
    labelled_column,
    matrix_column,
    summary_table,
)
from rformula.runtime.binding import Dots, Unread, r_function
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Character,
    Closure,
    Context,
    Double,
    Environment,
    Function,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    from_array,
)
from rformula.values.attributes import class_of, dimnames_of, keep_attributes
from rformula.values.factors import codes_of, is_factor, levels_of
from rformula.values.numerics.rounding import zap_small
from rformula.values.numerics.summation import mean, quantiles

_STATISTICS = ["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."]
_MISSING = "NA's"
_CLASSES = Character.of(["summaryDefault", "table"])
_PRINT_OPTIONS = [
    "quote",
    "na.print",
    "zero.print",
    "right",
    "justify",
    "print.gap",
    "max",
    "width",
]
_TIME_DIGITS = {"Date": 12, "POSIXct": 15, "difftime": 7}


@r_function("summary", generic=True)
def summary(
    ctx: Context, object: RValue, dots: Dots, digits: RValue = MISSING, quantile_type: int = 7
) -> RValue:
    """Quartiles and mean of numbers, counts of logicals, or else length, class and mode."""
    if is_factor(object):
        return ctx.call("summary.factor", object, *dots.unnamed, **dots.named)
    if isinstance(object, Vector) and len(object.dim or ()) == 2:
        dots.pass_over(ctx, used=("maxsum",))
        settings = {"quantile.type": quantile_type} | dots.named
        settings |= {} if digits is MISSING else {"digits": digits}
        return ctx.call("summary.matrix", object, **settings)
    if isinstance(object, Function):
        raise RError(f"object of type '{object.type_name}' is not subsettable")
    if isinstance(object, Environment):
        raise RError("wrong arguments for subsetting an environment")
    dots.pass_over(ctx)
    result: Vector
    if isinstance(object, Integer | Double):
        result = _statistics(object, quantile_type)
        if digits is not MISSING:
            result = as_double(ctx.call("signif", result, digits))
        if missing := int(object.is_na().sum()):
            result = Double.of([*result.data, missing], [*_STATISTICS, _MISSING])
    elif isinstance(object, Logical):
        tallies = (object.data == 0, object.data == 1, object.is_na())
        counts = zip(("FALSE", "TRUE", _MISSING), map(np.count_nonzero, tallies), strict=True)
        fields = {"Mode": "logical"} | {name: str(count) for name, count in counts if count}
        result = Character.of(fields.values(), fields)
    elif isinstance(object, List) and len(object) and object.type_name != "expression":
        result = _list_summary(ctx, object)
    else:
        described = _description(ctx, object, class_of(object)[0])
        result = Character.of(described, ["Length", "Class", "Mode"])
    return result.with_attr("class", _CLASSES)


def _statistics(vector: Vector, quantile_type: int = 7) -> Double:
    if not 1 <= quantile_type <= 9:
        raise RError("invalid 'quantile.type' argument")
    present = vector.data[~vector.is_na()]
    if len(present):
        quartiles = quantiles(present.astype(np.float64), [0, 0.25, 0.5, 0.75, 1], quantile_type)
        values = np.insert(quartiles, 3, mean(present))
    else:
        values = np.insert(Double.missing(5).data, 3, math.nan)
    return Double.of(values, _STATISTICS)


def _description(ctx: Context, value: RValue, class_name: str) -> list[str]:
    length, mode = (as_character(ctx.call(name, value)).data[0] for name in ("length", "mode"))
    return [length, class_name, mode]


def _list_summary(ctx: Context, items: List) -> Vector:
    rows = [_description(ctx, item, (item.classes or ["-none-"])[0]) for item in items.data]
    cells = np.array(rows, object)
    width = max(map(len, cells[:, 0]))
    cells[:, 0] = [length.rjust(width) for length in cells[:, 0]]
    return from_array(cells, items.names, ["Length", "Class", "Mode"])


@r_function("summary.factor")
def summary_factor(ctx: Context, object: RValue, maxsum: float = 100, *, _: Unread) -> Integer:
    """The count of each level; beyond ``maxsum`` of them, the rarest are pooled."""
    factor: Any = object if is_factor(object) else ctx.call("as.factor", object)
    labels = levels_of(factor)
    missing, *counts = np.bincount(codes_of(factor) + 1, minlength=len(labels) + 1).tolist()
    room = maxsum - bool(missing)
    if not maxsum > 0 or (maxsum % 1 > 0 and len(labels) > room):
        raise RError("invalid 'maxsum' argument")
    if len(labels) > room:
        kept = sorted(range(len(labels)), key=lambda code: -counts[code])[: max(int(room) - 1, 0)]
        labels = [*(labels[code] for code in kept), "(Other)"]
        counts = [*(counts[code] for code in kept), sum(counts) - sum(counts[c] for c in kept)]
    if missing:
        counts, labels = [*counts, missing], [*labels, _MISSING]
    return Integer.of(counts, labels or None)


@r_function("summary.Date", "summary.POSIXct", "summary.difftime")
def summary_time(ctx: Context, object: Vector, digits: int | None = None, *, _: Unread) -> RValue:
    kind = next((name for name in object.classes if name in _TIME_DIGITS), "Date")
    result = ctx.call(
        "signif", _statistics(object), _TIME_DIGITS[kind] if digits is None else digits
    )
    result = result.with_attr("class", Character.of(["summaryDefault", *object.classes]))
    if missing := int(object.is_na().sum()):
        result = result.with_attr("NAs", Integer.of([missing]))
    return result.with_attr("tzone", object.attr("tzone")).with_attr("units", object.attr("units"))


@r_function("summary.POSIXlt")
def summary_posixlt(ctx: Context, object: RValue, digits: int = 15, *, _: Unread) -> RValue:
    return ctx.call("summary", ctx.call("as.POSIXct", object), digits)


@r_function("summary.matrix")
def summary_matrix(ctx: Context, object: RValue, dots: Dots) -> RValue:
    dots.pass_over(ctx, used=(None, "digits", "maxsum", "quantile.type"))
    frame = ctx.call("as.data.frame", object.with_attr("class", None))
    return ctx.call("summary.data.frame", frame, *dots.unnamed, **dots.named)


@r_function("summary.data.frame")
def summary_data_frame(
    ctx: Context, object: List, maxsum: int = 7, digits: RValue = MISSING, *, dots: Dots
) -> RValue:
    """A table of text with the summary of each column."""
    shown = (
        ctx.option("digits")
        if digits is NULL
        else _digits(ctx, None)
        if digits is MISSING
        else digits
    )
    if not any(isinstance(ctx.find_method("summary", column), Closure) for column in object.data):
        dots.pass_over(ctx, used=("quantile.type",))
    settings = {"maxsum": maxsum, "digits": 12} | dots.named
    return summary_table([
        _summary_column(ctx, name, ctx.call("summary", column, **settings), shown)
        for name, column in object.items()
    ])  # fmt: skip


def _summary_column(
    ctx: Context, name: str | None, summarised: Any, digits: RValue | int
) -> SummaryColumn:
    name = "NA" if name is None else name
    if len(summarised.dim or ()) == 2:
        headings = dimnames_of(summarised)[1]
        return matrix_column(name, headings.to_list() if headings else [], summarised.shaped())
    texts = as_character(ctx.call("format", summarised, digits=digits))
    labels = ["NA" if label is None else label for label in texts.names or [""] * len(texts)]
    return labelled_column(name, labels, ["NA" if text is None else text for text in texts.data])


def _digits(ctx: Context, digits: int | None) -> int:
    return max(3, int(ctx.option("digits")) - 3) if digits is None else digits


@r_function("format.summaryDefault")
def format_summary(
    ctx: Context, x: Vector, digits: int | None = None, zdigits: int = 4, *, dots: Dots
) -> RValue:
    """``zdigits`` more digits than show are kept before tiny numbers become zero."""
    digits, names, missing = _digits(ctx, digits), x.names or [], x.attr("NAs")
    if not isinstance(x, Double):
        return ctx.call("format", x.with_attr("class", None), digits=digits, **dots.named)
    # As in R, the count of NAs is among the numbers that set the scale of what is tiny.
    numbers = x.data if _is_dated(x) else _zapped(x.data, digits + zdigits)
    if _MISSING in names:
        missing, numbers, names = Double(x.data[-1:]), numbers[:-1], names[:-1]
    value = Double(numbers, keep_attributes(x, "tzone", "units"))
    if others := [name for name in x.classes if name not in _CLASSES.data]:
        value = value.with_attr("class", Character.of(others))
    settings: dict[str, Any] = {} if _is_dated(x) else {"digits": digits}
    texts = as_character(ctx.call("format", value, **settings | dots.named)).to_list()
    if _is_dated(x):  # the mean of no dates
        undefined = as_character(Double(numbers)).data == "NaN"
        texts = ["NaN" if flag else text for flag, text in zip(undefined, texts, strict=True)]
    if missing is not None:
        texts, names = [*texts, as_character(missing).data[0]], [*names, _MISSING]
    return Character.of(texts, names or None)


@r_function("print.summaryDefault", visibility="invisible")
def print_summary(
    ctx: Context, x: Vector, digits: int | None = None, zdigits: int = 4, *, dots: Dots
) -> RValue:
    dots.pass_over(ctx, used=_PRINT_OPTIONS)
    shown: RValue = x
    digits = _digits(ctx, digits)
    if x.inherits("difftime"):
        ctx.write(f"Time differences in {as_character(x.attr('units') or NULL).data[0]}\n")
        shown = x if x.inherits("hms") else x.with_attributes(keep_attributes(x, "names", "NAs"))
    if isinstance(x, Double):
        if _is_dated(x) or x.inherits("hms") or x.attr("NAs") or _MISSING in (x.names or ()):
            shown = ctx.call("format.summaryDefault", shown, digits=digits, zdigits=zdigits)
        else:
            shown = Double(_zapped(x.data, digits + zdigits), shown.attributes)
    is_table = not _is_dated(x) and (shown.is_object or isinstance(shown, Character))
    ctx.call("print.table" if is_table else "print.default", shown, digits=digits, **dots.named)
    return x


def _zapped(numbers: Array, digits: int) -> Array:
    zapped, finite = numbers.copy(), np.isfinite(numbers)
    zapped[finite] = zap_small(numbers[finite], digits)
    return zapped


def _is_dated(value: RValue) -> bool:
    return value.inherits("Date") or value.inherits("POSIXct")
