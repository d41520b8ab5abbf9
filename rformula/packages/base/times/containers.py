"""Indexing and combining times, which keeps their class."""

import numpy as np

from rformula.packages.base.times.arithmetic import as_instants, conformed, like
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.registry import find_builtin
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_integer,
    as_list,
)
from rformula.values.combination import combine
from rformula.values.times.classes import (
    field_columns,
    field_moments,
    fields_at,
    make_duration,
    plain,
    time_names,
    tzone_of,
    units_of,
)


@r_function(
    "[.Date", "[[.Date", "rep.Date", "length<-.Date", "rep_len.Date",
    "[.POSIXct", "[[.POSIXct", "rep.POSIXct", "length<-.POSIXct", "rep_len.POSIXct",
    "[.difftime", "[[.hms", "rep.difftime", "length<-.difftime", "rep_len.difftime",
    in_dots=["value"],
)  # fmt: skip
def keep_class(ctx: Context, site: CallSite, x: Vector, dots: Dots) -> RValue:
    return like(_default(ctx, site, plain(x), dots), x)


def _default(ctx: Context, site: CallSite, x: RValue, dots: Dots) -> RValue:
    generic = site.name if site.dispatch else site.name.rpartition(".")[0]
    function = find_builtin(generic) or NULL
    return ctx.apply(function, site.call, [x, *dots.values], (None, *dots.names), site.env)


@r_function("[<-.Date", "[[<-.Date", "[<-.POSIXct", "[[<-.POSIXct", "[<-.difftime", "[[<-.difftime")
def replace_times(ctx: Context, site: CallSite, x: Vector, dots: Dots) -> RValue:
    if not dots:
        raise RError('argument "value" is missing, with no default')
    *indices, value = dots.values
    if not len(value) and not x.inherits("difftime"):
        return x
    given = Dots([*indices, conformed(ctx, value, x)], dots.names)
    return like(_default(ctx, site, plain(x), given), x)


@r_function("c.Date", "c.POSIXct", "c.POSIXlt", "c.difftime")
def combine_times(ctx: Context, site: CallSite, dots: Dots, recursive: bool = False) -> RValue:
    del recursive  # times hold no lists
    if not dots:
        return NULL
    values = [as_instants(ctx, value) for value in dots]
    model, zones = values[0], {tzone_of(value) or "" for value in values if value is not NULL}
    if model.inherits("difftime"):
        if len({units_of(value) for value in values if value.inherits("difftime")}) > 1:
            model = make_duration(Double.of([]), "secs")
        # Our own functions fill gaps with a logical NA, which R code may not.
        is_strict = site.call.position is not None
        values = [_as_duration(ctx, value, model, is_strict) for value in values]
    elif len(zones) > 1 or not tzone_of(model):
        model = model.with_attr("tzone", None)
    joined = like(combine([conformed(ctx, value, model) for value in values], dots.names), model)
    return ctx.call("as.POSIXlt", joined) if dots.values[0].inherits("POSIXlt") else joined


def _as_duration(ctx: Context, value: RValue, model: RValue, is_strict: bool) -> RValue:
    if value is NULL or (isinstance(value, Logical) and value.is_na().all() and not is_strict):
        return value
    return ctx.call("as.difftime", value, units=units_of(model))


@r_function("as.list.Date", "as.list.POSIXct", "as.list.POSIXlt", "as.list.difftime")
def times_as_list(ctx: Context, x: RValue) -> List:
    times = as_instants(ctx, x)
    items = [like(item, times) for item in as_list(plain(times)).data]
    if x.inherits("POSIXlt"):
        items = [ctx.call("as.POSIXlt", item) for item in items]
    return List.of(items).with_attr("names", time_names(x))


@r_function("length.POSIXlt")
def fields_length(x: List) -> int:
    return len(field_columns(x, "sec")[0])


@r_function("names.POSIXlt")
def fields_names(x: List) -> RValue:
    return time_names(x) or NULL


@r_function("is.na.POSIXlt")
def fields_are_na(x: List) -> Logical:
    return Logical.from_mask(np.isnan(field_moments(x))).with_attr("names", time_names(x))


@r_function("anyNA.POSIXlt")
def fields_have_na(x: List, recursive: bool = False) -> bool:
    del recursive  # times hold no lists
    return bool(np.isnan(field_moments(x)).any())


@r_function("is.finite.POSIXlt", "is.infinite.POSIXlt", "is.nan.POSIXlt")
def fields_are_finite(ctx: Context, site: CallSite, x: List) -> RValue:
    return ctx.call(site.name.removesuffix(".POSIXlt"), Double(field_moments(x)))


@r_function("xtfrm.POSIXlt")
def fields_order(ctx: Context, x: List) -> RValue:
    return ctx.call("as.double", x)


@r_function(
    "[.POSIXlt", "[[.POSIXlt", "[<-.POSIXlt", "[[<-.POSIXlt", "rep.POSIXlt", "unique.POSIXlt",
    "sort.POSIXlt", "names<-.POSIXlt", "length<-.POSIXlt",
    in_dots=["decreasing", "na.last", "incomparables", "value"],
)  # fmt: skip
def through_instants(ctx: Interpreter, site: CallSite, x: List, dots: Dots) -> RValue:
    """A POSIXlt is a list of fields, but counts as a vector of times."""
    *rows, last = dots.values or [NULL]
    if site.name in ("[", "[[") and isinstance(last, Character) and len(last) == 1:
        name, field = last.data[0], x.get(last.data[0])
        if rows:
            return ctx.call("[", field or NULL, *(row for row in rows if row is not MISSING))
        if site.name == "[[" and field is not None and not time_names(x):
            raise RError(
                f'No element named "{name}" found in x, did you mean x[, "{name}"] instead?'
            )
    if site.name in ("[", "[[", "rep", "length<-"):
        places = Integer.of(np.arange(1, fields_length(x) + 1)).with_attr("names", time_names(x))
        return fields_at(x, as_integer(_default(ctx, site, places, dots)))
    return ctx.call("as.POSIXlt", _default(ctx, site, as_instants(ctx, x), dots))
