"""The resamples around ``rfe`` and ``sbf``, which select by the user's list of functions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rformula.resampling.partitions import Rows
from rformula.resampling.passing import joined_arguments
from rformula.resampling.training.control import Control
from rformula.values import (
    NULL,
    Array,
    Context,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_integer,
    as_logical,
)
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import column_names, is_frame, make_frame, row_count, take_rows
from rformula.values.groups.grouping import group_rows
from rformula.values.indexing.extraction import field, take
from rformula.values.list_fields import Fields
from rformula.values.numerics.summation import grouped_means, mean, standard_deviation

_TRIAL_ROWS = 10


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
        if not is_frame(frame) or not (len(frame) and len(y)) or row_count(frame) != len(y):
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


def eliminate(
    run: Resampling, resample: Resample, sizes: list[int], options: dict[str, RValue]
) -> Iterator[tuple[RValue, RValue, Double]]:
    """From the largest size down: the ranking, the held-out predictions and their scores."""
    ctx, kept = run.ctx, column_names(run.x)
    ranking: Any = NULL

    def report(text: str) -> None:
        ctx.write(f"{text} \n" * bool(run.control["verbose"]))

    for step, size in enumerate(sizes):
        kept = kept[:size]
        x, label = run.columns(resample.x, kept), f"{size:{len(str(sizes[0]))}}"
        run.reseed(resample.number, step)
        report(f"+(rfe) fit {resample.name} size: {label}")
        fit = run.call(
            "fit", x, resample.y, **joined_arguments({"first": not step, "last": False}, options)
        )
        report(f"-(rfe) fit {resample.name} size: {label}")
        predictions, scores = run.assess(fit, run.columns(resample.held_x, kept), resample.held_y)
        if not step or run.control["rerank"]:
            subject = resample.name + f" size: {label}" * bool(step)
            report(f"+(rfe) imp {subject}")
            ranking = run.call("rank", fit, x, resample.y)
            report(f"-(rfe) imp {subject}")
        names = as_character(field(ranking, "var")).data
        ranking = take_rows(ranking, np.flatnonzero(np.isin(names, kept)), renumber=True)
        kept = as_character(field(ranking, "var")).to_list()
        if len(kept) < size:
            raise RError(f"rfe is expecting {size} importance values but only has {len(kept)}")
        labels = {"Variables": size, "Resample": resample.name}
        labelled = ctx.call("cbind", predictions, **labels, rowIndex=resample.held_rows + 1)
        yield ctx.call("cbind", ranking, **labels), labelled, scores


def passing(run: Resampling, x: List, y: Vector) -> list[str]:
    if run.control["multivariate"]:
        scores = run.call("score", x, y)
    else:
        values = [as_double(run.call("score", column, y)).data[0] for column in x.data]
        scores = Double.of(values, x.names)
    passes = as_logical(run.call("filter", scores, x, y)).is_true()
    return [name for name, passed in zip(column_names(x), passes, strict=True) if passed]


def mean_importance(rankings: List) -> tuple[Array, Array]:
    """The predictors and their mean importance, the most important first."""
    names = as_character(field(rankings, "var"))
    importance = as_double(field(rankings, "Overall")).data
    if len(names) != len(importance):
        raise RError("undefined columns selected", hint="A ranking has 'var' and 'Overall'.")
    if is_factor(field(rankings, "Overall")):
        raise UnsupportedError("rformula takes no factor as the importance of a ranking")
    known, groups = ~np.isnan(importance), group_rows([names], sort=True)
    means = grouped_means(importance[known], groups.codes[known], groups.size)
    order = np.argsort(-means, kind="stable")
    return names.data[groups.first[order]], means[order]
