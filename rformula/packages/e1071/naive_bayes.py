"""Naive Bayes."""

from dataclasses import replace
from typing import Literal

from rformula.models.naive_bayes import NaiveBayesFit, fit_naive_bayes, posteriors
from rformula.models.predictors import Predictors, lone_column
from rformula.models.spec import ModelSpec
from rformula.printing.reports.classifiers import show_naive_bayes
from rformula.runtime.arguments import LazyDots, Unread
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.runtime.formula_methods import FormulaCall, renamed_call
from rformula.runtime.model_calls import data_again, record_view
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Call,
    Character,
    Context,
    List,
    Logical,
    Promise,
    Record,
    RError,
    RValue,
    Symbol,
    Vector,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.factors import make_factor
from rformula.values.records import Field


@r_function("naiveBayes", generic=True)
def naive_bayes(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue | None = None,
    y: Promise | None = None,
    laplace: float | None = None,
    *,
    _: Unread,
) -> RValue:
    """A classifier that takes the predictors to be independent within each class."""
    spec = ModelSpec.of("naiveBayes", laplace=laplace)
    if x is None:
        return FormulaCall(site, None).fit(interpreter, spec)
    if y is None or not isinstance(response := lone_column(y.force()), Atomic):
        raise RError("'y' must be a vector of classes")
    call, predictors = renamed_call(site, "naiveBayes.default"), Predictors.of(interpreter, x)
    return naive_bayes_view(fit_naive_bayes(spec, call, predictors, response, deparse_line(y.expr)))


@r_function("naiveBayes.formula")
def naive_bayes_formula(
    interpreter: Interpreter,
    site: CallSite,
    formula: Call,
    data: RValue | None = None,
    laplace: float | None = None,
    *,
    dots: LazyDots,
    subset: Promise | None = None,
    na_action: RValue | None = None,
) -> RValue:
    given = FormulaCall(site, formula, data_again(interpreter, site, data), subset, na_action)
    model = given.fit(interpreter, ModelSpec.of("naiveBayes", laplace=laplace))
    if not dots or not model.inherits("naiveBayes"):
        return model
    dots.pass_over(interpreter)
    fit = unwrap(model, NaiveBayesFit)
    call = fit.call
    for number, (name, argument) in enumerate(dots.named.items(), 1):  # R's inner call shows them
        is_constant = not isinstance(argument.expr, Call | Symbol)
        call = call.with_argument(name, argument.expr if is_constant else Symbol(f"..{number}"))
    return naive_bayes_view(replace(fit, call=call))


@record_view.register
def naive_bayes_view(fit: NaiveBayesFit) -> Record:
    def table(values: Array, *others: tuple[str, list[str] | None]) -> Vector:
        titles, labels = zip((fit.response_name, fit.classes), *others, strict=True)
        dimnames = List.of([NULL if x is None else Character.of(x) for x in labels], titles)
        cells = from_array(values).with_attributes(
            {"dim": to_value(values.shape), "dimnames": dimnames}
        )
        return cells if None in labels else cells.with_attr("class", to_value("table"))

    names = [conditional.name for conditional in fit.conditionals]
    fields: dict[str, Field] = {
        "apriori": lambda: table(fit.counts),
        "tables": lambda: List.of(
            [table(c.table, (c.name, c.levels)) for c in fit.conditionals], names
        ),
        "levels": lambda: fit.classes,
        "isnumeric": lambda: Logical.of([c.levels is None for c in fit.conditionals], names),
        "call": fit.call,
    }
    return Record(fit, fields, ["naiveBayes"])


@r_function("print.naiveBayes", visibility="invisible")
def print_naive_bayes(ctx: Context, x: List, _: Unread) -> None:
    show_naive_bayes(ctx, x)


@r_function("predict.naiveBayes")
def predict_naive_bayes(
    ctx: Interpreter,
    object: NaiveBayesFit,
    newdata: RValue,
    type: Literal["class", "raw"] = "class",
    threshold: float = 0.001,
    eps: float = 0,
    *,
    _: Unread,
) -> Vector:
    """The likeliest class of each row, or with type = "raw" every class's probability."""
    scores = object.log_scores(ctx, newdata, threshold, eps)
    if type == "raw":
        return from_array(posteriors(scores), None, object.classes)
    return make_factor(object.decide(scores), object.classes)
