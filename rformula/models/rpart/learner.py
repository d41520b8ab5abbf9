"""The learner ``rpart``."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from rformula.formula.frame import ModelFrame, model_frame
from rformula.models.learner import Learner, Variant
from rformula.models.rpart.coding import code_data, unusable_rows
from rformula.models.rpart.cross_validation import draw_folds
from rformula.models.rpart.fit import RpartFit
from rformula.models.rpart.options import RpartOptions
from rformula.models.rpart.training import held_out_values, train
from rformula.models.spec import ModelSpec
from rformula.values import NULL, Array, Call, Context, RError, RValue, as_integer
from rformula.values.random.stream import RandomStream


class Rpart(Learner):
    options: ClassVar[type[Any]] = RpartOptions
    tasks = frozenset({"regression", "classification"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> RpartFit:
        return self._grow(ctx, spec, data, call)

    def fit_variants(self, ctx: Context, specs: Sequence[ModelSpec], data: RValue) -> list[Variant]:
        """Predictions need no cross-validation, so the folds are only drawn."""
        fit = self._grow(ctx, specs[0], data, specs[0].as_call(), validate=False)
        return [Variant(fit, ctx.random.state)] * len(specs)

    def _grow(
        self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call, validate: bool = True
    ) -> RpartFit:
        options: RpartOptions = spec.settings()
        frame = tree_frame(ctx, spec, data, options)
        coded, control = code_data(frame, options), options.resolved()
        folds = draw_folds(ctx.random, _for_kept_rows(control["xval"], frame), frame.size)
        return RpartFit(
            spec=spec,
            call=call,
            tree=train(coded, control, folds if validate else None, options.cost),
            variables=coded.variables,
            classes=coded.classes,
            control=control,
            frame=frame,
            y=coded.response.values,
        )


def cross_predictions(random: RandomStream, fit: RpartFit, xval: Any, complexities: Array) -> Array:
    """What `held_out_values` gives for the rows of a fit."""
    options: RpartOptions = fit.spec.settings()
    folds = draw_folds(random, _for_kept_rows(xval, fit.frame), fit.frame.size)
    if folds is None or not (folds.min() == 1 and 1 < folds.max() == len(np.unique(folds))):
        raise RError("'xval' must give two folds or more, numbered from 1")
    coded = code_data(fit.frame, options)
    return held_out_values(coded, fit.control, folds, options.cost, complexities)


def tree_frame(
    ctx: Context, spec: ModelSpec, data: RValue | None, options: RpartOptions
) -> ModelFrame:
    assert spec.formula is not None
    frame = model_frame(ctx, spec.formula, data, spec.row_arguments, options.na_action or NULL)
    return frame if options.na_action else without_unusable_rows(frame)


def without_unusable_rows(frame: ModelFrame) -> ModelFrame:
    return frame.without_rows(unusable_rows(frame), ["na.rpart", "omit"])


def _for_kept_rows(xval: Any, frame: ModelFrame) -> Any:
    """Folds may also be given for the rows as they were before any was dropped."""
    if frame.omitted is None or np.size(xval) != frame.size + len(frame.omitted):
        return xval
    return np.delete(xval, as_integer(frame.omitted).data - 1)


LEARNER = Rpart()
