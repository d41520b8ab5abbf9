"""From what a workflow returns to the scores of its iteration."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rformula.packages.performanceEstimation.standard import times_of
from rformula.resampling.metrics import NEEDS_PAST
from rformula.resampling.splits import Split
from rformula.resampling.workflows import (
    Outcome,
    call_by_name,
)
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Environment,
    Integer,
    List,
    Number,
    Record,
    RError,
    RValue,
    Vector,
    as_double,
)  # fmt: skip
from rformula.values.factors import is_factor, levels_of, make_factor
from rformula.values.indexing.extraction import take
from rformula.values.slots import S4Object

TIME_METRICS = {"trTime": [0], "tsTime": [1], "totTime": [0, 1]}


@dataclass(frozen=True, eq=False)
class Scorer:
    """Scores the iterations of one task."""

    ctx: Context
    env: Environment
    plan: S4Object
    standard_evaluator: str
    response: Vector
    """Named by row."""

    @property
    def metrics(self) -> list[str] | None:
        metrics = self.plan.slot("metrics")
        return None if metrics is NULL else list(metrics.to_list())

    def info(self, outcome: Outcome, split: Split) -> List:
        """The workflow's result, with the training rows."""
        result = outcome.value
        if isinstance(result, tuple):
            times = times_of(outcome.fit_seconds, outcome.assess_seconds)
            fields: dict[str, Any] = {"trues": result[0], "preds": result[1], "times": times}
        elif isinstance(result, List):
            fields = {name or str(place): x for place, (name, x) in enumerate(result.items(), 1)}
        else:
            raise RError("a workflow must return a list")
        predicted = fields.get("preds")
        if is_factor(self.response) and isinstance(predicted, Vector) and predicted.dim is None:
            fields["preds"] = _with_levels(self.ctx, predicted, levels_of(self.response))
        return Record(None, fields | {"train": lambda: Integer.of(split.train + 1)}, [])

    def scores(self, info: List, split: Split) -> tuple[Array, list[str] | None]:
        """The scores and their names."""
        asked = self.metrics
        own = asked and [metric for metric in asked if metric not in TIME_METRICS]
        found = as_double(self._evaluated(info, split, own) if own != [] else NULL)
        if asked is None or own is None:
            return found.data, found.names
        if len(found) != len(own):
            raise RError(f"the evaluator gave {len(found)} scores for {len(own)} metrics")
        times, rest = as_double(info.get("times") or NULL).data, iter(found.data)
        if own != asked and len(times) < 2:
            raise RError(
                "to estimate times, the workflow must return 'times', for training and testing"
            )
        return np.array(
            [times[TIME_METRICS[m]].sum() if m in TIME_METRICS else next(rest) for m in asked]
        ), asked

    def _evaluated(self, info: List, split: Split, metrics: list[str] | None) -> RValue:
        name = self.plan.slot("evaluator").data[0] or self.standard_evaluator
        is_standard = name in ("regressionMetrics", "classificationMetrics")
        if is_standard:
            arguments = [(part, info.get(part) or NULL) for part in ("trues", "preds")]
            if any(value is NULL for _, value in arguments):
                raise RError("the standard metrics need 'trues' and 'preds' from the workflow")
        else:
            arguments = info.items()
        if metrics:
            arguments.append(("metrics", Character.of(metrics)))
        is_needed = self.plan.slot("trainReq").data[0] or not set(NEEDS_PAST).isdisjoint(
            metrics or ()
        )
        if name == "regressionMetrics" or (is_needed and not is_standard):
            arguments.append(("train.y", take(self.response, split.train)))
        if (parameters := self.plan.slot("evaluator.pars")) is not NULL:
            arguments += parameters.items()
        if is_standard and name == self.standard_evaluator:
            return self.ctx.call(name, **dict(arguments))
        found = call_by_name(self.ctx, self.env, name, (), arguments)
        found = self.ctx.call("unlist", found) if isinstance(found, List) else found
        if not isinstance(found, Number):
            raise RError(f"the evaluator '{name}' must return numbers")
        return found


def _with_levels(ctx: Context, predicted: Vector, levels: list[str]) -> RValue:
    if (is_factor(predicted) and levels_of(predicted) == levels) or isinstance(predicted, List):
        return predicted
    labels: Any = ctx.call("as.character", predicted)
    places = {level: code for code, level in enumerate(levels)}
    codes = np.array([places.get(label, -1) for label in labels.to_list()], int)
    return make_factor(codes, levels).with_attr("names", predicted.names_vector)
