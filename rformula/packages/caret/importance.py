"""``varImp`` and ``filterVarImp``."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rformula.models.importance import (
    association,
    class_separation,
    split_gains,
)
from rformula.models.predictors import Predictors
from rformula.printing.reports.caret.comparison import show_importance
from rformula.printing.reports.caret.digits import report_digits
from rformula.resampling.feature_selection import mean_importance
from rformula.resampling.passing import as_written
from rformula.resampling.training.methods import find_method
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import Dots, r_function
from rformula.syntax.valid_names import make_name
from rformula.values import (
    Array,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    unwrap,
)
from rformula.values.attributes import class_of, dimnames_of
from rformula.values.boxing import classed
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.frames import is_frame, make_frame, row_count, take_rows, with_columns
from rformula.values.list_fields import Fields
from rformula.values.numerics.summation import one_pass_mean
from rformula.values.text.collation import collate


def _frame(values: Array, rows: Iterable[str], columns: Iterable[str] = ("Overall",)) -> List:
    parts = map(Double, values.reshape(len(values), -1).T.copy())
    return make_frame(zip(columns, parts, strict=True), Character.of(rows))


def _labelled(matrix: Any) -> tuple[Array, list[str], list[str]]:
    rows, columns = (names.to_list() for names in dimnames_of(matrix) if names)
    return matrix.shaped(), rows, columns


@r_function("varImp", generic=True)
def variable_importance(object: RValue, dots: Dots) -> None:
    """How much each predictor matters to a model."""
    raise UnsupportedError(f"rformula's varImp() has no method for class '{class_of(object)[0]}'")


@r_function("varImp.lm", "varImp.glm")
def linear_importance(ctx: Context, object: RValue, _: Unread) -> List:
    """Absolute t or z values. As in R, only a trained model's are ever scaled."""
    table, rows = _labelled(Fields(ctx.call("summary", object))["coefficients"])[:2]
    first = int(rows[0] == "(Intercept)")
    return _frame(np.abs(table[first:, 2]), rows[first:])


@r_function("varImp.rpart")
def tree_importance(
    object: RValue, surrogates: bool = False, competes: bool = True, *, _: Unread
) -> List:
    from rformula.models.rpart.fit import RpartFit

    gains = split_gains(unwrap(object, RpartFit), surrogates, competes)
    return _frame(np.array([*gains.values()]), gains)


@r_function("varImp.classbagg", "varImp.regbagg")
def bagged_importance(object: RValue, _: Unread) -> List:
    """The mean over the trees that list each name."""
    from rformula.models.rpart.bagged import BaggedFit

    gains = [split_gains(tree, False, True) for tree in unwrap(object, BaggedFit).trees]
    names = [name for name in collate({name for one in gains for name in one}) if name]
    listed = ([one[name] for one in gains if name in one] for name in names)
    return _frame(np.array([one_pass_mean(np.array(some)) for some in listed]), names)


@r_function("varImp.randomForest")
def forest_importance(ctx: Context, object: RValue, dots: Dots) -> List:
    table, rows, columns = _labelled(
        ctx.call("randomForest::importance", object, *dots.unnamed, **as_written(dots.named))
    )
    if len(columns) <= 2:
        return _frame(table[:, 0], rows)
    by_class = table[:, :-2]
    if by_class.shape[1] == 2:
        by_class = np.repeat(by_class.mean(axis=1, keepdims=True), 2, axis=1)
    return _frame(by_class, rows, columns[:-2])


@r_function("filterVarImp")
def filter_importance(ctx: Context, x: RValue, y: Vector, nonpara: bool = False) -> List:
    """Each predictor alone: areas under ROC curves, or a t value or a smoother's R squared."""
    data = Predictors.of(ctx, x)
    if len(y) != data.size:
        raise RError("'x' and 'y' must have the same number of rows")
    if not data.columns:
        raise RError("'x' has no columns")
    names, columns = data.names or [f"V{n + 1}" for n in range(len(data.columns))], data.numbers().T
    if not is_factor(y) and not isinstance(y, Character):
        # Text, or a lone factor, makes R take every column as categories. More count by codes.
        has_text = any(isinstance(one, Character) for one in data.columns)
        as_groups = has_text or sum(map(is_factor, data.columns)) == 1
        if as_groups and not nonpara:
            raise UnsupportedError("rformula's filterVarImp() needs nonpara = TRUE for factors")
        if as_groups:  # and the numbers go through text, to seven digits
            texts = [as_double(ctx.call("format", Double(one[~np.isnan(one)]))) for one in columns]
            for one, rounded in zip(columns, texts, strict=True):
                one[~np.isnan(one)] = rounded.data
        values = as_double(y).data
        return _frame(
            np.array([association(ctx, one, values, nonpara, as_groups) for one in columns]), names
        )
    codes, levels = codes_of(factor := as_factor(y)), levels_of(factor)
    return _frame(
        np.array([class_separation(one, codes, len(levels)) for one in columns]),
        names,
        map(make_name, levels),
    )


@r_function("varImp.train", rename={"use_model": "useModel"})
def trained_importance(
    ctx: Context,
    object: List,
    use_model: bool = True,
    nonpara: bool = True,
    scale: bool = True,
    *,
    dots: Dots,
) -> List:
    x = Fields(object)
    if use_model and find_method(name := x.one("method")).has_importance:
        found = ctx.call("varImp", x["finalModel"], *dots.unnamed, **as_written(dots.named))
        origin = "varImp"
    else:
        dots.refuse("varImp")
        data = x["trainingData"]
        y = Fields(data)[".outcome"]
        if not len(y):
            raise RError("varImp needs the training data, with the outcome as one of its columns")
        found = filter_importance(
            ctx, with_columns(data, [p for p in data.items() if p[0] != ".outcome"]), y, nonpara
        )
        name, origin = "loess r-squared" if nonpara else "Linear model", "filterVarImp"
        name = "ROC curve" if is_factor(y) or isinstance(y, Character) else name
    table: Any = found
    if scale:
        values = np.array([column.data for column in table.data])
        values = values - np.fmin.reduce(values, axis=None)
        values = values / np.fmax.reduce(values, axis=None) * 100
        table = with_columns(table, zip(table.names, map(Double, values), strict=True))
    return classed({"importance": table, "model": name, "calledFrom": origin}, ["varImp.train"])


@r_function("print.varImp.train", visibility="invisible")
def print_importance(
    ctx: Context, x: List, top: int | None = None, digits: int | None = None
) -> List:
    count = row_count(Fields(x)["importance"])
    show_importance(ctx, Fields(x), min(top or 20, count), report_digits(ctx, digits))
    return x


@r_function("varImp.rfe")
def elimination_importance(object: List, drop: bool = False, *, _: Unread) -> List:
    """The mean importance over the resamples, at the chosen number of predictors."""
    x = Fields(object)
    if not is_frame((table := Fields(x["variables"])).value):
        raise RError("this is not a whole 'rfe' object")
    rows = np.flatnonzero(table["Variables"].data == x.one("optsize"))
    names, means = mean_importance(take_rows(table.value, rows))
    kept = np.isin(names, x.many("optVariables")) | (not drop)
    return _frame(means[kept], names[kept])
