"""What ``rfe`` and ``sbf`` share: their controls, and the resamples around the selection."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.packages.caret.feature_functions import caret_elimination, caret_filtering
from rformula.printing.reports.caret.fields import Fields
from rformula.resampling.partitions import Rows
from rformula.resampling.training.control import Control
from rformula.runtime.binding import CallSite, Unsupported, r_function, unsupported_argument
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Double,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_double,
    as_integer,
    from_array,
)
from rformula.values.boxing import classed
from rformula.values.factors import levels_of
from rformula.values.frames import is_frame, make_frame, row_count, take_rows
from rformula.values.indexing.extraction import take
from rformula.values.numerics.summation import mean, standard_deviation

_NA = Logical.missing()
_METHODS = ("boot", "cv", "repeatedcv", "lgocv")
_TRIAL_ROWS = 10


@r_function("rfeControl", "sbfControl")
def selection_control(
    site: CallSite,
    functions: List | None = None,
    *,
    rerank: bool = False,
    method: str = "boot",
    saveDetails: bool = False,
    number: float | None = None,
    repeats: float | None = None,
    verbose: bool = False,
    returnResamp: str = "final",
    p: float = 0.75,
    index: RValue = NULL,
    indexOut: RValue = NULL,
    timingSamps: Unsupported = None,
    seeds: RValue = _NA,
    allowParallel: bool = True,
    multivariate: bool = False,
) -> List:
    """The functions and the resamples of a selection of predictors."""
    is_filter, has_folds = site.name == "sbfControl", method in ("cv", "repeatedcv")
    if method.lower() not in _METHODS:
        raise unsupported_argument(site.name, "method", method)
    if rerank if is_filter else multivariate:
        raise unsupported_argument(site.name, "rerank" if is_filter else "multivariate")
    number = number or (10.0 if has_folds else 25.0)
    fields = {
        "functions": functions or (caret_filtering if is_filter else caret_elimination)(),
        "rerank": rerank, "method": method, "saveDetails": saveDetails, "number": number,
        "repeats": repeats or (1.0 if has_folds else number), "returnResamp": returnResamp,
        "verbose": verbose, "p": p, "index": index, "indexOut": indexOut, "timingSamps": 0.0,
        "seeds": seeds, "allowParallel": allowParallel, "multivariate": multivariate,
    }  # fmt: skip
    del fields["rerank" if is_filter else "multivariate"]
    return classed(fields, [])


def formula_columns(ctx: Context, formula: Call, data: RValue | None) -> tuple[RValue, Vector]:
    """The design without its intercept, as a frame, and the response."""
    frame = model_frame(ctx, formula, data)
    if frame.response is None:
        raise RError("the formula needs a response")
    coding = learn_coding(ctx, frame)
    first = int(coding.intercept)
    design = coding.matrix(frame)[:, first:]
    matrix = from_array(design, frame.row_labels.data, coding.column_names[first:])
    return ctx.call("as.data.frame", matrix), frame.response


class Resample(NamedTuple):
    number: int
    name: str
    x: List
    y: Vector
    held_x: List
    held_y: Vector
    held_rows: Array


@dataclass
class Resampling:
    ctx: Context
    x: List
    y: Vector
    control: Control
    training: Rows

    @classmethod
    def start(cls, ctx: Context, x: RValue, y: Vector, settings: RValue) -> "Resampling":
        if not isinstance(settings, List):
            raise RError("the control must be a list")
        frame, control = ctx.call("as.data.frame", x), Control(settings)
        if not is_frame(frame) or not len(frame) or row_count(frame) != len(y):
            raise RError("there should be the same number of samples in x and y")
        training = control.rows("index", len(y)) or control.kind.rows(ctx.random, y, control)
        # caret tries the summary function on made-up predictions, which moves the stream.
        size = min(_TRIAL_ROWS, len(y))
        for _ in ("predicted", "observed"):
            ctx.random.sample(len(y), size)
        ctx.random.uniforms(size * len(levels_of(y)))
        return cls(ctx, frame, y, control, training)

    def __iter__(self) -> Iterator[Resample]:
        x, y, given = self.x, self.y, self.control.rows("indexOut", len(self.y))
        for number, (name, rows) in enumerate(self.training.items()):
            held = [*given.values()][number] if given else np.setdiff1d(np.arange(len(y)), rows)
            parts = take_rows(x, rows), take(y, rows), take_rows(x, held), take(y, held)
            yield Resample(number, name, *parts, held)

    def call(self, name: str, *args: Any, **named: Any) -> RValue:
        function = Fields(Fields(self.control.fields)["functions"])[name]
        if function is NULL:
            raise RError(f"the control's functions lack '{name}'")
        return self.ctx.call(function, *args, **named)

    def columns(self, x: List, names: list[str]) -> RValue:
        return self.ctx.call("[", x, np.array(names, object))

    def reseed(self, resample: int, step: int) -> None:
        if isinstance(seeds := self.control.fields.get("seeds"), List):
            if resample >= len(seeds) or step >= len(seeds.element(resample)):
                raise RError("Bad seeds: each resample needs an integer for each of its fits")
            self.ctx.random.seed(int(as_integer(seeds.element(resample)).data[step]))

    def assess(self, fit: RValue, x: RValue, observed: Vector) -> tuple[List, Double]:
        """The held-out predictions and their scores."""
        found = self.call("pred", fit, x)
        columns = (
            dict(found.items()) if is_frame(found) else {"pred": self.ctx.call("unname", found)}
        )
        table = make_frame({**columns, "obs": observed.with_names(None)})
        return table, as_double(self.call("summary", table, lev=levels_of(self.y) or None))

    def saved_control(self) -> RValue:
        index = {name: rows + 1 for name, rows in self.training.items()}
        return self.ctx.call("[[<-", self.control.fields, "index", index)


def score_columns(scores: list[Double]) -> dict[str, RValue]:
    table = np.array([each.data for each in scores])
    return dict(zip(scores[0].names or (), map(Double.of, table.T), strict=True))


def score_summary(scores: list[Double]) -> Double:
    """Means, and then standard deviations, without the missing values."""
    table, names = np.array([each.data for each in scores]), scores[0].names or []
    known = [column[~np.isnan(column)] for column in table.T]
    values = [*map(mean, known), *map(standard_deviation, known)]
    return Double.of(values, [*names, *(f"{name}SD" for name in names)])


def heading(title: str, control: List) -> str:
    settings, count = Control(control), len(Fields(control)["index"])
    return f"\n{title}\n\nOuter resampling method: {settings.kind.title(settings, count)} \n"
