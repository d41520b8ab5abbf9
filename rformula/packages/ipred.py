"""The ipred package's bagged trees."""

from typing import Any, Literal

from rformula.models.rpart.bagged import AssessedBags, BaggedFit
from rformula.models.spec import ModelSpec
from rformula.packages.rpart.fitting import listed_controls
from rformula.printing.reports.rpart.bagged import bagged_text
from rformula.runtime.arguments import Unread, Unsupported
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.frames import CallSite
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.model_calls import fit_model, record_view, with_row_arguments
from rformula.runtime.registry import r_function
from rformula.values import (
    Call,
    Context,
    List,
    Promise,
    Record,
    RValue,
    Vector,
    from_array,
)
from rformula.values.frames import make_frame
from rformula.values.list_fields import Fields

_PASSED_ON = ("nbagg", "control", "coob", "keepX")


@r_function("bagging", lacks=("comb", "ns", "bestLevel"))
def bagging(
    interpreter: Interpreter, site: CallSite, formula: Call | None = None,
    data: RValue | None = None, subset: Promise | None = None, na_action: RValue | None = None, *,
    _: Unread, nbagg: int | None = None, control: List | None = None, coob: bool = False,
    keepX: bool = True,
) -> RValue:  # fmt: skip
    """Trees on bootstrap samples. With ``coob``, their error on the rows that they did not see."""
    del keepX  # the fit keeps its model frame either way
    controls = None if control is None else listed_controls(control, complete=False)
    spec = ModelSpec.of("bagging", formula, nbagg=nbagg, control=controls, na_action=na_action)
    call = renamed_call(site, "bagging.data.frame")
    for name in filter(_PASSED_ON.__contains__, filter(None, site.names)):  # in the order written
        call = call.with_argument(name, None).with_argument(name, call.argument(name))
    model = fit_model(interpreter, site, with_row_arguments(spec, subset=subset), data, call)
    if not coob or not isinstance(model, Record) or not isinstance(fit := model.payload, BaggedFit):
        return model
    return bagged_view(AssessedBags(**vars(fit), error=fit.out_of_bag_error(interpreter)))


@record_view.register
def bagged_view(fit: BaggedFit) -> Record:
    error = fit.error if isinstance(fit, AssessedBags) else None
    fields: dict[str, Any] = {
        "y": lambda: fit.frame.response,
        "X": lambda: make_frame(fit.frame.predictors, fit.frame.table.attr("row.names")),
        "mtrees": lambda: [{"bindx": rows + 1} for rows in fit.samples],
        "OOB": lambda: error is not None,
        "comb": lambda: False,
        **({} if error is None else {"err": lambda: error}),
        **({"call": fit.call} if isinstance(fit.call, Call) else {}),
    }
    return Record(fit, fields, ["classbagg" if fit.class_levels else "regbagg"])


@r_function("predict.classbagg")
def predict_classes(
    ctx: Context, object: BaggedFit, newdata: RValue | None = None,
    type: Literal["class", "probability"] = "class", aggregation: Unsupported = None, *, _: Unread,
) -> Vector:  # fmt: skip
    """By the majority. Without new data, that of the trees that did not see each row."""
    tally = object.tally(ctx, newdata)
    if type == "class":
        return object.decide(ctx, tally)
    return from_array(tally, None, object.class_levels)


@r_function("predict.regbagg")
def predict_means(
    ctx: Context, object: BaggedFit, newdata: RValue | None = None,
    aggregation: Unsupported = None, *, _: Unread,
) -> Vector:  # fmt: skip
    return object.decide(ctx, object.tally(ctx, newdata))


@r_function("print.classbagg", "print.regbagg", visibility="invisible")
def print_bagged(ctx: Context, x: List, digits: int = 4, *, _: Unread) -> RValue:
    ctx.write(bagged_text(Fields(x), digits))
    return x
