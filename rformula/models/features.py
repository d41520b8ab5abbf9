"""A numeric matrix from a formula, for learners that have no use for an intercept column."""

from dataclasses import dataclass

import numpy as np

from rformula.formula.design import Coding, learn_coding
from rformula.formula.frame import FrameSchema, ModelFrame, NaAction, model_frame
from rformula.models.predictors import Predictors
from rformula.models.spec import ModelSpec
from rformula.values import Array, Context, Double, List, RError, RValue, Vector
from rformula.values.frames import make_frame, make_unique


@dataclass(frozen=True, eq=False)
class Features:
    """How the training frame was coded, and so how new data is."""

    schema: FrameSchema
    coding: Coding

    @classmethod
    def learn(
        cls, ctx: Context, frame: ModelFrame, *, full_first_factor: bool = False
    ) -> "Features":
        coding = learn_coding(ctx, frame, intercept=False if full_first_factor else None)
        if len(coding.column_names) == coding.intercept:
            raise RError("the model needs at least one predictor")
        return cls(frame.schema, coding)

    @property
    def names(self) -> list[str]:
        return list(self.coding.column_names[self.coding.intercept :])

    def matrix(self, frame: ModelFrame) -> Array:
        return self.coding.matrix(frame)[:, int(self.coding.intercept) :]

    def new_matrix(self, ctx: Context, data: RValue) -> tuple[Array, Predictors]:
        """With NaN where values are missing, and what names the rows."""
        frame = self.schema.new_frame(ctx, data)
        return self.matrix(frame), frame_rows(frame)


def frame_rows(frame: ModelFrame) -> Predictors:
    return Predictors([], [], frame.size, frame.table).without_columns()


def training_frame(
    ctx: Context, spec: ModelSpec, data: RValue | None, na_action: NaAction
) -> tuple[ModelFrame, Vector]:
    """The model frame and the response, of a learner that needs one and takes no weights."""
    assert spec.formula is not None
    if refused := [name for name in spec.row_arguments if name != "subset"]:
        raise RError(f"{spec.learner} takes no '{refused[0]}'")
    frame = model_frame(ctx, spec.formula, data, spec.row_arguments, na_action)
    if frame.response is None:
        raise RError(f"{spec.learner} needs a response on the left of the formula")
    if not frame.size:
        raise RError(f"{spec.learner} needs at least one row")
    return frame, frame.response


def complete_rows(x: Array) -> Array:
    return np.asarray(~np.isnan(x).any(axis=1))


def dummy_columns(frame: ModelFrame, coding: Coding) -> List:
    """The design without its intercept, as a frame with the same row names."""
    names = make_unique(coding.column_names[coding.intercept :])
    columns = map(Double, coding.matrix(frame).T[int(coding.intercept) :])
    return make_frame(zip(names, columns, strict=True), frame.table.attr("row.names"))
