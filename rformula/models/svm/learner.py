"""The svm learner: e1071's coding and scaling, and then the solver."""

from typing import Any, NamedTuple

import numpy as np

from rformula.formula.frame import model_frame
from rformula.models.features import Features, frame_rows
from rformula.models.learner import Learner
from rformula.models.predictors import Predictors, matrix_as_frame, option_numbers, require_finite
from rformula.models.spec import ModelSpec
from rformula.models.svm.fit import Scaling, SvmFit
from rformula.models.svm.machine import Problem, solve
from rformula.models.svm.options import SvmOptions, first_number
from rformula.models.svm.validation import calibrate, cross_validate
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    Integer,
    RError,
    RValue,
    Vector,
    as_double,
    to_value,
)
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of


class SvmData(NamedTuple):
    """Complete rows."""

    x: Array
    response: Vector | None
    names: list[str] | None
    rows: Predictors
    omitted: RValue | None
    features: Features | None = None


class SvmLearner(Learner):
    options = SvmOptions
    tasks = frozenset({"regression", "classification"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> SvmFit:
        assert spec.formula is not None
        data = matrix_as_frame(ctx, data)
        frame = model_frame(ctx, spec.formula, data, spec.row_arguments, spec.settings().na_action)
        features = Features.learn(ctx, frame, full_first_factor=True)
        x, rows = features.matrix(frame), frame_rows(frame)
        coded = SvmData(x, frame.response, features.names, rows, frame.omitted, features)
        return fit_svm(ctx, spec, call, coded)


LEARNER = SvmLearner()


def fit_svm(ctx: Context, spec: ModelSpec, call: Call, data: SvmData) -> SvmFit:
    options: SvmOptions = spec.settings()
    if len(data.x) < 2:
        raise RError("missing value where TRUE/FALSE needed", hint="An svm needs two rows or more.")
    if not data.x.shape[1]:
        raise RError("an svm needs at least one predictor")
    if options.cross > len(data.x):
        raise RError("‘cross’ cannot exceed the number of observations!")
    if options.cross == 1:
        raise RError("'cross' must be 0, or at least 2")
    kind = options.type or _default_type(data.response)
    if kind == "one-classification" and options.probability:
        raise RError("one-class SVM probability output not supported yet!")
    y, levels = _coded_response(kind, data.response, len(data.x))
    require_finite(data.x, 1)
    x_scaling = Scaling.learn(data.x, _scaled_columns(ctx, options, data))
    x, scaled_y, y_scaling = x_scaling.apply(data.x), y, None
    if kind.endswith("regression") and x_scaling.is_scaled.any():
        y_scaling = Scaling.learn(y[:, None], np.ones(1, bool))
        scaled_y = y_scaling.apply(y[:, None])[:, 0]
    require_finite(scaled_y, 4)
    gamma = 1 / x.shape[1] if options.gamma is None else first_number(options.gamma, "gamma")
    weights = _class_weights(ctx, options.class_weights, y, levels)
    problem = Problem(options, kind, gamma, first_number(options.cost, "cost"), weights)
    machine = solve(problem, x, scaled_y)
    if not len(machine.index):
        raise RError("Model is empty!", hint="There is one class only, or 'epsilon' is too wide.")
    calibration = calibrate(ctx.random, machine, x, scaled_y) if options.probability else None
    validation = cross_validate(ctx.random, problem, x, scaled_y) if options.cross > 0 else None
    return SvmFit(
        spec=spec, call=call, machine=machine, features=data.features, names=data.names,
        rows=data.rows, omitted=data.omitted, levels=levels, x_scaling=x_scaling,
        y_scaling=y_scaling, x=x, y=y, calibration=calibration, validation=validation,
    )  # fmt: skip


def _default_type(response: Vector | None) -> str:
    if response is None:
        return "one-classification"
    return "C-classification" if is_factor(response) else "eps-regression"


def _coded_response(
    kind: str, response: Vector | None, rows: int
) -> tuple[Array, list[str] | None]:
    if kind == "one-classification":
        return np.ones(rows), None
    if response is None or len(response) != rows:
        raise RError("x and y don't match.")
    if kind.endswith("regression"):
        if is_factor(response) or not isinstance(response, Integer | Double):
            hint = "For classification, make the response a factor."
            raise RError("Need numeric dependent variable for regression.", hint=hint)
        return as_double(response).data, None
    if isinstance(response, Character) or (response.data != np.trunc(response.data)).any():
        raise RError(
            "dependent variable has to be of factor or integer type for classification mode."
        )
    factor = as_factor(response)
    require_finite(as_double(factor).data, 4)
    return codes_of(factor), levels_of(factor)


def _scaled_columns(ctx: Context, options: SvmOptions, data: SvmData) -> Array:
    """Not the dummies of a factor; and none at all if a column to be scaled is constant."""
    wanted, width = option_numbers(options.scale)[0] != 0, data.x.shape[1]
    is_scaled = np.resize(wanted, width)
    if data.features:
        coding = data.features.coding
        is_factor_term = [len(parts) == 1 and parts[0].is_factor for parts in coding.parts]
        filler = np.full(len(coding.parts), wanted[0] if len(wanted) == 1 else True)
        is_left = np.array(is_factor_term) | ~np.append(wanted, filler)[: len(filler)]
        is_scaled = ~is_left[coding.assign - 1]
    constant = np.flatnonzero(is_scaled & (data.x == data.x[0]).all(axis=0))
    if not len(constant):
        return is_scaled
    listed = " and ".join(f"‘{data.names[j] if data.names else j + 1}’" for j in constant)
    ctx.warn(f"Variable(s) {listed} constant. Cannot scale data.")
    return np.zeros(width, bool)


def _class_weights(
    ctx: Context, option: Any, y: Array, levels: list[str] | None
) -> dict[int, float]:
    if option is None:
        return {}
    if not levels:
        ctx.warn("‘class.weights’ are set to NULL for regression mode. For classification, use a "
                 "_factor_ for ‘y’, or specify the correct ‘type’ argument.")  # fmt: skip
        return {}
    if isinstance(text := to_value(option), Character) and text.to_list() == ["inverse"]:
        return {code: 1 / count for code, count in enumerate(np.bincount(y).tolist()) if count}
    weights, names = option_numbers(option)
    if names is None:
        raise RError("Weights have to be specified along with their according level names !")
    if not set(names) <= set(levels):
        raise RError("At least one level name is missing or misspelled.")
    if not (np.isfinite(weights) & (weights > 0)).all():
        raise RError("'class.weights' must be positive")
    return dict(zip(map(levels.index, names), weights.tolist(), strict=True))
