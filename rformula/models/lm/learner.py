"""``lm``: from a spec and data to a least-squares fit."""

from dataclasses import dataclass

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import ModelFrame, NaAction, model_frame
from rformula.models.learner import Learner
from rformula.models.linear.fit import (
    contrast_choices,
    require_no_aliases,
    require_rows,
)
from rformula.models.linear.least_squares import TOLERANCE, least_squares
from rformula.models.lm.fit import LmFit, response_less_offset
from rformula.models.spec import ModelSpec
from rformula.values import Array, Call, Context, RError, RValue
from rformula.values.factors import is_factor


@dataclass(frozen=True)
class LmOptions:
    na_action: NaAction = None
    contrasts: object = None
    """By factor, as an R list or a dict: a contrast function, its name, or a matrix."""
    singular_ok: bool = True
    tol: float = TOLERANCE
    model: bool = True
    x: bool = False
    y: bool = False
    qr: bool = True
    """These four only choose which fields R code sees."""

    def __post_init__(self) -> None:
        if not 0 <= self.tol < 1:
            raise RError("'tol' must be at least 0 and less than 1")


class LinearModel(Learner):
    options = LmOptions
    tasks = frozenset({"regression"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> LmFit:
        options: LmOptions = spec.settings()
        assert spec.formula is not None
        frame = model_frame(
            ctx, spec.formula, data, spec.row_arguments, options.na_action, drop_unused_levels=True
        )
        if frame.response is not None and is_factor(frame.response):
            ctx.warn('using type = "numeric" with a factor response will be ignored')
            ctx.warn("\u2018-\u2019 not meaningful for factors")
        target = response_less_offset(frame)
        coding = learn_coding(ctx, frame, contrast_choices(ctx, options.contrasts))
        require_rows(frame)
        weights = frame.weights
        if weights is not None and not (weights >= 0).all():
            raise RError("missing or negative weights not allowed")
        if weights is not None and not weights.any():
            raise RError("0 (non-NA) cases", hint="Every weight is zero.")
        design = coding.matrix(frame)
        solution = least_squares(design, target, weights, options.tol)
        if not solution.is_finite:
            raise _not_finite(frame, design, coding.column_names, target)
        if not options.singular_ok:
            require_no_aliases(solution, coding)
        residuals = solution.residuals(design, target, weights)
        return LmFit(
            spec=spec,
            call=call,
            frame=frame,
            coding=coding,
            solution=solution,
            coefficients=solution.coefficients,
            residuals=residuals,
        )


def _not_finite(frame: ModelFrame, design: Array, names: tuple[str, ...], target: Array) -> RError:
    for name, column in zip(names, design.T, strict=True):
        if not np.isfinite(column).all():
            return RError("NA/NaN/Inf in 'x'", hint=_culprit(frame, name, column))
    if not np.isfinite(target).all():
        name = frame.terms.variable_names[0]
        return RError("NA/NaN/Inf in 'y'", hint=_culprit(frame, name, target))
    return RError("NA/NaN/Inf in 'x'", hint="The weights are infinite, or the data overflow.")


def _culprit(frame: ModelFrame, name: str, values: Array) -> str:
    row = np.argwhere(~np.isfinite(values))[0, 0]
    return f"'{name}' is not a finite number in row {frame.row_labels.data[row]}."


LEARNER = LinearModel()
