"""The learner behind ``xgboost(x, y)``, which picks its objective from the response."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rformula.formula.frame import FrameSchema, NaAction
from rformula.models.features import training_frame
from rformula.models.fit import Fit
from rformula.models.learner import Learner
from rformula.models.predictors import Predictors, as_categories, frame_predictors
from rformula.models.spec import ModelSpec
from rformula.models.xgboost.booster import Booster, Schedule, boost
from rformula.models.xgboost.library import BoostingData
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    Logical,
    RError,
    RValue,
    Vector,
    as_double,
)
from rformula.values.factors import as_factor, is_factor, levels_of, make_factor
from rformula.values.frames import is_frame
from rformula.values.levels import rearranged

_REGRESSION = (
    "reg:squarederror", "reg:squaredlogerror", "reg:logistic", "reg:pseudohubererror",
    "reg:absoluteerror", "reg:quantileerror", "count:poisson", "reg:gamma", "reg:tweedie",
)  # fmt: skip
_FOR_TRAIN_ONLY = ("reg:logistic", "binary:logitraw", "multi:softmax")
_BINARY = ("binary:logistic", "binary:hinge")


@dataclass(frozen=True)
class XgboostOptions:
    """None leaves a parameter at the library's default."""

    nrounds: int = 100
    objective: str | None = None
    max_depth: int | None = None
    learning_rate: float | None = None
    min_child_weight: float | None = None
    min_split_loss: float | None = None
    reg_lambda: float | None = None
    reg_alpha: float | None = None
    nthreads: int | None = None
    seed: int = 0
    max_bin: int | None = None
    max_leaves: int | None = None
    booster: str | None = None
    subsample: float | None = None
    colsample_bytree: float | None = None
    colsample_bylevel: float | None = None
    colsample_bynode: float | None = None
    tree_method: str | None = None
    max_delta_step: float | None = None
    scale_pos_weight: float | None = None
    grow_policy: str | None = None
    num_parallel_tree: int | None = None
    base_score: float | None = None
    eval_metric: str | None = None
    tweedie_variance_power: float | None = None
    huber_slope: float | None = None
    quantile_alpha: float | None = None
    na_action: NaAction = "na.pass"

    def __post_init__(self) -> None:
        if not self.nrounds >= 1:
            raise RError("'nrounds' must be at least 1")

    def parameters(self) -> dict[str, Any]:
        given = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        given["nthread"] = given.pop("nthreads")
        del given["nrounds"], given["na_action"]
        return {name: plain_number(value) for name, value in given.items() if value is not None}


def plain_number(value: Any) -> Any:
    """R has doubles where the library insists on integers."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


@dataclass(frozen=True, kw_only=True, eq=False)
class XgboostFit(Fit):
    booster: Booster
    objective: str
    classes: list[str] | None
    factor_levels: Mapping[int, list[str]]
    """By column."""
    schema: FrameSchema | None

    @property
    def class_levels(self) -> list[str] | None:
        return self.classes

    def new_data(self, ctx: Context, data: RValue) -> tuple[BoostingData, Predictors]:
        """Columns are found by name, and factors are coded by the training levels."""
        new = (
            frame_predictors(self.schema.new_frame(ctx, data))
            if self.schema
            else Predictors.of(ctx, data)
        )
        if (names := self.booster.names) and new.names:
            if absent := [name for name in names if name not in new.names]:
                raise RError(f"'newdata' lacks the column '{absent[0]}'")
            new = new.select(names)
        columns = [
            rearranged(as_factor(column), list(self.factor_levels[place]))
            if place in self.factor_levels and is_frame(new.source)
            else column
            for place, column in enumerate(new.columns)
        ]
        return BoostingData.of(dataclasses.replace(new, columns=columns)), new

    def decide(self, values: Array) -> Vector:
        if self.classes is None:
            return Double(values)
        codes = values.argmax(axis=1) if values.ndim == 2 else (values >= 0.5).astype(int)
        return make_factor(codes, self.classes)

    def predict(self, ctx: Context, data: RValue) -> Vector:
        return self.decide(self.booster.predict(self.new_data(ctx, data)[0]))

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        if self.classes is None:
            return super().probabilities(ctx, data)
        values = self.booster.predict(self.new_data(ctx, data)[0])
        return values if values.ndim == 2 else np.column_stack([1 - values, values])


def fit_xgboost(
    spec: ModelSpec,
    call: Call,
    predictors: Predictors,
    response: Vector,
    weights: Array | None = None,
    schema: FrameSchema | None = None,
) -> XgboostFit:
    options: XgboostOptions = spec.settings()
    parameters, classes, allowed = options.parameters(), None, list(_REGRESSION)
    if isinstance(response, Logical | Character):
        response = as_categories(response)
    y = as_double(response).data
    if is_factor(response):
        classes, y = levels_of(response), y - 1
        if len(classes) < 2:
            raise RError("Factor 'y' has less than 2 levels.")
        allowed = list(_BINARY) if len(classes) == 2 else ["multi:softprob"]
        parameters |= {"num_class": len(classes)} if len(classes) > 2 else {}
    objective = parameters.setdefault("objective", allowed[0])
    if objective in _FOR_TRAIN_ONLY:
        raise RError(
            f"Objectives with non-default prediction mode ({', '.join(_FOR_TRAIN_ONLY)}) are not "
            "supported in 'xgboost()'. Try 'xgb.train()'."
        )
    if objective not in allowed:
        raise RError(
            f"Got {'factor' if classes else 'numeric'} 'y' - supported objectives for this data "
            f"are: {', '.join(allowed)}. Was passed: {objective}"
        )
    columns = [as_factor(c) if isinstance(c, Character) else c for c in predictors.columns]
    data = BoostingData.of(dataclasses.replace(predictors, columns=columns))
    data = data.with_info(label=y, weight=weights)
    booster = boost(list(parameters.items()), data, Schedule(int(options.nrounds)), {})
    levels = {place: levels_of(c) for place, c in enumerate(columns) if is_factor(c)}
    return XgboostFit(
        spec=spec, call=call, booster=booster, objective=objective, classes=classes,
        factor_levels=levels, schema=schema,
    )  # fmt: skip


class XgboostLearner(Learner):
    options = XgboostOptions
    tasks = frozenset({"regression", "classification"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> XgboostFit:
        frame, response = training_frame(ctx, spec, data, spec.settings().na_action)
        frame = frame.without_rows(response.is_na())
        predictors = frame_predictors(frame)
        return fit_xgboost(spec, call, predictors, frame.table.data[0], None, frame.schema)


LEARNER = XgboostLearner()
