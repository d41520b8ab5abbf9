"""ROC curves between more than two classes."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from rformula.formula.frame import model_frame
from rformula.packages.pROC.curves import Direction, with_call
from rformula.printing.reports.caret.digits import report_digits
from rformula.printing.reports.roc import multiclass_text
from rformula.runtime.arguments import Dots, unsupported_argument
from rformula.runtime.binding import (
    CallSite,
    r_function,
)
from rformula.runtime.formula_methods import renamed_call
from rformula.statistics.roc import rank_area
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.factors import as_factor, levels_of
from rformula.values.frames import make_frame
from rformula.values.list_fields import Fields


def _areas(
    labels: Array, columns: Fields, pairs: list[tuple[str, str]], direction: Direction | None
) -> Iterator[float]:
    """For each pair of classes, by the scores of the one and then of the other."""
    if direction == "auto":
        raise RError("'direction=\"auto\"' not available for multivariate multiclass.roc")
    is_scored = [len(columns[name]) == len(labels) for pair in pairs for name in pair]
    if not any(is_scored):
        raise RError(
            "The column names of 'predictor' could not be matched to the levels of 'response'."
        )
    if not all(is_scored):
        raise unsupported_argument("multiclass.roc", "predictor", "scores of only some classes")
    for own, other in (order for pair in pairs for order in (pair, pair[::-1])):
        scores = as_double(columns[own]).data * (-1 if direction == "<" else 1)
        is_known = ~np.isnan(scores)
        yield rank_area(scores[is_known & (labels == other)], scores[is_known & (labels == own)])


@r_function("multiclass.roc", generic=True)
def multiclass_roc(
    ctx: Context,
    site: CallSite,
    response: Vector,
    predictor: RValue,
    levels: Character | None = None,
    percent: bool = False,
    direction: Direction | None = None,
    *,
    quiet: bool = False,
) -> List:
    """The mean area over pairs of classes (Hand and Till 2001), from one score or one for each."""
    labels = as_character(response).data
    wanted = levels.to_list() if levels else levels_of(as_factor(response))
    names = [name for name in wanted if name and (labels == name).any()]
    if absent := ", ".join(name or "NA" for name in wanted if name not in names):
        ctx.warn(f"No observation for response level(s): {absent}")
    pairs, kind = list(itertools.combinations(names, 2)), "multiclass"
    fields: dict[str, Any] = {"response": response, "predictor": predictor, "percent": percent}
    if not pairs:
        raise RError("'response' must have at least two levels")
    if isinstance(predictor, List) or len(predictor.attr("dim") or ()) == 2:
        columns, kind = Fields(ctx.call("as.data.frame", predictor)), "mv.multiclass"
        areas = [
            area * (100 if percent else 1) for area in _areas(labels, columns, pairs, direction)
        ]
    else:
        options = {"percent": percent, "direction": direction or "auto", "quiet": quiet}
        fields["rocs"] = curves = [
            ctx.call("pROC::roc.default", response, predictor, levels=pair, **options)
            for pair in pairs
        ]
        if not all(curve.inherits("roc") for curve in curves):
            raise RError("'predictor' must not have infinite values")
        areas = [Fields(curve).one("auc") for curve in curves]
    about = {"percent": to_value(percent), "class": Character.of([f"{kind}.auc", "numeric"])}
    fields |= {
        "levels": names,
        "auc": Double(np.array([np.mean(areas)]), about),
        "call": renamed_call(site, "multiclass.roc.default"),
    }
    return classed(fields, [f"{kind}.roc"])


@r_function("multiclass.roc.formula")
def multiclass_formula(
    ctx: Context, site: CallSite, formula: Call, data: RValue | None = None, *, dots: Dots
) -> RValue:
    frame = model_frame(ctx, formula, data, None, "na.pass")
    if frame.response is None or not frame.predictors:
        raise RError("the formula must be of type response~predictor")
    scores = frame.table.data[1] if len(frame.predictors) == 1 else make_frame(frame.predictors)
    found = ctx.call("multiclass.roc.default", frame.response, scores, *dots.unnamed, **dots.named)
    return with_call(found, renamed_call(site, "multiclass.roc.formula"))


@r_function("auc.multiclass.roc")
def multiclass_area(multiclass_roc: List) -> Any:
    return Fields(multiclass_roc)["auc"]


@r_function("auc.mv.multiclass.roc")
def multivariate_area(mv_multiclass_roc: List) -> Any:
    return Fields(mv_multiclass_roc)["auc"]


@r_function("print.multiclass.roc", "print.mv.multiclass.roc", visibility="invisible")
def print_multiclass(ctx: Context, x: List, digits: int | None = None) -> List:
    ctx.write(multiclass_text(Fields(x), report_digits(ctx, digits)))
    return x
