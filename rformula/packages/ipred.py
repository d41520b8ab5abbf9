"""The ipred package's bagged trees."""

from typing import Any, Literal

from rformula.models.rpart.bagged import AssessedBags, BaggedFit
from rformula.models.spec import ModelSpec
from rformula.packages.rpart.fitting import listed_controls
from rformula.printing.reports.rpart.bagged import bagged_text
from rformula.runtime.arguments import Unread, Unsupported
from rformula.runtime.frames import CallSite, renamed
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.matching import arguments_as_written, matched_call
from rformula.runtime.model_calls import fit_model, record_view, with_row_arguments
from rformula.runtime.registry import r_function
from rformula.values import (
    NULL,
    Call,
    Context,
    List,
    Promise,
    Record,
    RValue,
    UnsupportedError,
    Vector,
    from_array,
)
from rformula.values.frames import make_frame
from rformula.values.list_fields import Fields

_OWN_FORMALS = ["formula", "data", "subset", "na.action", "..."]


@r_function("bagging")
def bagging(
    interpreter: Interpreter, site: CallSite, formula: Call | None = None,
    data: RValue | None = None, subset: Promise | None = None, na_action: RValue | None = None,
    nbagg: int | None = None, control: List | None = None, comb: Unsupported = None,
    coob: bool = False, ns: Unsupported = None, keepX: bool = True, *, _: Unread,
) -> RValue:  # fmt: skip
    """Trees on bootstrap samples. With ``coob``, their error on the rows that they did not see."""
    controls = None if control is None else listed_controls(control, complete=False)
    spec = ModelSpec.of("bagging", formula, nbagg=nbagg, control=controls, na_action=na_action)
    call = matched_call(site.call, _OWN_FORMALS, arguments_as_written(site), site.names)
    spec, call = with_row_arguments(spec, subset=subset), renamed(call, "bagging.data.frame")
    model = fit_model(interpreter, site, spec, data, call)
    if not isinstance(model, Record) or not isinstance(fit := model.payload, BaggedFit):
        return model
    if coob:
        model = bagged_view(AssessedBags(**vars(fit), error=fit.out_of_bag_error(interpreter)))
    model.fields |= {} if keepX else {"X": NULL}
    return model


def _no_tree() -> None:
    raise UnsupportedError("rformula's bagging() does not show its trees")


@record_view.register
def bagged_view(fit: BaggedFit) -> Record:
    error = fit.error if isinstance(fit, AssessedBags) else None
    fields: dict[str, Any] = {
        "y": lambda: fit.frame.response,
        "X": lambda: make_frame(fit.frame.predictors, fit.frame.table.attr("row.names")),
        "mtrees": lambda: [
            Record(None, {"bindx": from_array(rows + 1), "btree": _no_tree}, [])
            for rows in fit.samples
        ],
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
def print_bagged(ctx: Context, x: List, digits: int = 4, *, _: Unread) -> None:
    ctx.write(bagged_text(Fields(x), digits))
