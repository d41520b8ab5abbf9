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
from rformula.models.rpart.training import train
from rformula.models.spec import ModelSpec
from rformula.values import NULL, Call, Context, RValue, as_integer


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
