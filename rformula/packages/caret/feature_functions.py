"""The lists of functions with which ``rfe`` and ``sbf`` fit, predict, rank and filter."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.packages.stats.made_functions import made_function
from rformula.resampling.feature_selection import mean_importance
from rformula.runtime.binding import Dots, r_constant, r_function
from rformula.runtime.registry import find_builtin
from rformula.syntax.parser import statements
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Double,
    Environment,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    to_value,
)
from rformula.values.environments import quoted
from rformula.values.factors import is_factor, levels_of, make_factor
from rformula.values.frames import make_frame, row_labels, take_rows
from rformula.values.indexing.extraction import field
from rformula.values.list_fields import Fields

_CALLS = {
    "lm": "lm(y ~ ., data = tmp)",
    "lr": 'glm(Class ~ ., data = tmp, family = "binomial")',
    "lda": "lda(x, y)",
    "rf": "randomForest(x, y)",
    "ranking rf": "randomForest(x, y, importance = TRUE)",
    "caret": "train(x, y)",
}


def _run(ctx: Context, text: str, variables: dict[str, RValue], dots: Dots | None = None) -> RValue:
    """A fit keeps and prints its call, so the call is evaluated as it is written here."""
    call = next(iter(statements(text, "<caret>")))[0]
    assert isinstance(call, Call)
    for name, value in dots.named.items() if dots else ():
        call = call.with_argument(name, quoted(value))
    function = {str(call.name): find_builtin(str(call.name))}
    return ctx.evaluate(call, Environment(ctx.global_env, {**variables, **function}))


def _fit(ctx: Context, kind: str, x: RValue, y: RValue, dots: Dots) -> RValue:
    if kind == "lm" and is_factor(y):
        raise UnsupportedError("rformula's lmFuncs and lmSBF take a numeric outcome, not classes")
    table = ctx.call("[[<-", ctx.call("as.data.frame", x), "Class" if kind == "lr" else "y", y)
    return _run(ctx, _CALLS[kind], {"x": x, "y": y, "tmp": table}, dots)


def _with_classes(ctx: Context, classes: RValue, chances: RValue) -> RValue:
    return ctx.call("cbind", make_frame({"pred": classes}), ctx.call("as.data.frame", chances))


def _predict(ctx: Context, object: RValue, x: RValue) -> RValue:
    """The predictions, as the column "pred" beside class probabilities where there are any."""
    x = ctx.call("as.data.frame", x)
    if object.inherits("glm"):
        chance = as_double(ctx.call("predict", object, x, type="response")).data
        levels = levels_of(field(field(object, "data"), "Class"))
        columns = dict(zip(levels, (Double(1 - chance), Double(chance)), strict=True))
        classes = make_factor((chance > 0.5).astype(int), levels)
        return make_frame({**columns, "pred": classes}, row_labels(x))
    found = ctx.call("predict", object, x)
    if object.inherits("lda"):
        return _with_classes(ctx, field(found, "class"), field(found, "posterior"))
    has_chances = not object.inherits("train") or Fields(field(object, "control")).one("classProbs")
    if is_factor(found) and has_chances:
        return _with_classes(ctx, found, ctx.call("predict", object, x, type="prob"))
    return found


def _rank(ctx: Context, object: RValue, x: RValue, y: RValue) -> RValue:
    """The predictors by falling importance, which is the mean over classes if it has several."""
    if object.classes == ["lm"]:
        slopes = as_double(ctx.call("coef", object))
        names = [name.replace("`", "") for name in (slopes.names or [])[1:]]
        table: Any = make_frame({"Overall": Double(np.abs(slopes.data[1:]))}, Character.of(names))
    elif object.inherits("lda"):
        table = ctx.call("filterVarImp", x, y)
    elif object.inherits("train"):
        table = field(ctx.call("varImp", object, scale=False), "importance")
    else:
        table = ctx.call("varImp", object)
    overall = table.get("Overall") or as_double(ctx.call("rowMeans", table)).bare()
    columns = {} if object.inherits("lda") else dict(table.items())
    ranked = make_frame(
        {**columns, "Overall": overall, "var": row_labels(table)}, row_labels(table)
    )
    return take_rows(ranked, np.argsort(-overall.data, kind="stable"))


def _scores(ctx: Context, x: Vector, metric: str, maximize: bool) -> tuple[RValue, Array]:
    table = Fields(ctx.call("as.data.frame", x))
    if absent := [name for name in (metric, "Variables") if table[name] is NULL]:
        raise RError("undefined columns selected", hint=f"There is no column '{absent[0]}'.")
    return table["Variables"], as_double(table[metric]).data * (-1 if maximize else 1)


@r_function("pickSizeBest")
def best_size(ctx: Context, x: Vector, metric: str, maximize: bool) -> RValue:
    sizes, losses = _scores(ctx, x, metric, maximize)
    return ctx.call("min", ctx.call("[", sizes, np.argsort(losses, kind="stable")[:1] + 1))


@r_function("pickSizeTolerance")
def tolerable_size(
    ctx: Context, x: Vector, metric: str, tol: float = 1.5, maximize: bool = False
) -> RValue:
    """The fewest variables whose score is within a percentage of the best."""
    sizes, losses = _scores(ctx, x, metric, maximize)
    least = losses.min(initial=np.inf)
    is_within = ctx.call("<=", (losses - least) / abs(least) * 100, tol)
    return ctx.call("min", ctx.call("[", sizes, is_within))


@r_function("pickVars")
def best_variables(ctx: Context, y: List, size: int) -> RValue:
    """Those with the highest mean importance."""
    return ctx.call("[", Character(mean_importance(y)[0]), np.arange(size) + 1)


@r_function("anovaScores")
def anova_score(ctx: Context, x: Vector, y: Vector) -> float:
    """The p-value of a predictor's regression on the outcome."""
    if is_factor(x):
        raise RError("The predictors should be numeric")
    table = ctx.call("anova", _run(ctx, "lm(x ~ y)", {"x": x, "y": y}))
    return float(as_double(field(table, "Pr(>F)")).data[0])


def _functions(**functions: Callable[..., Any]) -> dict[str, Any]:
    made = {name: made_function(name, function) for name, function in functions.items()}
    return {"summary": find_builtin("caret::defaultSummary"), **made}


def _elimination(kind: str) -> dict[str, Any]:
    def fit(ctx: Context, x: RValue, y: RValue, first: bool, last: bool, dots: Dots) -> RValue:
        return _fit(ctx, kind, x, y, dots)

    return _functions(
        fit=fit, pred=_predict, rank=_rank, selectSize=best_size, selectVar=best_variables
    )


def _filtering(kind: str) -> dict[str, Any]:
    def fit(ctx: Context, x: RValue, y: RValue, dots: Dots) -> RValue:
        if not len(x):
            raise UnsupportedError("no predictor passed the filter, and rformula has no null model")
        return _fit(ctx, kind, x, y, dots)

    def score(ctx: Context, x: Vector, y: Vector) -> float:
        if kind != "lm" and not is_factor(y):
            raise UnsupportedError(
                "rformula lacks gamScores(); give the list a `score` of your own"
            )
        return anova_score(ctx, *((y, x) if kind == "lm" else (x, y)))

    def keep(
        ctx: Context, score: Double, x: RValue | None = None, y: RValue | None = None
    ) -> RValue:
        return ctx.call("<=", score, to_value(0.05))

    return _functions(fit=fit, pred=_predict, score=score, filter=keep)


@r_constant("lmFuncs")
def lm_elimination() -> dict[str, Any]:
    return _elimination("lm")


@r_constant("lrFuncs")
def lr_elimination() -> dict[str, Any]:
    return _elimination("lr")


@r_constant("ldaFuncs")
def lda_elimination() -> dict[str, Any]:
    return _elimination("lda")


@r_constant("rfFuncs")
def rf_elimination() -> dict[str, Any]:
    return _elimination("ranking rf")


@r_constant("caretFuncs")
def caret_elimination() -> dict[str, Any]:
    return _elimination("caret")


@r_constant("lmSBF")
def lm_filtering() -> dict[str, Any]:
    return _filtering("lm")


@r_constant("ldaSBF")
def lda_filtering() -> dict[str, Any]:
    return _filtering("lda")


@r_constant("rfSBF")
def rf_filtering() -> dict[str, Any]:
    return _filtering("rf")


@r_constant("caretSBF")
def caret_filtering() -> dict[str, Any]:
    return _filtering("caret")
