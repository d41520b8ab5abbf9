"""``preProcess`` and ``BoxCoxTrans``."""

from typing import Any

import numpy as np

from rformula.models.preprocessing import powers
from rformula.models.preprocessing.learning import Request, learn_recipe
from rformula.models.preprocessing.recipe import Recipe
from rformula.printing.reports.caret.preprocessing import show_box_cox, show_preprocess
from rformula.runtime.arguments import Unread, Unsupported
from rformula.runtime.binding import Interpreter, r_function, unsupported_argument
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.boxing import classed
from rformula.values.frames import incomplete_rows, is_frame, row_count
from rformula.values.list_fields import Fields, named_numbers

_DEFAULT_METHODS = Character.of(["center", "scale"])
_SINGLE_NUMBERS = {"YeoJohnson": "yj", "center": "mean", "scale": "std", "medianImpute": "median"}
_WHOLE = ("pcaComp", "k", "numUnique")


def request_of(
    interpreter: Interpreter, method: RValue, options: dict[str, RValue], is_matrix: bool
) -> Request:
    given = {name: _option(name, value) for name, value in options.items() if len(value)}
    steps = method.names if isinstance(method, List) else as_character(method).to_list()
    if is_matrix and "YeoJohnson" in (steps or ()):
        given["idle"] = ("YeoJohnson",)
        interpreter.note(
            "as in R, YeoJohnson does nothing to a matrix, or in train() with a formula"
        )
    if isinstance(method, List):
        return Request(tuple((k, tuple(as_character(v).data)) for k, v in method.items()), **given)
    return Request(tuple((name, None) for name in as_character(method).data), **given)


def _option(name: str, value: RValue) -> Any:
    if name not in Request.__dataclass_fields__ or name in ("method", "idle"):
        raise unsupported_argument("preProcess", name)
    numbers = as_double(value).data
    if np.isnan(numbers).any() or (name in _WHOLE and np.isinf(numbers).any()):
        raise RError(f"invalid '{name}' argument")
    if name == "rangeBounds":
        return tuple(numbers.tolist())
    return int(numbers[0]) if name in _WHOLE else float(numbers[0])


def _box_cox_object(ctx: Context, values: Array, power: float, fudge: float) -> List:
    known = values[~np.isnan(values)]
    fields = {
        "lambda": power,
        "fudge": fudge,
        "n": len(known),
        "summary": ctx.call("summary", known),
    }
    if not np.isnan(power):
        fields |= {"ratio": known.max() / known.min(), "skewness": powers.skewness(known)}
    return classed(fields, ["BoxCoxTrans"])


def recipe_object(ctx: Context, recipe: Recipe, request: Request, data: List) -> List:
    learned, steps = recipe.learned, recipe.steps
    numbers = {
        name: named_numbers({column: found[0] for column, found in learned[step].items()})
        for step, name in _SINGLE_NUMBERS.items() if learned.get(step)
    }  # fmt: skip
    box_cox = {
        name: _box_cox_object(ctx, as_double(Fields(data)[name]).data, *found)
        for name, found in learned.get("BoxCox", {}).items()
    }
    ranges, components = learned.get("range"), recipe.component_names()
    fields = {
        "dim": [int((~incomplete_rows(data.data, row_count(data))).sum()), len(data)],
        "bc": box_cox or None,
        "yj": numbers.get("yj"),
        "et": None,
        "invHyperbolicSine": None,
        "mean": numbers.get("mean"),
        "std": numbers.get("std"),
        "ranges": from_array(np.column_stack([*ranges.values()]), None, ranges) if ranges else None,
        "rotation": None
        if recipe.rotation is None
        else from_array(recipe.rotation, steps["pca"], components),
        "method": {step: Character.of(names) for step, names in steps.items()},
        "thresh": request.thresh,
        "pcaComp": request.pcaComp and float(request.pcaComp),
        "numComp": float(len(components)) or None,
        "ica": None,
        "wildcards": dict.fromkeys(("PCA", "ICA"), Character.of([])),
        "k": float(request.k),
        "knnSummary": ctx.call("match.fun", "mean"),
        "bagImp": None,
        "median": numbers.get("median"),
        "data": None
        if recipe.complete is None
        else from_array(recipe.complete, None, steps["knnImpute"]),
        "rangeBounds": Double.of(request.rangeBounds),
    }
    return classed(fields, ["preProcess"])


def recipe_of(value: RValue) -> Recipe:
    x = Fields(value)
    recipe = Recipe({step: names.to_list() for step, names in x["method"].items()})
    for step, name in _SINGLE_NUMBERS.items():
        if len(x[name]):
            recipe.learned[step] = dict(zip(x[name].names, x[name].data[:, None], strict=True))
    if len(x["bc"]):
        recipe.learned["BoxCox"] = {
            name: np.array([Fields(one).one("lambda"), Fields(one).one("fudge")])
            for name, one in x["bc"].items()
        }
    if len(x["ranges"]) and (names := dimnames_of(x["ranges"])[1]):
        recipe.learned["range"] = dict(zip(names.data, x["ranges"].shaped().T, strict=True))
    recipe.bounds, recipe.k = tuple(x["rangeBounds"].data), int(x.one("k"))
    recipe.complete, recipe.rotation = (
        x[name].shaped() if len(x[name]) else None for name in ("data", "rotation")
    )
    return recipe


def frame_of(ctx: Context, x: RValue) -> List:
    frame = x if is_frame(x) else ctx.call("as.data.frame", x)
    assert isinstance(frame, List)
    return frame


@r_function("preProcess", generic=True)
def pre_process(
    ctx: Interpreter, x: RValue, method: RValue = _DEFAULT_METHODS, thresh: RValue = NULL,
    pcaComp: RValue = NULL, na_remove: bool = True, k: RValue = NULL,
    knnSummary: Unsupported = None, outcome: RValue = NULL, fudge: RValue = NULL,
    numUnique: RValue = NULL, verbose: bool = False, freqCut: RValue = NULL,
    uniqueCut: RValue = NULL, cutoff: RValue = NULL, rangeBounds: RValue = NULL, *, _: Unread,
) -> List:  # fmt: skip
    """Learn filters, transformations and imputations of the numeric columns, for ``predict``."""
    del outcome  # only the method conditionalX reads it, and that is refused
    if not is_frame(x) and len(x.attr("dim") or ()) != 2:
        raise RError("Matrices or data frames are required for preprocessing")
    if (x.attr("names") if is_frame(x) else dimnames_of(x)[1]) is None:
        raise RError("`x` must have column names.")
    if verbose or not na_remove:
        raise unsupported_argument("preProcess", "verbose" if verbose else "na.remove", verbose)
    options = {
        "thresh": thresh, "pcaComp": pcaComp, "k": k, "fudge": fudge, "numUnique": numUnique,
        "freqCut": freqCut, "uniqueCut": uniqueCut, "cutoff": cutoff, "rangeBounds": rangeBounds,
    }  # fmt: skip
    data, request = frame_of(ctx, x), request_of(ctx, method, options, not is_frame(x))
    return recipe_object(ctx, learn_recipe(ctx, data, request), request, data)


@r_function("print.preProcess", visibility="invisible")
def print_pre_process(ctx: Context, x: List) -> None:
    show_preprocess(ctx, Fields(x))


@r_function("predict.preProcess")
def predict_pre_process(ctx: Context, object: List, newdata: RValue, _: Unread) -> RValue:
    result = recipe_of(object).apply(frame_of(ctx, newdata))
    return result if is_frame(newdata) else ctx.call("as.matrix", result)


@r_function("BoxCoxTrans", generic=True, rename={"least_distinct": "numUnique"})
def box_cox_transformation(
    ctx: Context,
    y: Double,
    x: Unsupported = None,
    fudge: float = 0.2,
    least_distinct: int = 3,
    na_rm: bool = False,
) -> List:
    """Estimate the Box-Cox power of positive numbers, for ``predict``."""
    if y.dim or not len(y):
        raise unsupported_argument("BoxCoxTrans", "y", "a matrix" if y.dim else "no values")
    if y.is_na().any() and not na_rm:
        raise RError("missing value where TRUE/FALSE needed", hint="Use na.rm = TRUE.")
    return _box_cox_object(
        ctx, y.data, powers.box_cox_power(y.data[~y.is_na()], least_distinct), fudge
    )


@r_function("print.BoxCoxTrans", visibility="invisible")
def print_box_cox(ctx: Context, x: List, newdata: Unsupported = None, digits: int = 3) -> List:
    show_box_cox(ctx, Fields(x), digits)
    return x


@r_function("predict.BoxCoxTrans")
def predict_box_cox(object: List, newdata: Double) -> Double:
    x = Fields(object)
    return Double(powers.box_cox(newdata.data, x.one("lambda"), x.one("fudge")), newdata.attributes)
