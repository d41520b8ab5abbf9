"""``regsubsets`` and ``leaps``."""

from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.models.lm.fit import numeric_response
from rformula.models.subsets.search import Columns, Method, Regression, search
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.frames import Frame
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    Promise,
    Record,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_double,
    from_array,
    unwrap,
)
from rformula.values.attributes import dimnames_of

AnyMethod = Literal["exhaustive", "backward", "forward", "seqrep"]
_MOST_COLUMNS = 50  # of an exhaustive search without really.big


@dataclass(frozen=True, eq=False)
class Selection:
    problem: Regression
    models: list[Columns]
    names: list[str]
    """Of the columns in the order of the search, with the intercept."""
    forced_in: Array
    forced_out: Array
    """These two are in the order of the data, as leaps leaves them."""
    method: Method
    largest: int
    count: int
    call: Call | None = None

    @property
    def reordered_names(self) -> list[str]:
        """With the dependent columns last."""
        return [self.names[column] for column in self.problem.full.pivot]

    def membership(self) -> Array:
        """A row for each model."""
        held = np.zeros((len(self.models), len(self.names)), bool)
        for row, columns in zip(held, self.models, strict=True):
            row[list(columns)] = True
        return held

    def _path_squares(self) -> list[float]:
        """Of the nested models that a forward or backward search passes through."""
        problem, width = self.problem, len(self.names)
        if self.method == "exhaustive" or len(problem.independent) < width:
            raise UnsupportedError(
                "rformula's regsubsets() has $rss only after a forward or backward search of "
                "independent columns",
                hint="summary(fit)$rss has that of the best model of each size.",
            )
        forced = [(*range(size + 1),) for size in range(problem.forced)]
        return list(map(problem.squares, forced + search(problem, self.method, width, 1)))

    def as_r(self) -> Record:
        problem, marks = self.problem, [np.zeros(0, bool), np.ones(1, bool)][self.problem.intercept]
        fields = {
            "np": lambda: len(self.names),
            "rss": self._path_squares,
            "nvmax": lambda: self.largest,
            "nbest": lambda: self.count,
            "xnames": lambda: self.reordered_names,
            "method": lambda: self.method,
            "force.in": lambda: np.append(marks, self.forced_in),
            "force.out": lambda: np.append(~marks, self.forced_out),
            "sserr": lambda: problem.full.residual_squares.sum(),
            "intercept": lambda: problem.intercept,
            "nullrss": lambda: problem.null_squares,
            "nn": lambda: problem.rows,
        }
        return Record(
            self, {**fields, **({"call": self.call} if self.call else {})}, ["regsubsets"]
        )


def _marked(ctx: Context, chosen: RValue | None, names: list[str]) -> Array:
    places = np.arange(len(names))
    if chosen is None:
        return places < 0
    picked = as_double(ctx.call("[", from_array(places, names), chosen))
    if picked.is_na().any():
        raise RError("a forced variable is not a column", hint=f"They are: {', '.join(names)}.")
    return np.isin(places, picked.data)


def _matrix(ctx: Context, x: RValue) -> tuple[Array, list[str] | None]:
    matrix = ctx.call("as.matrix", x)
    if isinstance(matrix, Character):
        raise RError("character variables must be converted to factors, by way of a formula")
    labels = dimnames_of(matrix)[1]
    return as_double(matrix).shaped(), None if labels is None else labels.to_list()


def _report_dependencies(ctx: Context, selection: Selection) -> Selection:
    problem = selection.problem
    dependent = np.sort(problem.full.pivot[problem.full.rank :])
    if not len(dependent):
        return selection
    if dependent[0] < problem.forced:
        raise RError("Linear dependency in force.in variable")
    listed = ", ".join(selection.names[column] for column in dependent)
    is_narrowed = selection.method == "exhaustive" and problem.bases is None
    effect = f"; rformula's search leaves out {listed}" if is_narrowed else ""
    ctx.warn(f"{len(dependent)}  linear dependencies found{effect}")
    is_reordered = dependent[0] < len(problem.independent)
    ctx.write("Reordering variables and trying again:\n" * int(is_reordered))
    return replace(selection, largest=min(selection.largest + int(is_reordered), problem.full.rank))


@r_function("regsubsets", generic=True)
def regsubsets(
    ctx: Context,
    x: RValue,
    y: Double,
    weights: Double | None = None,
    nbest: int = 1,
    nvmax: int | None = 8,
    force_in: RValue | None = None,
    force_out: RValue | None = None,
    intercept: bool = True,
    method: AnyMethod = "exhaustive",
    really_big: bool = False,
) -> Record:
    """The best `nbest` regressions with each number of columns up to `nvmax`."""
    if method == "seqrep":
        raise unsupported_argument("regsubsets", "method", method)
    design, labels = _matrix(ctx, x)
    width = design.shape[1]
    names = labels or [*ascii_lowercase, *ascii_uppercase, *map(str, range(53, width + 1))][:width]
    if nbest < 1 or (nvmax is not None and nvmax < 1):
        raise RError("'nbest' and 'nvmax' must be at least 1")
    if method == "exhaustive" and not really_big and (width >= _MOST_COLUMNS or nbest > 40):
        raise RError("Exhaustive search will be S L O W, must specify really.big=T")
    inside, outside = _marked(ctx, force_in, names), _marked(ctx, force_out, names)
    if (inside & outside).any():
        raise RError("Can't force the same variable in and out")
    order = np.argsort(outside.astype(int) - inside, kind="stable")
    counts = int(inside.sum()), int((~inside & ~outside).sum())
    row_weights = None if weights is None else weights.data
    problem = Regression.of(design[:, order], y.data, row_weights, intercept, *counts)
    names = ["(Intercept)"] * intercept + [names[column] for column in order]
    largest = min(nvmax or width, width) + intercept
    selection = Selection(problem, [], names, inside, outside, method, largest, nbest)
    selection = _report_dependencies(ctx, selection)
    return replace(selection, models=search(problem, method, selection.largest, nbest)).as_r()


@r_function("regsubsets.formula")
def regsubsets_formula(
    interpreter: Interpreter,
    site: CallSite,
    x: Call,
    data: RValue | None = None,
    weights: Promise | None = None,
    nbest: int = 1,
    nvmax: int | None = 8,
    force_in: RValue | None = None,
    force_out: RValue | None = None,
    intercept: bool = True,
    method: AnyMethod = "exhaustive",
    really_big: bool = False,
    nested: Unsupported = None,
    *,
    subset: Promise | None = None,
    na_action: RValue | None = None,
) -> Record:
    rows = {name: arg.expr for name, arg in {"weights": weights, "subset": subset}.items() if arg}
    frame = model_frame(interpreter, x, data or interpreter.default_data, rows, na_action)
    coding = learn_coding(interpreter, frame)
    first = int(coding.intercept)
    design = from_array(coding.matrix(frame)[:, first:], None, coding.column_names[first:])
    response = Double(numeric_response(frame).ravel())
    row_weights = None if frame.weights is None else Double(frame.weights)
    found = regsubsets(
        interpreter, design, response, row_weights, nbest, nvmax, force_in, force_out,
        intercept and coding.intercept, method, really_big,
    )  # fmt: skip
    call = Call(Symbol("regsubsets.formula"), site.call.args, site.call.names)
    call = site.env.site.call if isinstance(site.env, Frame) else call  # leaps takes its caller's
    return replace(unwrap(found, Selection), call=call).as_r()


@r_function("leaps")
def leaps(
    ctx: Context,
    x: RValue,
    y: Double,
    wt: Double | None = None,
    int_: bool = True,
    method: Literal["Cp", "adjr2", "r2"] = "Cp",
    nbest: int = 10,
    names: list[str] | None = None,
) -> dict[str, Vector | list[str] | Array]:
    """Exhaustive search with one criterion, in the layout of S."""
    design, _ = _matrix(ctx, x)
    width = design.shape[1]
    if width > 31:
        raise RError("leaps does not allow more than 31 variables; use regsubsets()")
    problem = Regression.of(design, y.data, None if wt is None else wt.data, int_, 0, width)
    if problem.full.rank < problem.full.width:
        raise RError("leaps requires full-rank design matrix; use regsubsets()")
    models = search(problem, "exhaustive", width + int_, max(nbest, 1))
    if names is not None and len(names) != width:
        raise RError("length of 'dimnames' [2] not equal to array extent")
    names = names or [*"123456789", *ascii_uppercase][:width]
    held = np.array([np.isin(np.arange(width) + int_, columns) for columns in models])
    sizes = held.sum(axis=1)
    return {
        "which": from_array(held, map(str, sizes), names),
        "label": ["(Intercept)"] * int_ + names,
        "size": sizes + float(int_),
        method: problem.criteria(models)[{"Cp": "cp", "r2": "rsq"}.get(method, method)],
    }
