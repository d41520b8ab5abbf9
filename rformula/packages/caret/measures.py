"""Confusion matrices, and the measures of predictions."""

from typing import Any, Literal

import numpy as np

from rformula.models.predictors import lone_column
from rformula.printing.reports.caret.confusion import MODES, show_confusion
from rformula.printing.reports.caret.digits import report_digits
from rformula.resampling import prediction_scores as scores
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.runtime.conversion import converter
from rformula.runtime.handed_on import matched
from rformula.values import (
    MISSING,
    NA_REAL,
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.boxing import classed
from rformula.values.factors import codes_of, is_factor, levels_of
from rformula.values.levels import factor_of
from rformula.values.list_fields import Fields, named_numbers
from rformula.values.matrices.contingency import count_cells
from rformula.values.numerics.summation import total, variance

_MEASURES = {
    "sensitivity": ("Sensitivity", "positive"),
    "specificity": ("Specificity", "negative"),
    "posPredValue": ("Pos Pred Value", "positive", "prevalence"),
    "negPredValue": ("Neg Pred Value", "negative", "prevalence"),
    "precision": ("Precision", "relevant"),
    "recall": ("Recall", "relevant"),
    "F_meas": ("F1", "relevant", "beta"),
}
"""Each function's statistic, and its arguments after the data."""


def _crossed(ctx: Context, data: RValue, reference: RValue, titles: list[str] | None) -> Vector:
    if len(data) != len(reference):
        raise RError("all arguments must have the same length")
    levels = reference.attr("levels")
    return count_cells([factor_of(ctx, x, levels) for x in (data, reference)], titles)


def _counts(table: RValue) -> tuple[Array, list[str]]:
    counts = as_double(table).shaped()
    if counts.ndim != 2 or counts.shape[0] != counts.shape[1]:
        raise RError("the table must have nrow = ncol")
    rows, columns = (None if x is None else x.to_list() for x in dimnames_of(table))
    if rows != columns or rows is None:
        raise RError("the table must the same classes in the same order")
    return counts, rows


def _check_mode(mode: str) -> None:
    if mode not in MODES:
        raise RError("`mode` should be either 'sens_spec', 'prec_recall', or 'everything'")


@r_function("confusionMatrix", generic=True)
def confusion_matrix(
    ctx: Context,
    data: RValue,
    reference: RValue,
    positive: RValue = NULL,
    dnn: RValue = MISSING,
    prevalence: Double | None = None,
    mode: str = "sens_spec",
) -> List:
    """Cross predicted and true classes, with the usual statistics."""
    if not is_factor(data) or not is_factor(reference):
        raise RError("`data` and `reference` should be factors with the same levels.")
    own, wanted = levels_of(data), levels_of(reference)
    if len(own) > len(wanted):
        raise RError("the data cannot have more levels than the reference")
    if not set(own) & set(wanted):
        raise RError("The data must contain some levels that overlap the reference.")
    if any(own[code - 1] not in wanted for code in np.unique(data.data[~data.is_na()])):
        raise RError("The data contain levels not found in the data.")
    if own != wanted:
        ctx.warn(
            "Levels are not in the same order for reference and data. Refactoring data to match."
        )
    titles = ["Prediction", "Reference"] if dnn is MISSING else as_character(dnn).to_list()
    if len(titles) not in (0, 2):
        raise RError("'dnn' must be two names")
    table = _crossed(ctx, data, reference, titles or None)
    return table_confusion(ctx, table, positive, prevalence, mode)


@r_function("confusionMatrix.table", "confusionMatrix.matrix")
def table_confusion(
    ctx: Context,
    data: RValue,
    positive: RValue = NULL,
    prevalence: Double | None = None,
    mode: str = "sens_spec",
) -> List:
    _check_mode(mode)
    if positive is not NULL and (not isinstance(positive, Character) or len(positive) != 1):
        raise RError("positive argument must be character")
    counts, levels = _counts(table := ctx.call("as.table", data))
    if len(levels) < 2:
        raise RError("there must be at least 2 factors levels in the data")
    if not (counts >= 0).all():
        raise RError("all entries of 'x' must be nonnegative and finite")
    chosen = positive.data[0] if isinstance(positive, Character) else levels[0]
    if len(levels) == 2 and chosen not in levels:
        raise RError("subscript out of bounds", hint=f"'{chosen}' is not a class.")
    shares: dict[str, Any] = {}
    if prevalence is not None:
        shares = dict(
            zip(
                [chosen] if len(levels) == 2 else prevalence.names or (),
                prevalence.data,
                strict=False,
            )
        )
        if len(prevalence) != len(shares) or (len(levels) > 2 and set(shares) != set(levels)):
            raise RError("with 2 classes give one prevalence, and with more a named one for each")
    found = {
        name: scores.class_statistics(counts, np.array(levels) == name, shares.get(name))
        for name in levels
    }
    by_class: RValue
    if len(levels) == 2:
        positive, by_class = Character.of([chosen]), named_numbers(found[chosen])
    else:
        rows = np.array([[*one.values()] for one in found.values()])
        by_class = from_array(rows, [f"Class: {name}" for name in levels], found[levels[0]])
    overall = named_numbers(scores.overall_statistics(counts))
    fields = {"positive": positive, "table": table, "overall": overall, "byClass": by_class}
    return classed(fields | {"mode": mode, "dots": []}, ["confusionMatrix"])


@r_function("print.confusionMatrix", visibility="invisible", rename={"statistics": "printStats"})
def print_confusion(
    ctx: Context,
    x: List,
    mode: str | None = None,
    digits: int | None = None,
    statistics: bool = True,
) -> List:
    _check_mode(mode := mode or Fields(x).one("mode"))
    show_confusion(ctx, Fields(x), mode, report_digits(ctx, digits), statistics)
    return x


@r_function("as.table.confusionMatrix")
def confusion_table(x: List) -> Any:
    return Fields(x)["table"]


@r_function("as.matrix.confusionMatrix")
def confusion_as_matrix(
    ctx: Context, x: List, what: Literal["xtabs", "overall", "classes"] = "xtabs"
) -> RValue:
    table, part = Fields(x)["table"], Fields(x)["overall" if what == "overall" else "byClass"]
    if what == "xtabs":
        return from_array(table.shaped(), *(names.data for names in dimnames_of(table) if names))
    if part.dim is None:
        return ctx.call("as.matrix", part)
    rows, columns = (names.to_list() for names in dimnames_of(part) if names)
    return from_array(part.shaped().T, columns, [name.removeprefix("Class: ") for name in rows])


@r_function(
    "sensitivity", "specificity", "posPredValue", "negPredValue", "precision", "recall", "F_meas"
)
def class_measure(ctx: Interpreter, site: CallSite, data: RValue, *, dots: Dots) -> float:
    """One statistic of two factors, or of their table. Pairs with a missing class are left out."""
    statistic, *formals = _MEASURES[site.name]
    is_table = len(data.attr("dim") or ()) == 2
    given, rest = matched(formals if is_table else ["reference", *formals, "na.rm"], dots)
    rest.pass_over(ctx)
    reference: Any = given.get("reference", NULL)
    prevalence, beta = (
        converter(float | None, name)(given.get(name, NULL), ctx) for name in ("prevalence", "beta")
    )
    if is_table:
        counts, levels = _counts(ctx.call("as.table", data))
    elif not is_factor(data) or not is_factor(reference):
        raise RError("inputs must be factors")
    elif len({*levels_of(data), *levels_of(reference)}) != 2:
        raise RError("input data must have the same two levels")
    else:
        counts, levels = _counts(_crossed(ctx, data, reference, None))
    is_positive = np.arange(len(levels)) == 0
    if (chosen := given.get(formals[0])) is not None:
        # A number is a label where R compares classes, and a position where it indexes their table.
        if isinstance(chosen, Number) and (is_table or formals[0] == "relevant"):
            if "prevalence" in formals:  # R takes it now for the one, now for the other
                raise unsupported_argument(site.name, formals[0], "a number")
            chosen = ctx.call("[", levels, chosen)
        is_positive = np.isin(levels, as_character(chosen).to_list())
        if is_table and not is_positive.any():
            raise RError("subscript out of bounds", hint=f"The classes are: {', '.join(levels)}.")
        is_positive ^= formals[0] == "negative"
    if not is_table and counts.sum() < len(data):
        if not converter(bool, "na.rm")(given.get("na.rm", True), ctx):
            raise unsupported_argument(site.name, "na.rm", False)
        if prevalence is None:  # R takes it from every row
            prevalence = np.append(is_positive, NA_REAL)[codes_of(reference)].mean()
    return scores.class_statistics(counts, is_positive, prevalence, 1 if beta is None else beta)[
        statistic
    ]


def _comparable(ctx: Context, pred: RValue, obs: RValue) -> tuple[Vector, Vector]:
    if len(pred) != len(obs):
        raise RError("'pred' and 'obs' must have the same length")
    if is_factor(obs) or isinstance(obs, Character):
        observed = factor_of(ctx, obs, obs.attr("levels"))
        return observed, factor_of(ctx, pred, observed.attr("levels"))
    if is_factor(pred):
        ctx.warn("‘-’ not meaningful for factors")
        pred = Double.missing(len(pred))
    return as_double(obs), as_double(pred)


@r_function("postResample")
def post_resample(ctx: Context, pred: Vector, obs: Vector) -> Double:
    """RMSE, R squared and MAE for numbers; accuracy and kappa for classes."""
    pred, obs = lone_column(pred), lone_column(obs)
    if len(pred) == 1 and isinstance(pred, Number) and not is_factor(pred):  # a baseline
        pred = pred.like(pred.data.repeat(len(obs)))
    return named_numbers(scores.default_scores(*_comparable(ctx, pred, obs)))


@r_function("defaultSummary", "twoClassSummary", "multiClassSummary", "mnLogLoss")
def summary_function(
    ctx: Context, site: CallSite, data: List, lev: RValue = NULL, model: RValue = NULL
) -> Double:
    """Scores from the columns obs, pred and the class probabilities."""
    del model  # there for the user's own functions of this shape
    columns = Fields(data)
    observed, predicted = _comparable(ctx, columns["pred"], columns["obs"])
    name = getattr(site.function, "name", site.name)
    found = None
    if name != "defaultSummary":
        if not is_factor(observed):
            raise RError("inputs must be factors")
        levels, is_pair = levels_of(observed), name == "twoClassSummary"
        if not isinstance(lev, Character) or lev.to_list() != levels:
            if is_pair and isinstance(lev, Character) and len(lev):
                raise RError("levels of observed and predicted data do not match")
            raise UnsupportedError(f"rformula's {name}() needs the levels, in order, as 'lev'")
        if NULL not in (shares := [columns[level] for level in levels[: 1 if is_pair else None]]):
            found = np.column_stack([as_double(x).data for x in shares])
    return named_numbers(scores.SUMMARIES[name](observed, predicted, found))


@r_function("RMSE", "MAE")
def mean_error(
    ctx: Context, site: CallSite, pred: RValue, obs: RValue, na_rm: bool = False
) -> RValue:
    misses, options = ctx.call("-", pred, obs), {"na.rm": na_rm}
    if site.name == "MAE":
        return ctx.call("mean", ctx.call("abs", misses), **options)
    return ctx.call("sqrt", ctx.call("mean", ctx.call("^", misses, 2.0), **options))


@r_function("R2")
def r_squared(
    ctx: Context,
    pred: Vector,
    obs: Vector,
    formula: Literal["corr", "traditional"] = "corr",
    na_rm: bool = False,
) -> RValue:
    """The squared correlation, or the share of variance explained."""
    if formula == "corr":
        return ctx.call(
            "^", ctx.call("cor", obs, pred, use="complete.obs" if na_rm else "everything"), 2.0
        )
    misses, values = as_double(ctx.call("-", obs, pred)).data, as_double(obs).data
    count = np.count_nonzero(~pred.is_na())
    if na_rm:
        misses, values = misses[~np.isnan(misses)], values[~np.isnan(values)]
    return Double.of([1 - total(misses**2) / ((count - 1) * variance(values))])
