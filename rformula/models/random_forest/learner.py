"""The randomForest learner: check and code the data, then grow."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from rformula.formula.frame import ModelFrame, model_frame
from rformula.models.learner import Learner, Variant
from rformula.models.predictors import Predictors, frame_predictors, matrix_as_frame, require_finite
from rformula.models.random_forest.coding import ForestCoding, refuse_transformed
from rformula.models.random_forest.fit import ForestFit, TestData
from rformula.models.random_forest.growing import grow_forest, prepare
from rformula.models.random_forest.options import ForestOptions, make_plan
from rformula.models.spec import ModelSpec
from rformula.values import (
    Array,
    Call,
    Context,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    to_value,
)
from rformula.values.factors import codes_of, is_factor, levels_of

_FEW_VALUES = 5


class ForestLearner(Learner):
    options = ForestOptions
    tasks = frozenset({"regression", "classification"})
    shared_options = frozenset({"ntree"})

    def fit(
        self,
        ctx: Context,
        spec: ModelSpec,
        data: RValue | None,
        call: Call,
        sizes: Collection[int] = (),
    ) -> ForestFit:
        assert spec.formula is not None
        data = matrix_as_frame(ctx, data)
        frame = model_frame(ctx, spec.formula, data, spec.row_arguments, spec.settings().na_action)
        refuse_transformed(ctx, frame)
        return fit_forest(ctx, spec, call, frame_predictors(frame), frame.response, frame, sizes)

    def fit_variants(self, ctx: Context, specs: Sequence[ModelSpec], data: RValue) -> list[Variant]:
        """A smaller forest is the first trees of a larger one."""
        sizes = [int(spec.settings().ntree) for spec in specs]
        largest = specs[sizes.index(max(sizes))]
        fit = self.fit(ctx, largest, data, largest.as_call(), sizes)
        variants = []
        for spec, size in zip(specs, sizes, strict=True):
            growth = replace(fit.growth, forest=fit.growth.forest.first(size))
            smaller = replace(fit, spec=spec, plan=fit.plan._replace(ntree=size), growth=growth)
            variants.append(Variant(smaller, growth.streams[size]))
        return variants


LEARNER = ForestLearner()


def fit_forest(
    ctx: Context,
    spec: ModelSpec,
    call: Call,
    predictors: Predictors,
    response: Vector | None,
    frame: ModelFrame | None = None,
    sizes: Collection[int] = (),
) -> ForestFit:
    """``frame`` is the model frame that the predictors came from, if they did.

    With ``sizes``, the forest is only to predict with, cut to those numbers of trees.
    """
    if response is None:
        raise UnsupportedError(
            "rformula's randomForest() needs a response: it is never unsupervised"
        )
    options: ForestOptions = spec.settings()
    y, classes = code_response(ctx, response, predictors.size)
    if not predictors.columns:
        raise RError("a forest needs at least one predictor")
    coding = ForestCoding.learn(predictors)
    x = coding.matrix(predictors)
    if np.isnan(x).any():
        raise RError("NA not permitted in predictors")
    plan = make_plan(options, len(x), y, classes)._replace(out_of_bag=not sizes)
    require_finite(x, 1)
    require_finite(y, 2)
    test = _test_data(ctx, options, coding, classes)
    classified = None
    if test and classes:
        classified = test.x, np.zeros(test.x.shape[1]) if test.y is None else test.y
    stream = ctx.random.state
    growth = grow_forest(
        stream, prepare(x, coding.level_counts, y, len(classes or ())), plan, classified, sizes
    )
    ctx.random.state = stream
    return ForestFit(
        spec=spec,
        call=call,
        coding=coding,
        plan=plan,
        growth=growth,
        response=response,
        rows=predictors.without_columns(),
        terms=frame.terms if frame else None,
        omitted=frame.omitted if frame else None,
        x=x if options.proximity else None,
        test=test,
    )


def code_response(ctx: Context, response: Vector, rows: int) -> tuple[Array, list[str] | None]:
    """The response as numbers, or as zero-based classes together with their names."""
    classes = levels_of(response) if is_factor(response) else None
    if (
        classes is None
        and len(np.unique(response.data.astype(_comparable(response)))) <= _FEW_VALUES
    ):
        ctx.warn(
            "The response has five or fewer unique values.  Are you sure you want to do regression?"
        )
    if classes is not None and len(np.unique(response.data)) < 2:
        raise RError("Need at least two classes to do classification.")
    if not rows:
        raise RError("data (x) has 0 rows")
    if len(response) != rows:
        raise RError("length of response must be the same as predictors")
    if not isinstance(response, Number):
        raise RError(
            "non-numeric argument to binary operator",
            hint="The response must be numeric, or a factor for classification.",
        )
    if response.is_na().any():
        raise RError("NA not permitted in response")
    if not is_factor(response):
        return as_double(response).data, None
    codes = codes_of(response)
    if not np.bincount(codes, minlength=len(classes or ())).all():
        raise RError("Can't have empty classes in y.", hint="droplevels() removes them.")
    return codes.astype(np.float64), classes


def _comparable(response: Vector) -> type:
    return float if isinstance(response, Number) else str


def _test_data(
    ctx: Context, options: ForestOptions, coding: ForestCoding, classes: list[str] | None
) -> TestData | None:
    if options.xtest is None:
        return None
    predictors = Predictors.of(ctx, to_value(options.xtest))
    if len(predictors.columns) != len(coding.labels):
        raise RError("x and xtest must have same number of columns")
    if not predictors.size:
        raise RError("xtest has 0 rows")
    x, y = coding.matrix(predictors), None
    if np.isnan(x).any():
        raise RError("NA not permitted in xtest")
    require_finite(x, 1)
    counts = ForestCoding.learn(predictors).level_counts
    if (counts != coding.level_counts).any():
        raise RError("Number of levels of factors in xtest differs from that in x")
    if options.ytest is not None:
        response = to_value(options.ytest)
        if classes and not is_factor(response):
            raise RError("ytest must be a factor")
        if classes and levels_of(response) != classes:
            raise RError("y and ytest must have the same levels")
        y = as_double(response).data - bool(classes)
        if len(y) != predictors.size:
            raise RError("ytest must have one value for each row of xtest")
        if np.isnan(y).any():
            raise RError("NA not permitted in ytest")
    return TestData(x, y, predictors.without_columns())
