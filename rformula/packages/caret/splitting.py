"""Choosing rows: partitions, folds, bootstraps, time slices and class balance."""

import numpy as np

from rformula.resampling import partitions as make
from rformula.runtime.binding import CallSite, r_function, unsupported_argument
from rformula.values import (
    Atomic,
    Character,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    from_array,
)
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, row_count, take_column_rows, take_rows, with_columns
from rformula.values.groups.grouping import group_rows


def row_list(sets: make.Rows) -> List:
    return List.named({name: Integer.of(rows + 1) for name, rows in sets.items()})


def _listed(sets: make.Rows, as_list: bool) -> RValue:
    if not sets:
        raise RError("'times' must be at least 1")
    if as_list:
        return row_list(sets)
    return from_array(np.column_stack([*sets.values()]) + 1, None, sets)


@r_function("createDataPartition")
def create_data_partition(
    ctx: Context,
    y: Atomic,
    times: int = 1,
    p: float = 0.5,
    list: bool = True,
    groups: int | None = None,
) -> RValue:
    """Training rows, drawn within each class or each band of a numeric outcome."""
    breaks = min(5, len(y)) if groups is None else groups
    return _listed(make.partitions(ctx.random, y, times, p, breaks), list)


@r_function("createFolds", rename={"return_train": "returnTrain"})
def create_folds(
    ctx: Context, y: RValue, k: int = 10, list: bool = True, return_train: bool = False
) -> RValue:
    y = ctx.call("as.character", y) if isinstance(y, List) else y  # R deals out a frame's columns
    if not isinstance(y, Atomic):
        raise RError("'y' must be a vector or a factor")
    numbers = make.fold_numbers(ctx.random, y, k)
    return (
        row_list(make.fold_rows(numbers, training=return_train))
        if list
        else Integer.of(numbers + 1)
    )


@r_function("createMultiFolds")
def create_multi_folds(ctx: Context, y: Atomic, k: int = 10, times: int = 5) -> List:
    """The training rows of repeated cross-validation."""
    return row_list(make.repeated_folds(ctx.random, y, k, times))


@r_function("createResample")
def create_resample(ctx: Context, y: RValue, times: int = 10, list: bool = True) -> RValue:
    """Bootstrap samples of the rows."""
    if len(y) < 2:
        raise unsupported_argument("createResample", "y", "fewer than two values")
    return _listed(make.bootstraps(ctx.random, len(y), times), list)


@r_function("createTimeSlices", rename={"window": "initialWindow", "fixed": "fixedWindow"})
def create_time_slices(
    y: RValue, window: float, horizon: int = 1, fixed: bool = True, skip: int = 0
) -> List:
    train, test = make.time_slices(len(y), window, horizon, fixed, skip)
    return List.named({"train": row_list(train), "test": row_list(test)})


@r_function("groupKFold")
def group_folds(ctx: Context, group: Atomic, k: int | None = None) -> List:
    """Training rows of folds that never split a group."""
    if group.shaped().shape[1:] > (1,):
        raise unsupported_argument("groupKFold", "group", "several columns")
    groups = group_rows([group])
    if (k := groups.size if k is None else k) > groups.size or k < 1:
        raise RError(f"`k` should be less than {groups.size}")
    numbers = ctx.random.indices(k, groups.size)[groups.codes]
    return row_list(make.fold_rows(numbers, training=True))


@r_function("downSample", "upSample")
def balance(
    ctx: Context, site: CallSite, x: RValue, y: RValue, list: bool = False, yname: str = "Class"
) -> RValue:
    """Sample rows until the classes are of one size."""
    named = Promise.evaluated(Symbol("x"), x)
    frame = x if is_frame(x) else ctx.call("as.data.frame", named, stringsAsFactors=True)
    if not is_factor(y):
        ctx.warn(
            f"{site.name[:-6].title()}-sampling requires a factor variable as the response. The "
            "original data was returned."
        )
        return List.named({"x": frame, "y": y})
    if not is_frame(frame) or row_count(frame) != len(y) or y.is_na().all():
        raise RError("'y' must have a class for each row of 'x'")
    rows = make.balanced_rows(ctx.random, y, site.name.removesuffix("Sample"))
    plain = frame.with_attr("class", Character.of(["data.frame"]))
    chosen = take_rows(plain, rows, renumber=True)
    classes = take_column_rows(y.with_names(None), rows)
    if list:
        return List.named({"x": chosen, "y": classes})
    return with_columns(chosen, [*chosen.items(), (yname, classes)])
